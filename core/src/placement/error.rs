use super::{CheckpointError, Method};
use crate::board::{Board, Square};

/// Why placements could not be counted or listed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// A third piece can shield one piece from another, so pairs alone do not decide a placement.
    #[error(
        "`{0}` captures by a lame or hopping move, which other pieces can block or enable; \
         only leapers and riders can be counted"
    )]
    Blockable(String),
    /// A given or forbidden square is not on the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Square, Board),
    /// Two parts of the question do not go together.
    #[error("{0}")]
    Contradictory(String),
    /// The question passes a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// The method that was asked for does not apply. The text says what it needs.
    #[error("the {0} method cannot count this: it needs {1}")]
    Unfit(Method, &'static str),
    /// No method applies, or the best would take thousands of years.
    #[error("no method can reach this count: {0}; try a smaller board or fewer pieces")]
    OutOfReach(String),
    /// The count needs more than this many bytes, which was the limit.
    #[error("this count needs more memory than the limit of {:.3} MB", *.0 as f64 / f64::from(1 << 20))]
    OutOfMemory(usize),
    /// A checkpoint or a shard was asked of a count that is a single task.
    #[error("this count is one task of the {0} method, so it can be neither resumed nor sharded")]
    Indivisible(Method),
    /// The checkpoint file could not be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// The caller cancelled it.
    #[error("the count was cancelled")]
    Cancelled,
}
