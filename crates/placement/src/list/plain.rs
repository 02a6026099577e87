//! Lists the placements of a plain rule by backtracking. Where that stalls, local search gets a
//! turn, and counts say whether any placement is left and where the next one is.

use std::collections::HashSet;
use std::sync::Arc;

use num_bigint::BigUint;

use super::placement::{images, with_given};
use super::ranking::Ranking;
use crate::graph::local_search::LocalSearch;
use crate::graph::search_tree::SearchTree;
use crate::graph::{Cells, Man, Permutation};
use crate::method::check_bytes;
use crate::methods::formulas;
use crate::run::Session;
use crate::{CountError, Limitation};

/// Backtracking has stalled after so many nodes without a placement: some milliseconds.
const STALL_NODES: u64 = 4096;

/// On a graph that takes more looks to build than this, local search goes first.
const LARGE_GRAPH: f64 = (1 << 18) as f64;

/// A turn of either search takes about so long for each node or move, and each piece.
const SECONDS_A_STEP: f64 = 1e-7;

/// The two searches must not repeat each other, so placements are remembered. Local search ends
/// when they add up to so many pieces, or when it has failed so many times in a row.
const MOST_REMEMBERED: usize = 1 << 21;
const MOST_FAILURES: u32 = 12;

pub(super) struct Lister {
    cells: Arc<dyn Cells>,
    group: Vec<Permutation>,
    session: Session,
    tree: Option<SearchTree>,
    /// The node that backtracking looks at next, or `None` at the end.
    chosen: Option<Vec<usize>>,
    /// The placements that backtracking has passed, and those that were handed out.
    passed: u64,
    listed: u64,
    local: Option<LocalSearch>,
    failures: u32,
    /// Whether local search found the last placement, and so goes first for the next.
    local_leads: bool,
    remembered: HashSet<Vec<Man>>,
    stall: Stall,
    /// All placements, whatever their symmetry, once they have been counted.
    total: Option<BigUint>,
}

/// Estimated seconds since the last placement was found.
#[derive(Default)]
struct Stall {
    seconds: f64,
    /// What that was when the planner was last asked.
    when_asked: f64,
}

/// The tree of all placements, within the limits.
pub(super) fn search_tree(cells: &dyn Cells, session: &Session) -> Result<SearchTree, CountError> {
    let size = cells.graph_size();
    if !size.is_buildable() {
        return Err(Limitation::Needs("a smaller board, to be searched in order").into());
    }
    check_bytes(size.bytes(), session.memory_limit())?;
    Ok(SearchTree::of(cells))
}

impl Lister {
    pub(super) fn new(
        cells: Arc<dyn Cells>,
        session: Session,
        seed: u64,
    ) -> Result<Self, CountError> {
        let rectangle = Arc::clone(&cells).rectangle();
        let known = rectangle
            .as_deref()
            .map_or_else(|| cells.trivial_count(), formulas::obvious_count);
        let is_impossible = known == Some(0);
        let limit = session.memory_limit();
        let room = rectangle.as_deref().map_or(Ok(()), |setup| {
            check_bytes(LocalSearch::bytes(setup), limit)
        });
        let local = rectangle
            .filter(|_| room.is_ok())
            .and_then(|setup| LocalSearch::new(&setup, seed));
        let size = cells.graph_size();
        if !is_impossible && local.is_none() && !size.is_buildable() {
            if cells.goal().pieces().is_some() {
                room?;
            }
            return Err(
                Limitation::Needs("a set number of pieces, to list so large a board").into(),
            );
        }
        Ok(Self {
            group: cells.group()?,
            cells,
            session,
            tree: None,
            chosen: (!is_impossible).then(Vec::new),
            passed: 0,
            listed: 0,
            local,
            failures: 0,
            local_leads: size.looks > LARGE_GRAPH,
            remembered: HashSet::new(),
            stall: Stall::default(),
            total: None,
        })
    }

    /// Gives one of the two searches a bounded turn.
    fn search(&mut self) -> Result<Option<Vec<Man>>, CountError> {
        let steps = STALL_NODES << self.failures;
        let pieces = self.cells.goal().pieces().unwrap_or(1);
        self.stall.seconds += steps as f64 * pieces as f64 * SECONDS_A_STEP;
        if self.local_leads
            && let Some(local) = &mut self.local
        {
            let found = local.attempt(self.failures, &self.session.control.cancel)?;
            let found =
                found.and_then(|men| images(&self.group, &with_given(&*self.cells, men)).min());
            let found = found.filter(|men| !self.remembered.contains(men));
            self.failures = if found.is_some() {
                0
            } else {
                self.failures + 1
            };
            self.local_leads = found.is_some() || !self.cells.graph_size().is_buildable();
            if self.failures == MOST_FAILURES {
                self.local = None;
            }
            return Ok(found);
        }
        let found = self.backtrack(steps)?;
        self.local_leads = found.is_none();
        Ok(found)
    }

    fn backtrack(&mut self, nodes: u64) -> Result<Option<Vec<Man>>, CountError> {
        let tree = match &mut self.tree {
            Some(tree) => tree,
            unbuilt => unbuilt.insert(search_tree(&*self.cells, &self.session)?),
        };
        for _ in 0..nodes {
            let Some(chosen) = &mut self.chosen else {
                break;
            };
            if self.session.control.cancel.is_cancelled() {
                return Err(CountError::Cancelled);
            }
            let found = tree
                .is_placement(chosen)
                .then(|| with_given(&*self.cells, tree.men(chosen)));
            self.passed += u64::from(found.is_some());
            if !tree.advance(chosen, 0) {
                self.chosen = None;
            }
            if let Some(men) = found
                && images(&self.group, &men).all(|image| image >= men)
                && !self.remembered.contains(&men)
            {
                return Ok(Some(men));
            }
        }
        Ok(None)
    }

    /// Ends the listing if all are listed, or else moves backtracking to its next placement. No
    /// count is started that would take longer than the stall has.
    fn skip_ahead(&mut self) -> Result<(), CountError> {
        let patience = self.stall.seconds;
        let total = match &mut self.total {
            Some(total) => total,
            uncounted => uncounted.insert(
                self.session
                    .count_within(&self.cells.narrowed(&[], &[]), patience)?,
            ),
        };
        if *total == self.passed.max(self.listed).into() {
            self.chosen = None;
        } else if let Some(tree) = &self.tree
            && (self.failures > 0 || self.local.is_none())
        {
            let (cells, session) = (&self.cells, &self.session);
            let ranking = Ranking {
                cells,
                tree,
                session,
                patience,
            };
            self.chosen = Some(ranking.nth(self.passed.into(), total.clone())?);
            self.local_leads = false;
        }
        Ok(())
    }

    /// Covers have a local search of their own, which gets one turn, at the first stall.
    #[cfg(feature = "conditions")]
    fn guess_a_first_cover(&mut self) -> Option<Vec<Man>> {
        let is_first_stall =
            self.listed == 0 && self.stall.when_asked == 0.0 && self.chosen.is_some();
        let tree = self.tree.as_ref().filter(|_| is_first_stall)?;
        let chosen = tree.filter.as_ref()?.guess(self.cells.goal().pieces())?;
        let men = images(&self.group, &with_given(&*self.cells, tree.men(&chosen))).min()?;
        self.remembered.insert(men.clone());
        Some(men)
    }

    fn find_next(&mut self) -> Result<Option<Vec<Man>>, CountError> {
        self.stall = Stall::default();
        while self.chosen.is_some() {
            if let Some(men) = self.search()? {
                return Ok(Some(men));
            }
            #[cfg(feature = "conditions")]
            if let Some(men) = self.guess_a_first_cover() {
                return Ok(Some(men));
            }
            if self.chosen.is_some() && self.stall.seconds >= 2.0 * self.stall.when_asked {
                self.stall.when_asked = self.stall.seconds;
                match self.skip_ahead() {
                    Ok(())
                    | Err(CountError::OutOfReach { .. } | CountError::OutOfMemory { .. }) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(None)
    }

    pub(super) fn next(&mut self) -> Result<Option<Vec<Man>>, CountError> {
        let Some(men) = self.find_next()? else {
            return Ok(None);
        };
        self.listed += 1;
        if self.local.is_some() {
            self.remembered.insert(men.clone());
        }
        let most = MOST_REMEMBERED.min(self.session.memory_limit() / (4 * size_of::<Man>()));
        if self.remembered.len() * men.len() > most {
            self.local = None;
        }
        Ok(Some(men))
    }
}
