//! What the program `tune-chess` sees of the evaluation. It may change with any release.

use super::weights::NAMES;
use super::{Assessment, OPENING};
use crate::chess::{Chess, with};

/// The number of terms, with some spare ones.
pub const TERMS: usize = super::weights::TERMS;

/// In thousandths of a pawn: with all the pieces on the board, and with none.
pub type Weights = super::weights::Weights;

/// The name of each term.
#[must_use]
pub fn names() -> &'static [&'static str] {
    NAMES
}

/// The weights in this variant.
#[must_use]
pub fn weights(game: &Chess) -> &'static Weights {
    with!(&game.0, it => it.layout.chart.weights)
}

/// The evaluation under other weights.
#[must_use]
pub fn evaluate(game: &Chess, weights: &Weights) -> i32 {
    let mut assessment = Assessment::NONE;
    with!(&game.0, it => _ = it.assess_by(weights, &mut assessment));
    assessment.worth
}

/// The evaluation, and then White's lead in each term: for the opening, and for the ending.
pub fn list(game: &Chess, out: &mut Vec<f32>) {
    let mut assessment = Assessment::NONE;
    with!(&game.0, it => _ = it.assess(&mut assessment));
    let ([white, black], opening) = (&assessment.counts, assessment.phase as f32 / OPENING as f32);
    out.push(assessment.worth as f32);
    for share in [opening, 1.0 - opening] {
        out.extend((0..TERMS).map(|term| share * (white.0[term] - black.0[term]) as f32));
    }
}
