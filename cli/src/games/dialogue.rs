//! Questions and answers on the standard streams, a line at a time, so that they can be piped.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};

use crate::arguments::line::{LONGEST_LINE, read_line};
use crate::terminal::printable;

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
