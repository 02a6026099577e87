//! What a method is. It looks at a [`Problem`], and either names a [`Need`] that is not met or makes
//! an [`Offer`]. The chosen offer is cut into a [`Job`] of tasks, whose polynomials add up.

pub(crate) mod keys;
mod modulus;
mod polynomial;
mod problem;
pub(crate) mod series;
pub(crate) mod ways;

use std::ops::Range;

pub(crate) use self::modulus::Modulus;
pub(crate) use self::polynomial::Polynomial;
pub(crate) use self::problem::{Need, OnBounds, Problem};
use crate::error::contradiction;
use crate::{CountError, InstructionSet};
use menace_base::Cancel;

/// The graphs may take so much beyond the memory limit, so that a low limit stops no small count.
pub(crate) const BYTES_UNCOUNTED: f64 = 12e6;

/// Fails unless a graph or a search of this size keeps to the limit.
pub(crate) fn check_bytes(bytes: f64, memory_limit: usize) -> Result<(), CountError> {
    if bytes > memory_limit as f64 + BYTES_UNCOUNTED {
        return Err(CountError::needing(bytes, memory_limit));
    }
    Ok(())
}

/// What a method would cost. The figures depend on the problem alone, never on the machine.
pub(crate) struct Offer {
    /// On one core of about 3 GHz with AVX2.
    pub(crate) seconds: f64,
    pub(crate) memory: Memory,
    /// The most shards that can share the work. It is 1 for a job that is one task.
    pub(crate) most_shares: f64,
    pub(crate) cut: Box<dyn FnOnce() -> Box<dyn Job>>,
}

impl Offer {
    /// Of a divisible job that needs next to no memory.
    pub(crate) fn new<J: Job + 'static>(seconds: f64, cut: impl FnOnce() -> J + 'static) -> Self {
        Self {
            seconds,
            memory: Memory::default(),
            most_shares: f64::INFINITY,
            cut: Box::new(|| Box::new(cut())),
        }
    }

    /// Of a job that is one task.
    pub(crate) fn whole(
        seconds: f64,
        count: impl Fn(&Context<'_>) -> Result<Polynomial, CountError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            most_shares: 1.0,
            ..Self::new(seconds, || OneTask(count))
        }
    }

    /// The same, failing without so many bytes.
    pub(crate) fn requiring(mut self, bytes: f64) -> Self {
        self.memory.required = bytes;
        self
    }
}

/// In bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memory {
    /// Without which the method fails.
    pub(crate) required: f64,
    /// Used once if the limit allows.
    pub(crate) shared: f64,
    /// Used by each thread if the limit allows.
    pub(crate) per_thread: f64,
}

/// A problem cut into tasks. Which tasks there are, and what each counts, is stored in checkpoints.
pub(crate) trait Job: Send + Sync {
    fn tasks(&self) -> u64;

    /// Something that runs tasks on one thread, and may keep its buffers between them.
    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a>;

    /// Whether one task uses all threads and all memory, so that they run one after another.
    fn is_serial(&self) -> bool {
        false
    }

    /// Set if the tasks add up to the count only modulo some number.
    fn modulus(&self) -> Option<Modulus> {
        None
    }

    /// Counts a sample of a task twice.
    fn recount(&self, _task: u64, _: &Context<'_>) -> Result<Recount, CountError> {
        contradiction("only the quarters method has a spot check")
    }
}

/// What a sample of a task adds to the count.
#[derive(Debug, Default)]
pub(crate) struct Recount {
    pub(crate) minors: usize,
    pub(crate) by_method: u128,
    pub(crate) by_backtracking: u128,
}

struct OneTask<F>(F);

impl<F: Fn(&Context<'_>) -> Result<Polynomial, CountError> + Send + Sync> Job for OneTask<F> {
    fn tasks(&self) -> u64 {
        1
    }

    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a> {
        Box::new(|_| self.0(context))
    }
}

pub(crate) type Worker<'a> = Box<dyn FnMut(u64) -> Result<Polynomial, CountError> + 'a>;

/// All that a method sees of the run.
pub(crate) struct Context<'a> {
    /// For all workers together.
    pub(crate) memory_limit: usize,
    pub(crate) workers: usize,
    pub(crate) instructions: InstructionSet,
    pub(crate) cancel: &'a Cancel,
    /// Takes the fraction done of a task that runs alone.
    pub(crate) progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Context<'a> {
    /// For work outside the driver, which reports no progress and uses no vectors.
    pub(crate) fn alone(memory_limit: usize, cancel: &'a Cancel) -> Self {
        Self {
            memory_limit,
            workers: 1,
            instructions: InstructionSet::Scalar,
            cancel,
            progress: &|_| (),
        }
    }

    /// Runs a stage of the work that makes up this stretch of its progress.
    pub(crate) fn stage<T>(&self, stretch: Range<f64>, work: impl FnOnce(&Context<'_>) -> T) -> T {
        let Range { start, end } = stretch;
        work(&Context {
            progress: &|fraction| (self.progress)(start + fraction * (end - start)),
            ..*self
        })
    }

    #[inline]
    pub(crate) fn check_cancel(&self) -> Result<(), CountError> {
        if self.cancel.is_cancelled() {
            Err(CountError::Cancelled)
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_memory(&self, bytes: usize) -> Result<(), CountError> {
        if bytes > self.memory_limit {
            Err(CountError::outgrown(self.memory_limit))
        } else {
            Ok(())
        }
    }
}

/// Maps `0..tasks` onto itself so that any stretch is a fair sample, which keeps the time left true.
pub(crate) fn scatter(task: u64, tasks: u64) -> u64 {
    /// A prime above any number of tasks, and so a stride that reaches them all.
    const STRIDE: u128 = 0x9e37_79b9_7f4a_7c55;
    (u128::from(task) * STRIDE % u128::from(tasks)) as u64
}
