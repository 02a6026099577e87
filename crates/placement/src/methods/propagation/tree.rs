//! The trees of some targets as a whole: their size, their cut, and two ways to find one placement.

use std::collections::VecDeque;
use std::sync::Arc;

use menace_base::Cancel;
use menace_base::parallel;
use rand::{RngExt, SeedableRng};

use super::node::{Search, Target};
use super::walk::{Stop, Tally, Walk};
use crate::CountError;
use crate::graph::{Man, Permutation};
use crate::random::{Random, estimator};

/// The cut opens nodes until it has so many, or has opened so many. Checkpoints depend on it.
const OPENINGS: usize = 4096;

/// What an estimate may take, and the fewest descents for each target.
const WORK_TO_ESTIMATE: u64 = 10_000_000;
const FEWEST_DESCENTS: u64 = 4;

/// A target, and the children that lead to a node of its tree.
pub(super) type Opening = (usize, Vec<u32>);

#[derive(Clone)]
pub(super) struct Forest {
    pub(super) search: Arc<Search>,
    pub(super) targets: Vec<Target>,
    pub(super) symmetry: Permutation,
    /// Symmetries of the question, all of a group or none.
    pub(super) group: Arc<[Permutation]>,
    /// Whether its walks count all placements, or stop at one.
    pub(super) is_counted: bool,
}

impl Forest {
    pub(super) fn walk(&self) -> Walk {
        let mut walk = Walk::new(&self.search, &self.symmetry);
        walk.group = Arc::clone(&self.group);
        walk.tally = self.is_counted.then(Tally::default);
        walk
    }

    /// The work of a full walk, from random descents (Knuth, 1975).
    pub(super) fn work(&self, cancel: &Cancel) -> f64 {
        /// More than this changes no plan.
        const HOPELESS: f64 = 1e40;
        let (mut walk, mut random) = (self.walk(), estimator());
        let (mut total, cells) = (0.0, self.search.model.cells() as u64);
        for target in &self.targets {
            let (start, share) = (walk.work(), WORK_TO_ESTIMATE / self.targets.len() as u64);
            let (mut sum, mut descents) = (0.0, 0);
            // A small tree is not worth more work than walking it takes, once that is fairly known.
            let is_worth_more = |spent: u64, sum: f64, descents: u64| {
                spent < share && (descents < cells || spent < sum as u64 / descents / 2)
            };
            while descents < FEWEST_DESCENTS || is_worth_more(walk.work() - start, sum, descents) {
                walk.start(target, &[]);
                let mut width = 1.0;
                while width < HOPELESS && !cancel.is_cancelled() {
                    let before = walk.work();
                    let children = walk.children();
                    sum += width * (walk.work() - before) as f64;
                    if children == 0 {
                        break;
                    }
                    width *= f64::from(children);
                    sum += width * walk.go_to_child(random.random_range(0..children)) as f64;
                }
                descents += 1;
            }
            total += sum / descents as f64;
            if total > HOPELESS {
                break;
            }
        }
        total
    }

    /// Nodes whose subtrees have every placement once. Those near the root are cut first.
    pub(super) fn openings(&self, cancel: &Cancel) -> Vec<Opening> {
        let mut whole: VecDeque<_> = (0..self.targets.len())
            .map(|target| (target, Vec::new()))
            .collect();
        let (mut walk, mut leaves) = (self.walk(), Vec::new());
        for _ in 0..OPENINGS {
            let Some((target, path)) = whole.pop_front_if(|_| !cancel.is_cancelled()) else {
                break;
            };
            walk.start(&self.targets[target], &path);
            match walk.children() {
                0 => leaves.push((target, path)),
                children => whole
                    .extend((0..children).map(|child| (target, [&path[..], &[child]].concat()))),
            }
            if whole.len() >= OPENINGS {
                break;
            }
        }
        leaves.extend(whole);
        leaves
    }

    /// Searches on one thread, for so much work. `None` if that does not settle it.
    pub(super) fn find_within(
        &self,
        work: u64,
        cancel: &Cancel,
    ) -> Result<Option<Found>, CountError> {
        let mut walk = self.walk();
        for target in &self.targets {
            walk.start(target, &[]);
            match walk.advance(work.saturating_sub(walk.work()), cancel)? {
                Stop::Placement => return Ok(Some(Some(walk.men()))),
                Stop::OutOfWork => return Ok(None),
                Stop::End => {}
            }
        }
        Ok(Some(None))
    }

    /// Searches to the end, on all threads.
    pub(super) fn find(&self, cancel: &Cancel) -> Result<Found, CountError> {
        /// Between two looks at whether another thread has found one.
        const WORK_A_TURN: u64 = 1_000_000;
        let is_found = Cancel::new();
        let below = |walk: &mut Walk, (target, path): &Opening| {
            walk.start(&self.targets[*target], path);
            while !is_found.is_cancelled() {
                match walk.advance(WORK_A_TURN, cancel) {
                    Ok(Stop::OutOfWork) => {}
                    Ok(Stop::End) => break,
                    outcome => {
                        is_found.cancel();
                        return Some(outcome.map(|_| walk.men()));
                    }
                }
            }
            None
        };
        let openings = self.openings(cancel);
        parallel::find_any(openings.len(), |at| below(&mut self.walk(), &openings[at])).transpose()
    }

    /// Looks for a placement by short walks with random choices, every other one among the
    /// placements that have some symmetry. That proves nothing, but is quick where they abound.
    pub(super) fn guess(&self, work: u64, seed: u64, cancel: &Cancel) -> Result<Found, CountError> {
        let (mut walk, mut random) = (
            Walk::new(&self.search, &self.symmetry),
            Random::seed_from_u64(seed),
        );
        let group = &*self.group;
        let men = self
            .targets
            .iter()
            .map(|target| target.men.iter().sum::<usize>())
            .max()
            .unwrap_or(0);
        let shortest = (10 + men as u64) * (200 + 10 * self.search.model.cells() as u64);
        for attempt in 1u64.. {
            if walk.work() > work || self.targets.is_empty() {
                break;
            }
            let mut any = |choices: usize| random.random_range(0..choices as u32) as usize;
            walk.symmetry = match group {
                [_, others @ ..] if !others.is_empty() && any(2) == 0 => {
                    others[any(others.len())].clone()
                }
                _ => self.symmetry.clone(),
            };
            walk.start(&self.targets[any(self.targets.len())], &[]);
            let spread = [2, usize::MAX, usize::MAX][any(3)];
            walk.inspector.luck = Some((Random::seed_from_u64(random.random()), spread));
            walk.inspector.work += 1000;
            // Walks of each length get the same time in all, as in the restarts of Luby, Sinclair and Zuckerman.
            if walk.advance(shortest << attempt.trailing_zeros(), cancel)? == Stop::Placement {
                return Ok(Some(walk.men()));
            }
        }
        Ok(None)
    }
}

/// The men of a placement, sorted.
pub(super) type Found = Option<Vec<Man>>;
