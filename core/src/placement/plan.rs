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

/// Beyond any machine, so that raising the limit is no advice.
const MOST_BYTES: f64 = 2e15;

pub(super) const SECONDS_A_YEAR: f64 = 3.156e7;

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
    pub(super) fn new(terms: &[Term], shards: u64, memory_limit: usize) -> Self {
        let threads = rayon::current_num_threads();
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
    /// The method of each term, as far as the list goes. Later terms take the first, where it fits.
    pub(super) methods: &'a [Method],
    pub(super) memory_limit: usize,
    /// Whether the main term must have many tasks.
    pub(super) divisible: bool,
}

impl Wishes<'_> {
    fn has_memory_for(self, offer: &Offer) -> bool {
        offer.memory.required <= self.memory_limit as f64
    }

    fn has_tasks_in(self, offer: &Offer) -> bool {
        offer.divisible || !self.divisible
    }
}

/// The identity's term comes first.
pub(super) fn terms(setup: &Arc<Setup>, wishes: Wishes<'_>) -> Result<Vec<Term>, CountError> {
    let classes = group::classes(&setup.identifying_group()?, setup.board);
    // No method but the formulas expects an empty board or given pieces in conflict.
    let settled = setup.board.area() == 0 || setup.clash().is_some();
    let term = |(index, (symmetry, weight))| {
        let problem = Problem::new(setup, symmetry);
        let wishes = Wishes {
            divisible: wishes.divisible && index == 0,
            ..wishes
        };
        let request = |method: Method| match method.offer(&problem, f64::INFINITY) {
            Ok(offer) => Ok((method, offer)),
            Err(need) => Err(CountError::Unfit(method, need)),
        };
        let (method, offer) = match (wishes.methods.get(index), wishes.methods.first()) {
            _ if settled => request(Method::Formulas),
            (Some(&own), _) => request(own),
            (_, Some(&first)) => request(first).or_else(|_| cheapest(&problem, wishes)),
            _ => cheapest(&problem, wishes),
        }?;
        let term = Term {
            weight,
            method,
            offer,
        };
        let alternative = || (!settled).then(|| alternative(&problem, wishes)).flatten();
        term.check(wishes, alternative).map(|()| term)
    };
    classes.into_iter().enumerate().map(term).collect()
}

impl Term {
    fn check(
        &self,
        wishes: Wishes<'_>,
        alternative: impl Fn() -> Option<Plan>,
    ) -> Result<(), CountError> {
        let Self { method, offer, .. } = self;
        if offer.seconds > MOST_SECONDS {
            let time = if offer.seconds > 1e40 {
                "over 1e32".to_owned()
            } else {
                format!("about {:.0e}", offer.seconds / SECONDS_A_YEAR)
            };
            let reason = format!("{method} would take {time} core-years");
            Err(CountError::OutOfReach(reason))
        } else if offer.memory.required > MOST_BYTES && alternative().is_none() {
            Err(CountError::OutOfReach(format!(
                "{method} would take petabytes of memory"
            )))
        } else if offer.memory.required > MEMORY_DOUBT * wishes.memory_limit as f64 {
            Err(CountError::OutOfMemory {
                limit: wishes.memory_limit,
                estimate: Some(offer.memory.required as u64),
                alternative: alternative(),
            })
        } else if !wishes.has_tasks_in(offer) {
            Err(CountError::Indivisible {
                method: *method,
                alternative: alternative(),
            })
        } else {
            Ok(())
        }
    }
}

/// The quickest method that meets every wish. It may be too slow to start unasked.
fn alternative(problem: &Problem, wishes: Wishes<'_>) -> Option<Plan> {
    let term = |&method: &Method| {
        let offer = method.offer(problem, MOST_SECONDS).ok()?;
        let fits = wishes.has_memory_for(&offer) && wishes.has_tasks_in(&offer);
        (fits && offer.seconds <= MOST_SECONDS).then_some(Term {
            weight: 1,
            method,
            offer,
        })
    };
    let terms = Method::ALL.iter().filter_map(term);
    let quickest = terms.min_by(|a, b| a.offer.seconds.total_cmp(&b.offer.seconds))?;
    Some(Plan::new(&[quickest], 1, wishes.memory_limit))
}

fn cheapest(problem: &Problem, wishes: Wishes<'_>) -> Result<(Method, Offer), CountError> {
    let handicap = |offer: &Offer| {
        if !wishes.has_memory_for(offer) {
            (100.0 * offer.seconds).max(PATIENCE_SECONDS)
        } else if !wishes.has_tasks_in(offer) {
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
