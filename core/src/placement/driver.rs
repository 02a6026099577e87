//! Runs the tasks of a count on the caller's rayon pool.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::CountError;
use super::checkpoint::record::Record;
use super::methods::{Context, Job};

use crate::simd::InstructionSet;
use crate::{Cancel, Progress};

/// How the caller wants a count run.
#[derive(Clone)]
pub(super) struct Controls {
    pub(super) memory_limit: usize,
    pub(super) instructions: InstructionSet,
    pub(super) cancel: Cancel,
    pub(super) on_progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

/// A term, cut into its tasks.
pub(super) struct Part {
    pub(super) job: Box<dyn Job>,
    pub(super) seconds: f64,
}

pub(super) struct Run<'a> {
    /// One for each term of the record.
    parts: Vec<Part>,
    record: Mutex<Record>,
    controls: &'a Controls,
    halted: AtomicBool,
}

impl<'a> Run<'a> {
    pub(super) fn new(parts: Vec<Part>, record: Record, controls: &'a Controls) -> Self {
        Self {
            parts,
            record: Mutex::new(record),
            controls,
            halted: AtomicBool::new(false),
        }
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// After a failure, which the caller reports: no more tasks are started.
    pub(super) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// Runs every task that is not yet done.
    pub(super) fn finish(&self) -> Result<(), CountError> {
        let all_seconds: f64 = self.parts.iter().map(|part| part.seconds).sum();
        let mut seconds_done = 0.0;
        for (index, part) in self.parts.iter().enumerate() {
            self.finish_part(index, &|fraction| {
                let fraction = (seconds_done + fraction * part.seconds) / all_seconds;
                (self.controls.on_progress)(Progress::new(fraction));
            })?;
            seconds_done += part.seconds;
        }
        (self.controls.on_progress)(Progress::new(1.0));
        Ok(())
    }

    fn finish_part(&self, index: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<(), CountError> {
        let job = &self.parts[index].job;
        let shard = self.record().shard;
        let rounds = shard.rounds(job.tasks());
        let at_start = self.record().terms[index].ledger.clone();
        let context = Context {
            memory_limit: self.controls.memory_limit,
            workers: (rayon::current_num_threads() as u64).min(rounds - at_start.done()) as usize,
            instructions: self.controls.instructions,
            cancel: &self.controls.cancel,
            progress,
        };
        context.check_cancel()?;
        let next_round = AtomicU64::new(at_start.done_before);
        let work = |_| {
            let mut worker = job.worker(&context);
            let claims = std::iter::repeat_with(|| next_round.fetch_add(1, Relaxed));
            for round in claims.take_while(|&round| round < rounds && !self.halted.load(Relaxed)) {
                if at_start.is_done(round) {
                    continue;
                }
                let task = shard.task(round, job.tasks());
                let tally = context
                    .check_cancel()
                    .and_then(|()| task.map(&mut worker).transpose());
                let tally = tally.inspect_err(|_| self.halt())?;
                let ledger = &mut self.record().terms[index].ledger;
                ledger.record(round, &tally.unwrap_or_default());
                // Under the lock, so that reports never go backwards.
                progress(ledger.done() as f64 / rounds as f64);
            }
            Ok(())
        };
        (0..context.workers)
            .into_par_iter()
            .with_max_len(1)
            .try_for_each(work)
    }
}
