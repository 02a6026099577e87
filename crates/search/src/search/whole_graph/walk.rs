//! Finds every position, breadth first, and numbers them.
//!
//! Threads play the moves of a batch of positions and look the results up. One thread then numbers
//! those that are new, in order, so the numbers do not depend on the threads. A position is dropped
//! once its moves are listed, and only its key stays.

use menace_base::parallel;

use super::SolveError;
use super::edges::{Edges, Id, make_room};
use super::index::Index;
use crate::game::GameError;

/// A game, as far as the walk needs it.
pub(super) trait Rules {
    type Position: Clone;
    type Move;
    /// What the backward pass needs to know of every position.
    type Label: Send;
    /// What it needs to know of some, such as a result. The label tells how many a position has.
    type Datum: Send;

    /// The bytes that the backward pass will take for each position.
    fn bytes_to_solve(&self) -> usize;

    fn key(&self, position: &Self::Position) -> Result<u128, GameError>;

    /// Adds a position's moves to `moves`, which is empty, and its data to `data`.
    fn describe(
        &self,
        position: &Self::Position,
        moves: &mut Vec<Self::Move>,
        data: &mut Vec<Self::Datum>,
    ) -> Result<Self::Label, GameError>;

    fn play(position: &mut Self::Position, chosen: Self::Move);
}

/// Some positions, with their moves played.
struct Expansion<R: Rules> {
    labels: Vec<R::Label>,
    data: Vec<R::Datum>,
    move_counts: Vec<u32>,
    /// One for each move. Those of `unknown` are still to be filled in.
    children: Vec<Id>,
    /// The positions that had no number yet, each with its place in `children` and its key.
    unknown: Vec<(usize, u128, R::Position)>,
}

impl<R: Rules> Expansion<R> {
    fn of(positions: &[R::Position], rules: &R, index: &Index) -> Result<Self, GameError> {
        let (mut labels, mut data, mut move_counts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut moves, mut keys, mut played) = (Vec::new(), Vec::new(), Vec::new());
        for position in positions {
            labels.push(rules.describe(position, &mut moves, &mut data)?);
            move_counts.push(moves.len() as u32);
            for chosen in moves.drain(..) {
                let mut child = position.clone();
                R::play(&mut child, chosen);
                keys.push(rules.key(&child)?);
                played.push(child);
            }
        }
        let ids = index.get_each(&keys);
        let children = ids.iter().map(|id| id.unwrap_or(0)).collect();
        let unknown = (played.into_iter().enumerate())
            .filter(|&(place, _)| ids[place].is_none())
            .map(|(place, child)| (place, keys[place], child))
            .collect();
        Ok(Self {
            labels,
            data,
            move_counts,
            children,
            unknown,
        })
    }
}

/// The positions of a game, and the moves between them.
pub(super) struct Walk<R: Rules> {
    pub(super) index: Index,
    pub(super) labels: Vec<R::Label>,
    /// The data of all positions, in order.
    pub(super) data: Vec<R::Datum>,
    pub(super) children: Edges,
}

/// Called after each batch. An error stops the walk.
type OnBatch<'a, R> = &'a mut dyn FnMut(&Walk<R>) -> Result<(), SolveError>;

/// The positions in one task: enough to outweigh its allocations.
const TASK: usize = 64;

impl<R: Rules> Walk<R> {
    pub(super) fn on_one_thread(
        rules: &R,
        starts: impl IntoIterator<Item = R::Position>,
        memory: usize,
        on_batch: OnBatch<'_, R>,
    ) -> Result<Self, SolveError> {
        let expand = |batch: &[_], index: &_| Ok(vec![Expansion::of(batch, rules, index)?]);
        Self::run(rules, starts, memory, (TASK / 4, expand), on_batch)
    }

    pub(super) fn in_parallel(
        rules: &R,
        starts: impl IntoIterator<Item = R::Position>,
        memory: usize,
        on_batch: OnBatch<'_, R>,
    ) -> Result<Self, SolveError>
    where
        R: Rules<Position: Send + Sync> + Sync,
    {
        // At 32 moves each, a batch's children take a thirty-second of the memory.
        let batch = (memory / 1024 / size_of::<(usize, u128, R::Position)>()).clamp(1, 128 * TASK);
        let expand = |batch: &[R::Position], index: &Index| {
            let tasks: Vec<_> = batch.chunks(TASK).collect();
            // All are done, so that the error is the same on any number of threads.
            let done = parallel::map(tasks.len(), |task| Expansion::of(tasks[task], rules, index));
            done.into_iter().collect()
        };
        Self::run(rules, starts, memory, (batch, expand), on_batch)
    }

    fn run(
        rules: &R,
        starts: impl IntoIterator<Item = R::Position>,
        memory: usize,
        (batch, expand): (
            usize,
            impl Fn(&[R::Position], &Index) -> Result<Vec<Expansion<R>>, GameError>,
        ),
        on_batch: OnBatch<'_, R>,
    ) -> Result<Self, SolveError> {
        let mut walk = Self {
            index: Index::new(),
            labels: Vec::new(),
            data: Vec::new(),
            children: Edges::new(),
        };
        let mut next = Vec::new();
        for start in starts {
            walk.number(rules.key(&start)?, start, &mut next);
            walk.check_size(rules, next.len(), memory)?;
        }
        while !next.is_empty() {
            let level = std::mem::take(&mut next);
            for positions in level.chunks(batch) {
                for expansion in expand(positions, &walk.index)? {
                    walk.add(expansion, &mut next);
                    walk.check_size(rules, level.len() + next.len(), memory)?;
                }
                on_batch(&walk)?;
            }
        }
        debug_assert_eq!(walk.labels.len(), walk.index.len());
        Ok(walk)
    }

    /// The number of `key`. If it is new, its position joins the queue.
    #[inline]
    fn number(&mut self, key: u128, position: R::Position, queue: &mut Vec<R::Position>) -> Id {
        self.index.get(key).unwrap_or_else(|| {
            make_room(queue, 1);
            queue.push(position);
            self.index.insert(key)
        })
    }

    fn add(&mut self, mut expansion: Expansion<R>, queue: &mut Vec<R::Position>) {
        self.index
            .fetch(expansion.unknown.iter().map(|&(_, key, _)| key));
        for (place, key, position) in expansion.unknown {
            expansion.children[place] = self.number(key, position, queue);
        }
        make_room(&mut self.labels, expansion.labels.len());
        make_room(&mut self.data, expansion.data.len());
        self.labels.extend(expansion.labels);
        self.data.extend(expansion.data);
        self.children
            .extend(&expansion.move_counts, &expansion.children);
    }

    /// Fails as soon as what is found so far could not be solved within `limit` bytes.
    fn check_size(&self, rules: &R, waiting: usize, limit: usize) -> Result<(), SolveError> {
        let bytes = |count: usize, each: usize| count as u64 * each as u64;
        let (positions, moves) = (self.index.len(), self.children.count());
        let lists = bytes(
            positions,
            size_of::<u128>() + size_of::<R::Label>() + size_of::<u32>(),
        ) + bytes(moves, size_of::<Id>())
            + bytes(self.data.len(), size_of::<R::Datum>());
        let walking = bytes(waiting, size_of::<R::Position>()) * 9 / 8 + limit as u64 / 32;
        let solving = bytes(positions, rules.bytes_to_solve());
        let total = lists * 9 / 8 + bytes(positions, Index::TABLE_BYTES) + walking.max(solving);
        if total > limit as u64 || positions.max(moves) > Edges::MOST {
            return Err(SolveError::TooLarge { positions, limit });
        }
        Ok(())
    }

    /// The share of the positions found so far whose moves are listed.
    pub(super) fn share_visited(&self) -> f64 {
        self.labels.len() as f64 / self.index.len() as f64
    }
}
