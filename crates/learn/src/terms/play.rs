//! One game by short searches, and the scores that its positions should have foretold.

use std::hash::Hash;

use menace_search::game::{Game, Player, Record, Value};
use menace_search::search::{Engine, Limits};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::regression::{Sample, expected_score};
use super::{Terms, dot};
use crate::error::TrainError;

/// Enough to see the captures and the simplest threats. More games teach more than deeper ones.
const NODES: u64 = 400;

/// So many of the first moves are random, or up to twice as many.
const OPENING: usize = 4;

/// A game that lasts longer is valued by its last search.
pub(super) const LONGEST_GAME: usize = 200;

/// λ: what a search's value counts for, against the one a ply before it.
const DECAY: f32 = 0.9;

pub(super) struct Players<'a, G> {
    pub(super) terms: &'a Terms<G>,
    /// For each seat.
    pub(super) weights: [&'a [f32]; 2],
    pub(super) must_stop: &'a dyn Fn() -> bool,
}

pub(super) struct Report {
    pub(super) samples: Vec<Sample>,
    /// The first player's.
    pub(super) score: f32,
}

/// There is no report of a game that was stopped.
#[expect(
    clippy::needless_pass_by_value,
    reason = "a pointer to it is simpler so"
)]
pub(super) fn play<G: Game<Move: Hash>>(
    start: G,
    players: Players<'_, G>,
    seed: u64,
) -> Result<Option<Report>, TrainError> {
    let Players {
        terms,
        weights,
        must_stop,
    } = players;
    let (mut record, mut rng) = (Record::new(start)?, ChaCha8Rng::seed_from_u64(seed));
    if record.result().is_some() {
        return Err(TrainError::GameOver);
    }
    let opening = rng.random_range(OPENING as u32..=2 * OPENING as u32) as usize;
    let mut engines = [(); 2].map(|()| Engine::new().keep_table());
    let is_match = weights[0] != weights[1];
    let (mut plies, mut noisy, mut score) = (Vec::new(), Vec::new(), 0.5);
    while let Some(mover) = record
        .status()
        .turn()
        .filter(|_| plies.len() < LONGEST_GAME)
    {
        if must_stop() {
            return Ok(None);
        } else if record.played().len() < opening {
            let mut moves = record.moves();
            record.play(moves.swap_remove(rng.random_range(..moves.len() as u32) as usize))?;
            continue;
        }
        let (game, seat) = (record.position(), mover.index());
        let evaluator = |game: &G| terms.sum(game, weights[seat]) as i32;
        let search = engines[seat * usize::from(is_match)]
            .analyse(game)
            .history(record.history());
        let analysis = search
            .limits(Limits::nodes(NODES))
            .evaluator(&evaluator)
            .selective()
            .run()?;
        let (value, best) = (
            analysis.value_for(Player::First),
            analysis.line()[0].clone(),
        );
        let Some(lead) = value.margin().filter(|_| !analysis.is_exact()) else {
            score = points(value);
            break;
        };
        score = expected_score(lead as f32);
        noisy.clear();
        game.noisy_moves(&mut noisy);
        // A search never stands on the evaluation of any other position.
        let is_at_rest = !game.is_forced() && !noisy.contains(&best);
        let amounts = is_at_rest.then(|| checked_amounts(terms, game, weights[seat]));
        plies.push((amounts.transpose()?, score));
        record.play(best)?;
    }
    let score = record.result().map_or(score, points);
    // As in TD(λ): a mean of the later searches and the result, far less noisy than the result alone.
    let mut later = score;
    let backwards = plies.into_iter().rev().filter_map(|(amounts, searched)| {
        later = DECAY * later + (1.0 - DECAY) * searched;
        Some(Sample {
            amounts: amounts?,
            score: later,
        })
    });
    Ok(Some(Report {
        samples: backwards.collect(),
        score,
    }))
}

fn checked_amounts<G>(terms: &Terms<G>, game: &G, weights: &[f32]) -> Result<Vec<f32>, TrainError> {
    let amounts = terms.of(game);
    let sum = dot(&amounts, weights);
    let reason = if amounts.len() != weights.len() {
        "the number of terms changes from one position to another"
    } else if !sum.is_finite() {
        "a term is not finite"
    } else if (terms.sum(game, weights) - sum).abs() <= 1.0 + sum.abs() / 1000.0 {
        return Ok(amounts);
    } else {
        "the quick sum of the terms is not that of their list"
    };
    Err(TrainError::Features {
        reason: reason.to_owned(),
    })
}

fn points(value: Value) -> f32 {
    0.5 + 0.5 * f32::from(value.cmp(&Value::DRAW) as i8)
}
