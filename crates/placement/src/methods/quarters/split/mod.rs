//! The placements with one number of pieces on each colour, and what symmetry saves of them.
//!
//! The colour with more pieces is *heavy*, and the other *light*. Every set of lines here is the
//! heavy colour's, and the light colour has the complement. Checkpoints rest on the order of the
//! sets and on their weights, so neither may change within a version of the cut.

mod moments;
mod symmetry;

use std::ops::Range;

use self::symmetry::Savings;
use super::folds::Folds;
use super::lines::{Class, LineSet, Parity, RankedSet};
use super::necklace::{Necklace, Step, outline};
use super::shape::{Colour, Field, Role, Shape};
use menace_base::sort::sort;

/// Whether sheets may share counts along [chains](super::necklace), or are each counted alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sheets {
    Apart,
    Chained,
}

pub(super) struct Split {
    pub(super) side: usize,
    pub(super) heavy: Colour,
    /// The row sets of each parity, by rising class. Even ones that only ever stand for an image
    /// of theirs are left out.
    pub(super) rows: [Vec<RankedSet>; 2],
    /// For each even row set, the step that leads to the next in the list, if any does.
    pub(super) steps: Vec<Option<Step>>,
    /// If the sheets are chained.
    pub(super) necklace: Option<Necklace>,
    /// The column sets, in the same way as the rows.
    pub(super) columns: [Vec<RankedSet>; 2],
    pub(super) folds: Folds,
    /// 2 if a symmetry swaps the colours, and the split stands for the one with white heavy too.
    pub(super) weight: u64,
    /// The [`moment`] that rows and columns must reach between them.
    least_moment: u32,
    savings: Savings,
}

/// No set's [`moment`] is as great.
const MOST_MOMENT: u32 = 1 << 16;

/// Four times the sum of the squares of the lines' distances from the centre.
pub(super) fn moment(side: usize, parity: Parity, lines: LineSet) -> u32 {
    let distance = |index| (2 * parity.line(index) + 1).abs_diff(side) as u32;
    lines.iter().map(|index| distance(index).pow(2)).sum()
}

impl Split {
    /// Those that can have a placement.
    pub(super) fn all(shape: &Shape, sheets: Sheets) -> Vec<Self> {
        let side = shape.side;
        let has = shape.symmetries;
        let swaps_colours = side.is_multiple_of(2)
            && (has.reverses_rows || has.reverses_columns || has.quarter_turn);
        // The two white quarters have as many pieces as each other.
        let split = |whites: usize| {
            let blacks = side - whites;
            let (heavy, weight) = match blacks.cmp(&whites) {
                std::cmp::Ordering::Less if swaps_colours => return None,
                std::cmp::Ordering::Less => (Colour::White, 1),
                std::cmp::Ordering::Equal => (Colour::Black, 1),
                std::cmp::Ordering::Greater => (Colour::Black, 1 + u64::from(swaps_colours)),
            };
            let pieces = blacks.max(whites);
            // The most uneven splits gain more from classes that tell how far out their sets lie.
            let is_chained =
                sheets == Sheets::Chained && shape.is_uniform() && 4 * (pieces + 1) <= 3 * side;
            let necklace = is_chained.then_some(Necklace {
                side,
                is_balanced: blacks == whites,
            });
            Self::new(shape, (heavy, pieces), weight, necklace)
        };
        (0..=side).step_by(2).filter_map(split).collect()
    }

    fn new(
        shape: &Shape,
        (heavy, pieces): (Colour, usize),
        weight: u64,
        necklace: Option<Necklace>,
    ) -> Option<Self> {
        let side = shape.side;
        let balanced = 2 * pieces == side;
        let ranked = |parity: Parity, lines: LineSet, necklace: Option<Necklace>| {
            let count = parity.lines(side);
            // On an even board, reversal makes the odd lines even.
            let seen = match parity {
                Parity::Odd if side.is_multiple_of(2) => (Parity::Even, lines.reversed(count)),
                _ => (parity, lines),
            };
            let twin = match side % 2 {
                1 => seen.1.reversed(count),
                _ if balanced => seen.1.complement(count),
                _ => seen.1,
            };
            let class = |lines| Class(moment(side, seen.0, lines), lines);
            let images = necklace.map_or_else(|| vec![twin], |it| it.images(seen.0, seen.1));
            let mut class = images
                .iter()
                .copied()
                .map(class)
                .fold(class(seen.1), Ord::max);
            if necklace.is_some_and(Necklace::folds_columns) && images.len() % 2 == 1 {
                // The folds need these last.
                class.0 = MOST_MOMENT;
            }
            RankedSet { class, lines }
        };
        // A line with no open square of one colour belongs to the other.
        let sets = |parity: Parity, necklace, is_closed: &dyn Fn(Colour, usize) -> bool| {
            let count = parity.lines(side);
            let [owned, lacked]: [LineSet; 2] = [heavy.other(), heavy]
                .map(|colour| (0..count).filter(|&line| is_closed(colour, line)).collect());
            let mut sets: Vec<_> = LineSet::all(count, parity.lines(pieces))
                .filter(|set| set.includes(owned) && set.complement(count).includes(lacked))
                .map(|set| ranked(parity, set, necklace))
                .collect();
            sort(&mut sets);
            sets
        };
        let rows = |parity| {
            sets(parity, necklace, &|colour, row| {
                shape.field(colour).quarters[parity].open_columns(row) == LineSet::EMPTY
            })
        };
        let columns = |parity| {
            // On an odd board, no rows are weighed against the odd columns.
            let necklace = necklace.filter(|_| side.is_multiple_of(2) || parity == Parity::Even);
            sets(parity, necklace, &|colour: Colour, column| {
                let quarter = &shape.field(colour).quarters[colour.across(parity)];
                quarter.open_rows(column) == LineSet::EMPTY
            })
        };
        // On different diagonals, k pieces of one colour have Σ(x² + y²) ≥ k(k² − 1)/3.
        let least_moment = 4 * pieces * (pieces * pieces - 1) / 3;
        let mut split = Self {
            side,
            heavy,
            rows: Parity::BOTH.map(rows),
            steps: Vec::new(),
            folds: Folds::default(),
            necklace,
            columns: Parity::BOTH.map(columns),
            weight,
            least_moment: least_moment as u32 * u32::from(shape.slopes == 2),
            savings: Savings::new(shape, balanced),
        };
        split.drop_mirrored_columns();
        if let Some(necklace) = necklace {
            split.lay_out_paths(necklace);
        } else {
            split.drop_images_of_rows();
            split.drop_hopeless_sets().then_some(())?;
            split.steps = vec![None; split.rows[0].len()];
        }
        split.fold_columns();
        Some(split)
    }

    pub(super) fn fold_columns(&mut self) {
        self.folds = if self.is_folded() {
            Folds::new(self.side, &mut self.columns)
        } else {
            Folds::none(&self.columns[self.lane_parity()])
        };
    }

    /// The column set that is folded onto one, or onto which it is. If there is none, itself.
    pub(super) fn fellow(&self, parity: Parity, mut set: RankedSet) -> RankedSet {
        if self.is_folded() {
            set.lines = Step::KeepFirst.apply(self.side, parity, set.lines);
        }
        set
    }

    pub(super) fn is_folded(&self) -> bool {
        self.necklace.is_some_and(Necklace::folds_columns)
    }

    /// Those of some column sets on which a colour is joined.
    pub(super) fn joined_columns(
        &self,
        role: Role,
        parity: Parity,
        sets: &Range<usize>,
    ) -> &[RankedSet] {
        if parity == self.lane_parity() {
            self.folds.joined(role, sets)
        } else {
            &self.columns[parity][sets.clone()]
        }
    }

    /// Where some column sets can be cut in two, unless that is at their start.
    pub(super) fn middle(&self, parity: Parity, sets: &Range<usize>) -> usize {
        let middle = sets.start.midpoint(sets.end);
        let would_part_a_pair = if parity == self.lane_parity() {
            self.folds.is_second(middle)
        } else {
            self.is_folded() && middle % 2 == 1
        };
        match (would_part_a_pair, middle + 1 < sets.end) {
            (false, _) => middle,
            (true, true) => middle + 1,
            (true, false) => middle - 1,
        }
    }

    fn lay_out_paths(&mut self, necklace: Necklace) {
        let all = std::mem::take(&mut self.rows[0]);
        for sets in all.chunk_by(|a, b| a.class == b.class) {
            for (lines, step) in necklace.paths(sets.iter().map(|set| set.lines).collect()) {
                self.rows[0].push(RankedSet { lines, ..sets[0] });
                self.steps.push(step);
            }
        }
    }

    /// The parity of the heavy colour's columns on the even rows.
    pub(super) fn lane_parity(&self) -> Parity {
        self.heavy.across(Parity::Even)
    }

    /// The heavy colour's squares, or the light one's.
    pub(super) fn field<'a>(&self, shape: &'a Shape, role: Role) -> &'a Field {
        shape.field(self.colour(role))
    }

    pub(super) fn colour(&self, role: Role) -> Colour {
        match role {
            Role::Heavy => self.heavy,
            Role::Light => self.heavy.other(),
        }
    }

    /// The lines that a colour has, where the heavy one has `set`.
    pub(super) fn lines(&self, role: Role, parity: Parity, set: RankedSet) -> LineSet {
        match role {
            Role::Heavy => set.lines,
            Role::Light => set.lines.complement(parity.lines(self.side)),
        }
    }

    /// A bit for each row, or for each column, that a colour has where the heavy one has `sets`.
    pub(super) fn board_lines(&self, role: Role, sets: [RankedSet; 2]) -> u32 {
        let mut lines = 0;
        for parity in Parity::BOTH {
            for index in self.lines(role, parity, sets[parity]).iter() {
                lines |= 1 << parity.line(index);
            }
        }
        lines
    }

    /// Of the sheet at those places in [`rows`](Self::rows).
    pub(super) fn sheet(&self, [even, odd]: [usize; 2]) -> [RankedSet; 2] {
        [self.rows[0][even], self.rows[1][odd]]
    }

    /// The place of the odd rows that follow a sheet's, beside the next even rows.
    pub(super) fn next_odd_rows(&self, [even, odd]: [usize; 2]) -> usize {
        let Some(step) = self.steps[even] else {
            return odd;
        };
        let mut next = self.rows[1][odd];
        next.lines = step.apply(self.side, Parity::Odd, next.lines);
        (self.rows[1].binary_search(&next)).expect("a step stays within a class")
    }

    /// The colour whose counts serve both this sheet and the next of its chain.
    pub(super) fn shared_with_next(&self, places: [usize; 2]) -> Option<Role> {
        self.steps[places[0]]?;
        let sheets = [places, [places[0] + 1, self.next_odd_rows(places)]].map(|it| self.sheet(it));
        let [own, next] = sheets.map(|[even, odd]| self.row_weight(even, odd));
        Role::BOTH.into_iter().find(|&role| {
            let outlines = sheets.map(|rows| outline(self.board_lines(role, rows)));
            own == next && outlines[0] == outlines[1]
        })
    }
}

impl RankedSet {
    /// At least its [`moment`], and rising with its class.
    pub(super) fn moment_bound(self) -> u32 {
        self.class.0
    }
}
