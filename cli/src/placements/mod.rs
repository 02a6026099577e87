//! The commands about pieces and their placements.

pub(crate) mod count;
mod explanation;
pub(crate) mod formula;
pub(crate) mod merge;
pub(crate) mod piece;
mod question;
mod session;
pub(crate) mod show;
pub(crate) mod table;
mod task_log;

use menace::placement::{CheckpointError, CountError};

pub use self::session::with_autosave;
use crate::failure::Failure;

impl From<CountError> for Failure {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Cancelled => Self::Interrupted,
            CountError::OutOfMemory { .. } => Self::unfinished(anyhow::anyhow!(
                "{error}. Raise --memory, or try a smaller board"
            )),
            CountError::Checkpoint(
                CheckpointError::Unwritable(..)
                | CheckpointError::Unlockable(..)
                | CheckpointError::Disagrees(..),
            )
            | CountError::OutOfReach { .. }
            | CountError::Inconsistent(_)
            | CountError::NoFormula(_) => Self::unfinished(error),
            _ => Self::bad_input(error),
        }
    }
}
