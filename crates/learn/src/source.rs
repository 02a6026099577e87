//! What every way of training is given.

use menace_base::Cancel;
use rand::{Rng, RngExt};
use web_time::Instant;

/// Where games start, and when they must stop.
pub(crate) struct Source<'a, G> {
    pub(crate) starts: &'a (dyn Fn(u64) -> G + Sync),
    pub(crate) cancel: &'a Cancel,
    pub(crate) deadline: Option<Instant>,
}

impl<G> Source<'_, G> {
    pub(crate) fn start(&self, rng: &mut impl Rng) -> G {
        (self.starts)(rng.random())
    }

    pub(crate) fn must_stop(&self) -> bool {
        self.cancel.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
