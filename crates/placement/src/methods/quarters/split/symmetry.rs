//! What the board's symmetries save of a split: the sets that are left out, and what the others weigh.

use super::super::lines::Parity;
use super::super::shape::Shape;
use super::{RankedSet, Split};

/// The symmetries that take the split to itself, by the use that is made of them.
pub(super) struct Savings {
    /// Whether one reverses the rows, or complements them, or does both.
    on_rows: Vec<(Reversal, Complement)>,
    /// Whether one keeps the rows and reverses the columns.
    mirrors_columns: bool,
    /// If one swaps rows with columns, the parities whose classes decide between the two.
    ranked: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Reversal(bool);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Complement(bool);

impl Savings {
    pub(super) fn new(shape: &Shape, balanced: bool) -> Self {
        let has = shape.symmetries;
        let odd = shape.side % 2 == 1;
        // On an even board, reversing the rows or the columns alone swaps the colours.
        let on_rows = [
            (has.half_turn || odd && has.reverses_rows, true, false),
            (balanced && has.reverses_columns, false, true),
            (balanced && has.reverses_rows, true, true),
        ];
        let on_rows: Vec<_> = (on_rows.into_iter().filter(|image| image.0))
            .map(|(_, reverses, complements)| (Reversal(reverses), Complement(complements)))
            .collect();
        let swaps = has.transposes || has.antitransposes || has.quarter_turn && (odd || balanced);
        let swaps_parities = !odd && on_rows.iter().any(|image| image.0 == Reversal(true));
        Self {
            on_rows,
            mirrors_columns: odd && has.reverses_columns,
            ranked: [
                swaps && (odd || swaps_parities || has.transposes),
                swaps && swaps_parities,
            ],
        }
    }
}

impl Split {
    /// Leaves out the even row sets that would always weigh nothing.
    pub(super) fn drop_images_of_rows(&mut self) {
        let (side, savings) = (self.side, &self.savings);
        let count = Parity::Even.lines(side);
        self.rows[0].retain(|set| {
            savings.on_rows.iter().all(|&image| match image {
                (Reversal(true), _) if side % 2 == 1 => set.lines >= set.lines.reversed(count),
                (Reversal(false), _) => set.lines > set.lines.complement(count),
                _ => true,
            })
        });
    }

    pub(super) fn drop_mirrored_columns(&mut self) {
        let (side, savings, parity) = (self.side, &self.savings, self.lane_parity());
        let mirrored = |set: &RankedSet| set.lines < set.lines.reversed(parity.lines(side));
        self.columns[parity as usize].retain(|set| !(savings.mirrors_columns && mirrored(set)));
    }

    /// How many of the odd row sets, from the first, can weigh anything beside `even`.
    pub(in super::super) fn odd_rows_for(&self, even: RankedSet) -> usize {
        let reverses = |image: &(Reversal, _)| image.0 == Reversal(true);
        let swaps = self.side.is_multiple_of(2) && self.savings.on_rows.iter().any(reverses);
        self.rows[1].partition_point(|odd| !swaps || odd.class <= even.class)
    }

    /// How many of the column sets, from the first, can weigh anything beside the even rows.
    pub(in super::super) fn columns_for(&self, even_rows: RankedSet, parity: Parity) -> usize {
        self.columns[parity].partition_point(|&set| self.class_weight(even_rows, parity, set) > 0)
    }

    /// The row sets that this one stands for: its whole orbit if it is the greatest, or else none.
    pub(in super::super) fn row_weight(&self, even: RankedSet, odd: RankedSet) -> u16 {
        if let Some(necklace) = self.necklace {
            return necklace.weight([even.lines, odd.lines], even.class.cmp(&odd.class));
        }
        let [evens, odds] = Parity::BOTH.map(|parity| parity.lines(self.side));
        let image = |&(Reversal(reverses), Complement(complements)): &_| {
            let (mut class, mut sets) = (even.class, [even.lines, odd.lines]);
            if complements {
                sets = [sets[0].complement(evens), sets[1].complement(odds)];
            }
            if reverses {
                sets = [sets[0].reversed(evens), sets[1].reversed(odds)];
                if evens == odds {
                    sets.reverse();
                    class = odd.class;
                }
            }
            (class, sets)
        };
        let own = (even.class, [even.lines, odd.lines]);
        let images = || self.savings.on_rows.iter().map(image);
        if images().any(|image| image > own) {
            return 0;
        }
        let stabiliser = 1 + images().filter(|&image| image == own).count();
        ((1 + self.savings.on_rows.len()) / stabiliser) as u16
    }

    /// What swapping rows and columns makes a column set weigh: 2 below the class of the rows, 1
    /// level with it and 0 above. A minor weighs the lesser of its two sets' weights.
    pub(in super::super) fn class_weight(
        &self,
        even_rows: RankedSet,
        parity: Parity,
        set: RankedSet,
    ) -> u16 {
        match self.savings.ranked {
            [false, _] => 1,
            ranked if !ranked[parity] => 2,
            _ => u16::from(set.class < even_rows.class) + u16::from(set.class <= even_rows.class),
        }
    }

    /// A further factor for a column set of the [`lane_parity`](Self::lane_parity), if it stands
    /// for its mirror image too.
    pub(in super::super) fn mirror_weight(&self, set: RankedSet) -> u16 {
        let image = set.lines.reversed(self.lane_parity().lines(self.side));
        1 + u16::from(self.savings.mirrors_columns && image != set.lines)
    }

    /// All the minors that one stands for.
    pub(in super::super) fn minor_weight(
        &self,
        rows: [RankedSet; 2],
        columns: [RankedSet; 2],
    ) -> u64 {
        let class = |parity| self.class_weight(rows[0], parity, columns[parity]);
        let of_columns = class(Parity::Even).min(class(Parity::Odd))
            * self.mirror_weight(columns[self.lane_parity()]);
        self.weight * u64::from(self.row_weight(rows[0], rows[1]) * of_columns)
    }

    /// No minor's column sets make it weigh more, with those of a minor that is folded onto it.
    pub(in super::super) fn most_column_weight(&self) -> u16 {
        let doublings = [
            self.savings.ranked[0],
            self.savings.mirrors_columns,
            self.is_folded(),
        ];
        1 << doublings.iter().filter(|&&doubles| doubles).count()
    }
}
