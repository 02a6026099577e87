//! Draws by repetition.
//!
//! A search calls a position drawn as soon as it recurs on the current path, even where the rules
//! wait for a third time. The value is the same: whoever could go round once can go round again,
//! and the fastest win never does.

use crate::game::Game;

/// What makes a position a draw by repetition.
pub(super) enum Repeat {
    /// It stood often enough before the search. That holds on every path.
    OfHistory,
    /// It stands on the current path, at this ply.
    OfPath(u16),
}

#[derive(Clone)]
pub(super) struct Repeats {
    /// Sorted keys of the positions that need to stand only once more.
    exhausted: Vec<u128>,
    /// Plies and keys, from the root down.
    path: Vec<(u16, u128)>,
}

impl Repeats {
    /// Starts at `root`, which came after `history`.
    pub(super) fn new<G: Game>(history: &[G], root: &G) -> Self {
        let mut keys: Vec<_> = history.iter().filter_map(G::repetition_key).collect();
        keys.sort_unstable();
        let exhausted = (keys.chunk_by(u128::eq))
            .filter(|same| same.len() + 1 >= G::REPETITIONS as usize)
            .map(|same| same[0]);
        Self {
            exhausted: exhausted.collect(),
            path: Vec::from_iter(root.repetition_key().map(|key| (0, key))),
        }
    }

    /// Makes `game` the path's position at `ply`, in place of any from there down, unless it draws.
    #[inline]
    pub(super) fn enter(&mut self, game: &impl Game, ply: u16) -> Option<Repeat> {
        let key = game.repetition_key();
        if key.is_none() && self.path.is_empty() {
            return None;
        }
        while self.path.pop_if(|(at, _)| *at >= ply).is_some() {}
        let key = key?;
        if self.exhausted.binary_search(&key).is_ok() {
            return Some(Repeat::OfHistory);
        }
        let earlier = self.path.iter().find(|(_, seen)| *seen == key);
        let repeat = earlier.map(|&(at, _)| Repeat::OfPath(at));
        self.path.push((ply, key));
        repeat
    }
}
