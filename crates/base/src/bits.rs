//! Words as sets of small numbers.

use std::ops::{BitAnd, BitOr, Sub};

/// The indices of the set bits, lowest first.
#[inline]
pub fn bits(set: impl Into<u128>) -> impl Iterator<Item = usize> {
    let set = set.into();
    // By halves, as a step through 128 bits at once costs twice as much.
    let (mut low, mut high, mut base) = (set as u64, (set >> 64) as u64, 0);
    std::iter::from_fn(move || {
        if low == 0 {
            if high == 0 {
                return None;
            }
            (low, high, base) = (high, 0, 64);
        }
        let index = base + low.trailing_zeros() as usize;
        low &= low - 1;
        Some(index)
    })
}

/// A set of numbers below a fixed bound. Two sets that meet in an operation have the same bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitSet<Words = Vec<u64>>(pub Words);

/// A set of numbers below 64 · `WORDS`, which can live in registers.
pub type Mask<const WORDS: usize> = BitSet<[u64; WORDS]>;

impl BitSet {
    pub fn empty(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    pub fn full(bound: usize) -> Self {
        let mut words = vec![u64::MAX; bound.div_ceil(64)];
        if let Some(last) = words.last_mut() {
            *last >>= bound.wrapping_neg() % 64;
        }
        Self(words)
    }

    pub fn of(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(bound);
        for member in members {
            set.insert(member);
        }
        set
    }
}

impl<Words: AsRef<[u64]>> BitSet<Words> {
    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0.as_ref()[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        let mut len = 0;
        for word in self.0.as_ref() {
            len += word.count_ones() as usize;
        }
        len
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    /// In rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        Members {
            words: self.0.as_ref(),
            next_word: 0,
            rest: 0,
        }
    }

    /// How many members the two share.
    #[inline]
    pub fn common(&self, other: &Self) -> usize {
        let words = self.0.as_ref().iter().zip(other.0.as_ref());
        words.map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        let mut words = self.0.as_ref().iter().zip(other.0.as_ref());
        words.all(|(a, b)| a & !b == 0)
    }
}

impl<Words: AsRef<[u64]> + AsMut<[u64]>> BitSet<Words> {
    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0.as_mut()[number / 64] |= 1 << (number % 64);
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0.as_mut()[number / 64] &= !(1 << (number % 64));
    }

    #[inline]
    pub fn unite(&mut self, other: &Self) {
        self.join(other, |own, other| own | other);
    }

    #[inline]
    pub fn subtract(&mut self, other: &Self) {
        self.join(other, |own, other| own & !other);
    }

    #[inline]
    fn join(&mut self, other: &Self, join: impl Fn(u64, u64) -> u64) {
        for (own, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *own = join(*own, other);
        }
    }
}

struct Members<'a> {
    words: &'a [u64],
    next_word: usize,
    /// What is left of the word before that.
    rest: u64,
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.rest == 0 {
            self.rest = *self.words.get(self.next_word)?;
            self.next_word += 1;
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(64 * (self.next_word - 1) + bit)
    }
}

impl<const WORDS: usize> Mask<WORDS> {
    pub fn single(member: usize) -> Self {
        let mut mask = Self::default();
        mask.insert(member);
        mask
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Itself or nothing, without a branch.
    #[inline]
    #[must_use]
    pub fn only_if(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    /// Each member plus one. None may be the last of its word.
    #[inline]
    #[must_use]
    pub fn successors(mut self) -> Self {
        for word in &mut self.0 {
            *word <<= 1;
        }
        self
    }
}

impl<const WORDS: usize> Default for Mask<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> FromIterator<usize> for Mask<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut mask = Self::default();
        for member in members {
            mask.insert(member);
        }
        mask
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $join:expr;)*) => {$(
        impl<const WORDS: usize> $trait for Mask<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.join(&other, $join);
                self
            }
        }
    )*};
}

operators! {
    BitAnd bitand |own, other| own & other;
    BitOr bitor |own, other| own | other;
    Sub sub |own, other| own & !other;
}

#[cfg(test)]
mod tests {
    use super::BitSet;

    #[test]
    fn a_full_set_has_each_number_below_its_bound() {
        for bound in 0..200 {
            assert_eq!(BitSet::full(bound), BitSet::of(bound, 0..bound));
        }
    }
}
