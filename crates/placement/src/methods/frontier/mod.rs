//! Sweeps the vertices in order, and keeps for each state the number of ways by pieces placed.
//!
//! A state says which *later* vertices are blocked, so placements with equal futures merge. The
//! cost is the number of vertices times the number of states, which grows exponentially with the
//! board's width.
//!
//! The sweep goes a block of a few vertices at a time. A block touches only some bits of a state,
//! so states that agree on all other bits form a group that no other state meets during the block.
//! Groups are sized to stay in the cache, and run in parallel. They share one [`automaton`] over
//! the touched bits, which leaves no hashing to do for each state and vertex.

mod automaton;
mod block;
mod forecast;
mod group;
mod layer;
mod regroup;
pub(super) mod residues;
mod schedule;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(super) use self::forecast::Forecast;
use self::layer::Layer;
use self::residues::{Moduli, Residues};
use self::schedule::Schedule;
use crate::CountError;
use crate::graph::{Graph, Order};
use crate::method::{Context, Need, Offer, Polynomial, Problem};
use crate::question::Goal;

/// Whether a sweep may be cut into [`residues`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cutting {
    Never,
    WhereNeeded,
}

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    offer_on(
        problem.graph(rival_seconds)?,
        problem,
        Cutting::WhereNeeded,
        rival_seconds,
    )
}

pub(super) fn offer_whole(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    offer_on(
        problem.graph(rival_seconds)?,
        problem,
        Cutting::Never,
        rival_seconds,
    )
}

pub(super) fn offer_snake(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let graph = problem.new_graph(Order::Snake, rival_seconds)?;
    offer_on(&graph, problem, Cutting::WhereNeeded, rival_seconds)
}

pub(super) fn offer_whole_snake(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let graph = problem.new_graph(Order::Snake, rival_seconds)?;
    offer_on(&graph, problem, Cutting::Never, rival_seconds)
}

fn offer_on(
    graph: &Graph,
    problem: &Problem,
    cutting: Cutting,
    rival_seconds: f64,
) -> Result<Offer, Need> {
    let sweep = Sweep::new(graph, problem.goal())?;
    let whole = sweep.forecast(graph, rival_seconds)?;
    let residue = whole.of_a_residue();
    let saves_memory = whole.bytes() > problem.memory_limit && residue.bytes() < whole.bytes();
    if cutting == Cutting::WhereNeeded
        && (problem.wants_tasks || saves_memory)
        && let Some(moduli) = Moduli::new(graph, problem.goal())
    {
        let tasks = moduli.len() as f64;
        let count = Box::new(move |modulus, context: &Context<'_>| {
            sweep.count_modulo(Some(modulus), context)
        });
        let mut offer = Offer::new(tasks * residue.seconds(), || Residues { count, moduli });
        offer.most_shares = tasks;
        return Ok(offer.requiring(residue.bytes()));
    }
    Ok(Offer::whole(whole.seconds(), move |context| sweep.count(context)).requiring(whole.bytes()))
}

/// The sweep of one graph, which other methods use too.
pub(crate) struct Sweep {
    goal: Goal,
    /// One for each connected part of the graph, since those do not affect each other.
    schedules: Vec<Schedule>,
}

impl Sweep {
    pub(crate) fn new(graph: &Graph, goal: &Goal) -> Result<Self, Need> {
        // An army's digits would carry into each other in a product, so it is swept in one piece.
        let parts = match goal {
            Goal::Exactly(wanted) if wanted.len() > 1 => vec![(0..graph.len()).collect()],
            _ => graph.components(),
        };
        Ok(Self {
            schedules: Schedule::all(graph, &parts, goal)?,
            goal: goal.clone(),
        })
    }

    /// A sweep for the [`prefixes`](Self::prefixes) with each number of pieces up to this.
    pub(crate) fn up_to(graph: &Graph, pieces: usize) -> Result<Self, Need> {
        Self::of_prefixes(graph, &graph.components(), pieces, |_| 0..=pieces)
    }

    /// The same for the placements whose number of pieces is in a range after each vertex.
    pub(crate) fn within(
        graph: &Graph,
        pieces: usize,
        range: impl Fn(usize) -> RangeInclusive<usize>,
    ) -> Result<Self, Need> {
        Self::of_prefixes(graph, &[(0..graph.len()).collect()], pieces, range)
    }

    fn of_prefixes(
        graph: &Graph,
        parts: &[Vec<usize>],
        pieces: usize,
        range: impl Fn(usize) -> RangeInclusive<usize>,
    ) -> Result<Self, Need> {
        let goal = Goal::Exactly(vec![pieces]);
        let mut schedules = Schedule::all(graph, parts, &goal)?;
        for step in schedules
            .iter_mut()
            .flat_map(|schedule| &mut schedule.steps)
        {
            (step.lowest, step.highest) = range(step.vertex).into_inner();
        }
        Ok(Self { goal, schedules })
    }

    /// For each of some rising ends, the placements on the vertices before it.
    pub(crate) fn prefixes(
        &self,
        ends: &[usize],
        context: &Context<'_>,
    ) -> Result<Vec<Polynomial>, CountError> {
        let mut totals = vec![Polynomial::single(1u8); ends.len()];
        let parts = self.schedules.len() as f64;
        for (part, schedule) in self.schedules.iter().enumerate() {
            let mut layer = Layer::start(schedule, None);
            for (total, &end) in totals.iter_mut().zip(ends) {
                let steps = schedule.steps.partition_point(|step| step.vertex < end);
                let stretch = part as f64 / parts..(part + 1) as f64 / parts;
                layer = context.stage(stretch, |context| layer.advance_to(steps, context))?;
                *total = total.times(&layer.sum(), schedule.degrees.highest, context.cancel)?;
            }
        }
        Ok(totals)
    }

    pub(crate) fn count(&self, context: &Context<'_>) -> Result<Polynomial, CountError> {
        self.count_modulo(None, context)
    }

    /// With a modulus, the result is right only up to multiples of it.
    fn count_modulo(
        &self,
        modulus: Option<u64>,
        context: &Context<'_>,
    ) -> Result<Polynomial, CountError> {
        let vertices: usize = self
            .schedules
            .iter()
            .map(|schedule| schedule.steps.len())
            .sum();
        let (mut total, mut swept) = (Polynomial::single(1u8), 0);
        for schedule in &self.schedules {
            let steps = schedule.steps.len();
            let stretch = swept as f64 / vertices as f64..(swept + steps) as f64 / vertices as f64;
            let layer = context.stage(stretch, |context| {
                Layer::start(schedule, modulus).advance_to(steps, context)
            })?;
            total = total.times(&layer.sum(), schedule.degrees.highest, context.cancel)?;
            swept += steps;
        }
        if let Goal::Exactly(wanted) = &self.goal {
            let degree = schedule::degree_of(wanted);
            total = Polynomial::single(degree.map(|degree| total.get(degree)).unwrap_or_default());
        }
        Ok(total)
    }
}
