//! Makes the keys of a half without backtracking.
//!
//! A way to fill a half is a split of its columns, and one entry of each band such that their seams
//! share no bit. One near entry is tested against a vector of far ones.

use fearless_simd::prelude::*;

use super::bands::{Band, Bands};
use super::keys::{Key, Keys, window};
use super::shape::Shape;
use super::splits::{Split, Splitter};
use super::tasks::Task;
use crate::simd::{self, Isa, Selection, Vectors, extract_bits, load, store, with_vectors};
use menace_base::bits::bits;

/// The tables lie in the L3 cache at best. This is how many splits ahead their entries are asked for.
const LOOK_AHEAD: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Top,
    Bottom,
}

/// Makes one half's keys for task after task, in one or more portions each.
pub(super) struct Half<'a, const WORDS: usize> {
    shape: &'a Shape,
    side: Side,
    vectors: Vectors,
    splitter: Splitter,
    /// Those still to do.
    splits: Vec<Split>,
    /// For each exposed row, what a piece in each column adds to the key.
    leap_keys: Vec<[Key<WORDS>; 32]>,
    /// The near entries of one split, with those bits.
    near_keys: Vec<Key<WORDS>>,
    /// Their seams, if those are packed.
    near_seams: Vec<u64>,
}

impl<'a, const WORDS: usize> Half<'a, WORDS> {
    pub(super) fn new(shape: &'a Shape, side: Side, vectors: Vectors) -> Self {
        Self {
            shape,
            side,
            vectors,
            splitter: Splitter::new(shape),
            splits: Vec::new(),
            leap_keys: vec![[[0; WORDS]; 32]; shape.exposed_rows().next_multiple_of(2)],
            near_keys: vec![[0; WORDS]; (1..=shape.near_rows).product()],
            near_seams: vec![0; (1..=shape.near_rows).product()],
        }
    }

    pub(super) fn start(&mut self, bands: &Bands, task: &Task) {
        let (shape, side) = (self.shape, self.side);
        let columns = if side == Side::Top {
            task.top
        } else {
            task.bottom
        };
        let by_pext = self.vectors.extracts_fast();
        with_vectors!(self.vectors, isa => {
            self.splitter.split(shape, bands, columns, &mut self.splits);
            for (row, keys) in self.leap_keys[..shape.exposed_rows()].iter_mut().enumerate() {
                for column in bits(columns) {
                    let key = leap_key((isa, by_pext), shape, task, side, (row, column));
                    for (word, part) in keys[column].iter_mut().enumerate() {
                        *part = (key >> (64 * word)) as u64;
                    }
                }
            }
        });
    }

    /// Replaces the keys by about `portion` more, or fewer at the end. Returns false if there are none.
    pub(super) fn next_portion(
        &mut self,
        bands: &Bands,
        keys: &mut Keys<WORDS>,
        portion: usize,
    ) -> bool {
        keys.len = 0;
        if self.shape.reach == 0 {
            with_vectors!(self.vectors, isa => self.make::<_, 1, false>(isa, bands, keys, portion));
        } else if self.shape.packs_seams() {
            with_vectors!(self.vectors, isa => self.make::<_, 1, true>(isa, bands, keys, portion));
        } else {
            with_vectors!(self.vectors, isa => self.make::<_, 2, true>(isa, bands, keys, portion));
        }
        keys.len > 0
    }

    pub(super) fn has_more(&self) -> bool {
        !self.splits.is_empty()
    }

    /// A seam has two words if the piece leaps and it is not packed, and else one. `LEAPS` is a
    /// constant since a small board has so few entries to a split that a branch for each shows.
    #[inline(always)]
    fn make<I: Isa, const SEAM: usize, const LEAPS: bool>(
        &mut self,
        isa: I,
        bands: &Bands,
        keys: &mut Keys<WORDS>,
        portion: usize,
    ) {
        let projection = Projection::new(isa, self.shape);
        let by_pext = self.vectors.extracts_fast();
        while let Some(split) = self.splits.pop_if(|_| keys.len < portion) {
            if let Some(&coming) = self.splits.get(self.splits.len().wrapping_sub(LOOK_AHEAD)) {
                prefetch::<SEAM, LEAPS>(isa, bands, coming);
            }
            keys.make_room(keys.len + split.near().len() * split.far().len());
            let near = &bands.near;
            let mut seams = [
                &near.seams[0][split.near()],
                &near.seams[SEAM - 1][split.near()],
            ];
            if SEAM == 1 && LEAPS {
                self.pack_seams((isa, by_pext), bands, split);
            }
            let near_keys = if WORDS == 1 && !LEAPS {
                near.keys[split.near()].as_chunks().0
            } else {
                self.add_leaps(bands, split);
                &self.near_keys
            };
            if SEAM == 1 && LEAPS {
                seams[0] = &self.near_seams[..seams[0].len()];
            }
            combine::<I, SEAM, WORDS>(
                isa,
                &projection,
                (&bands.far, split),
                (seams, near_keys),
                keys,
            );
        }
        if self.side == Side::Bottom && keys.len > 0 {
            self.exchange_diagonals(
                isa,
                &mut keys.words[0][..keys.len.next_multiple_of(I::U64s::LEN)],
            );
        }
    }

    #[inline(always)]
    fn pack_seams(&mut self, (isa, by_pext): (impl Isa, bool), bands: &Bands, split: Split) {
        let [diagonals, leaps] = &bands.near.seams;
        let entries = diagonals[split.near()].iter().zip(&leaps[split.near()]);
        let squares = self.shape.in_exposed_rows(split.far_columns);
        let first_square = 2 * self.shape.crossing(0);
        for (seam, (diagonals, &leaps)) in self.near_seams.iter_mut().zip(entries) {
            *seam = diagonals | extract_bits(isa, by_pext, leaps, squares) << first_square;
        }
    }

    #[inline(always)]
    fn add_leaps(&mut self, bands: &Bands, split: Split) {
        let (near, keys) = (&bands.near, &mut self.near_keys[..split.near().len()]);
        for (key, &diagonals) in keys.iter_mut().zip(&near.keys[split.near()]) {
            *key = [0; WORDS];
            key[0] = diagonals;
        }
        // Two rows at a time, which is all that a knight needs.
        for (pair, [first, second]) in self.leap_keys.as_chunks().0.iter().enumerate() {
            for (key, columns) in keys.iter_mut().zip(&near.columns[split.near()]) {
                let columns = (columns >> (16 * pair)) as usize;
                for word in 0..WORDS {
                    key[word] |= first[columns % 32][word] | second[(columns >> 8) % 32][word];
                }
            }
        }
    }

    /// What runs rightward from the bottom half comes from the right into the top half.
    #[inline(always)]
    fn exchange_diagonals<I: Isa>(&self, isa: I, words: &mut [u64]) {
        let crossing = self.shape.crossing(self.shape.gap()) as u32;
        let one_direction = I::U64s::splat(isa, (1 << crossing) - 1);
        for lanes in words.chunks_exact_mut(I::U64s::LEN) {
            let keys = load::<I, I::U64s>(isa, lanes);
            let difference = (keys ^ (keys >> crossing)) & one_direction;
            store(keys ^ difference ^ (difference << crossing), lanes);
        }
    }
}

/// The exposed squares of the bottom half that a piece stands on or leaps to. Only the bottom's own
/// columns have a bit.
#[inline(always)]
fn leap_key(
    (isa, by_pext): (impl Isa, bool),
    shape: &Shape,
    task: &Task,
    side: Side,
    (row, column): (usize, usize),
) -> u128 {
    let mut key = 0;
    for exposed in 0..shape.exposed_rows() {
        let squares = match side {
            Side::Top => shape.leapt_on(column, row + 1 + shape.gap() + exposed),
            Side::Bottom => u32::from(exposed == row) << column,
        };
        let first = 2 * shape.crossing(shape.gap()) + exposed * shape.half();
        key |= u128::from(extract_bits(
            isa,
            by_pext,
            squares.into(),
            task.bottom.into(),
        )) << first;
    }
    key
}

#[inline(always)]
fn prefetch<const SEAM: usize, const LEAPS: bool>(isa: impl Isa, bands: &Bands, split: Split) {
    const WORDS_A_LINE: usize = 8;
    let Bands { near, far, .. } = bands;
    let ask_for = |words: &[u64], index| simd::prefetch(isa, words.as_ptr().wrapping_add(index));
    // Four lines at a time, so that the loop's end is more often foreseen.
    for first in split.far().step_by(4 * WORDS_A_LINE) {
        for line in 0..5 {
            for word in 0..SEAM {
                ask_for(&far.seams[word], first + line * WORDS_A_LINE);
            }
        }
    }
    for entry in [split.near().start, split.near().end - 1] {
        ask_for(&near.keys, entry);
        ask_for(&near.seams[0], entry);
        if LEAPS {
            ask_for(&near.seams[1], entry);
            ask_for(&near.columns, entry);
        }
    }
}

/// Appends the key of every near and far entry that go together.
#[inline(always)]
fn combine<I: Isa, const SEAM: usize, const WORDS: usize>(
    isa: I,
    projection: &Projection<I>,
    (far, split): (&Band, Split),
    (near_seams, near_keys): ([&[u64]; 2], &[Key<WORDS>]),
    keys: &mut Keys<WORDS>,
) {
    /// From index 8 - n, it fills all lanes but the first n. Every near entry has a diagonal to clash with.
    static PAST_THE_END: [u64; 16] = [0, 0, 0, 0, 0, 0, 0, 0, !0, !0, !0, !0, !0, !0, !0, !0];
    // Two narrow vectors share the loop's overhead.
    let lanes = I::U64s::LEN;
    let vectors = if lanes < 8 { 2 } else { 1 };
    let step = vectors * lanes;
    let near_keys = &near_keys[..near_seams[0].len()];
    let mut len = keys.len;
    let out = keys.arrays();
    let mut first = split.far().start;
    while first < split.far().end {
        let padding = &PAST_THE_END[8 - (split.far().end - first).min(8)..][..step];
        let far_seams = [
            &far.seams[0][first..first + step],
            &far.seams[SEAM - 1][first..first + step],
        ];
        let [mut diagonals, mut leaps, mut far_keys] = [[I::U64s::splat(isa, 0); 2]; 3];
        for vector in 0..vectors {
            let lane = vector * lanes;
            diagonals[vector] = load::<I, I::U64s>(isa, &far_seams[0][lane..])
                | load::<I, I::U64s>(isa, &padding[lane..]);
            leaps[vector] = load::<I, I::U64s>(isa, &far_seams[1][lane..]);
            far_keys[vector] = projection.key_of(diagonals[vector]);
        }
        for index in 0..near_keys.len() {
            let mut found = 0;
            let (near_key, near_seam) = (
                near_keys[index],
                [near_seams[0][index], near_seams[1][index]],
            );
            for vector in 0..vectors {
                let mut clash = diagonals[vector] & near_seam[0];
                if SEAM > 1 {
                    clash |= leaps[vector] & near_seam[1];
                }
                let fitting = Selection::<I, I::U64s>(clash.simd_eq(0));
                fitting.store(
                    far_keys[vector] | near_key[0],
                    &mut window(out[0], len, step)[found..],
                );
                for word in 1..WORDS {
                    store(
                        I::U64s::splat(isa, near_key[word]),
                        &mut window(out[word], len, step)[found..],
                    );
                }
                found += fitting.len();
            }
            len += found;
        }
        first += step;
    }
    keys.len = len;
}

/// Follows a far entry's diagonals from the seam, across the near band, to the middle.
struct Projection<I: Isa> {
    /// For each direction, the diagonals that stay on the board, and by how many bits they move.
    rightward: (I::U64s, u32),
    leftward: (I::U64s, u32),
}

impl<I: Isa> Projection<I> {
    #[inline(always)]
    fn new(isa: I, shape: &Shape) -> Self {
        let (crossing, rows, gap) = (shape.crossing(shape.gap()), shape.near_rows, shape.gap());
        let staying = (1 << (crossing - rows)) - 1;
        Self {
            rightward: (I::U64s::splat(isa, staying), rows as u32),
            leftward: (
                I::U64s::splat(isa, staying << crossing),
                (rows + 2 * gap) as u32,
            ),
        }
    }

    #[inline(always)]
    fn key_of(&self, seams: I::U64s) -> I::U64s {
        ((seams & self.rightward.0) << self.rightward.1)
            | ((seams >> self.leftward.1) & self.leftward.0)
    }
}
