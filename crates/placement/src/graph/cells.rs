//! A checked question as the general methods see it: numbered cells, a graph and permutations.
//!
//! A new kind of board implements [`Cells`]. It then has the planner, the general methods,
//! `distinct`, checkpoints and listing.

use std::sync::Arc;

use super::{Graph, Order};
#[cfg(feature = "conditions")]
use super::{conditioned::Conditioned, cover::Cover};
use crate::CountError;
use crate::question::setup::Setup;
use crate::question::{Goal, Question, Rule};
use menace_piece::board::Square;

/// A piece on a cell. Kinds are numbered in the order of the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Man {
    pub(crate) cell: usize,
    pub(crate) kind: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occupancy {
    Open,
    Given,
    Empty,
}

/// Where a symmetry takes each man. The default is the identity.
#[derive(Clone, Default)]
pub(crate) struct Permutation(Option<Arc<dyn Fn(Man) -> Man + Send + Sync>>);

impl Permutation {
    pub(crate) fn new(image: impl Fn(usize) -> usize + Send + Sync + 'static) -> Self {
        Self::of_men(move |man| Man {
            cell: image(man.cell),
            ..man
        })
    }

    /// For one that may also change the sides round.
    pub(crate) fn of_men(image: impl Fn(Man) -> Man + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(image)))
    }

    pub(crate) fn is_identity(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn apply(&self, man: Man) -> Man {
        self.0.as_ref().map_or(man, |image| image(man))
    }
}

/// What a conflict graph would take, known before it is built.
#[derive(Clone, Copy)]
pub(crate) struct GraphSize {
    pub(crate) vertices: usize,
    /// Each counted from both ends. It may be an estimate.
    pub(crate) edges: f64,
    /// The looks at a cell that building it takes.
    pub(crate) looks: f64,
}

impl GraphSize {
    /// Whether it is built in about a second.
    pub(crate) fn is_buildable(self) -> bool {
        self.looks <= f64::from(1 << 25) && self.vertices <= 1 << 20
    }

    pub(crate) fn seconds(self) -> f64 {
        self.looks * 2e-8
    }

    /// With what a method builds on top of it: a search tree, or a sweep's schedule.
    pub(crate) fn bytes(self) -> f64 {
        self.vertices as f64 * 160.0 + self.edges * 6.0
    }
}

pub(crate) trait Cells: Send + Sync {
    fn goal(&self) -> &Goal;

    fn question(&self) -> &Question;

    fn cells(&self) -> usize;

    /// The pieces that stand beforehand.
    fn given(&self) -> Vec<Man>;

    /// Two given pieces that break the rule, since one attacks the other.
    fn clash(&self) -> Option<(Square, Square)>;

    /// Whether no method need be asked: two given pieces conflict, or there are no cells.
    /// The count is then 0 or 1.
    fn trivial_count(&self) -> Option<u8> {
        let on_no_board = (self.cells() == 0).then(|| self.goal().pieces().unwrap_or(0) == 0);
        self.clash().map(|_| 0).or(on_no_board.map(u8::from))
    }

    fn graph_size(&self) -> GraphSize;

    /// The men that may join the given ones, and their conflicts.
    fn graph(&self, order: Order) -> Graph;

    fn rule(&self) -> Rule {
        self.question().rule
    }

    /// Under a covering rule, what the placements that a symmetry fixes must cover: once for each
    /// order of this kind that is worth a try.
    #[cfg(feature = "conditions")]
    fn covers(&self, _symmetry: &Permutation, _order: Order) -> Vec<Cover> {
        Vec::new()
    }

    /// Under a covering rule, a lower bound on the needs that any sweep holds open at once. It is
    /// found without a [`Cover`], which on a large board takes long.
    #[cfg(feature = "conditions")]
    fn least_width(&self) -> usize {
        0
    }

    /// The symmetries under which two placements count as one, the identity first.
    fn group(&self) -> Result<Vec<Permutation>, CountError>;

    /// Symmetries that stand for the whole group, each with the number that fix as many placements
    /// as it does. The identity comes first.
    fn classes(&self) -> Result<Vec<(Permutation, usize)>, CountError> {
        Ok(self
            .group()?
            .into_iter()
            .map(|member| (member, 1))
            .collect())
    }

    /// The same question with another goal.
    fn with_goal(&self, goal: Goal) -> Arc<dyn Cells>;

    /// The question with more men given, which count toward its goal, and others ruled out.
    /// Its group is the identity alone.
    fn narrowed(&self, given: &[Man], ruled_out: &[Man]) -> Arc<dyn Cells>;

    /// The one line by which a checkpoint names the question. It must never change.
    fn describe(&self) -> String;

    /// How a listing names a cell. Squares must sort as their cells do.
    fn square(&self, cell: usize) -> Square;

    /// The empty cells that these men leave unattacked, if the question is about those.
    fn safe_cells(&self, _men: &[Man]) -> Option<usize> {
        None
    }

    /// The same question, if it has conditions that no plain rule says.
    #[cfg(feature = "conditions")]
    fn conditioned(&self) -> Option<&Conditioned> {
        None
    }

    /// The same question, for the methods that need rows and columns.
    fn rectangle(self: Arc<Self>) -> Option<Arc<Setup>> {
        None
    }
}
