//! What is being learnt: the weights of the game's own terms, or else networks.

use menace_search::game::Rules;
use rand_chacha::ChaCha8Rng;

use super::run::Run;
use super::student::{Course, Student};
use super::{curve, patterns, survey};
use crate::error::TrainError;
use crate::features::{Features, Layout};
use crate::model::weights::Weights;
use crate::model::{Contents, Knowledge};
use crate::source::Source;
use crate::terms::TermsRun;

#[expect(clippy::large_enum_variant, reason = "there is only one")]
pub(super) enum Method<'a, G> {
    Networks(Run<'a>),
    Terms(TermsRun<G>),
}

impl<'a, G: Features> Method<'a, G> {
    /// An earlier model must fit `start`.
    pub(super) fn begin<K>(
        source: &Source<'_, G>,
        (start, layout): (&G, &'a Layout),
        earlier: Option<&Contents>,
        memory: usize,
        rng: ChaCha8Rng,
    ) -> Result<Self, TrainError>
    where
        G: Rules<K>,
    {
        let networks = |earlier, rng| {
            begin_networks::<G, K>(source, layout, earlier, memory, rng).map(Self::Networks)
        };
        let weights = match earlier.map(|it| (&it.knowledge, it.games)) {
            Some((Knowledge::Networks(weights), _)) => return networks(Some(weights), rng),
            Some((Knowledge::Terms(weights), games)) => Some((weights, games)),
            None => None,
        };
        match G::terms() {
            Some(terms) => TermsRun::new(terms, start, weights, memory, rng).map(Self::Terms),
            None => networks(None, rng),
        }
    }

    pub(super) fn games(&self) -> u64 {
        match self {
            Self::Networks(run) => run.games,
            Self::Terms(run) => run.games,
        }
    }

    pub(super) fn knowledge(&self) -> Knowledge {
        match self {
            Self::Networks(run) => Knowledge::Networks(run.weights.clone()),
            Self::Terms(run) => Knowledge::Terms(run.weighing()),
        }
    }

    /// Plays at most `most_games`. `done` is the share of the budget that is spent.
    pub(super) fn round<K>(
        &mut self,
        source: &Source<'_, G>,
        most_games: u64,
        done: f32,
    ) -> Result<(), TrainError>
    where
        G: Rules<K>,
    {
        match self {
            Self::Networks(run) => run.round::<G, K>(source, most_games, done),
            Self::Terms(run) => run.round(source, most_games),
        }
    }

    /// The mean payoff against what it knew earlier, or with terms against the game's own
    /// evaluation, unless the match was stopped.
    pub(super) fn payoff_against<K>(
        &mut self,
        source: &Source<'_, G>,
        layout: &Layout,
        rival: &Knowledge,
        games: usize,
    ) -> Result<Option<f64>, TrainError>
    where
        G: Rules<K>,
    {
        match (self, rival) {
            (Self::Networks(run), Knowledge::Networks(rival)) => {
                let opening = (run.plies as usize / 4).min(4);
                curve::mean_payoff::<G, K>(
                    source,
                    layout,
                    [&run.weights, rival],
                    (games, opening),
                    &mut run.rng,
                )
            }
            (Self::Terms(run), _) => run.test(source, games),
            _ => unreachable!("a run keeps to its method"),
        }
    }
}

/// Sets up the students, from earlier weights or else from a survey of the game.
fn begin_networks<'a, G: Rules<K> + Features, K>(
    source: &Source<'_, G>,
    layout: &'a Layout,
    earlier: Option<&Weights>,
    memory: usize,
    mut rng: ChaCha8Rng,
) -> Result<Run<'a>, TrainError> {
    let inputs = layout.len;
    if inputs == 0 {
        let reason = "they show nothing of a position".to_owned();
        return Err(TrainError::Features { reason });
    }
    let survey = survey::survey::<G, K>(source, layout, &mut rng)?;
    let (scale, patterns) = match earlier {
        Some(weights) => (weights.scale, weights.patterns.clone()),
        None => (survey.scale, patterns::cut(layout, &survey.states)),
    };
    let course = Course::new(scale, patterns.clone(), layout.permutations());
    let networks = scale.seats + usize::from(!G::HAS_VALUES);
    let window = Run::window(&course, inputs, networks, memory)?;
    let weights = earlier.cloned().unwrap_or_else(|| {
        let untrained = |_| Student::untrained(&course, inputs, survey.active, &mut rng);
        let networks = (0..networks).map(untrained).collect();
        Weights {
            inputs,
            scale,
            patterns,
            networks,
        }
    });
    Ok(Run::new(layout, course, weights, window, rng))
}
