//! What the threads make once and share: the sieves, and as many queries as there is room for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::lines::Parity;
use super::patterns::Tuning;
use super::queries::Queries;
use super::shape::{Role, Shape};
use super::split::Split;

/// All the queries of 21 queens fit. Past that, a task makes its own.
pub(super) const MOST_KEPT_BYTES: usize = 256 << 20;

/// For one colour of one split.
struct Entry {
    tuning: OnceLock<Tuning>,
    /// For each odd row set, its queries for all groups, unless there was no room to keep them.
    queries: Vec<OnceLock<Option<Arc<Queries>>>>,
}

pub(super) struct Cache {
    entries: Vec<[Entry; 2]>,
    kept_bytes: AtomicUsize,
}

impl Cache {
    pub(super) fn new(splits: &[Split]) -> Self {
        let entry = |split: &Split| Entry {
            tuning: OnceLock::new(),
            queries: split.rows[Parity::Odd]
                .iter()
                .map(|_| OnceLock::new())
                .collect(),
        };
        Self {
            entries: splits
                .iter()
                .map(|split| [entry(split), entry(split)])
                .collect(),
            kept_bytes: AtomicUsize::new(0),
        }
    }

    pub(super) fn tuning(
        &self,
        shape: &Shape,
        (index, split): (usize, &Split),
        role: Role,
    ) -> &Tuning {
        let tuning = &self.entries[index][role].tuning;
        tuning.get_or_init(|| Tuning::new(shape, split, role))
    }

    /// The queries for an odd row set, which are made now if they should stay within `limit`.
    pub(super) fn queries(
        &self,
        (split, role, odd_rows): (usize, Role, usize),
        (expected_bytes, limit): (f64, usize),
        make: impl FnOnce() -> Option<Queries>,
    ) -> Option<Arc<Queries>> {
        // Keeping fewer sets than this is not worth making all their groups.
        const FEWEST_SETS: f64 = 64.0;
        let keep = || {
            let fits = self.kept_bytes.load(Relaxed) as f64 + expected_bytes < limit as f64;
            if !fits || FEWEST_SETS * expected_bytes > limit as f64 {
                return None;
            }
            let queries = make()?;
            self.kept_bytes.fetch_add(queries.bytes(), Relaxed);
            Some(Arc::new(queries))
        };
        self.entries[split][role].queries[odd_rows]
            .get_or_init(keep)
            .clone()
    }
}
