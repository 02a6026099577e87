//! The trees of one search, one for each thread. They grow apart, and are added up at the root.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use menace_base::parallel;

use super::playout::Playouts;
use super::tree::ROOT;
use crate::game::{GameError, MAX_DEPTH, Rules};
use crate::search::Limits;
use crate::search::limits::Budget;

/// With no limit, a tree that proves nothing is done after this many playouts for each of its nodes.
const PLAYOUTS_PER_NODE: u64 = 100;

type Grown = Result<(), GameError>;

/// Grows the helpers' trees on the pool, while the calling thread does the last argument. It is a
/// pointer so that only parallel searches need `Send`.
pub(super) type Spread<G, K> =
    fn(&mut [Playouts<'_, G, K>], &Plan, &mut dyn FnMut() -> Grown) -> Grown;

pub(super) fn spread<G: Rules<K, Move: Send> + Send, K>(
    helpers: &mut [Playouts<'_, G, K>],
    plan: &Plan,
    lead: &mut dyn FnMut() -> Grown,
) -> Grown {
    let mut results = vec![Ok(()); helpers.len()];
    let own = parallel::in_place_scope(|scope| {
        for ((thread, helper), result) in (1..).zip(helpers).zip(&mut results) {
            scope.spawn(move |_| *result = plan.grow(helper, thread, &mut |_| {}));
        }
        lead()
    });
    results.into_iter().fold(own, Result::and)
}

/// When the threads stop.
pub(super) struct Plan {
    pub(super) limits: Limits,
    pub(super) budget: Budget,
    /// A level's limit on playouts, which counts those that a kept tree already has.
    pub(super) level_playouts: Option<u64>,
    pub(super) threads: u64,
    /// Raised when one tree has a proof or an error.
    pub(super) is_over: AtomicBool,
}

impl Plan {
    /// Runs playouts in one tree, with a call of `on_deeper` whenever its deepest branch grows.
    pub(super) fn grow<G: Rules<K>, K>(
        &self,
        playouts: &mut Playouts<'_, G, K>,
        thread: u64,
        on_deeper: &mut dyn FnMut(&Playouts<'_, G, K>),
    ) -> Grown {
        while self.wants_more(playouts, thread) {
            let before = playouts.depth;
            let ran = if before >= MAX_DEPTH && !self.ends_anyway() {
                Err(GameError::TooDeep)
            } else {
                playouts.run_one(&self.budget)
            };
            ran.inspect_err(|_| self.is_over.store(true, Relaxed))?;
            if playouts.depth > before {
                on_deeper(playouts);
            }
        }
        self.is_over.fetch_or(playouts.tree.is_finished(), Relaxed);
        Ok(())
    }

    fn ends_anyway(&self) -> bool {
        self.limits.ends_anyway() || self.level_playouts.is_some()
    }

    fn wants_more<G: Rules<K>, K>(&self, playouts: &Playouts<'_, G, K>, thread: u64) -> bool {
        let (tree, count) = (&playouts.tree, playouts.count);
        let has_stopped_growing =
            !G::HAS_VALUES && count > PLAYOUTS_PER_NODE * tree.nodes.len() as u64;
        // The threads take the playouts in turn, so a limit on them holds exactly.
        let in_turn = |own: u64| own * self.threads + thread;
        self.budget.nodes_left(in_turn(count)) > 0
            && (self.level_playouts)
                .is_none_or(|most| in_turn(tree.nodes[ROOT].visits.into()) < most)
            && self.limits.depth.is_none_or(|last| playouts.depth < last)
            && !tree.is_finished()
            && !self.is_over.load(Relaxed)
            && (self.ends_anyway() || !tree.is_full() && !has_stopped_growing)
    }
}
