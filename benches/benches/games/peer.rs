//! Our games as games of the `minimax` crate, so that both engines run on the same rules code.

use std::cmp::Reverse;
use std::marker::PhantomData;
use std::time::Duration;

use menace::game::Record;
use menace::prelude::*;
use minimax::{Evaluation, IterativeOptions, IterativeSearch, Strategy, Winner};

/// The crate has no hook for ordering, and tries the moves as the game lists them.
pub(crate) const BOARD_ORDER: u8 = 0;
pub(crate) const AS_LISTED: u8 = 1;
pub(crate) const BY_PRIORITY: u8 = 2;

/// A game whose turn changes with every move, as the crate requires.
struct Rules<G, const ORDER: u8>(PhantomData<G>);

/// The crate has no `clone_from`, so a position is borrowed from a stack that is kept by hand.
#[derive(Clone)]
struct Stack<G> {
    positions: Vec<G>,
    top: usize,
}

impl<G: Game<Move: Copy + Ord>, const ORDER: u8> minimax::Game for Rules<G, ORDER> {
    type S = Stack<G>;
    type M = G::Move;

    fn generate_moves(stack: &Stack<G>, out: &mut Vec<G::Move>) -> Option<Winner> {
        let (game, winner) = (&stack.positions[stack.top], Self::get_winner(stack));
        if winner.is_none() {
            game.moves(out);
            match ORDER {
                BOARD_ORDER => out.sort_unstable(),
                BY_PRIORITY => out.sort_by_cached_key(|one| Reverse(game.priority(one))),
                _ => {}
            }
        }
        winner
    }

    fn apply(stack: &mut Stack<G>, chosen: G::Move) -> Option<Stack<G>> {
        stack.top += 1;
        let (parents, children) = stack.positions.split_at_mut(stack.top);
        children[0].clone_from(&parents[stack.top - 1]);
        children[0].play(chosen);
        None
    }

    fn undo(stack: &mut Stack<G>, _: G::Move) {
        stack.top -= 1;
    }

    fn get_winner(stack: &Stack<G>) -> Option<Winner> {
        match stack.positions[stack.top].status() {
            Status::Turn(_) => None,
            Status::Won(_) => Some(Winner::PlayerJustMoved),
            _ => Some(Winner::Draw),
        }
    }

    /// Its table holds absolute values, so the score is part of the key.
    fn zobrist_hash(stack: &Stack<G>) -> u64 {
        let game = &stack.positions[stack.top];
        let mix = |word: u64| (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let high = mix(mix((game.key() >> 64) as u64) ^ game.score() as u64);
        let hash = mix(mix(game.key() as u64 ^ high));
        hash ^ hash >> 32
    }
}

impl<G: Game<Move: Copy + Ord>, const ORDER: u8> minimax::Evaluator for Rules<G, ORDER> {
    type G = Self;

    fn evaluate(&self, stack: &Stack<G>) -> Evaluation {
        let game = &stack.positions[stack.top];
        let mover = game.status().turn().unwrap_or(Player::First);
        (game.evaluate() * mover.sign()) as Evaluation
    }
}

/// The crate's value of each game at its depth, from its iterative search with default options and
/// a table of 16 MiB. Its wins are the values near `i16::MAX`.
pub(crate) fn values<G: Game<Move: Copy + Ord>, const ORDER: u8>(
    games: &[G],
    depth: impl Fn(&G) -> u32,
) -> Vec<i32> {
    let options = IterativeOptions::new().with_table_byte_size(16 << 20);
    let mut search = IterativeSearch::new(Rules::<G, ORDER>(PhantomData), options);
    let value = |game: &G| {
        search.set_max_depth(depth(game) as u8);
        search.choose_move(&Stack {
            positions: vec![game.clone(); depth(game) as usize + 2],
            top: 0,
        });
        search.root_value().into()
    };
    games.iter().map(value).collect()
}

/// A small game that is copied at each move, with the player whose turn it is or would be.
struct ByValue<G>(PhantomData<G>);

impl<G: Game<Move: Copy> + Copy> minimax::Game for ByValue<G> {
    type S = (G, Player);
    type M = G::Move;

    fn generate_moves(state: &Self::S, out: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            state.0.moves(out);
        }
        winner
    }

    fn apply(&mut (mut game, mover): &mut Self::S, chosen: G::Move) -> Option<Self::S> {
        game.play(chosen);
        Some((game, mover.other()))
    }

    fn get_winner((game, mover): &Self::S) -> Option<Winner> {
        match game.status() {
            Status::Turn(_) => None,
            Status::Won(winner) if winner == *mover => Some(Winner::PlayerToMove),
            Status::Won(_) => Some(Winner::PlayerJustMoved),
            _ => Some(Winner::Draw),
        }
    }

    fn zobrist_hash((game, _): &Self::S) -> u64 {
        game.key() as u64
    }
}

impl<G: Game<Move: Copy> + Copy> minimax::Evaluator for ByValue<G> {
    type G = Self;

    fn evaluate(&self, (game, mover): &(G, Player)) -> Evaluation {
        (game.evaluate() * mover.sign()) as Evaluation
    }
}

/// The crate's iterative search with its default options, which keeps its table between moves.
pub(crate) fn chooser<G: Game<Move: Copy> + Copy>(
    time: Duration,
) -> impl FnMut(&Record<G>) -> G::Move {
    let mut search = IterativeSearch::new(ByValue(PhantomData), IterativeOptions::new());
    search.set_timeout(time);
    move |record| {
        let mover = record.status().turn().expect("the game is not over");
        let chosen = search.choose_move(&(*record.position(), mover));
        chosen.unwrap_or_else(|| record.moves()[0])
    }
}
