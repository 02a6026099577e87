//! Decides the candidates one by one, and merges the sets that leave the same work.
//!
//! ```text
//! layer = { nothing pending: 1 way }
//! for each candidate:
//!     each state passes its ways on twice: with the candidate skipped, and with it taken
//!     a state ends if a pending need has lost its last guard,
//!         or if its pieces and the price of its needs pass the limit
//! ```
//!
//! Take three wazirs' squares a, b, c in a row. After a, "taken" leaves no need pending, and
//! "skipped" leaves a and b. After b, the sets {b} and {a, b} leave none and merge, {a} leaves c, and
//! {} has ended, since a has lost its last guard. After c one state is left, with 2 · 2 + 1 = 5 ways.

mod layer;
mod part;
mod pass;
mod schedule;
mod step;
mod trial;
mod waste;

use self::part::{AnyPart, Part};
use self::schedule::Layout;
use super::prices::Prices;
use crate::CountError;
use crate::graph::cover::Cover;
use crate::method::{Context, Need, Polynomial, Problem};
use crate::question::Goal;

/// More would take seconds before the first state.
const MOST_COMPARISONS: f64 = 5e7;

/// The sweeps of a cover's parts.
pub(super) struct Sweep {
    parts: Vec<Box<dyn AnyPart>>,
    goal: Goal,
}

impl Sweep {
    /// The context bounds the trials that foretell its cost.
    pub(super) fn new(
        cover: &Cover,
        problem: &Problem,
        context: &Context<'_>,
    ) -> Result<Self, Need> {
        let goal = problem.goal();
        let covers = cover.parts();
        let layouts: Vec<_> = covers.iter().map(Layout::of).collect();
        if layouts.iter().map(|layout| layout.comparisons).sum::<f64>() > MOST_COMPARISONS {
            return Err("a narrower board");
        }
        let step_bytes =
            |(cover, layout): (&Cover, &Layout)| cover.candidates.len() * (400 + 24 * layout.bits);
        problem.afford(covers.iter().zip(&layouts).map(step_bytes).sum::<usize>() as f64)?;
        let is_limited = matches!(goal, Goal::Exactly(_)) || goal.is_least();
        let prices = covers
            .iter()
            .map(if is_limited { Prices::of } else { Prices::none });
        let prices: Vec<_> = prices.collect();
        let least: usize = prices.iter().map(Prices::least_pieces).sum();
        let mut sweep = Self {
            parts: Vec::new(),
            goal: goal.clone(),
        };
        for ((cover, layout), prices) in covers.iter().zip(&layouts).zip(&prices) {
            let for_others = least - prices.least_pieces();
            let limit = goal.pieces().map(|all| all.saturating_sub(for_others));
            let new = match layout.bits.div_ceil(64) {
                1 => Part::<1>::boxed,
                2 => Part::<2>::boxed,
                3 | 4 => Part::<4>::boxed,
                5..=8 => Part::<8>::boxed,
                _ => return Err("a narrower board"),
            };
            let part = new(cover, layout, prices, (goal, limit), context).or(Err("more memory"))?;
            sweep.parts.push(part);
        }
        Ok(sweep)
    }

    /// Spends some tenths of a second on a closer forecast, where the first is high.
    pub(super) fn look_again(&mut self, context: &Context<'_>) -> Result<(), Need> {
        let mut parts = self.parts.iter_mut();
        parts.try_for_each(|part| part.look_again(context).or(Err("more memory")))
    }

    pub(super) fn seconds(&self) -> f64 {
        self.parts.iter().map(|part| part.cost().0).sum()
    }

    pub(super) fn bytes(&self) -> f64 {
        (self.parts.iter()).fold(0.0, |most, part| part.cost().1.max(most))
    }

    pub(super) fn count(
        &self,
        modulus: Option<u64>,
        context: &Context<'_>,
    ) -> Result<Polynomial, CountError> {
        let (most, seconds) = (self.goal.pieces(), self.seconds());
        let (mut product, mut done) = (Polynomial::single(1u8), 0.0);
        for part in &self.parts {
            let start = done;
            done += part.cost().0 / seconds;
            let counts =
                context.stage(start..done.min(1.0), |context| part.count(modulus, context))?;
            product = product.times(&counts, most.unwrap_or(usize::MAX), context.cancel)?;
        }
        Ok(product.answering(&self.goal))
    }
}
