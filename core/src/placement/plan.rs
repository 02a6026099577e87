//! Chooses a method for each term of a count.
//!
//! A plain count has one term. A count of distinct placements has one for each kind of symmetry,
//! and by Burnside's lemma is the mean over the group of the placements that each symmetry fixes.

use std::sync::Arc;
use std::time::Duration;

use super::methods::{Memory, Offer};
use super::problem::Problem;
use super::setup::Setup;
use super::{CountError, Method, group};

/// About 3,000 years of one core. Queens 28, one past the record, is a fiftieth of that.
const MOST_SECONDS: f64 = 1e11;

/// A forecast of memory can be far out, so a method is ruled out only by this much.
const MEMORY_DOUBT: f64 = 4.0;

/// Rather than take this long for want of memory, a count stops and says so.
const PATIENCE_SECONDS: f64 = 3600.0;

/// How a count would be made, and what it should cost.
///
/// ```
/// use menace::placement::Method;
/// use menace::prelude::*;
///
/// let plan = Placements::of(menace::pieces::King).on(Board::square(20)).plan()?;
/// assert_eq!(plan.method(), Method::Frontier);
/// # Ok::<(), menace::placement::CountError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    method: Method,
    seconds: f64,
    bytes: f64,
}

impl Plan {
    pub(super) fn new(terms: &[Term], shards: u64, memory_limit: usize, threads: usize) -> Self {
        let bytes = |Memory {
                         required,
                         shared,
                         per_thread,
                     }| {
            f64::max(
                required,
                (shared + per_thread * threads as f64).min(memory_limit as f64),
            )
        };
        Self {
            method: terms[0].method,
            seconds: terms.iter().map(|term| term.offer.seconds).sum::<f64>() / shards as f64,
            bytes: terms
                .iter()
                .map(|term| bytes(term.offer.memory))
                .fold(0.0, f64::max),
        }
    }

    /// The method that does the main part of the work.
    #[must_use]
    pub fn method(&self) -> Method {
        self.method
    }

    /// An estimate for one core of about 3 GHz with AVX2: of the shard, if one is set, and from the start.
    #[must_use]
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }

    /// An estimate in bytes, for the current thread pool.
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.bytes as u64
    }
}

pub(super) struct Term {
    /// The symmetries that it stands for.
    pub(super) weight: usize,
    pub(super) method: Method,
    pub(super) offer: Offer,
}

/// What the caller asks of the planner.
#[derive(Clone, Copy)]
pub(super) struct Wishes<'a> {
    /// The method of each term, as far as the list goes.
    pub(super) methods: &'a [Method],
    pub(super) memory_limit: usize,
    /// Whether the main term should have many tasks, if that costs little.
    pub(super) divisible: bool,
}

/// The identity's term comes first.
pub(super) fn terms(setup: &Arc<Setup>, wishes: Wishes<'_>) -> Result<Vec<Term>, CountError> {
    let classes = group::classes(&setup.identifying_group()?, setup.board);
    // No method but the formulas expects an empty board or given pieces in conflict.
    let settled = setup.board.area() == 0 || setup.clash().is_some();
    let term = |(index, (symmetry, weight))| {
        let problem = Problem::new(setup, symmetry);
        let asked = if settled {
            Some(Method::Formulas)
        } else {
            wishes.methods.get(index).copied()
        };
        let (method, offer) = match asked {
            Some(method) => {
                let offer = method.offer(&problem, f64::INFINITY);
                (
                    method,
                    offer.map_err(|need| CountError::Unfit(method, need))?,
                )
            }
            None => cheapest(
                &problem,
                Wishes {
                    divisible: wishes.divisible && index == 0,
                    ..wishes
                },
            )?,
        };
        if offer.memory.required > MEMORY_DOUBT * wishes.memory_limit as f64 {
            return Err(CountError::OutOfMemory(wishes.memory_limit));
        }
        if offer.seconds > MOST_SECONDS {
            let years = offer.seconds / 3.156e7;
            let least = if offer.seconds > 1e40 {
                "over 1e32".to_owned()
            } else {
                format!("about {years:.0e}")
            };
            return Err(CountError::OutOfReach(format!(
                "{method} would take {least} core-years"
            )));
        }
        Ok(Term {
            weight,
            method,
            offer,
        })
    };
    classes.into_iter().enumerate().map(term).collect()
}

fn cheapest(problem: &Problem, wishes: Wishes<'_>) -> Result<(Method, Offer), CountError> {
    let handicap = |offer: &Offer| {
        let short_of_memory = offer.memory.required > wishes.memory_limit as f64;
        if short_of_memory {
            (100.0 * offer.seconds).max(PATIENCE_SECONDS)
        } else if wishes.divisible && !offer.divisible {
            3.0 * offer.seconds + 0.1
        } else {
            offer.seconds
        }
    };
    let mut best: Option<(Method, Offer)> = None;
    for &method in Method::ALL {
        // Finite, so that a method can tell a contest from a request.
        let rival = best
            .as_ref()
            .map_or(f64::MAX, |(_, offer)| handicap(offer).min(f64::MAX));
        if let Ok(offer) = method.offer(problem, rival)
            && (best.is_none() || handicap(&offer) < rival)
        {
            best = Some((method, offer));
        }
    }
    best.ok_or_else(|| CountError::OutOfReach("the board is too large for every method".to_owned()))
}
