//! The time and the memory that a count should take.

use super::cache::MOST_KEPT_BYTES;
use super::counts::Saved;
use super::lines::Parity;
use super::shape::Shape;
use super::sheet::MATRIX_BYTES_A_MINOR;
use super::split::{Role, Split};
use super::tasks::{Tasks, task_size};
use super::worker::MOST_OWN_BYTES;
use super::workload::Workload;
use crate::method::Memory;

/// What the smallest count takes, with its estimate.
pub(super) const LEAST_SECONDS: f64 = 1e-3;

/// The cycles of a [`Workload`] that a core gets through in a second, while its blocks fit the cache.
const CYCLES_A_SECOND: f64 = 3.2e9;

/// Past so many bytes, a cycle takes longer by that power of a thread's blocks and matrices.
/// Fitted to samples of 20 to 28 queens on a Zen 5.
const OUT_OF_CACHE: (f64, f64) = (5e5, 0.21);

/// To list a placement and file it as a query. Leaps take twice as long.
const CYCLES_A_NEW_QUERY: f64 = 60.0;

pub(super) fn estimate(shape: &Shape, splits: &[Split], tasks: &Tasks) -> (f64, Memory) {
    let (mut cycles, mut memory) = (0.0, Memory::default());
    for (index, split) in splits.iter().enumerate() {
        // Both colours have the same minors, and each odd row set of a batch makes one join of each.
        let (mut minors, mut linked_minors, mut joins) = (0.0, 0.0, 0.0);
        for batch in tasks.batches().filter(|batch| batch.split == index) {
            let last = split.rows[Parity::Even][batch.even_rows.end - 1];
            let columns = Parity::BOTH.map(|parity| 0..split.columns_for(last, parity));
            let odd_rows = split.hopeful_odd_rows(&batch.even_rows, &batch.odd_rows, &columns);
            let sets = [&batch.even_rows, &odd_rows, &columns[0], &columns[1]];
            let of_batch = sets.iter().map(|sets| sets.len() as f64).product::<f64>();
            minors += of_batch;
            linked_minors += of_batch * (1.0 - 1.0 / batch.even_rows.len() as f64);
            joins += odd_rows.len() as f64;
        }
        let (mut own_cycles, mut own_bytes, mut least_bytes) = (0.0, 0.0_f64, 0.0);
        for role in Role::BOTH {
            let workload = Workload::new(shape, split, role);
            let sieve = workload.forecast(shape);
            let minors_a_join = workload.minors * workload.groups;
            let odd_rows = split.rows[Parity::Odd].len() as f64;
            let query_bytes = workload.query_bytes(sieve, workload.groups);
            let is_kept = odd_rows * query_bytes < (MOST_KEPT_BYTES / 2) as f64;
            let new_queries = workload.queries() * if is_kept { odd_rows } else { joins };
            let leaps = 1.0 + f64::from(split.field(shape, role).has_leaps);
            own_cycles += joined_minors(split, role, minors, linked_minors)
                * (0.5 + sieve.cycles / minors_a_join)
                + new_queries * leaps * CYCLES_A_NEW_QUERY;
            memory.shared += odd_rows * query_bytes;
            own_bytes += workload.block_bytes(sieve, workload.minors) + query_bytes;
            own_bytes += minors_a_join * MATRIX_BYTES_A_MINOR as f64 / 2.0;
            least_bytes += workload.least_bytes(sieve);
        }
        let held = own_bytes.clamp(OUT_OF_CACHE.0, MOST_OWN_BYTES as f64);
        cycles += own_cycles * (held / OUT_OF_CACHE.0).powf(OUT_OF_CACHE.1);
        if split.necklace.is_some() {
            let chains = task_size(split).1.min(split.rows[Parity::Odd].len());
            let minors = split.columns[0].len() * split.columns[1].len();
            own_bytes += (chains * minors * Saved::BYTES_A_MINOR) as f64 / 1.5;
        }
        memory.per_thread = memory
            .per_thread
            .max(1.5 * own_bytes)
            .min(MOST_OWN_BYTES as f64);
        memory.required = memory
            .required
            .max(2.0 * least_bytes)
            .min(MOST_OWN_BYTES as f64);
    }
    memory.shared = memory.shared.min(MOST_KEPT_BYTES as f64);
    (LEAST_SECONDS + cycles / CYCLES_A_SECOND, memory)
}

/// Those on which a colour is joined, of all minors and of those that have a next in their chain.
fn joined_minors(split: &Split, role: Role, all: f64, linked: f64) -> f64 {
    if split.necklace.is_none() {
        return all;
    }
    let rows = split.board_lines(role, split.sheet([0, 0])).count_ones();
    let lacks_a_row = 1.0 - f64::from(rows) / split.side as f64;
    // A step on an odd board moves two rows.
    let shares = lacks_a_row.powi(1 + split.side as i32 % 2);
    let columns = 0..split.columns[split.lane_parity()].len();
    let folded = split.folds.joined(role, &columns).len() as f64 / columns.len() as f64;
    (all - linked * shares) * folded
}
