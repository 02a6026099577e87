//! The states between two steps: a hash table whose places hold a key and then its ways.
//!
//! The hash is a sum of products, so keys that change alike move by the same distance in the table.
//! A step that reads one layer in order therefore writes the next in a few streams, which the
//! cache can follow.

use super::step::Key;
use crate::method::ways::{Format, Overflow};
use menace_base::bits::BitSet;

/// A multiplier with no pattern in its bits, for each half of each word of a key. Whole words would
/// do badly, since a high bit sees only the lowest few of its multiplier.
const fn multiplier(half: usize) -> u64 {
    let mixed = (half as u64 + 1).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 31).wrapping_mul(0x94d0_49bb_1331_11eb) | 1
}

/// Why a layer took no more.
pub(super) enum Refusal {
    Full,
    Overflow,
}

/// Ways that reach a key with so many more pieces.
pub(super) struct Arrival<'a, const WORDS: usize> {
    pub(super) key: Key<WORDS>,
    pub(super) ways: &'a [u64],
    pub(super) pieces: usize,
}

pub(super) struct Layer<const WORDS: usize> {
    words: Vec<u64>,
    pub(super) format: Format,
    stride: usize,
    places: usize,
    len: usize,
}

impl<const WORDS: usize> Layer<WORDS> {
    pub(super) fn new(format: Format) -> Self {
        Self {
            words: Vec::new(),
            format,
            stride: WORDS + format.words(),
            places: 0,
            len: 0,
        }
    }

    pub(super) fn bytes_a_place(format: Format) -> usize {
        8 * (WORDS + format.words())
    }

    /// Empties it, and keeps its memory if that is about right.
    pub(super) fn reset(&mut self, format: Format, places: usize) {
        (self.format, self.stride) = (format, WORDS + format.words());
        (self.places, self.len) = (places, 0);
        let words = places * self.stride;
        self.words.clear();
        if words > self.words.capacity() {
            self.words = Vec::new();
            self.words.reserve_exact(words);
        }
        self.words.resize(words, 0);
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.words.capacity()
    }

    #[inline]
    fn key_in(place: &[u64]) -> Key<WORDS> {
        BitSet(*place.first_chunk().expect("a place starts with its key"))
    }

    #[inline]
    pub(super) fn states(&self) -> impl Iterator<Item = (Key<WORDS>, &[u64])> {
        let used = self
            .words
            .chunks_exact(self.stride)
            .filter(|place| place[0] != 0);
        used.map(|place| (Self::key_in(place), &place[WORDS..]))
    }

    /// The first word of the place where the search for a key begins.
    #[inline]
    fn home(&self, key: Key<WORDS>) -> usize {
        let half = |half: usize| u64::from((key.0[half / 2] >> (half % 2 * 32)) as u32);
        let products = (0..2 * WORDS).map(|index| half(index).wrapping_mul(multiplier(index)));
        let hash = products.fold(0, u64::wrapping_add);
        ((u128::from(hash) * self.places as u128) >> 64) as usize * self.stride
    }

    /// Where the key is, or the empty place where it belongs.
    #[inline]
    fn find(&self, key: Key<WORDS>) -> usize {
        let mut start = self.home(key);
        while self.words[start] != 0 && Self::key_in(&self.words[start..]) != key {
            start += self.stride;
            if start == self.words.len() {
                start = 0;
            }
        }
        start
    }

    pub(super) fn contains(&self, key: Key<WORDS>) -> bool {
        self.words[self.find(key)] != 0
    }

    /// Reads all their places first, so that the cache misses overlap.
    pub(super) fn add(&mut self, arrivals: &[Arrival<'_, WORDS>]) -> Result<(), Refusal> {
        let last = self.words.len() - 1;
        let homes = arrivals.iter().map(|arrival| self.home(arrival.key));
        let two_lines = |home: usize| self.words[home] ^ self.words[last.min(home + 7)];
        std::hint::black_box(homes.map(two_lines).fold(0, |all, word| all ^ word));
        for &Arrival { key, ways, pieces } in arrivals {
            let start = self.find(key);
            let (own_key, sum) = self.words[start..start + self.stride].split_at_mut(WORDS);
            let fresh = own_key[0] == 0;
            own_key.copy_from_slice(&key.0);
            self.len += usize::from(fresh);
            // Beyond this the runs of used places grow long.
            if 8 * self.len > 7 * self.places {
                return Err(Refusal::Full);
            }
            (self.format.add(sum, fresh, ways, pieces)).map_err(|Overflow| Refusal::Overflow)?;
        }
        Ok(())
    }

    /// Adds a state that is known to fit.
    pub(super) fn put(&mut self, key: Key<WORDS>, ways: &[u64]) {
        let added = self.add(&[Arrival {
            key,
            ways,
            pieces: 0,
        }]);
        debug_assert!(added.is_ok());
    }
}
