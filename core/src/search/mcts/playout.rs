//! One playout: down the tree, at random to the end of the game, and back up with the result.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::tree::{ROOT, Step, Tree};
use crate::game::{Game, GameError, MAX_DEPTH, Status, Value, status_without_moves};
use crate::search::repeats::Repeats;
use crate::search::{Analysis, Candidate};

pub(super) struct Playouts<'a, G: Game> {
    pub(super) tree: &'a mut Tree,
    root: &'a G,
    repeats: Repeats,
    rng: ChaCha8Rng,
    depth: u32,
    /// The playout's position, its moves, and the nodes that led to it.
    game: G,
    moves: Vec<G::Move>,
    path: Vec<Step>,
}

impl<'a, G: Game> Playouts<'a, G> {
    pub(super) fn new(tree: &'a mut Tree, root: &'a G, repeats: Repeats, rng: ChaCha8Rng) -> Self {
        Self {
            tree,
            root,
            repeats,
            rng,
            depth: 0,
            game: root.clone(),
            moves: Vec::new(),
            path: Vec::new(),
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.tree.nodes[ROOT].visits().into()
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth
    }

    pub(super) fn run_one(&mut self) -> Result<(), GameError> {
        self.game.clone_from(self.root);
        self.path.clear();
        let result = match self.descend()? {
            Some(settled) => settled,
            None => self.finish_at_random()?,
        };
        self.depth = self.depth.max(self.path.len() as u32 - 1);
        self.tree.back_up(&self.path, result);
        Ok(())
    }

    /// Walks down to a leaf, and gives its value if that is settled.
    fn descend(&mut self) -> Result<Option<Value>, GameError> {
        let mut index = ROOT;
        loop {
            let ply = self.path.len() as u16;
            self.path.push(Step {
                index,
                takes_draw: false,
            });
            if let Some(settled) = self.tree.nodes[index].settled {
                return Ok(Some(settled));
            }
            let status = match self.list_moves()? {
                Status::Turn(_) if ply > 0 && self.repeats.enter(&self.game, ply).is_some() => {
                    Status::Draw
                }
                status => status,
            };
            let Some(mover) = status.turn() else {
                self.tree.nodes[index].settled = Some(Value::of_end(&self.game, status)?);
                return Ok(self.tree.nodes[index].settled);
            };
            // Most leaves are never visited again, so children wait for the second visit.
            let node = &self.tree.nodes[index];
            if node.children().is_empty() && node.visits() > 0 && u32::from(ply) < MAX_DEPTH {
                self.tree.expand(index, mover, self.moves.len());
            }
            let children = self.tree.nodes[index].children();
            if children.is_empty() {
                return Ok(None);
            }
            let offset = random_below(&mut self.rng, children.len());
            (index, self.path[usize::from(ply)].takes_draw) = self.tree.select(index, offset);
            self.game
                .play(self.moves.swap_remove(index - children.start));
        }
    }

    /// The first player's result of random play. A game that will not end counts as a draw.
    fn finish_at_random(&mut self) -> Result<Value, GameError> {
        for _ in 0..MAX_DEPTH {
            let index = random_below(&mut self.rng, self.moves.len());
            self.game.play(self.moves.swap_remove(index));
            match self.list_moves()? {
                Status::Turn(_) => {}
                end => return Value::of_end(&self.game, end),
            }
        }
        Ok(Value::DRAW)
    }

    /// The position's status. If that is a turn, its moves are listed.
    fn list_moves(&mut self) -> Result<Status, GameError> {
        let status = self.game.status();
        if status.turn().is_some() {
            self.moves.clear();
            self.game.moves(&mut self.moves);
            if self.moves.is_empty() {
                return status_without_moves(&self.game);
            }
        }
        Ok(status)
    }

    /// What the tree says so far.
    pub(super) fn analysis(&self) -> Analysis<G::Move> {
        let nodes = &self.tree.nodes;
        let (root, mover) = (&nodes[ROOT], nodes[ROOT].mover());
        let tried = |game: &G, parent: usize| {
            let mut legal = Vec::new();
            game.moves(&mut legal);
            let ranked = self.tree.ranked(parent).into_iter();
            ranked.map(move |child| (legal[child - nodes[parent].children().start].clone(), child))
        };

        let mut analysis = Analysis::new(mover, root.value(mover));
        analysis.outcome = root.settled.map(|_| analysis.value.outcome());
        // Any other win or margin might be bettered by a move that was not followed up.
        let is_exact = |value| [Value::DRAW, Value::win_in(1)].contains(&value);
        analysis.proven = root.settled.is_some() && is_exact(analysis.value);
        for (chosen, child) in tried(self.root, ROOT).filter(|&(_, at)| nodes[at].visits() > 0) {
            let value = nodes[child].value(mover).delayed(1);
            let proven = nodes[child].settled.is_some() && is_exact(value);
            analysis.moves.push(Candidate {
                chosen,
                value,
                proven,
            });
        }
        (analysis.depth, analysis.nodes) = (self.depth, self.count());

        let (mut game, mut parent) = (self.root.clone(), ROOT);
        while !nodes[parent].children().is_empty()
            && let Some((chosen, child)) = tried(&game, parent).next()
        {
            analysis.line.push(chosen.clone());
            game.play(chosen);
            parent = child;
        }
        analysis
    }
}

/// Through `u32`, so that a seed plays the same games on every platform.
fn random_below(rng: &mut ChaCha8Rng, count: usize) -> usize {
    rng.random_range(0..count as u32) as usize
}
