//! What one method is asked to count: the placements of a setup that one symmetry fixes.

use std::sync::{Arc, OnceLock};

use super::graph::Graph;
use super::search_tree::SearchTree;
use super::setup::Setup;
use crate::board::Symmetry;

/// What a method needs and does not get. It completes "it needs …".
pub(super) type Need = &'static str;

pub(super) struct Problem {
    pub(super) setup: Arc<Setup>,
    pub(super) symmetry: Symmetry,
    tree: OnceLock<Arc<SearchTree>>,
}

impl Problem {
    pub(super) fn new(setup: &Arc<Setup>, symmetry: Symmetry) -> Self {
        Self {
            setup: Arc::clone(setup),
            symmetry,
            tree: OnceLock::new(),
        }
    }

    /// The setup, for a method that knows nothing of symmetric placements.
    pub(super) fn unrestricted(&self) -> Result<&Arc<Setup>, Need> {
        self.symmetry
            .is_identity()
            .then_some(&self.setup)
            .ok_or("placements with no set symmetry")
    }

    /// Fails if the graph is too large, or if a rival method is done before it could be built.
    pub(super) fn check_graph(&self, rival_seconds: f64) -> Result<(), Need> {
        const SECONDS_A_LOOK: f64 = 3e-8;
        const SECONDS_TO_ESTIMATE: f64 = 2e-4;
        let effort = Graph::effort(&self.setup).ok_or("a smaller board")?;
        let hopeless = rival_seconds < effort as f64 * SECONDS_A_LOOK + SECONDS_TO_ESTIMATE;
        if hopeless {
            Err("a slower rival")
        } else {
            Ok(())
        }
    }

    pub(super) fn tree(&self, rival_seconds: f64) -> Result<&Arc<SearchTree>, Need> {
        self.check_graph(rival_seconds)?;
        Ok(self
            .tree
            .get_or_init(|| Arc::new(SearchTree::new(&self.setup, self.symmetry))))
    }
}
