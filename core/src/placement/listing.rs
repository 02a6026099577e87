//! Lists placements by backtracking, and by local search wherever backtracking stalls.

use std::collections::HashSet;
use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use super::CountError;
use super::conflicts::{Pattern, Spot};
use super::driver::Controls;
use super::graph::Graph;
use super::local_search::LocalSearch;
use super::methods::{formulas, plain};
use super::question::Question;
use super::search_tree::SearchTree;
use super::setup::{Goal, Setup};
use crate::Cancel;
use crate::board::{Square, Symmetry};
use crate::piece::{Kind, Placed};
use crate::pieces::RuntimePiece;

/// Backtracking has stalled after so many nodes without a placement: some milliseconds.
const STALL_NODES: u64 = 4096;

/// On a graph that takes more effort than this, local search goes first.
const LARGE_GRAPH: usize = 1 << 18;

/// The two searches must not repeat each other, so placements are remembered. Local search ends
/// when they add up to so many pieces, or when it has failed so many times in a row.
const MOST_REMEMBERED: usize = 1 << 21;
const MOST_FAILURES: u32 = 12;

/// Pieces of which none attacks another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    squares: Vec<Square>,
    kinds: Vec<RuntimePiece>,
}

impl Placement {
    /// The occupied squares, row by row, the given ones among them.
    #[must_use]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The pieces in the same order. A placement [by a rule](super::Placements::by_rule) has no
    /// kinds, and gives none.
    pub fn pieces(&self) -> impl Iterator<Item = Placed<&RuntimePiece>> {
        self.kinds
            .iter()
            .zip(&self.squares)
            .map(|(kind, square)| kind.at(square.row(), square.column()))
    }
}

/// The iterator of [`Placements::list`](super::Placements::list). It ends after an error.
#[must_use]
pub struct Listing {
    setup: Arc<Setup>,
    group: Vec<Symmetry>,
    cancel: Cancel,
    tree: Option<SearchTree>,
    /// The node that backtracking looks at next, or `None` at the end.
    chosen: Option<Vec<usize>>,
    local: Option<LocalSearch>,
    failures: u32,
    /// Whether local search found the last placement, and so goes first for the next.
    local_leads: bool,
    remembered: HashSet<Vec<Spot>>,
}

impl Listing {
    pub(super) fn new(setup: Setup, controls: &Controls, seed: u64) -> Result<Self, CountError> {
        let setup = Arc::new(setup);
        let is_impossible = formulas::settled(&setup) == Some(0);
        let local = LocalSearch::new(&setup, seed, controls.memory_limit);
        if !is_impossible && local.is_none() && Graph::effort(&setup).is_none() {
            return Err(match setup.goal {
                Goal::Exactly(_) => CountError::outgrown(controls.memory_limit),
                _ => CountError::TooLarge(
                    "so large a board is listed only for a set number of pieces".to_owned(),
                ),
            });
        }
        Ok(Self {
            group: setup.identifying_group()?,
            cancel: controls.cancel.clone(),
            tree: None,
            chosen: (!is_impossible).then(Vec::new),
            local,
            failures: 0,
            local_leads: Graph::effort(&setup).is_none_or(|effort| effort > LARGE_GRAPH),
            remembered: HashSet::new(),
            setup,
        })
    }

    /// No more rooks fit than the shorter side has lines. If that many are quickly seen to fit,
    /// "as many as fit" is that number, which the fastest methods can count.
    pub(super) fn full_lines(
        setup: &Setup,
        controls: &Controls,
    ) -> Result<Option<Setup>, CountError> {
        const TRIES: usize = 6;
        let has_rook = setup
            .conflicts
            .pattern()
            .is_some_and(|pattern| pattern.rides(&Pattern::ROOK));
        if setup.goal != Goal::Top || !has_rook || setup.clash().is_some() {
            return Ok(None);
        }
        let full = Question {
            pieces: None,
            ..setup.question.clone()
        };
        // The answer must not depend on the memory limit, since it decides how a count is cut.
        let controls = Controls {
            memory_limit: usize::MAX,
            ..controls.clone()
        };
        let mut listing = Self::new(
            Setup::new(&Question {
                distinct: false,
                ..full.clone()
            })?,
            &controls,
            0,
        )?;
        for _ in 0..TRIES {
            if listing.chosen.is_some() && listing.search()?.is_some() {
                return Setup::new(&full).map(Some);
            }
        }
        Ok(None)
    }

    /// Gives one of the two searches a bounded turn.
    fn search(&mut self) -> Result<Option<Vec<Spot>>, CountError> {
        if self.local_leads
            && let Some(local) = &mut self.local
        {
            let found = local.attempt(self.failures, &self.cancel)?;
            let found = found.map(|spots| self.least_image(&self.with_given(spots)));
            let found = found.filter(|spots| !self.remembered.contains(spots));
            self.failures = if found.is_some() {
                0
            } else {
                self.failures + 1
            };
            self.local_leads = found.is_some() || Graph::effort(&self.setup).is_none();
            if self.failures == MOST_FAILURES {
                self.local = None;
            }
            return Ok(found);
        }
        let found = self.backtrack()?;
        self.local_leads = found.is_none();
        Ok(found)
    }

    fn backtrack(&mut self) -> Result<Option<Vec<Spot>>, CountError> {
        if Graph::effort(&self.setup).is_none() {
            let reason =
                "the board is too large to search in order, and local search finds no more";
            return Err(CountError::OutOfReach(reason.to_owned()));
        }
        for _ in 0..STALL_NODES << self.failures {
            let tree = self
                .tree
                .get_or_insert_with(|| SearchTree::new(&self.setup, Symmetry::default()));
            let Some(chosen) = &mut self.chosen else {
                break;
            };
            if self.cancel.is_cancelled() {
                return Err(CountError::Cancelled);
            }
            let found = (tree.counts_at(&tree.placed(chosen))).map(|_| {
                chosen
                    .iter()
                    .map(|&vertex| tree.graph.vertices[vertex].spot)
                    .collect()
            });
            if !plain::advance(tree, chosen, 0) {
                self.chosen = None;
            }
            if let Some(spots) = found.map(|spots| self.with_given(spots))
                && self.least_image(&spots) == spots
                && !self.remembered.contains(&spots)
            {
                return Ok(Some(spots));
            }
        }
        Ok(None)
    }

    fn with_given(&self, mut spots: Vec<Spot>) -> Vec<Spot> {
        spots.extend(self.setup.given_spots());
        spots.sort_unstable();
        spots
    }

    /// The member that stands for a placement's class.
    fn least_image(&self, spots: &[Spot]) -> Vec<Spot> {
        let image = |symmetry: &Symmetry| {
            let moved = |spot: &Spot| Spot {
                square: symmetry.apply(self.setup.board, spot.square),
                ..*spot
            };
            let mut image: Vec<_> = spots.iter().map(moved).collect();
            image.sort_unstable();
            image
        };
        self.group.iter().map(image).min().unwrap_or_default()
    }

    fn hand_out(&mut self, spots: Vec<Spot>) -> Placement {
        let kinds = self.setup.question.subject.kinds();
        let placement = Placement {
            squares: spots.iter().map(|spot| spot.square).collect(),
            kinds: spots
                .iter()
                .filter_map(|spot| kinds.get(spot.kind).copied().cloned())
                .collect(),
        };
        if self.local.is_some() {
            self.remembered.insert(spots);
        }
        if self.remembered.len() * placement.squares.len() > MOST_REMEMBERED {
            self.local = None;
        }
        placement
    }
}

impl Iterator for Listing {
    type Item = Result<Placement, CountError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.chosen.is_some() {
            match self.search() {
                Ok(None) => {}
                Ok(Some(spots)) => return Some(Ok(self.hand_out(spots))),
                Err(error) => {
                    self.chosen = None;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

impl FusedIterator for Listing {}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listing")
            .field("question", &self.setup.question)
            .finish_non_exhaustive()
    }
}
