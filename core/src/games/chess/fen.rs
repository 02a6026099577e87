//! Forsyth–Edwards notation, for boards of any size.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use super::error::colour;
use super::generate::Tripwires;
use super::moves::split_square;
use super::rules::{MOST_FILES, MOST_RANKS, Man, Rules, bit, index_of, square_of};
use super::{Chess, ChessError, EnPassant, State, Variant};
use crate::board::{Board, Square};
use crate::game::Player;
use crate::games::bits;

const SIDES: [Player; 2] = [Player::First, Player::Second];

/// Each right's letter, its side, and whether its rook is to the right of the royal piece.
const RIGHTS: [(char, Player, bool); 4] = [
    ('K', Player::First, true),
    ('Q', Player::First, false),
    ('k', Player::Second, true),
    ('q', Player::Second, false),
];

macro_rules! refuse {
    ($($reason:tt)+) => {
        return Err(ChessError::Fen(format!($($reason)+)))
    };
}

pub(super) fn read(variant: &Variant, fen: &str) -> Result<Chess, ChessError> {
    let mut fields = fen.split_whitespace();
    let [placement, mover, rights, passant, quiet_plies, move_number] =
        ["", "w", "-", "-", "0", "1"].map(|default| fields.next().unwrap_or(default));
    if let Some(extra) = fields.next() {
        refuse!("unexpected `{extra}` after the six fields");
    }
    let (board, letters) = read_placement(placement)?;
    let state = State {
        men: [Man::default(); 128],
        sides: [0; 2],
        castlers: 0,
        hash: 0,
        wires: Tripwires::IN_CHECK,
        worth: 0,
        quiet_plies: read_count(quiet_plies, "halfmove clock")?,
        move_number: read_count(move_number, "move number")?,
        royals: [0; 2],
        en_passant: None,
        mover: match mover {
            "w" => Player::First,
            "b" => Player::Second,
            _ => refuse!("the side to move is w or b, not `{mover}`"),
        },
    };
    let rules = Arc::new(Rules::new(variant, board)?);
    let mut game = Chess { rules, state };
    for &(square, letter) in &letters {
        game.put(game.rules.find(letter)?, index_of(square));
    }
    game.check_men(&letters)?;
    game.read_rights(rights)?;
    game.begin_turn(game.read_passant(passant)?);
    Ok(game)
}

fn read_count(text: &str, name: &str) -> Result<u32, ChessError> {
    let Ok(count) = text.parse() else {
        refuse!(
            "the {name} is a whole number up to {}, not `{text}`",
            u32::MAX
        );
    };
    Ok(count)
}

/// The board's size, and the letter on each square that has one.
fn read_placement(text: &str) -> Result<(Board, Vec<(Square, char)>), ChessError> {
    let (ranks, mut width) = (text.split('/').count(), None);
    let mut letters = Vec::new();
    for (row, rank) in (0..ranks).rev().zip(text.split('/')) {
        let (mut files, mut gap) = (0usize, 0usize);
        for mark in rank.chars() {
            match mark.to_digit(10) {
                Some(digit) if digit > 0 || gap > 0 => {
                    gap = gap.saturating_mul(10).saturating_add(digit as usize);
                }
                _ if mark.is_ascii_alphabetic() => {
                    files = files.saturating_add(std::mem::take(&mut gap));
                    letters.push((Square::new(row, files), mark));
                    files = files.saturating_add(1);
                }
                _ => refuse!("`{mark}` in rank {} is neither a piece nor a gap", row + 1),
            }
        }
        let files = files.saturating_add(gap);
        if files > MOST_FILES || ranks > MOST_RANKS {
            return Err(ChessError::BoardTooLarge {
                columns: files,
                rows: ranks,
            });
        }
        match *width.get_or_insert(files) {
            0 => refuse!("rank {ranks} is empty"),
            width if width == files => {}
            width => refuse!(
                "rank {} has {files} squares, but rank {ranks} has {width}",
                row + 1
            ),
        }
    }
    Ok((Board::new(ranks, width.unwrap_or(0)), letters))
}

impl Chess {
    fn check_men(&self, letters: &[(Square, char)]) -> Result<(), ChessError> {
        let rules = &self.rules;
        for side in SIDES {
            let letter = rules.letter(rules.royal.of(side));
            let count = letters
                .iter()
                .filter(|&&(_, other)| other == letter)
                .count();
            if count != 1 {
                return Err(ChessError::RoyalCount {
                    side,
                    letter,
                    count,
                });
            }
            let arrived = bits(self.side(side) & rules.home_ranks[side.other().index()]);
            let stays = rules
                .pawn
                .is_none_or(|pawn| rules.promotions.contains(&pawn));
            let mut pawns = arrived
                .map(|at| at as u8)
                .filter(|&at| rules.is_pawn(self.man(at)));
            if let Some(at) = pawns
                .next()
                .filter(|_| !stays && !rules.promotions.is_empty())
            {
                refuse!("the pawn on {} should have promoted", square_of(at));
            }
        }
        let waiting = self.state.mover.other();
        if self.is_in_check(waiting) {
            return Err(ChessError::WaitingSideInCheck(waiting));
        }
        Ok(())
    }

    /// A right belongs to the outermost rook on that side of the royal piece.
    fn read_rights(&mut self, text: &str) -> Result<(), ChessError> {
        for letter in text.chars().filter(|_| text != "-") {
            let Some(&(_, side, rightwards)) = RIGHTS.iter().find(|right| right.0 == letter) else {
                refuse!("the castling rights are some of KQkq, or -, not `{text}`");
            };
            let Some(partner) = self.rules.rook else {
                refuse!("the castling rights are `{text}`, but this variant has no castling");
            };
            let (royal, home) = (self.royal(side), self.rules.home_ranks[side.index()]);
            let rooks = (bits(self.side(side) & home).map(|at| at as u8))
                .filter(|&at| self.man(at) == partner.of(side) && (at > royal) == rightwards);
            let outermost = rooks.max_by_key(|rook| rook.abs_diff(royal));
            let Some(rook) = outermost.filter(|_| home & bit(royal) != 0) else {
                refuse!(
                    "the castling right `{letter}` needs {}'s royal piece, and a rook to its {}, \
                     on their first rank",
                    colour(side),
                    if rightwards { "right" } else { "left" }
                );
            };
            if self.rules.castling_squares(royal, rook).is_none() {
                refuse!("the castling right `{letter}` would lead off this board");
            }
            self.state.castlers |= bit(rook);
        }
        Ok(())
    }

    /// The pawns of the waiting side that can just have skipped a square.
    fn passers(&self, skipped: u8) -> Vec<u8> {
        let (waiting, occupied) = (self.state.mover.other(), self.occupied());
        let Some(pawn) = self.rules.pawn.map(|pawn| pawn.of(waiting)) else {
            return Vec::new();
        };
        (self.board().squares().map(index_of))
            .filter(|&from| occupied & (bit(from) | bit(skipped)) == 0)
            .flat_map(|from| &self.rules.post(pawn, from).double_steps)
            .filter(|&&(via, to)| via == skipped && occupied & bit(to) != 0 && self.man(to) == pawn)
            .map(|&(_, to)| to)
            .collect()
    }

    /// Reads the skipped square. Where pawns step diagonally, the pawn's own square may follow it.
    fn read_passant(&self, text: &str) -> Result<Option<EnPassant>, ChessError> {
        if text == "-" {
            return Ok(None);
        }
        let on_board = |(square, _): &(Square, _)| self.board().contains(*square);
        let Some((square, rest)) = split_square(text).filter(on_board) else {
            refuse!("the en passant field is a square of the board, or -, not `{text}`");
        };
        let skipped = index_of(square);
        let mut victims = self.passers(skipped);
        victims.retain(|&victim| rest.is_empty() || square_of(victim).to_string() == rest);
        match victims[..] {
            [victim] => Ok(Some(EnPassant { skipped, victim })),
            [] => {
                refuse!("the en passant field is `{text}`, but no pawn can just have passed there")
            }
            [one, ..] => refuse!(
                "several pawns can have passed {square}: say which, as in {square}{}",
                square_of(one)
            ),
        }
    }

    fn write_rank(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters =
            (0..self.board().columns()).map(|column| self.letter(Square::new(row, column)));
        let letters: Vec<_> = letters.collect();
        (letters.chunk_by(|one, next| one.is_none() && next.is_none())).try_for_each(
            |run| match run[0] {
                Some(letter) => f.write_char(letter),
                None => write!(f, "{}", run.len()),
            },
        )
    }
}

/// Writes FEN. The en passant square is given only if that capture is legal.
impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = &self.state;
        for row in (0..self.board().rows()).rev() {
            self.write_rank(row, f)?;
            f.write_char(if row > 0 { '/' } else { ' ' })?;
        }
        let held = RIGHTS.iter().filter(|&&(_, side, rightwards)| {
            bits(state.castlers & self.side(side))
                .any(|at| (at as u8 > self.royal(side)) == rightwards)
        });
        let rights: String = held.map(|right| right.0).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let passant = match state.en_passant {
            None => "-".to_owned(),
            Some(it) if self.passers(it.skipped).len() == 1 => square_of(it.skipped).to_string(),
            Some(it) => format!("{}{}", square_of(it.skipped), square_of(it.victim)),
        };
        let mover = ['w', 'b'][state.mover.index()];
        write!(
            f,
            "{mover} {rights} {passant} {} {}",
            state.quiet_plies, state.move_number
        )
    }
}

/// Reads the FEN of ordinary chess. For other pieces, use [`Variant::position`].
impl FromStr for Chess {
    type Err = ChessError;

    fn from_str(fen: &str) -> Result<Self, ChessError> {
        Variant::chess().position(fen)
    }
}
