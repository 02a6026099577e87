//! Questions and answers on the standard streams, a line at a time, so that they can be piped.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::terminal::printable;

/// Far longer than any position or move.
pub(super) const LONGEST_LINE: usize = 4096;

/// The next line without its end, or `None` at the end of input. One that is too long is cut off
/// just above [`LONGEST_LINE`], and the rest of it is left unread.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let count = input
        .take(LONGEST_LINE as u64 + 1)
        .read_until(b'\n', &mut line)?;
    line.pop_if(|last| *last == b'\n');
    Ok((count > 0).then_some(line))
}

pub(super) fn say(text: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// Asks until `read` accepts the answer, giving its reason each time that it does not.
/// `None` means `quit`, or the end of input.
pub(super) fn ask<T>(
    question: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    loop {
        write!(io::stdout(), "{question} ")?;
        io::stdout().flush()?;
        let Some(line) = read_line(&mut io::stdin().lock())? else {
            say("")?;
            return Ok(None);
        };
        if line.len() > LONGEST_LINE {
            io::stdin().lock().skip_until(b'\n')?;
            say("That line is too long.")?;
            continue;
        }
        let line = String::from_utf8_lossy(&line);
        let answer = line.trim_start_matches('\u{feff}').trim();
        if !io::stdin().is_terminal() {
            say(printable(answer))?;
        }
        if matches!(&*answer.to_lowercase(), "quit" | "q" | "exit") {
            return Ok(None);
        }
        match read(answer) {
            Ok(accepted) => return Ok(Some(accepted)),
            Err(reason) => say(format_args!("Sorry, {}.", printable(&reason)))?,
        }
    }
}
