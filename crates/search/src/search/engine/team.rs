//! The threads of one search. All search the same root with the same window, and the first answer
//! counts. They help each other through the table.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use menace_base::parallel;

use super::counter::{Stop, Stopped};
use super::node::Node;
use super::order::Frame;
use super::selective::{Heuristics, Selective, horizon};
use super::shared::Shared;
use super::window::{Found, Window};
use super::worker::{Trust, Worker};
use crate::game::Game;
use crate::search::NOISY_PLIES;
use crate::search::repeats::Repeats;

/// One search of a node's moves.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) node: Node,
    pub(super) window: Window,
    /// The index of the move to try first.
    pub(super) first: Option<usize>,
}

/// What a query found.
pub(super) struct Answer<M> {
    pub(super) found: Found,
    /// The index of the best move, if it is above the window's bottom.
    pub(super) best: Option<usize>,
    /// That move's line, which only a selective search collects.
    pub(super) line: Vec<M>,
}

type Reply<G> = Result<Answer<<G as Game>::Move>, Stop>;

/// Puts a query to all members at once. It is a pointer so that only parallel searches need `Send`.
pub(super) type Race<G> = fn(&mut [Member<'_, G>], Query) -> Reply<G>;

pub(super) struct Team<'a, G: Game> {
    pub(super) shared: &'a Shared<'a, G>,
    /// The first is the calling thread's.
    pub(super) members: Vec<Member<'a, G>>,
    race: Option<Race<G>>,
}

impl<'a, G: Game> Team<'a, G> {
    pub(super) fn new(members: Vec<Member<'a, G>>, race: Option<Race<G>>) -> Self {
        Self {
            shared: members[0].worker.shared,
            race: race.filter(|_| members.len() > 1),
            members,
        }
    }

    /// Searches the root as if only `moves` were legal.
    pub(super) fn ask(&mut self, moves: &[G::Move], query: Query) -> Reply<G> {
        debug_assert!(query.node.ply == 0 && !moves.is_empty());
        for member in &mut self.members {
            moves.clone_into(&mut member.frames[0].moves);
        }
        match self.race {
            Some(race) => race(&mut self.members, query),
            None => self.members[0].answer(query),
        }
    }

    pub(super) fn is_selective(&self) -> bool {
        self.members[0].heuristics.is_some()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    pub(super) fn any(&self, holds: impl Fn(&Worker<'a, G>) -> bool) -> bool {
        self.members.iter().any(|member| holds(&member.worker))
    }

    /// Makes queries stop with [`Stop::Pause`] once all threads together have visited `nodes`.
    pub(super) fn pause_at(&mut self, nodes: Option<u64>) {
        for member in &mut self.members {
            member.worker.counter.pause_at = nodes;
        }
    }

    pub(super) fn trust(&self) -> Trust {
        self.members[0].worker.trust
    }

    /// Starts a depth, trusting the table as far as the last one has shown to be safe.
    ///
    /// In a game with cycles, old guesses can feed each other through the table for ever. So after
    /// a depth that made no guess of its own, an exact search does the next without them.
    pub(super) fn review_trust(&mut self) {
        let trust = if self.any(|worker| worker.repeats.has_scoring_loop) {
            Trust::Nothing
        } else if self.is_selective() || self.any(|worker| worker.guessed) {
            Trust::All
        } else {
            Trust::Proofs
        };
        for Member { worker, .. } in &mut self.members {
            (worker.guessed, worker.trust) = (false, trust);
        }
    }
}

/// One thread's state.
#[repr(align(128))] // Its counters change at every node, so it shares no cache line.
pub(super) struct Member<'a, G: Game> {
    pub(super) worker: Worker<'a, G>,
    pub(super) frames: Vec<Frame<G>>,
    /// Present if the search is selective.
    pub(super) heuristics: Option<Heuristics<G>>,
}

impl<'a, G: Game> Member<'a, G> {
    pub(super) fn new(
        shared: &'a Shared<'a, G>,
        root: &G,
        repeats: Repeats,
        heuristics: Option<Heuristics<G>>,
    ) -> Self {
        Self {
            worker: Worker::new(shared, repeats),
            frames: vec![Frame::new(root.clone())],
            heuristics,
        }
    }

    /// Makes room for a search below `node`.
    pub(super) fn make_room(&mut self, node: Node) {
        let last_ply = match self.heuristics {
            Some(_) => horizon(node.depth),
            None => node.ply + node.depth as u16,
        };
        while self.frames.len() <= usize::from(last_ply) + NOISY_PLIES as usize {
            self.frames.push(Frame::new(self.frames[0].game.clone()));
        }
    }

    /// Searches the moves in the frame of the query's node.
    pub(super) fn answer(&mut self, query: Query) -> Reply<G> {
        let Query {
            node,
            window,
            first,
        } = query;
        self.make_room(node);
        let (worker, frames) = (&mut self.worker, &mut self.frames[usize::from(node.ply)..]);
        let result = match &mut self.heuristics {
            Some(known) => Selective::search_root((worker, known), frames, node, window, first),
            None => worker.try_moves(frames, node, window, first, 0),
        };
        worker.counter.hand_in(worker.shared);
        let (found, best) = result.map_err(|Stopped| worker.counter.stop)?;
        let line = (self.heuristics.as_ref()).map_or_else(Vec::new, Heuristics::best_line);
        Ok(Answer { found, best, line })
    }
}

pub(super) fn race<G>(members: &mut [Member<'_, G>], query: Query) -> Reply<G>
where
    G: Game<Move: Send> + Send,
{
    let first = Mutex::new(None);
    let answered = &members[0].worker.shared.answered;
    let run = |member: &mut Member<'_, G>| {
        let _even_on_a_panic = RaiseOnDrop(answered);
        if !answered.load(Relaxed) {
            let reply = member.answer(query);
            if let Ok(mut first) = first.lock() {
                first.get_or_insert(reply);
            }
        }
    };
    let (leader, helpers) = members.split_at_mut(1);
    parallel::in_place_scope(|scope| {
        for helper in helpers {
            scope.spawn(|_| run(helper));
        }
        run(&mut leader[0]);
    });
    answered.store(false, Relaxed);
    (first.into_inner().ok().flatten()).expect("the first member to finish has replied")
}

struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
