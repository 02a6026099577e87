use std::io;
use std::ops::Range;
use std::path::PathBuf;

use crate::CountError;

/// Why a checkpoint file could not be used. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It is some other kind of file.
    #[error("{0} is not a menace checkpoint")]
    NotACheckpoint(PathBuf),
    /// It fails its checksum, or does not add up.
    #[error("{0} is damaged: {1}")]
    Damaged(PathBuf, &'static str),
    /// A later release wrote it, in a format or with a cut into tasks that this one lacks.
    #[error("{0} comes from a newer version of menace ({1}); use that version")]
    Newer(PathBuf, String),
    /// It belongs to another count. The text says how the two differ.
    #[error("{0} is for another question or cut: {1}")]
    OtherQuestion(PathBuf, String),
    /// Another count is writing it.
    #[error("{0} is in use by another process")]
    InUse(PathBuf),
    /// It could not be read.
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    /// It could not be written, as on a full disk.
    #[error("cannot save {0}: {1}; any earlier save is intact")]
    Unwritable(PathBuf, io::Error),
    /// A merge was given no file.
    #[error("there is nothing to merge: no file was given")]
    NoFiles,
    /// The files are not each shard once, finished.
    #[error(
        "the shards are not complete: {}",
        amiss(unfinished, repeated, missing)
    )]
    #[non_exhaustive]
    Incomplete {
        /// The index and the file of each shard that has tasks left.
        unfinished: Vec<(u64, PathBuf)>,
        /// The index and the files of each shard that has several.
        repeated: Vec<(u64, Vec<PathBuf>)>,
        /// The indices of the shards that have no file.
        missing: Vec<Range<u64>>,
    },
    /// The shards are complete, but their total fails a check.
    #[error("a shard is wrong, since in the total {0}")]
    WrongTotal(&'static str),
    /// The count that checks their total did not finish.
    #[error("the total of the shards could not be checked, since {0}")]
    Unchecked(Box<CountError>),
    /// Its file system has no locks, so nothing would keep a second count from writing it.
    #[error(
        "cannot lock {0}: {1}; keep it on a file system that supports locks, such as a local disk"
    )]
    Unlockable(PathBuf, io::Error),
    /// Its finished tasks were counted again, with another result. The text gives both.
    #[error("{0} does not agree with a second count of its tasks: {1}")]
    Disagrees(PathBuf, String),
}

fn amiss(
    unfinished: &[(u64, PathBuf)],
    repeated: &[(u64, Vec<PathBuf>)],
    missing: &[Range<u64>],
) -> String {
    let mut faults = Vec::new();
    for (index, path) in unfinished {
        faults.push(format!("shard {index} is unfinished ({})", path.display()));
    }
    for (index, paths) in repeated {
        let paths: Vec<_> = paths.iter().map(|it| it.to_string_lossy()).collect();
        faults.push(format!("shard {index} is repeated ({})", paths.join(", ")));
    }
    for &Range { start, end } in missing {
        if end - start > 8 {
            faults.push(format!("shards {start} to {} are missing", end - 1));
        } else {
            faults.extend((start..end).map(|index| format!("shard {index} is missing")));
        }
    }
    faults.join("; ")
}
