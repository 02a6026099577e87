//! The values that best explain the results: a logistic regression on the material.
//!
//! White's expected score is `σ(bias + slope × lead)`. The slope is fitted first, to the leads that
//! were believed when the games were dealt. Fitted together with the values it would come out too
//! steep, since later armies follow earlier results, and the intervals would be half as wide as is due.
//! The values are then fitted by Newton's method, from a loose prior that serves until the games
//! speak. The variant's own pieces keep their total, which sets the unit.

use super::least_squares::LeastSquares;
use super::market::Market;

/// The log-odds that a pawn's lead is first taken to give, and the doubt of that and of the bias.
const SLOPE: (f64, f64) = (0.45, 0.1);
const BIAS_DOUBT: f64 = 0.5;

/// So that a run of upsets does not turn the values round.
const LEAST_SLOPE: f64 = 0.1;

/// The share of an error in a piece's value that comes true, because the engines trade by it. Games
/// in which they were told random values gave 0.05 to 0.15.
const SELF_FULFILMENT: f64 = 0.1;

/// How many standard deviations cover 95%.
const COVERAGE: f64 = 1.96;

const NEWTON_STEPS: usize = 4;

/// How many more `men` of a ware White has than at the variant's start, less the same for Black.
pub(super) struct Surplus {
    pub(super) ware: usize,
    pub(super) men: f64,
    /// What one was taken to be worth when the armies were dealt.
    pub(super) believed: f64,
}

pub(super) struct Played {
    pub(super) surplus: Vec<Surplus>,
    pub(super) score: f64,
}

impl Played {
    fn believed_lead(&self) -> f64 {
        self.surplus.iter().map(|it| it.men * it.believed).sum()
    }
}

pub(super) struct Beliefs {
    /// For each ware.
    pub(super) values: Vec<f64>,
    pub(super) margins: Vec<f64>,
    slope: f64,
    bias: f64,
}

pub(super) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Beliefs {
    pub(super) fn new(market: &Market) -> Self {
        let mut beliefs = Self {
            values: market.wares.iter().map(|ware| ware.estimate).collect(),
            margins: Vec::new(),
            slope: SLOPE.0,
            bias: 0.0,
        };
        beliefs.fit(market, &[]);
        beliefs
    }

    /// What White leads by at the variant's start, in pawns.
    pub(super) fn head_start(&self) -> f64 {
        self.bias / self.slope
    }

    pub(super) fn fit(&mut self, market: &Market, games: &[Played]) {
        self.fit_slope(games);
        let wares = self.values.len();
        for left in (0..NEWTON_STEPS).rev() {
            let equations = self.equations(market, games);
            if left == 0 {
                let variances = equations.variances().take(wares);
                self.margins = variances.map(|it| COVERAGE * it.sqrt()).collect();
            }
            let unknowns = self.values.iter_mut().chain([&mut self.bias]);
            for (unknown, change) in unknowns.zip(equations.solve()) {
                // Far from the fit the curve is flat, and a whole step would overshoot.
                *unknown += change.clamp(-1.0, 1.0);
            }
        }
    }

    fn fit_slope(&mut self, games: &[Played]) {
        let (mut slope, mut bias) = (SLOPE.0, 0.0);
        for _ in 0..NEWTON_STEPS {
            let mut equations = LeastSquares::new(2);
            for game in games {
                let lead = game.believed_lead();
                let share = logistic(bias + slope * lead);
                equations.observe_score(&[(0, lead), (1, 1.0)], share, game.score, 1.0);
            }
            equations.observe(&[(0, 1.0)], SLOPE.0 - slope, SLOPE.1);
            equations.observe(&[(1, 1.0)], -bias, BIAS_DOUBT);
            let step = equations.solve();
            (slope, bias) = (slope + step[0], bias + step[1]);
        }
        self.slope = slope.max(LEAST_SLOPE);
    }

    /// For the changes of the values, and then of the bias.
    fn equations(&self, market: &Market, games: &[Played]) -> LeastSquares {
        let (bias_at, heed) = (self.values.len(), 1.0 - SELF_FULFILMENT);
        let mut equations = LeastSquares::new(bias_at + 1);
        let expected = |game: &Played| {
            let errors =
                (game.surplus.iter()).map(|it| it.men * (self.values[it.ware] - it.believed));
            logistic(self.bias + self.slope * (game.believed_lead() + heed * errors.sum::<f64>()))
        };
        // Draws make scores vary less than wins and losses would. Some imagined games steady the ratio.
        let (seen, due) = games.iter().fold((10.0, 10.0), |(seen, due), game| {
            let share = expected(game);
            (
                seen + (game.score - share).powi(2),
                due + share * (1.0 - share),
            )
        });
        for game in games {
            let terms = (game.surplus.iter()).map(|it| (it.ware, self.slope * heed * it.men));
            let terms: Vec<_> = terms.chain([(bias_at, 1.0)]).collect();
            equations.observe_score(&terms, expected(game), game.score, due / seen);
        }
        let (mut unit, mut drift) = (Vec::new(), 0.0);
        for (index, (ware, value)) in market.wares.iter().zip(&self.values).enumerate() {
            let doubt = if ware.is_asked {
                1.0 + 0.2 * ware.estimate
            } else {
                0.3 + 0.1 * ware.estimate
            };
            equations.observe(&[(index, 1.0)], ware.estimate - value, doubt);
            unit.push((index, ware.in_unit));
            drift += ware.in_unit * (ware.estimate - value);
        }
        equations.observe(&unit, drift, 0.01);
        equations.observe(&[(bias_at, 1.0)], -self.bias, BIAS_DOUBT);
        equations
    }
}

#[cfg(test)]
mod tests {
    use menace_piece::pieces::RuntimePiece;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::variant::Variant;

    /// The results are drawn by lot from known values, so that the errors can be seen.
    #[test]
    fn the_intervals_are_as_wide_as_the_errors() {
        let atoms = ["W", "F", "N", "D", "A", "C", "Z", "R", "B"];
        let pairs = (0..atoms.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        let pieces: Vec<RuntimePiece> =
            (pairs.map(|pair| pair.map(|it| atoms[it]).concat().parse().unwrap())).collect();
        let market = Market::new(&Variant::chess(), None, &pieces).unwrap();
        let (rng, mut errors) = (&mut ChaCha8Rng::seed_from_u64(0), Vec::new());
        for _ in 0..4 {
            let truth = market.wares.iter().map(|ware| {
                ware.estimate
                    * if ware.in_unit > 0.0 {
                        1.0
                    } else {
                        rng.random_range(0.8..1.2)
                    }
            });
            let truth: Vec<_> = truth.collect();
            let (mut beliefs, mut games) = (Beliefs::new(&market), Vec::new());
            while games.len() < 640 {
                for _ in 0..32 {
                    let surplus = market.surplus(&market.level_armies(&beliefs, rng), &beliefs);
                    let worth = |it: &Surplus| it.men * (0.9 * truth[it.ware] + 0.1 * it.believed);
                    let share = logistic(0.5 * surplus.iter().map(worth).sum::<f64>());
                    let score = rng.random_bool(share).into();
                    games.push(Played { surplus, score });
                }
                beliefs.fit(&market, &games);
            }
            let error = |&it: &usize| (beliefs.values[it] - truth[it]) / beliefs.margins[it];
            errors.extend(market.asked.iter().map(error));
        }
        let mean_square = errors.iter().map(|it| it * it).sum::<f64>() / errors.len() as f64;
        let spread = COVERAGE * mean_square.sqrt();
        assert!((0.75..1.25).contains(&spread), "{spread}");
    }
}
