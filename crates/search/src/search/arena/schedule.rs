//! Plays a match's pairs of games on several threads, with a result that does not depend on them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use menace_base::parallel;

use super::tally::Played;
use super::{ArenaError, Tally};
use crate::search::DEFAULT_MEMORY;

/// The games that a memory limit is divided among, if each search still gets [`LEAST_USEFUL`].
const GAMES_AT_ONCE: usize = 16;
const LEAST_USEFUL: usize = 1 << 20;

/// The memory of each search, and how many games may run at once.
///
/// The size of a table changes a search's choices, so it follows from the limit alone. It is the
/// number of games at once that gives way.
pub(super) fn share_out(limit: Option<usize>) -> (usize, usize) {
    let Some(for_each_side) = limit.map(|bytes| (bytes / 2).max(1)) else {
        return (DEFAULT_MEMORY, usize::MAX);
    };
    let each = (for_each_side / GAMES_AT_ONCE).clamp(LEAST_USEFUL, DEFAULT_MEMORY);
    let each = each.min(for_each_side);
    (each, for_each_side / each)
}

type Pair = Result<Vec<Played>, ArenaError>;

/// The result of the first so many pairs.
#[derive(Default)]
struct Standing {
    tally: Tally,
    counted: usize,
    /// Pairs that finished before an earlier one did.
    early: BTreeMap<usize, Pair>,
    verdict: Option<Result<Tally, ArenaError>>,
}

impl Standing {
    fn add(&mut self, number: usize, pair: Pair, is_enough: impl Fn(&Tally) -> bool) {
        self.early.insert(number, pair);
        while self.verdict.is_none()
            && let Some(pair) = self.early.remove(&self.counted)
        {
            self.counted += 1;
            self.verdict = match pair {
                Ok(games) => {
                    self.tally.add_pair(&games);
                    is_enough(&self.tally).then(|| Ok(self.tally.clone()))
                }
                Err(ArenaError::Cancelled { .. }) => {
                    let so_far = Box::new(self.tally.clone());
                    Some(Err(ArenaError::Cancelled { so_far }))
                }
                Err(error) => Some(Err(error)),
            };
        }
    }
}

/// Plays up to `pairs` pairs, at most `at_once` at a time. They are counted in order, up to the first
/// error or the first tally that is enough.
pub(super) fn play_pairs(
    pairs: usize,
    at_once: usize,
    play: &(dyn Fn(usize) -> Pair + Sync),
    is_enough: &(dyn Fn(&Tally) -> bool + Sync),
) -> Result<Tally, ArenaError> {
    let (next, standing) = (AtomicUsize::new(0), Mutex::new(Standing::default()));
    let work = || {
        while let Ok(number) =
            next.fetch_update(Relaxed, Relaxed, |at| (at < pairs).then(|| at + 1))
        {
            let pair = play(number);
            let mut standing = standing.lock().unwrap_or_else(PoisonError::into_inner);
            let has_failed = pair.is_err();
            standing.add(number, pair, is_enough);
            if has_failed || standing.verdict.is_some() {
                next.store(pairs, Relaxed);
            }
        }
    };
    parallel::scope(|scope| {
        for _ in 0..parallel::current_num_threads().min(at_once) {
            scope.spawn(|_| work());
        }
    });
    let standing = standing
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    standing.verdict.unwrap_or(Ok(standing.tally))
}
