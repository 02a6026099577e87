use super::frame::{LONGEST_SIDE, MOST_MEN};
use crate::error::ChessError;
use menace_base::units::in_units;
use menace_piece::board::Board;

/// Why an endgame has no table, or a table no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EndgameError {
    /// The variant, a letter or a FEN is malformed.
    #[error(transparent)]
    Chess(#[from] ChessError),
    /// The variant has this rule, which the tables do not know.
    #[error("the tables do not cover a variant with {0}")]
    UnsupportedRule(&'static str),
    /// This letter among the men is a royal piece's.
    #[error("`{0}` is a royal piece, and those are in every ending: name only the other men")]
    RoyalNamed(char),
    /// The ending has this many men with the kings, which is more than five.
    #[error("an ending has at most {MOST_MEN} men with the kings, not {0}")]
    TooManyMen(usize),
    /// This board wraps round, or has a side of more than 255 squares.
    #[error("an ending needs a flat board of at most {LONGEST_SIDE} by {LONGEST_SIDE}")]
    UnsupportedBoard(Board),
    /// The board has fewer squares than there are men.
    #[error("{men} men do not fit on {board}")]
    #[non_exhaustive]
    NoRoom {
        /// With the kings.
        men: usize,
        /// The board.
        board: Board,
    },
    /// The piece of this letter has an initial move other than a double step.
    #[error("the tables know no initial move but a double step, and `{0}` has one")]
    InitialMove(char),
    /// The piece of this letter takes en passant in a direction in which it also moves.
    #[error("the tables do not cover en passant by `{0}`, which moves the way that it captures")]
    EnPassant(char),
    /// The tables need more memory than the limit.
    #[error("this ending needs {} of memory, and the limit is {}", in_units(*needed), in_units(*limit as u64))]
    #[non_exhaustive]
    OutOfMemory {
        /// In bytes.
        needed: u64,
        /// In bytes.
        limit: usize,
    },
    /// The work was cancelled.
    #[error("the ending was not solved, as that was cancelled")]
    Cancelled,
    /// A position is illegal or is not of this ending, for this reason.
    #[error("the table does not have this position: {0}")]
    NotInTable(String),
}
