//! What the benchmarks share: the unit of time, the clock and the memory gauge.
//!
//! Machines differ and are noisy, so every time is also given in U, measured in the same run.
//! `cargo bench --bench NAME -- WORD…` runs only the cases whose titles hold one of the words.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Instant;

/// U: the seconds that plain bit-mask backtracking, halved by the mirror, takes for 16 queens.
pub static UNIT: LazyLock<f64> = LazyLock::new(|| {
    let unit = measure(|| plain_queens(black_box(16)));
    println!("U = {:.2} s", unit.seconds);
    unit.seconds
});

/// Counts n queens by the textbook method. It is the baseline, and shares no code with `menace`.
#[must_use]
pub fn plain_queens(n: u32) -> u64 {
    fn complete(board: u32, columns: u32, rising: u32, falling: u32) -> u64 {
        if columns == board {
            return 1;
        }
        let mut open = board & !(columns | rising | falling);
        let mut total = 0;
        while open != 0 {
            let queen = open & open.wrapping_neg();
            open ^= queen;
            total += complete(
                board,
                columns | queen,
                (rising | queen) << 1,
                (falling | queen) >> 1,
            );
        }
        total
    }
    let starting_at = |column: u32| {
        let queen = 1 << column;
        let mirrors = if column < n / 2 { 2 } else { 1 };
        mirrors * complete((1 << n) - 1, queen, queen << 1, queen >> 1)
    };
    (0..n.div_ceil(2)).map(starting_at).sum()
}

/// The cost of one piece of work, and what it gave.
pub struct Measured<T> {
    /// What the work returned.
    pub result: T,
    /// Wall-clock time.
    pub seconds: f64,
    /// The process's peak resident memory during the work, where the system tells.
    pub megabytes: Option<u64>,
}

impl<T> Measured<T> {
    /// Prints one line: the title, the time in seconds and in U, and the memory.
    pub fn report(&self, title: &str) {
        let units = self.seconds / *UNIT;
        let memory = self
            .megabytes
            .map_or("?".to_owned(), |peak| peak.to_string());
        println!(
            "{title:<52} {:>9.4} s {units:>8.4} U {memory:>6} MB",
            self.seconds
        );
    }
}

/// Runs `work` once.
pub fn measure_once<T>(work: impl FnOnce() -> T) -> Measured<T> {
    // On Linux this resets the peak. Elsewhere there is no peak to read either.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let start = Instant::now();
    let result = black_box(work());
    Measured {
        result,
        seconds: start.elapsed().as_secs_f64(),
        megabytes: peak_megabytes(),
    }
}

/// Runs `work` three times and keeps the fastest.
pub fn measure<T>(mut work: impl FnMut() -> T) -> Measured<T> {
    (0..2).fold(measure_once(&mut work), |best, _| {
        let next = measure_once(&mut work);
        if next.seconds < best.seconds {
            next
        } else {
            best
        }
    })
}

fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

/// Whether the command line asks for the case with this title.
#[must_use]
pub fn wanted(title: &str) -> bool {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    words.is_empty() || words.iter().any(|word| title.contains(word))
}

/// Runs `work` on a rayon pool of its own.
///
/// # Panics
/// If the threads cannot be started.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.expect("the system has threads to spare").install(work)
}
