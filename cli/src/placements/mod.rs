//! The commands about pieces and their placements.

pub(crate) mod count;
mod family;
pub(crate) mod merge;
mod picture;
pub(crate) mod piece;
mod question;
pub(crate) mod show;
pub(crate) mod table;

use menace::placement::{CheckpointError, CountError, Placements};

use crate::failure::Failure;
use crate::{interrupt, progress};

/// Does some work on a question, with a progress bar, until it ends or is interrupted.
fn watched<T>(
    placements: &Placements,
    work: impl FnOnce(&Placements) -> Result<T, CountError>,
) -> Result<T, Failure> {
    let result = interrupt::watch(|cancel| {
        progress::with_bar(|gauge| {
            let gauge = gauge.clone();
            let reporting = placements
                .clone()
                .on_progress(move |done| gauge.set(done.fraction()));
            work(&reporting.cancel_with(cancel))
        })
    });
    Ok(result?)
}

impl From<CountError> for Failure {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Cancelled => Self::Interrupted,
            CountError::OutOfMemory(_) => Self::unfinished(anyhow::anyhow!(
                "{error}; raise --memory, or try a smaller board"
            )),
            CountError::Checkpoint(CheckpointError::Unwritable(..)) => Self::unfinished(error),
            _ => Self::bad_input(error),
        }
    }
}
