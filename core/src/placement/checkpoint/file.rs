//! Reads a checkpoint, and replaces it so that no crash can tear it.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::CheckpointError;
use super::record::Record;

/// Real ones have a few hundred bytes.
const LARGEST: u64 = 16 << 20;

pub(super) fn read(path: &Path) -> Result<Record, CheckpointError> {
    let unreadable = |error| CheckpointError::Unreadable(path.to_owned(), error);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > LARGEST {
        return Err(CheckpointError::NotACheckpoint(path.to_owned()));
    }
    Record::parse(&fs::read(path).map_err(unreadable)?, path)
}

/// The sole right to write a checkpoint. The system takes it back if the process dies.
///
/// The lock is on a file of its own, since each save puts a new file in the checkpoint's place.
pub(super) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    pub(super) fn new(path: &Path) -> Result<Self, CheckpointError> {
        if path.file_name().is_none() || path.exists() && !path.is_file() {
            return Err(CheckpointError::NotACheckpoint(path.to_owned()));
        }
        let unwritable = |error| CheckpointError::Unwritable(path.to_owned(), error);
        let real_path = fs::canonicalize(path)
            .or_else(|_| std::path::absolute(path))
            .map_err(unwritable)?;
        let lock_path = companion(&real_path, "lock");
        let lock = File::options()
            .append(true)
            .create(true)
            .open(&lock_path)
            .map_err(unwritable)?;
        match lock.try_lock() {
            // If it is gone, this locked the file that its last owner was just removing.
            Ok(()) if lock_path.exists() => Ok(Self {
                path: real_path,
                _lock: lock,
            }),
            Ok(()) | Err(TryLockError::WouldBlock) => Err(CheckpointError::InUse(path.to_owned())),
            Err(TryLockError::Error(error)) => Err(unwritable(error)),
        }
    }

    pub(super) fn write(&self, record: &Record) -> Result<(), CheckpointError> {
        let draft = companion(&self.path, "new");
        let replace = || -> io::Result<()> {
            let mut file = File::create(&draft)?;
            file.write_all(record.to_text().as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &self.path)
        };
        if let Err(error) = replace() {
            let _ = fs::remove_file(&draft);
            return Err(CheckpointError::Unwritable(self.path.clone(), error));
        }
        // Not every system can sync a folder. Without it, a power cut may bring back the save before.
        let _ = self
            .path
            .parent()
            .map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(companion(&self.path, "lock"));
    }
}

/// Hidden, so that a pattern for the checkpoints does not match it.
fn companion(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([
        path.file_name().unwrap_or_default(),
        ".".as_ref(),
        suffix.as_ref(),
    ]);
    path.with_file_name(name)
}
