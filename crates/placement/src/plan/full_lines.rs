//! No more rooks fit than the shorter side has lines. If that many are quickly seen to fit, "as
//! many as fit" is that number, which the fastest methods can count.

use std::sync::Arc;

use super::Constraints;
use crate::CountError;
use crate::graph::local_search::LocalSearch;
use crate::graph::search_tree::SearchTree;
use crate::graph::{Cells, Man, Order};
use crate::method::Problem;
use crate::method::check_bytes;
use crate::methods::formulas;
use crate::question::Goal;
use crate::question::conflicts::Pattern;

/// Backtracking gets so many nodes, on a graph that is built at once.
const NODES: usize = 1 << 14;
const SMALL_GRAPH_SECONDS: f64 = 0.005;

const LOCAL_ATTEMPTS: u32 = 4;

/// The question with a piece on every line of the shorter side, if its piece includes the rook.
pub(crate) fn with_full_lines(cells: &Arc<dyn Cells>) -> Option<Arc<dyn Cells>> {
    let setup = Arc::clone(cells).rectangle()?;
    setup
        .conflicts
        .pattern()
        .filter(|pattern| pattern.rides(&Pattern::ROOK))?;
    let lines = setup.board.rows().min(setup.board.columns());
    Some(cells.with_goal(Goal::Exactly(vec![lines.checked_sub(setup.given.len())?])))
}

/// A question with the same answer.
pub(crate) fn simplified(
    cells: &Arc<dyn Cells>,
    constraints: Constraints<'_>,
) -> Result<Arc<dyn Cells>, CountError> {
    let has_formula = || formulas::offer(&Problem::new(Arc::clone(cells)), f64::INFINITY).is_ok();
    let is_known = *cells.goal() == Goal::Most && has_formula();
    if *cells.goal() == Goal::Most
        && let Some(setup) = Arc::clone(cells).rectangle()
        && let Some(fullest) = super::torus::fullest(&setup, constraints.cancel)?
    {
        return Ok(cells.narrowed(&fullest, &[]));
    }
    if cells.goal().is_top()
        && !is_known
        && let Some(full) = with_full_lines(cells)
        && let Some(witness) = witness(&full, constraints)?
    {
        return Ok(if *cells.goal() == Goal::Most {
            cells.narrowed(&witness, &[])
        } else {
            full
        });
    }
    Ok(Arc::clone(cells))
}

/// One placement, if it is quickly found.
fn witness(
    full: &Arc<dyn Cells>,
    constraints: Constraints<'_>,
) -> Result<Option<Vec<Man>>, CountError> {
    let Some(setup) = Arc::clone(full).rectangle() else {
        return Ok(None);
    };
    if formulas::obvious_count(&setup) == Some(0) {
        return Ok(None);
    }
    if full.graph_size().seconds() < SMALL_GRAPH_SECONDS {
        let tree = SearchTree::new(full.graph(Order::ByKind), full.goal());
        let mut chosen = Vec::new();
        for _ in 0..NODES {
            if tree.is_placement(&chosen) {
                return Ok(Some(tree.men(&chosen)));
            }
            if !tree.advance(&mut chosen, 0) {
                return Ok(None);
            }
        }
    }
    // What is found decides how a count is cut, so the memory limit may stop it but not change it.
    check_bytes(LocalSearch::bytes(&setup), constraints.memory_limit)?;
    let Some(mut search) = LocalSearch::new(&setup, 0) else {
        return Ok(None);
    };
    (0..LOCAL_ATTEMPTS)
        .find_map(|failures| search.attempt(failures, constraints.cancel).transpose())
        .transpose()
}
