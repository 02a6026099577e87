//! The terms that depend only on a man and its square, worked out once.

use menace_piece::board::{Board, Square};
use menace_search::game::Player;

use super::weights::Term;
use crate::geometry::{edge_distance, rank_for};
use crate::piece_value::PieceValue;

/// A piece that is worth less is a minor one, and a side that leads by less does not win by pieces
/// alone.
pub(super) const MINOR_PIECE: i32 = 400;

/// A piece that is worth so much leads an attack, as the queen does.
const GREAT_PIECE: i32 = 700;

/// A piece of less strength is a footman.
const FOOTMAN: i32 = 150;

/// The first so many terms have room in a station.
pub(super) const STATION_TERMS: usize = 32;

/// A piece is judged as the orthodox one that it is most like. Terms for each come in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Class {
    #[default]
    Leaper,
    Slider,
    Major,
    Great,
}

/// What the evaluation knows of one man on one square.
#[derive(Default)]
pub(crate) struct Station {
    pub(super) counts: [i8; STATION_TERMS],
    pub(super) value: i32,
    /// As in [`PieceValue`].
    pub(super) usual_mobility: i16,
    pub(super) mobility_scale: i16,
    pub(super) class: Class,
    pub(super) rides_forward: bool,
    pub(super) is_colour_bound: bool,
    pub(super) hops: bool,
    /// From its own side's first rank, and from the nearer edge.
    #[cfg(feature = "learn")]
    pub(super) rank_and_file: [u8; 2],
    /// The same on a half board of 8 by 4, as one number.
    #[cfg(feature = "learn")]
    pub(super) area: u8,
}

impl Station {
    #[inline]
    pub(super) fn is(&self, term: Term) -> bool {
        self.counts[term as usize] != 0
    }
}

/// What a man is like, wherever it stands.
pub(crate) struct Character<'a> {
    pub(crate) side: Player,
    pub(crate) worth: &'a PieceValue,
    pub(crate) slides: bool,
    pub(crate) is_pawn: bool,
    pub(crate) is_confined: bool,
}

impl Character<'_> {
    /// From its average `mobility` there, and a pawn's moves to promotion.
    pub(crate) fn station(
        &self,
        (square, board): (Square, Board),
        mobility: f64,
        moves_to_zone: u8,
    ) -> Station {
        let (worth, mut counts) = (self.worth, [0; STATION_TERMS]);
        let mut set = |term: usize, count: i32| counts[term] = count.clamp(-127, 127) as i8;
        let rank = rank_for(self.side, square, board) as i32;
        let file = edge_distance(square.column(), board.columns()) as i32;
        let centrality = (file + 3 - board.columns() as i32 / 2).max(0);
        let class = match worth.strength {
            GREAT_PIECE.. => Class::Great,
            MINOR_PIECE.. => Class::Major,
            _ if self.slides => Class::Slider,
            _ => Class::Leaper,
        };
        if self.is_pawn {
            for (term, count) in [
                (Term::Pawn, 1),
                (Term::Advance, rank),
                (Term::CentralPawn, centrality * (rank - 1).clamp(0, 2)),
                (Term::IdleCentralPawn, (centrality == 2 && rank <= 1).into()),
                (Term::EdgePawn, (file == 0).into()),
                (Term::LastStep, (moves_to_zone == 1).into()),
                (Term::LastButOneStep, (moves_to_zone == 2).into()),
            ] {
                set(term as usize, count);
            }
        } else {
            for (term, count) in [
                (Term::Leaper, 1),
                (Term::LeaperSquare, worth.freedom(mobility)),
                (Term::LeaperAtHome, (rank == 0).into()),
                (Term::LeaperRank, rank.min(4) - 2),
            ] {
                set(term as usize + class as usize, count);
            }
            let is_major = class == Class::Major;
            for (term, count) in [
                (Term::Compactness, worth.compactness),
                (Term::MajorFile, (file.min(3) - 1) * i32::from(is_major)),
                (
                    Term::Seventh,
                    (is_major && rank + 2 == board.rows() as i32).into(),
                ),
                (Term::Hopper, worth.hops.into()),
                (Term::Confined, self.is_confined.into()),
                (
                    Term::Footman,
                    (!self.is_confined && worth.strength < FOOTMAN).into(),
                ),
            ] {
                set(term as usize, count);
            }
        }
        Station {
            counts,
            value: worth.value,
            usual_mobility: worth.usual_mobility as i16,
            mobility_scale: worth.mobility_scale as i16,
            class,
            rides_forward: worth.rides_forward,
            is_colour_bound: worth.is_colour_bound,
            hops: worth.hops,
            #[cfg(feature = "learn")]
            rank_and_file: [rank as u8, file as u8],
            #[cfg(feature = "learn")]
            area: (4 * (8 * rank as usize / board.rows())
                + 4 * file as usize / board.columns().div_ceil(2)) as u8,
        }
    }
}
