//! Chooses a method for each term of a count.
//!
//! A plain count has one term. A count of distinct placements has one for each kind of symmetry,
//! and by Burnside's lemma is the mean over the group of the placements that each symmetry fixes.

mod estimate;
mod features;
mod full_lines;
pub(crate) mod reach;
mod torus;

use std::sync::{Arc, Mutex, PoisonError};

pub use self::estimate::Plan;
pub(crate) use self::full_lines::{simplified, with_full_lines};
use crate::graph::{Cells, Man};
use crate::method::{BYTES_UNCOUNTED, Offer, OnBounds, Problem};
use crate::methods::Scheme;
use crate::question::Goal;
use crate::{CountError, Limitation, Method};
use menace_base::Cancel;

/// About 3,000 years of one core. Queens 29, the largest published count, takes a few of them.
const MOST_SECONDS: f64 = 1e11;

/// Beyond any machine, so that raising the limit is no advice.
const MOST_BYTES: f64 = 2e15;

pub(crate) const SECONDS_A_YEAR: f64 = 3.156e7;

/// A forecast of memory can be far out, so a method is ruled out only by this much.
const MEMORY_DOUBT: f64 = 4.0;

/// Rather than take this long for want of memory, a count stops and says so.
pub(crate) const PATIENCE_SECONDS: f64 = 3600.0;

pub(crate) struct BurnsideTerm {
    /// The symmetries that it stands for.
    pub(crate) weight: usize,
    pub(crate) scheme: Scheme,
    pub(crate) offer: Offer,
    faster_with: Option<&'static str>,
    /// What building its graphs took.
    graph_seconds: f64,
    graph_bytes: f64,
}

/// What the caller asks of the planner.
#[derive(Clone, Copy)]
pub(crate) struct Constraints<'a> {
    /// The method of each term, as far as the list goes. Later terms take the first, where it fits.
    pub(crate) schemes: &'a [Scheme],
    pub(crate) memory_limit: usize,
    /// Whether the count is saved or sharded, so that its main term must have many tasks.
    pub(crate) divisible: bool,
    pub(crate) cancel: &'a Cancel,
    pub(crate) on_bounds: &'a OnBounds,
}

/// What one term's method must meet.
#[derive(Clone, Copy)]
struct Demands {
    memory_limit: usize,
    many_tasks: bool,
}

impl Demands {
    fn has_memory_for(self, offer: &Offer) -> bool {
        offer.memory.required <= self.memory_limit as f64
    }

    fn has_tasks_in(self, offer: &Offer) -> bool {
        offer.most_shares > 1.0 || !self.many_tasks
    }
}

/// The memory that the jobs may take beside the graphs.
pub(crate) fn left_for_the_run(terms: &[BurnsideTerm], memory_limit: usize) -> usize {
    let graphs: f64 = terms.iter().map(|term| term.graph_bytes).sum();
    memory_limit.saturating_sub((graphs - BYTES_UNCOUNTED) as usize)
}

/// The identity's term comes first.
pub(crate) fn terms(
    cells: &Arc<dyn Cells>,
    constraints: Constraints<'_>,
) -> Result<Vec<BurnsideTerm>, CountError> {
    terms_from(0, cells, constraints)
}

/// Without so many of the first.
pub(crate) fn terms_from(
    first: usize,
    cells: &Arc<dyn Cells>,
    constraints: Constraints<'_>,
) -> Result<Vec<BurnsideTerm>, CountError> {
    let mut terms = Vec::new();
    let mut memory_left = constraints.memory_limit as f64 + BYTES_UNCOUNTED;
    for (symmetry, weight) in cells.classes()?.into_iter().skip(first) {
        let mut problem = Problem::new(Arc::clone(cells));
        problem.symmetry = symmetry;
        problem.wants_tasks = constraints.divisible;
        problem.cancel = constraints.cancel.clone();
        problem.on_bounds = tightest(constraints.on_bounds, cells.goal());
        problem.memory_limit = memory_left;
        let term = term(&problem, terms.len(), weight, constraints);
        // An estimate that was cut short is no basis for a plan or a refusal.
        if constraints.cancel.is_cancelled() {
            return Err(CountError::Cancelled);
        }
        let term = term?;
        memory_left -= term.graph_bytes;
        terms.push(term);
    }
    Ok(terms)
}

/// Each method reports its own bounds. This passes on the best of either side, when one improves.
fn tightest(report: &OnBounds, goal: &Goal) -> OnBounds {
    let (report, wants_most) = (Arc::clone(report), goal.is_top());
    let is_better = move |new: usize, old: usize| new != old && (new > old) == wants_most;
    let known = Mutex::new(None::<(Vec<Man>, usize)>);
    Arc::new(move |men, bound| {
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        let is_first = known.is_none();
        let (best, tightest) = known.get_or_insert_with(|| (men.to_vec(), bound));
        let (has_better, is_tighter) = (
            is_better(men.len(), best.len()),
            is_better(*tightest, bound),
        );
        if has_better {
            *best = men.to_vec();
        }
        if is_tighter {
            *tightest = bound;
        }
        if is_first || has_better || is_tighter {
            report(best, *tightest);
        }
    })
}

/// The quickest method for the main term, if it should take under so many seconds. `seen` has the
/// seconds that some methods are known to take at least.
pub(crate) fn quicker_than(
    mut seconds: f64,
    cells: &Arc<dyn Cells>,
    constraints: Constraints<'_>,
    seen: &[(Method, f64)],
) -> Option<Method> {
    let mut problem = Problem::new(simplified(cells, constraints).ok()?);
    problem.cancel = constraints.cancel.clone();
    problem.memory_limit = constraints.memory_limit as f64;
    let mut quickest = None;
    for method in Method::candidates() {
        let of_it = seen.iter().filter(|seen| seen.0 == method);
        let at_least = of_it.fold(0.0, |most, seen| seen.1.max(most));
        if at_least < seconds
            && !constraints.cancel.is_cancelled()
            && let Ok(offer) = method.scheme().offer(&problem, seconds)
            && offer.seconds < seconds
            && offer.memory.required <= problem.memory_limit
        {
            (quickest, seconds) = (Some(method), offer.seconds.max(at_least));
        }
    }
    quickest
}

fn term(
    problem: &Problem,
    index: usize,
    weight: usize,
    constraints: Constraints<'_>,
) -> Result<BurnsideTerm, CountError> {
    let demands = Demands {
        // Every machine must cut a shared count alike, so its memory has no say.
        memory_limit: if constraints.divisible {
            usize::MAX
        } else {
            constraints.memory_limit
        },
        many_tasks: constraints.divisible && index == 0,
    };
    let request = |scheme: Scheme| match scheme.offer(problem, f64::INFINITY) {
        Ok(offer) => Ok((scheme, offer)),
        Err(need) => Err(CountError::Unfit(scheme.method, need)),
    };
    // No method but the formulas expects an empty board or given pieces in conflict.
    let is_trivial = problem.cells.trivial_count().is_some();
    let choice = match (constraints.schemes.get(index), constraints.schemes.first()) {
        _ if is_trivial => request(Method::Formulas.scheme()),
        (Some(&own), _) => request(own),
        (_, Some(&first)) => request(first).or_else(|_| cheapest(problem, demands)),
        _ => cheapest(problem, demands),
    };
    let can_do_without =
        |(_, offer): &(Scheme, Offer)| !constraints.divisible && offer.seconds < PATIENCE_SECONDS;
    if let Some(bytes) = problem.lacked_bytes()
        && !choice.as_ref().is_ok_and(can_do_without)
    {
        return Err(CountError::needing(bytes, constraints.memory_limit));
    }
    let term = BurnsideTerm::new(problem, weight, choice?);
    let checked = term.check(demands, || {
        (!is_trivial).then(|| alternative(problem, demands))?
    });
    checked.map_err(|error| features::naming_a_feature(error, problem, &term))?;
    Ok(term)
}

impl BurnsideTerm {
    fn new(problem: &Problem, weight: usize, (scheme, offer): (Scheme, Offer)) -> Self {
        Self {
            weight,
            faster_with: features::lacking(problem, scheme.method, offer.seconds),
            scheme,
            offer,
            graph_seconds: problem.graph_seconds(),
            graph_bytes: problem.graph_bytes(),
        }
    }

    fn check(
        &self,
        demands: Demands,
        alternative: impl Fn() -> Option<Plan>,
    ) -> Result<(), CountError> {
        let (method, offer) = (self.scheme.method, &self.offer);
        if offer.seconds > MOST_SECONDS {
            let core_seconds = offer.seconds;
            Err(Limitation::Time {
                method,
                core_seconds,
            }
            .into())
        } else if offer.memory.required > MOST_BYTES && alternative().is_none() {
            let bytes = offer.memory.required;
            Err(Limitation::Memory { method, bytes }.into())
        } else if offer.memory.required > MEMORY_DOUBT * demands.memory_limit as f64 {
            Err(CountError::OutOfMemory {
                limit: demands.memory_limit,
                estimate: Some(offer.memory.required as u64),
                alternative: alternative(),
                advice: Vec::new(),
            })
        } else if !demands.has_tasks_in(offer) {
            Err(CountError::Indivisible {
                method,
                alternative: alternative(),
            })
        } else {
            Ok(())
        }
    }
}

/// The quickest method that meets every demand. It may be too slow to start unasked.
fn alternative(problem: &Problem, demands: Demands) -> Option<Plan> {
    let term = |scheme: Scheme| {
        let offer = scheme.offer(problem, MOST_SECONDS).ok()?;
        let fits = demands.has_memory_for(&offer) && demands.has_tasks_in(&offer);
        (fits && offer.seconds <= MOST_SECONDS)
            .then(|| BurnsideTerm::new(problem, 1, (scheme, offer)))
    };
    let terms = Method::candidates().map(Method::scheme).filter_map(term);
    let quickest = terms.min_by(|a, b| a.offer.seconds.total_cmp(&b.offer.seconds))?;
    Some(Plan::new(&[quickest], 1, demands.memory_limit))
}

fn cheapest(problem: &Problem, demands: Demands) -> Result<(Scheme, Offer), CountError> {
    let handicap = |offer: &Offer| {
        if !demands.has_memory_for(offer) {
            (100.0 * offer.seconds).max(PATIENCE_SECONDS)
        } else if !demands.has_tasks_in(offer) {
            3.0 * offer.seconds + 0.1
        } else {
            offer.seconds
        }
    };
    let mut best: Option<(Scheme, Offer)> = None;
    for scheme in Method::candidates().map(Method::scheme) {
        let rival = best
            .as_ref()
            .map_or(f64::INFINITY, |(_, offer)| handicap(offer));
        if let Ok(offer) = scheme.offer(problem, rival)
            && (best.is_none() || handicap(&offer) < rival)
        {
            best = Some((scheme, offer));
        }
    }
    best.ok_or_else(|| Limitation::Needs("a smaller board, whatever the method").into())
}
