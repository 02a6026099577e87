//! The time and the memory that a count should take.

use super::cache::MOST_KEPT_BYTES;
use super::counts::Saved;
use super::lines::Parity;
use super::shape::{Role, Shape};
use super::sheet::MATRIX_BYTES_A_MINOR;
use super::split::Split;
use super::tasks::{Tasks, task_size};
use super::worker::MOST_OWN_BYTES;
use super::workload::Workload;
use crate::method::Memory;

/// What the smallest count takes, with its estimate.
pub(super) const LEAST_SECONDS: f64 = 1e-3;

/// The cycles of a [`Workload`] that a core gets through in a second, while its blocks fit the cache.
/// This and the next two are fitted to samples of 18 to 30 queens on a Zen 5.
const CYCLES_A_SECOND: f64 = 3.3e9;

/// With so many bytes of blocks, queries and matrices, a cycle takes twice as long. The delay grows
/// as their square root.
const DOUBLING_BYTES: f64 = 8e7;

/// To list a placement and file it as a query. Leaps take twice as long.
const CYCLES_A_NEW_QUERY: f64 = 115.0;

/// About what a thread can spare for the queries that it will need again.
const STOCK_BYTES: f64 = MOST_OWN_BYTES as f64 / 4.0;

/// All the tasks of one split.
#[derive(Default)]
struct Extent {
    minors: f64,
    /// Those that are not on the last even rows of their task.
    linked_minors: f64,
    sheets: f64,
    chains: f64,
}

impl Extent {
    fn new((index, split): (usize, &Split), tasks: &Tasks) -> Self {
        let mut extent = Self::default();
        for batch in tasks.batches().filter(|batch| batch.split == index) {
            let last = split.rows[Parity::Even][batch.even_rows.end - 1];
            let columns = Parity::BOTH.map(|parity| 0..split.columns_for(last, parity));
            let odd_rows = split.hopeful_odd_rows(&batch.even_rows, &batch.odd_rows, &columns);
            let (steps, chains) = (batch.even_rows.len() as f64, odd_rows.len() as f64);
            let minors_a_step = chains * (columns[0].len() * columns[1].len()) as f64;
            extent.minors += steps * minors_a_step;
            extent.linked_minors += (steps - 1.0) * minors_a_step;
            extent.sheets += steps * chains;
            extent.chains += chains;
        }
        extent
    }

    /// Of the minors, on which a colour is joined.
    fn joined_share(&self, split: &Split, role: Role) -> f64 {
        if split.necklace.is_none() {
            return 1.0;
        }
        let rows = split.board_lines(role, split.sheet([0, 0])).count_ones();
        let lacks_a_row = 1.0 - f64::from(rows) / split.side as f64;
        // A step on an odd board moves two rows.
        let shares = lacks_a_row.powi(1 + split.side as i32 % 2);
        let columns = 0..split.columns[split.lane_parity()].len();
        let folded = split.folds.joined(role, &columns).len() as f64 / columns.len() as f64;
        (1.0 - shares * self.linked_minors / self.minors.max(1.0)) * folded
    }
}

pub(super) fn estimate(shape: &Shape, splits: &[Split], tasks: &Tasks) -> (f64, Memory) {
    let (mut cycles, mut memory) = (0.0, Memory::default());
    for (index, split) in splits.iter().enumerate() {
        let extent = Extent::new((index, split), tasks);
        let odd_rows = split.rows[Parity::Odd].len();
        let (mut own_cycles, mut own_bytes, mut least_bytes) = (0.0, 0.0_f64, 0.0);
        for role in Role::BOTH {
            let workload = Workload::new(shape, split, role);
            let (sieve, joined) = (workload.forecast(shape), extent.joined_share(split, role));
            let minors_a_join = workload.minors * workload.groups;
            let query_bytes = workload.query_bytes(sieve, workload.groups);
            let all_query_bytes = odd_rows as f64 * query_bytes;
            let odd_rows_listed = if all_query_bytes < (MOST_KEPT_BYTES / 2) as f64 {
                odd_rows as f64
            } else {
                // A chain stays within a class, which has about as many sets as the board has rows.
                let stocked = (STOCK_BYTES / (shape.side as f64 * query_bytes)).min(1.0);
                extent.chains.max(extent.sheets * joined * (1.0 - stocked))
            };
            let leaps = 1.0 + f64::from(split.field(shape, role).has_leaps);
            own_cycles += extent.minors * joined * (0.5 + sieve.cycles / minors_a_join)
                + odd_rows_listed * workload.queries() * leaps * CYCLES_A_NEW_QUERY;
            memory.shared += all_query_bytes;
            own_bytes += workload.block_bytes(sieve, workload.minors) + query_bytes;
            own_bytes += minors_a_join * MATRIX_BYTES_A_MINOR as f64 / 2.0;
            least_bytes += workload.least_bytes(sieve);
        }
        cycles += own_cycles * (1.0 + (own_bytes / DOUBLING_BYTES).sqrt());
        if split.necklace.is_some() {
            let minors = split.columns[0].len() * split.columns[1].len();
            own_bytes += (task_size(split).1.min(odd_rows) * minors * Saved::BYTES_A_MINOR) as f64;
        }
        let capped = |bytes: f64| bytes.min(MOST_OWN_BYTES as f64);
        memory.per_thread = memory.per_thread.max(capped(1.5 * own_bytes));
        memory.required = memory.required.max(capped(2.0 * least_bytes));
    }
    memory.shared = memory.shared.min(MOST_KEPT_BYTES as f64);
    (LEAST_SECONDS + cycles / CYCLES_A_SECOND, memory)
}
