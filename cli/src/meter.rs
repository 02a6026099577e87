//! Progress on standard error, for work that turns out to last.

use std::fmt::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work` with a bar of `steps`, or a spinner if the end cannot be foreseen. It appears only
/// on a terminal and after half a second, and is gone when this returns.
pub(crate) fn metered<T>(steps: Option<u64>, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let template = match steps {
        Some(_) => "{wide_bar} {percent}%{left}{msg}",
        None => "{spinner} {elapsed} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    // Until something is done there is no pace to go by.
    let style = style.with_key("left", |state: &ProgressState, out: &mut dyn Write| {
        if state.pos() > 0 {
            let _ = write!(out, ", {:#} left ", HumanDuration(state.eta()));
        }
    });
    let bar = &ProgressBar::with_draw_target(steps, ProgressDrawTarget::hidden()).with_style(style);
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let lasts = |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if lasts(PATIENCE) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.tick();
                while lasts(TICK) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        let _until_the_work_ends = running;
        work(bar)
    })
}
