//! Why a sequence must obey a recurrence, and of what order.

use num_bigint::BigInt;

use super::Sequence;
use crate::CountError;
use crate::graph::{Cells, Order};
use crate::method::Context;
use crate::method::series::{self, Series};
use crate::methods::frontier::Sweep;
use crate::methods::interpolation::Riders;
use crate::question::Goal;
use crate::question::conflicts::{Offset, Pattern};
use menace_piece::board::Board;
use menace_piece::piece::Kind;

/// The moves are read from the largest board. With steps no longer than this, a ride shows there as
/// a reach that is longer.
const LONGEST_LEAP: usize = 64;

/// A proof that is planned to take longer is not started.
const MOST_SECONDS: f64 = 600.0;

/// Fitting takes the square of the terms in time.
const MOST_TERMS: usize = 3000;

pub(super) struct Evidence {
    pub(super) terms: Series,
    /// The sequence obeys some recurrence of this order from the start.
    pub(super) order: usize,
}

impl Evidence {
    /// From terms that the recurrence with this denominator continues.
    fn continuing(mut terms: Series, denominator: &[BigInt]) -> Self {
        let order = terms.len();
        series::extend(&mut terms, denominator, 2 * order);
        Self { terms, order }
    }
}

pub(super) fn evidence(sequence: &Sequence<'_>) -> Result<Option<Evidence>, CountError> {
    let family = sequence.family;
    let largest = sequence
        .is_provable
        .then(|| (sequence.cells)(Board::MAX_SIDE))
        .transpose();
    let largest = match largest {
        Err(CountError::TooLarge { .. }) => None,
        other => other?.and_then(Cells::rectangle),
    };
    let Some((setup, pattern)) = largest
        .as_ref()
        .and_then(|setup| Some((setup, setup.conflicts.pattern()?)))
    else {
        return Ok(None);
    };
    let kinds = setup.question.subject.kinds();
    let mut steps = kinds[0].moves().rays().iter().map(|ray| ray.step());
    if steps.any(|(rows, columns)| rows.unsigned_abs().max(columns.unsigned_abs()) > LONGEST_LEAP) {
        return Ok(None);
    }
    // A piece that commands its line along a strip stands alone there, and just leaps to the others.
    let lengthwise = if family.rows.is_some() {
        (0, 1)
    } else {
        (1, 0)
    };
    let lines = family
        .width()
        .filter(|_| !family.wraps_lengthwise() && pattern.rides(&[lengthwise]));
    let is_leap = |&(rows, columns): &Offset| {
        lines.is_none() || rows * lengthwise.1 + columns * lengthwise.0 != 0
    };
    let length = |(rows, columns): Offset| {
        let growing = [(family.rows, rows), (family.columns, columns)]
            .into_iter()
            .filter(|(side, _)| side.is_none());
        growing
            .map(|(_, offset)| offset.unsigned_abs())
            .max()
            .unwrap_or(0)
    };
    let reach = pattern
        .shortest_offsets()
        .filter(is_leap)
        .map(length)
        .max()
        .unwrap_or(0);
    let leaps = (reach <= LONGEST_LEAP).then_some(reach);
    match (leaps, setup.goal.pieces().or(lines), &setup.goal) {
        (_, _, Goal::Top) => Ok(None),
        (Some(reach), Some(pieces), _) => of_leapers(sequence, pieces, reach).map(Some),
        (Some(reach), None, Goal::Any)
            if family.width().is_some() && !family.wraps_lengthwise() =>
        {
            of_a_sweep(sequence, reach).map(Some)
        }
        (None, Some(pieces), _) if setup.board == Board::square(Board::MAX_SIDE) => {
            of_riders(sequence, pattern, pieces)
        }
        _ => Ok(None),
    }
}

fn check_time(seconds: f64) -> Result<(), CountError> {
    if seconds > MOST_SECONDS {
        let reason = "its proof needs boards that take too long to count, or too much memory; try fewer pieces or a narrower strip";
        return Err(CountError::NoFormula(reason.to_owned()));
    }
    Ok(())
}

/// Once the longest cluster fits, and cannot reach round, each fits a number of times that is linear
/// in each side. The count is then a polynomial of degree k in each.
fn of_leapers(
    sequence: &Sequence<'_>,
    pieces: usize,
    reach: usize,
) -> Result<Evidence, CountError> {
    let family = sequence.family;
    let from = if family.wraps_lengthwise() {
        pieces * reach + 1
    } else {
        pieces.saturating_sub(1) * reach
    };
    let degree = if family.width().is_some() {
        pieces
    } else {
        2 * pieces
    };
    let len = from + degree + 1;
    let last = (len < MOST_TERMS).then(|| sequence.session.plan(&(sequence.cells)(len - 1)?));
    check_time(match last {
        Some(Ok(plan)) => plan.time().as_secs_f64() * len as f64,
        None | Some(Err(CountError::OutOfReach { .. } | CountError::OutOfMemory { .. })) => {
            f64::INFINITY
        }
        Some(Err(error)) => return Err(error),
    })?;
    let terms = (0..len)
        .map(|n| sequence.term(n, f64::INFINITY))
        .collect::<Result<_, _>>()?;
    Ok(Evidence::continuing(
        terms,
        &series::quasi_denominator([1], degree),
    ))
}

/// The count itself is a sum over the polytopes that [`Riders`] has found the periods of.
fn of_riders(
    sequence: &Sequence<'_>,
    pattern: Pattern<'_>,
    pieces: usize,
) -> Result<Option<Evidence>, CountError> {
    let Ok(riders) = Riders::new(pattern, pieces, f64::INFINITY) else {
        return Ok(None);
    };
    let denominator = series::quasi_denominator(riders.periods.iter().copied(), 2 * pieces);
    check_time(if denominator.len() > MOST_TERMS {
        f64::INFINITY
    } else {
        riders.seconds()
    })?;
    let counts = with_context(sequence, |context| {
        riders.counts(0..denominator.len() - 1, context)
    })?;
    let terms = counts.iter().map(|count| count.get(0).into()).collect();
    Ok(Some(Evidence::continuing(terms, &denominator)))
}

/// What the lines so far leave to the next is decided by the last `reach` of them. So the terms are
/// entries of the powers of a matrix that has a row for each placement on so many lines.
fn of_a_sweep(sequence: &Sequence<'_>, reach: usize) -> Result<Evidence, CountError> {
    let width = sequence.family.width().unwrap_or(0);
    let states = match sequence.term(reach, MOST_SECONDS) {
        Err(CountError::OutOfReach { .. }) => usize::MAX,
        states => usize::try_from(states?).unwrap_or(usize::MAX),
    };
    let len = states.saturating_mul(2).min(MOST_TERMS);
    // A board that is over twice as long as it is wide is swept along its length.
    let cells = (sequence.cells)(len.max(2 * width + 1).min(Board::MAX_SIDE))?;
    check_time(if cells.graph_size().is_buildable() {
        0.0
    } else {
        f64::INFINITY
    })?;
    let graph = cells.graph(Order::BySquare);
    let sweep = Sweep::new(&graph, &Goal::Any)
        .and_then(|sweep| Ok((sweep.forecast(&graph, f64::INFINITY)?, sweep)));
    let (forecast, sweep) =
        sweep.map_err(|need| CountError::NoFormula(format!("it needs {need}")))?;
    // With too few terms for a sure fit, a long sweep would most likely be wasted.
    let doubt = if states > MOST_TERMS / 2 { 100.0 } else { 1.0 };
    check_time(forecast.seconds() * doubt)?;
    let ends: Vec<_> = (0..len).map(|n| n * width).collect();
    let counts = with_context(sequence, |context| sweep.prefixes(&ends, context))?;
    Ok(Evidence {
        terms: counts.iter().map(|count| count.get(0).into()).collect(),
        order: states.min(usize::MAX / 4),
    })
}

fn with_context<T>(sequence: &Sequence<'_>, work: impl FnOnce(&Context<'_>) -> T) -> T {
    let session = &sequence.session;
    work(&Context {
        memory_limit: session.memory_limit(),
        workers: 1,
        instructions: session.instructions,
        cancel: &session.control.cancel,
        progress: &|_| (),
    })
}
