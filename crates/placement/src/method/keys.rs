//! The states of a sweep: keys of one length, numbered in the order in which they were first seen.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

pub(crate) struct Keys {
    words: usize,
    flat: Vec<u64>,
    numbers: HashTable<u32>,
}

impl Keys {
    pub(crate) fn new(words: usize) -> Self {
        Self::with_capacity(words, 0)
    }

    pub(crate) fn with_capacity(words: usize, keys: usize) -> Self {
        Self {
            words,
            flat: Vec::with_capacity(keys * words),
            numbers: HashTable::with_capacity(keys),
        }
    }

    pub(crate) fn words(&self) -> usize {
        self.words
    }

    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.flat[..]) + self.index_bytes()
    }

    pub(crate) fn index_bytes(&self) -> usize {
        self.numbers.allocation_size()
    }

    /// Keeps its room.
    pub(crate) fn clear(&mut self) {
        self.flat.clear();
        self.numbers.clear();
    }

    pub(crate) fn contains(&self, key: &[u64]) -> bool {
        let is_it = |&number: &u32| self.get(number) == key;
        self.numbers.find(hash(key), is_it).is_some()
    }

    pub(crate) fn get(&self, number: u32) -> &[u64] {
        &self.flat[number as usize * self.words..][..self.words]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.flat.chunks_exact(self.words)
    }

    /// The number of the key with these words. A new key gets the next one.
    #[inline]
    pub(crate) fn number(&mut self, key: impl Iterator<Item = u64>) -> u32 {
        let (start, next) = (self.flat.len(), self.len() as u32);
        key.for_each(|word| self.flat.push(word));
        let (flat, words) = (&self.flat, self.words);
        let key_of = |&number: &u32| &flat[number as usize * words..][..words];
        let hash = |number: &u32| hash(key_of(number));
        let is_same = |known: &u32| match words {
            1 => flat[*known as usize] == flat[start],
            _ => key_of(known).iter().eq(&flat[start..]),
        };
        match self.numbers.entry(hash(&next), is_same, hash) {
            Entry::Vacant(place) => *place.insert(next).get(),
            Entry::Occupied(known) => {
                let known = *known.get();
                self.flat.truncate(start);
                known
            }
        }
    }
}

/// Most keys are one word, which is far quicker to hash and compare than a slice.
#[inline]
fn hash(key: &[u64]) -> u64 {
    match key {
        [word] => FixedState::default().hash_one(word),
        _ => FixedState::default().hash_one(key),
    }
}

pub(crate) fn set_bit(key: &mut [u64], bit: usize) {
    key[bit / 64] |= 1 << (bit % 64);
}

pub(crate) fn inside<'a>(key: &'a [u64], mask: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    key.iter().zip(mask).map(|(key, mask)| key & mask)
}

pub(crate) fn outside<'a>(key: &'a [u64], mask: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    key.iter().zip(mask).map(|(key, mask)| key & !mask)
}

pub(crate) fn joined<'a>(a: &'a [u64], b: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    a.iter().zip(b).map(|(a, b)| a | b)
}
