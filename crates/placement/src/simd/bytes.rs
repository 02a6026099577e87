//! Vectors of 64 bytes on every processor: one register of AVX-512, two of AVX2, or four of SSE,
//! NEON or WebAssembly.

use fearless_simd::{Bytes, Simd, SimdBase, i8x64, u8x16, u8x64};

use super::{Isa, Vectors, with_vectors};

pub(crate) const VECTOR_BYTES: usize = 64;

/// Fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

impl Aligned<[u8; VECTOR_BYTES]> {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }
}

/// Lines of 64 bytes, end to end, that a kernel finds by their offsets in bytes. Those have 16 bits
/// and every [`Reach`] is longer than that, so no bounds are checked.
pub(crate) struct Lines {
    bytes: Vec<u8>,
    /// Of the first byte that is aligned.
    start: usize,
}

/// So many lines have an offset of 16 bits.
pub(crate) const LINES_IN_REACH: usize = (1 << 16) / VECTOR_BYTES;

/// With room for a [`Shuffle`]'s window at the last offset.
pub(crate) type Reach = [u8; (1 << 16) + 2 * VECTOR_BYTES];

impl Lines {
    /// Of zeros, with spare room at the end that is never written.
    pub(crate) fn new(lines: usize) -> Self {
        let bytes = vec![0; (lines + 1) * VECTOR_BYTES + size_of::<Reach>()];
        let start = bytes.as_ptr().addr().wrapping_neg() % VECTOR_BYTES;
        Self { bytes, start }
    }

    /// Starts again with so many lines of zeros. Room of about the right size is kept, since fresh
    /// spare room takes longer to zero than a small board's task takes to count.
    pub(crate) fn reset(&mut self, lines: usize) {
        let room = (self.bytes.len() - size_of::<Reach>()) / VECTOR_BYTES - 1;
        if (lines..lines + LINES_IN_REACH).contains(&room) {
            self.all_mut()[..room].fill([0; _]);
        } else {
            *self = Self::new(lines);
        }
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    #[inline(always)]
    pub(crate) fn all_mut(&mut self) -> &mut [[u8; VECTOR_BYTES]] {
        self.bytes[self.start..].as_chunks_mut().0
    }

    #[inline(always)]
    pub(crate) fn reach(&self, line: usize) -> &Reach {
        let bytes = &self.bytes[self.start + line * VECTOR_BYTES..];
        bytes.first_chunk().expect("there is spare room")
    }

    #[inline(always)]
    pub(crate) fn reach_mut(&mut self, line: usize) -> &mut Reach {
        let bytes = &mut self.bytes[self.start + line * VECTOR_BYTES..];
        bytes.first_chunk_mut().expect("there is spare room")
    }
}

/// How far apart the bytes may lie that one instruction can shuffle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Window {
    /// Each 16 bytes of the result come from 16 in a row.
    Quarter,
    /// All of the result comes from 64 in a row.
    Whole,
}

impl Window {
    pub(crate) fn of(vectors: Vectors) -> Self {
        with_vectors!(vectors, isa => Self::for_isa(isa))
    }

    fn for_isa<I: Isa>(_: I) -> Self {
        if I::IS_WIDE {
            Self::Whole
        } else {
            Self::Quarter
        }
    }

    pub(crate) fn bytes(self) -> usize {
        match self {
            Self::Quarter => VECTOR_BYTES / 4,
            Self::Whole => VECTOR_BYTES,
        }
    }
}

/// Makes a vector from the bytes of a line, through a few windows onto it.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle {
    /// Each byte's place in its window, or [`UNROUTED`].
    order: [u8; VECTOR_BYTES],
    starts: [Option<u8>; 4],
}

/// For a byte of the result that has no source, and may get anything.
const UNROUTED: u8 = u8::MAX;

impl Shuffle {
    pub(crate) const NONE: Self = Self {
        order: [UNROUTED; VECTOR_BYTES],
        starts: [None; 4],
    };

    /// Brings a byte of the line to its place in the result, unless that is taken or its window
    /// lies elsewhere. A window starts at the first byte that is routed through it.
    #[inline]
    pub(crate) fn try_route(&mut self, window: Window, from: usize, to: usize) -> bool {
        let width = window.bytes();
        let start = self.starts[to / width].get_or_insert(from.min(VECTOR_BYTES - width) as u8);
        let place = from.wrapping_sub((*start).into());
        let fits = self.order[to] == UNROUTED && place < width;
        if fits {
            self.order[to] = place as u8;
        }
        fits
    }

    #[inline(always)]
    pub(crate) fn load<S: Isa>(&self, simd: S) -> LoadedShuffle<S> {
        LoadedShuffle {
            starts: (self.starts).map(|start| usize::from(start.unwrap_or(0)) % VECTOR_BYTES),
            order: u8x64::load_array_ref(simd, &self.order),
        }
    }
}

/// A [`Shuffle`] in registers.
#[derive(Clone, Copy)]
pub(crate) struct LoadedShuffle<S: Isa> {
    starts: [usize; 4],
    order: u8x64<S>,
}

impl<S: Isa> LoadedShuffle<S> {
    /// All ones for the bytes that have a source.
    #[inline(always)]
    pub(crate) fn routed(&self) -> u8x64<S> {
        let signed: i8x64<S> = self.order.bitcast();
        !(signed >> 7).bitcast::<u8x64<S>>()
    }

    #[inline(always)]
    pub(crate) fn apply(&self, lines: &Reach, offset: u16) -> u8x64<S> {
        let simd = self.order.simd;
        if S::IS_WIDE {
            return line_at(simd, lines, offset).swizzle_dyn(self.order);
        }
        let from = &lines[offset.into()..];
        let low = simd.combine_u8x16(self.quarter(from, 0), self.quarter(from, 1));
        let high = simd.combine_u8x16(self.quarter(from, 2), self.quarter(from, 3));
        simd.combine_u8x32(low, high)
            .swizzle_dyn_within_blocks(self.order)
    }

    #[inline(always)]
    fn quarter(&self, from: &[u8], index: usize) -> u8x16<S> {
        let start = self.starts[index];
        u8x16::from_slice(self.order.simd, &from[start..start + VECTOR_BYTES / 4])
    }
}

#[inline(always)]
fn line_at<S: Simd>(simd: S, lines: &Reach, offset: u16) -> u8x64<S> {
    u8x64::from_slice(simd, &lines[offset.into()..][..VECTOR_BYTES])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_leaves_only_zeros_whether_the_room_is_kept_or_not() {
        let (mut lines, mut len) = (Lines::new(0), 0);
        for next in [40, 40, 3, 40, 41, 2 * LINES_IN_REACH, 1, 0] {
            lines.all_mut()[..len].fill([u8::MAX; _]);
            lines.reset(next);
            len = next;
            assert!(lines.bytes().iter().all(|&byte| byte == 0), "{len}");
            assert_eq!(lines.reach(len).as_ptr().addr() % VECTOR_BYTES, 0);
        }
    }
}
