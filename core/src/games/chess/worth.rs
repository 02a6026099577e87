//! What pieces and positions are worth, estimated from how the pieces move.
//!
//! The measure is Ralph Betza's *average mobility*: how many squares a piece reaches when each
//! square is empty by a fixed chance.

use super::moves::Effect;
use super::reach::steps;
use super::rules::{bit, rank_for, square_of};
use super::{Chess, Move};
use crate::board::{Board, Square};
use crate::game::Player;
use crate::piece::{MoveSet, Path};

/// The chance that a square is empty. This value gives a rook about one and a half knights.
const EMPTY: f64 = 0.7;

/// A capture is worth about twice a quiet move.
const CAPTURE_SHARE: f64 = 2.0 / 3.0;

/// A trade of pieces this close in value is not a loss.
const EVEN_TRADE: i32 = 60;

fn mobility(moves: &MoveSet, side: Player, from: Square, board: Board) -> f64 {
    let mut total = 0.0;
    for &ray in moves.rays() {
        for passed in 0..steps(ray, side, from, board).count() as u32 {
            let all_empty = |squares: u32| EMPTY.powi(squares as i32);
            let one_screen = all_empty(passed.saturating_sub(1)) * (1.0 - EMPTY);
            let chance = match ray.path() {
                Path::Leap => all_empty(passed),
                Path::Lame => all_empty(2 * passed + 1),
                Path::Cannon => one_screen * f64::from(passed),
                Path::Grasshopper => one_screen * f64::from(passed.min(1)),
            };
            let quiet = f64::from(passed < ray.quiet_range()) * (1.0 - CAPTURE_SHARE);
            total += chance * (quiet + f64::from(passed < ray.capture_range()) * CAPTURE_SHARE);
        }
    }
    total
}

/// The worth of one kind of piece.
pub(super) struct Appraisal<'a> {
    moves: &'a MoveSet,
    board: Board,
    average: f64,
    is_pawn: bool,
    is_royal: bool,
}

impl<'a> Appraisal<'a> {
    pub(super) fn new(moves: &'a MoveSet, board: Board, is_pawn: bool, is_royal: bool) -> Self {
        let total: f64 = board
            .squares()
            .map(|at| mobility(moves, Player::First, at, board))
            .sum();
        let average = total / (board.rows() * board.columns()) as f64;
        Self {
            moves,
            board,
            average,
            is_pawn,
            is_royal,
        }
    }

    /// Moves are worth more together than apart, hence the square. A pawn has its prospects too.
    pub(super) fn value(&self) -> i32 {
        (55.0 * self.average + 0.9 * self.average.powi(2)) as i32 + 25 * i32::from(self.is_pawn)
    }

    /// The value, and more where the piece is free or a pawn is far advanced.
    pub(super) fn on(&self, side: Player, square: Square) -> i32 {
        let board = self.board;
        if self.is_royal {
            return 0;
        }
        let bonus = if self.is_pawn {
            let advance = rank_for(side, square, board) as f64 / board.rows() as f64;
            let central = edge_distance(square.column(), board.columns()).min(3) as f64;
            160.0 * advance.powi(3) + 16.0 * advance * central
        } else {
            let freedom = mobility(self.moves, side, square, board) - self.average;
            40.0 * freedom / self.average.max(1.0)
        };
        self.value() + bonus as i32
    }
}

fn edge_distance(coordinate: usize, length: usize) -> usize {
    coordinate.min(length - 1 - coordinate)
}

impl Chess {
    /// A royal piece hides from a full army, and comes out against a thin one. Against a beaten
    /// one it closes in, which with the other's dislike of the edge is what finds mates.
    #[inline]
    pub(super) fn royal_worth(&self, side: Player) -> i32 {
        let board = self.board();
        let [own, other] = [side, side.other()].map(|side| square_of(self.royal(side)));
        let central =
            edge_distance(own.row(), board.rows()) + edge_distance(own.column(), board.columns());
        let danger = self.side(side.other()).count_ones() as i32 - board.columns() as i32;
        let distance = own.row().abs_diff(other.row()) + own.column().abs_diff(other.column());
        match side.sign() * self.state.worth {
            300.. if danger < -3 => -8 * distance as i32,
            ..=-300 if self.side(side).count_ones() < 4 => 20 * central as i32,
            _ => -danger * (central + rank_for(side, own, board)) as i32,
        }
    }

    /// The material that a move wins at once.
    #[inline]
    pub(super) fn gain(&self, Move { from, to, effect }: Move) -> i32 {
        let value_on = |square| self.rules.value(self.man(square));
        let captures = self.side(self.state.mover.other()) & bit(to) != 0;
        let promoted = match effect {
            Effect::Promotion { man, .. } => self.rules.value(man) - value_on(from),
            Effect::EnPassant => value_on(from),
            _ => 0,
        };
        promoted + if captures { value_on(to) } else { 0 }
    }

    #[inline]
    pub(super) fn loses_material(&self, capture: Move) -> bool {
        let Move { from, to, .. } = capture;
        let (foe, occupied) = (self.state.mover.other(), self.occupied() ^ bit(from));
        self.rules.value(self.man(from)) > self.gain(capture) + EVEN_TRADE
            && self.is_attacked(to, foe, occupied, bit(to))
    }
}
