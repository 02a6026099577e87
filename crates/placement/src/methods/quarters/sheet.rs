//! A *sheet* is the minors that have the same rows: a matrix over the column sets of both parities.
//!
//! ```text
//! join the light colour's queries with its blocks, into a count for each minor
//! turn the counts into weights
//! join the heavy colour's queries with its blocks, and add each count times its weight
//! ```

use std::sync::Arc;

use menace_base::Cancel;

use super::blocks::Block;
use super::counts::{Carries, Counts, Round, Scatter};
use super::join::{Join, Weighing};
use super::lines::RankedSet;
use super::list::Lister;
use super::queries::{PARTS_A_ROUND, Queries, SHELF};
use super::room::{Halt, Room};
use super::shape::Role;
use super::side::Side;
use super::tables::{Rows, Tables};
use super::weights::{Factors, Gather, Weights};
use crate::simd::bytes::Lines;
use crate::simd::{Vectors, prefetch, with_vectors};

pub(super) const MATRIX_BYTES_A_MINOR: usize = Counts::BYTES_A_MINOR + Weights::BYTES_A_MINOR;

/// What all the sheets on one even row set share.
pub(super) struct EvenRows<'a> {
    pub(super) sides: [Side<'a>; 2],
    light_blocks: Vec<Block<Scatter>>,
    heavy_blocks: Vec<Block<Gather>>,
    factors: Factors,
}

impl<'a> EvenRows<'a> {
    /// With blocks for the colours that are `joined`, by role.
    pub(super) fn new(
        (sides, joined): ([Side<'a>; 2], [bool; 2]),
        only: Option<&[Vec<RankedSet>; 2]>,
        (vectors, most_groups): (Vectors, usize),
        (lister, room): (&mut Lister, &mut Room<'_>),
    ) -> Result<Self, Halt> {
        let (mut light_blocks, mut heavy_blocks) = (Vec::new(), Vec::new());
        if joined[Role::Heavy] {
            heavy_blocks = sides[Role::Heavy].blocks(vectors, (lister, room))?;
        }
        if joined[Role::Light] {
            light_blocks = sides[Role::Light].blocks(vectors, (lister, room))?;
        }
        Ok(Self {
            factors: Factors::new(&sides[Role::Heavy], most_groups, only),
            sides,
            light_blocks,
            heavy_blocks,
        })
    }
}

/// One colour on an odd row set.
pub(super) struct OddRows {
    pub(super) set: RankedSet,
    pub(super) rows: Rows,
    pub(super) queries: Arc<Queries>,
}

/// A sheet whose heavy colour is yet to be joined.
struct Sheet {
    odd_rows: OddRows,
    /// What its rows make it weigh, times the value of the present digit.
    factor: u128,
    /// That its columns must have.
    moment: u32,
    carries: Carries,
    weights: Weights,
}

/// One thread's room for counting a *stack* of sheets on the same even rows. Each heavy block meets all of
/// them in turn, so that it is fetched once, and those that start with the same rows share tables.
pub(super) struct Desk<'a> {
    joiner: Joiner<'a>,
    /// Of the light colour, for the next sheet on the stack.
    pub(super) counts: Counts,
    stack: Vec<Sheet>,
    /// One for each further sheet that the stack can take.
    spare_weights: Vec<Weights>,
}

struct Joiner<'a> {
    vectors: Vectors,
    cancel: &'a Cancel,
    tables: Tables,
    /// For the light colour's parts.
    sums: Lines,
}

impl<'a> Desk<'a> {
    pub(super) fn new(vectors: Vectors, cancel: &'a Cancel) -> Self {
        Self {
            joiner: Joiner {
                vectors,
                cancel,
                tables: Tables::new(),
                sums: Lines::new(PARTS_A_ROUND),
            },
            counts: Counts::new(vectors),
            stack: Vec::new(),
            spare_weights: Vec::new(),
        }
    }

    /// Clears it for so many sheets, no larger than the colours have there.
    pub(super) fn reset(&mut self, sheets: usize, [light, heavy]: &[Side<'_>; 2], digit_bits: u32) {
        // A portion that ran out of room may have left some.
        self.stack.clear();
        (self.spare_weights).resize_with(sheets, || Weights::new(self.joiner.vectors));
        for weights in &mut self.spare_weights {
            weights.reset(heavy.groups.len(), heavy.minors.len());
        }
        (self.counts).reset(light.groups.len(), light.minors.len(), digit_bits);
    }

    /// Adds the light colour's placements in a sheet to the counts.
    pub(super) fn count_light(
        &mut self,
        even_rows: &EvenRows<'_>,
        odd_rows: &OddRows,
    ) -> Result<(), Halt> {
        self.joiner
            .count_light(even_rows, odd_rows, &mut self.counts)
    }

    pub(super) fn is_full(&self) -> bool {
        self.spare_weights.is_empty()
    }

    /// Moves the counts to the stack, as the weights of the heavy colour on those rows.
    pub(super) fn stack(&mut self, even_rows: &EvenRows<'_>, odd_rows: OddRows) {
        let heavy = &even_rows.sides[Role::Heavy];
        let mut weights = self.spare_weights.pop().expect("the stack is not full");
        weights.fill(&mut self.counts, &even_rows.factors);
        self.stack.push(Sheet {
            factor: heavy.split.row_weight(heavy.even_rows, odd_rows.set).into(),
            moment: heavy
                .split
                .moment_for_columns([heavy.even_rows, odd_rows.set]),
            carries: self.counts.take_carries(),
            odd_rows,
            weights,
        });
        self.counts.clear();
    }

    /// Empties the stack, and gives the placements in its minors, each times what it weighs.
    pub(super) fn weigh_stack(&mut self, even_rows: &EvenRows<'_>) -> Result<u128, Halt> {
        let mut total = 0;
        while !self.stack.is_empty() {
            total += self.joiner.weigh_heavy(even_rows, &self.stack)?;
            let is_done = |sheet: &mut Sheet| {
                let has_digit = self.counts.next_digit(&mut sheet.carries);
                if has_digit {
                    sheet.weights.fill(&mut self.counts, &even_rows.factors);
                    self.counts.clear();
                    sheet.factor <<= self.counts.digit_bits();
                }
                !has_digit
            };
            let done = self.stack.extract_if(.., is_done);
            self.spare_weights.extend(done.map(|sheet| sheet.weights));
        }
        Ok(total)
    }
}

impl Joiner<'_> {
    /// Gets ready for the first of the blocks, and fetches the second. Gives its pattern, if that is another.
    fn start<R>(&mut self, blocks: &[Block<R>]) -> Result<Option<usize>, Halt> {
        self.tables.forget();
        if let Some(next) = blocks.get(1) {
            with_vectors!(self.vectors, isa => for plane in &next.planes {
                prefetch(isa, plane);
            });
        }
        if self.cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let next = blocks.get(1).map(|next| next.pattern);
        Ok(next.filter(|&next| next != blocks[0].pattern))
    }

    fn count_light(
        &mut self,
        even_rows: &EvenRows<'_>,
        odd_rows: &OddRows,
        counts: &mut Counts,
    ) -> Result<(), Halt> {
        let (blocks, groups) = (
            &even_rows.light_blocks,
            even_rows.sides[Role::Light].groups.len(),
        );
        let queries = &odd_rows.queries;
        for (index, block) in blocks.iter().enumerate() {
            if let Some(next) = self.start(&blocks[index..])? {
                queries.prefetch(self.vectors, next);
            }
            let mut join = Join {
                vectors: self.vectors,
                tables: &mut self.tables,
                planes: &block.planes,
                rows: &odd_rows.rows,
            };
            for shelf in 0..groups.div_ceil(SHELF) {
                let first_group = shelf * SHELF;
                for (parts, bundles) in queries.rounds((block.pattern, shelf), groups - first_group)
                {
                    join.tally(bundles, self.sums.reach_mut(0));
                    let sums = self.sums.reach(0);
                    counts.add(
                        &block.route,
                        Round {
                            first_group,
                            parts,
                            sums,
                        },
                    );
                }
            }
        }
        Ok(())
    }

    fn weigh_heavy(&mut self, even_rows: &EvenRows<'_>, sheets: &[Sheet]) -> Result<u128, Halt> {
        let (side, blocks) = (&even_rows.sides[Role::Heavy], &even_rows.heavy_blocks);
        let mut total = 0;
        for (index, block) in blocks.iter().enumerate() {
            let next = self.start(&blocks[index..])?;
            for sheet in sheets {
                if let Some(next) = next {
                    sheet.odd_rows.queries.prefetch(self.vectors, next);
                }
                total += sheet.factor * self.weigh_block(side, block, sheet);
            }
        }
        Ok(total)
    }

    #[inline]
    fn weigh_block(&mut self, side: &Side<'_>, block: &Block<Gather>, sheet: &Sheet) -> u128 {
        let Gather { strip, shuffle } = &block.route;
        let (queries, groups) = (&sheet.odd_rows.queries, side.groups.len());
        let mut join = Join {
            vectors: self.vectors,
            tables: &mut self.tables,
            planes: &block.planes,
            rows: &sheet.odd_rows.rows,
        };
        let hopeless = side.hopeless_groups(sheet.moment, block.minors.end - 1);
        let (low, mut total) = (sheet.weights.high_groups(*strip), 0);
        for shelf in hopeless / SHELF..groups.div_ceil(SHELF) {
            let on_shelf = |group: usize| group.saturating_sub(shelf * SHELF).min(SHELF);
            let bands = queries.bands([on_shelf(hopeless), on_shelf(low), on_shelf(groups)]);
            let lines = sheet.weights.lines(*strip, shelf * SHELF);
            for (bands, has_high_bytes) in [(&bands[0], true), (&bands[1], false)] {
                if !bands.is_empty() {
                    let runs = queries.runs((block.pattern, shelf), bands.clone());
                    let weights = Weighing {
                        lines,
                        shuffle,
                        has_high_bytes,
                    };
                    total += u128::from(join.weigh(&runs, &weights));
                }
            }
        }
        total
    }
}
