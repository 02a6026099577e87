//! `--task-log`: a line for each finished task, so that any one can be counted again.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::anyhow;
use menace::placement::Placements;

use crate::failure::Failure;

pub(super) struct TaskLog {
    path: PathBuf,
    file: File,
    /// A failed write does not stop the count, whose own result matters more.
    first_error: OnceLock<io::Error>,
}

impl TaskLog {
    pub(super) fn open(path: &Path) -> Result<Arc<Self>, Failure> {
        let file = File::options().append(true).create(true).open(path);
        Ok(Arc::new(Self {
            file: file.map_err(|error| unwritable(path, &error))?,
            path: path.to_owned(),
            first_error: OnceLock::new(),
        }))
    }

    pub(super) fn follow(self: &Arc<Self>, placements: Placements) -> Placements {
        let log = Arc::clone(self);
        placements.on_task(move |(index, of), count| {
            // In one write, so that the lines of two threads do not mix.
            let line = format!("{index}/{of} {count}\n");
            if let Err(error) = (&log.file).write_all(line.as_bytes()) {
                log.first_error.get_or_init(|| error);
            }
        })
    }

    pub(super) fn finish(&self) -> Result<(), Failure> {
        let error = self.first_error.get();
        error.map_or(Ok(()), |error| Err(unwritable(&self.path, error)))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::unfinished(anyhow!("cannot write {}: {error}", path.display()))
}
