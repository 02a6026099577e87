//! Perft on every thread.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use menace::game::{Game, GameError, perft};
use rayon::prelude::*;

use super::Host;

pub(super) type Divide<'a> = dyn FnMut(String, u64) -> std::io::Result<()> + 'a;

/// Enough parts to keep the threads busy and the time left honest.
const PARTS: usize = 200;

pub(super) fn count<G: Game<Move: ToString> + Sync>(
    game: &G,
    depth: u32,
    divide: Option<&mut Divide<'_>>,
    host: &dyn Host,
) -> anyhow::Result<u64> {
    let Some(divide) = divide.filter(|_| depth > 0) else {
        let report = |done| host.show_progress(done);
        return Ok(in_parts(game.clone(), depth, &report)?);
    };
    let (moves, mut total) = (children(game).count() as f64, 0);
    for (before, (chosen, child)) in (0..).zip(children(game)) {
        let report = |done| host.show_progress((f64::from(before) + done) / moves);
        let count = in_parts(child, depth - 1, &report)?;
        divide(chosen.to_string(), count)?;
        total += count;
    }
    Ok(total)
}

fn in_parts<G: Game + Sync>(
    game: G,
    mut depth: u32,
    report: &(dyn Fn(f64) + Sync),
) -> Result<u64, GameError> {
    let (mut parts, done) = (vec![game], AtomicUsize::new(0));
    while depth > 1 && parts.len() < PARTS {
        parts = parts
            .iter()
            .flat_map(children)
            .map(|(_, child)| child)
            .collect();
        depth -= 1;
    }
    let count_part: &(dyn Fn(usize) -> _ + Sync) = &|index| perft(&parts[index], depth);
    let on_part: &(dyn Fn() + Sync) =
        &|| report((done.fetch_add(1, Relaxed) + 1) as f64 / parts.len() as f64);
    sum_in_parallel(parts.len(), count_part, on_part)
}

/// Apart from the game's type, so that rayon is compiled once.
fn sum_in_parallel(
    parts: usize,
    count: &(dyn Fn(usize) -> Result<u64, GameError> + Sync),
    on_part: &(dyn Fn() + Sync),
) -> Result<u64, GameError> {
    (0..parts)
        .into_par_iter()
        .map(count)
        .inspect(|_| on_part())
        .sum()
}

/// The moves that perft follows, each with the position after it.
fn children<G: Game>(game: &G) -> impl Iterator<Item = (G::Move, G)> {
    let mut moves = Vec::new();
    if game.status().turn().is_some() || game.is_past_move_limit() {
        game.moves(&mut moves);
    }
    moves.into_iter().map(|chosen| {
        let mut child = game.clone();
        child.play(chosen.clone());
        (chosen, child)
    })
}
