//! The lanes of a block that attack neither of two squares, for each two rows of the queries.

use std::hint::black_box;

use fearless_simd::{Bytes, Simd, SimdBase, SimdInt, u8x16, u8x64, u16x8, u64x2};

use super::blocks::Plane;
use super::lanes::Layout;
use super::lines::{LineSet, Parity};
use super::queries::{LONGEST_BUNDLE, MOST_TABLES, SLACK, bundle_bytes};
use crate::simd::bytes::{Lines, Reach, VECTOR_BYTES};
use crate::simd::{Isa, Vectors, prefetch, with_vectors};

/// From four bits for each column, 16 for each two: the offset of the query's entry in a table.
#[inline]
pub(super) fn offsets(columns: u64, width: usize) -> u128 {
    const LOWEST: u64 = 0x000f_000f_000f_000f;
    let of_eight = |columns: u32| {
        let mut pairs = u64::from(columns);
        pairs = (pairs | pairs << 16) & 0x0000_ffff_0000_ffff;
        pairs |= pairs << 8;
        ((pairs & LOWEST) + (pairs >> 4 & LOWEST) * width as u64) * VECTOR_BYTES as u64
    };
    u128::from(of_eight(columns as u32)) | u128::from(of_eight((columns >> 32) as u32)) << 64
}

/// The offset of a line of the first table that is zero. No query has it, since it would stand for
/// two pieces in the last column.
pub(super) fn no_lanes(width: usize) -> u16 {
    ((width * width - 1) * VECTOR_BYTES) as u16
}

/// The rows on which the queries stand.
pub(super) struct Rows {
    /// For each, the planes that guard its first square. If they are fewer, the last is repeated.
    guards: [[u16; 3]; LineSet::MOST],
    set: LineSet,
    len: usize,
    width: usize,
    pub(super) tables: usize,
    in_use: usize,
    has_leaps: bool,
}

impl Rows {
    pub(super) fn new(layout: Layout<'_>, rows: LineSet, tables: usize) -> Self {
        let mut guards = [[0; 3]; LineSet::MOST];
        for (guards, row) in guards.iter_mut().zip(rows.iter()) {
            let planes = layout.guarding(row);
            *guards = [0, 1, 2].map(|at: usize| planes[at.min(planes.len() - 1)] as u16);
        }
        Self {
            guards,
            set: rows,
            len: rows.len(),
            width: layout.0.quarters[Parity::Odd].width,
            tables,
            in_use: layout.in_use(),
            has_leaps: layout.0.has_leaps,
        }
    }
}

/// The lines from one table to the next. A constant spares the loops some registers, and this one
/// spreads the tables over the sets of the nearest cache.
const STRIDE: usize = LineSet::MOST.pow(2) + 43;

type Line = [u8; VECTOR_BYTES];

/// One thread's tables, and after them room for the squares of a row.
pub(super) struct Tables {
    lines: Lines,
    /// The rows for which they were filled from the latest block.
    held: Option<LineSet>,
    /// Hidden from the compiler.
    zero: [u16; 8],
}

impl Tables {
    pub(super) fn new() -> Self {
        Self {
            lines: Lines::new(MOST_TABLES * STRIDE + LineSet::MOST),
            held: None,
            zero: black_box([0; 8]),
        }
    }

    /// Before another block.
    #[inline]
    pub(super) fn forget(&mut self) {
        self.held = None;
    }

    /// Keeps those for the first rows, as far as they are the same as last time.
    pub(super) fn fill(&mut self, vectors: Vectors, planes: &[Plane], rows: &Rows) {
        let lines = self.lines.all_mut();
        let kept = match self.held.replace(rows.set) {
            Some(held) if held == rows.set => return,
            Some(held) => held.common_start(rows.set) / 2,
            None => {
                for spare in rows.len.div_ceil(2)..rows.tables {
                    lines[spare * STRIDE] = planes[rows.in_use].0;
                }
                0
            }
        };
        with_vectors!(vectors, simd => fill_quickly(simd, planes, (rows, kept), lines));
        lines[rows.width.pow(2) - 1] = [0; VECTOR_BYTES];
    }

    #[inline(always)]
    pub(super) fn reader<S: Simd, const TABLES: usize>(&self, simd: S) -> Reader<'_, S, TABLES> {
        Reader {
            tables: self
                .lines
                .bytes()
                .first_chunk()
                .expect("there is spare room"),
            zero: u16x8::load_array_ref(simd, &self.zero),
        }
    }
}

pub(super) struct Reader<'a, S: Simd, const TABLES: usize> {
    tables: &'a [u8; MOST_TABLES * STRIDE * VECTOR_BYTES + size_of::<Reach>()],
    zero: u16x8<S>,
}

impl<S: Isa, const TABLES: usize> Reader<'_, S, TABLES> {
    /// Visits each bundle of a run, which comes with its [`SLACK`]: the offset of its line, and for each
    /// slot the lanes that can stand with its queries.
    #[inline(always)]
    pub(super) fn for_each<const QUERIES: usize>(
        &self,
        mut run: &[u8],
        mut visit: impl FnMut(u16, u8x64<S>),
    ) {
        let size = bundle_bytes(TABLES, QUERIES);
        if run.len() < size + SLACK {
            return;
        }
        // Offsets take long to reach the scalar registers, so they set out two bundles early.
        let mut words = words(self.load::<QUERIES>(run));
        let mut next = self.load::<QUERIES>(&run[size..]);
        // Or else the compiler would see through that, and undo it.
        for piece in &mut next[..size.div_ceil(16) * usize::from(S::IS_WIDE)] {
            *piece = black_box(*piece);
        }
        for word in &mut words[..size.div_ceil(8) * usize::from(S::IS_WIDE)] {
            *word = black_box(*word);
        }
        while let Some(bundles) = run.get(..size + SLACK) {
            let later = self.load::<QUERIES>(&bundles[2 * size..]);
            if QUERIES == LONGEST_BUNDLE {
                prefetch(self.zero.simd, bundles.as_ptr().wrapping_add(BYTES_AHEAD));
            }
            let next_words = self::words(next);
            let (line, pairs) = self.count::<QUERIES>(bundles, &words);
            visit(line, pairs);
            (words, next, run) = (next_words, later, &run[size..]);
        }
    }

    #[inline(always)]
    fn count<const QUERIES: usize>(
        &self,
        bundle: &[u8],
        words: &[u64; 2 * PIECES],
    ) -> (u16, u8x64<S>) {
        let simd = self.zero.simd;
        let offset = |at: usize| {
            if S::IS_WIDE {
                (words[at / 4] >> (16 * (at % 4))) as u16
            } else {
                let two = bundle[at / 2 * 4..].first_chunk().expect("there is slack");
                (u32::from_le_bytes(*two) >> (16 * (at % 2))) as u16
            }
        };
        let mut pairs = u8x64::splat(simd, 0);
        for query in 0..QUERIES {
            let mut free = u8x64::splat(simd, u8::MAX);
            for table in 0..TABLES {
                let line = usize::from(offset(1 + query * TABLES + table));
                let table = &self.tables[table * STRIDE * VECTOR_BYTES..];
                free &= u8x64::from_slice(simd, &table[line..][..VECTOR_BYTES]);
            }
            pairs += free.count_ones();
        }
        (offset(0), pairs)
    }

    /// Loads are what the loops are short of, and on Zen 5 a scalar one among those of 512 bits
    /// costs as much as two of them. The hidden zero keeps these words in a vector.
    #[inline(always)]
    fn load<const QUERIES: usize>(&self, bundle: &[u8]) -> [u16x8<S>; PIECES] {
        let mut pieces = [self.zero; PIECES];
        if S::IS_WIDE {
            for at in 0..bundle_bytes(TABLES, QUERIES).div_ceil(16) {
                pieces[at] += u8x16::from_slice(self.zero.simd, &bundle[16 * at..][..16])
                    .bitcast::<u16x8<S>>();
            }
        }
        pieces
    }
}

/// Enough to cover a fetch from the second cache.
const BYTES_AHEAD: usize = 6 * VECTOR_BYTES;

/// Of 16 bytes, in the longest bundle.
const PIECES: usize = bundle_bytes(MOST_TABLES, LONGEST_BUNDLE).div_ceil(16);

#[inline(always)]
fn words<S: Simd>(pieces: [u16x8<S>; PIECES]) -> [u64; 2 * PIECES] {
    let mut words = [0; _];
    for (at, piece) in pieces.into_iter().enumerate() {
        [words[2 * at], words[2 * at + 1]] = piece.bitcast::<u64x2<S>>().into();
    }
    words
}

#[inline(always)]
fn fill_quickly<S: Isa>(simd: S, planes: &[Plane], rows: (&Rows, usize), lines: &mut [Line]) {
    macro_rules! for_widths {
        ($($width:literal)*) => {
            if S::IS_WIDE && !rows.0.has_leaps {
                match rows.0.width {
                    $($width => return fill_from_registers::<S, $width>(simd, planes, rows, lines),)*
                    _ => {}
                }
            }
        };
    }
    for_widths!(9 10 11 12 13 14 15);
    fill(simd, planes, rows, lines);
}

/// Any tables, from the one after those that are kept.
#[inline(always)]
fn fill<S: Isa>(simd: S, planes: &[Plane], (rows, kept): (&Rows, usize), lines: &mut [Line]) {
    let width = rows.width;
    let (lines, squares) = lines.split_at_mut(MOST_TABLES * STRIDE);
    for (index, guards) in rows.guards[..rows.len].iter().enumerate().skip(2 * kept) {
        let table = &mut lines[index / 2 * STRIDE..][..width * width];
        let [a, b, c] = guards.map(|first| &planes[first.into()..][..width]);
        if index % 2 == 0 {
            let is_alone = index + 1 == rows.len;
            let firsts = &mut if is_alone { table } else { &mut *squares }[..width];
            for column in 0..width {
                let free = a[column].load(simd) & b[column].load(simd) & c[column].load(simd);
                free.store_array(&mut firsts[column]);
            }
            continue;
        }
        for column in 0..width {
            let free = a[column].load(simd) & b[column].load(simd) & c[column].load(simd);
            for (entry, first) in table[column * width..].iter_mut().zip(&squares[..width]) {
                (u8x64::load_array_ref(simd, first) & free).store_array(entry);
            }
        }
    }
}

/// The same for a piece without leaps, with a row's squares held in registers.
#[inline(always)]
fn fill_from_registers<S: Isa, const WIDTH: usize>(
    simd: S,
    planes: &[Plane],
    (rows, kept): (&Rows, usize),
    lines: &mut [Line],
) {
    let along = |first: u16| &planes[first.into()..][..WIDTH];
    let tables = lines.as_chunks_mut::<STRIDE>().0;
    for (table, lines) in (kept..).zip(&mut tables[kept..rows.len.div_ceil(2)]) {
        let [a, b, _] = rows.guards[2 * table];
        let mut firsts = [u8x64::splat(simd, 0); WIDTH];
        for (column, first) in firsts.iter_mut().enumerate() {
            *first = along(a)[column].load(simd) & along(b)[column].load(simd);
        }
        let entries = &mut lines.as_chunks_mut::<WIDTH>().0[..WIDTH];
        if 2 * table + 1 == rows.len {
            for (entry, first) in entries[0].iter_mut().zip(firsts) {
                first.store_array(entry);
            }
            return;
        }
        let [a, b, _] = rows.guards[2 * table + 1];
        macro_rules! for_seconds {
            ($($second:literal)*) => {$(
                if let Some(entries) = entries.get_mut($second) {
                    let free = along(a)[$second].load(simd) & along(b)[$second].load(simd);
                    // Stores are what this is short of, and no query has two pieces in a column.
                    for first in 0..WIDTH {
                        if first != $second {
                            (firsts[first] & free).store_array(&mut entries[first]);
                        }
                    }
                }
            )*};
        }
        for_seconds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
    }
}
