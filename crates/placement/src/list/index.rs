//! All the placements of a question, by their index.

use std::sync::Arc;

use num_bigint::BigUint;

use super::placement::with_given;
use super::plain;
use super::ranking::Ranking;
use crate::CountError;
use crate::graph::search_tree::SearchTree;
use crate::graph::{Cells, Man};
use crate::run::Session;

pub(crate) struct Index {
    cells: Arc<dyn Cells>,
    session: Session,
    pub(crate) total: BigUint,
    /// For a plain rule, from the first look-up on.
    tree: Option<SearchTree>,
}

impl Index {
    pub(crate) fn new(cells: Arc<dyn Cells>, session: Session) -> Result<Self, CountError> {
        let (total, tree) = (session.count_within(&cells, f64::INFINITY)?, None);
        Ok(Self {
            cells,
            session,
            total,
            tree,
        })
    }

    /// Sorted, with the given men.
    pub(crate) fn get(&mut self, index: BigUint) -> Result<Option<Vec<Man>>, CountError> {
        let (cells, session) = (&self.cells, &self.session);
        if index >= self.total {
            return Ok(None);
        }
        #[cfg(feature = "conditions")]
        if cells.conditioned().is_some() {
            return super::conditioned::nth(cells, session, index).map(Some);
        }
        let tree = match &mut self.tree {
            Some(tree) => tree,
            unbuilt => unbuilt.insert(plain::search_tree(&**cells, session)?),
        };
        let patience = f64::INFINITY;
        let chosen = Ranking {
            cells,
            tree,
            session,
            patience,
        }
        .nth(index, self.total.clone())?;
        Ok(Some(with_given(&**cells, tree.men(&chosen))))
    }
}
