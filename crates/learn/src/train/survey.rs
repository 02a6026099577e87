//! Random games before training, which show how large the results are, whether the game has an
//! evaluation, and what can stand on a cell.

use std::collections::BTreeSet;

use menace_search::game::{Actor, GameError, PayoffSpec, Rules, Value, random_move};
use rand::Rng;

use super::patterns;
use super::self_play::LONGEST_GAME;
use crate::error::TrainError;
use crate::features::{Features, Inputs, Layout};
use crate::model::scale::{Aim, Scale};
use crate::source::Source;

const GAMES: usize = 200;
const MOST_POSITIONS: usize = 20_000;

/// The output that the typical evaluation of a game without margins stands for, at first.
const TYPICAL_GUESS: f64 = 0.5;

pub(super) struct Survey {
    pub(super) scale: Scale,
    /// For each grid, the sets of planes that were seen on one cell.
    pub(super) states: Vec<BTreeSet<u64>>,
    /// The mean number of inputs that are set.
    pub(super) active: f32,
}

pub(super) fn survey<G: Rules<K> + Features, K>(
    source: &Source<'_, G>,
    layout: &Layout,
    rng: &mut impl Rng,
) -> Result<Survey, TrainError> {
    let spec = PayoffSpec::of(&source.start(rng))?;
    let (mut positions, mut ends, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    while ends.len() < GAMES && positions.len() < MOST_POSITIONS && !source.must_stop() {
        let mut game = source.start(rng);
        for _ in 0..LONGEST_GAME {
            let actor = spec.list(&game, &mut moves)?;
            if actor == Actor::Nobody {
                ends.push(game);
                break;
            } else if source.must_stop() {
                break;
            }
            let next = game.after_move(&moves[random_move(&game, actor, &moves, rng)?]);
            positions.push(std::mem::replace(&mut game, next));
        }
    }
    if positions.is_empty() && ends.len() == GAMES {
        return Err(TrainError::GameOver);
    }
    for game in positions.iter().step_by(positions.len() / 50 + 1) {
        if Layout::of(game).is_ok_and(|it| it.len == layout.len && it.rules() != layout.rules()) {
            let reason =
                "a setting or the size of a grid changes from one position to another".to_owned();
            return Err(TrainError::Features { reason });
        }
    }
    let (mut bits, mut active) = (vec![0; layout.len.div_ceil(64)], 0);
    let mut states = vec![BTreeSet::new(); layout.grids.len()];
    for game in &positions {
        if Inputs::fill(&mut bits, game) != layout.len {
            return Err(TrainError::changed(layout, game));
        }
        active += bits
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum::<u64>();
        for (grid, states) in layout.grids.iter().zip(&mut states) {
            patterns::note_states(grid, &bits, states);
        }
    }
    Ok(Survey {
        scale: scale(spec, &positions, &ends)?,
        states,
        active: active as f32 / positions.len().max(1) as f32,
    })
}

fn scale<G: Rules<K>, K>(
    spec: PayoffSpec,
    positions: &[G],
    ends: &[G],
) -> Result<Scale, TrainError> {
    let (mut margins, mut payoffs) = (Vec::new(), Vec::new());
    for end in ends {
        margins.extend(end.final_value()?.and_then(Value::margin).map(f64::from));
        payoffs.extend(&spec.payoffs(end)?[..spec.seats]);
    }
    let (aim, centre, unit) = match spec.range {
        _ if margins.iter().any(|&margin| margin != 0.0) => {
            (Aim::Margin, 0.0, spread(&margins, 0.0))
        }
        Some((least, most)) => (Aim::Bounded, least.midpoint(most), (most - least) / 2.0),
        None => (
            Aim::Unbounded,
            mean(&payoffs),
            spread(&payoffs, mean(&payoffs)),
        ),
    };
    let mut scale = Scale {
        aim,
        seats: spec.seats,
        outputs: if spec.is_zero_sum() { 1 } else { spec.seats },
        centre,
        unit: if unit.is_normal() { unit } else { 1.0 },
        guess_factor: 0.0,
    };
    let guesses = positions.iter().map(|game| scale.raw_guess(game, 0).into());
    let guesses: Vec<f64> = guesses.collect();
    if !mean(&guesses).is_finite() {
        return Err(GameError::PayoffNotFinite.into());
    }
    if guesses
        .iter()
        .any(|guess| guess.total_cmp(&guesses[0]).is_ne())
    {
        scale.guess_factor = match aim {
            Aim::Margin => 1.0 / scale.unit,
            _ if G::HAS_VALUES => TYPICAL_GUESS / spread(&guesses, 0.0),
            _ => 1.0,
        } as f32;
    }
    Ok(scale)
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len().max(1) as f64
}

/// The root of the mean square distance from `centre`.
fn spread(numbers: &[f64], centre: f64) -> f64 {
    let squares: Vec<_> = numbers
        .iter()
        .map(|number| (number - centre).powi(2))
        .collect();
    mean(&squares).sqrt()
}
