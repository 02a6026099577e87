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
mod keys;
mod layer;
mod schedule;

use std::sync::Arc;

use self::layer::Layer;
use self::schedule::Schedule;
use super::{Context, Job, Memory, Offer, Worker};
use crate::board::Symmetry;
use crate::placement::CountError;
use crate::placement::graph::{Graph, Order};
use crate::placement::problem::{Need, Problem};
use crate::placement::setup::{Goal, Setup};
use crate::placement::tally::Tally;

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    offer_in(Order::BySquare, problem, rival_seconds)
}

/// Never cheaper than the usual order, so it runs only on request.
pub(super) fn offer_snake(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    if rival_seconds.is_finite() {
        return Err("to be asked for");
    }
    offer_in(Order::Snake, problem, rival_seconds)
}

fn offer_in(order: Order, problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    problem.check_graph(rival_seconds)?;
    let frontier = Frontier::new(&problem.setup, problem.symmetry, order)?;
    let (seconds, bytes) = forecast::cost(&frontier, problem, order, rival_seconds)?;
    Ok(Offer {
        memory: Memory {
            required: bytes,
            ..Memory::default()
        },
        divisible: false,
        ..Offer::new(seconds, || frontier)
    })
}

struct Frontier {
    setup: Arc<Setup>,
    /// One for each connected part of the graph, since those do not affect each other.
    schedules: Vec<Schedule>,
}

/// What a sweep took.
#[derive(Clone, Copy, Default)]
struct Effort {
    /// The sum over the vertices of the states there.
    visits: f64,
    most_states: f64,
    most_bytes: f64,
}

impl Effort {
    fn times(self, factor: f64) -> Self {
        Self {
            visits: self.visits * factor,
            most_states: self.most_states * factor,
            most_bytes: self.most_bytes * factor,
        }
    }
}

impl Frontier {
    fn new(setup: &Arc<Setup>, symmetry: Symmetry, order: Order) -> Result<Self, Need> {
        let graph = Graph::new(setup, symmetry, order);
        Ok(Self {
            schedules: Schedule::all(&graph, &setup.goal)?,
            setup: Arc::clone(setup),
        })
    }

    fn vertices(&self) -> usize {
        self.schedules
            .iter()
            .map(|schedule| schedule.steps.len())
            .sum()
    }

    /// How many later vertices one blocks, on average.
    fn blocks_a_step(&self) -> f64 {
        let steps = self.schedules.iter().flat_map(|schedule| &schedule.steps);
        steps.map(|step| step.blocks.len()).sum::<usize>() as f64 / self.vertices().max(1) as f64
    }

    fn sweep(&self, context: &Context<'_>) -> Result<(Tally, Effort), CountError> {
        let mut total = Tally::single(1u8);
        let mut effort = Effort::default();
        let (vertices, mut swept) = (self.vertices(), 0);
        for schedule in &self.schedules {
            let mut layer = Layer::start(schedule);
            let mut next = 0;
            while next < schedule.steps.len() && layer.states() > 0 {
                let visits;
                (layer, visits) = layer.advance(schedule, next, context)?;
                next += visits.len();
                for states in visits {
                    effort.visits += states as f64;
                    effort.most_states = effort.most_states.max(states as f64);
                }
                effort.most_bytes = effort.most_bytes.max(layer.bytes() as f64);
                (context.progress)((swept + next) as f64 / vertices as f64);
            }
            swept += schedule.steps.len();
            total = total.beside(
                &layer.into_tally(),
                schedule.degrees.highest,
                context.cancel,
            )?;
        }
        if let Goal::Exactly(wanted) = &self.setup.goal {
            total = Tally::single(total.get(schedule::degree_of(wanted).unwrap_or(usize::MAX)));
        }
        Ok((total, effort))
    }
}

impl Job for Frontier {
    fn tasks(&self) -> u64 {
        1
    }

    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a> {
        Box::new(|_| Ok(self.sweep(context)?.0))
    }
}
