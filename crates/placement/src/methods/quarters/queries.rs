//! The placements of a quarter on the odd rows, in the form in which they question a block.
//!
//! A query is an offset of 16 bits into each of the [`tables`](super::tables). A few from one list,
//! under one pattern, make a *bundle*: the offset of the line of weights or of sums that they share,
//! and then the queries.
#![expect(clippy::similar_names, reason = "`shelf` is not `self`")]

use std::ops::Range;

use super::blocks::LANES_A_SLOT;
use super::lines::LineSet;
use super::shape::Role;
use crate::simd::bytes::{LINES_IN_REACH, VECTOR_BYTES};
use crate::simd::{Vectors, prefetch_far, with_vectors};

pub(super) const MOST_TABLES: usize = LineSet::MOST / 2;

/// The groups whose lines an offset can tell apart. Each such *shelf* has its own files.
pub(super) const SHELF: usize = LINES_IN_REACH;

/// The end of a loop whose length varies would be mispredicted. So the heavy colour has a run of
/// bundles for each length, and the light colour's are all padded to this one.
pub(super) const LONGEST_BUNDLE: usize = 3;

/// So many of the light colour's queries are added up in a byte.
pub(super) const LONGEST_PART: usize = 10 * LONGEST_BUNDLE;

const _: () = assert!(LONGEST_PART * LANES_A_SLOT <= u8::MAX as usize);

/// So many parts are counted before their sums are taken away. Their sums should stay in the
/// nearest cache beside the tables.
pub(super) const PARTS_A_ROUND: usize = 64;

/// One for each two pieces, or more, so that few kernels are compiled.
pub(super) fn tables_for(role: Role, pieces: usize) -> usize {
    match (role, pieces.div_ceil(2)) {
        (Role::Light, tables) => tables.max(2),
        (Role::Heavy, tables @ ..=5) => tables.max(3),
        (Role::Heavy, _) => MOST_TABLES,
    }
}

pub(super) const fn bundle_bytes(tables: usize, queries: usize) -> usize {
    size_of::<u16>() * (1 + tables * queries)
}

/// Bundles are read two ahead and 16 bytes at a time, so each run comes with this many bytes beyond its end.
pub(super) const SLACK: usize = 2 * bundle_bytes(MOST_TABLES, LONGEST_BUNDLE) + 14;

/// Bundles of each length, the longest first.
pub(super) type Runs<'a> = [&'a [u8]; LONGEST_BUNDLE];

/// The line with which a bundle starts.
#[inline]
pub(super) fn line_of(bundle: &[u8]) -> usize {
    usize::from(u16::from_le_bytes([bundle[0], bundle[1]])) / VECTOR_BYTES
}

#[inline]
pub(super) fn set_line(bundle: &mut [u8], line: usize) {
    bundle[..2].copy_from_slice(&((line * VECTOR_BYTES) as u16).to_le_bytes());
}

/// A *part* is the light colour's bundles that one pattern has from one list, or as many of those as
/// a byte can count. This is the offset of its group's line on the shelf.
pub(super) type Part = [u8; 2];

/// With the end of its last bundle.
pub(super) const BYTES_A_PART: usize = size_of::<Part>() + size_of::<u32>();

/// Where bundles lie. A *file* has those of one pattern and one shelf, in a *run* for each length,
/// the longest first. A run has them list after list, and can be entered at each *band* of lists.
#[derive(Clone, Copy, Default)]
pub(super) struct Filing {
    shelves: usize,
    /// On a shelf.
    bands: usize,
    /// The logarithm of the groups in a band.
    band_bits: u32,
}

impl Filing {
    pub(super) fn new(role: Role, groups: usize) -> Self {
        /// More would let a join skip a little more, and take longer to file.
        const BANDS: usize = 64;
        let band = match role {
            Role::Light => SHELF,
            Role::Heavy => groups.div_ceil(BANDS).next_power_of_two(),
        };
        Self {
            shelves: groups.div_ceil(SHELF),
            bands: groups.min(SHELF).div_ceil(band),
            band_bits: band.ilog2(),
        }
    }

    /// The number of a run's first band.
    #[inline]
    pub(super) fn run(self, pattern: usize, shelf: usize, queries: usize) -> usize {
        ((pattern * self.shelves + shelf + 1) * LONGEST_BUNDLE - queries) * self.bands
    }

    #[inline]
    pub(super) fn band(self, pattern: usize, group: usize, queries: usize) -> usize {
        self.run(pattern, group / SHELF, queries) + ((group % SHELF) >> self.band_bits)
    }
}

/// All the queries on one set of rows.
#[derive(Default)]
pub(super) struct Queries {
    bundles: Vec<u8>,
    filing: Filing,
    files: usize,
    /// For each band and for the end, where each file's runs can be entered there. A join mostly
    /// enters at the same bands from file to file, and so reads these in order.
    entries: Vec<[u32; LONGEST_BUNDLE]>,
    parts: Vec<Part>,
    /// Of each part's last bundle.
    part_ends: Vec<u32>,
    /// Where each file's parts start, and where the last one's end.
    first_parts: Vec<u32>,
}

impl Queries {
    /// `starts` has the start of each band in the order of [`Filing::band`], and the end of the last.
    pub(super) fn new(bundles: Vec<u8>, filing: Filing, starts: &[u32]) -> Self {
        let (bands, mut entries) = (filing.bands, Vec::new());
        let files = (starts.len() - 1) / (LONGEST_BUNDLE * bands);
        entries.reserve_exact(files * (bands + 1));
        for band in 0..=bands {
            let entry = |file| {
                std::array::from_fn(|run| starts[(file * LONGEST_BUNDLE + run) * bands + band])
            };
            entries.extend((0..files).map(entry));
        }
        Self {
            bundles,
            filing,
            files,
            entries,
            ..Self::default()
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bundles.len()
            + size_of_val(&*self.entries)
            + self.parts.len() * BYTES_A_PART
            + size_of_val(&*self.first_parts)
    }

    /// The bands of a shelf from one group to another: those with any group before `middle`, and
    /// the rest.
    #[inline]
    pub(super) fn bands(&self, [first, middle, end]: [usize; 3]) -> [Range<usize>; 2] {
        let bits = self.filing.band_bits;
        let after = |group: usize| (group + (1 << bits) - 1) >> bits;
        let (first, end) = (first >> bits, after(end));
        let middle = after(middle).max(first).min(end);
        [first..middle, middle..end]
    }

    /// The heavy colour's bundles in some bands of a file, the longest first.
    #[inline(always)]
    pub(super) fn runs(&self, (pattern, shelf): (usize, usize), bands: Range<usize>) -> Runs<'_> {
        let file = pattern * self.filing.shelves + shelf;
        let [starts, ends] =
            [bands.start, bands.end].map(|band| self.entries[band * self.files + file]);
        let run = |at: usize| &self.bundles[starts[at] as usize..ends[at] as usize + SLACK];
        [run(0), run(1), run(2)]
    }

    /// Asks for the start of each of a pattern's runs. The processor sees the rest coming.
    #[inline]
    pub(super) fn prefetch(&self, vectors: Vectors, pattern: usize) {
        const LINES: [usize; LONGEST_BUNDLE] = [24, 8, 6];
        let starts = self.entries[pattern * self.filing.shelves];
        with_vectors!(vectors, isa => for (start, lines) in starts.into_iter().zip(LINES) {
            for line in 0..lines {
                let offset = start as usize + line * VECTOR_BYTES;
                prefetch_far(isa, self.bundles.as_ptr().wrapping_add(offset));
            }
        });
    }

    /// The light colour's parts in a file, for the shelf's first so many groups. They come a round
    /// at a time, with their bundles.
    #[inline]
    pub(super) fn rounds(
        &self,
        (pattern, shelf): (usize, usize),
        groups: usize,
    ) -> impl Iterator<Item = (&[Part], &[u8])> {
        let file = pattern * self.filing.shelves + shelf;
        let all = self.first_parts[file] as usize..self.first_parts[file + 1] as usize;
        let (parts, ends) = (&self.parts[all.clone()], &self.part_ends[all]);
        let wanted = parts.partition_point(|part| line_of(part) < groups);
        let mut start = self.entries[file][0] as usize;
        let rounds = parts[..wanted].chunks(PARTS_A_ROUND);
        rounds
            .zip(ends.chunks(PARTS_A_ROUND))
            .map(move |(parts, ends)| {
                let end = ends[parts.len() - 1] as usize;
                (
                    parts,
                    &self.bundles[std::mem::replace(&mut start, end)..end + SLACK],
                )
            })
    }

    /// Gives each of the light colour's bundles the line of its part's sums, for that of its group.
    pub(super) fn cut_into_parts(&mut self, tables: usize) {
        let size = bundle_bytes(tables, LONGEST_BUNDLE);
        self.first_parts.push(0);
        // Each bundle writes its part, new or not, so that there is no branch.
        self.parts.resize(self.bundles.len() / size, [0; 2]);
        self.part_ends.resize(self.parts.len(), 0);
        let mut len = 0;
        for run in &self.entries[..self.files] {
            let (first, mut earlier_group, mut queries) = (len, SHELF, 0);
            for start in (run[0] as usize..run[1] as usize).step_by(size) {
                let bundle = &mut self.bundles[start..];
                let group = line_of(bundle);
                let is_new = (group != earlier_group) || (queries == LONGEST_PART);
                len += usize::from(is_new);
                (earlier_group, queries) = (group, queries * usize::from(!is_new) + LONGEST_BUNDLE);
                self.parts[len - 1] = [bundle[0], bundle[1]];
                self.part_ends[len - 1] = (start + size) as u32;
                set_line(bundle, (len - 1 - first) % PARTS_A_ROUND);
            }
            self.first_parts.push(len as u32);
        }
        self.parts = self.parts[..len].to_vec();
        self.part_ends = self.part_ends[..len].to_vec();
    }
}
