//! Rows and columns, taken by parity.

use std::ops::{Index, Not};

use menace_base::bits::bits;

/// The even lines of the board, or the odd ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub(super) const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    /// How many such lines a side of the board has.
    pub(super) fn lines(self, side: usize) -> usize {
        (side + 1 - self as usize) / 2
    }

    /// The place on the board of the line that comes at `index` among its like.
    pub(super) fn line(self, index: usize) -> usize {
        2 * index + self as usize
    }
}

impl Not for Parity {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }
}

impl<T> Index<Parity> for [T; 2] {
    type Output = T;

    fn index(&self, parity: Parity) -> &T {
        &self[parity as usize]
    }
}

/// Some rows, or some columns, of one parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineSet(u16);

impl LineSet {
    /// Half of the largest side.
    pub(super) const MOST: usize = 16;

    pub(super) const EMPTY: Self = Self(0);

    /// Every set of `size` among so many lines.
    pub(super) fn all(lines: usize, size: usize) -> impl Iterator<Item = Self> {
        (0..1u32 << lines)
            .filter(move |set| set.count_ones() as usize == size)
            .map(|set| Self(set as u16))
    }

    /// Below 2 to the number of lines.
    pub(super) fn number(self) -> usize {
        self.0.into()
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        bits(self.0)
    }

    pub(super) fn contains(self, line: usize) -> bool {
        self.0 >> line & 1 == 1
    }

    pub(super) fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// How many lines, from the first, two sets have alike before they differ.
    #[inline]
    pub(super) fn common_start(self, other: Self) -> usize {
        let different = self.0 ^ other.0;
        (self.0 & !different & different.wrapping_sub(1)).count_ones() as usize
    }

    pub(super) fn without(self, line: usize) -> Self {
        Self(self.0 & !(1 << line))
    }

    pub(super) fn complement(self, lines: usize) -> Self {
        Self(self.0 ^ ((1u32 << lines) - 1) as u16)
    }

    /// Each line goes to the one before, and the first to the last.
    pub(super) fn rotated(self, lines: usize) -> Self {
        Self(self.0 >> 1 | (self.0 & 1) << (lines - 1))
    }

    pub(super) fn reversed(self, lines: usize) -> Self {
        Self(self.0.reverse_bits() >> (Self::MOST - lines))
    }
}

impl FromIterator<usize> for LineSet {
    fn from_iter<I: IntoIterator<Item = usize>>(lines: I) -> Self {
        Self(lines.into_iter().fold(0, |set, line| set | 1 << line))
    }
}

/// A set of lines, with what orders it among its like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RankedSet {
    pub(super) class: Class,
    pub(super) lines: LineSet,
}

/// What no symmetry or step of a necklace changes about a set: the moment and the lines of
/// the greatest of its images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class(pub(super) u32, pub(super) LineSet);
