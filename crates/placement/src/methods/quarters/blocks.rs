//! The placements of a quarter on the even rows, laid across the bits of vectors.
//!
//! A *block* has 512 *lanes*, one for each placement, and a *plane* of 512 bits for each thing that
//! a placement can attack. The eight lanes of a byte are a *slot*. They come from the list of
//! one minor of the quarter, so that a count of the byte's bits belongs to that minor.

use std::ops::Range;

use super::lanes::{END, Lane, Lanes};
use super::room::{Halt, Room};
use super::sieve::Sieve;
use crate::simd::bytes::{Aligned, VECTOR_BYTES, Window};
use crate::simd::matrix::{EMPTY, Matrix, ROW_WORDS, transpose};
use crate::simd::{Vectors, with_vectors};
use menace_base::sort::sort_by_key;

pub(super) const SLOTS: usize = VECTOR_BYTES;
pub(super) const LANES_A_SLOT: usize = 8;
pub(super) const LANES: usize = SLOTS * LANES_A_SLOT;

/// A bit for each lane.
pub(super) type Plane = Aligned<[u8; SLOTS]>;

/// Up to eight lanes of one minor.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub(super) minor: usize,
    lanes: &'a [Lane],
}

/// How the slots of a block meet their minors.
pub(super) trait Route {
    /// Puts the slots, which come by rising minor, in the order in which they are to fill blocks.
    fn arrange(_: &mut Vec<Slot<'_>>) {}

    /// Of a block that starts with this slot.
    fn new(first: Slot<'_>) -> Self;

    /// Gives a slot the first place from `free` on that suits it, if there is one.
    fn admit(&mut self, slot: Slot<'_>, free: usize, window: Window) -> Option<usize>;

    fn heap_bytes(&self) -> usize {
        0
    }
}

pub(super) struct Block<R> {
    pub(super) pattern: usize,
    pub(super) planes: Box<[Plane]>,
    pub(super) route: R,
    /// From its first to its last.
    pub(super) minors: Range<usize>,
}

/// The blocks of every pattern, in the order in which they are best joined.
pub(super) fn blocks<R: Route>(
    lanes: &Lanes<'_>,
    sieve: &Sieve,
    vectors: Vectors,
    room: &mut Room<'_>,
) -> Result<Vec<Block<R>>, Halt> {
    /// Blocks on so many minors run together, so that their weights stay in the cache.
    const STRETCH: usize = 128;
    let (window, mut blocks) = (Window::of(vectors), Vec::new());
    let mut matrices = vec![EMPTY; lanes.layout.planes().div_ceil(64)];
    let mut placed = Vec::new();
    sieve.sift(&lanes.all, vectors, &mut |pattern, kept| {
        let mut slots = slots(kept);
        R::arrange(&mut slots);
        let mut rest = &slots[..];
        while let Some(&first) = rest.first() {
            let (mut route, mut free) = (R::new(first), 0);
            let mut minors = first.minor..first.minor;
            placed.clear();
            for &slot in rest {
                let place = (free < SLOTS).then(|| route.admit(slot, free, window));
                let Some(place) = place.flatten() else { break };
                minors = minors.start.min(slot.minor)..minors.end.max(slot.minor + 1);
                placed.push(place);
                free = place + 1;
            }
            let planes = planes(vectors, lanes, (&placed, rest), &mut matrices);
            room.take(size_of_val(&*planes) + route.heap_bytes() + 2 * size_of::<Block<R>>())?;
            room.check(lanes.bytes())?;
            blocks.push(Block {
                pattern,
                planes,
                route,
                minors,
            });
            rest = &rest[placed.len()..];
        }
        Ok(())
    })?;
    sort_by_key(&mut blocks, |block| {
        (block.minors.start / STRETCH, block.pattern)
    });
    Ok(blocks)
}

fn slots(lanes: &[Lane]) -> Vec<Slot<'_>> {
    let mut slots = Vec::with_capacity(lanes.len() / 4);
    for (minor, lanes) in lanes.split(|&lane| lane == END).enumerate() {
        let eights = lanes.chunks(LANES_A_SLOT);
        slots.extend(eights.map(|lanes| Slot { minor, lanes }));
    }
    slots
}

/// From the first slots and their places. `matrices` is room for each word of the keys.
fn planes(
    vectors: Vectors,
    lanes: &Lanes<'_>,
    (places, slots): (&[usize], &[Slot<'_>]),
    matrices: &mut [Matrix],
) -> Box<[Plane]> {
    for (word, matrix) in matrices.iter_mut().enumerate() {
        *matrix = EMPTY;
        for (place, slot) in places.iter().zip(slots) {
            let rows = &mut matrix[place % ROW_WORDS * LANES_A_SLOT..][..LANES_A_SLOT];
            for (row, &lane) in rows.iter_mut().zip(slot.lanes) {
                row.0[place / ROW_WORDS % ROW_WORDS] = lanes.key(lane, word);
            }
        }
        with_vectors!(vectors, isa => transpose(isa, matrix, u64::MAX));
    }
    let plane = |plane| {
        let words = matrices.as_flattened()[lanes.layout.key_bit(plane)].0;
        let mut plane = Aligned([0; SLOTS]);
        (plane.0).copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        plane
    };
    (0..lanes.layout.planes()).map(plane).collect()
}
