//! A few riders on a large square board, from small boards and a proof of the period.
//!
//! By inclusion and exclusion over the ways that j pieces can share lines, each coefficient of the
//! [cluster expansion](super::clusters) counts the integer points of some polytopes that grow with
//! the side. So it is a quasi-polynomial of degree j + 1 at most, and each polytope's period divides
//! the denominators of its [`vertices`] (Chaiken, Hanusa and Zaslavsky, *A q-Queens Problem*). That
//! gives a recurrence which holds from a side of 0, and the small boards start it.

mod vertices;

use num_bigint::BigInt;

use super::clusters::{Expansion, count_from};
use crate::CountError;
use crate::method::series::{self, Series};
use crate::method::{Context, Need, Offer, Polynomial, Problem};
use crate::question::conflicts::{Offset, Pattern};
use menace_piece::board::Board;

const NEED: Need = "up to 3 riders, 4 on four lines or 5 on two, on a bare, flat, square board";
const NEED_SIDE: Need = "a board that is larger than those it starts from";

/// A smaller board is counted at once, which spares the proof.
const LEAST_SIDE: usize = 20;

/// With more, or longer steps, the periods are too long to be of use.
const MOST_LINES: usize = 8;
const LONGEST_STEP: isize = 8;
const LONGEST_PERIOD: usize = 1000;

/// Boards beyond those that start the recurrence, to check it.
const SPARE_BOARDS: usize = 2;

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let (setup, pattern) = problem.bare()?;
    let side = setup.board.rows();
    let pieces = setup
        .goal
        .pieces()
        .filter(|_| setup.board == Board::square(side))
        .ok_or(NEED)?;
    if side < LEAST_SIDE {
        return Err(NEED_SIDE);
    }
    let riders = Riders::new(pattern, pieces, rival_seconds)?;
    if side < riders.small_boards() {
        return Err(NEED_SIDE);
    }
    let seconds = proof_seconds(pieces) + riders.seconds();
    Ok(Offer::whole(seconds, move |context| {
        riders
            .counts(side..side + 1, context)
            .map(|mut one| one.remove(0))
    }))
}

fn proof_seconds(pieces: usize) -> f64 {
    if pieces > 3 { 0.2 } else { 0.002 }
}

pub(crate) struct Riders {
    /// One for each line through a square.
    steps: Vec<Offset>,
    pieces: usize,
    /// Those of the polytopes.
    pub(crate) periods: Vec<usize>,
    /// Of every coefficient of the logarithm, as a sequence in the side.
    denominator: Series,
}

impl Riders {
    pub(crate) fn new(
        pattern: Pattern<'_>,
        pieces: usize,
        rival_seconds: f64,
    ) -> Result<Self, Need> {
        let is_step = |&(rows, columns): &Offset| {
            (rows, columns) > (0, 0) && num_integer::gcd(rows, columns) == 1
        };
        let steps: Vec<_> = pattern
            .offsets()
            .iter()
            .copied()
            .filter(is_step)
            .take(MOST_LINES + 1)
            .collect();
        let most_lines = match pieces {
            1..=3 => MOST_LINES,
            4 => 4,
            5 => 2,
            _ => return Err(NEED),
        };
        let is_short = |&(rows, columns): &Offset| rows.max(columns.abs()) <= LONGEST_STEP;
        if steps.len() > most_lines || !steps.iter().all(is_short) || !pattern.only_rides(&steps) {
            return Err(NEED);
        }
        if rival_seconds < proof_seconds(pieces) {
            return Err("a slower rival");
        }
        let periods = vertices::denominators(&steps, pieces);
        let periods = periods.filter(|periods| periods.iter().sum::<usize>() <= LONGEST_PERIOD);
        let periods = periods.ok_or("a rider whose count has a shorter period")?;
        let denominator = series::quasi_denominator(periods.iter().copied(), pieces + 1);
        Ok(Self {
            steps,
            pieces,
            periods,
            denominator,
        })
    }

    fn expansion(&self, side: usize) -> Expansion {
        let multiples = |&(rows, columns): &Offset| {
            let most = (side as isize - 1) / rows.max(columns.abs());
            (-most..=most)
                .filter(|&times| times != 0)
                .map(move |times| (times * rows, times * columns))
        };
        Expansion::new(
            Board::square(side),
            self.steps.iter().flat_map(multiples).collect(),
            self.pieces,
        )
    }

    /// The small boards have sides below this.
    fn small_boards(&self) -> usize {
        self.denominator.len() - 1 + SPARE_BOARDS
    }

    pub(crate) fn seconds(&self) -> f64 {
        let boards = self.small_boards();
        self.expansion(boards).seconds(f64::INFINITY) * boards as f64 / self.pieces as f64
    }

    /// The count for each of these sides.
    pub(crate) fn counts(
        &self,
        sides: std::ops::Range<usize>,
        context: &Context<'_>,
    ) -> Result<Vec<Polynomial>, CountError> {
        let mut by_degree = vec![vec![BigInt::ZERO]; self.pieces + 1];
        for side in 1..self.small_boards() {
            for (terms, log) in by_degree
                .iter_mut()
                .zip(self.expansion(side).logarithm(context)?)
            {
                if side + 1 >= self.denominator.len()
                    && log != series::next_term(terms, &self.denominator)
                {
                    return Err(CountError::Inconsistent(
                        "a board breaks the proven recurrence",
                    ));
                }
                terms.push(log);
            }
            (context.progress)((side as f64 / self.small_boards() as f64).powi(self.pieces as i32));
        }
        for terms in &mut by_degree {
            series::extend(terms, &self.denominator, sides.end);
        }
        let count = |side: usize| {
            count_from(
                &by_degree
                    .iter()
                    .map(|terms| terms[side].clone())
                    .collect::<Vec<_>>(),
            )
        };
        sides.map(count).collect()
    }
}
