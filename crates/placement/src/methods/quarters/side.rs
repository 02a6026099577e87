//! One colour of one even row set, within a portion of a task: makes its blocks and its queries.

use std::ops::Range;

use super::blocks::{Block, Route, blocks};
use super::filer::{Filer, Form};
use super::lanes::{Lanes, Layout};
use super::lines::{LineSet, Parity, RankedSet};
use super::list::Lister;
use super::patterns::Tuning;
use super::queries::{Filing, Queries, tables_for};
use super::room::{Halt, Room};
use super::shape::{Field, Role};
use super::split::Split;
use super::tables::Rows;
use crate::simd::Vectors;

pub(super) struct Side<'a> {
    pub(super) split: &'a Split,
    pub(super) role: Role,
    pub(super) field: &'a Field,
    pub(super) tuning: &'a Tuning,
    pub(super) even_rows: RankedSet,
    /// The places of the column sets that have the parity of the heavy colour's lanes.
    pub(super) lane_columns: Range<usize>,
    /// The column sets of the lanes.
    pub(super) minors: &'a [RankedSet],
    /// The column sets of the queries.
    pub(super) groups: &'a [RankedSet],
}

impl Side<'_> {
    /// Of the columns that this colour has on rows of that parity.
    pub(super) fn columns_on(&self, rows: Parity) -> Parity {
        self.split.colour(self.role).across(rows)
    }

    fn column_sets(&self, sets: &[RankedSet], rows: Parity) -> impl Iterator<Item = LineSet> {
        (sets.iter()).map(move |&set| self.split.lines(self.role, self.columns_on(rows), set))
    }

    pub(super) fn rows(&self, odd_rows: RankedSet) -> Rows {
        let rows = self.split.lines(self.role, Parity::Odd, odd_rows);
        Rows::new(Layout(self.field), rows, tables_for(self.role, rows.len()))
    }

    pub(super) fn expected_block_bytes(&self) -> f64 {
        (self.tuning.workload).block_bytes(self.tuning.forecast, self.minors.len() as f64)
    }

    pub(super) fn expected_query_bytes(&self, groups: usize) -> f64 {
        (self.tuning.workload).query_bytes(self.tuning.forecast, groups as f64)
    }

    pub(super) fn blocks<R: Route>(
        &self,
        vectors: Vectors,
        (lister, room): (&mut Lister, &mut Room<'_>),
    ) -> Result<Vec<Block<R>>, Halt> {
        let mut lanes = Lanes::new(self.field);
        let rows = self.split.lines(self.role, Parity::Even, self.even_rows);
        lister.for_each(
            (&self.field.quarters[Parity::Even], rows),
            self.column_sets(self.minors, Parity::Even),
            |_, list| {
                lanes.add_minor(rows, list);
                room.check(lanes.bytes())
            },
        )?;
        blocks(&lanes, &self.tuning.sieve, vectors, room)
    }

    pub(super) fn queries(
        &self,
        (odd_rows, groups): (RankedSet, &[RankedSet]),
        vectors: Vectors,
        (lister, filer, room): (&mut Lister, &mut Filer, &Room<'_>),
    ) -> Result<Queries, Halt> {
        let quarter = &self.field.quarters[Parity::Odd];
        let rows = self.split.lines(self.role, Parity::Odd, odd_rows);
        let form = Form {
            sieve: &self.tuning.sieve,
            role: self.role,
            tables: tables_for(self.role, rows.len()),
            width: quarter.width,
            filing: Filing::new(self.role, groups.len()),
        };
        filer.start(form);
        lister.for_each(
            (quarter, rows),
            self.column_sets(groups, Parity::Odd),
            |group, list| {
                filer.add(form, vectors, group, list);
                room.check(filer.bytes())
            },
        )?;
        Ok(filer.finish(form))
    }

    /// How many groups, from the first, lie too near the centre to have a placement with that minor
    /// or any before it, where the columns must have that moment between them.
    #[inline]
    pub(super) fn hopeless_groups(&self, moment: u32, minor: usize) -> usize {
        let missing = moment.saturating_sub(self.minors[minor].moment_bound());
        let hopeless = |set: &RankedSet| set.moment_bound() < missing;
        if hopeless(&self.groups[0]) {
            self.groups.partition_point(hopeless)
        } else {
            0
        }
    }
}
