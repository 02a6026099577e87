//! Foretells a sweep's cost by running it on smaller boards. No formula gives the number of states,
//! but it grows by a steady factor with each square of width.

use std::sync::Arc;

use super::{Effort, Frontier};
use crate::Cancel;
use crate::board::Board;
use crate::placement::graph::Order;
use crate::placement::methods::Context;
use crate::placement::problem::{Need, Problem};
use crate::placement::question::{Pieces, Question, Subject};
use crate::placement::setup::{Goal, Setup};
use crate::simd::InstructionSet;

/// The trials may take this share of the time that is at stake, within the bounds below.
const SHARE: f64 = 0.02;
const TRIAL_VISITS: (f64, f64) = (10_000.0, 600_000.0);
const SECONDS_A_TRIAL_VISIT: f64 = 6e-8;

/// Stops a trial that grows far faster than those before it.
const TRIAL_BYTES: usize = 64 << 20;

/// On boards hardly wider than a leap the states multiply by far more than they will later.
const STEEPEST_GROWTH: f64 = 16.0;

/// Length costs only in proportion, so a trial board is at most this much longer than wide.
const MOST_EXTRA_LENGTH: usize = 8;

/// The seconds and bytes that the sweep will need.
pub(super) fn cost(
    frontier: &Frontier,
    problem: &Problem,
    order: Order,
    rival_seconds: f64,
) -> Result<(f64, f64), Need> {
    let board = problem.setup.board;
    let width = board.rows().min(board.columns());
    let vertices = frontier.vertices() as f64;
    let blocks_a_step = frontier.blocks_a_step();
    let seconds = |effort: Effort| {
        let bytes_a_state = effort.most_bytes / effort.most_states.max(1.0);
        (effort.visits * (12.0 + bytes_a_state / 12.0 + 3.5 * blocks_a_step) + 3000.0 * vertices)
            * 1e-9
    };

    // Odd and even boards can differ much, so trials keep the parity of the real one.
    let mut forecast = Effort {
        visits: vertices,
        most_states: 1.0,
        most_bytes: 0.0,
    };
    let (mut earlier, mut earlier_vertices, mut growth_before) = (forecast, vertices, 1.0);
    for side in ((2 + width % 2).min(width)..=width).step_by(2) {
        let outcome = trial(problem, side, order);
        // A trial that ran out of memory had at least the states that would fill it.
        let Trial {
            effort,
            vertices: trial_vertices,
            blocks_a_step: trial_blocks,
        } = outcome.unwrap_or_else(|| {
            let factor =
                (TRIAL_BYTES as f64 / 4.0 / earlier.most_bytes.max(1.0)).max(growth_before);
            Trial {
                effort: earlier.times(factor),
                vertices: earlier_vertices,
                blocks_a_step,
            }
        });
        let growth = (effort.most_states / earlier.most_states).max(1.0);
        let factor = growth.powi((width - side) as i32 / 2);
        let longer_numbers = if problem.setup.one_piece_a_line().is_some() {
            1.0
        } else {
            (width as f64 / side.max(1) as f64).powf(1.5)
        };
        forecast = Effort {
            visits: effort.visits * factor * vertices / trial_vertices.max(1.0),
            most_states: effort.most_states * factor,
            most_bytes: effort.most_bytes * factor * longer_numbers,
        };
        // A board that cuts many of a rider's moves short may promise far too little.
        let at_stake = if blocks_a_step > 1.5 * trial_blocks {
            rival_seconds
        } else {
            seconds(forecast).min(rival_seconds)
        };
        let allowed =
            (SHARE * at_stake / SECONDS_A_TRIAL_VISIT).clamp(TRIAL_VISITS.0, TRIAL_VISITS.1);
        if outcome.is_none() || effort.visits * growth.min(STEEPEST_GROWTH) * 1.5 > allowed {
            break;
        }
        (earlier_vertices, growth_before) = (trial_vertices, growth);
        earlier = Effort {
            most_states: effort.most_states.max(1.0),
            ..effort
        };
    }
    if forecast.most_states > u64::MAX as f64 {
        return Err("a narrower board");
    }
    Ok((seconds(forecast), forecast.most_bytes))
}

#[derive(Clone, Copy)]
struct Trial {
    effort: Effort,
    vertices: f64,
    blocks_a_step: f64,
}

/// Sweeps the same question on a board whose shorter side is `side`.
fn trial(problem: &Problem, side: usize, order: Order) -> Option<Trial> {
    let setup = &problem.setup;
    let full = setup.board;
    let width = full.rows().min(full.columns());
    let shrink = |length: usize| side + (length - width).min(MOST_EXTRA_LENGTH);
    let board = Board::new(shrink(full.rows()), shrink(full.columns())).wrapping(full.wrap());
    let mut question = Question {
        board,
        ..setup.question.clone()
    };
    question.given.retain(|&(square, _)| board.contains(square));
    question.without.retain(|&square| board.contains(square));
    if !matches!(question.subject, Subject::Army(_)) {
        question.pieces = Some(Pieces::Any);
    }
    let mut smaller = Setup::new(&question).ok()?;
    smaller.goal = match &setup.goal {
        Goal::Exactly(wanted) if setup.one_piece_a_line().is_some() => Goal::Exactly(vec![
            side.saturating_sub(smaller.given.len()).min(wanted[0]),
        ]),
        goal => goal.clone(),
    };
    // With room for fewer pieces than wanted, the sweep would drop every state at once.
    let mut frontier = Frontier::new(&Arc::new(smaller), problem.symmetry, order).ok()?;
    if setup.one_piece_a_line().is_none() && board != full {
        let steps = frontier
            .schedules
            .iter_mut()
            .flat_map(|schedule| &mut schedule.steps);
        steps.for_each(|step| step.lowest = 0);
    }
    let context = Context {
        memory_limit: TRIAL_BYTES,
        workers: 1,
        instructions: InstructionSet::Scalar,
        cancel: &Cancel::new(),
        progress: &|_| (),
    };
    Some(Trial {
        effort: frontier.sweep(&context).ok()?.1,
        vertices: frontier.vertices() as f64,
        blocks_a_step: frontier.blocks_a_step(),
    })
}
