//! The order in which a position's moves are tried. Most of alpha-beta's speed comes from here.

use crate::game::Game;

/// One ply's scratch space. These live on the heap, so a deep search needs little stack.
#[derive(Clone)]
pub(super) struct Frame<G: Game> {
    pub(super) game: G,
    pub(super) moves: Vec<G::Move>,
    /// Ranks of the moves, with the index in the low bits. Higher ones are tried first.
    ranks: Vec<u64>,
    /// The last moves that refuted a position at this ply. They often refute its siblings too.
    killers: [Option<G::Move>; 2],
}

/// Rates a move of a position. It is told 2 for the latest killer, 1 for the one before, or else 0.
pub(super) trait Priority<G: Game>: FnMut(&G, &G::Move, i32) -> i32 {}

impl<G: Game, F: FnMut(&G, &G::Move, i32) -> i32> Priority<G> for F {}

const INDEX_BITS: u32 = 30;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

/// A refutation is nearly always among the first few moves, so sorting waits until they fail.
const PICKED_ONE_BY_ONE: usize = 2;

impl<G: Game> Frame<G> {
    pub(super) fn new(game: G) -> Self {
        Self {
            game,
            moves: Vec::new(),
            ranks: Vec::new(),
            killers: [None, None],
        }
    }

    #[inline]
    pub(super) fn remember_killer(&mut self, index: usize) {
        let killer = &self.moves[index];
        if self.killers[0].as_ref() != Some(killer) {
            self.killers[1] = self.killers[0].replace(killer.clone());
        }
    }

    /// Reorders the moves, so the table's indices no longer fit them.
    #[inline]
    pub(super) fn put_killers_first(&mut self) {
        let mut placed = 0;
        for killer in self.killers.iter().flatten() {
            if let Some(index) = self.moves[placed..].iter().position(|one| one == killer) {
                self.moves.swap(placed, placed + index);
                placed += 1;
            }
        }
    }

    #[inline]
    fn rank(&mut self, skipped: Option<usize>, mut priority: impl Priority<G>) {
        debug_assert!(self.moves.len() as u64 <= INDEX_MASK);
        self.ranks.resize(self.moves.len(), 0);
        for (index, (rank, candidate)) in self.ranks.iter_mut().zip(&self.moves).enumerate() {
            let is_killer = |age: usize| u64::from(self.killers[age].as_ref() == Some(candidate));
            let killer = 2 * is_killer(0) + is_killer(1);
            let priority = priority(&self.game, candidate, killer as i32) as u32 ^ 1 << 31;
            *rank = u64::from(priority) << 32 | killer << INDEX_BITS | (INDEX_MASK - index as u64);
        }
        if let Some(index) = skipped {
            self.ranks[index] = 0;
        }
    }
}

/// The frame of a node, and those of the plies below it.
#[inline]
pub(super) fn split<T>(frames: &mut [T]) -> (&mut T, &mut [T]) {
    (frames.split_first_mut()).expect("there is a frame for each ply")
}

/// Hands out the indices of a frame's moves: the hash move, then by priority, then those put off.
pub(super) struct Picker {
    hash_move: Option<usize>,
    /// How many moves were handed out, and how many there are, not counting second turns.
    handed: usize,
    count: usize,
}

impl Picker {
    #[inline]
    pub(super) fn new<G: Game>(frame: &mut Frame<G>, hash_move: Option<usize>) -> Self {
        frame.ranks.clear();
        let count = frame.moves.len();
        Self {
            hash_move: hash_move.filter(|&index| index < count),
            handed: 0,
            count,
        }
    }

    /// The next move. Priorities are computed only once the hash move has failed.
    #[inline]
    pub(super) fn next<G: Game>(
        &mut self,
        frame: &mut Frame<G>,
        priority: impl Priority<G>,
    ) -> Option<usize> {
        self.handed += 1;
        let Some(place) = (self.handed - 1).checked_sub(self.hash_move.is_some().into()) else {
            return self.hash_move;
        };
        let rank = if self.handed <= self.count {
            if place == 0 {
                frame.rank(self.hash_move, priority);
            }
            let rest = &mut frame.ranks[place..self.count];
            if place < PICKED_ONE_BY_ONE {
                let best = (0..rest.len()).max_by_key(|&at| rest[at]).unwrap_or(0);
                rest.swap(0, best);
            } else if place == PICKED_ONE_BY_ONE {
                sort_highest_first(rest);
            }
            rest[0]
        } else {
            *frame.ranks.get(self.handed - 1)?
        };
        Some((INDEX_MASK - (rank & INDEX_MASK)) as usize)
    }

    /// Whether the move just handed out may be put off: never the first, and never twice.
    #[inline]
    pub(super) fn may_put_off(&self) -> bool {
        (2..=self.count).contains(&self.handed)
    }

    /// Hands the move out again after all the others.
    pub(super) fn put_off<G: Game>(frame: &mut Frame<G>, index: usize) {
        frame.ranks.push(INDEX_MASK - index as u64);
    }
}

/// Not generic, so that it is compiled once for all games.
fn sort_highest_first(ranks: &mut [u64]) {
    ranks.sort_unstable_by(|one, other| other.cmp(one));
}
