//! The light colour's placements in each minor, which is one choice of all its rows and columns.
//!
//! A count is kept in 16 bits as its lowest digit, in a base small enough for it to serve as a
//! weight. The rare count that outgrows a digit carries into a second matrix.

use fearless_simd::{Bytes, SimdBase, u8x64, u16x32};

use super::blocks::{LANES_A_SLOT, Route, SLOTS, Slot};
use super::queries::{LONGEST_PART, PARTS_A_ROUND, Part, line_of};
use crate::simd::bytes::{Aligned, Lines, Reach, Shuffle, VECTOR_BYTES, Window};
use crate::simd::{Isa, Vectors, with_vectors};

pub(super) const MINORS_A_VECTOR: usize = SLOTS / 2;

pub(super) const MOST_DIGIT_BITS: u32 = 15;

/// A pass over a round adds two slots of each part to a digit, and carries only afterwards.
const _: () =
    assert!((1 << MOST_DIGIT_BITS) + PARTS_A_ROUND * 2 * LONGEST_PART * LANES_A_SLOT <= 1 << 16);

/// Of 16 bits each.
pub(super) type Digits = [u8; VECTOR_BYTES];

/// Brings up to two slots of a block to each minor of one vector of a row.
struct Pass {
    vector: usize,
    shuffle: Shuffle,
}

/// As many passes as it takes to bring each slot of a block to its minor.
pub(super) struct Scatter(Vec<Pass>);

impl Route for Scatter {
    /// A block with many slots of one minor would need many passes, so minors take turns.
    fn arrange(slots: &mut Vec<Slot<'_>>) {
        let mut arranged = Vec::with_capacity(slots.len());
        let vector = |slot: &Slot<'_>| slot.minor / MINORS_A_VECTOR;
        for slots in slots.chunk_by(|a, b| vector(a) == vector(b)) {
            let mut minors: Vec<_> = slots.chunk_by(|a, b| a.minor == b.minor).collect();
            while !minors.is_empty() {
                minors.retain_mut(|left| {
                    let now;
                    (now, *left) = left.split_at(left.len().min(2));
                    arranged.extend(now);
                    !left.is_empty()
                });
            }
        }
        *slots = arranged;
    }

    fn new(_: Slot<'_>) -> Self {
        Self(Vec::new())
    }

    fn admit(&mut self, slot: Slot<'_>, free: usize, window: Window) -> Option<usize> {
        let vector = slot.minor / MINORS_A_VECTOR;
        let to = 2 * (slot.minor % MINORS_A_VECTOR);
        let take_slot = |pass: &mut Pass| {
            pass.vector == vector && (to..to + 2).any(|to| pass.shuffle.try_route(window, free, to))
        };
        while !self.0.iter_mut().any(take_slot) {
            let shuffle = Shuffle::NONE;
            self.0.push(Pass { vector, shuffle });
        }
        Some(free)
    }

    fn heap_bytes(&self) -> usize {
        self.0.capacity() * size_of::<Pass>()
    }
}

/// Up to [`PARTS_A_ROUND`] parts of one shelf, with the sums after each. They start from zero.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) first_group: usize,
    pub(super) parts: &'a [Part],
    pub(super) sums: &'a Reach,
}

/// What lies above each digit, or nothing while that is zero everywhere. The light colour has at
/// most eight pieces in a quarter, and a chain's sum of sixteen times 8! × 8! fits above any real digit.
pub(super) type Carries = Vec<[u32; MINORS_A_VECTOR]>;

/// Counts that wait for the next sheet of a chain.
#[derive(Default)]
pub(super) struct Saved {
    digits: Vec<Aligned<Digits>>,
    carries: Carries,
}

impl Saved {
    /// Without carries.
    pub(super) const BYTES_A_MINOR: usize = size_of::<u16>();

    pub(super) fn without_carries(self) -> Self {
        Self {
            digits: self.digits,
            carries: Vec::new(),
        }
    }

    pub(super) fn digit_bytes(&self) -> usize {
        self.digits.capacity() * size_of::<Digits>()
    }

    pub(super) fn carry_bytes(&self) -> usize {
        self.carries.capacity() * size_of::<[u32; MINORS_A_VECTOR]>()
    }
}

/// For each 32 minors of a row, a column of vectors with one for each of the light colour's groups.
pub(super) struct Counts {
    vectors: Vectors,
    digits: Lines,
    len: usize,
    height: usize,
    digit_bits: u32,
    carries: Carries,
}

impl Counts {
    pub(super) const BYTES_A_MINOR: usize = size_of::<u16>() + size_of::<u32>();

    pub(super) fn new(vectors: Vectors) -> Self {
        Self {
            vectors,
            digits: Lines::new(0),
            len: 0,
            height: 0,
            digit_bits: MOST_DIGIT_BITS,
            carries: Vec::new(),
        }
    }

    /// To zeros, for so many groups and minors.
    pub(super) fn reset(&mut self, groups: usize, minors: usize, digit_bits: u32) {
        debug_assert!((1..=MOST_DIGIT_BITS).contains(&digit_bits));
        self.len = groups * minors.div_ceil(MINORS_A_VECTOR);
        self.digits.reset(self.len);
        (self.height, self.digit_bits) = (groups, digit_bits);
        self.carries = Vec::new();
    }

    pub(super) fn digit_bits(&self) -> u32 {
        self.digit_bits
    }

    pub(super) fn add(&mut self, Scatter(passes): &Scatter, round: Round<'_>) {
        for Pass { vector, shuffle } in passes {
            let start = vector * self.height + round.first_group;
            let column = self.digits.reach_mut(start);
            let greatest =
                with_vectors!(self.vectors, simd => scatter(simd, column, shuffle, round));
            if greatest >> self.digit_bits != 0 {
                self.carry(&mut round.parts.iter().map(|part| start + line_of(part)));
            }
        }
    }

    /// Replaces what was saved, which keeps its room.
    pub(super) fn save(&mut self, saved: &mut Saved) {
        saved.digits.clear();
        saved.digits.reserve_exact(self.len);
        let digits = self.digits.all_mut()[..self.len].iter();
        saved.digits.extend(digits.map(|&line| Aligned(line)));
        saved.carries.clone_from(&self.carries);
    }

    pub(super) fn add_saved(&mut self, saved: &Saved) {
        let lines = self.digits.all_mut();
        let greatest = with_vectors!(self.vectors, simd => add_lines(simd, lines, &saved.digits));
        if greatest >> self.digit_bits != 0 {
            self.carry(&mut (0..self.len));
        }
        let len = self.carries.len().max(saved.carries.len());
        self.carries.resize(len, [0; _]);
        let sums = self.carries.as_flattened_mut();
        for (sum, carry) in sums.iter_mut().zip(saved.carries.as_flattened()) {
            *sum += carry;
        }
    }

    pub(super) fn clear(&mut self) {
        self.digits.all_mut()[..self.len].fill([0; _]);
        self.carries = Vec::new();
    }

    #[cold]
    fn carry(&mut self, lines: &mut dyn Iterator<Item = usize>) {
        self.carries.resize(self.len, [0; MINORS_A_VECTOR]);
        for at in lines {
            let digits = self.digits.all_mut()[at].as_chunks_mut().0;
            for (digit, carry) in digits.iter_mut().zip(&mut self.carries[at]) {
                let count = u16::from_ne_bytes(*digit);
                *carry += u32::from(count >> self.digit_bits);
                *digit = (count & ((1 << self.digit_bits) - 1)).to_ne_bytes();
            }
        }
    }

    /// What has been carried since the last call.
    pub(super) fn take_carries(&mut self) -> Carries {
        std::mem::take(&mut self.carries)
    }

    /// Takes the next digit of every count from its carry, and says whether there was any.
    pub(super) fn next_digit(&mut self, carries: &mut Carries) -> bool {
        let mut any = false;
        for (digits, carries) in self.digits.all_mut().iter_mut().zip(carries) {
            for (digit, carry) in digits.as_chunks_mut().0.iter_mut().zip(carries) {
                any |= *carry != 0;
                *digit = (*carry as u16 & ((1 << self.digit_bits) - 1)).to_ne_bytes();
                *carry >>= self.digit_bits;
            }
        }
        any
    }

    /// The digits of 32 minors in each group.
    #[inline(always)]
    pub(super) fn column(&mut self, vector: usize) -> &[Digits] {
        &self.digits.all_mut()[vector * self.height..][..self.height]
    }
}

/// Returns the greatest sum.
#[inline(always)]
fn add_lines<S: Isa>(simd: S, sums: &mut [Digits], lines: &[Aligned<Digits>]) -> u16 {
    let mut greatest = u16x32::splat(simd, 0);
    for (sums, line) in sums.iter_mut().zip(lines) {
        let counts = u8x64::load_array_ref(simd, sums).bitcast::<u16x32<S>>()
            + line.load(simd).bitcast::<u16x32<S>>();
        counts.to_bytes().store_array(sums);
        greatest = greatest.max(counts);
    }
    greatest.reduce_max()
}

/// Returns the greatest number that it wrote.
#[inline(always)]
fn scatter<S: Isa>(simd: S, column: &mut Reach, shuffle: &Shuffle, round: Round<'_>) -> u16 {
    let shuffle = shuffle.load(simd);
    let routed = shuffle.routed();
    let mut before = u8x64::splat(simd, 0);
    let mut greatest = u16x32::splat(simd, 0);
    let mut offset = 0u16;
    macro_rules! add {
        ($line:expr) => {{
            let sums = shuffle.apply(round.sums, offset);
            let digits = &mut column[usize::from($line)..][..VECTOR_BYTES];
            let pairs = simd.pairwise_widening_add_u8x64((sums - before) & routed);
            let counts = u8x64::from_slice(simd, digits).bitcast::<u16x32<S>>() + pairs;
            counts.to_bytes().store_slice(digits);
            (before, greatest) = (sums, greatest.max(counts));
            offset += VECTOR_BYTES as u16;
        }};
    }
    // Four at a load, since loads are what the loop is short of.
    let in_fours = if S::IS_WIDE {
        round.parts.len() / 4 * 4
    } else {
        0
    };
    let (fours, rest) = round.parts.split_at(in_fours);
    for &four in fours.as_flattened().as_chunks().0 {
        for at in 0..4 {
            add!((u64::from_le_bytes(four) >> (16 * at)) as u16);
        }
    }
    for &part in rest {
        add!(u16::from_le_bytes(part));
    }
    greatest.reduce_max()
}
