use std::time::Duration;

use menace_base::parallel;

use super::BurnsideTerm;
use crate::Method;
use crate::method::Memory;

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
    faster_with: Option<&'static str>,
}

impl Plan {
    pub(crate) fn new(terms: &[BurnsideTerm], shards: u64, memory_limit: usize) -> Self {
        let threads = parallel::current_num_threads();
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
        let seconds = |term: &BurnsideTerm| {
            term.graph_seconds + term.offer.seconds / term.offer.most_shares.min(shards as f64)
        };
        let graphs: f64 = terms.iter().map(|term| term.graph_bytes).sum();
        let jobs = terms.iter().map(|term| bytes(term.offer.memory));
        Self {
            method: terms[0].scheme.method,
            seconds: terms.iter().map(seconds).sum(),
            faster_with: terms[0].faster_with,
            bytes: graphs + jobs.fold(0.0, f64::max),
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

    /// A feature of `menace` that is off, and with which the count would be several times as fast.
    /// One that would take over half a minute for want of it is refused, unless its method is set.
    #[must_use]
    pub fn faster_with(&self) -> Option<&'static str> {
        self.faster_with
    }
}
