//! Counts a task, in as many portions as the memory asks for.
//!
//! ```text
//! for each even row set:
//!     lay out both colours' placements on it in blocks
//!     for each chain:
//!         count its sheet here, but for the colour that it shares with a neighbour
//! ```

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use menace_base::Cancel;

use super::cache::Cache;
use super::chains::Chains;
use super::counts::{MINORS_A_VECTOR, MOST_DIGIT_BITS, Saved};
use super::filer::Filer;
use super::lines::{Parity, RankedSet};
use super::list::Lister;
use super::queries::{Queries, SHELF};
use super::room::{Halt, Room};
use super::shape::{Role, Shape};
use super::sheet::{Desk, EvenRows, MATRIX_BYTES_A_MINOR, OddRows};
use super::side::Side;
use super::split::Split;
use super::tasks::Task;
use super::weights::WEIGHT_BITS;
use crate::simd::Vectors;

/// More would gain little, even for 28 queens.
pub(super) const MOST_OWN_BYTES: usize = 4000 << 20;

/// In a stack. More would share more tables, but crowd the cache with their weights.
const MOST_SHEETS: usize = 4;

/// What a thread may use. None of it changes a task's count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub(super) vectors: Vectors,
    pub(super) own_bytes: usize,
    /// For the queries that all threads keep.
    pub(super) shared_bytes: usize,
    /// Tests lower it from [`MOST_DIGIT_BITS`] to force carries.
    pub(super) most_digit_bits: u32,
}

impl Budget {
    pub(super) fn new(vectors: Vectors, own_bytes: usize, shared_bytes: usize) -> Self {
        Self {
            vectors,
            own_bytes,
            shared_bytes,
            most_digit_bits: MOST_DIGIT_BITS,
        }
    }

    /// For the lists of subsets.
    fn lister_bytes(self) -> usize {
        self.own_bytes / 8
    }

    /// For what one portion leaves to the next.
    fn leftover_bytes(self) -> usize {
        self.own_bytes / 16
    }

    /// For the matrices, the blocks and the queries. The rest is slack, as for the lister's last list.
    fn room_bytes(self) -> usize {
        self.own_bytes / 4 * 3
    }
}

/// Some of a task's minors, by their places in the split's lists.
#[derive(Clone, Debug)]
struct Portion {
    split: usize,
    even_rows: Range<usize>,
    odd_rows: Range<usize>,
    /// By parity.
    columns: [Range<usize>; 2],
}

impl Portion {
    /// Each way to cut it in two.
    fn halvings(&self, split: &Split) -> impl Iterator<Item = [Self; 2]> {
        [Some(Parity::Even), Some(Parity::Odd), None]
            .into_iter()
            .filter_map(|columns| {
                let mut halves = [self.clone(), self.clone()];
                let [low, high] = halves.each_mut().map(|half| match columns {
                    Some(parity) => &mut half.columns[parity as usize],
                    None => &mut half.odd_rows,
                });
                let middle =
                    columns.map_or(low.start.midpoint(low.end), |it| split.middle(it, low));
                (low.end, high.start) = (middle, middle);
                (middle > low.start).then_some(halves)
            })
    }
}

pub(super) struct Worker<'a> {
    shape: &'a Shape,
    splits: &'a [Split],
    cache: &'a Cache,
    budget: Budget,
    cancel: &'a Cancel,
    lister: Lister,
    filer: Filer,
    desk: Desk<'a>,
    /// Left by the last portion's chains, since fresh memory is slow.
    saved: Vec<Saved>,
    /// If set, minors on any other column sets weigh nothing.
    pub(super) only: Option<&'a [Vec<RankedSet>; 2]>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        (shape, splits): (&'a Shape, &'a [Split]),
        cache: &'a Cache,
        budget: Budget,
        cancel: &'a Cancel,
    ) -> Self {
        Self {
            shape,
            splits,
            cache,
            budget,
            cancel,
            lister: Lister::new(budget.lister_bytes()),
            filer: Filer::default(),
            desk: Desk::new(budget.vectors, cancel),
            saved: Vec::new(),
            only: None,
        }
    }

    /// Even 32 rooks have fewer than 2¹²⁸ placements.
    pub(super) fn count(&mut self, task: &Task) -> Result<u128, Halt> {
        let split = &self.splits[task.split];
        let last = split.rows[Parity::Even][task.even_rows.end - 1];
        let mut waiting = vec![Portion {
            split: task.split,
            even_rows: task.even_rows.clone(),
            odd_rows: task.odd_rows.clone(),
            columns: Parity::BOTH.map(|parity| 0..split.columns_for(last, parity)),
        }];
        let mut total = 0;
        while let Some(portion) = waiting.pop() {
            let odd_rows =
                split.hopeful_odd_rows(&portion.even_rows, &portion.odd_rows, &portion.columns);
            if odd_rows.is_empty() {
                continue;
            }
            let bytes = |halves: &[Portion; 2]| self.expected_bytes(&halves[1]) as usize;
            let halves = portion.halvings(split).min_by_key(bytes);
            let should_fit = self.expected_bytes(&portion) < self.budget.room_bytes() as f64;
            let count = if should_fit || halves.is_none() {
                self.count_portion(&portion, odd_rows)
            } else {
                Err(Halt::OutOfRoom)
            };
            match (count, halves) {
                (Err(Halt::OutOfRoom), Some(halves)) => waiting.extend(halves),
                (count, _) => total += count?,
            }
        }
        Ok(total * u128::from(split.weight))
    }

    /// The light colour and the heavy one, on the columns that weigh anything beside an even row set.
    fn sides(&self, portion: &Portion, even_rows: usize) -> [Side<'a>; 2] {
        let split = &self.splits[portion.split];
        let even_rows = split.rows[Parity::Even][even_rows];
        let columns = |parity| {
            let Range { start, end } = portion.columns[parity];
            start..split.columns_for(even_rows, parity).clamp(start, end)
        };
        let joined = |role, rows| {
            let parity = split.colour(role).across(rows);
            split.joined_columns(role, parity, &columns(parity))
        };
        Role::BOTH.map(|role| Side {
            split,
            role,
            field: split.field(self.shape, role),
            tuning: self.cache.tuning(self.shape, (portion.split, split), role),
            even_rows,
            lane_columns: columns(split.lane_parity()),
            minors: joined(role, Parity::Even),
            groups: joined(role, Parity::Odd),
        })
    }

    /// The last even row set has the most columns.
    fn widest(&self, portion: &Portion) -> [Side<'a>; 2] {
        self.sides(portion, portion.even_rows.end - 1)
    }

    fn expected_bytes(&self, portion: &Portion) -> f64 {
        /// Lists near the edge of the board are longer than the mean.
        const MARGIN: f64 = 1.3;
        let widest = self.widest(portion);
        let [light, heavy] = &widest;
        let blocks = light.expected_block_bytes() + heavy.expected_block_bytes();
        let queries = heavy.expected_query_bytes(heavy.groups.len());
        matrix_bytes(portion, &widest) as f64 + MARGIN * (blocks + queries)
    }

    fn count_portion(&mut self, portion: &Portion, odd_rows: Range<usize>) -> Result<u128, Halt> {
        let (split, vectors) = (&self.splits[portion.split], self.budget.vectors);
        let mut room = Room {
            bytes: self.budget.room_bytes(),
            cancel: self.cancel,
        };
        let widest = self.widest(portion);
        let heavy = &widest[Role::Heavy];
        // Half of what should be left over may go to speed.
        let spare_bytes = (room.bytes as f64 - self.expected_bytes(portion)).max(0.0) as usize / 2;
        let sheet_bytes = heavy.minors.len() * heavy.groups.len() * MATRIX_BYTES_A_MINOR
            + heavy.expected_query_bytes(heavy.groups.len()) as usize;
        let height = MOST_SHEETS.min(1 + spare_bytes / sheet_bytes.max(1));
        room.take(matrix_bytes(portion, &widest) + spare_bytes)?;
        let digit_bits = WEIGHT_BITS - split.most_column_weight().ilog2();
        let digit_bits = digit_bits.min(self.budget.most_digit_bits);
        self.desk.reset(height, &widest, digit_bits);
        let mut cached = QueryCache {
            kept: HashMap::new(),
            spare_bytes: spare_bytes - (height - 1) * sheet_bytes,
        };
        if portion.even_rows.len() == 1 {
            cached.spare_bytes = 0;
        }
        let saved = std::mem::take(&mut self.saved);
        let mut chains = Chains::new(split, (&portion.even_rows, odd_rows), saved);
        let mut total = 0;
        for even in portion.even_rows.clone() {
            let (sides, links) = (self.sides(portion, even), chains.links(even));
            if sides[0].minors.is_empty() || sides[0].groups.is_empty() {
                continue;
            }
            let mut room = room.clone();
            let joined = Role::BOTH.map(|role| links.iter().any(|link| link.joins(role)));
            let even_rows = EvenRows::new(
                (sides, joined),
                self.only,
                (vectors, heavy.groups.len()),
                (&mut self.lister, &mut room),
            )?;
            for link in links {
                let [light, heavy] = widest.each_ref().map(|side| (side, link.odd_rows));
                if link.joins(Role::Light) {
                    let odd_rows = self.odd_rows(portion, light, &room, &mut cached)?;
                    self.desk.count_light(&even_rows, &odd_rows)?;
                }
                chains.hand_over(&link, &mut self.desk.counts);
                room.check(chains.carry_bytes())?;
                if link.joins(Role::Heavy) {
                    let odd_rows = self.odd_rows(portion, heavy, &room, &mut cached)?;
                    self.desk.stack(&even_rows, odd_rows);
                }
                if self.desk.is_full() {
                    total += self.desk.weigh_stack(&even_rows)?;
                }
            }
            total += self.desk.weigh_stack(&even_rows)?;
        }
        self.saved = chains.into_saved(self.budget.leftover_bytes());
        Ok(total)
    }

    /// With queries from the cache, if the portion's groups start where the cache's do, or from those
    /// that the portion has kept, or else made anew.
    fn odd_rows(
        &mut self,
        portion: &Portion,
        (side, odd_rows): (&Side<'_>, usize),
        room: &Room<'_>,
        cached: &mut QueryCache,
    ) -> Result<OddRows, Halt> {
        let set = side.split.rows[Parity::Odd][odd_rows];
        let with = |queries| OddRows {
            set,
            rows: side.rows(set),
            queries,
        };
        let parity = side.columns_on(Parity::Odd);
        let all_groups =
            side.split
                .joined_columns(side.role, parity, &(0..side.split.columns[parity].len()));
        let sizes = (
            side.expected_query_bytes(all_groups.len()),
            self.budget.shared_bytes,
        );
        let mut make = |groups| {
            let tools = (&mut self.lister, &mut self.filer, room);
            side.queries((set, groups), self.budget.vectors, tools)
        };
        let key = (portion.split, side.role, odd_rows);
        // Further groups must fall within the padding of the weights, so the bands must be narrow.
        if portion.columns[parity].start == 0
            && all_groups.len() <= SHELF
            && let Some(kept) = self.cache.queries(key, sizes, || make(all_groups).ok())
        {
            return Ok(with(kept));
        }
        if let Some(kept) = cached.kept.get(&(side.role as usize, odd_rows)) {
            return Ok(with(kept.clone()));
        }
        let queries = Arc::new(make(side.groups)?);
        if let Some(left) = cached.spare_bytes.checked_sub(queries.bytes()) {
            cached.spare_bytes = left;
            cached
                .kept
                .insert((side.role as usize, odd_rows), queries.clone());
        }
        Ok(with(queries))
    }
}

/// The queries that a portion has made and may need again, by role and by odd row set.
struct QueryCache {
    kept: HashMap<(usize, usize), Arc<Queries>>,
    spare_bytes: usize,
}

/// Of one sheet's, and of those that the chains save.
fn matrix_bytes(portion: &Portion, [light, heavy]: &[Side<'_>; 2]) -> usize {
    let is_chained =
        heavy.split.steps[portion.even_rows.start].is_some() && portion.even_rows.len() > 1;
    let saved = (portion.odd_rows.len() + 1) * usize::from(is_chained);
    let counts = light.groups.len() * light.minors.len().next_multiple_of(MINORS_A_VECTOR);
    heavy.minors.len() * heavy.groups.len() * MATRIX_BYTES_A_MINOR
        + saved * counts * Saved::BYTES_A_MINOR
}
