//! Runs the tasks of a count on the caller's rayon pool.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use menace_base::parallel;

use super::Session;
use super::ledger::Ledger;
use super::record::Record;
use crate::error::contradiction;
use crate::method::{Context, Job};
use crate::{Count, CountError};

/// A term, cut into its tasks.
pub(crate) struct Part {
    pub(crate) job: Box<dyn Job>,
    pub(crate) seconds: f64,
    /// What planning left of the limit.
    pub(crate) memory_limit: usize,
}

pub(crate) struct Run<'a> {
    /// One for each term of the record.
    parts: Vec<Part>,
    record: Mutex<Record>,
    session: &'a Session,
    halted: AtomicBool,
    /// If set, only the rounds that it has done are run.
    original: Option<&'a Record>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(parts: Vec<Part>, record: Record, session: &'a Session) -> Self {
        Self {
            parts,
            record: Mutex::new(record),
            session,
            halted: AtomicBool::new(false),
            original: None,
        }
    }

    /// Counts again, from nothing, the tasks that a record has done.
    pub(crate) fn repeating(parts: Vec<Part>, original: &'a Record, session: &'a Session) -> Self {
        let mut blank = original.clone();
        for term in &mut blank.terms {
            term.ledger = Ledger::default();
        }
        Self {
            original: Some(original),
            ..Self::new(parts, blank, session)
        }
    }

    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// After a failure, which the caller reports: no more tasks are started.
    pub(crate) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.session.control.cancel.is_cancelled()
    }

    pub(crate) fn finished(self) -> Result<Record, CountError> {
        self.finish()?;
        Ok(self.record().clone())
    }

    /// Runs every task that is not yet done.
    pub(crate) fn finish(&self) -> Result<(), CountError> {
        // A checkpoint that was finished already has nothing to report.
        if self.parts.is_empty() {
            return Ok(());
        }
        if self.session.on_task.is_some() && !self.record().is_plain_sum() {
            return contradiction(
                "the tasks of this count do not add up to it, so they are not reported",
            );
        }
        let all_seconds: f64 = self.parts.iter().map(|part| part.seconds).sum();
        let mut seconds_done = 0.0;
        for (index, part) in self.parts.iter().enumerate() {
            self.finish_part(index, &|fraction| {
                let fraction = (seconds_done + fraction * part.seconds) / all_seconds;
                self.session.control.report(fraction);
            })?;
            seconds_done += part.seconds;
        }
        self.session.control.report(1.0);
        Ok(())
    }

    fn finish_part(&self, index: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<(), CountError> {
        let job = &self.parts[index].job;
        let shard = self.record().shard;
        let rounds = shard.rounds(job.tasks());
        let at_start = self.record().terms[index].ledger.clone();
        let threads = if job.is_serial() {
            1
        } else {
            parallel::current_num_threads()
        };
        let within_a_task = |fraction: f64| {
            let done = self.record().terms[index].ledger.done();
            progress((done as f64 + fraction) / rounds as f64);
        };
        let context = Context {
            memory_limit: self.parts[index].memory_limit,
            workers: (threads as u64).min(rounds - at_start.done()) as usize,
            instructions: self.session.instructions,
            cancel: &self.session.control.cancel,
            progress: &within_a_task,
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
                let is_wanted = |original: &Record| original.terms[index].ledger.is_done(round);
                let task = shard.task(round, job.tasks());
                let task = task.filter(|_| self.original.is_none_or(is_wanted));
                let counted = context
                    .check_cancel()
                    .and_then(|()| task.map(&mut worker).transpose());
                let counted = counted.inspect_err(|_| self.halt())?;
                if let (Some(report), Some(task), Some(counted)) =
                    (&self.session.on_task, task, &counted)
                {
                    report((task, job.tasks()), &Count(counted.get(0)));
                }
                let ledger = &mut self.record().terms[index].ledger;
                ledger.record(round, &counted.unwrap_or_default());
                // Under the lock, so that reports never go backwards.
                progress(ledger.done() as f64 / rounds as f64);
            }
            Ok(())
        };
        parallel::try_map(context.workers, work).map(drop)
    }
}
