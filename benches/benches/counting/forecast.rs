//! The cost of counts too long to run, from one shard. Tasks are dealt in a scattered order, so a
//! shard is a fair sample of them. `MENACE_SAMPLE` picks another shard than the first.

use std::sync::{Arc, Mutex};

use cpu_time::ProcessTime;
use menace_benches::{measure_once, on_threads, wanted};

use crate::question;

pub(crate) fn queens() {
    for (side, shards) in [(24, 40), (25, 200), (26, 500), (27, 2500), (28, 8000)] {
        if wanted(&format!("forecast queens-{side}")) {
            forecast("Q", side, shards);
        }
    }
}

pub(crate) fn amazons() {
    forecast("QN", 27, 4_000_000);
}

/// The times are the processor's, and include choosing each split's patterns.
fn forecast(piece: &str, side: usize, shards: u64) {
    let shard = std::env::var("MENACE_SAMPLE").map_or(0, |shard| shard.parse().expect("a number"));
    let question = question(piece, side).memory_limit(2 << 30);
    let planned = question.plan().expect("a plan").time().as_secs_f64() / 3600.0;
    let (start, ends) = (ProcessTime::now(), Arc::new(Mutex::new(vec![0.0])));
    let noted = Arc::clone(&ends);
    let sample = question.shard(shard, shards).on_task(move |_, _| {
        noted
            .lock()
            .expect("no panic")
            .push(start.elapsed().as_secs_f64());
    });
    let run = on_threads(1, || measure_once(|| sample.count().expect("a count")));
    let ends = ends.lock().expect("no panic");
    let times: Vec<f64> = ends.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let (tasks, seconds) = (times.len() as f64, times.iter().sum::<f64>());
    let squares = times.iter().map(|time| (time - seconds / tasks).powi(2));
    let standard_error = (squares.sum::<f64>() * tasks / (tasks - 1.0)).sqrt();
    let hours = |seconds: f64| seconds * shards as f64 / 3600.0;
    let total = run.result.to_u64().expect("a small share") as f64 * shards as f64;
    println!(
        "{piece}-{side}: {tasks} tasks take {seconds:.1} s and {} MB, so {:.1} ± {:.1} core-hours for about {total:.2e}; planned {planned:.1}",
        run.megabytes.unwrap_or(0),
        hours(seconds),
        hours(standard_error),
    );
}
