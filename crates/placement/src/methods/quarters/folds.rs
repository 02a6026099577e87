//! Lets pairs of column sets share one colour's counts, as a [necklace](super::necklace) does for rows.
//!
//! On an even board, reverse all columns but the first. The colour that lacks the first has only been
//! reflected, so it is joined on just one even column set of each such pair. Its counts on the other
//! are the same, but for the odd column sets being reversed. Each of those lies beside its reversal,
//! so that is a swap of neighbours in a vector.

use std::ops::Range;

use super::lines::{LineSet, Parity, RankedSet};
use super::necklace::Step;
use super::shape::Role;
use menace_base::sort::sort_by_key;

/// The column sets of the heavy colour's lanes, by the colours that are joined on them.
#[derive(Default)]
pub(super) struct Folds {
    /// By role.
    joined: [Vec<RankedSet>; 2],
    /// For each set and for the end, how many of those before it each role is joined on.
    places: Vec<[usize; 2]>,
}

/// The light colour's groups whose counts make up the weights of one of the heavy colour's minors.
#[derive(Clone, Copy, Default)]
pub(super) struct Sources {
    pub(super) own: Option<usize>,
    /// To be read with each odd column set reversed.
    pub(super) reflected: Option<usize>,
}

impl Folds {
    /// Both colours are joined on every set.
    pub(super) fn none(sets: &[RankedSet]) -> Self {
        Self::sharing(sets, &|_| None)
    }

    /// Reorders the column sets within their classes.
    pub(super) fn new(side: usize, [evens, odds]: &mut [Vec<RankedSet>; 2]) -> Self {
        let image = |parity, set: &RankedSet| Step::KeepFirst.apply(side, parity, set.lines);
        let in_pairs = |parity, set: &RankedSet| -> (_, bool, LineSet) {
            let image = image(parity, set);
            (set.class, image == set.lines, image.max(set.lines))
        };
        sort_by_key(evens, |set| in_pairs(Parity::Even, set));
        sort_by_key(odds, |set| in_pairs(Parity::Odd, set));
        // Classes of odd size come last, and one that starts at an odd place leads with a palindrome.
        let mut place = 0;
        for class in odds.chunk_by_mut(|a, b| a.class == b.class) {
            debug_assert!(place % 2 == 0 || class.len() % 2 == 1);
            class.rotate_right(place % 2);
            place += class.len();
        }
        Self::sharing(evens, &|set| {
            let lacks_first = if set.lines.contains(0) {
                Role::Light
            } else {
                Role::Heavy
            };
            (image(Parity::Even, set) < set.lines).then_some(lacks_first)
        })
    }

    /// `shared` gives the colour whose counts a set takes from the one before it.
    fn sharing(sets: &[RankedSet], shared: &dyn Fn(&RankedSet) -> Option<Role>) -> Self {
        let mut folds = Self::default();
        folds.places.push([0; 2]);
        for set in sets {
            for role in Role::BOTH
                .into_iter()
                .filter(|&role| shared(set) != Some(role))
            {
                folds.joined[role as usize].push(*set);
            }
            folds.places.push(folds.joined.each_ref().map(Vec::len));
        }
        folds
    }

    pub(super) fn joined(&self, role: Role, sets: &Range<usize>) -> &[RankedSet] {
        &self.joined[role][self.places[sets.start][role]..self.places[sets.end][role]]
    }

    fn shares(&self, set: usize, role: Role) -> bool {
        (self.places.get(set + 1)).is_some_and(|after| after[role] == self.places[set][role])
    }

    /// Whether the set must stay with the one before it.
    pub(super) fn is_second(&self, set: usize) -> bool {
        Role::BOTH.iter().any(|&role| self.shares(set, role))
    }

    /// For each of the heavy colour's minors among some sets.
    pub(super) fn sources(&self, sets: &Range<usize>) -> Vec<Sources> {
        let group =
            |set: usize| self.places[set][Role::Light] - self.places[sets.start][Role::Light];
        let sources = |set| {
            if self.shares(set, Role::Light) {
                return Sources {
                    own: None,
                    reflected: Some(group(set - 1)),
                };
            }
            Sources {
                own: Some(group(set)),
                reflected: self.shares(set + 1, Role::Heavy).then(|| group(set + 1)),
            }
        };
        let minors = sets.clone().filter(|&set| !self.shares(set, Role::Heavy));
        minors.map(sources).collect()
    }
}
