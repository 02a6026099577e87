//! Counts so many bishops on the free squares of one colour, for a batch of boards at a time.
//!
//! The sweep takes one diagonal after another. A state is the number of bishops and the crossing
//! diagonals that they use, as far as those are still to be met. Which states add into which is the
//! same for every board, so it is worked out once, and each board gets one vector lane.
#![expect(
    clippy::inline_always,
    reason = "a kernel must inline into its instruction set"
)]

use std::collections::BTreeMap;

use super::colouring::Set;
use crate::method::Need;
use crate::simd::bytes::Aligned;
use crate::simd::{Vectors, with_vectors};
use menace_base::sort::sort_by_key;
use menace_piece::board::Square;

const BOARDS: usize = 16;

/// With more, the counts pass 32 bits, and the placements to list are out of reach anyway.
const MOST_CROSSING: usize = 15;

type Counts = [u32; BOARDS];

/// Adds a state from before the diagonal, if a square is free. One square past the last always is.
#[derive(Clone, Copy)]
struct Summand {
    state: u32,
    square: u32,
}

pub(super) struct Sweep {
    /// For each diagonal and each state after it, what adds up to that state.
    diagonals: Vec<Vec<Vec<Summand>>>,
    squares: usize,
    pub(super) on_an_empty_board: u32,
}

impl Sweep {
    pub(super) fn new(squares: &[Square], bishops: usize) -> Result<Self, Need> {
        let crossing = |square: &Square| usize::midpoint(square.row(), square.column());
        if squares
            .iter()
            .any(|square| crossing(square) >= MOST_CROSSING)
        {
            return Err("a smaller board");
        }
        let diagonal = |square: &Square| square.row() as isize - square.column() as isize;
        let mut places: Vec<_> = (0..squares.len()).collect();
        sort_by_key(&mut places, |&place| diagonal(&squares[place]));
        let lines: Vec<Vec<(u32, u32)>> = places
            .chunk_by(|&a, &b| diagonal(&squares[a]) == diagonal(&squares[b]))
            .map(|line| {
                line.iter()
                    .map(|&place| (place as u32, 1 << crossing(&squares[place])))
                    .collect()
            })
            .collect();
        let (mut states, mut ways) = (vec![(0, 0)], vec![1u32]);
        let mut diagonals = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let coming = &lines[index + 1..];
            let still_met = coming
                .iter()
                .flatten()
                .fold(0, |all, (_, crossing)| all | crossing);
            let mut next = BTreeMap::<(usize, u32), Vec<Summand>>::new();
            for (state, &(placed, used)) in (0..).zip(&states) {
                let takes = line.iter().filter(|(_, crossing)| used & crossing == 0);
                let takes = takes.map(|&(square, crossing)| (square, placed + 1, used | crossing));
                for (square, placed, used) in takes.chain([(squares.len() as u32, placed, used)]) {
                    if placed <= bishops && placed + coming.len() >= bishops {
                        next.entry((placed, used & still_met))
                            .or_default()
                            .push(Summand { state, square });
                    }
                }
            }
            // No board has more ways than the empty one, so if these fit, every lane does.
            let sum = |terms: &Vec<Summand>| {
                terms
                    .iter()
                    .try_fold(0u32, |sum, term| sum.checked_add(ways[term.state as usize]))
            };
            ways = next
                .values()
                .map(sum)
                .collect::<Option<_>>()
                .ok_or("a smaller board")?;
            states = next.keys().copied().collect();
            diagonals.push(next.into_values().collect());
        }
        let complete = states.first().is_some_and(|&(placed, _)| placed == bishops);
        Ok(Self {
            diagonals,
            squares: squares.len(),
            on_an_empty_board: if complete { ways[0] } else { 0 },
        })
    }

    pub(super) fn terms(&self) -> usize {
        self.diagonals.iter().flatten().map(Vec::len).sum()
    }
}

pub(super) struct Batch<'a> {
    sweep: &'a Sweep,
    vectors: Vectors,
    boards: Vec<Set>,
    /// For each square, all ones in the lanes where it is free.
    free: Vec<Aligned<Counts>>,
    states: [Vec<Aligned<Counts>>; 2],
    total: u128,
}

impl<'a> Batch<'a> {
    pub(super) fn new(sweep: &'a Sweep, vectors: Vectors) -> Self {
        let free = vec![Aligned([u32::MAX; BOARDS]); sweep.squares + 1];
        Self {
            sweep,
            vectors,
            boards: Vec::new(),
            free,
            states: Default::default(),
            total: 0,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, free: &Set) {
        self.boards.push(*free);
        if self.boards.len() == BOARDS {
            self.count_boards();
        }
    }

    pub(super) fn take_total(&mut self) -> u128 {
        self.count_boards();
        std::mem::take(&mut self.total)
    }

    #[inline(never)]
    fn count_boards(&mut self) {
        if !self.boards.is_empty() && self.sweep.on_an_empty_board > 0 {
            let counts = with_vectors!(self.vectors, _ => self.run());
            self.total += counts[..self.boards.len()]
                .iter()
                .map(|&count| u128::from(count))
                .sum::<u128>();
        }
        self.boards.clear();
    }

    #[inline(always)]
    fn run(&mut self) -> Counts {
        for (square, lanes) in self.free[..self.sweep.squares].iter_mut().enumerate() {
            for (lane, board) in lanes.0.iter_mut().zip(&self.boards) {
                *lane = u32::from(board.contains(square)).wrapping_neg();
            }
        }
        let [before, after] = &mut self.states;
        before.clear();
        before.push(Aligned([1; BOARDS]));
        for diagonal in &self.sweep.diagonals {
            after.resize(diagonal.len(), Aligned([0; BOARDS]));
            for (state, terms) in after.iter_mut().zip(diagonal) {
                let mut sum = [0; BOARDS];
                for term in terms {
                    let (ways, free) = (
                        &before[term.state as usize].0,
                        &self.free[term.square as usize].0,
                    );
                    for lane in 0..BOARDS {
                        sum[lane] = u32::wrapping_add(sum[lane], ways[lane] & free[lane]);
                    }
                }
                state.0 = sum;
            }
            std::mem::swap(before, after);
        }
        before[0].0
    }
}
