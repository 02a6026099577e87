//! An evaluation that is a sum of terms is learnt by weighing those anew. That takes a few thousand
//! games where a network takes millions, and the result is hardly slower than the original.

mod play;
mod regression;
mod run;

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::iter::Sum;
use std::ops::{AddAssign, Mul};

use menace_base::Cancel;
use menace_search::game::Game;
use play::{Players, Report};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
pub(crate) use run::TermsRun;

use crate::error::TrainError;
use crate::source::Source;

/// The terms of a game's own evaluation, for [`Features::terms`](crate::Features::terms).
///
/// ```
/// use menace::learn::{Features, Inputs, Terms, Trainer};
/// use menace::games::Breakthrough;
/// use menace::prelude::*;
///
/// #[derive(Clone, Hash)]
/// struct Race(Breakthrough);
/// # impl Game for Race {
/// #     type Move = <Breakthrough as Game>::Move;
/// #     fn status(&self) -> Status { self.0.status() }
/// #     fn moves(&self, out: &mut Vec<Self::Move>) { self.0.moves(out) }
/// #     fn play(&mut self, chosen: Self::Move) { self.0.play(chosen) }
/// #     fn no_moves(&self) -> Option<Status> { self.0.no_moves() }
/// # }
///
/// impl Features for Race {
///     const NAME: &'static str = "Race";
///
///     fn write(&self, _: &mut Inputs<'_>) {}
///
///     fn terms() -> Option<Terms<Self>> {
///         Some(Terms::new(|Race(game), out| {
///             let tempo = game.status().turn().map_or(0, Player::sign);
///             out.extend([game.evaluate() as f32, tempo as f32]);
///         }))
///     }
/// }
///
/// let model = Trainer::new(Race(Breakthrough::new())).games(4).run()?;
/// assert_eq!(model.games(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Terms<G> {
    list: fn(&G, &mut Vec<f32>),
    sum: Option<fn(&G, &[f32]) -> f32>,
    older_len: Option<fn(&G) -> usize>,
    /// A pointer, so that only a game with terms needs the engine, and moves that are `Hash`.
    play: Play<G>,
}

type Play<G> = fn(G, Players<'_, G>, u64) -> Result<Option<Report>, TrainError>;

impl<G: Game<Move: Hash>> Terms<G> {
    /// `list` fills an empty vector, with as many numbers for each position, all from the first
    /// player's side. The first is the whole evaluation, in units of which 200 win about three games
    /// in four. The others are counts, such as a lead in moves, which start with no weight.
    #[inline]
    pub fn new(list: fn(&G, &mut Vec<f32>)) -> Self {
        Self {
            list,
            sum: None,
            older_len: None,
            play: play::play,
        }
    }
}

impl<G> Terms<G> {
    /// A quicker way to the sum of each term times its weight. Training checks it against the list.
    #[inline]
    #[must_use]
    pub fn summed_by(self, sum: fn(&G, &[f32]) -> f32) -> Self {
        Self {
            sum: Some(sum),
            ..self
        }
    }

    /// Says that the list once ended after so many terms, so that a model from then still fits. The
    /// quick sum must take its fewer weights.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn extending(self, older_len: fn(&G) -> usize) -> Self {
        Self {
            older_len: Some(older_len),
            ..self
        }
    }

    /// The bare weights after so many games of self-play, to write into the game's own evaluation.
    ///
    /// # Errors
    /// If the game breaks its contract, or the terms are unsound.
    #[doc(hidden)]
    pub fn fit(
        self,
        starts: &(dyn Fn(u64) -> G + Sync),
        games: u64,
        seed: u64,
    ) -> Result<Vec<f32>, TrainError> {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let source = Source {
            starts,
            cancel: &Cancel::new(),
            deadline: None,
        };
        let mut run = TermsRun::new(self, &starts(seed), None, usize::MAX, rng)?;
        while run.games < games {
            run.round(&source, games - run.games)?;
        }
        Ok(run.weighing().weights)
    }

    pub(crate) fn take(&self, game: &G, weights: &[f32]) -> bool {
        self.of(game).len() == weights.len()
            || self.older_len.is_some_and(|it| it(game) == weights.len())
    }

    pub(crate) fn of(&self, game: &G) -> Vec<f32> {
        let mut amounts = Vec::new();
        (self.list)(game, &mut amounts);
        amounts
    }

    /// The evaluation under `weights`.
    #[inline]
    pub(crate) fn sum(&self, game: &G, weights: &[f32]) -> f32 {
        thread_local!(static AMOUNTS: RefCell<Vec<f32>> = RefCell::default());
        if let Some(sum) = self.sum {
            return sum(game, weights);
        }
        // Taken out, since a term may ask another model.
        let mut amounts = AMOUNTS.take();
        amounts.clear();
        (self.list)(game, &mut amounts);
        let sum = dot(&amounts, weights);
        AMOUNTS.set(amounts);
        sum
    }
}

impl<G> fmt::Debug for Terms<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terms").finish_non_exhaustive()
    }
}

/// Sums by lanes, which the compiler turns into vector instructions.
fn dot<T: Copy + Default + AddAssign + Mul<Output = T> + Sum>(one: &[T], other: &[T]) -> T {
    const LANES: usize = 16;
    let ((one, one_rest), (other, other_rest)) =
        (one.as_chunks::<LANES>(), other.as_chunks::<LANES>());
    let mut lanes = [T::default(); LANES];
    for (one, other) in one.iter().zip(other) {
        for at in 0..LANES {
            lanes[at] += one[at] * other[at];
        }
    }
    let rest = one_rest
        .iter()
        .zip(other_rest)
        .map(|(&one, &other)| one * other);
    lanes.into_iter().chain(rest).sum()
}
