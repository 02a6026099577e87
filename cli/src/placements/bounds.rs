//! What a search for the most pieces knew when it stopped.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use menace::placement::{Placement, Placements};
use serde_json::json;

use super::ground::Ground;
use crate::terminal::printable_line;

/// The fullest placement so far, and a number of pieces that none exceeds.
#[derive(Clone, Default)]
pub(super) struct Bounds(Arc<Mutex<Option<(Placement, usize)>>>);

impl Bounds {
    pub(super) fn follow(&self, placements: Placements) -> Placements {
        let latest = Arc::clone(&self.0);
        placements.on_bounds(move |best, bound| {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some((best.clone(), bound));
        })
    }

    /// Prints nothing if there was no such search. The squares are as `--given` takes them.
    pub(super) fn print(
        &self,
        mut out: impl Write,
        ground: &Ground<'_>,
        json: bool,
    ) -> io::Result<()> {
        let Some((best, bound)) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
        else {
            return Ok(());
        };
        let squares = best.squares().iter();
        let pieces = squares.len();
        if json {
            let squares: Vec<_> = squares
                .map(|square| [square.row(), square.column()])
                .collect();
            writeln!(
                out,
                "{}",
                json!({ "at_least": pieces, "at_most": bound, "squares": squares })
            )
        } else {
            let squares: Vec<_> = squares
                .map(|&square| printable_line(&ground.name(square)))
                .collect();
            writeln!(
                out,
                "at least {pieces} and at most {bound}\n{}",
                squares.join(",")
            )
        }
    }
}
