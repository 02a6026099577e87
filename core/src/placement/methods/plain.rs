//! Backtracking, one vertex at a time. It is the reference for every other method, and it lists.

use std::sync::Arc;

use super::{Context, Job, Offer, Worker, scatter};
use crate::placement::problem::{Need, Problem};
use crate::placement::search_tree::{Opening, SearchTree};

const SECONDS_A_NODE: f64 = 4e-7;

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let tree = Arc::clone(problem.tree(rival_seconds)?);
    let seconds = tree.sizes().iter().sum::<f64>() * SECONDS_A_NODE;
    Ok(Offer::new(seconds, || Plain {
        openings: tree.openings(),
        tree,
    }))
}

/// Steps to the next node in depth-first order, and leaves the first `fixed` vertices alone.
/// Returns false once there is none.
pub(in crate::placement) fn advance(
    tree: &SearchTree,
    chosen: &mut Vec<usize>,
    fixed: usize,
) -> bool {
    let mut first = chosen.last().map_or(0, |last| last + 1);
    loop {
        let child = tree.children(chosen, first).next();
        if let Some(child) = child {
            chosen.push(child);
            return true;
        }
        if chosen.len() == fixed {
            return false;
        }
        first = chosen.pop().map_or(0, |tried| tried + 1);
    }
}

struct Plain {
    tree: Arc<SearchTree>,
    openings: Vec<Opening>,
}

impl Job for Plain {
    fn tasks(&self) -> u64 {
        self.openings.len() as u64
    }

    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a> {
        Box::new(|task| {
            let opening = &self.openings[scatter(task, self.tasks()) as usize];
            let mut chosen = opening.chosen.clone();
            // These grow one at a time, so they would take centuries to wrap.
            let mut counts = vec![0u64; self.tree.depth() + 1];
            loop {
                context.check_cancel()?;
                if let Some(index) = self.tree.counts_at(&self.tree.placed(&chosen)) {
                    counts[index] += 1;
                }
                if opening.alone || !advance(&self.tree, &mut chosen, opening.chosen.len()) {
                    return Ok(counts.into_iter().collect());
                }
            }
        })
    }
}
