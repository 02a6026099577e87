//! Spares a query the lanes that it is sure to attack.
//!
//! A *pattern* is a few long diagonals. Each query is filed under one pattern whose diagonals it
//! all uses, and each pattern has a copy of just the lanes that use none of them. Every diagonal
//! leaves about half of the lanes, but longer patterns must be many, and each has its overhead.
//! The choice bears on the speed alone, never on a count.

use fearless_simd::prelude::*;

use super::lanes::{KEY_BYTES, Lane};
use super::list::Placement;
use super::room::Halt;
use super::shape::Diagonals;
use crate::simd::bytes::Aligned;
use crate::simd::matrix::{ROW_WORDS, Row};
use crate::simd::{Isa, MOST_LANES, Selection, Vectors, load, with_vectors};

/// Takes a pattern and its lanes.
type Visit<'a> = dyn FnMut(usize, &[Lane]) -> Result<(), Halt> + 'a;

pub(super) struct Sieve {
    /// Those with the fewest lanes come first, and the last is empty.
    patterns: usize,
    /// For each 512 patterns, each byte of a query's diagonals and each of its values, a bit for each
    /// pattern that asks no more of that byte.
    within: Vec<[Row; 256]>,
    steps: Vec<Step>,
}

/// Patterns that share diagonals share the work of thinning out the lanes, on a stack of lists.
enum Step {
    /// Copies the list at this depth to the next, without the lanes that use these diagonals.
    Thin { depth: usize, diagonals: Diagonals },
    /// The list at this depth is the pattern's.
    Keep { depth: usize, pattern: usize },
}

impl Sieve {
    /// The last pattern must be empty.
    pub(super) fn new(patterns: &[Diagonals]) -> Self {
        let mut within =
            vec![[Aligned([0; ROW_WORDS]); 256]; patterns.len().div_ceil(512) * KEY_BYTES];
        for (index, pattern) in patterns.iter().enumerate() {
            let tables = &mut within[index / 512 * KEY_BYTES..][..KEY_BYTES];
            for (table, asked) in tables.iter_mut().zip(pattern.to_le_bytes()) {
                for (value, row) in (0..=u8::MAX).zip(table) {
                    row.0[index / 64 % ROW_WORDS] |=
                        u64::from(asked & value == asked) << (index % 64);
                }
            }
        }
        let mut steps = Vec::new();
        plan(
            patterns.iter().copied().enumerate().collect(),
            0,
            &mut steps,
        );
        Self {
            patterns: patterns.len(),
            within,
            steps,
        }
    }

    pub(super) fn patterns(&self) -> usize {
        self.patterns
    }

    /// For each query, the pattern under which it is filed: the first that lies within it.
    pub(super) fn homes(&self, vectors: Vectors, queries: &[Placement], homes: &mut Vec<u16>) {
        homes.resize(queries.len(), 0);
        with_vectors!(vectors, isa => for (home, query) in homes.iter_mut().zip(queries) {
            *home = self.home(isa, query.diagonals) as u16;
        });
    }

    #[inline(always)]
    fn home<I: Isa>(&self, isa: I, query: Diagonals) -> usize {
        for (index, tables) in self.within.chunks_exact(KEY_BYTES).enumerate() {
            for word in (0..ROW_WORDS).step_by(I::U64s::LEN) {
                let mut found = I::U64s::splat(isa, u64::MAX);
                for (table, byte) in tables.iter().zip(query.to_le_bytes()) {
                    found &= load::<I, I::U64s>(isa, &table[usize::from(byte)].0[word..]);
                }
                let lane = found.simd_ne(0).to_bitmask().trailing_zeros() as usize;
                if let Some(bits) = found.as_slice().get(lane) {
                    return 512 * index + 64 * (word + lane) + bits.trailing_zeros() as usize;
                }
            }
        }
        unreachable!("the empty pattern lies within any query")
    }

    /// Visits each pattern with the lanes that it keeps.
    pub(super) fn sift(
        &self,
        lanes: &[Lane],
        vectors: Vectors,
        visit: &mut Visit<'_>,
    ) -> Result<(), Halt> {
        // From depth 1 on, each with its length.
        let mut stack = vec![(Vec::new(), 0); 8 * KEY_BYTES];
        for step in &self.steps {
            let (Step::Thin { depth, .. } | Step::Keep { depth, .. }) = *step;
            let (made, unused) = stack.split_at_mut(depth);
            let list = made.last().map_or(lanes, |(list, len)| &list[..*len]);
            match *step {
                Step::Keep { pattern, .. } => visit(pattern, list)?,
                Step::Thin { diagonals, .. } => {
                    let (thinner, len) = &mut unused[0];
                    if thinner.len() < list.len() + MOST_LANES {
                        *thinner = vec![0; list.len() + MOST_LANES];
                    }
                    *len = with_vectors!(vectors, isa => thin(isa, list, diagonals, thinner));
                }
            }
        }
        Ok(())
    }
}

/// For some patterns, each by its number and with the diagonals that are not yet avoided at `depth`.
fn plan(mut patterns: Vec<(usize, Diagonals)>, depth: usize, steps: &mut Vec<Step>) {
    let complete = patterns.extract_if(.., |pattern| pattern.1 == 0);
    steps.extend(complete.map(|(pattern, _)| Step::Keep { depth, pattern }));
    while !patterns.is_empty() {
        let having = |bit: &usize| patterns.iter().filter(|it| it.1 >> bit & 1 == 1).count();
        let commonest = (0..8 * KEY_BYTES).max_by_key(having).unwrap_or(0);
        let (mut with, without): (Vec<_>, _) = patterns
            .iter()
            .partition(|pattern| pattern.1 >> commonest & 1 == 1);
        let diagonals = (with.iter()).fold(u64::MAX, |all, it: &(usize, Diagonals)| all & it.1);
        for pattern in &mut with {
            pattern.1 ^= diagonals;
        }
        steps.push(Step::Thin { depth, diagonals });
        plan(with, depth + 1, steps);
        patterns = without;
    }
}

/// Copies the words that have none of some bits, and returns how many they are.
#[inline(always)]
fn thin<I: Isa>(isa: I, from: &[u64], bits: u64, to: &mut [u64]) -> usize {
    let (vectors, mut len) = (from.chunks_exact(I::U64s::LEN), 0);
    let rest = vectors.remainder();
    for words in vectors {
        let words = load::<I, I::U64s>(isa, words);
        let kept = Selection::<I, I::U64s>((words & bits).simd_eq(0));
        kept.store(words, &mut to[len..]);
        len += kept.len();
    }
    for &word in rest {
        to[len] = word;
        len += usize::from(word & bits == 0);
    }
    len
}
