//! The selective recursion: principal-variation search that spends its nodes on the likely lines.
//!
//! ```text
//! search(position, depth, window):
//!     if the game's bounds or the table answer the window: return that
//!     if the evaluation is far above the window: return it            (reverse futility)
//!     if passing, searched less deeply, is still above: return that   (null move)
//!     for each move, by priority, killers and history:
//!         if it is quiet, late and near the depth limit: skip it      (move count)
//!         if it is quiet and late: search it less deeply first        (late-move reduction)
//!         if it is the only one, or forces an answer: search deeper   (extension)
//! ```
//!
//! That is all for a [`quiet`] game. A [`tactical`] one, with noisy moves, also skips what the
//! evaluation or an exchange shows to be futile, and searches a move deeper if no other comes near it.
//!
//! The units of an evaluation are the game's own, so margins are multiples of the *swing*: how much
//! the evaluation has lately changed from one of a player's turns to the next.
//!
//! Whatever is skipped counts as an unproven margin. So a result that is marked proven is true, and
//! so is an outright win or loss, though there may be a faster one.

mod heuristics;
mod leaves;
mod memory;
mod pruning;
mod quiet;
mod recall;
mod reductions;
mod standing;
mod tactical;

use super::counter::Stopped;
use super::history::MoveId;
use super::node::Node;
use super::order::{Frame, Priority};
use super::window::{Found, Window};
use super::worker::{Arrival, Worker};
use crate::game::{Game, MAX_DEPTH};
pub(super) use heuristics::Heuristics;
pub(super) use memory::Memory;
use pruning::Outlook;
use tactical::Lead;

/// What being a killer is worth in the order of moves, on the scale of the history's merit.
const KILLER_MERIT: i32 = 1024;

/// What looking one swing better is worth on that scale, in a game that gives no priorities.
const SWING_MERIT: i32 = 8000;

/// Nearer the depth limit than this, evaluating the children costs as much as searching them.
const LOOKAHEAD_DEPTH: i16 = 2;

/// Priorities count for more than killers and history, which fill this many bits below them.
const TIE_BITS: u32 = 14;

/// The last ply at which a search of `depth` may still be above its depth limit, by extensions.
pub(super) fn horizon(depth: i16) -> u16 {
    (2 * depth as u16).min(MAX_DEPTH as u16)
}

/// A selective search from one root, on one thread.
pub(super) struct Selective<'s, 'a, G: Game> {
    worker: &'s mut Worker<'a, G>,
    known: &'s mut Heuristics<G>,
    horizon: u16,
    is_tactical: bool,
}

impl<'s, 'a, G: Game> Selective<'s, 'a, G> {
    /// The best of the moves in `frames[0]`, the root, and its index if it is above the window's
    /// bottom. There must be a frame for each ply up to the [`horizon`], and for the noisy ones.
    pub(super) fn search_root(
        (worker, known): (&'s mut Worker<'a, G>, &'s mut Heuristics<G>),
        frames: &mut [Frame<G>],
        root: Node,
        window: Window,
        first: Option<usize>,
    ) -> Result<(Found, Option<usize>), Stopped> {
        known.begin(frames.len());
        let horizon = horizon(root.depth);
        let mut search = Self {
            is_tactical: worker.shared.is_tactical,
            worker,
            known,
            horizon,
        };
        let game = &frames[0].game;
        let evaluate = || search.worker.shared.evaluate(game).seen_by(root.mover);
        let guess = (!game.is_forced()).then(evaluate);
        let outlook = Outlook {
            may_prune: false,
            ..search.outlook(game, root, window, guess)
        };
        if search.is_tactical {
            let lead = Lead {
                index: first,
                extension: Some(0),
            };
            search.try_tactical_moves(frames, root, window, lead, outlook)
        } else {
            search.try_quiet_moves(frames, root, window, first, outlook)
        }
    }

    /// The value for `from.mover` of the position in `frames[0]`, which is one ply below `from`.
    #[inline]
    fn visit(
        &mut self,
        frames: &mut [Frame<G>],
        from: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        self.known.plies[usize::from(from.ply) + 1].line.clear();
        let node = match self.worker.arrive(&frames[0].game, from)? {
            Arrival::End(found) => return Ok(found),
            Arrival::Turn(node) => node,
        };
        let same_side = node.mover == from.mover;
        let window = if same_side { window } else { -window };
        let found = if node.depth > 0 && node.ply < self.horizon {
            self.search(frames, node, window)?
        } else {
            let depth = node.depth.min(0);
            self.quiesce(frames, Node { depth, ..node }, window)?
        };
        Ok(if same_side { found } else { -found })
    }

    /// Above the depth limit.
    #[inline]
    fn search(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        debug_assert!(window.alpha < window.beta && node.depth > 0);
        match window.cutoff_by(self.worker.shared.bounds(&frames[0].game, node)) {
            Some(value) => Ok(Found::new(value, true)),
            None if self.is_tactical => self.search_tactical(frames, node, window),
            None => self.search_quiet(frames, node, window),
        }
    }

    /// Searches the position after a move by ever dearer questions, for as long as it looks good:
    /// `less` plies short of the depth, then at the depth, then with the whole window.
    #[inline]
    fn try_move(
        &mut self,
        frames: &mut [Frame<G>],
        from: Node,
        window: Window,
        tried: usize,
        mut less: i16,
    ) -> Result<Found, Stopped> {
        let mut asked = if tried == 0 {
            window
        } else {
            Window::above(window.alpha)
        };
        loop {
            let depth = from.depth - less;
            let found = self.visit(frames, Node { depth, ..from }, asked)?;
            if found.value < asked.beta {
                return Ok(found);
            } else if less > 0 {
                less = 0;
            } else if found.value < window.beta {
                asked = window;
                self.known.plies[usize::from(from.ply) + 1].expects_cutoff = false;
            } else {
                return Ok(found);
            }
        }
    }

    /// Rates the moves at `node`. `child` is the frame below it.
    #[inline]
    fn rater(&self, child: &mut Frame<G>, node: Node, earlier: [MoveId; 2]) -> impl Priority<G> {
        move |game: &G, candidate: &G::Move, killer| {
            let id = self.known.id(game, candidate, node);
            let merit = self.known.memory.history.merit(id, earlier);
            self.priority(game, candidate, child, node, merit + KILLER_MERIT * killer)
        }
    }

    /// The game's priority, with ties broken by `merit`. Without one, how the position after the
    /// move looks, which a good record can outweigh.
    #[inline]
    fn priority(
        &self,
        game: &G,
        candidate: &G::Move,
        child: &mut Frame<G>,
        node: Node,
        merit: i32,
    ) -> i32 {
        const LARGEST: i32 = i32::MAX >> (TIE_BITS + 1);
        if let Some(priority) = game.priority(candidate) {
            return (priority.clamp(-LARGEST, LARGEST) << TIE_BITS) + merit;
        }
        if node.depth < LOOKAHEAD_DEPTH || self.worker.is_too_late_to_order() {
            return merit;
        }
        let look = self.worker.shared.look_ahead(child, game, candidate, node);
        let in_merit = i64::from(look) * i64::from(SWING_MERIT) / i64::from(self.known.margin(16));
        (in_merit + i64::from(merit)).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}
