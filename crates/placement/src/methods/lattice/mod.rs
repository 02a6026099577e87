//! Leapers on a large board from sweeps of small ones: the finite-lattice method of de Neef and Enting.
//!
//! The logarithm of a rectangle's polynomial is a sum over [clusters](super::clusters), each as
//! often as it fits. Second differences in the height and the width leave just the clusters that
//! span the rectangle. Those of k squares span little, so the logarithm of any board, up to xᵏ, is
//! a sum of multiples of a few small ones. For wazirs the two sides add up to k + 1 at most.
//! For kings each side may be k, and [`thin`] narrows the sweeps instead.

mod strip;
mod thin;

use num_bigint::BigInt;

use self::strip::{Factors, Strip};
use self::thin::Thin;
use super::clusters::count_from;
use super::frontier::{Forecast, Sweep};
use crate::CountError;
use crate::method::{Context, Need, Offer, Polynomial, Problem, series};
use crate::question::conflicts::Offset;
use menace_piece::board::Board;

/// No sweep is in reach that is this wide and this long.
const LONGEST_SIDE: usize = 128;

/// A sweep takes about this share of the time of one that is a square wider.
const NARROWER: f64 = 0.6;

const SECONDS_TO_ESTIMATE: f64 = 1e-3;

/// Below this, looking for the best split into full and thin sweeps costs more than it saves.
const SECONDS_TO_SPLIT: f64 = 0.05;

/// Below this, thin sweeps save too little to replace `frontier`'s one sweep of the whole board.
const SECONDS_TO_REPLACE_A_SWEEP: f64 = 1.0;

const NEED: Need = "a leaper whose clusters span less than the board, or a king on a large one";

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let (setup, pattern) = problem.bare()?;
    let pieces = setup
        .goal
        .pieces()
        .filter(|&pieces| pieces > 0)
        .ok_or("a set number of pieces")?;
    let offsets: Vec<_> = pattern.shortest_offsets().collect();
    let factors = factors(setup.board, &offsets, pieces).ok_or(NEED)?;
    let sides = [setup.board.rows(), setup.board.columns()];
    let is_just_the_board = factors.len() == 1 && factors.contains_key(&sides);
    let can_split = offsets.iter().all(|offset| offset.0.abs() <= 1);
    if is_just_the_board && !can_split {
        return Err(NEED);
    }
    if rival_seconds < SECONDS_TO_ESTIMATE {
        return Err("a slower rival");
    }
    let mut best = Sweeps::new(&factors, &offsets, pieces, None, rival_seconds)?;
    if is_just_the_board && best.seconds() < SECONDS_TO_REPLACE_A_SWEEP {
        return Err(NEED);
    }
    if can_split && best.seconds().min(rival_seconds) > SECONDS_TO_SPLIT {
        let widest = best.full.last().map_or(0, |strip| strip.width);
        for widest in (2..widest.min(pieces)).rev() {
            let stake = best.seconds().min(rival_seconds);
            let split = Sweeps::new(&factors, &offsets, pieces, Some(widest), stake)?;
            let has_passed_the_balance = split.thin_seconds > split.full_seconds;
            if split.seconds() < best.seconds() {
                best = split;
            }
            if has_passed_the_balance {
                break;
            }
        }
    }
    if is_just_the_board && best.thin.is_none() {
        return Err(NEED);
    }
    let (seconds, bytes) = (SECONDS_TO_ESTIMATE + best.seconds(), best.bytes);
    Ok(Offer::whole(seconds, move |context| best.count(context)).requiring(bytes))
}

/// The rectangles, by rows and columns, whose logarithms add up to the board's, and how often.
fn factors(board: Board, offsets: &[Offset], pieces: usize) -> Option<Factors> {
    let reach =
        |length: fn(&Offset) -> isize| offsets.iter().map(length).max().unwrap_or(0) as usize;
    let span = |reach: usize, side: usize, wraps: bool| {
        let span = ((pieces - 1) * reach).min(side - 1);
        let reaches_round = wraps && side <= pieces * reach;
        (span < LONGEST_SIDE && !reaches_round).then_some(span)
    };
    let rows = span(
        reach(|offset| offset.0.abs()),
        board.rows(),
        board.wraps_rows(),
    )?;
    let columns = span(
        reach(|offset| offset.1.abs()),
        board.columns(),
        board.wraps_columns(),
    )?;
    let both = (pieces - 1) * reach(|offset| offset.0.abs() + offset.1.abs());
    let places = |down: usize, across: usize| {
        let occurs = down <= rows && across <= columns && down + across <= both;
        if occurs {
            board.fits(down, across) as i64
        } else {
            0
        }
    };
    let difference =
        |value: &dyn Fn(usize) -> i64, at: usize| value(at) - 2 * value(at + 1) + value(at + 2);
    let factor = |down, across| {
        difference(
            &|down| difference(&|across| places(down, across), across),
            down,
        )
    };
    let spans = (0..=rows).flat_map(|down| (0..=columns).map(move |across| (down, across)));
    let factors = spans.map(|(down, across)| ([down + 1, across + 1], factor(down, across)));
    let mut nonzero = Factors::new();
    nonzero.extend(factors.filter(|&(_, factor)| factor != 0));
    Some(nonzero)
}

/// All the sweeps of one count, and their cost.
struct Sweeps {
    pieces: usize,
    full: Vec<Strip>,
    thin: Option<Thin>,
    full_seconds: f64,
    thin_seconds: f64,
    bytes: f64,
}

impl Sweeps {
    /// With `widest`, no wider strip is swept in full.
    fn new(
        factors: &Factors,
        offsets: &[Offset],
        pieces: usize,
        widest: Option<usize>,
        rival_seconds: f64,
    ) -> Result<Self, Need> {
        let split = widest.map(|widest| Thin::split(factors, offsets, pieces, widest));
        let (thin, rest) = split.unzip();
        let full = Strip::all(rest.as_ref().unwrap_or(factors), offsets);
        let graph = full.last().ok_or("a board")?.graph();
        let full_forecast = Sweep::up_to(&graph, pieces)?.forecast(&graph, rival_seconds)?;
        let (thin_forecast, thin_strips) = match &thin {
            Some(thin) => {
                let strip = thin.strips.last().ok_or("a board")?;
                (thin.forecast(strip, rival_seconds)?, thin.strips.len())
            }
            None => (Forecast::default(), 0),
        };
        Ok(Self {
            full_seconds: full_forecast.seconds() * work_of(full.len()),
            thin_seconds: thin_forecast.seconds() * work_of(thin_strips),
            bytes: full_forecast.bytes().max(thin_forecast.bytes()),
            pieces,
            full,
            thin,
        })
    }

    fn seconds(&self) -> f64 {
        self.full_seconds + self.thin_seconds
    }

    fn count(&self, context: &Context<'_>) -> Result<Polynomial, CountError> {
        let mut logs = vec![BigInt::ZERO; self.pieces + 1];
        let share = self.full_seconds / self.seconds();
        context.stage(0.0..share, |context| {
            add_logarithms(&mut logs, &self.full, context, |strip, context| {
                strip.rectangles(self.pieces, context)
            })
        })?;
        if let Some(thin) = &self.thin {
            context.stage(share..1.0, |context| {
                add_logarithms(&mut logs, &thin.strips, context, |strip, context| {
                    thin.rectangles(strip, context)
                })
            })?;
        }
        count_from(&logs)
    }
}

/// The time of the widest so many strips, where that of the widest is 1.
fn work_of(strips: usize) -> f64 {
    (1.0 - NARROWER.powi(strips as i32)) / (1.0 - NARROWER)
}

fn add_logarithms(
    logs: &mut [BigInt],
    strips: &[Strip],
    context: &Context<'_>,
    rectangles: impl Fn(&Strip, &Context<'_>) -> Result<Vec<Polynomial>, CountError>,
) -> Result<(), CountError> {
    let done = |swept: usize| 1.0 - work_of(strips.len() - swept) / work_of(strips.len());
    for (index, strip) in strips.iter().enumerate() {
        let stretch = done(index)..done(index + 1);
        let rectangles = context.stage(stretch, |context| rectangles(strip, context))?;
        for (rectangle, factor) in rectangles.iter().zip(strip.factors.values()) {
            let own = series::logarithm(rectangle.counts(), logs.len() - 1);
            for (sum, log) in logs.iter_mut().zip(own) {
                *sum += log * factor;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Method, Placements};
    use menace_base::Cancel;
    use menace_piece::pieces::RuntimePiece;
    use rand::RngExt;

    #[test]
    fn every_split_into_full_and_thin_sweeps_agrees_with_one_sweep_of_the_board() {
        let leapers: [(&str, &[Offset]); 5] = [
            ("K", &[(0, 1), (1, -1), (1, 0), (1, 1)]),
            ("W", &[(0, 1), (1, 0)]),
            ("F", &[(1, -1), (1, 1)]),
            ("WsD", &[(0, 1), (0, 2), (1, 0)]),
            ("WfrF", &[(0, 1), (1, 0), (1, 1)]),
        ];
        let (mut random, mut splits) = (crate::random::estimator(), 0);
        for (betza, forward) in leapers.iter().cycle().take(25) {
            let backward = forward.iter().map(|&(rows, columns)| (-rows, -columns));
            let offsets: Vec<_> = forward.iter().copied().chain(backward).collect();
            let [rows, columns, pieces] = [(); 3].map(|()| random.random_range(3..=10u32) as usize);
            let board = Board::new(rows, columns);
            let question = Placements::of(betza.parse::<RuntimePiece>().unwrap()).on(board);
            let expected = question.pieces(pieces).method(Method::Frontier).count();
            let (expected, factors) =
                (expected.unwrap(), factors(board, &offsets, pieces).unwrap());
            let sides = factors.keys().map(|&[rows, columns]| rows.min(columns));
            for widest in 2..sides.max().unwrap().min(pieces) {
                let sweeps = Sweeps::new(&factors, &offsets, pieces, Some(widest), 0.0).unwrap();
                let found = sweeps
                    .count(&Context::alone(usize::MAX, &Cancel::new()))
                    .unwrap();
                assert_eq!(
                    found.get(0).to_string(),
                    expected.to_string(),
                    "{pieces} {betza} on {rows}×{columns}, at most {widest} wide"
                );
                splits += 1;
            }
        }
        assert!(splits >= 40, "only {splits} were tried");
    }
}
