//! What the moves of one position have come to so far, in a quiet game or a tactical one.

use super::heuristics::Heuristics;
use crate::game::Game;
use crate::search::engine::history::MoveId;
use crate::search::engine::node::Node;
use crate::search::engine::order::Frame;
use crate::search::engine::window::{Found, Window};

pub(super) struct Standing {
    node: Node,
    /// Whether the window was open at first.
    is_open: bool,
    /// Its bottom rises with the best move.
    pub(super) window: Window,
    pub(super) best: Found,
    /// The best move, if it is above the window's first bottom.
    pub(super) best_index: Option<usize>,
    pub(super) tried: usize,
}

impl Standing {
    #[inline]
    pub(super) fn new(node: Node, window: Window, is_open: bool) -> Self {
        Self {
            node,
            is_open,
            window,
            best: Found::NOTHING,
            best_index: None,
            tried: 0,
        }
    }

    /// Notes what was found for a move, and says whether that is a cutoff. Only a quiet move has its
    /// `quiet_id`, by which the history remembers it.
    #[inline]
    pub(super) fn note<G: Game>(
        &mut self,
        (known, frame): (&mut Heuristics<G>, &mut Frame<G>),
        (index, quiet_id): (usize, Option<MoveId>),
        found: Found,
    ) -> bool {
        self.tried += 1;
        if found.value > self.window.alpha {
            (self.window.alpha, self.best_index) = (found.value, Some(index));
            if self.is_open {
                known.extend_line(self.node, &frame.moves[index]);
            }
        }
        if found.value < self.window.beta {
            self.best = self.best.or(found);
            return false;
        }
        if let Some(id) = quiet_id {
            known.reward(id, self.node);
            frame.remember_killer(index);
        }
        self.best = found;
        true
    }

    #[inline]
    pub(super) fn result(self) -> (Found, Option<usize>) {
        debug_assert!(self.tried > 0, "the first move is never skipped");
        (self.best, self.best_index)
    }
}
