//! Saves a count as it goes, resumes it, and merges its shards.

mod describe;
mod error;
mod file;
mod merge;
pub(super) mod record;

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub(super) use describe::describe;
pub use error::CheckpointError;
pub use merge::{Merged, merge};

use self::file::Claim;
use self::record::Record;
use super::CountError;
use super::driver::Run;

/// A save is one small write and two syncs, which at this pace costs far below 1%.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// A checkpoint file that this process alone may write.
pub(super) struct Checkpoint(Claim);

impl Checkpoint {
    /// Also returns what the file holds, if it exists.
    pub(super) fn open(path: &Path) -> Result<(Self, Option<Record>), CheckpointError> {
        let claim = Claim::new(path)?;
        Ok((Self(claim), Self::peek(path)?))
    }

    /// What the file holds, if it exists, even while another process writes it.
    pub(super) fn peek(path: &Path) -> Result<Option<Record>, CheckpointError> {
        path.exists().then(|| file::read(path)).transpose()
    }

    /// Finishes the run, and saves it at the start, every few seconds, and however it ends.
    pub(super) fn finish(&self, run: &Run<'_>) -> Result<(), CountError> {
        let mut saved = run.record().clone();
        self.0.write(&saved)?;
        let (finished, saving) = std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let keeper = scope.spawn(move || {
                loop {
                    let is_last =
                        ended.recv_timeout(SAVE_INTERVAL) != Err(RecvTimeoutError::Timeout);
                    let current = run.record().clone();
                    if current != saved {
                        self.0.write(&current).inspect_err(|_| run.halt())?;
                        saved = current;
                    }
                    if is_last {
                        return Ok::<_, CheckpointError>(());
                    }
                }
            });
            let finished = run.finish();
            drop(running);
            (finished, keeper.join())
        });
        saving.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        finished
    }
}
