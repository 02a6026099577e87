//! Games of a model against itself, one ply deep, and their targets by TD(λ) (Sutton, 1988).

use std::marker::PhantomData;

use menace_search::game::{
    Actor, GameError, MAX_SEATS, PayoffSpec, Rules, random_move, total_weight,
};
use rand::{Rng, RngExt};

use super::replay::{Replay, Sample};
use crate::error::TrainError;
use crate::features::{Features, Inputs, Layout};
use crate::model::scale::{Aim, Outputs};
use crate::model::weights::{Scratch, Weights};
use crate::source::Source;

/// A game that lasts longer is cut off, and valued by the model.
pub(super) const LONGEST_GAME: usize = 10_000;
/// Chance with no more outcomes than this is averaged over, and otherwise sampled.
const MOST_OUTCOMES: usize = 8;

/// How the games of one round are played and valued.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Up to so many of the first moves are random.
    pub(super) opening: usize,
    /// The share of the later moves that are random.
    pub(super) exploration: f32,
    /// Otherwise, each move's output gets a random bonus of up to this.
    pub(super) noise: f32,
    /// λ: how far a target trusts the rest of the game, and not the next position's value.
    pub(super) trace_decay: f32,
    /// What a value keeps of the next position's. It makes a quick win better than a slow one.
    pub(super) discount: f32,
}

/// A model that chooses moves, with the state of its thread.
pub(super) struct Player<'a, G: Rules<K>, K> {
    weights: &'a Weights,
    layout: &'a Layout,
    scratch: Scratch,
    /// The mover's output after each of the moves that were last compared.
    merits: Vec<f32>,
    pub(super) evaluations: usize,
    /// How often the noise has chosen another move than the best.
    pub(super) deviations: usize,
    game: PhantomData<fn(&G, K)>,
}

impl<'a, G: Rules<K> + Features, K> Player<'a, G, K> {
    pub(super) fn new(weights: &'a Weights, layout: &'a Layout) -> Self {
        Self {
            weights,
            layout,
            scratch: weights.scratch(),
            merits: Vec::new(),
            evaluations: 0,
            deviations: 0,
            game: PhantomData,
        }
    }

    /// Sets the outputs, with what is banked.
    #[inline]
    fn judge(&mut self, game: &G, outputs: &mut Outputs) -> Result<(), TrainError> {
        let (scale, actor) = (&self.weights.scale, game.next_actor());
        if actor == Actor::Nobody {
            *outputs = scale.result(game)?;
            return Ok(());
        }
        let outputs = &mut outputs[..scale.outputs];
        scale.guess(game, outputs);
        if !outputs.iter().all(|guess| guess.is_finite()) {
            return Err(GameError::PayoffNotFinite.into());
        }
        if !self
            .weights
            .evaluate(&mut self.scratch, game, actor, outputs)
        {
            return Err(TrainError::changed(self.layout, game));
        }
        outputs[0] += scale.banked(game);
        self.evaluations += 1;
        Ok(())
    }

    fn values(&self, mut outputs: Outputs) -> Outputs {
        for output in &mut outputs[..self.weights.scale.outputs] {
            *output = self.weights.scale.value(*output);
        }
        outputs
    }

    fn values_of(&mut self, game: &G) -> Result<Outputs, TrainError> {
        let mut outputs = [0.0; MAX_SEATS];
        self.judge(game, &mut outputs)?;
        Ok(self.values(outputs))
    }

    /// The index of the move that is best for `seat`, and the values after it.
    pub(super) fn best(
        &mut self,
        game: &G,
        seat: usize,
        moves: &[G::Move],
    ) -> Result<(usize, Outputs), TrainError> {
        let (own, sign) = self.weights.scale.interest(seat);
        self.merits.clear();
        let (mut best, mut outputs, mut child) =
            ((0, [0.0; MAX_SEATS]), [0.0; MAX_SEATS], game.clone());
        for (index, chosen) in moves.iter().enumerate() {
            child.clone_from(game);
            child.make_move(chosen.clone());
            self.judge(&child, &mut outputs)?;
            self.merits.push(sign * outputs[own]);
            if index == 0 || sign * outputs[own] > sign * best.1[own] {
                best = (index, outputs);
            }
        }
        Ok((best.0, self.values(best.1)))
    }

    /// A good one of the moves that were last compared.
    fn nearly_best(&self, noise: f32, rng: &mut impl Rng) -> usize {
        let merits = self
            .merits
            .iter()
            .map(|merit| merit + noise * rng.random::<f32>());
        let best = merits
            .enumerate()
            .max_by(|one, other| one.1.total_cmp(&other.1));
        best.map_or(0, |(index, _)| index)
    }

    /// Chance's mean values, and those after the outcome that it chose.
    fn expect(
        &mut self,
        game: &G,
        moves: &[G::Move],
        chosen: usize,
    ) -> Result<[Outputs; 2], TrainError> {
        if moves.len() > MOST_OUTCOMES {
            return Ok([self.values_of(&game.after_move(&moves[chosen]))?; 2]);
        }
        let (total, [mut mean, mut after]) =
            (total_weight(game, moves)? as f32, [[0.0; MAX_SEATS]; 2]);
        for (index, outcome) in moves.iter().enumerate() {
            let values = self.values_of(&game.after_move(outcome))?;
            let share = game.weight_of(outcome) as f32 / total;
            (mean.iter_mut().zip(values)).for_each(|(mean, value)| *mean += share * value);
            if index == chosen {
                after = values;
            }
        }
        Ok([mean, after])
    }

    /// Plays a game, and adds a sample of each position to its network's replay. Says whether the
    /// game was played, and not stopped.
    pub(super) fn play_and_record(
        &mut self,
        source: &Source<'_, G>,
        style: Style,
        rng: &mut impl Rng,
        replays: &mut [Replay],
    ) -> Result<bool, TrainError> {
        let (mut game, scale) = (source.start(rng), self.weights.scale);
        let (spec, mut repetitions) = (PayoffSpec::of(&game)?, Repetitions::default());
        let (mut steps, mut moves) = (Vec::with_capacity(64), Vec::new());
        // Every later position is checked as it is judged.
        self.values_of(&game)?;
        let mut random_moves = rng.random_range(0..=style.opening as u32);
        let result = loop {
            let actor = spec.list(&game, &mut moves)?;
            if actor == Actor::Nobody {
                break self.values(scale.result(&game)?);
            } else if repetitions.is_drawn_by(&game) {
                break [0.0; MAX_SEATS];
            } else if steps.len() == LONGEST_GAME {
                break self.values_of(&game)?;
            } else if source.cancel.is_cancelled() || steps.len() % 8 == 0 && source.must_stop() {
                return Ok(false);
            }
            let (chosen, ahead, after) = if let Actor::Seat(seat) = actor {
                let (best, values) = self.best(&game, seat, &moves)?;
                let explores = random_moves > 0 || rng.random::<f32>() < style.exploration;
                random_moves = random_moves.saturating_sub(1);
                let chosen = if explores {
                    random_move(&game, actor, &moves, rng)?
                } else {
                    self.nearly_best(style.noise, rng)
                };
                self.deviations += usize::from(!explores && chosen != best);
                (chosen, values, (chosen == best).then_some(values))
            } else {
                let chosen = random_move(&game, actor, &moves, rng)?;
                let [mean, after] = self.expect(&game, &moves, chosen)?;
                (chosen, mean, Some(after))
            };
            let next = game.after_move(&moves[chosen]);
            steps.push(Step {
                game: std::mem::replace(&mut game, next),
                ahead,
                after,
            });
        };
        // An end that shows only as having no move must be learnt like any other position.
        if game.next_actor() != Actor::Nobody && moves.is_empty() {
            steps.push(Step {
                game,
                ahead: result,
                after: None,
            });
        }
        self.record(&steps, result, style, replays);
        Ok(true)
    }

    fn record(&self, steps: &[Step<G>], result: Outputs, style: Style, replays: &mut [Replay]) {
        let scale = &self.weights.scale;
        let discount = if scale.aim == Aim::Bounded {
            style.discount
        } else {
            1.0
        };
        let mut bits = vec![0; self.weights.inputs.div_ceil(64)];
        let (mut returns, mut guesses) = (result, [0.0; MAX_SEATS]);
        for Step { game, ahead, after } in steps.iter().rev() {
            for (at, value) in returns[..scale.outputs].iter_mut().enumerate() {
                let surprise = after.map_or(0.0, |after| *value - after[at]);
                *value = discount * (ahead[at] + style.trace_decay * surprise);
            }
            let mut targets = returns;
            targets[0] -= scale.banked(game);
            Inputs::fill(&mut bits, game);
            scale.guess(game, &mut guesses[..scale.outputs]);
            replays[self.weights.network_of(game.next_actor())].push(Sample {
                bits: &bits,
                guesses: &guesses[..scale.outputs],
                targets: &targets[..scale.outputs],
            });
        }
    }
}

struct Step<G> {
    game: G,
    /// Its values by looking one ply ahead.
    ahead: Outputs,
    /// The model's values for the next position, unless a move that was not the best led there.
    after: Option<Outputs>,
}

/// The keys of a game's positions so far.
#[derive(Default)]
pub(super) struct Repetitions(std::collections::BTreeMap<u128, u32>);

impl Repetitions {
    pub(super) fn is_drawn_by<G: Rules<K>, K>(&mut self, game: &G) -> bool {
        game.key_for_repetition().is_some_and(|key| {
            let times = self.0.entry(key).or_default();
            *times += 1;
            *times >= G::REPETITIONS_TO_DRAW.max(2)
        })
    }
}
