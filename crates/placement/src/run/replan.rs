//! Plans an unsaved count again once it has run far past its plan.
//!
//! The forecasts of sweeps and searches rest on samples, and now and then are a hundred times too
//! low. How far the count has come says what is left. If another method should take under half of
//! that, the count starts again by it. What was seen of each method is kept, so none is tried in a circle.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use super::Session;
use super::record::{Answer, Record};
use crate::graph::Cells;
use crate::plan::{self, BurnsideTerm};
use crate::{CountError, Method};
use menace_base::{Cancel, Progress};

/// A count that is planned to take less is not worth the threads that would watch it.
const LEAST_SECONDS: f64 = 0.01;

/// A count is overdue at so many times its plan, and not before so many seconds.
const OVERDUE: (f64, f64) = (5.0, 2.0);

/// How soon the caller's cancellation is passed on.
const POLL: Duration = Duration::from_millis(10);

impl Session {
    pub(super) fn finish_unsaved(
        &self,
        cells: &Arc<dyn Cells>,
        answer: Answer,
        terms: Vec<BurnsideTerm>,
    ) -> Result<Record, CountError> {
        let mut seconds = self.plan_of(&terms).time().as_secs_f64();
        // Without optimisation every count is overdue, and says nothing of its rivals.
        let may_change = self.method.is_none() && self.shard.is_none() && self.on_task.is_none();
        if !may_change || seconds < LEAST_SECONDS || cfg!(any(unoptimised, target_family = "wasm"))
        {
            return self.start_terms(cells, answer, terms)?.finished();
        }
        let (mut plan, mut seen, mut reported) = ((answer, terms), Vec::new(), 0.0);
        loop {
            let watch = Watch {
                method: plan.1[0].scheme.method,
                fraction: Arc::default(),
                halt: Cancel::new(),
                better: OnceLock::new(),
            };
            let watched = self.watched_by(&watch, reported);
            let outcome = thread::scope(|scope| {
                let [(running, stopped), (still_running, also_stopped)] =
                    [mpsc::channel::<()>(), mpsc::channel()];
                let (watch, seen) = (&watch, &seen);
                let relay = move || {
                    while has_lasted(&stopped, POLL) && !self.control.cancel.is_cancelled() {}
                    watch.halt.cancel();
                };
                let planner = move || watch.look_out(self, cells, (seconds, seen), &also_stopped);
                let is_watched = thread::Builder::new().spawn_scoped(scope, relay).is_ok()
                    && thread::Builder::new().spawn_scoped(scope, planner).is_ok();
                let session = if is_watched { &watched } else { self };
                let outcome = session
                    .start_terms(cells, plan.0, plan.1)
                    .and_then(super::Run::finished);
                drop((running, still_running));
                outcome
            });
            let (Err(CountError::Cancelled), Some(&(better, whole))) =
                (&outcome, watch.better.get())
            else {
                return outcome;
            };
            seen.push((watch.method, whole));
            reported += (1.0 - reported) * watch.fraction();
            let mut by_another = self.clone();
            by_another.method = Some(better);
            plan = by_another.fresh_terms(cells)?;
            let of_it = seen.iter().filter(|(method, _)| *method == better);
            seconds = of_it.fold(self.plan_of(&plan.1).time().as_secs_f64(), |most, seen| {
                most.max(seen.1)
            });
        }
    }

    /// Its progress goes on from what has been reported.
    fn watched_by(&self, watch: &Watch, reported: f64) -> Self {
        let (mut watched, control, fraction) = (
            self.clone(),
            self.control.clone(),
            Arc::clone(&watch.fraction),
        );
        watched.control.cancel = watch.halt.clone();
        if self.control.cancel.is_cancelled() {
            watch.halt.cancel();
        }
        let halt = watch.halt.clone();
        watched.control.listener = Some(Arc::new(move |progress: Progress| {
            fraction.store(progress.fraction().to_bits(), Relaxed);
            control.report(1.0 - (1.0 - reported) * (1.0 - progress.fraction()));
            // A listener that cancels is obeyed at once.
            if control.cancel.is_cancelled() {
                halt.cancel();
            }
        }));
        watched
    }
}

/// Whether the sender was still there after so long.
fn has_lasted(sender: &Receiver<()>, time: Duration) -> bool {
    sender.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
}

/// One attempt at a count.
struct Watch {
    method: Method,
    /// The bits of the share that is done.
    fraction: Arc<AtomicU64>,
    halt: Cancel,
    /// The method to change to, and the seconds that this one would have taken in all.
    better: OnceLock<(Method, f64)>,
}

impl Watch {
    fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }

    /// Looks for a better method when the count is overdue, and each time that its time has doubled.
    fn look_out(
        &self,
        session: &Session,
        cells: &Arc<dyn Cells>,
        (planned, seen): (f64, &[(Method, f64)]),
        stopped: &Receiver<()>,
    ) {
        let (mut spent, mut wait) = (0.0, f64::max(OVERDUE.0 * planned, OVERDUE.1));
        while has_lasted(stopped, Duration::from_secs_f64(wait)) {
            spent += wait;
            wait = spent;
            let left = spent * times_to_come(self.fraction());
            let mut seen = seen.to_vec();
            seen.push((self.method, f64::INFINITY));
            let mut quiet = session.auxiliary();
            quiet.control.cancel = self.halt.clone();
            if let Some(better) =
                plan::quicker_than(left / 2.0, cells, quiet.constraints(&[]), &seen)
                && !self.halt.is_cancelled()
            {
                self.better.get_or_init(|| (better, spent + left));
                return self.halt.cancel();
            }
        }
    }
}

/// What is left of a count, in units of the time so far. A search reports no progress, and an
/// overdue one mostly has far to go.
fn times_to_come(fraction: f64) -> f64 {
    if fraction > 0.0 {
        ((1.0 - fraction) / fraction).min(100.0)
    } else {
        10.0
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::method::{Context, Offer};
    use crate::question::setup::Setup;
    use crate::question::{Question, Subject};

    #[test]
    fn a_count_that_runs_far_past_its_plan_starts_again_by_another_method() {
        let queens = Question::new(Subject::Kind("Q".parse().unwrap()));
        let cells: Arc<dyn Cells> = Arc::new(Setup::new(&queens).unwrap());
        let (mut session, methods) = (Session::new(), Arc::new(Mutex::new(Vec::new())));
        let noted = Arc::clone(&methods);
        session.on_plan = Some(Arc::new(move |plan: &crate::Plan| {
            noted.lock().unwrap().push(plan.method());
        }));
        let (answer, mut terms) = session.fresh_terms(&cells).unwrap();
        terms[0].offer = Offer::whole(2.0 * LEAST_SECONDS, |context: &Context<'_>| {
            loop {
                context.check_cancel()?;
                thread::sleep(POLL);
            }
        });
        let record = session.finish_unsaved(&cells, answer, terms).unwrap();
        assert_eq!(record.counts().unwrap(), [92]);
        let methods = methods.lock().unwrap();
        assert!(
            methods.len() == 2 && methods[0] != methods[1],
            "{methods:?}"
        );
    }
}
