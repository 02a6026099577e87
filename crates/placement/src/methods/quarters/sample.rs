//! Random placements of a quarter, which stand for its lists when costs are weighed.

use rand::RngExt;

use super::lines::{LineSet, Parity, RankedSet};
use super::list::Placement;
use super::shape::{Diagonals, Quarter, Role, Shape};
use super::split::Split;
use crate::random::Random;

pub(super) struct Sample {
    pub(super) diagonals: Vec<Diagonals>,
    /// The mean length of a list, by Knuth's estimator.
    pub(super) list_length: f64,
}

/// Draws minors as often as the tasks have them: the later an even row set, the more.
pub(super) struct Minors<'a> {
    shape: &'a Shape,
    split: &'a Split,
    /// For some even row sets, spread over all, the minors up to and with theirs.
    ends: Vec<(u64, RankedSet)>,
}

impl<'a> Minors<'a> {
    pub(super) fn new(shape: &'a Shape, split: &'a Split) -> Self {
        const ROW_SETS: usize = 32;
        let (sets, mut total) = (&split.rows[Parity::Even], 0);
        let step = sets.len().div_ceil(ROW_SETS);
        let with_end = |sets: &[RankedSet]| {
            let even = sets[sets.len() / 2];
            let [a, b] = Parity::BOTH.map(|parity| split.columns_for(even, parity) as u64);
            total += 1 + sets.len() as u64 * split.odd_rows_for(even) as u64 * a * b;
            (total, even)
        };
        let ends = sets.chunks(step).map(with_end).collect();
        Self { shape, split, ends }
    }

    /// Roughly.
    pub(super) fn len(&self) -> u64 {
        self.ends[self.ends.len() - 1].0
    }

    /// The even rows of the minor that lies at that share of them all.
    pub(super) fn even_rows(&self, share: f64) -> RankedSet {
        let at = (share * self.len() as f64) as u64;
        self.ends[self.ends.partition_point(|end| end.0 <= at)].1
    }

    /// Of the quarter that has rows of that parity, from so many tries.
    pub(super) fn sample(
        &self,
        (role, rows): (Role, Parity),
        tries: usize,
        random: &mut Random,
    ) -> Sample {
        /// Tries on the same even rows. Finding what goes with those takes as long as a try.
        const RUN: usize = 8;
        let split = self.split;
        let quarter = &split.field(self.shape, role).quarters[rows];
        let columns = split.colour(role).across(rows);
        let (mut diagonals, mut paths, mut descents) = (Vec::new(), 0.0, 0.0);
        let runs = tries.div_ceil(RUN);
        for run in 0..runs {
            // The golden section spreads them evenly over any stretch of the sample.
            let even = self.even_rows((0.5 + run as f64 * 0.618_033_988_75).fract());
            let row_sets = match rows {
                Parity::Even => &[even],
                Parity::Odd => &split.rows[rows][..split.odd_rows_for(even).max(1)],
            };
            let column_sets = 0..split.columns_for(even, columns).max(1);
            let column_sets = split.joined_columns(role, columns, &column_sets);
            for _ in 0..RUN {
                let mut draw = |sets: &[_], parity| {
                    let set = sets[random.random_range(0..sets.len() as u32) as usize];
                    split.lines(role, parity, set)
                };
                let lines = [draw(row_sets, rows), draw(column_sets, columns)];
                if let Some((found, weight)) = descend(quarter, lines, random) {
                    (paths, descents) = (paths + weight, descents + 1.0);
                    // A placement behind many choices is reached less often, so it is kept more often.
                    if random.random::<f64>() * 2.0 * paths / descents < weight {
                        diagonals.push(found);
                    }
                }
            }
        }
        Sample {
            diagonals,
            list_length: paths / (runs * RUN).max(1) as f64,
        }
    }
}

/// Fills the rows at random, unless it gets stuck. Also gives the product of its choices.
fn descend(
    quarter: &Quarter,
    [rows, mut left]: [LineSet; 2],
    random: &mut Random,
) -> Option<(Diagonals, f64)> {
    let (mut placement, mut paths) = (Placement::default(), 1.0);
    for (index, row) in rows.iter().enumerate() {
        let (mut safe, mut choices) = ([0; LineSet::MOST], 0);
        for column in left.iter() {
            let site = quarter.site(row, column);
            let leaps = &site.leaps[quarter.rows];
            let mut earlier = placement.squares(rows).take(index);
            let is_leapt_on = !leaps.is_empty() && earlier.any(|(row, at)| leaps[row].contains(at));
            safe[choices] = column;
            choices +=
                usize::from(site.open && site.diagonals & placement.diagonals == 0 && !is_leapt_on);
        }
        let column = *safe[..choices].get(random.random_range(0..choices.max(1) as u32) as usize)?;
        paths *= choices as f64;
        placement = placement.with(index, column, quarter.site(row, column).diagonals);
        left = left.without(column);
    }
    Some((placement.diagonals, paths))
}
