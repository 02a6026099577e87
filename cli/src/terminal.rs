//! What every command does with standard error and with text that it did not write itself.

use std::fmt::Display;
use std::io::{self, Write};

/// Escapes control characters, but for line ends, so that a user's text cannot drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Tells the user something that is no result.
pub(crate) fn note(message: impl Display) {
    // A note that cannot be delivered is no reason to stop.
    let _ = writeln!(io::stderr(), "note: {}", printable(&message.to_string()));
}
