//! The cut. A task is a few even row sets of one split, with a stretch of its odd row sets.

use std::ops::Range;

use num_integer::Integer;

use super::lines::RankedSet;
use super::split::Split;

/// Places in the lists of [`Split::rows`]. A chain starts at each odd row set, beside the first even one.
#[derive(Clone, Debug)]
pub(super) struct Task {
    pub(super) split: usize,
    pub(super) even_rows: Range<usize>,
    pub(super) odd_rows: Range<usize>,
}

impl Task {
    /// The rows of each of its sheets.
    pub(super) fn sheets(&self, split: &Split) -> Vec<[RankedSet; 2]> {
        let mut sheets = Vec::new();
        for mut odd in self.odd_rows.clone() {
            for even in self.even_rows.clone() {
                sheets.push(split.sheet([even, odd]));
                odd = split.next_odd_rows([even, odd]);
            }
        }
        sheets
    }
}

/// The most even and odd row sets in a task. The lists made for a set of one parity serve all those
/// of the other, and a chain's first sheet shares nothing, so more is cheaper until a task takes minutes.
pub(super) fn task_size(split: &Split) -> (usize, usize) {
    match (split.necklace.is_some(), split.side) {
        (true, ..=23) => (12, 256),
        (true, 24 | 25) => (13, 128),
        (true, 26 | 27) => (14, 32),
        (true, _) => (8, 16),
        (false, ..=23) => (4, 512),
        (false, 24 | 25) => (2, 128),
        (false, 26 | 27) => (1, 32),
        (false, _) => (1, 16),
    }
}

/// The even row sets of the tasks: stretches of a path, or else of the whole list.
fn batches(split: &Split) -> Vec<Range<usize>> {
    let (most, all) = (task_size(split).0, split.steps.len());
    if split.necklace.is_none() {
        let from = |first: usize| first..all.min(first + most);
        return (0..all).step_by(most).map(from).collect();
    }
    let (mut batches, mut first) = (Vec::new(), 0);
    for path in split.steps.split_inclusive(Option::is_none) {
        for part in 0..path.len().div_ceil(most) {
            let stretch = even_part(path.len(), most, part);
            batches.push(first + stretch.start..first + stretch.end);
        }
        first += path.len();
    }
    batches
}

/// One of the fewest parts of at most so many. A short one would cost nearly as much to prepare.
fn even_part(all: usize, most: usize, part: usize) -> Range<usize> {
    let parts = all.div_ceil(most);
    part * all / parts..(part + 1) * all / parts
}

pub(super) struct Tasks {
    /// For each batch of even row sets, its first task's number and all of its tasks as one.
    batches: Vec<(u64, Task)>,
    /// For each split.
    odd_rows_a_task: Vec<usize>,
    len: u64,
    /// Tasks are numbered in steps of this many, so that any stretch of them is a fair sample.
    stride: u64,
}

impl Tasks {
    pub(super) fn new(splits: &[Split]) -> Self {
        let odd_rows_a_task: Vec<_> = splits.iter().map(|split| task_size(split).1).collect();
        let (mut all, mut len) = (Vec::new(), 0);
        for (index, split) in splits.iter().enumerate() {
            for even_rows in batches(split) {
                let odd_rows = split.odd_rows_for(split.rows[0][even_rows.end - 1]);
                let batch = Task {
                    split: index,
                    even_rows,
                    odd_rows: 0..odd_rows,
                };
                all.push((len, batch));
                len += odd_rows.div_ceil(odd_rows_a_task[index]) as u64;
            }
        }
        // The golden section spreads them most evenly, and a coprime stride reaches them all.
        let stride = (len * 618 / 1000..=len).find(|stride| stride.gcd(&len) == 1);
        Self {
            stride: stride.unwrap_or(1),
            batches: all,
            odd_rows_a_task,
            len,
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// Each batch of even row sets, with all the odd ones that it meets.
    pub(super) fn batches(&self) -> impl Iterator<Item = &Task> {
        self.batches.iter().map(|(_, batch)| batch)
    }

    pub(super) fn get(&self, number: u64) -> Task {
        debug_assert!(number < self.len);
        let number = number * self.stride % self.len;
        let after = self.batches.partition_point(|&(first, _)| first <= number);
        let (first, batch) = &self.batches[after - 1];
        let (part, most) = ((number - first) as usize, self.odd_rows_a_task[batch.split]);
        Task {
            odd_rows: even_part(batch.odd_rows.len(), most, part),
            ..batch.clone()
        }
    }
}
