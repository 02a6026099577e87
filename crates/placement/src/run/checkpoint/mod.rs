//! Saves a count as it goes, resumes it, and merges its shards.

mod error;
mod file;
mod format;
mod merge;

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub use error::CheckpointError;
pub use merge::{Merged, Shards, merge};

use self::file::Claim;
use super::driver::Run;
use super::record::Record;
use crate::CountError;

/// A save is one small write and two syncs, which at this pace costs far below 1%.
const LOOKS_A_SAVE: u32 = 20;

/// How often the saving thread looks whether the count is cancelled.
const LOOK: Duration = Duration::from_millis(100);

/// A checkpoint file that this process alone may write. A finished one is not claimed, so that it
/// answers from a disk that is full or read-only.
pub(super) struct Checkpoint(Option<Claim>);

impl Checkpoint {
    /// Also returns what the file holds, if it exists.
    pub(super) fn open(path: &Path) -> Result<(Self, Option<Record>), CheckpointError> {
        if let Some(record) = Self::peek(path)?.filter(Record::is_finished) {
            return Ok((Self(None), Some(record)));
        }
        // Its last owner may have saved since.
        Ok((Self(Some(Claim::new(path)?)), Self::peek(path)?))
    }

    /// What the file holds, if it exists, even while another process writes it.
    pub(super) fn peek(path: &Path) -> Result<Option<Record>, CheckpointError> {
        path.exists().then(|| file::read(path)).transpose()
    }

    /// Finishes the run, and saves it at the start, every few seconds, as soon as it is cancelled,
    /// and however it ends. If a save fails, `on_failure` says whether that ends the run.
    pub(super) fn finish(
        &self,
        run: &Run<'_>,
        on_failure: &(dyn Fn(CheckpointError) -> Result<(), CheckpointError> + Sync),
    ) -> Result<(), CountError> {
        let Some(claim) = &self.0 else {
            return run.finish();
        };
        let mut saved = run.record().clone();
        claim.write(&saved).or_else(on_failure)?;
        let (finished, saving) = std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let keeper = scope.spawn(move || {
                for look in (1..=LOOKS_A_SAVE).cycle() {
                    let is_last = ended.recv_timeout(LOOK) != Err(RecvTimeoutError::Timeout);
                    let current = run.record().clone();
                    if (look == LOOKS_A_SAVE || is_last || run.is_cancelled()) && current != saved {
                        let written = claim.write(&current).or_else(on_failure);
                        written.inspect_err(|_| run.halt())?;
                        saved = current;
                    }
                    if is_last {
                        break;
                    }
                }
                Ok::<_, CheckpointError>(())
            });
            let finished = run.finish();
            drop(running);
            (finished, keeper.join())
        });
        saving.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        finished
    }
}
