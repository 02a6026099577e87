//! The sweep of one connected part: its bound, its forecast and its passes.

use std::ops::Range;

use super::super::prices::{Prices, price_of};
use super::layer::Layer;
use super::pass::{PLACES_A_STATE, Pass};
use super::schedule::Layout;
use super::step::Step;
use super::trial;
use super::waste::waste_ahead;
use crate::CountError;
use crate::graph::cover::Cover;
use crate::graph::small_cover::small_cover;
use crate::method::ways::{Format, Grading};
use crate::method::{Context, Polynomial};
use crate::question::Goal;
use crate::random::estimator;

/// The beam that the forecast can afford.
const NARROW_BEAM: usize = 1000;

/// Where a budget prunes, a few lucky states can make a sample's forecast a hundred times too high.
/// So if one is high, but not hopeless, each layer takes the lowest of up to so many more.
const FURTHER_SAMPLES: u64 = 4;
const DOUBTFUL_STATES: Range<f64> = 1e7..1e11;

/// A wider beam runs first if the full pass has this many times its states.
const STATES_A_BEAM_STATE: f64 = 30.0;
const WIDEST_BEAM: f64 = 50_000.0;

/// A part, whatever the width of its keys.
pub(super) trait AnyPart: Send + Sync {
    /// In seconds and bytes.
    fn cost(&self) -> (f64, f64);

    /// Foretells a high cost again, from further samples.
    fn look_again(&mut self, context: &Context<'_>) -> Result<(), CountError>;

    fn count(&self, modulus: Option<u64>, context: &Context<'_>) -> Result<Polynomial, CountError>;
}

pub(super) struct Part<const WORDS: usize> {
    cover: Cover,
    prices: Prices,
    steps: Vec<Step<WORDS>>,
    format: Format,
    /// The pieces that it may have at most, if the question says.
    limit: Option<usize>,
    /// Where the fewest are wanted, those of the best cover found.
    best: Option<usize>,
    /// Foretold, for each layer.
    states: Vec<f64>,
}

impl<const WORDS: usize> Part<WORDS> {
    pub(super) fn boxed(
        cover: &Cover,
        layout: &Layout,
        prices: &Prices,
        (goal, limit): (&Goal, Option<usize>),
        context: &Context<'_>,
    ) -> Result<Box<dyn AnyPart>, CountError> {
        let limit = limit.map(|limit| limit.min(cover.weight()));
        let grading = match goal {
            Goal::Any => Grading::Total,
            Goal::Exactly(_) | Goal::Each => Grading::Below(limit.unwrap_or(cover.weight()) + 1),
            Goal::Least | Goal::Fewest => Grading::Fewest,
            Goal::Top | Goal::Most => Grading::Most,
        };
        let limbs = usize::from(!matches!(goal, Goal::Fewest | Goal::Most));
        let mut part = Self {
            cover: cover.clone(),
            prices: prices.clone(),
            steps: layout.steps(cover, prices),
            format: Format {
                grading,
                limbs,
                modulus: None,
            },
            limit,
            best: None,
            states: Vec::new(),
        };
        if goal.is_least() {
            let found = small_cover(cover, prices.least_pieces());
            part.best = found.map(|members| cover.weight_of(&members));
            part.best = part.improved(part.best, NARROW_BEAM, context)?;
        }
        let limit = part.limit_given(part.best);
        part.states = trial::states(&part.steps, limit, &mut estimator(), context)?;
        Ok(Box::new(part))
    }

    fn improved(
        &self,
        best: Option<usize>,
        width: usize,
        context: &Context<'_>,
    ) -> Result<Option<usize>, CountError> {
        let limit = best.map(|best| best.saturating_sub(1));
        Ok(trial::beam(&self.steps, width, limit, context)?.or(best))
    }

    /// With no count to give, only a better cover is of interest.
    fn limit_given(&self, best: Option<usize>) -> Option<usize> {
        let must_improve = usize::from(self.format.limbs == 0);
        self.limit
            .or(best.map(|best| best.saturating_sub(must_improve)))
    }

    fn most_states(&self) -> f64 {
        self.states.iter().copied().fold(1.0, f64::max)
    }
}

impl<const WORDS: usize> AnyPart for Part<WORDS> {
    fn cost(&self) -> (f64, f64) {
        let limbs = match self.format.grading {
            Grading::Fewest | Grading::Most => self.format.limbs,
            Grading::Total | Grading::Below(_) => 1 + self.steps.len() / 128,
        };
        let place = Layer::<WORDS>::bytes_a_place(Format {
            limbs,
            ..self.format
        }) as f64;
        let visits: f64 = self.states.iter().map(|states| states + 30.0).sum();
        (
            visits * (40.0 + 1.5 * place) * 1e-9,
            self.most_states() * place * 2.0 * PLACES_A_STATE,
        )
    }

    fn look_again(&mut self, context: &Context<'_>) -> Result<(), CountError> {
        let (limit, mut random) = (self.limit_given(self.best), estimator());
        // The first sample had stream 0.
        for stream in 1..=FURTHER_SAMPLES {
            if self.best.is_none() || !DOUBTFUL_STATES.contains(&self.most_states()) {
                break;
            }
            random.set_stream(stream);
            let states = trial::states(&self.steps, limit, &mut random, context)?;
            for (lowest, states) in self.states.iter_mut().zip(states) {
                *lowest = lowest.min(states);
            }
        }
        Ok(())
    }

    fn count(&self, modulus: Option<u64>, context: &Context<'_>) -> Result<Polynomial, CountError> {
        let mut best = self.best;
        let width = (self.most_states() / STATES_A_BEAM_STATE).min(WIDEST_BEAM) as usize;
        if self.format.grading == Grading::Fewest && width > 2 * NARROW_BEAM {
            best = self.improved(best, width, context)?;
        }
        let budget = self.limit_given(best).map(price_of);
        let wastes = match budget {
            Some(budget) => waste_ahead::<WORDS>(&self.cover, &self.prices, budget, context)?,
            None => vec![0; self.steps.len()],
        };
        let mut pass = Pass::new(
            Format {
                modulus,
                ..self.format
            },
            budget,
        );
        let (all, mut done) = (self.states.iter().sum::<f64>().max(1.0), 0.0);
        for ((step, states), waste) in self.steps.iter().zip(&self.states).zip(wastes) {
            pass.budget = budget.map(|budget| budget.saturating_sub(waste));
            pass.advance(step, context)?;
            done += states;
            (context.progress)(done / all);
        }
        Ok(match (pass.result(), best) {
            (none, Some(best)) if self.format.limbs == 0 && none.degree().is_none() => {
                Polynomial::monomial(best, 1u8)
            }
            (counts, _) => counts,
        })
    }
}
