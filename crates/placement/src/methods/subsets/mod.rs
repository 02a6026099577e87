//! One piece a row, for a rook with short leaps: a sweep that steps a whole row at a time.
//!
//! What the rows so far leave to the rest is their set of columns, and the squares that their leaps
//! block in the next few rows. States are kept by column set, so that each set's list is built from
//! a few earlier lists, in the cache and on any thread. It takes about 2ⁿ times a power of n.

mod sieve;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use menace_base::parallel;

use self::sieve::Sieve;
use super::combinations::{binomial, number_of, numbered};
use crate::CountError;
use crate::method::{Context, Need, Offer, Polynomial, Problem};
use menace_base::bits::bits;

const NEED: Need = "a rook with short leaps in every row of a bare board, at most 32 wide";
const SECONDS_A_STEP: f64 = 6e-9;

/// About this share of the ways to fill a row survives and leaves a state of its own.
const SHARE_A_ROW: f64 = 0.75;

/// The sweep, or the [`sieve`] where tasks are wanted or the sweep would not fit.
pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let whole = offer_whole(problem, rival_seconds)?;
    if !problem.wants_tasks && whole.memory.required <= problem.memory_limit {
        return Ok(whole);
    }
    let Some(sieve) = Sieve::new(&subsets(problem)?) else {
        return Ok(whole);
    };
    let per_thread = sieve.bytes_a_thread();
    let mut offer = Offer::new(sieve.seconds(), || sieve);
    offer.memory.per_thread = per_thread;
    Ok(offer)
}

pub(super) fn offer_whole(problem: &Problem, _rival_seconds: f64) -> Result<Offer, Need> {
    let job = subsets(problem)?;
    let Subsets { rows, columns, .. } = job;
    let reach = job.every_row.count_ones() as usize;
    let states = |filled: usize| {
        let recent = (0..reach.min(filled).min(columns - filled))
            .map(|back| (filled - back) as f64 * SHARE_A_ROW);
        binomial(columns, filled) as f64 * (recent.product::<f64>() + 2.0)
    };
    let steps: f64 = (0..rows)
        .map(|filled| states(filled) * (columns - filled) as f64)
        .sum();
    let required = (0..=rows).map(states).fold(0.0, f64::max) * 2.0 * size_of::<State>() as f64;
    Ok(Offer::whole(steps * SECONDS_A_STEP, move |context| {
        job.count(context).map(Polynomial::single)
    })
    .requiring(required))
}

fn subsets(problem: &Problem) -> Result<Subsets, Need> {
    let setup = problem.unrestricted()?;
    let pattern = setup
        .one_piece_a_line()
        .filter(|_| setup.is_bare())
        .ok_or(NEED)?;
    let board = setup.board;
    let (rows, columns) = (
        board.rows().min(board.columns()),
        board.rows().max(board.columns()),
    );
    let conflict = |ahead: usize, aside: isize| {
        let ahead = ahead as isize;
        aside != 0
            && pattern.has(if rows == board.rows() {
                (ahead, aside)
            } else {
                (aside, ahead)
            })
    };
    if columns > 32 {
        return Err(NEED);
    }
    let width = columns as isize;
    let reach = (1..rows).rfind(|&ahead| (1 - width..width).any(|aside| conflict(ahead, aside)));
    let reach = reach.unwrap_or(0);
    if reach * columns > 64 {
        return Err("shorter leaps: the rows that they span may hold at most 64 squares");
    }
    let leaps_from = |column: usize| {
        let is_hit = |bit: &usize| {
            conflict(
                bit / columns + 1,
                (bit % columns) as isize - column as isize,
            )
        };
        (0..reach * columns)
            .filter(is_hit)
            .map(|bit| 1 << bit)
            .sum()
    };
    let is_mirrored =
        |ahead| (1..width).all(|aside| conflict(ahead, aside) == conflict(ahead, -aside));
    Ok(Subsets {
        is_mirrored: (1..=reach).all(is_mirrored),
        rows,
        columns,
        leaps: (0..columns).map(leaps_from).collect(),
        every_row: (0..reach).map(|row| 1 << (row * columns)).sum(),
    })
}

struct Subsets {
    rows: usize,
    columns: usize,
    /// For each column, the squares that its piece blocks, one row after another.
    leaps: Vec<u64>,
    /// Multiplies a set of columns into the same set on each of those rows.
    every_row: u64,
    is_mirrored: bool,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
struct State {
    blocked: u64,
    /// At most 32!, which is below 2¹¹⁸.
    ways: u128,
}

/// One list for each column set of one size, in the order of their numbers.
type Layer = Vec<Box<[State]>>;

impl Subsets {
    /// What is blocked once the next row has its piece in this column, if it can.
    #[inline]
    fn after(&self, blocked: u64, column: usize) -> Option<u64> {
        (blocked >> column & 1 == 0).then(|| blocked >> self.columns | self.leaps[column])
    }

    fn count(&self, context: &Context<'_>) -> Result<u128, CountError> {
        let all_sets: f64 = (1..=self.rows)
            .map(|filled| binomial(self.columns, filled) as f64)
            .sum();
        let mut layer: Layer = vec![Box::new([State {
            blocked: 0,
            ways: 1,
        }])];
        let (mut sets_done, mut layer_bytes) = (0.0, 0);
        for filled in 1..=self.rows {
            let sets = binomial(self.columns, filled);
            let bytes = AtomicUsize::new(sets.saturating_mul(2 * size_of::<Box<[State]>>()));
            context.check_memory(bytes.load(Relaxed).saturating_add(layer_bytes))?;
            let list = |merged: &mut _, number| -> Result<_, CountError> {
                context.check_cancel()?;
                let list = self.list(numbered(number, filled), &layer, merged);
                context
                    .check_memory(layer_bytes + bytes.fetch_add(size_of_val(&*list), Relaxed))?;
                Ok(list)
            };
            layer = parallel::try_map_in_batches(
                sets,
                parallel::fair_batch(sets),
                HashMap::default,
                list,
            )?;
            layer_bytes = bytes.into_inner();
            sets_done += sets as f64;
            (context.progress)(sets_done / all_sets);
        }
        Ok(layer.iter().flatten().map(|state| state.ways).sum())
    }

    /// The states in which these columns are used, from those in which all but one were.
    fn list(
        &self,
        used: u32,
        before: &Layer,
        merged: &mut HashMap<u64, u128, FixedState>,
    ) -> Box<[State]> {
        // Forgetting blocks on used columns is what lets states merge.
        let relevant = !(u64::from(used) * self.every_row);
        for column in bits(used) {
            for state in &before[number_of(used ^ 1 << column)] {
                if let Some(blocked) = self.after(state.blocked, column) {
                    *merged.entry(blocked & relevant).or_default() += state.ways;
                }
            }
        }
        merged
            .drain()
            .map(|(blocked, ways)| State { blocked, ways })
            .collect()
    }
}
