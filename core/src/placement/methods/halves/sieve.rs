//! Counts the pairs of an entry and a query that share no bit, without looking at most of them.
//!
//! Entries that have some bit need only meet the queries that lack it. So the sieve peels off the
//! entries with the bit that is most common in both lists, counts them against those fewer queries,
//! and goes on with the rest, until what is left fits a leaf.

use super::keys::{Key, Keys, window};
use super::leaf::{LEAF, Leaf};
use crate::placement::CountError;
use crate::placement::methods::{Context, bits};
use crate::simd::{Isa, Lanes, Words};

/// With fewer queries than this, moving the entries costs more than the look-ups that it saves.
const FEWEST_QUERIES: usize = 256;

/// Keys looked at to judge how common each bit is. The counts must fit a byte.
const SAMPLE: usize = 64;

/// How many keys of a sample have each bit.
type Census<const WORDS: usize> = [[u8; 64]; WORDS];

/// One key to a lane.
type KeyVector<I, const WORDS: usize> = [<I as Isa>::U64s; WORDS];

/// The lists of one depth of the recursion.
struct Peeled<const WORDS: usize> {
    entries: Keys<WORDS>,
    queries: Keys<WORDS>,
}

pub(super) struct Sieve<const WORDS: usize> {
    leaf: Leaf<WORDS>,

    spare: Vec<Peeled<WORDS>>,
    /// A copy of a list that must survive.
    entries: Keys<WORDS>,
}

impl<const WORDS: usize> Sieve<WORDS> {
    pub(super) fn new() -> Self {
        Self {
            leaf: Leaf::new(),

            spare: Vec::new(),
            entries: Keys::new(),
        }
    }

    /// Uses the lists up, but leaves the first as it is if it is `needed_again`.
    pub(super) fn count(
        &mut self,
        isa: impl Isa,
        (kept, needed_again): (&mut Keys<WORDS>, bool),
        other: &mut Keys<WORDS>,
        context: &Context<'_>,
    ) -> Result<u64, CountError> {
        let [ours, theirs] = isa.enabled(
            #[inline(always)]
            || [kept.union(), other.union()],
        );
        let possible = std::array::from_fn(|word| ours[word] & theirs[word]);
        if other.len >= kept.len {
            return self.join(isa, other, kept, possible, context);
        }
        if !needed_again {
            return self.join(isa, kept, other, possible, context);
        }
        let mut entries = std::mem::replace(&mut self.entries, Keys::new());
        entries.len = 0;
        entries.make_room(kept.len);
        kept.give_back(0, &mut entries);
        kept.len = entries.len;
        let pairs = self.join(isa, &mut entries, other, possible, context);
        self.entries = entries;
        pairs
    }

    /// Each level takes a bit out of `possible`, so the recursion is no deeper than a key is long.
    fn join<I: Isa>(
        &mut self,
        isa: I,
        entries: &mut Keys<WORDS>,
        queries: &Keys<WORDS>,
        possible: Key<WORDS>,
        context: &Context<'_>,
    ) -> Result<u64, CountError> {
        let mut pairs = 0;
        let mut peeled = self.spare.pop().unwrap_or_else(|| Peeled {
            entries: Keys::new(),
            queries: Keys::new(),
        });
        let mut of_queries = None;
        while entries.len > LEAF && queries.len >= FEWEST_QUERIES {
            context.check_cancel()?;
            let pattern = isa.enabled(
                #[inline(always)]
                || {
                    let of_queries = match &of_queries {
                        Some(known) => known,
                        None => of_queries.insert(census(isa, queries)),
                    };
                    best_bit(&census(isa, entries), of_queries, entries.len, possible)
                },
            );
            if pattern == [0; WORDS] {
                break;
            }
            let odd_leaf = entries.len % LEAF;
            isa.enabled(
                #[inline(always)]
                || split(isa, entries, pattern, &mut peeled.entries),
            );
            // Every leaf costs the same, so the peeling must not make more of them.
            let found = peeled.entries.len;
            let with_odd_leaf = found
                .checked_sub(odd_leaf)
                .map_or(0, |more| more - more % LEAF + odd_leaf);
            peeled
                .entries
                .give_back(with_odd_leaf.max(found - found % LEAF), entries);
            if peeled.entries.len == 0 {
                break;
            }
            isa.enabled(
                #[inline(always)]
                || avoid(isa, queries, pattern, &mut peeled.queries),
            );
            let possible = std::array::from_fn(|word| possible[word] & !pattern[word]);
            pairs += self.join(isa, &mut peeled.entries, &peeled.queries, possible, context)?;
        }
        self.spare.push(peeled);
        for first in (0..entries.len).step_by(LEAF).filter(|_| queries.len > 0) {
            context.check_cancel()?;
            pairs += self.leaf.count(
                isa,
                (entries, first..entries.len.min(first + LEAF)),
                queries,
                possible,
            );
        }
        Ok(pairs)
    }
}

#[inline(always)]
fn census<I: Isa, const WORDS: usize>(isa: I, keys: &Keys<WORDS>) -> Census<WORDS> {
    let mut census = [[0; 64]; WORDS];
    for (counts, words) in census.iter_mut().zip(&keys.words) {
        let mut sample = [0; SAMPLE];
        for (index, word) in sample.iter_mut().enumerate() {
            *word = words[(index as u64 * keys.len as u64 / SAMPLE as u64) as usize];
        }
        // Each pass counts one bit of every byte.
        for bit in 0..8 {
            let mut sums = I::U64s::splat(isa, 0);
            for lanes in sample.chunks_exact(I::U64s::LEN) {
                let lowest = I::U64s::splat(isa, u64::MAX / 0xff);
                sums = sums.plus(I::U64s::load(isa, lanes).shift_right(bit) & lowest);
            }
            counts[8 * bit as usize..][..8].copy_from_slice(&sums.sum().to_le_bytes());
        }
    }
    census
}

/// The bit that spares the most pairs, among those that enough entries have to fill a leaf.
#[inline(always)]
fn best_bit<const WORDS: usize>(
    of_entries: &Census<WORDS>,
    of_queries: &Census<WORDS>,
    entries: usize,
    possible: Key<WORDS>,
) -> Key<WORDS> {
    let smallest_leaf = if entries < 2 * LEAF {
        entries - LEAF
    } else {
        LEAF
    };
    let fewest = (smallest_leaf + smallest_leaf / 16) * SAMPLE / entries;

    let mut best = 0;
    for word in 0..WORDS {
        for bit in bits(possible[word]) {
            let place = bit % 8 * 8 + bit / 8;
            let with = usize::from(of_entries[word][place]);
            let spared = if with > fewest {
                with * usize::from(of_queries[word][place])
            } else {
                0
            };
            best = best.max(spared * 64 * WORDS + 64 * word + bit);
        }
    }
    std::array::from_fn(|word| {
        u64::from(best >= 64 * WORDS && best / 64 % WORDS == word) << (best % 64)
    })
}

#[inline(always)]
fn load<I: Isa, const WORDS: usize>(
    isa: I,
    words: &[impl AsRef<[u64]>; WORDS],
    first: usize,
) -> KeyVector<I, WORDS> {
    let mut keys = [I::U64s::splat(isa, 0); WORDS];
    for word in 0..WORDS {
        keys[word] = I::U64s::load(isa, &words[word].as_ref()[first..]);
    }
    keys
}

#[inline(always)]
fn shared_bits<I: Isa, const WORDS: usize>(
    isa: I,
    keys: KeyVector<I, WORDS>,
    pattern: Key<WORDS>,
) -> I::U64s {
    let mut shared = I::U64s::splat(isa, 0);
    for word in 0..WORDS {
        shared = shared | (keys[word] & I::U64s::splat(isa, pattern[word]));
    }
    shared
}

/// Moves the entries that have the pattern's bit to another list. The last few, which do not
/// fill a vector, stay whatever they have.
#[inline(always)]
fn split<I: Isa, const WORDS: usize>(
    isa: I,
    entries: &mut Keys<WORDS>,
    pattern: Key<WORDS>,
    matching: &mut Keys<WORDS>,
) {
    let (all, lanes) = (entries.len, I::U64s::LEN);
    matching.make_room(all);
    let (mut stay, mut go) = (0, 0);
    let (mut from, mut to) = (entries.arrays(), matching.arrays());
    for vector in 0..all / lanes {
        let keys = load(isa, &from, vector * lanes);
        let shared = shared_bits(isa, keys, pattern);
        go = push_where::<I, WORDS>((&mut to, go), keys, shared, false);
        stay = push_where::<I, WORDS>((&mut from, stay), keys, shared, true);
    }
    for words in from {
        words.copy_within(all - all % lanes..all, stay);
    }
    (entries.len, matching.len) = (all - go, go);
}

/// Copies the queries that lack the pattern's bit.
#[inline(always)]
fn avoid<I: Isa, const WORDS: usize>(
    isa: I,
    queries: &Keys<WORDS>,
    pattern: Key<WORDS>,
    avoiding: &mut Keys<WORDS>,
) {
    let lanes = I::U64s::LEN;
    avoiding.make_room(queries.len);
    let from = queries.words.each_ref().map(|words| &words[..queries.len]);
    let mut to = avoiding.arrays();
    let mut len = 0;
    for vector in 0..queries.len / lanes {
        let keys = load(isa, &from, vector * lanes);
        let shared = shared_bits(isa, keys, pattern);
        len = push_where::<I, WORDS>((&mut to, len), keys, shared, true);
    }
    for query in queries.len - queries.len % lanes..queries.len {
        let key = from.map(|words| words[query]);
        (0..WORDS).for_each(|word| to[word][len] = key[word]);
        len += usize::from((0..WORDS).all(|word| key[word] & pattern[word] == 0));
    }
    avoiding.len = len;
}

/// Appends the keys in whose lanes `test` is zero, or else is not, and returns the new length.
#[inline(always)]
fn push_where<I: Isa, const WORDS: usize>(
    (to, len): (&mut [&mut [u64]; WORDS], usize),
    keys: KeyVector<I, WORDS>,
    test: I::U64s,
    zero: bool,
) -> usize {
    let (selection, selected) = test.select(zero);
    for word in 0..WORDS {
        keys[word]
            .pack(selection)
            .store(window(to[word], len, I::U64s::LEN));
    }
    len + selected
}
