//! Self-play, from the rules to a [`Model`].

mod curve;
mod method;
mod optimiser;
mod patterns;
mod replay;
mod run;
mod self_play;
mod student;
mod survey;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;
use std::time::Duration;

use menace_base::{Control, control_methods};
use menace_search::game::Rules;
use method::Method;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use web_time::Instant;

use crate::error::TrainError;
use crate::features::{Features, Layout};
use crate::model::{Contents, CurvePoint, Model};
use crate::source::Source;

const DEFAULT_TIME: Duration = Duration::from_mins(1);
const DEFAULT_MEMORY: usize = 1 << 30;
const CURVE_POINTS: f64 = 10.0;
/// The match for a point of the curve has so many games, or a tenth of those since the last.
const MOST_MATCH_GAMES: u64 = 400;

type Listener<'a, G> = dyn FnMut(CurvePoint, &Model<G>) + Send + 'a;

/// Learns a [`Model`] of a game by letting it play against itself, on the caller's rayon pool.
///
/// It takes a [`Game`](menace_search::game::Game) or a
/// [`GeneralGame`](menace_search::game::GeneralGame), and nothing needs tuning. Without a budget
/// it runs for a minute.
///
/// ```
/// use menace::games::Pig;
/// use menace::learn::Trainer;
///
/// let game = Pig::new(20, 3)?;
/// let first = Trainer::new(game).games(200).run()?;
/// let better = Trainer::new(game).resume(&first).games(300).run()?;
/// assert_eq!(better.games(), 500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Trainer<'a, G, K> {
    starts: Box<dyn Fn(u64) -> G + Sync + 'a>,
    games: Option<u64>,
    time: Option<Duration>,
    seed: u64,
    earlier: Option<Model<G>>,
    on_point: Box<Listener<'a, G>>,
    control: Control<'a>,
    kind: PhantomData<fn(K)>,
}

impl<'a, G: Rules<K> + Features, K> Trainer<'a, G, K> {
    /// Every game starts from `start`.
    pub fn new(start: G) -> Self
    where
        G: Sync + 'a,
    {
        Self::with_starts(move |_| start.clone())
    }

    /// Each game starts from what `start` makes of a random number, as in a game with a random deal.
    pub fn with_starts(start: impl Fn(u64) -> G + Sync + 'a) -> Self {
        Self {
            starts: Box::new(start),
            games: None,
            time: None,
            seed: 0,
            earlier: None,
            on_point: Box::new(|_, _| {}),
            control: Control::default(),
            kind: PhantomData,
        }
    }

    /// Stops after so many games. With no other budget, a seed then gives the same model on any
    /// number of threads.
    pub fn games(mut self, games: u64) -> Self {
        self.games = Some(games);
        self
    }

    /// Stops after this long.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Chooses the random numbers. It is 0 unless told.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Goes on from an earlier model, with a budget of its own.
    pub fn resume(mut self, model: &Model<G>) -> Self {
        self.earlier = Some(model.clone());
        self
    }

    /// Calls `report` after each tenth of the budget, with the new point of the learning curve and
    /// the model so far, which a long run can save.
    pub fn on_curve(mut self, report: impl FnMut(CurvePoint, &Model<G>) + Send + 'a) -> Self {
        self.on_point = Box::new(report);
        self
    }

    control_methods! {
        'a, control,
        /// The most bytes for the networks and the stored positions: 1 GiB unless told. The usual
        /// game takes about 50 MiB.
        memory_limit
    }

    /// Trains until the budget is spent. If it is cancelled, it gives what it has learnt so far.
    ///
    /// # Errors
    /// If the game breaks its contract, its features are unsound or too many for the memory limit,
    /// the earlier model is for another game, or it is stopped before its first game.
    pub fn run(mut self) -> Result<Model<G>, TrainError> {
        let began = Instant::now();
        let time = self.time.or(self.games.is_none().then_some(DEFAULT_TIME));
        let (cancel, most_games) = (&self.control.cancel, self.games.unwrap_or(u64::MAX));
        let deadline = time.and_then(|time| began.checked_add(time));
        let source = Source {
            starts: &*self.starts,
            cancel,
            deadline,
        };
        let earlier = self.earlier.as_ref().map(|model| &*model.contents);
        let games_before = earlier.map_or(0, |it| it.games);
        let mut curve = earlier.map_or(Vec::new(), |it| it.curve.clone());

        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        // A run that goes on from another must not play the same games again.
        rng.set_stream(games_before);
        let start = source.start(&mut rng);
        let layout = Layout::of(&start).map_err(|reason| TrainError::Features { reason })?;
        if let Some(model) = &self.earlier {
            model.fits::<K>(&start)?;
        }
        let memory = self.control.memory_limit.unwrap_or(DEFAULT_MEMORY);
        let mut run = Method::begin::<K>(&source, (&start, &layout), earlier, memory, rng)?;

        let model = |run: &Method<'_, G>, curve: &[CurvePoint]| {
            Model::new(Contents {
                game: G::NAME.to_owned(),
                fingerprints: [Layout::of_type::<G>().fingerprint(), layout.fingerprint()],
                rules: layout.rules(),
                games: games_before.saturating_add(run.games()),
                curve: curve.to_vec(),
                knowledge: run.knowledge(),
            })
        };
        let share_done = |games: u64| {
            let by_time = time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
            by_time.max(games as f64 / most_games as f64).min(1.0)
        };
        let (mut rival, mut games_at_point, mut points) = (run.knowledge(), 0, 0.0);
        let mut is_last = false;
        while !is_last {
            let done = share_done(run.games());
            self.control.report(done);
            // The last round plays nothing, and only studies what is left.
            is_last = run.games() >= most_games || source.must_stop();
            let games = if is_last { 0 } else { most_games - run.games() };
            run.round::<K>(&source, games, done as f32)?;
            if (done * CURVE_POINTS).floor() > points && run.games() > games_at_point {
                let games =
                    ((run.games() - games_at_point) / 10).clamp(2, MOST_MATCH_GAMES) as usize;
                let source = Source {
                    deadline: None,
                    ..source
                };
                let payoff = run.payoff_against::<K>(&source, &layout, &rival, games)?;
                if let Some(payoff) = payoff {
                    let before = curve.last().and_then(|point| point.elo).unwrap_or(0.0);
                    let elo = share_of_points::<G, K>(&start, payoff).map(|share| match run {
                        Method::Networks(_) => before + curve::elo(share, games),
                        Method::Terms(_) => curve::elo(share, MOST_MATCH_GAMES as usize),
                    });
                    let (games, time) = (games_before.saturating_add(run.games()), began.elapsed());
                    let point = CurvePoint {
                        games,
                        payoff,
                        elo,
                        time,
                    };
                    curve.push(point);
                    (self.on_point)(point, &model(&run, &curve));
                }
                (rival, games_at_point) = (run.knowledge(), run.games());
                points = (done * CURVE_POINTS).floor();
            }
        }
        if run.games() == 0 && most_games > 0 {
            return Err(TrainError::Stopped);
        }
        Ok(model(&run, &curve))
    }
}

/// With two opposed seats, a payoff as a share from 0 to 1.
fn share_of_points<G: Rules<K>, K>(game: &G, payoff: f64) -> Option<f64> {
    match game.seats_and_range() {
        (2, Some((least, most))) if least < most => Some((payoff - least) / (most - least)),
        _ => None,
    }
}
