//! A sweep over the cells with a small counter for each condition that is still open.
//!
//! ```text
//! layer = { all counters at 0: 1 way }
//! for each cell:
//!     each state passes its ways on, once for each thing that the cell could hold
//!     a state ends if a counter of what a cell does hold leaves its range
//! ```
//!
//! A counter forgets what no longer matters, so that more states are equal and merge.

mod counter;
mod layer;
mod program;

use std::sync::Arc;

use num_bigint::BigUint;
use rand::RngExt;

use self::layer::Layer;
use self::program::Program;
use super::frontier::residues::{Moduli, Residues};
use crate::CountError;
use crate::method::ways::{Format, Grading};
use crate::method::{Context, Need, Offer, Polynomial, Problem};
use crate::question::Goal;
use crate::random::estimator;

/// The states of a sample. Two of them tell apart layers of up to about its square.
const SAMPLE: usize = 1000;

/// The layers over which chance meetings of two samples are added up.
const WINDOW: usize = 16;

/// Samples favour the states that have many ways, so they meet about this much too often. It is
/// more where counters go higher, by the square of that up to four.
const CROWDING: f64 = 3.0;

/// No machine holds so many states.
const HOPELESS: f64 = 1e13;

const SECONDS_A_MOVE: f64 = 6e-8;
const SECONDS_A_WORD: f64 = 2e-9;

/// Two layers, whose buffers may be partly empty.
const COPIES: f64 = 2.5;

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let cells = problem.cells.conditioned().ok_or("conditions on attacks")?;
    let model = &cells.model;
    if rival_seconds < (SAMPLE * model.cells()) as f64 * SECONDS_A_MOVE {
        return Err("a slower rival");
    }
    let program = Arc::new(Program::new(cells, problem)?);
    let goal = problem.goal().clone();
    let grading = match &goal {
        Goal::Any => Grading::Total,
        Goal::Exactly(wanted) => Grading::Below(wanted[0] + 1),
        Goal::Each => Grading::Below(model.cells() / model.sides + 1),
        Goal::Top | Goal::Most => Grading::Most,
        Goal::Least | Goal::Fewest => Grading::Fewest,
    };
    let format = Format {
        grading,
        limbs: usize::from(!matches!(goal, Goal::Most | Goal::Fewest)),
        modulus: None,
    };
    let mut states = forecast(&program, problem, SAMPLE).ok_or("a narrower board")?;
    // No other method will count so many states of leapers, so it is worth a closer look.
    let is_doubtful = states
        .iter()
        .any(|&states| states > (100 * SAMPLE * SAMPLE) as f64);
    if is_doubtful
        && cells.numbers.is_none()
        && !model.question.has_riders()
        && model.cells() <= 400
    {
        states = forecast(&program, problem, 8 * SAMPLE).unwrap_or(states);
    }
    let limbs = format.limbs * (1 + model.cells() / 100);
    let words = (program.key_words + Format { limbs, ..format }.words()) as f64;
    let moves = states.iter().sum::<f64>() * (model.kinds_of_men() + 1) as f64;
    let seconds = moves * (SECONDS_A_MOVE + words * SECONDS_A_WORD);
    let bytes = states.iter().copied().fold(1.0, f64::max) * (8.0 * words + 8.0) * COPIES;
    let count = move |modulus, context: &Context<'_>| {
        let counts = sweep(&program, Format { modulus, ..format }, &states, context)?;
        Ok(counts.answering(&goal))
    };
    let boards = || BigUint::from(model.kinds_of_men() + 1).pow(model.cells() as u32);
    let Some(moduli) = problem
        .wants_tasks
        .then(|| Moduli::above(boards()))
        .flatten()
    else {
        return Ok(Offer::whole(seconds, move |context| count(None, context)).requiring(bytes));
    };
    let tasks = moduli.len() as f64;
    let count = Box::new(move |modulus, context: &Context<'_>| count(Some(modulus), context));
    let mut offer = Offer::new(tasks * seconds, || Residues { count, moduli });
    offer.most_shares = tasks;
    Ok(offer.requiring(bytes))
}

fn sweep(
    program: &Program,
    format: Format,
    states: &[f64],
    context: &Context<'_>,
) -> Result<Polynomial, CountError> {
    let (mut layer, mut next) = (Layer::first(program, format), Layer::first(program, format));
    let (all, mut done) = (states.iter().sum::<f64>().max(1.0), 0.0);
    for (step, states) in program.steps.iter().zip(states) {
        next.follow(&mut layer, program, step, context)?;
        std::mem::swap(&mut layer, &mut next);
        done += states;
        (context.progress)(done / all);
    }
    Ok(layer.counts(program))
}

/// About how many states each layer has, unless they are hopelessly many.
///
/// Two passes keep a random sample each. How fast a sample grows gives a number that is too high,
/// since it misses most merges, and how often the two meet keeps that in check.
fn forecast(program: &Program, problem: &Problem, sample: usize) -> Option<Vec<f64>> {
    let format = Format {
        grading: Grading::Total,
        limbs: 0,
        modulus: None,
    };
    let context = Context::alone(usize::MAX, &problem.cancel);
    // A rider settles many counters at once, which crowds the ways as much as the widest range does.
    let has_riders = problem.cells.question().has_riders();
    let horizon = if has_riders { 5 } else { program.horizon }.clamp(2, 5) - 1;
    let (crowding, mut random) = (CROWDING * (horizon * horizon) as f64, estimator());
    let [mut passes, mut grown] = [(); 2].map(|()| [(); 2].map(|()| Layer::first(program, format)));
    let (mut states, mut meetings, mut layers) = (1.0, Vec::new(), Vec::new());
    for step in &program.steps {
        for (next, layer) in grown.iter_mut().zip(&mut passes) {
            next.follow(layer, program, step, &context).ok()?;
        }
        let [one, other] = &grown;
        states *= one.len() as f64 / passes[0].len().max(1) as f64;
        meetings.push([one.len() * other.len(), one.common(other)].map(|n| n as f64));
        let recent = meetings.iter().rev().take(WINDOW);
        let [pairs, met] = recent.fold([0.0; 2], |sum, now| [sum[0] + now[0], sum[1] + now[1]]);
        if met > 0.0 && states > 2.0 * sample as f64 {
            states = states.min(crowding * pairs / met).max(one.len() as f64);
        }
        if states > HOPELESS {
            return None;
        }
        layers.push(states);
        for (pass, grown) in passes.iter_mut().zip(&grown) {
            let size = grown.len().max(sample) as u32;
            pass.sample(grown, || random.random_ratio(sample as u32, size));
        }
    }
    Some(layers)
}
