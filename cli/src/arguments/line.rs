//! A line of input, with a limit on its length.

use std::io::{self, BufRead, Read};

/// Far longer than any position or move.
pub(crate) const LONGEST_LINE: usize = 4096;

/// The next line without its end, or `None` at the end of input. One that is too long is cut off
/// just above [`LONGEST_LINE`], and the rest of it is left unread.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let count = input
        .take(LONGEST_LINE as u64 + 1)
        .read_until(b'\n', &mut line)?;
    line.pop_if(|last| *last == b'\n');
    Ok((count > 0).then_some(line))
}
