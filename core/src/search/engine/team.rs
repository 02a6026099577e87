//! The threads of one search, and what they share.
//!
//! All threads search the same root with the same window, and the first answer counts. They spread
//! out because each puts off the moves that another is in, and then finds them in the table. This
//! is Jean-Christophe Weill's ABDADA, in the simplified form of Tom Kerrigan.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::node::Node;
use super::order::Frame;
use super::table::Table;
use super::window::{Found, Window};
use super::worker::{Stopped, Worker};
use crate::game::{Evaluator, Game, GameError, Status, Value, play_into};
use crate::search::NOISY_PLIES;
use crate::search::limits::Budget;
use crate::search::repeats::Repeats;

pub(super) struct Shared<'a, G> {
    pub(super) table: &'a Table,
    pub(super) budget: Budget,
    pub(super) evaluator: Option<&'a dyn Evaluator<G>>,
    /// Whether the value must be that of minimax at the same depth. The hooks that know about the
    /// end of the game are then used only where the search reaches it.
    pub(super) fixed_depth: bool,
    pub(super) nodes: AtomicU64,
    pub(super) answered: AtomicBool,
    pub(super) claims: Option<Claims>,
}

impl<G: Game> Shared<'_, G> {
    /// The first player's evaluation.
    #[inline]
    pub(super) fn evaluate(&self, game: &G) -> Value {
        Value::from_margin(match self.evaluator {
            Some(evaluator) => evaluator.evaluate(game),
            None => game.evaluate(),
        })
    }

    /// The priority of a move in a game that gives none: how the position after it looks.
    #[inline]
    pub(super) fn look_ahead(&self, child: &mut G, game: &G, chosen: &G::Move, node: Node) -> i32 {
        play_into(child, game, chosen.clone());
        let value = match child.status() {
            Status::Turn(_) => self.evaluate(child),
            end => Value::of_end(child, end).unwrap_or(Value::DRAW),
        };
        value.seen_by(node.mover).0
    }

    #[inline]
    fn may_prune(&self, game: &G, node: Node) -> bool {
        !self.fixed_depth || node.reaches_end(game)
    }

    /// The least and the most that the mover can get, with wins counted from the root.
    #[inline]
    pub(super) fn bounds(&self, game: &G, node: Node) -> (Value, Value) {
        node.sees(if self.may_prune(game, node) {
            game.bounds()
        } else {
            Value::loss_in(0)..=Value::win_in(0)
        })
    }

    /// The same for the value at the depth limit, where the game's own guesses decide that.
    #[inline]
    pub(super) fn bounds_at_depth(&self, game: &G, node: Node) -> Option<(Value, Value)> {
        (self.evaluator.is_none() && !node.reaches_end(game))
            .then(|| node.sees(game.bounds_at_depth(node.depth as u32)))
    }

    /// Lists the moves worth searching, and says whether there are any.
    #[inline]
    pub(super) fn generate(&self, frame: &mut Frame<G>, node: Node) -> bool {
        frame.moves.clear();
        if self.may_prune(&frame.game, node) {
            frame.game.search_moves(&mut frame.moves);
        }
        if frame.moves.is_empty() {
            frame.game.moves(&mut frame.moves);
        }
        !frame.moves.is_empty()
    }
}

/// The moves that threads are in now. A lost or stale claim only changes the order of the search.
pub(super) struct Claims(Box<[AtomicU64]>);

pub(super) struct Claim<'a>(&'a AtomicU64, u64);

pub(super) struct Held<'a>(&'a AtomicU64);

impl Claims {
    /// Far more than the plies that all threads hold at once.
    const BITS: u32 = 12;

    pub(super) fn new() -> Self {
        Self((0..1 << Self::BITS).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    pub(super) fn on(&self, position: u64, index: usize) -> Claim<'_> {
        let label = (position ^ (index as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Claim(&self.0[(label >> (64 - Self::BITS)) as usize], label)
    }
}

impl<'a> Claim<'a> {
    #[inline]
    pub(super) fn is_taken(&self) -> bool {
        self.0.load(Relaxed) == self.1
    }

    #[inline]
    pub(super) fn take(self) -> Held<'a> {
        self.0.store(self.1, Relaxed);
        Held(self.0)
    }
}

impl Drop for Held<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// One search of the root's moves.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) root: Node,
    pub(super) window: Window,
    pub(super) hint: Option<usize>,
}

/// A limit was reached, or this error was met.
pub(super) type Halt = Option<GameError>;

/// What a probe found, and the index of its best move.
pub(super) type Answer = Result<(Found, Option<usize>), Halt>;

/// Runs a probe on all members. It is a pointer so that only parallel searches need `Send`.
pub(super) type Crew<G> = fn(&mut [Member<'_, G>], Probe) -> Answer;

/// One thread's state.
#[repr(align(128))] // Its counters change at every node, so it shares no cache line.
pub(super) struct Member<'a, G: Game> {
    pub(super) shared: &'a Shared<'a, G>,
    pub(super) worker: Worker<'a, G>,
    pub(super) frames: Vec<Frame<G>>,
}

impl<'a, G: Game> Member<'a, G> {
    pub(super) fn new(shared: &'a Shared<'a, G>, root: &G, repeats: Repeats) -> Self {
        Self {
            shared,
            worker: Worker::new(shared, repeats),
            frames: vec![Frame::new(root.clone())],
        }
    }

    /// Makes room for a search below `node`.
    pub(super) fn make_room(&mut self, node: Node) {
        let needed = usize::from(node.ply) + node.depth as usize + NOISY_PLIES as usize + 1;
        while self.frames.len() < needed {
            self.frames.push(Frame::new(self.frames[0].game.clone()));
        }
    }

    pub(super) fn probe(&mut self, probe: Probe) -> Answer {
        let Probe { root, window, hint } = probe;
        self.make_room(root);
        let frames = &mut self.frames[usize::from(root.ply)..];
        let result = self.worker.try_moves(frames, root, window, hint, 0);
        self.worker.hand_in_nodes();
        result.map_err(|Stopped| self.worker.error.take())
    }
}

pub(super) fn probe_together<G>(members: &mut [Member<'_, G>], probe: Probe) -> Answer
where
    G: Game<Move: Send> + Send,
{
    let first = OnceLock::new();
    let answered = &members[0].shared.answered;
    let run = |member: &mut Member<'_, G>| {
        let _even_on_a_panic = RaiseOnDrop(answered);
        if !answered.load(Relaxed) {
            let answer = member.probe(probe);
            first.get_or_init(|| answer);
        }
    };
    let (leader, helpers) = members.split_at_mut(1);
    rayon::in_place_scope(|scope| {
        for helper in helpers {
            scope.spawn(|_| run(helper));
        }
        run(&mut leader[0]);
    });
    answered.store(false, Relaxed);
    first.into_inner().unwrap_or(Err(None))
}

struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
