//! The inner loops, which count the lanes of each slot that can stand with each query.
//!
//! ```text
//! for each query:
//!     free = table[first two rows][its columns there] & table[next two][…] & …
//!     pairs = the number of bits in each byte of free
//!     heavy: total += pairs · (the weights of its group, brought to the slots)
//!     light: sum += pairs, and sums[its part] = sum
//! ```
//!
//! The light colour's sum runs on from part to part and wraps, so its loop has no branch either. A
//! part's counts are the difference between its sum and the one before, which is exact since no part
//! counts past a byte.

use fearless_simd::{SimdBase, u8x64, u32x16};

use super::blocks::{LANES_A_SLOT, Plane};
use super::queries::{LONGEST_BUNDLE, Runs, SLACK, bundle_bytes};
use super::tables::{Reader, Rows, Tables};
use crate::simd::bytes::{LoadedShuffle, Reach, Shuffle, VECTOR_BYTES};
use crate::simd::products::{SMALL, add_products, total};
use crate::simd::{Isa, Vectors, with_vectors};

/// After so many bundles, the sums of 32 bits are emptied.
const MOST_BUNDLES: usize = 1 << 17;

const _: () = {
    let pairs = LONGEST_BUNDLE * LANES_A_SLOT;
    assert!(pairs <= SMALL);
    assert!(MOST_BUNDLES * 4 * pairs * u8::MAX as usize <= u32::MAX as usize);
};

/// One block's join with the queries on some rows.
pub(super) struct Join<'a> {
    pub(super) vectors: Vectors,
    /// They are filled only once there is a query.
    pub(super) tables: &'a mut Tables,
    pub(super) planes: &'a [Plane],
    pub(super) rows: &'a Rows,
}

impl Join<'_> {
    /// Leaves the running sum after each part in its line of `sums`.
    pub(super) fn tally(&mut self, queries: &[u8], sums: &mut Reach) {
        macro_rules! with_tables {
            ($tables:literal) => {
                with_vectors!(self.vectors, simd => {
                    tally(simd, &self.tables.reader::<_, $tables>(simd), queries, sums);
                })
            };
        }
        self.tables.fill(self.vectors, self.planes, self.rows);
        match self.rows.tables {
            2 => with_tables!(2),
            3 => with_tables!(3),
            4 => with_tables!(4),
            _ => unreachable!("the light colour has at most eight pieces in a quarter"),
        }
    }

    /// The sum, over the queries and the slots, of the pairs times their weight.
    #[inline]
    pub(super) fn weigh(&mut self, runs: &Runs<'_>, weights: &Weighing<'_>) -> u64 {
        let bytes = runs[0].len() + runs[1].len() + runs[2].len() - LONGEST_BUNDLE * SLACK;
        if bytes == 0 {
            return 0;
        }
        self.tables.fill(self.vectors, self.planes, self.rows);
        if bytes > MOST_BUNDLES {
            return self.weigh_in_lots(runs, weights);
        }
        self.weigh_lot(runs, weights)
    }

    #[cold]
    fn weigh_in_lots(&self, runs: &Runs<'_>, weights: &Weighing<'_>) -> u64 {
        let mut total = 0;
        for (index, run) in runs.iter().enumerate() {
            let most = MOST_BUNDLES * bundle_bytes(self.rows.tables, LONGEST_BUNDLE - index);
            for start in (0..run.len() - SLACK).step_by(most) {
                let mut lot: Runs<'_> = [&[]; _];
                lot[index] = &run[start..run.len().min(start + most + SLACK)];
                total += self.weigh_lot(&lot, weights);
            }
        }
        total
    }

    #[inline(never)]
    fn weigh_lot(&self, runs: &Runs<'_>, weights: &Weighing<'_>) -> u64 {
        macro_rules! with {
            ($tables:literal, $bytes:literal) => {
                with_vectors!(self.vectors, simd => Scales::<_, $tables, $bytes> {
                    tables: self.tables.reader(simd),
                    weights: weights.lines,
                    shuffle: weights.shuffle.load(simd),
                }
                .weigh_all(simd, runs))
            };
        }
        match (self.rows.tables, weights.has_high_bytes) {
            (3, false) => with!(3, 1),
            (3, true) => with!(3, 2),
            (4, false) => with!(4, 1),
            (4, true) => with!(4, 2),
            (5, _) => with!(5, 2),
            _ => with!(8, 2),
        }
    }
}

/// The weights of a block's slots, for the groups of a shelf.
#[derive(Clone, Copy)]
pub(super) struct Weighing<'a> {
    /// Of the low bytes and of the high ones.
    pub(super) lines: [&'a Reach; 2],
    pub(super) shuffle: &'a Shuffle,
    pub(super) has_high_bytes: bool,
}

#[inline(always)]
fn tally<S: Isa, const TABLES: usize>(
    simd: S,
    tables: &Reader<'_, S, TABLES>,
    queries: &[u8],
    sums: &mut Reach,
) {
    let mut sum = u8x64::splat(simd, 0);
    tables.for_each::<LONGEST_BUNDLE>(
        queries,
        #[inline(always)]
        |part, pairs| {
            sum += pairs;
            sum.store_slice(&mut sums[part.into()..][..VECTOR_BYTES]);
        },
    );
}

/// Weighs bundles by so many bytes of the weights.
struct Scales<'a, S: Isa, const TABLES: usize, const BYTES: usize> {
    tables: Reader<'a, S, TABLES>,
    weights: [&'a Reach; 2],
    shuffle: LoadedShuffle<S>,
}

impl<S: Isa, const TABLES: usize, const BYTES: usize> Scales<'_, S, TABLES, BYTES> {
    #[inline(always)]
    fn weigh_all(&self, simd: S, runs: &Runs<'_>) -> u64 {
        let zero = u32x16::splat(simd, 0);
        let mut sums = [zero; 2];
        self.weigh::<3>(runs[0], &mut sums);
        self.weigh::<2>(runs[1], &mut sums);
        self.weigh::<1>(runs[2], &mut sums);
        match BYTES {
            1 => total(sums[0] + sums[1]),
            _ => total(sums[0]) + (total(sums[1]) << 8),
        }
    }

    #[inline(always)]
    fn weigh<const QUERIES: usize>(&self, run: &[u8], sums: &mut [u32x16<S>; 2]) {
        self.tables.for_each::<QUERIES>(
            run,
            #[inline(always)]
            |line, pairs| {
                for (sums, weights) in sums[..BYTES].iter_mut().zip(self.weights) {
                    *sums = add_products(*sums, self.shuffle.apply(weights, line), pairs);
                }
                if QUERIES == 1 && BYTES == 1 {
                    // An addition takes longer than the rest, so two sums take turns.
                    *sums = [sums[1], sums[0]];
                }
            },
        );
    }
}
