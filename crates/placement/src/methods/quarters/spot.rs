//! Recounts a sample of a sheet's minors by plain backtracking.
//!
//! The sheet is first counted at its full size, with the sieves, blocks and counters of a real task,
//! but with every other minor weighing nothing. The backtracking knows only the piece and the open
//! squares, and so shares no list, table or loop with that.

use std::ops::Range;

use menace_base::Cancel;
use menace_base::bits::bits;

use super::lines::{Parity, RankedSet};
use super::room::Halt;
use super::shape::{Colour, LARGEST_SIDE, Offset, Role};
use super::split::Split;
use super::tasks::Task;
use menace_base::sort::sort;

/// A bit for each column, row by row.
type Squares = [u32; LARGEST_SIDE];

/// The question, square by square.
pub(super) struct Rules {
    side: usize,
    open: Squares,
    /// For each column, what a piece there attacks so many rows further on.
    attacks: Vec<Squares>,
}

impl Rules {
    pub(super) fn new(
        side: usize,
        conflicts: &dyn Fn(Offset) -> bool,
        is_open: &dyn Fn(usize, usize) -> bool,
    ) -> Self {
        let squares = |has: &dyn Fn(usize, usize) -> bool| {
            let mut squares = [0; LARGEST_SIDE];
            for at in (0..side * side).filter(|at| has(at / side, at % side)) {
                squares[at / side] |= 1 << (at % side);
            }
            squares
        };
        let from = |from: usize| {
            squares(&|rows, to| rows > 0 && conflicts((rows as isize, to as isize - from as isize)))
        };
        Self {
            side,
            open: squares(is_open),
            attacks: (0..side).map(from).collect(),
        }
    }

    /// Of one colour, on exactly those rows and columns.
    fn placements(&self, colour: Colour, [rows, columns]: [u32; 2], cancel: &Cancel) -> u64 {
        let mut open = self.open;
        for (row, open) in open[..self.side].iter_mut().enumerate() {
            *open &= columns & 0x5555_5555 << ((row + colour as usize) % 2);
        }
        self.backtrack(rows, &open, cancel)
    }

    /// Fills the row with the fewest open squares first.
    fn backtrack(&self, rows: u32, open: &Squares, cancel: &Cancel) -> u64 {
        let Some(row) = bits(rows).min_by_key(|&row| open[row].count_ones()) else {
            return 1;
        };
        let (rest, mut left, mut total) = (rows ^ 1 << row, *open, 0);
        for column in bits(open[row]).filter(|_| !cancel.is_cancelled()) {
            for other in bits(rest) {
                left[other] = open[other] & !self.attacked((row, column), other);
            }
            total += self.backtrack(rest, &left, cancel);
        }
        total
    }

    /// A conflict is mutual, so the attacks on an earlier row are those on a later one, half turned.
    fn attacked(&self, (row, column): (usize, usize), other: usize) -> u32 {
        if other > row {
            self.attacks[column][other - row]
        } else {
            let turned = self.attacks[self.side - 1 - column][row - other];
            turned.reverse_bits() >> (LARGEST_SIDE - self.side)
        }
    }
}

/// Some minors of one sheet, and of the next in its chain.
pub(super) struct Spots {
    /// A task with those sheets alone.
    pub(super) sheets: Task,
    /// By parity.
    pub(super) columns: [Vec<RankedSet>; 2],
}

impl Spots {
    /// In the task's last chain that weighs anything, spread from its first columns to its last.
    pub(super) fn new(split: &Split, task: &Task) -> Option<Self> {
        let Range { start, end } = task.even_rows;
        let evens = match split.necklace {
            Some(_) => start..end.min(start + 2),
            None => end - 1..end,
        };
        let even_rows = split.rows[Parity::Even][evens.start];
        let weighs = |&odd: &usize| split.row_weight(even_rows, split.rows[Parity::Odd][odd]) > 0;
        let odd = task.odd_rows.clone().rfind(weighs)?;
        // Each further piece in a quarter makes the backtracking some thirty times as long.
        let wanted = match even_rows.lines.len() {
            ..=7 => 16,
            8 => 8,
            9 => 3,
            _ => 1,
        };
        let spread = |parity| {
            let sets = &split.columns[parity][..split.columns_for(even_rows, parity)];
            let wanted = (wanted / (1 + usize::from(split.is_folded()))).max(1);
            let step = sets.len().div_ceil(wanted).max(1);
            let mut chosen: Vec<_> = sets.iter().rev().step_by(step).copied().collect();
            chosen.extend(
                chosen
                    .clone()
                    .into_iter()
                    .map(|set| split.fellow(parity, set)),
            );
            sort(&mut chosen);
            chosen.dedup();
            chosen
        };
        Some(Self {
            sheets: Task {
                split: task.split,
                even_rows: evens,
                odd_rows: odd..odd + 1,
            },
            columns: Parity::BOTH.map(spread),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.sheets.even_rows.len() * self.columns[0].len() * self.columns[1].len()
    }

    /// What they add to their task.
    pub(super) fn count(
        &self,
        split: &Split,
        rules: &Rules,
        cancel: &Cancel,
    ) -> Result<u128, Halt> {
        let mut total = 0;
        for rows in self.sheets.sheets(split) {
            for &even in &self.columns[Parity::Even] {
                for &odd in &self.columns[Parity::Odd] {
                    let mut count = u128::from(split.minor_weight(rows, [even, odd]));
                    for role in Role::BOTH {
                        let minor = [rows, [even, odd]].map(|sets| split.board_lines(role, sets));
                        count *= u128::from(rules.placements(split.colour(role), minor, cancel));
                    }
                    total += count;
                }
            }
        }
        if cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        Ok(total)
    }
}
