//! The most or the fewest, of pieces or of safe cells.
//!
//! ```text
//! with twice the work each round, until no value is left between the bound and the best placement:
//!     guess at placements with better values
//!     search the deciding value in full, once that is expected to take little more than the guesses
//! ```

use std::sync::Arc;

use menace_base::Cancel;
use menace_base::parallel;

use super::node::{Search, Target};
use super::tree::{Forest, Found};
use crate::graph::{Man, Permutation};
use crate::method::{OnBounds, Problem};
use crate::question::conditions::Safe;
use crate::{Attackers, CountError, Rule};

const FIRST_WORK: u64 = 200_000;

/// A full search starts once it takes no more than so many times a round's work for one value.
const PATIENCE: f64 = 100.0;

#[derive(Clone)]
pub(super) struct Optimum {
    search: Arc<Search>,
    symmetry: Permutation,
    group: Arc<[Permutation]>,
    on_bounds: OnBounds,
    is_most: bool,
    /// Values go by their rank, from 0 for the best that the board has room for.
    ranks: usize,
    /// No placement has a rank before this.
    bound: usize,
    best: Option<(usize, Vec<Man>)>,
    /// For one value in the next round.
    pub(super) work: u64,
}

impl Optimum {
    pub(super) fn new(search: &Arc<Search>, problem: &Problem) -> Self {
        let model = &search.model;
        let sides = if model.safe == Some(Safe::Sought) {
            1
        } else {
            model.sides
        };
        Self {
            search: Arc::clone(search),
            symmetry: problem.symmetry.clone(),
            group: super::helpful_symmetries(search, &problem.symmetry),
            on_bounds: Arc::clone(&problem.on_bounds),
            is_most: problem.goal().is_top(),
            ranks: model.cells() / sides + 1,
            bound: 0,
            best: None,
            work: FIRST_WORK,
        }
    }

    /// The value of a rank, and the other way round.
    fn value(&self, rank: usize) -> usize {
        if self.is_most {
            self.ranks - 1 - rank
        } else {
            rank
        }
    }

    fn reached(&self) -> usize {
        self.best.as_ref().map_or(self.ranks, |&(rank, _)| rank)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.bound >= self.reached()
    }

    /// That of the best placement so far.
    pub(super) fn best_value(&self) -> Option<usize> {
        self.best.as_ref().map(|&(rank, _)| self.value(rank))
    }

    fn forest(&self, rank: usize) -> Forest {
        let value = self.value(rank);
        let targets = if self.search.model.safe == Some(Safe::Sought) {
            let safe = if self.is_most {
                value..=usize::MAX
            } else {
                0..=value
            };
            let with_safe = |target| Target {
                safe: safe.clone(),
                ..target
            };
            self.search.targets().into_iter().map(with_safe).collect()
        } else {
            vec![self.search.target(&[value])]
        };
        Forest {
            search: Arc::clone(&self.search),
            targets,
            symmetry: self.symmetry.clone(),
            group: Arc::clone(&self.group),
            is_counted: false,
        }
    }

    /// Whether a placement of some rank means one of each later rank, up to that of any other.
    fn is_monotone(&self) -> bool {
        let model = &self.search.model;
        let (attacked, covered) = (model.attacked, model.covered);
        let is_plain = self.search.is_exact()
            && self.symmetry.is_identity()
            && model.safe.is_none()
            && !matches!(model.question.rule, Rule::Maximal | Rule::Minimal);
        let can_lose_pieces = attacked.least == 0
            && covered == Attackers::ANY
            && self.search.cells.required.is_empty();
        let can_gain_pieces = attacked.most.or(covered.most).is_none()
            && attacked.least <= covered.least
            && (model.sides, model.obstacles) == (1, 0);
        model.safe == Some(Safe::Sought)
            || is_plain
                && if self.is_most {
                    can_lose_pieces
                } else {
                    can_gain_pieces
                }
    }

    /// The rank that must be searched in full, unless a placement of it is guessed.
    fn deciding(&self) -> usize {
        match self.best {
            Some((rank, _)) if self.is_monotone() => rank - 1,
            _ => self.bound,
        }
    }

    /// Takes in a placement that was sought for a rank, or that a full search found none.
    fn learn(&mut self, rank: usize, found: Found) {
        let model = &self.search.model;
        match found {
            Some(men) if model.safe == Some(Safe::Sought) => {
                self.best = Some((self.value(model.safe_cells(&men)), men));
            }
            Some(men) => self.best = Some((rank, men)),
            None => self.bound = rank + 1,
        }
        if let Some((rank, men)) = &self.best {
            (self.on_bounds)(men, self.value(self.bound.min(*rank)));
        }
    }

    /// About the work that is left, if no better placement is guessed.
    pub(super) fn work_left(&self, cancel: &Cancel) -> f64 {
        if self.is_settled() {
            return 0.0;
        }
        let last = self
            .best
            .as_ref()
            .map(|&(rank, _)| rank - 1)
            .filter(|&rank| rank != self.deciding());
        let ranks = last.into_iter().chain([self.deciding()]);
        ranks.map(|rank| self.forest(rank).work(cancel)).sum()
    }

    /// One round, whose course is the same on every machine unless it takes all threads.
    pub(super) fn narrow(
        &mut self,
        on_all_threads: bool,
        cancel: &Cancel,
    ) -> Result<(), CountError> {
        self.search_briefly(|this| this.bound, FIRST_WORK, cancel)?;
        let lanes = if on_all_threads {
            parallel::current_num_threads() as u64
        } else {
            1
        };
        while let Some((rank, men)) = self.guess(lanes, cancel)? {
            self.learn(rank, Some(men));
        }
        self.search_briefly(Self::deciding, self.work, cancel)?;
        while on_all_threads && !self.is_settled() {
            let (rank, forest) = (self.deciding(), self.forest(self.deciding()));
            if forest.work(cancel) > PATIENCE * self.work as f64 {
                break;
            }
            self.learn(rank, forest.find(cancel)?);
        }
        self.work = self.work.saturating_mul(2);
        Ok(())
    }

    fn search_briefly(
        &mut self,
        rank: fn(&Self) -> usize,
        work: u64,
        cancel: &Cancel,
    ) -> Result<(), CountError> {
        while !self.is_settled()
            && let Some(found) = self.forest(rank(self)).find_within(work, cancel)?
        {
            self.learn(rank(self), found);
        }
        Ok(())
    }

    /// A better placement than the best, with its rank. Ranks far better get little of the work.
    fn guess(&self, lanes: u64, cancel: &Cancel) -> Result<Option<(usize, Vec<Man>)>, CountError> {
        let (reached, mut ranks) = (self.reached(), vec![self.bound, self.bound + 1]);
        ranks.extend((0..usize::BITS).map_while(|power| reached.checked_sub(1 << power)));
        ranks.retain(|rank| (self.bound..reached).contains(rank));
        ranks.sort_unstable();
        ranks.dedup();
        for rank in ranks {
            let is_near = rank == self.deciding() || rank + 1 == reached;
            let (forest, work) = (
                self.forest(rank),
                if is_near { self.work } else { self.work / 8 },
            );
            let guess = |lane: u64| forest.guess(work, self.work + lane, cancel).transpose();
            let found = if lanes == 1 {
                guess(0)
            } else {
                parallel::find_any(lanes as usize, |lane| guess(lane as u64))
            };
            if let Some(men) = found.transpose()? {
                return Ok(Some((rank, men)));
            }
        }
        Ok(None)
    }

    /// The best value, or `None` if there is no placement.
    pub(super) fn settle(mut self, cancel: &Cancel) -> Result<Option<usize>, CountError> {
        while !self.is_settled() {
            self.narrow(true, cancel)?;
        }
        Ok(self.best_value())
    }
}
