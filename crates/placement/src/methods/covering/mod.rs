//! The methods for the covering rules. Both see a question as a [`Cover`].

mod annealing;
pub(super) mod bounds;
mod guards;
mod needs;
mod prices;

use num_bigint::BigUint;

use self::needs::Sweep;
use super::frontier::residues::{Moduli, Residues};
use crate::Rule;
use crate::graph::Order;
use crate::graph::cover::Cover;
use crate::method::{Context, Need, Offer, Polynomial, Problem};

/// A cover, and the copies that a method makes of it, beside the conflict graph of the same board.
const BYTES_A_GRAPH_BYTE: f64 = 8.0;

/// The trials of a forecast keep to this, whatever the limit, so that all machines plan alike.
const TRIAL_BYTES: usize = 16 << 20;

/// What a forecast takes for each cell.
const TRIAL_SECONDS: f64 = 1e-4;

/// In seconds. Beside a quicker rival, a closer forecast would cost more than it could save.
const RIVAL_FOR_A_SECOND_LOOK: f64 = 20.0;

pub(super) fn covers(problem: &Problem, order: Order) -> Result<Vec<Cover>, Need> {
    if problem.cells.rule() == Rule::Independent {
        return Err("a covering rule");
    }
    // Past the limits of both methods.
    if problem.cells.cells() > 8192 && problem.cells.least_width() > 600 {
        return Err("a narrower board");
    }
    problem.afford(BYTES_A_GRAPH_BYTE * problem.cells.graph_size().bytes())?;
    Ok(problem.cells.covers(&problem.symmetry, order))
}

pub(super) fn offer_guards(problem: &Problem, _rival_seconds: f64) -> Result<Offer, Need> {
    guards::offer(covers(problem, Order::ByKind)?.swap_remove(0), problem)
}

pub(super) fn offer_needs(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let trial_seconds = TRIAL_SECONDS * problem.cells.graph_size().vertices as f64;
    if rival_seconds < trial_seconds && problem.cells.rule() != Rule::Independent {
        return Err("a slower rival");
    }
    let covers = covers(problem, Order::BySquare)?;
    if covers[0].is_hopeless() {
        return Ok(Offer::whole(0.0, |_| Ok(Polynomial::default())));
    }
    let context = Context::alone(TRIAL_BYTES, &problem.cancel);
    let in_order = |cover| Sweep::new(cover, problem, &context);
    let mut sweep = in_order(&covers[0]);
    for cover in &covers[1..] {
        let seconds = sweep.as_ref().map_or(f64::INFINITY, Sweep::seconds);
        if seconds > 3.0 * trial_seconds
            && let Ok(other) = in_order(cover)
            && other.seconds() < seconds
        {
            sweep = Ok(other);
        }
    }
    let mut sweep = sweep?;
    if rival_seconds > RIVAL_FOR_A_SECOND_LOOK {
        sweep.look_again(&context)?;
    }
    let (seconds, bytes) = (sweep.seconds(), sweep.bytes());
    let subsets = || BigUint::from(1u8) << covers[0].candidates.len();
    let moduli = problem
        .wants_tasks
        .then(|| Moduli::above(subsets()))
        .flatten();
    let Some(moduli) = moduli else {
        return Ok(
            Offer::whole(seconds, move |context| sweep.count(None, context)).requiring(bytes),
        );
    };
    let tasks = moduli.len() as f64;
    let count = Box::new(move |modulus, context: &Context<'_>| sweep.count(Some(modulus), context));
    let mut offer = Offer::new(tasks * seconds, || Residues { count, moduli });
    offer.most_shares = tasks;
    Ok(offer.requiring(bytes))
}
