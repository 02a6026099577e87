//! Rules out the minors whose lines lie too near the centre for so many pieces.

use std::ops::Range;

use super::super::lines::Parity;
use super::{RankedSet, Split, moment};

impl Split {
    /// Leaves out the sets too central for so many pieces, and says whether any are left.
    pub(super) fn drop_hopeless_sets(&mut self) -> bool {
        let side = self.side;
        let [even_rows, odd_rows] = &mut self.rows;
        let [even_columns, odd_columns] = &mut self.columns;
        let mut lists = [even_rows, odd_rows, even_columns, odd_columns];
        let parity = |list: usize| Parity::BOTH[list % 2];
        // A class's moment is that of its greatest set, so it serves for sets left out as images.
        let most = lists
            .each_ref()
            .map(|sets| sets.last().map(|set| set.class.0));
        let Some(slack) = (most.into_iter().sum::<Option<u32>>())
            .and_then(|total| total.checked_sub(self.least_moment))
        else {
            return false;
        };
        for (list, sets) in lists.iter_mut().enumerate() {
            let needed = most[list].unwrap_or(0).saturating_sub(slack);
            sets.retain(|set| moment(side, parity(list), set.lines) >= needed);
        }
        lists.iter().all(|sets| !sets.is_empty())
    }

    /// Those of some odd row sets that lie far enough out to have a placement with the others.
    pub(in super::super) fn hopeful_odd_rows(
        &self,
        even_rows: &Range<usize>,
        odd_rows: &Range<usize>,
        columns: &[Range<usize>; 2],
    ) -> Range<usize> {
        let last = |sets: &[RankedSet], range: &Range<usize>| sets[range.clone()].last().copied();
        let [even_columns, odd_columns] =
            Parity::BOTH.map(|parity| last(&self.columns[parity], &columns[parity]));
        let (Some(a), Some(b), Some(c)) =
            (last(&self.rows[0], even_rows), even_columns, odd_columns)
        else {
            return 0..0;
        };
        let missing = self.moment_missing(&[a, b, c]);
        let hopeless = self.rows[1].partition_point(|set| set.moment_bound() < missing);
        odd_rows.start.max(hopeless)..odd_rows.end
    }

    /// What the moments of the columns must add up to, beside these rows. The bound holds about any
    /// point, and is sharpest about the rows' own mean.
    pub(in super::super) fn moment_for_columns(&self, rows: [RankedSet; 2]) -> u32 {
        let (mut len, mut sum, mut squares) = (0, 0, 0);
        for parity in Parity::BOTH {
            for index in rows[parity].lines.iter() {
                let place = (2 * parity.line(index) + 1) as i32 - self.side as i32;
                (len, sum, squares) = (len + 1, sum + place, squares + place * place);
            }
        }
        self.least_moment
            .saturating_sub((squares - sum * sum / len) as u32)
    }

    /// What the moments of the other sets must add up to, beside these.
    fn moment_missing(&self, sets: &[RankedSet]) -> u32 {
        let present = sets.iter().map(|set| set.moment_bound()).sum();
        self.least_moment.saturating_sub(present)
    }
}
