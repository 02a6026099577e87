//! One thread's path through a selective search, and what it learns from that.

use super::memory::Memory;
use crate::game::{Game, Player, Value};
use crate::search::engine::history::{History, MoveHasher, MoveId, hash_likeness};
use crate::search::engine::node::Node;
use crate::search::engine::order::split;

/// The most that one look at the evaluation adds to a move's history, which is for gaining a swing.
const MOST_BY_LOOK: i64 = 96;

/// What a selective search knows of one ply of its current path.
pub(super) struct Ply<M> {
    /// The mover and its evaluation, unless the position is forced.
    guess: Option<(Player, Value)>,
    /// The move being searched from here. A null move has none.
    pub(super) trying: Option<MoveId>,
    pub(super) is_trying_quietly: bool,
    /// Whether the ply above expects some move to refute it here.
    pub(super) expects_cutoff: bool,
    /// The quiet moves that have failed here.
    pub(super) failed: Vec<MoveId>,
    pub(super) noisy: Vec<M>,
    /// The best line from here, last move first. Only a node with an open window has one.
    pub(super) line: Vec<M>,
}

/// What one thread of a selective search learns as it goes.
pub(in crate::search::engine) struct Heuristics<G: Game> {
    hasher: MoveHasher<G::Move>,
    pub(in crate::search::engine) memory: Memory,
    pub(super) plies: Vec<Ply<G::Move>>,
}

impl<G: Game> Heuristics<G> {
    pub(in crate::search::engine) fn new(hasher: MoveHasher<G::Move>, memory: Memory) -> Self {
        Self {
            hasher,
            memory,
            plies: Vec::new(),
        }
    }

    /// Readies the path for a search from the root, of at most so many plies.
    pub(super) fn begin(&mut self, plies: usize) {
        self.plies.resize_with(plies + 1, || Ply {
            guess: None,
            trying: None,
            is_trying_quietly: false,
            expects_cutoff: false,
            failed: Vec::new(),
            noisy: Vec::new(),
            line: Vec::new(),
        });
        self.plies[0].line.clear();
    }

    /// The line of the root's best move so far, if any has beaten the window's bottom.
    pub(in crate::search::engine) fn best_line(&self) -> Vec<G::Move> {
        self.plies[0].line.iter().rev().cloned().collect()
    }

    /// So many sixteenths of the swing, and at least 1.
    #[inline]
    pub(in crate::search::engine) fn margin(&self, sixteenths: i32) -> i32 {
        self.memory.margin(sixteenths)
    }

    /// Notes the evaluation at a node, and says whether it is better than at the mover's last turn.
    #[inline]
    pub(super) fn note_guess(&mut self, node: Node, guess: Option<Value>) -> bool {
        let ply = usize::from(node.ply);
        self.plies[ply].guess = guess.map(|guess| (node.mover, guess));
        let earlier = ply.checked_sub(2).and_then(|ply| self.plies[ply].guess);
        let earlier = earlier.filter(|&(mover, _)| mover == node.mover);
        let Some((guess, (_, earlier))) = guess.zip(earlier) else {
            return true;
        };
        self.memory.note_swing(guess.0.abs_diff(earlier.0).into());
        guess > earlier
    }

    /// The last two moves before `node`, the latest first.
    #[inline]
    pub(super) fn earlier(&self, node: Node) -> [MoveId; 2] {
        let back = |plies| self.plies[usize::from(node.ply).checked_sub(plies)?].trying;
        [1, 2].map(|plies| back(plies).unwrap_or_default())
    }

    #[expect(clippy::inline_always, reason = "it is asked of every move")]
    #[inline(always)]
    pub(super) fn id(&self, game: &G, chosen: &G::Move, node: Node) -> MoveId {
        let hash = match game.likeness(chosen) {
            Some(likeness) => hash_likeness(likeness, node.mover),
            None => (self.hasher)(chosen),
        };
        MoveId::new(hash, node.mover)
    }

    #[inline]
    pub(super) fn list_noisy_moves(&mut self, game: &G, node: Node) {
        let noisy = &mut self.plies[usize::from(node.ply)].noisy;
        noisy.clear();
        game.noisy_moves(noisy);
    }

    /// For a quiet move that has refuted the position at `node`.
    #[inline]
    pub(super) fn reward(&mut self, best: MoveId, node: Node) {
        let (failed, earlier) = (
            &self.plies[usize::from(node.ply)].failed,
            self.earlier(node),
        );
        self.memory.history.learn(best, failed, earlier, node.depth);
    }

    /// For the move that led to `node`, where no move was good enough.
    #[inline]
    pub(super) fn reward_last_move(&mut self, node: Node) {
        self.credit_last_move(node, |_| Some(History::bonus(node.depth) * 3 / 4));
    }

    /// Notes what the move that led to `node` did to the evaluation. That orders moves before any
    /// search has told them apart.
    #[inline]
    pub(super) fn judge_last_move(&mut self, node: Node, guess: Option<Value>) {
        let swing = i64::from(self.margin(16));
        self.credit_last_move(node, |before| {
            // Any move gives up the turn, which is worth about a quarter of a swing.
            let gain = -i64::from(guess?.0) - i64::from(before.0) + swing / 4;
            Some((gain * MOST_BY_LOOK / swing).clamp(-MOST_BY_LOOK, MOST_BY_LOOK) as i32)
        });
    }

    /// If that was the other player's quiet move. `bonus` is told their evaluation before it.
    #[inline]
    fn credit_last_move(&mut self, node: Node, bonus: impl FnOnce(Value) -> Option<i32>) {
        let above = Node {
            ply: node.ply - 1,
            ..node
        };
        let last = &self.plies[usize::from(above.ply)];
        if let Some((id, (mover, before))) = last.trying.zip(last.guess)
            && last.is_trying_quietly
            && mover != node.mover
            && let Some(bonus) = bonus(before)
        {
            self.memory.history.add(id, self.earlier(above), bonus);
        }
    }

    /// Makes the line at `node` the move `chosen`, and then the line below it.
    pub(super) fn extend_line(&mut self, node: Node, chosen: &G::Move) {
        let (here, below) = split(&mut self.plies[node.ply.into()..]);
        std::mem::swap(&mut here.line, &mut below[0].line);
        here.line.push(chosen.clone());
    }
}
