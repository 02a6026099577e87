//! What the evaluation knows of a board.

use menace_piece::board::{Board, Square};
use menace_piece::piece::Piece;
use menace_piece::pieces::Queen;
use menace_search::game::Player;

use super::weights::{WEIGHTS, Weights};
use crate::bitboard::Bitboard;
use crate::geometry::{edge_distance, rank_for};
use crate::man::SIDES;
use crate::masks::Masks;
use crate::variant::{PieceType, Variant};

pub(crate) struct Chart<B> {
    pub(super) weights: &'static Weights,
    pub(super) aims_to_lose: bool,
    pub(super) is_game_of_stones: bool,
    #[cfg(feature = "learn")]
    pub(super) has_unlike_armies: bool,
    /// How a model names the variant. Each search with one asks for it.
    #[cfg(feature = "learn")]
    pub(crate) outline: std::sync::OnceLock<String>,
    /// The middle half of the files, without the first and the last rank.
    pub(super) centre: B,
    /// For each square, and then one that is empty, for a side without a king.
    courts: Vec<Court<B>>,
}

/// The squares around a king.
pub(super) struct Court<B> {
    /// Its own and its neighbours.
    pub(super) ring: B,
    /// Its file and the two nearest.
    pub(super) flank: B,
    /// For each side, those files from its rank to two ahead.
    pub(super) shelter: [B; 2],
    /// A queen's moves from there.
    pub(super) lines: Masks<B>,
    /// In a king's moves, less the usual 3.
    pub(super) distances: [i8; 256],
}

impl<B: Bitboard> Chart<B> {
    pub(crate) fn new(variant: &Variant, board: Board) -> Self {
        let styles = [
            variant.drops.recycles(),
            variant.blast.on_capture,
            variant.mobility.confines(PieceType::KING),
        ];
        let style = styles.iter().position(|&suits| suits);
        let is_central = |at: &Square| {
            edge_distance(at.column(), board.columns()) >= board.columns() / 4
                && edge_distance(at.row(), board.rows()) > 0
        };
        let squares =
            (0..B::BITS).map(|at| Some(B::square(at as u8)).filter(|&it| board.contains(it)));
        Self {
            weights: &WEIGHTS[style.map_or(0, |style| style + 1)],
            aims_to_lose: variant.aims_to_lose(),
            is_game_of_stones: variant.is_game_of_stones(),
            #[cfg(feature = "learn")]
            has_unlike_armies: variant.has_unlike_armies(),
            #[cfg(feature = "learn")]
            outline: std::sync::OnceLock::new(),
            centre: B::of_squares(board.squares().filter(is_central)),
            courts: squares
                .chain([None])
                .map(|king| Court::new(king, board))
                .collect(),
        }
    }

    #[inline]
    pub(super) fn court(&self, king: Option<u8>) -> &Court<B> {
        &self.courts[king.map_or(B::BITS, usize::from)]
    }
}

impl<B: Bitboard> Court<B> {
    fn new(king: Option<Square>, board: Board) -> Self {
        let mut court = Self {
            ring: B::EMPTY,
            flank: B::EMPTY,
            shelter: [B::EMPTY; 2],
            lines: Masks::default(),
            distances: [0; 256],
        };
        let Some(king) = king else {
            return court;
        };
        let rays = Queen::MOVES.rays().iter().map(|&ray| (ray, B::ALL));
        court.lines = Masks::new(rays, Player::First, king, board);
        let middle = king.column().min(board.columns().saturating_sub(2)).max(1);
        for square in board.squares() {
            let at = B::index(square);
            let distance = B::distance(at, B::index(king));
            court.distances[usize::from(at)] = (distance - 3) as i8;
            court.ring |= B::bit(at).only_if(distance <= 1);
            if square.column().abs_diff(middle) <= 1 {
                court.flank |= B::bit(at);
                for side in SIDES {
                    let ahead =
                        rank_for(side, square, board).wrapping_sub(rank_for(side, king, board));
                    court.shelter[side.index()] |= B::bit(at).only_if(ahead <= 2);
                }
            }
        }
        court
    }
}
