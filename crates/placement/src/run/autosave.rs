//! A checkpoint that is kept only while a long count is unfinished.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use menace_base::parallel;

use super::Session;
use super::checkpoint::Checkpoint;
use super::driver::Run;
use super::record::Record;
use crate::graph::Cells;
use crate::question::Goal;
use crate::question::describe::CHECKSUM;
use crate::{CheckpointError, CountError};

/// Some methods are slower when they are cut into tasks. This much is worth it.
const MOST_SLOWDOWN: f64 = 1.25;

type OnSave = Arc<dyn Fn(Result<&Path, &CheckpointError>) + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Autosave {
    pub(crate) folder: PathBuf,
    pub(crate) longer_than: Duration,
    pub(crate) on_save: OnSave,
}

impl Session {
    /// Nobody asked for this file by name, so no fault of it stops the count.
    pub(super) fn finish_with_autosave(
        &self,
        cells: &Arc<dyn Cells>,
        autosave: &Autosave,
    ) -> Result<Record, CountError> {
        // A count by a second method, to confirm the first, must not take over the first's work.
        let method = self.method.map(|method| method.to_string());
        let name = format!("{} {}", cells.describe(), method.unwrap_or_default());
        let path =
            (autosave.folder).join(format!("count-{:016x}", CHECKSUM.checksum(name.as_bytes())));
        let saving = Self {
            checkpoint: Some(path.clone()),
            ..self.clone()
        };
        let mut unsaved = None;
        if !path.exists() {
            let (answer, terms) = self.fresh_terms(cells)?;
            let plan = self.plan_of(&terms);
            let is_long =
                plan.time() / parallel::current_num_threads() as u32 > autosave.longer_than;
            let is_cheap = || {
                saving.plan(cells).is_ok_and(|saved| {
                    saved.time() <= plan.time().mul_f64(MOST_SLOWDOWN)
                        && saved.memory() <= plan.memory().max(self.memory_limit() as u64)
                })
            };
            if matches!(cells.goal(), Goal::Most | Goal::Fewest) || !is_long || !is_cheap() {
                return self.finish_unsaved(cells, answer, terms);
            }
            unsaved = Some((answer, terms));
        }
        // If this fails, so does the claim, which says why.
        let _ = fs::create_dir_all(&autosave.folder);
        let opened = saving.open(cells, &path).or_else(|error| match error {
            CountError::Checkpoint(CheckpointError::Damaged(..))
                if fs::remove_file(&path).is_ok() =>
            {
                saving.open(cells, &path)
            }
            _ => Err(error),
        });
        match (opened, unsaved) {
            (Ok((checkpoint, run)), _) => finish(&checkpoint, &run, &path, autosave),
            (Err(CountError::Checkpoint(error)), unsaved) => {
                (autosave.on_save)(Err(&error));
                let (answer, terms) = unsaved.map_or_else(|| self.fresh_terms(cells), Ok)?;
                self.start_terms(cells, answer, terms)?.finished()
            }
            (Err(error), _) => Err(error),
        }
    }
}

fn finish(
    checkpoint: &Checkpoint,
    run: &Run<'_>,
    path: &Path,
    autosave: &Autosave,
) -> Result<Record, CountError> {
    (autosave.on_save)(Ok(path));
    let has_failed = std::sync::Once::new();
    checkpoint.finish(run, &|error| {
        has_failed.call_once(|| (autosave.on_save)(Err(&error)));
        Ok(())
    })?;
    let _ = fs::remove_file(path);
    Ok(run.record().clone())
}
