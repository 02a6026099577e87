//! Backtracking under any conditions, for any pieces.
//!
//! ```text
//! visit(node):
//!     until the node is hopeless:                                (bounds)
//!         pick a man, from the narrowest choice that some cell or line needs
//!         visit the node with him, closing the cells that he rules out    (node)
//!         from then on leave him out
//! ```
//!
//! Each tree is for set numbers of men. The obstacles are placed first, and the rides are then cut
//! short at them. Where pieces hop or shield each other, a judge follows their rays.

mod bounds;
mod judge;
mod masks;
mod node;
mod optimum;
mod tables;
mod tree;
mod walk;

use std::sync::Arc;

use menace_base::Cancel;

use self::node::Search;
use self::optimum::Optimum;
use self::tree::{Forest, Opening};
use self::walk::{Stop, Tally, Walk};
use crate::CountError;
use crate::graph::conditioned::Conditioned;
use crate::graph::{Man, Permutation};
use crate::method::{Context, Job, Need, Offer, Polynomial, Problem, Worker, scatter};
use crate::question::Goal;
use menace_piece::board::Wrap;

const MOST_CELLS: usize = 1 << 14;

/// The same however many openings there are, since for `max` and `min` those are found late.
const TASKS: u64 = 1024;

const SECONDS_A_WORK: f64 = 1.5e-9;

/// A rival that takes less is not worth the estimate.
const LEAST_RIVAL_SECONDS: f64 = 0.02;

/// The trial for the most or the fewest takes about so many times the work of its last round for
/// one value, and at most this share of a rival's time and so many seconds.
const TRIAL: (f64, f64, f64) = (8.0, 0.1, 0.3);

/// A search for the most or the fewest may always be lucky, and has bounds to give. So it is never
/// planned at so long that it is refused.
const LONGEST_SECONDS: f64 = 1e9;

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let cells = problem.cells.conditioned().ok_or("conditions on attacks")?;
    if cells.model.cells() > MOST_CELLS {
        return Err("at most 16,384 cells");
    }
    if rival_seconds < LEAST_RIVAL_SECONDS {
        return Err("a slower rival");
    }
    problem.afford(Search::bytes(&cells.model))?;
    let search = Arc::new(Search::new(cells));
    let (goal, cancel) = (problem.goal().clone(), problem.cancel.clone());
    let mut forest = Forest {
        targets: Vec::new(),
        search: Arc::clone(&search),
        symmetry: problem.symmetry.clone(),
        group: match cells.model.obstacles {
            0 => Arc::default(),
            _ => helpful_symmetries(&search, &problem.symmetry),
        },
        is_counted: true,
    };
    if !goal.is_top() && !goal.is_least() {
        forest.targets = search.targets();
        let seconds = forest.work(&cancel) * SECONDS_A_WORK;
        return Ok(Offer::new(seconds, move || {
            Counting::new(forest, goal == Goal::Each, &cancel)
        }));
    }
    let mut optimum = Optimum::new(&search, problem);
    let patience = (TRIAL.1 * rival_seconds).min(TRIAL.2) / SECONDS_A_WORK;
    while !optimum.is_settled() && TRIAL.0 * (optimum.work as f64) < patience {
        optimum.narrow(false, &cancel).or(Err("no cancelling"))?;
    }
    let seconds = (optimum.work_left(&cancel) * SECONDS_A_WORK).min(LONGEST_SECONDS);
    if matches!(goal, Goal::Most | Goal::Fewest) {
        return Ok(Offer::whole(seconds, move |context| {
            let value = optimum.clone().settle(context.cancel)?;
            Ok(value.map_or_else(Polynomial::default, |value| {
                Polynomial::monomial(value, 1u8)
            }))
        }));
    }
    let of_value =
        move |value: Option<usize>| Vec::from_iter(value.map(|value| search.target(&[value])));
    forest.targets = of_value(optimum.best_value());
    let seconds = seconds + (forest.work(&cancel) * SECONDS_A_WORK).min(LONGEST_SECONDS);
    Ok(Offer::new(seconds, move || {
        // If this is cancelled, so is every task.
        forest.targets = of_value(optimum.settle(&cancel).unwrap_or(None));
        Counting::new(forest, true, &cancel)
    }))
}

/// The question's symmetries, where they are few and quickly found, for all its placements.
fn helpful_symmetries(search: &Search, fixing: &Permutation) -> Arc<[Permutation]> {
    let (cells, question) = (&search.cells, &search.model.question);
    let is_flat = question
        .board()
        .is_some_and(|board| board.wrap() == Wrap::Neither);
    let is_cheap = (is_flat || search.model.cells() <= 128)
        && question.subject.graph().is_none()
        && search.model.sides <= 4;
    let is_whole = fixing.is_identity() && !cells.is_narrowed;
    let tables = (is_cheap && is_whole)
        .then(|| cells.symmetries().ok())
        .flatten();
    tables
        .into_iter()
        .flatten()
        .map(|table| cells.permutation(table))
        .collect()
}

struct Counting {
    forest: Forest,
    /// Whether the counts go by the number of pieces.
    is_graded: bool,
    openings: Vec<Opening>,
}

impl Counting {
    fn new(forest: Forest, is_graded: bool, cancel: &Cancel) -> Self {
        let openings = forest.openings(cancel);
        Self {
            forest,
            is_graded,
            openings,
        }
    }
}

impl Job for Counting {
    fn tasks(&self) -> u64 {
        TASKS
    }

    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a> {
        let mut walk = self.forest.walk();
        Box::new(move |task| {
            let mut sum = Polynomial::default();
            let (share, openings) = (scatter(task, TASKS), self.openings.len() as u64);
            let [start, end] = [share, share + 1].map(|share| (share * openings / TASKS) as usize);
            for (target, path) in &self.openings[start..end] {
                let target = &self.forest.targets[*target];
                walk.tally = Some(Tally::default());
                walk.start(target, path);
                walk.advance(u64::MAX, context.cancel)?;
                let count = walk.tally.as_ref().map(Tally::total).unwrap_or_default();
                sum += &Polynomial::monomial(if self.is_graded { target.men[0] } else { 0 }, count);
            }
            Ok(sum)
        })
    }
}

/// Finds the placements of a question one after another.
pub(crate) struct Finder {
    forest: Forest,
    walk: Walk,
    /// The targets that the walk has started on.
    started: usize,
}

/// What a turn of a [`Finder`] comes to.
pub(crate) enum Turn {
    Placement(Vec<Man>),
    End,
    Stall,
}

impl Finder {
    pub(crate) fn new(cells: &Conditioned, memory_limit: usize) -> Result<Self, CountError> {
        crate::error::check_limit(
            cells.model.cells(),
            MOST_CELLS,
            "cells for a listing under conditions",
        )?;
        crate::method::check_bytes(Search::bytes(&cells.model), memory_limit)?;
        let (search, symmetry) = (Arc::new(Search::new(cells)), Permutation::default());
        let forest = Forest {
            targets: search.targets(),
            group: helpful_symmetries(&search, &symmetry),
            is_counted: false,
            search,
            symmetry,
        };
        let walk = Walk::new(&forest.search, &forest.symmetry);
        Ok(Self {
            forest,
            walk,
            started: 0,
        })
    }

    /// The next in the order of the search, if it comes within about so many seconds.
    pub(crate) fn next(&mut self, seconds: f64, cancel: &Cancel) -> Result<Turn, CountError> {
        loop {
            match self
                .walk
                .advance((seconds / SECONDS_A_WORK) as u64, cancel)?
            {
                Stop::Placement => return Ok(Turn::Placement(self.walk.men())),
                Stop::OutOfWork => return Ok(Turn::Stall),
                Stop::End if self.started == self.forest.targets.len() => return Ok(Turn::End),
                Stop::End => self.walk.start(&self.forest.targets[self.started], &[]),
            }
            self.started += 1;
        }
    }

    /// Any one, if it is guessed within about so many seconds.
    pub(crate) fn guess(
        &self,
        seconds: f64,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Option<Vec<Man>>, CountError> {
        self.forest
            .guess((seconds / SECONDS_A_WORK) as u64, seed, cancel)
    }
}
