use std::fmt;
use std::ops::RangeInclusive;

use crate::game::{Outcome, PayoffSpec};

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

/// The likelihood ratio at which a sequential test stops, for errors of 5% either way.
const ODDS: f64 = 19.0;

/// One finished game of a match.
pub(super) struct Played {
    pub(super) spec: PayoffSpec,
    by_seat: Vec<f64>,
    /// The payoffs of the first contestant and the other, each a mean over its seats.
    by_contestant: [f64; 2],
    /// The first contestant's lead, summed so that equal payoffs give exactly 0.
    lead: f64,
    plies: usize,
}

impl Played {
    /// The first contestant had the seat `single` if `is_single`, and else all the others.
    pub(super) fn new(
        spec: PayoffSpec,
        by_seat: Vec<f64>,
        (single, is_single): (usize, bool),
        plies: usize,
    ) -> Self {
        let mut by_contestant = against_the_rest(&by_seat, single);
        let mut lead = by_seat.iter().map(|other| by_seat[single] - other).sum();
        if !is_single {
            by_contestant.reverse();
            lead *= -1.0;
        }
        Self {
            spec,
            by_seat,
            by_contestant,
            lead,
            plies,
        }
    }

    /// If a pair is of a solitaire, judges both its games by the two payoffs.
    pub(super) fn compare_solitaires(pair: &mut [Self]) {
        if let [one, other] = pair
            && one.spec.seats == 1
        {
            let payoffs = [one.by_seat[0], other.by_seat[0]];
            for game in [one, other] {
                (game.by_contestant, game.lead) = (payoffs, payoffs[0] - payoffs[1]);
            }
        }
    }
}

/// The payoff of `seat`, and the mean of the others'.
fn against_the_rest(payoffs: &[f64], seat: usize) -> [f64; 2] {
    let rest = payoffs.iter().sum::<f64>() - payoffs[seat];
    [payoffs[seat], rest / (payoffs.len() - 1).max(1) as f64]
}

/// The result of a match from one side: that of a contestant, or of [a seat](Self::by_seat).
///
/// ```
/// use menace::games::Hex;
/// use menace::prelude::*;
///
/// let (start, perfect) = (Hex::new(3)?, Contestant::engine(Limits::NONE));
/// let tally = Arena::new(|_| start).games(10).opening_plies(0).run(&perfect, &perfect)?;
/// assert_eq!((tally.share(), tally.by_seat()[0].share()), (0.5, 1.0));
/// assert_eq!(tally.median_length(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Tally {
    wins: usize,
    draws: usize,
    losses: usize,
    points: f64,
    /// The sums of this side's payoffs, and of the other's.
    payoffs: [f64; 2],
    /// The number of whole pairs, the sum of their shares, and the sum of the squares of those.
    pairs: [f64; 3],
    lengths: Vec<usize>,
    by_seat: Vec<Tally>,
}

// A payoff is never NaN.
impl Eq for Tally {}

#[cfg(feature = "serde")]
menace_base::deserialize_checked!(Tally {
    wins: usize,
    draws: usize,
    losses: usize,
    points: f64,
    payoffs: [f64; 2],
    pairs: [f64; 3],
    lengths: Vec<usize>,
    by_seat: Vec<super::Tally>,
});

impl Tally {
    #[cfg(feature = "serde")]
    fn fault(&self) -> Option<&'static str> {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(|it| it as f64);
        let (games, [pairs, sum, squares]) = (self.games() as f64, self.pairs);
        let agrees = self.games() == (wins + draws + losses) as usize
            && (wins..=wins + draws).contains(&self.points)
            && !self.payoffs.iter().any(|sum| sum.is_nan())
            && (0.0..=games / 2.0).contains(&pairs)
            && [sum, squares].iter().all(|it| (0.0..=pairs).contains(it))
            && self.by_seat.iter().all(|seat| seat.games() <= self.games());
        (!agrees).then_some("the numbers of a tally do not add up")
    }

    pub(super) fn add_pair(&mut self, pair: &[Played]) {
        self.add_side(pair, |game| match game.lead {
            lead if lead > 0.0 => ((Outcome::Win, 1.0), game.by_contestant),
            lead if lead < 0.0 => ((Outcome::Loss, 0.0), game.by_contestant),
            _ => ((Outcome::Draw, 0.5), game.by_contestant),
        });
        let seats = pair[0].spec.seats;
        self.by_seat
            .resize(seats.max(self.by_seat.len()), Self::default());
        for (seat, tally) in self.by_seat[..seats].iter_mut().enumerate() {
            tally.add_side(pair, |game| {
                (
                    game.spec.outcome(&game.by_seat, seat),
                    against_the_rest(&game.by_seat, seat),
                )
            });
        }
    }

    /// `side` gives a game's outcome with its points, and the payoffs of this side and the other.
    fn add_side(&mut self, pair: &[Played], side: impl Fn(&Played) -> ((Outcome, f64), [f64; 2])) {
        let mut share = 0.0;
        for game in pair {
            let ((outcome, points), [own, other]) = side(game);
            match outcome {
                Outcome::Win => self.wins += 1,
                Outcome::Draw => self.draws += 1,
                Outcome::Loss => self.losses += 1,
            }
            share += points / 2.0;
            self.points += points;
            self.payoffs = [self.payoffs[0] + own, self.payoffs[1] + other];
            self.lengths.push(game.plies);
        }
        if let ([_, _], [count, sum, squares]) = (pair, self.pairs) {
            self.pairs = [count + 1.0, sum + share, squares + share * share];
        }
    }

    /// The games played.
    #[must_use]
    pub fn games(&self) -> usize {
        self.lengths.len()
    }

    /// The games won.
    #[must_use]
    pub fn wins(&self) -> usize {
        self.wins
    }

    /// The games drawn.
    #[must_use]
    pub fn draws(&self) -> usize {
        self.draws
    }

    /// The games lost.
    #[must_use]
    pub fn losses(&self) -> usize {
        self.losses
    }

    /// The share of the points, from 0 to 1, a draw being worth half a win.
    #[must_use]
    pub fn share(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => self.points / games as f64,
        }
    }

    /// The mean payoff of this side, and of the other. A [`Game`](crate::game::Game) pays its points.
    #[must_use]
    pub fn mean_payoffs(&self) -> [f64; 2] {
        self.payoffs.map(|sum| sum / self.games().max(1) as f64)
    }

    /// The same games from the side of each seat, whoever sat there. The highest payoff wins, and
    /// seats that tie for it draw and share the point.
    #[must_use]
    pub fn by_seat(&self) -> &[Self] {
        &self.by_seat
    }

    /// The plies of each game, those of the opening and of chance included.
    #[must_use]
    pub fn lengths(&self) -> &[usize] {
        &self.lengths
    }

    /// The middle one of the [`lengths`](Self::lengths), or the longer of the middle two.
    #[must_use]
    pub fn median_length(&self) -> usize {
        let mut sorted = self.lengths.clone();
        sorted.sort_unstable();
        sorted.get(sorted.len() / 2).copied().unwrap_or(0)
    }

    /// The difference in Elo rating that the share implies. It is infinite after a whitewash.
    #[must_use]
    pub fn elo(&self) -> f64 {
        elo(self.share())
    }

    /// A 95% confidence interval for [`elo`](Self::elo).
    #[must_use]
    pub fn elo_interval(&self) -> RangeInclusive<f64> {
        let (least, most) = self.share_interval().into_inner();
        elo(least)..=elo(most)
    }

    /// A 95% confidence interval for [`share`](Self::share).
    ///
    /// It is Wilson's interval, for as many independent games as the spread between pairs is worth.
    #[must_use]
    pub fn share_interval(&self) -> RangeInclusive<f64> {
        let (share, pairs) = (self.share(), self.pairs[0]);
        // One imagined pair with the widest spread keeps a run of equal results from looking certain.
        let widest = share * (1.0 - share);
        let spread = (self.squares_about(share) + widest) / (pairs + 1.0);
        let worth = pairs * if spread > 0.0 { widest / spread } else { 1.0 };

        let reach = Z * (worth * widest + Z * Z / 4.0).sqrt();
        let edge = |reach: f64| (worth * share + Z * Z / 2.0 + reach) / (worth + Z * Z);
        let least = if share > 0.0 { edge(-reach) } else { 0.0 };
        let most = if share < 1.0 { edge(reach) } else { 1.0 };
        least..=most
    }

    /// A sequential probability ratio test between two differences in Elo: `Some(true)` if the games
    /// bear out the higher, `Some(false)` the lower, and `None` if more are needed.
    ///
    /// Asked after every pair until it answers, it picks the wrong one at most one time in twenty.
    #[must_use]
    pub fn sequential_test(&self, lower: f64, higher: f64) -> Option<bool> {
        let [lower, higher] = [lower.min(higher), lower.max(higher)].map(share_of);
        // The generalised test for a normal mean with unknown variance. One imagined pair with the
        // widest spread keeps a run of equal results from looking certain.
        let misfit = |share| self.squares_about(share) + 0.25;
        let log_ratio = self.pairs[0] / 2.0 * (misfit(lower) / misfit(higher)).ln();
        (log_ratio.abs() >= ODDS.ln()).then_some(log_ratio > 0.0)
    }

    /// The sum over the pairs of the squared distance between their share and `share`.
    fn squares_about(&self, share: f64) -> f64 {
        let [count, sum, squares] = self.pairs;
        (squares - 2.0 * share * sum + count * share * share).max(0.0)
    }
}

fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

pub(super) fn elo(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    400.0 * (share / (1.0 - share)).log10()
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            wins,
            draws,
            losses,
            ..
        } = self;
        let (percent, elo) = (100.0 * self.share(), self.elo());
        let (least, most) = self.elo_interval().into_inner();
        write!(
            f,
            "{wins} won, {draws} drawn, {losses} lost: {percent:.1}%, \
             Elo {elo:+.0} ({least:+.0} to {most:+.0}, 95% confidence)"
        )
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn add(tally: &mut Tally, wins: [bool; 2]) {
        let (seats, range) = (2, None);
        let played = |won| Played::new(PayoffSpec { seats, range }, vec![1.0, 0.0], (0, won), 1);
        tally.add_pair(&wins.map(played));
    }

    #[test]
    fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        // In a share of the pairs the opening decides, so each side wins once.
        for (decided, strength) in [(0.0, 0.5), (0.0, 0.9), (0.7, 0.64)] {
            let truth = elo(decided / 2.0 + (1.0 - decided) * strength);
            let mut covers = || {
                let mut tally = Tally::default();
                for _ in 0..100 {
                    let mut wins = [(); 2].map(|()| rng.random_bool(strength));
                    if rng.random_bool(decided) {
                        wins = [true, false];
                    }
                    add(&mut tally, wins);
                }
                tally.elo_interval().contains(&truth)
            };
            let covered = (0..2000).filter(|_| covers()).count();
            assert!((1860..=1950).contains(&covered), "{covered}");
        }
    }

    #[test]
    fn the_sequential_test_errs_about_one_time_in_twenty() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (truth, is_higher) in [(0.0, false), (40.0, true)] {
            let mut verdict = || {
                let mut tally = Tally::default();
                loop {
                    let wins = [(); 2].map(|()| rng.random_bool(share_of(truth)));
                    add(&mut tally, wins);
                    if let Some(verdict) = tally.sequential_test(0.0, 40.0) {
                        return verdict;
                    }
                }
            };
            let wrong = (0..1000).filter(|_| verdict() != is_higher).count();
            assert!((20..=65).contains(&wrong), "{wrong}");
        }
    }

    #[test]
    fn extremes_have_honest_intervals() {
        let mut tally = Tally::default();
        assert!(tally.elo_interval().contains(&-3000.0) && tally.elo_interval().contains(&3000.0));
        (0..20).for_each(|_| add(&mut tally, [true; 2]));
        let text = "40 won, 0 drawn, 0 lost: 100.0%, Elo +inf (+287 to +inf, 95% confidence)";
        assert_eq!(tally.to_string(), text);
        assert!((elo(0.64) - 100.0).abs() < 0.1);
    }
}
