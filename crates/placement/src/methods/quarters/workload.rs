//! What one colour's join costs, in cycles of a processor with AVX-512.

use super::blocks::{LANES, LANES_A_SLOT, Plane};
use super::lanes::Layout;
use super::lines::Parity;
use super::list::Placement;
use super::queries::{BYTES_A_PART, bundle_bytes, tables_for};
use super::sample::Minors;
use super::shape::{Role, Shape};
use super::split::Split;
use super::tasks::task_size;
use crate::random::estimator;

/// More would take longer to choose than a task takes to count.
pub(super) const MOST_PATTERNS: usize = 1 << 14;

/// They give the length of a list within about a twentieth.
const TRIES_FOR_A_LENGTH: u64 = 400;

/// A small split gets fewer tries, or they would take longer than its count.
const MINORS_A_TRY: u64 = 1000;

/// The size of a typical join of one colour, and the cost of its steps.
pub(super) struct Workload {
    /// The mean lengths of a list of lanes, and of a list of queries.
    list_lengths: [f64; 2],
    /// In a lane, and in a query.
    pieces: [usize; 2],
    /// The lists of lanes.
    pub(super) minors: f64,
    /// The lists of queries.
    pub(super) groups: f64,
    query_bytes: f64,
    part_bytes: f64,
    query_cycles: f64,
    part_cycles: f64,
    block_cycles: f64,
    block_bytes: f64,
}

/// What a sieve should come to.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub(super) cycles: f64,
    pub(super) patterns: f64,
    /// Over all patterns, with their padding.
    pub(super) lanes_a_minor: f64,
}

impl Workload {
    pub(super) fn new(shape: &Shape, split: &Split, role: Role) -> Self {
        let (minors, odds) = (Minors::new(shape, split), &split.rows[Parity::Odd]);
        let typical = minors.even_rows(0.5);
        let sets_on = |rows| {
            let parity = split.colour(role).across(rows);
            let sets = 0..split.columns_for(typical, parity);
            split.joined_columns(role, parity, &sets).len().max(1) as f64
        };
        let tries = (minors.len() / MINORS_A_TRY).clamp(16, TRIES_FOR_A_LENGTH) as usize;
        let length = |rows| {
            minors
                .sample((role, rows), tries, &mut estimator())
                .list_length
        };
        let pieces = Parity::BOTH.map(|rows| split.lines(role, rows, split.rows[rows][0]).len());
        let field = split.field(shape, role);
        let (_, odd_rows) = task_size(split);
        let (asked, width) = (pieces[Parity::Odd], field.quarters[Parity::Odd].width);
        let tabulating = 500 + 3 * (asked * width + asked / 2 * width * width) / 2;
        let making = 12 * LANES / odd_rows.min(odds.len());
        Self {
            list_lengths: Parity::BOTH.map(|rows| length(rows).max(1.0)),
            pieces,
            minors: sets_on(Parity::Even),
            groups: sets_on(Parity::Odd),
            query_bytes: bundle_bytes(tables_for(role, asked), 1) as f64,
            part_bytes: if role == Role::Light {
                BYTES_A_PART as f64
            } else {
                0.0
            },
            query_cycles: 1.0 + 0.7 * tables_for(role, asked) as f64,
            part_cycles: match role {
                Role::Light => 16.0,
                Role::Heavy => 3.0,
            },
            block_cycles: (tabulating + making) as f64,
            block_bytes: ((Layout(field).planes() + 8) * size_of::<Plane>()) as f64,
        }
    }

    /// All that lie on one set of odd rows.
    pub(super) fn queries(&self) -> f64 {
        self.groups * self.list_lengths[Parity::Odd]
    }

    /// With their padding, under a pattern that keeps that share of them.
    pub(super) fn lanes_a_minor(&self, lane_share: f64) -> f64 {
        let full_slots = lane_share * self.list_lengths[Parity::Even] / LANES_A_SLOT as f64;
        // A minor's last slot is about half empty, and even an empty minor mostly takes one.
        f64::max(full_slots + 0.45, 1.0 + 0.4 * full_slots) * LANES_A_SLOT as f64
    }

    /// Of a pattern that keeps one share of the lanes, and has another of the queries.
    pub(super) fn cycles(&self, lane_share: f64, query_share: f64) -> f64 {
        let blocks = self.minors * self.lanes_a_minor(lane_share) / LANES as f64 + 0.5;
        let queries = query_share * self.queries();
        // A group has one part unless it has no query here.
        let parts = queries / (queries / self.groups).hypot(1.0);
        blocks * (self.block_cycles + queries * self.query_cycles + parts * self.part_cycles)
    }

    /// Without choosing patterns: as if all had the same, best, number of diagonals.
    pub(super) fn forecast(&self, shape: &Shape) -> Forecast {
        /// Patterns overlap, so each further diagonal more than doubles their number.
        const BRANCHING: f64 = 2.25;
        /// The diagonals of one direction are used unevenly. They clash about as often as would
        /// this many for each line of the board, if all were alike.
        const EFFECTIVE_DIAGONALS: f64 = 0.73;
        let with_diagonals = |length: usize| {
            let avoiding_one_more = |earlier: usize| {
                let left =
                    EFFECTIVE_DIAGONALS * shape.side as f64 - (earlier / shape.slopes) as f64;
                (1.0 - self.pieces[Parity::Even] as f64 / left).max(0.1)
            };
            let lane_share = (0..length).map(avoiding_one_more).product();
            let patterns = BRANCHING.powi(length as i32);
            Forecast {
                cycles: patterns * self.cycles(lane_share, 1.0 / patterns),
                patterns,
                lanes_a_minor: patterns * self.lanes_a_minor(lane_share),
            }
        };
        (1..=shape.slopes * self.pieces[Parity::Odd] * 2 / 3)
            .map(with_diagonals)
            .filter(|forecast| forecast.patterns <= MOST_PATTERNS as f64)
            .fold(
                with_diagonals(0),
                |a, b| if b.cycles < a.cycles { b } else { a },
            )
    }

    /// Of the blocks for so many minors, where each pattern's last is part empty.
    pub(super) fn block_bytes(&self, sieve: Forecast, minors: f64) -> f64 {
        (minors * sieve.lanes_a_minor / LANES as f64 + sieve.patterns) * self.block_bytes
    }

    /// Of a portion with a single minor, whose list is made from a dozen times as many placements.
    pub(super) fn least_bytes(&self, sieve: Forecast) -> f64 {
        let listing = 12.0 * self.list_lengths[Parity::Even] * size_of::<Placement>() as f64;
        self.block_bytes(sieve, 1.0) + listing
    }

    /// Of the queries on one odd row set, for so many groups.
    pub(super) fn query_bytes(&self, sieve: Forecast, groups: f64) -> f64 {
        let queries = self.list_lengths[Parity::Odd];
        groups * (queries * self.query_bytes + queries.min(sieve.patterns) * self.part_bytes)
    }
}
