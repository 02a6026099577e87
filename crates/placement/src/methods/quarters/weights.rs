//! What a placement of the heavy colour counts for: the light colour's placements in its minor,
//! times the minors that this one stands for.
//!
//! The light colour's lanes lie on the same columns as the heavy colour's queries, so its matrix
//! is transposed on the way. The heavy colour's counts are weighed as they come, and never stored.
//!
//! A query takes one aligned load for the weights of all slots: a line has a byte for each of 64
//! minors, and one starts at every 32nd minor. The high bytes have lines of their own. They are
//! mostly zero, and most of all far from the centre, where the heavy colour has most to count.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u32x16};

use super::blocks::{Route, SLOTS, Slot};
use super::counts::{Counts, Digits, MINORS_A_VECTOR};
use super::folds::Sources;
use super::lines::{Parity, RankedSet};
use super::side::Side;
use crate::simd::bytes::{Lines, Reach, Shuffle, VECTOR_BYTES, Window};
use crate::simd::{Vectors, with_vectors};

pub(super) const WEIGHT_BITS: u32 = u16::BITS;

/// The minors from the start of one line to that of the next.
pub(super) const STRIP: usize = VECTOR_BYTES / 2;

/// Brings each slot of a block its minor's weight, from the lines that start at one strip.
pub(super) struct Gather {
    pub(super) strip: usize,
    pub(super) shuffle: Shuffle,
}

impl Route for Gather {
    fn new(first: Slot<'_>) -> Self {
        Self {
            strip: first.minor / STRIP,
            shuffle: Shuffle::NONE,
        }
    }

    #[inline]
    fn admit(&mut self, slot: Slot<'_>, free: usize, window: Window) -> Option<usize> {
        let from = slot.minor - self.strip * STRIP;
        let in_next_window = (free | (window.bytes() - 1)) + 1;
        let mut places = [free, in_next_window].into_iter();
        places.find(|&place| {
            from < VECTOR_BYTES && place < SLOTS && self.shuffle.try_route(window, from, place)
        })
    }
}

/// What symmetry makes the minors of one even row set weigh.
pub(super) struct Factors {
    /// The mirror weight and the class weight.
    by_minor: Vec<[u16; 2]>,
    sources: Vec<Sources>,
    by_group: Vec<Groups>,
}

/// What goes with a vector of the heavy colour's groups.
#[derive(Clone, Copy, Default)]
struct Groups {
    classes: [u16; MINORS_A_VECTOR],
    /// All bits, for a set whose reversal is its neighbour and not itself.
    is_paired: [u16; MINORS_A_VECTOR],
}

impl Factors {
    /// For the column sets of the heavy colour's lanes, and those of its queries. The further
    /// groups that a join may read weigh nothing, and so do any sets that `only` leaves out.
    pub(super) fn new(
        heavy: &Side<'_>,
        most_groups: usize,
        only: Option<&[Vec<RankedSet>; 2]>,
    ) -> Self {
        let (split, parity) = (heavy.split, heavy.split.lane_parity());
        let class = |parity: Parity, set| {
            let is_wanted = only.is_none_or(|only| only[parity].contains(&set));
            split.class_weight(heavy.even_rows, parity, set) * u16::from(is_wanted)
        };
        let mut by_group = vec![Groups::default(); most_groups.div_ceil(MINORS_A_VECTOR)];
        for (index, &set) in heavy.groups.iter().enumerate() {
            let (groups, at) = (
                &mut by_group[index / MINORS_A_VECTOR],
                index % MINORS_A_VECTOR,
            );
            let reversal = set.lines.reversed((!parity).lines(split.side));
            groups.classes[at] = class(!parity, set);
            groups.is_paired[at] = u16::MAX * u16::from(reversal != set.lines);
        }
        let of_minor = |&set| [split.mirror_weight(set), class(parity, set)];
        let mut by_minor: Vec<_> = heavy.minors.iter().map(of_minor).collect();
        by_minor.resize(by_minor.len().next_multiple_of(STRIP), [0; 2]);
        let mut sources = split.folds.sources(&heavy.lane_columns);
        sources.resize(by_minor.len(), Sources::default());
        Self {
            by_minor,
            sources,
            by_group,
        }
    }
}

/// For each strip, a line for each of the heavy colour's groups.
pub(super) struct Weights {
    vectors: Vectors,
    /// The low bytes and the high ones. They start a strip early, so that each strip lies in two lines.
    bytes: [Lines; 2],
    height: usize,
    /// For each strip, the groups from which on its high bytes are zero.
    high_groups: Vec<usize>,
}

impl Weights {
    pub(super) const BYTES_A_MINOR: usize = 2 * size_of::<u16>();

    pub(super) fn new(vectors: Vectors) -> Self {
        Self {
            vectors,
            bytes: [Lines::new(0), Lines::new(0)],
            height: 0,
            high_groups: Vec::new(),
        }
    }

    /// To zeros, for so many groups and minors.
    pub(super) fn reset(&mut self, groups: usize, minors: usize) {
        let strips = minors.div_ceil(STRIP);
        self.height = groups.next_multiple_of(MINORS_A_VECTOR);
        self.high_groups = vec![0; strips + 1];
        for lines in &mut self.bytes {
            lines.reset((strips + 1) * self.height);
        }
    }

    /// The low and the high bytes of a strip and the next, from one group on.
    #[inline]
    pub(super) fn lines(&self, strip: usize, group: usize) -> [&Reach; 2] {
        let line = (strip + 1) * self.height + group;
        [self.bytes[0].reach(line), self.bytes[1].reach(line)]
    }

    /// The groups from which on those high bytes are zero.
    pub(super) fn high_groups(&self, strip: usize) -> usize {
        self.high_groups[strip].max(self.high_groups[strip + 1])
    }

    /// From the counts' digits, times their factors.
    pub(super) fn fill(&mut self, counts: &mut Counts, factors: &Factors) {
        with_vectors!(self.vectors, simd => {
            for strip in 0..factors.by_minor.len() / STRIP {
                self.fill_strip(simd, counts, factors, strip);
            }
        });
    }

    #[inline(always)]
    fn fill_strip<S: Simd>(
        &mut self,
        simd: S,
        counts: &mut Counts,
        factors: &Factors,
        strip: usize,
    ) {
        let minors = &factors.by_minor.as_chunks().0[strip];
        let sources = &factors.sources.as_chunks().0[strip];
        let (mut high, stale) = (0, self.high_groups[strip]);
        // From the last, so that the high bytes are written for all groups before any that has one.
        for (vector, groups) in factors.by_group.iter().enumerate().rev() {
            let digits = unfold(simd, counts.column(vector), sources, groups);
            let group = vector * MINORS_A_VECTOR;
            for (byte, lines) in self.bytes.iter_mut().enumerate() {
                let lines = &mut lines.all_mut()[strip * self.height + group..];
                let (tile, greatest) = tile(simd, &digits, (minors, &groups.classes), byte);
                transpose(simd, tile, lines.split_at_mut(self.height).into());
                if greatest > u8::MAX.into() {
                    high = high.max(group + MINORS_A_VECTOR);
                }
                if group >= high.max(stale) {
                    break;
                }
            }
        }
        self.high_groups[strip] = high;
    }
}

/// The digits for each minor of a strip, in 32 groups.
#[inline(always)]
fn unfold<S: Simd>(
    simd: S,
    column: &[Digits],
    sources: &[Sources; STRIP],
    groups: &Groups,
) -> [u16x32<S>; STRIP] {
    let is_paired = u16x32::load_array_ref(simd, &groups.is_paired);
    let mut strip = [u16x32::splat(simd, 0); STRIP];
    for (digits, sources) in strip.iter_mut().zip(sources) {
        if let Some(group) = sources.own {
            *digits = u8x64::load_array_ref(simd, &column[group]).bitcast();
        }
        if let Some(group) = sources.reflected {
            let pairs: u32x16<S> = u8x64::load_array_ref(simd, &column[group]).bitcast();
            let swapped: u16x32<S> = (pairs << 16 | pairs >> 16).bitcast();
            *digits += swapped & is_paired | pairs.bitcast::<u16x32<S>>() & !is_paired;
        }
    }
    strip
}

/// One byte of the weights of a strip in 32 groups: for the even and the odd groups, for each four
/// minors, their bytes in each such group.
type Tile<S> = [[u32x16<S>; STRIP / 4]; 2];

/// Also returns the greatest weight.
#[inline(always)]
fn tile<S: Simd>(
    simd: S,
    digits: &[u16x32<S>; STRIP],
    (minors, classes): (&[[u16; 2]; STRIP], &[u16; MINORS_A_VECTOR]),
    byte: usize,
) -> (Tile<S>, u16) {
    let classes = u16x32::load_array_ref(simd, classes);
    let mut greatest = u16x32::splat(simd, 0);
    let mut tile = [[u32x16::splat(simd, 0); STRIP / 4]; 2];
    for four in 0..STRIP / 4 {
        let mut pairs = [u16x32::splat(simd, 0); 2];
        for at in 0..4 {
            let [mirror, class] = minors[4 * four + at];
            let weights = digits[4 * four + at] * (classes.min(class) * mirror);
            greatest = greatest.max(weights);
            pairs[at / 2] |= (weights >> (8 * byte as u32) & 0xff) << (8 * (at % 2) as u32);
        }
        let (first, second): (u32x16<S>, u32x16<S>) = (pairs[0].bitcast(), pairs[1].bitcast());
        tile[0][four] = first & 0xffff | second << 16;
        tile[1][four] = first >> 16 | second & 0xffff_0000;
    }
    (tile, greatest.reduce_max())
}

/// Writes each group's bytes to the second half of one line and the first half of another.
#[inline(always)]
fn transpose<S: Simd>(simd: S, tile: Tile<S>, lines: [&mut [[u8; VECTOR_BYTES]]; 2]) {
    let [before, own] = lines;
    let (before, own) = (&mut before[..MINORS_A_VECTOR], &mut own[..MINORS_A_VECTOR]);
    for (parity, mut rows) in tile.into_iter().enumerate() {
        // Three perfect shuffles of eight rows transpose them.
        for _ in 0..3 {
            let old = rows;
            for at in 0..4 {
                (rows[2 * at], rows[2 * at + 1]) = old[at].interleave(old[at + 4]);
            }
        }
        for (index, row) in rows.iter().enumerate() {
            let halves: [_; 2] = simd.split_u8x64(row.to_bytes()).into();
            for (half, bytes) in halves.iter().enumerate() {
                let group = 4 * index + 2 * half + parity;
                bytes.store_slice(&mut before[group][STRIP..]);
                bytes.store_slice(&mut own[group][..STRIP]);
            }
        }
    }
}
