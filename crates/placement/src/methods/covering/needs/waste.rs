//! What the candidates still to come must waste, found by a cheaper sweep from the other end.
//!
//! A set's *waste* is its pieces less the price of the needs that it covers. The *slack* is the
//! waste that the limit allows. Prices alone let the first lines spend all of it, so those have the
//! most states. A backward pass that allows half of the slack shows that the rest of the board takes
//! at least that half. Then neither pass has more than half to spend, and states grow exponentially
//! with it.

use super::super::prices::{Price, Prices};
use super::pass::Pass;
use super::schedule::Layout;
use super::step::Step;
use crate::CountError;
use crate::graph::cover::Cover;
use crate::method::Context;
use crate::method::ways::Format;

/// For each step, the least waste of the candidates after it, in any cover within the budget.
pub(super) fn waste_ahead<const WORDS: usize>(
    cover: &Cover,
    prices: &Prices,
    budget: Price,
    context: &Context<'_>,
) -> Result<Vec<Price>, CountError> {
    let backwards = cover.reversed();
    let layout = Layout::of(&backwards);
    let mut wastes = vec![0; cover.candidates.len()];
    if layout.bits > 64 * WORDS {
        return Ok(wastes);
    }
    let total = prices.total();
    let allowed = budget.saturating_sub(total) / 2;
    let mut pass = Pass::<WORDS>::new(Format::PIECES_ALONE, Some(total + allowed));
    // An implied need is covered twice, which the forward pass counts already.
    let steps = layout
        .steps(&backwards, prices)
        .into_iter()
        .map(Step::without_implications);
    for (step, waste) in steps.zip(wastes.iter_mut().rev().skip(1)) {
        pass.advance(&step, context)?;
        *waste = pass
            .least_cost()
            .map_or(allowed, |cost| cost + step.price_ahead - total);
    }
    Ok(wastes)
}
