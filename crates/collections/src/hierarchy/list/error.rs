//! Why a list was refused.

use std::io;

use super::ListReader;

/// Why a list of comparisons could not be read. Lines are counted from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadListError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes are neither UTF-8 nor UTF-16 with a byte-order mark.
    #[error("line {line}: {reason}; save the list as plain text in the UTF-8 encoding")]
    #[non_exhaustive]
    Encoding {
        /// Where it shows.
        line: usize,
        /// What the bytes seem to be.
        reason: &'static str,
    },
    /// A line is no comparison.
    #[error("line {line}: `{text}` is no comparison such as `A < B`: {reason}")]
    #[non_exhaustive]
    Syntax {
        /// The line's number.
        line: usize,
        /// The line, shortened if it is long.
        text: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The count disagrees with the number of lines that hold comparisons.
    #[error(
        "line {line}: the count is {count}, but the lines of comparisons number {found}; correct the count or leave it out"
    )]
    #[non_exhaustive]
    Count {
        /// The line of the count.
        line: usize,
        /// What it says.
        count: u64,
        /// How many lines of comparisons there are.
        found: u64,
    },
    /// There is nothing to rank.
    #[error("line {line}: the list ends with no comparisons; give one a line, such as `A < B`")]
    #[non_exhaustive]
    Empty {
        /// The last line.
        line: usize,
    },
    /// A line is longer than [`ListReader::MAX_LINE_BYTES`].
    #[error("line {line} is longer than the limit of {} MiB", ListReader::MAX_LINE_BYTES >> 20)]
    #[non_exhaustive]
    LineTooLong {
        /// The line's number.
        line: usize,
    },
    /// The list is larger than [`ListReader::MAX_BYTES`].
    #[error("the list is larger than the limit of {} GiB", ListReader::MAX_BYTES >> 30)]
    TooLarge,
    /// The names do not come two at a time, as [`ListReader::pairs`] expects.
    #[error("line {line}: `{name}` {reason}")]
    #[non_exhaustive]
    Unpaired {
        /// The line's number.
        line: usize,
        /// The word at fault, shortened if it is long.
        name: String,
        /// What is wrong with it.
        reason: &'static str,
    },
}
