//! The same search on one state at a time, for where vectors do not pay.
//!
//! That includes a build without optimisation, in which each step of an iterator is a call. So the
//! inner loop has nothing but arithmetic and indexing.

use super::{Grid, WIDEST};
use crate::CountError;
use crate::method::Context;

/// Subtrees of fewer rows end too soon for a cancellation to wait on them.
const ROWS_A_LOOK: usize = 8;

/// The ways to put a piece in each of these rows, which come with their candidates.
pub(super) fn count(
    grid: &Grid,
    rows: &[(usize, u32)],
    context: &Context<'_>,
) -> Result<u64, CountError> {
    let mut search = Search {
        masks: [[0; WIDEST]; WIDEST],
        patterns: [[0; WIDEST]; WIDEST],
        needed_columns: if grid.is_square() { u32::MAX } else { 0 },
        context,
    };
    let Some(last) = rows.len().checked_sub(1) else {
        return Ok(1);
    };
    let mut free_columns = 0;
    for (index, &(row, candidates)) in rows.iter().enumerate() {
        search.masks[last][index] = candidates;
        free_columns |= candidates;
        for (pattern, &(other, _)) in search.patterns[index].iter_mut().zip(rows) {
            *pattern = grid.pattern(row, other);
        }
    }
    search.fill(last, free_columns)
}

struct Search<'a> {
    /// For each row, the candidates that it and the earlier rows have when its turn comes.
    masks: [[u32; WIDEST]; WIDEST],
    /// How each row's piece conflicts with each other row.
    patterns: [[u64; WIDEST]; WIDEST],
    /// Only on a square board must every free column be used.
    needed_columns: u32,
    context: &'a Context<'a>,
}

impl Search<'_> {
    /// Fills this row, and then the earlier ones.
    fn fill(&mut self, last: usize, free_columns: u32) -> Result<u64, CountError> {
        let mut untried = self.masks[last][last];
        if last == 0 {
            return Ok(untried.count_ones().into());
        } else if last >= ROWS_A_LOOK {
            self.context.check_cancel()?;
        }
        let mut count = 0;
        'pieces: while untried != 0 {
            let column = untried.trailing_zeros();
            untried &= untried - 1;
            let (shift, mut covered, mut row) = (WIDEST as u32 - 1 - column, 0, last);
            while row > 0 {
                row -= 1;
                let left = self.masks[last][row] & !(self.patterns[last][row] >> shift) as u32;
                if left == 0 {
                    continue 'pieces;
                }
                self.masks[last - 1][row] = left;
                covered |= left;
            }
            if (free_columns ^ covered ^ 1 << column) & self.needed_columns == 0 {
                count += match last {
                    1 => covered.count_ones().into(),
                    _ => self.fill(last - 1, covered)?,
                };
            }
        }
        Ok(count)
    }
}
