//! A move, and its text.

use std::fmt;

use super::error::colour;
use super::rules::{Man, bit, index_of, square_of};
use super::{Chess, Game};
use crate::board::Square;
use crate::games::notation::read_move;
use crate::games::{Notation, ParseError};

/// A move of chess. It prints as its two squares and any promotion: `e2e4`, `e7e8q`.
///
/// Castling is the royal piece's move, `e1g1`. Where that could be an ordinary move too, it is
/// written as a move onto the rook, `e1h1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(8))] // So that it is written in one piece.
pub struct Move {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) effect: Effect,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    Plain,
    EnPassant,
    Castling { rook: u8 },
    Promotion { man: Man, letter: u8 },
}

impl Move {
    /// The square that the piece leaves.
    #[must_use]
    pub fn from(self) -> Square {
        square_of(self.from)
    }

    /// The square that it goes to.
    #[must_use]
    pub fn to(self) -> Square {
        square_of(self.to)
    }

    /// The lower-case letter of the piece that a pawn becomes.
    #[must_use]
    pub fn promotion(self) -> Option<char> {
        match self.effect {
            Effect::Promotion { letter, .. } => Some(letter.into()),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let promotion = String::from_iter(self.promotion());
        f.pad(&format!("{}{}{promotion}", self.from(), self.to()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads one file and a rank from the front of `text`, and gives the rest.
pub(super) fn split_square(text: &str) -> Option<(Square, &str)> {
    let rest = text.strip_prefix(|file: char| file.is_ascii_alphabetic())?;
    let rest = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

impl Notation for Chess {
    fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        read_move(self, text, |text| {
            let text = text.to_ascii_lowercase().replace(['-', ' ', '='], "");
            let mut legal = Vec::new();
            self.moves(&mut legal);
            let found = legal.iter().find(|one| one.to_string() == text);
            found.copied().ok_or_else(|| self.why_not(&text, &legal))
        })
    }
}

impl Chess {
    fn why_not(&self, text: &str, legal: &[Move]) -> String {
        let squares =
            split_square(text).and_then(|(from, rest)| Some((from, split_square(rest)?.0)));
        let Some((from, to)) = squares else {
            return "a move is two squares and any promotion, such as e2e4 or e7e8q".to_owned();
        };
        if let Some(outside) = [from, to]
            .into_iter()
            .find(|&at| !self.board().contains(at))
        {
            return format!("{outside} is off the board");
        }
        let (mover, start) = (self.state.mover, index_of(from));
        if self.side(mover) & bit(start) == 0 {
            return format!("{} has no piece on {from}", colour(mover));
        }
        let same_way = legal
            .iter()
            .filter(|one| (one.from(), one.to()) == (from, to));
        let spellings: Vec<_> = same_way.map(Move::to_string).collect();
        if !spellings.is_empty() {
            format!("write {}", spellings.join(" or "))
        } else if self.destinations(start) & bit(index_of(to)) != 0 {
            format!("it would leave {} in check", colour(mover))
        } else {
            format!("the piece on {from} cannot go to {to}")
        }
    }
}
