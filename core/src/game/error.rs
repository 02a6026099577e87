use super::{MAX_DEPTH, Value};

/// Why a game could not be searched or played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The status was a turn, but there was no move and no result for that.
    #[error(
        "it is a player's turn, but there is no move: end the game in `status`, offer a pass, \
         or give the result in `no_moves`"
    )]
    NoMoves,
    /// The answer lies more than [`MAX_DEPTH`] plies ahead.
    #[error(
        "the game runs deeper than the limit of {MAX_DEPTH} plies: search to a smaller depth, \
         or give it a `repetition_key` if it can go round in circles"
    )]
    TooDeep,
    /// The score was beyond [`Value::MAX_MARGIN`].
    #[error("the score {0} is beyond the limit of ±{limit}", limit = Value::MAX_MARGIN)]
    ScoreOutOfRange(i32),
    /// A move was offered that is not among the legal ones.
    #[error("the move is not legal in this position")]
    IllegalMove,
}
