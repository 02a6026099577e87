//! Rectangles of one width, which one sweep passes in turn.

use std::collections::BTreeMap;

use crate::graph::{Graph, Man};
use crate::method::{Context, Need, Polynomial};
use crate::methods::frontier::Sweep;
use crate::question::conflicts::Offset;
use crate::{CountError, Limitation};
use menace_base::sort::sort;
use menace_piece::board::Board;

/// Rectangles, by rows and columns, and how often the logarithm of each is added.
pub(super) type Factors = BTreeMap<[usize; 2], i64>;

pub(super) struct Strip {
    pub(super) width: usize,
    /// Along the strip, then across it.
    pub(super) offsets: Vec<Offset>,
    /// By length.
    pub(super) factors: BTreeMap<usize, i64>,
}

impl Strip {
    /// Sweeps each rectangle along its longer side. The widest strip comes last.
    pub(super) fn all(factors: &Factors, offsets: &[Offset]) -> Vec<Self> {
        let mut upright = offsets.to_vec();
        let mut turned: Vec<_> = offsets
            .iter()
            .map(|&(rows, columns)| (columns, rows))
            .collect();
        sort(&mut upright);
        sort(&mut turned);
        Self::gather(factors.iter().map(|(&[rows, columns], &factor)| {
            let offsets = if columns <= rows { &upright } else { &turned };
            ([rows.max(columns), rows.min(columns)], &offsets[..], factor)
        }))
    }

    /// From each rectangle's length and width, the offsets on it, and its factor.
    pub(super) fn gather<'a>(
        rectangles: impl Iterator<Item = ([usize; 2], &'a [Offset], i64)>,
    ) -> Vec<Self> {
        let mut strips = BTreeMap::<_, BTreeMap<usize, i64>>::new();
        for ([length, width], offsets, factor) in rectangles {
            let strip = strips.entry((width, offsets)).or_default();
            *strip.entry(length).or_default() += factor;
        }
        let strip = |((width, offsets), factors): ((_, &[_]), _)| Self {
            width,
            offsets: offsets.to_vec(),
            factors,
        };
        strips.into_iter().map(strip).collect()
    }

    pub(super) fn length(&self) -> usize {
        self.factors.keys().copied().max().unwrap_or(0)
    }

    pub(super) fn graph(&self) -> Graph {
        let board = Board::new(self.length(), self.width);
        Graph::of_men(
            (0..board.area()).map(|cell| Man { cell, kind: 0 }),
            |cell, neighbours| {
                let targets = self
                    .offsets
                    .iter()
                    .filter_map(|&offset| board.step(board.square_at(cell), offset));
                neighbours.extend(targets.map(|target| board.index(target) as u32));
            },
        )
    }

    /// The polynomial of each rectangle, from the shortest.
    pub(super) fn rectangles(
        &self,
        pieces: usize,
        context: &Context<'_>,
    ) -> Result<Vec<Polynomial>, CountError> {
        let ends = self.factors.keys().map(|length| length * self.width);
        Sweep::up_to(&self.graph(), pieces)
            .map_err(out_of_reach)?
            .prefixes(&ends.collect::<Vec<_>>(), context)
    }
}

pub(super) fn out_of_reach(need: Need) -> CountError {
    Limitation::Needs(need).into()
}
