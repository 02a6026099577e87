//! The rounds in which terms are weighed. Each is played with the weights that fit those before.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Terms;
use super::play::{LONGEST_GAME, Players, Report};
use super::regression::Regression;
use crate::error::TrainError;
use crate::model::Weighing;
use crate::source::Source;

/// The games of a round: an eighth of those so far, within these.
const SHORTEST_ROUND: u64 = 32;
const LONGEST_ROUND: u64 = 256;

/// What the matches so far count for at the next one, and the drawn games that they start with.
const MATCH_MEMORY: f64 = 0.7;
const FIRST_DRAWS: f64 = 10.0;

/// At equal nodes, so much is needed to make up for the time that the weights take.
const WORTHWHILE_SHARE: f64 = 0.54;

pub(crate) struct TermsRun<G> {
    terms: Terms<G>,
    regression: Regression,
    rng: ChaCha8Rng,
    pub(crate) games: u64,
    /// Those of the model that it goes on from.
    games_before: u64,
    longest_round: u64,
    /// The points and the games of the latest matches.
    tally: (f64, f64),
    is_better: bool,
}

impl<G> TermsRun<G> {
    /// Starts from the game's own evaluation, or from earlier weights and their games.
    pub(crate) fn new(
        terms: Terms<G>,
        start: &G,
        earlier: Option<(&Weighing, u64)>,
        memory: usize,
        rng: ChaCha8Rng,
    ) -> Result<Self, TrainError> {
        let len = terms.of(start).len();
        if len == 0 {
            let reason = "there are no terms".to_owned();
            return Err(TrainError::Features { reason });
        }
        let (fixed, game) = (
            Regression::bytes(len),
            LONGEST_GAME * len * size_of::<f32>(),
        );
        let room = memory.saturating_sub(fixed) / game;
        if room == 0 {
            return Err(TrainError::Memory {
                needed: fixed.saturating_add(game),
                limit: memory,
            });
        }
        let mut weights = earlier.map_or_else(|| own_weights(len), |it| it.0.weights.clone());
        weights.resize(len, 0.0);
        Ok(Self {
            terms,
            regression: Regression::new(weights),
            rng,
            games: 0,
            tally: (FIRST_DRAWS / 2.0, FIRST_DRAWS),
            is_better: earlier.is_some_and(|it| it.0.is_better),
            games_before: earlier.map_or(0, |it| it.1),
            longest_round: LONGEST_ROUND.min(room as u64),
        })
    }

    pub(crate) fn weighing(&self) -> Weighing {
        Weighing {
            weights: self.weights().to_vec(),
            is_better: self.is_better,
        }
    }

    fn weights(&self) -> &[f32] {
        &self.regression.weights
    }

    pub(crate) fn round(
        &mut self,
        source: &Source<'_, G>,
        most_games: u64,
    ) -> Result<(), TrainError> {
        let games = (self.games / 8)
            .max(SHORTEST_ROUND)
            .min(self.longest_round)
            .min(most_games);
        let seeds: Vec<u64> = (0..games).map(|_| self.rng.random()).collect();
        let reports = seeds
            .into_par_iter()
            .map(|seed| self.play(source, [self.weights(); 2], seed));
        let reports: Vec<_> = reports
            .filter_map(Result::transpose)
            .collect::<Result<_, _>>()?;
        let (played, before) = (
            reports.len() as f64,
            self.games as f64 + self.games_before as f64,
        );
        if played > 0.0 {
            // Later games are better played, so each counts in proportion to its number. A file has
            // no curvature, so the first round stands in for the games behind it.
            let copies = if self.games == 0 {
                1.0 + before / 2.0 / played
            } else {
                1.0
            };
            let samples = reports.iter().flat_map(|report| &report.samples);
            self.regression
                .learn(samples, before / (before + played), copies);
        }
        self.games += reports.len() as u64;
        Ok(())
    }

    /// Plays a match against the game's own evaluation. Unless that is stopped, it gives the share
    /// of the points in the latest such matches.
    pub(crate) fn test(
        &mut self,
        source: &Source<'_, G>,
        games: usize,
    ) -> Result<Option<f64>, TrainError> {
        let rival = &own_weights(self.weights().len())[..];
        let seeds: Vec<u64> = (0..games.div_ceil(2)).map(|_| self.rng.random()).collect();
        let pairs = seeds.par_iter().map(|&seed| {
            let [first, second] =
                [[self.weights(), rival], [rival, self.weights()]].map(|weights| {
                    Ok::<_, TrainError>(self.play(source, weights, seed)?.map(|it| it.score))
                });
            Ok(first?
                .zip(second?)
                .map(|(first, second)| f64::from(first + 1.0 - second)))
        });
        let points: Option<Vec<f64>> = pairs.collect::<Result<_, TrainError>>()?;
        Ok(points.map(|pairs| {
            let (points, games) = &mut self.tally;
            *points = MATCH_MEMORY * *points + pairs.iter().sum::<f64>();
            *games = MATCH_MEMORY * *games + 2.0 * pairs.len() as f64;
            self.is_better = *points >= WORTHWHILE_SHARE * *games;
            *points / *games
        }))
    }

    fn play(
        &self,
        source: &Source<'_, G>,
        weights: [&[f32]; 2],
        seed: u64,
    ) -> Result<Option<Report>, TrainError> {
        let (terms, must_stop) = (&self.terms, &|| source.must_stop());
        (terms.play)(
            (source.starts)(seed),
            Players {
                terms,
                weights,
                must_stop,
            },
            !seed,
        )
    }
}

/// The weights that give the game's own evaluation.
fn own_weights(len: usize) -> Vec<f32> {
    (0..len).map(|at| f32::from(at == 0)).collect()
}
