//! A bar on standard error for work that lasts over half a second.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(200);
const TICKS: f64 = 1000.0;

#[derive(Clone, Copy)]
struct Reading {
    fraction: f64,
    time: Instant,
}

/// Where the work says how far it is. It keeps the first reading, since a resumed count starts high.
#[derive(Clone, Default)]
pub(crate) struct Gauge(Arc<Mutex<Option<(Reading, Reading)>>>);

impl Gauge {
    pub(crate) fn set(&self, fraction: f64) {
        let latest = Reading {
            fraction,
            time: Instant::now(),
        };
        let mut readings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *readings = Some((readings.map_or(latest, |(first, _)| first), latest));
    }

    fn draw(&self, bar: &ProgressBar) {
        let readings = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((first, latest)) = readings else {
            return bar.tick();
        };
        let pace = (latest.time - first.time).as_secs_f64() / (latest.fraction - first.fraction);
        if let Ok(left) = Duration::try_from_secs_f64(pace * (1.0 - latest.fraction)) {
            bar.set_message(format!("{} left", HumanDuration(left)));
        }
        bar.set_position((latest.fraction * TICKS) as u64);
        bar.tick();
    }
}

pub(crate) fn with_bar<T>(work: impl FnOnce(&Gauge) -> T) -> T {
    let gauge = Gauge::default();
    if !io::stderr().is_terminal() {
        return work(&gauge);
    }
    std::thread::scope(|scope| {
        let (working, done) = mpsc::channel::<()>();
        let gauge = &gauge;
        scope.spawn(move || {
            let is_working_after = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if is_working_after(DELAY) {
                let style = ProgressStyle::with_template("{spinner} {bar:30} {percent:>3}% {msg}");
                let bar =
                    ProgressBar::new(TICKS as u64).with_style(style.expect("a fixed template"));
                gauge.draw(&bar);
                while is_working_after(REDRAW) {
                    gauge.draw(&bar);
                }
                bar.finish_and_clear();
            }
        });
        let _working = working;
        work(gauge)
    })
}
