//! The placements of a quarter on the even rows, as one list for the sieve to thin out.

use super::lines::{LineSet, Parity};
use super::list::Placement;
use super::shape::{Diagonals, Field};

/// The diagonals that a placement uses. If the piece has leaps, only those that the sieve sees, and
/// above them the number of its [`Key`].
pub(super) type Lane = Diagonals;

/// Follows the lanes of each minor. No pattern has this bit, so it passes every sieve.
pub(super) const END: Lane = 1 << 63;

/// The sieve's patterns are made of the longest diagonals, as many as fill these bytes.
pub(super) const KEY_BYTES: usize = 4;

const NUMBER_SHIFT: usize = 8 * KEY_BYTES;

/// A bit for each plane that has the lane.
pub(super) type Key = [u64; 1 + LineSet::MOST * LineSet::MOST / 64];

/// The planes of a block, each with the lanes that leave something free: the diagonals, then nothing
/// in particular, and then each square of the other quarter, if the piece has leaps.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a>(pub(super) &'a Field);

impl Layout<'_> {
    /// The plane of the lanes that are in use.
    pub(super) fn in_use(self) -> usize {
        self.0.diagonals.len()
    }

    fn of_square(self, row: usize, column: usize) -> usize {
        self.in_use() + 1 + row * self.0.quarters[Parity::Odd].width + column
    }

    pub(super) fn planes(self) -> usize {
        let rows = self.0.quarters[Parity::Odd].height;
        self.of_square(if self.0.has_leaps { rows } else { 0 }, 0)
    }

    /// The bit of a lane's key that goes into a plane.
    pub(super) fn key_bit(self, plane: usize) -> usize {
        self.0.diagonals.get(plane).copied().unwrap_or(plane)
    }

    /// The one to three planes that all have a lane unless it attacks the first square of that row
    /// of the other quarter. Those for each next square follow them.
    pub(super) fn guarding(self, row: usize) -> Vec<usize> {
        let through = self.0.quarters[Parity::Odd].site(row, 0).diagonals;
        let diagonals = (0..self.in_use()).filter(|&plane| through >> self.key_bit(plane) & 1 == 1);
        diagonals
            .chain(self.0.has_leaps.then(|| self.of_square(row, 0)))
            .collect()
    }
}

/// The lanes of all the minors of a portion, in their order.
pub(super) struct Lanes<'a> {
    pub(super) layout: Layout<'a>,
    pub(super) all: Vec<Lane>,
    /// Only if the piece has leaps.
    keys: Vec<Key>,
}

impl<'a> Lanes<'a> {
    pub(super) fn new(field: &'a Field) -> Self {
        Self {
            layout: Layout(field),
            all: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// With the sieve's copies.
    pub(super) fn bytes(&self) -> usize {
        3 * size_of_val(&*self.all) + size_of_val(&*self.keys)
    }

    pub(super) fn add_minor(&mut self, rows: LineSet, list: &[Placement]) {
        if self.layout.0.has_leaps {
            for &placement in list {
                let number = (self.keys.len() as u64) << NUMBER_SHIFT;
                assert!(number < END, "2³¹ keys would take 80 GiB");
                self.all
                    .push(number | placement.diagonals & ((1 << NUMBER_SHIFT) - 1));
                self.keys.push(self.key_with_leaps(placement, rows));
            }
        } else {
            self.all
                .extend(list.iter().map(|placement| placement.diagonals));
        }
        self.all.push(END);
    }

    fn key_with_leaps(&self, placement: Placement, rows: LineSet) -> Key {
        let mut key = [u64::MAX; _];
        key[0] ^= placement.diagonals;
        for (row, column) in placement.squares(rows) {
            let site = self.layout.0.quarters[Parity::Even].site(row, column);
            for (row, columns) in site.leaps[Parity::Odd].iter().enumerate() {
                for plane in columns.iter().map(|at| self.layout.of_square(row, at)) {
                    key[plane / 64] &= !(1 << (plane % 64));
                }
            }
        }
        key
    }

    /// One word of a lane's key.
    #[inline(always)]
    pub(super) fn key(&self, lane: Lane, word: usize) -> u64 {
        if self.keys.is_empty() {
            !lane
        } else {
            self.keys[(lane >> NUMBER_SHIFT) as usize][word]
        }
    }
}
