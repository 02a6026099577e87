//! Logistic regression as the samples come, by one step of Newton's method for each batch. The
//! curvature stands in for all earlier samples, as in a Kalman filter, so none is kept.

use super::dot;
use crate::model::POINTS_PER_OUTPUT;

/// The lead that wins 73 games in 100.
const SCALE: f32 = POINTS_PER_OUTPUT / 2.0;

/// About how far off a weight is taken to be at first. It keeps a rare term from fitting noise.
const DOUBT: f64 = 8.0;

/// Besides, each weight is held as if by so many samples in which its term varied alone.
const STEADYING_SAMPLES: f64 = 3000.0;

/// A sample that is sure and wrong has a slope but no curvature, and would make the step too long.
const LEAST_CURVATURE: f32 = 0.08;

/// The curvature is dear, and a game's next positions are much alike. So it is taken from one sample
/// in so many, which is odd, for both players' turns.
const STRIDE: usize = 5;

/// A position's terms, and the score that the first player went on to.
pub(super) struct Sample {
    pub(super) amounts: Vec<f32>,
    pub(super) score: f32,
}

pub(super) fn expected_score(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SCALE).exp())
}

pub(super) struct Regression {
    pub(super) weights: Vec<f32>,
    /// The lower triangle, row by row.
    curvature: Vec<Vec<f64>>,
    /// How many it stands for.
    samples: f64,
}

impl Regression {
    pub(super) fn new(weights: Vec<f32>) -> Self {
        let curvature = (1..=weights.len()).map(|len| vec![0.0; len]).collect();
        Self {
            weights,
            curvature,
            samples: 0.0,
        }
    }

    /// The curvature and its factor.
    pub(super) fn bytes(terms: usize) -> usize {
        terms
            .saturating_mul(terms + 1)
            .saturating_mul(size_of::<f64>())
    }

    /// The earlier samples now count for `kept` of what they did. The new ones hold the weights as
    /// firmly as if there were `copies` of them.
    pub(super) fn learn<'a>(
        &mut self,
        samples: impl Iterator<Item = &'a Sample>,
        kept: f64,
        copies: f64,
    ) {
        self.curvature
            .iter_mut()
            .flatten()
            .for_each(|it| *it *= kept);
        self.samples *= kept;
        let mut pulls = vec![0.0; self.weights.len()];
        let mut slopes = Vec::new();
        for (number, Sample { amounts, score }) in samples.enumerate() {
            let expected = expected_score(dot(amounts, &self.weights));
            for (pull, amount) in pulls.iter_mut().zip(amounts) {
                *pull += f64::from((score - expected) / SCALE * amount);
            }
            if number % STRIDE == 0 {
                let copies = copies * STRIDE as f64;
                let bend = copies * f64::from((expected * (1.0 - expected)).max(LEAST_CURVATURE));
                let present = amounts.iter().enumerate().filter(|it| *it.1 != 0.0);
                slopes.clear();
                slopes.extend(present.map(|(at, amount)| (at, f64::from(amount / SCALE))));
                self.bend(&slopes, bend);
                self.samples += copies;
            }
        }
        self.take(&pulls);
    }

    /// Moves the weights against the curvature. Terms that have not been seen, which may be most, are
    /// left out.
    fn take(&mut self, pulls: &[f64]) {
        let seen: Vec<_> = (0..pulls.len())
            .filter(|&at| self.curvature[at][at] > 0.0)
            .collect();
        let steadiness = STEADYING_SAMPLES / self.samples.max(1.0);
        let row = |(last, &at): (usize, &usize)| {
            let mut row: Vec<_> = seen[..=last]
                .iter()
                .map(|&column| self.curvature[at][column])
                .collect();
            row[last] += row[last] * steadiness + DOUBT.powi(-2);
            row
        };
        let mut steps: Vec<_> = seen.iter().map(|&at| pulls[at]).collect();
        solve(seen.iter().enumerate().map(row).collect(), &mut steps);
        for (&at, step) in seen.iter().zip(steps) {
            self.weights[at] += step as f32;
        }
    }

    /// `slopes` are those that are not zero, in order.
    fn bend(&mut self, slopes: &[(usize, f64)], bend: f64) {
        for (last, &(at, slope)) in slopes.iter().enumerate() {
            let row = &mut self.curvature[at];
            for &(column, other) in &slopes[..=last] {
                row[column] += bend * slope * other;
            }
        }
    }
}

/// Divides `vector` by a positive definite matrix, by Cholesky's method.
fn solve(mut rows: Vec<Vec<f64>>, vector: &mut [f64]) {
    for at in 0..rows.len() {
        let (above, rest) = rows.split_at_mut(at);
        let row = &mut rest[0];
        for (column, earlier) in above.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], &earlier[..column])) / earlier[column];
        }
        row[at] = (row[at] - dot(&row[..at], &row[..at])).sqrt();
        vector[at] = (vector[at] - dot(&row[..at], &vector[..at])) / row[at];
    }
    for (at, row) in rows.iter().enumerate().rev() {
        vector[at] /= row[at];
        for column in 0..at {
            vector[column] -= row[column] * vector[at];
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn it_finds_the_weights_behind_the_scores_though_one_term_is_the_sum_of_others() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let truth: Vec<f32> = (0..20).map(|_| rng.random_range(-20.0..20.0)).collect();
        let mut sample = || {
            let mut amounts: Vec<f32> = (0..20).map(|_| rng.random_range(-4.0..4.0)).collect();
            amounts[0] = amounts[1..].iter().sum();
            let lead = amounts
                .iter()
                .zip(&truth)
                .map(|(amount, weight)| amount * weight);
            Sample {
                score: expected_score(lead.sum()),
                amounts,
            }
        };
        let mut regression = Regression::new(vec![0.0; 20]);
        for _ in 0..60 {
            let samples: Vec<_> = (0..500).map(|_| sample()).collect();
            regression.learn(samples.iter(), 0.2, 1.0);
        }
        for Sample { amounts, score } in (0..100).map(|_| sample()) {
            let expected = expected_score(dot(&amounts, &regression.weights));
            assert!((expected - score).abs() < 0.005, "{expected} for {score}");
        }
    }
}
