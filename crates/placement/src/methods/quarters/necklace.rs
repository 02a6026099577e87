//! Orders the sheets so that each has one colour's counts in common with the next.
//!
//! On an unmarked board, a colour's counts stay the same when its rows are all moved by two, or
//! reflected in a row. Bend the rows into a necklace, and turn it or flip it: the colour that has no
//! row at the clasp has only been moved or reflected, while the other has a new shape. A *chain* is
//! the sheets that such steps reach one after another.
//!
//! Checkpoints rest on the order of the steps, so it may not change within a version of the cut.

use std::cmp::Ordering;

use super::lines::{LineSet, Parity};
use menace_base::sort::sort;

/// From one sheet of a chain to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// On an even board, reverses all rows but the first.
    KeepFirst,
    /// On an even board, reverses all rows but the last.
    KeepLast,
    /// On an odd board, moves the first two rows to the end, each among its like.
    Turn,
}

impl Step {
    pub(super) fn apply(self, side: usize, parity: Parity, lines: LineSet) -> LineSet {
        let count = parity.lines(side);
        match (self, parity) {
            (Self::Turn, _) => lines.rotated(count),
            (Self::KeepFirst, Parity::Even) => lines.rotated(count).reversed(count),
            (Self::KeepLast, Parity::Odd) => lines.reversed(count).rotated(count),
            _ => lines.reversed(count),
        }
    }

    /// A reversal would only undo itself, so the two take turns.
    fn next(self) -> Self {
        match self {
            Self::KeepFirst => Self::KeepLast,
            Self::KeepLast => Self::KeepFirst,
            Self::Turn => Self::Turn,
        }
    }
}

/// The steps and the symmetries of one split.
#[derive(Clone, Copy)]
pub(super) struct Necklace {
    pub(super) side: usize,
    /// Whether the colours have as many pieces as each other, and so can change places.
    pub(super) is_balanced: bool,
}

impl Necklace {
    /// Whether the columns have [folds](super::folds).
    pub(super) fn folds_columns(self) -> bool {
        self.side.is_multiple_of(2)
    }

    /// The sets that steps and symmetries make of one.
    pub(super) fn images(self, parity: Parity, mut lines: LineSet) -> Vec<LineSet> {
        let (count, mut images) = (parity.lines(self.side), Vec::new());
        for _ in 0..count {
            lines = lines.rotated(count);
            images.extend([lines, lines.reversed(count)]);
            if self.is_balanced {
                let other = lines.complement(count);
                images.extend([other, other.reversed(count)]);
            }
        }
        sort(&mut images);
        images.dedup();
        images
    }

    /// The even rows that these stand for by a symmetry of the board, or else themselves.
    fn twin(self, even: LineSet) -> LineSet {
        let count = Parity::Even.lines(self.side);
        match self.side % 2 {
            1 => even.reversed(count),
            _ if self.is_balanced => even.complement(count),
            _ => even,
        }
    }

    /// Lays one of each two twins of a class out in long paths: each set with the step to the next,
    /// or with none where a path ends.
    pub(super) fn paths(self, mut left: Vec<LineSet>) -> Vec<(LineSet, Option<Step>)> {
        let first_steps: &[Step] = match self.side % 2 {
            1 => &[Step::Turn],
            _ => &[Step::KeepFirst, Step::KeepLast],
        };
        let mut paths = Vec::new();
        while !left.is_empty() {
            let mut longest = Vec::new();
            for &first in &left {
                for &step in first_steps {
                    let path = self.path(first, step, &left);
                    if path.len() > longest.len() {
                        longest = path;
                    }
                }
                if longest.len() == left.len() / (1 + usize::from(self.twin(first) != first)) {
                    break;
                }
            }
            left.retain(|&set| !self.meets(&longest, set));
            paths.extend(longest);
        }
        paths
    }

    fn path(
        self,
        first: LineSet,
        mut step: Step,
        left: &[LineSet],
    ) -> Vec<(LineSet, Option<Step>)> {
        let mut path = vec![(first, None)];
        loop {
            let last = path.len() - 1;
            let next = step.apply(self.side, Parity::Even, path[last].0);
            if !left.contains(&next) || self.meets(&path, next) {
                return path;
            }
            path[last].1 = Some(step);
            path.push((next, None));
            step = step.next();
        }
    }

    fn meets(self, path: &[(LineSet, Option<Step>)], set: LineSet) -> bool {
        let twin = self.twin(set);
        path.iter().any(|&(met, _)| met == set || met == twin)
    }

    /// The sheets that one stands for, given how the class of its even rows compares with that of
    /// its odd ones. It changes along a chain only at even rows that are their own twin.
    pub(super) fn weight(self, [even, odd]: [LineSet; 2], classes: Ordering) -> u16 {
        let count = Parity::Odd.lines(self.side);
        let of_two = |order: Ordering| (order as i16 + 1) as u16;
        match self.side % 2 {
            1 if self.twin(even) == even => of_two(odd.cmp(&odd.reversed(count))),
            1 => 2,
            _ => {
                let half_turned = [odd, even].map(|lines| lines.reversed(count));
                let chains = || self.greatest([even, odd]).cmp(&self.greatest(half_turned));
                (1 + u16::from(self.is_balanced)) * of_two(classes.then_with(chains))
            }
        }
    }

    /// Among the sheets of a chain on an even board, and their twins.
    fn greatest(self, mut rows: [LineSet; 2]) -> [LineSet; 2] {
        let (mut greatest, mut step) = (rows, Step::KeepFirst);
        for _ in 0..self.side {
            rows = Parity::BOTH.map(|parity| step.apply(self.side, parity, rows[parity]));
            greatest = greatest.max(rows).max(rows.map(|lines| self.twin(lines)));
            step = step.next();
        }
        greatest
    }
}

/// The same for two sets of rows if and only if one is the other moved by an even number of rows,
/// or reflected in a row.
pub(super) fn outline(rows: u32) -> u64 {
    let from_the_edge = |rows: u64| rows >> (rows.trailing_zeros() % u64::BITS / 2 * 2);
    let rows = u64::from(rows);
    from_the_edge(rows).min(from_the_edge(rows.reverse_bits() >> 1))
}
