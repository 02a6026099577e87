//! A learnt evaluation, as searches and files see it.

mod file;
pub(crate) mod network;
pub(crate) mod scale;
pub(crate) mod weights;

use std::cell::RefCell;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

pub(crate) use file::CHECKSUM;
pub use file::ModelError;
use menace_search::game::{
    Actor, AsGame, AsGeneralGame, Evaluator, Game, GameError, GeneralGame, MAX_SEATS,
    PayoffEvaluator, Rules,
};
use scale::{Aim, Outputs, Scale};
use serde::{Deserialize, Serialize};
use weights::{Scratch, Weights};

use crate::features::{Features, Layout};

/// In a game without margins, the evaluation that stands for an output of 1, which wins 88 games of
/// 100. That is about what it means in chess.
pub(crate) const POINTS_PER_OUTPUT: f32 = 400.0;

/// An evaluation of the game `G`, which a [`Trainer`](crate::Trainer) has learnt.
///
/// Give it to the `evaluator` method of any search, on any number of threads. It only guesses: no
/// value is exact because of it. A clone shares the weights.
///
/// If the game had an evaluation of its own when it was trained, the model corrects that one. So
/// train again after you change it.
///
/// ```
/// use menace::games::{ConnectFour, TicTacToe};
/// use menace::learn::{Model, Trainer};
///
/// let bytes = Trainer::new(TicTacToe::new()).games(100).run()?.to_bytes();
/// assert_eq!(Model::<TicTacToe>::from_bytes(&bytes)?.games(), 100);
/// let error = Model::<ConnectFour>::from_bytes(&bytes).unwrap_err();
/// assert_eq!(error.to_string(), "the model is for tic-tac-toe, not for Connect Four");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Model<G> {
    pub(crate) contents: Arc<Contents>,
    /// Tells a thread whether its scratch is this model's.
    id: u64,
    game: PhantomData<fn(&G)>,
}

/// What a file holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Contents<K = Knowledge> {
    pub(crate) game: String,
    /// Of the features that the type has, and then of those that the start wrote.
    pub(crate) fingerprints: [u64; 2],
    pub(crate) rules: String,
    pub(crate) games: u64,
    pub(crate) curve: Vec<CurvePoint>,
    pub(crate) knowledge: K,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Knowledge {
    Networks(Weights),
    Terms(Weighing),
}

/// What a model knows of a game with terms.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Weighing {
    pub(crate) weights: Vec<f32>,
    /// Whether they have beaten the game's own evaluation. Until then, the model gives that one.
    pub(crate) is_better: bool,
}

impl Knowledge {
    #[inline]
    fn scale(&self) -> &Scale {
        match self {
            Self::Networks(weights) => &weights.scale,
            Self::Terms(_) => &Scale::OF_WINS,
        }
    }
}

/// How far training had come at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub(crate) games: u64,
    pub(crate) payoff: f64,
    pub(crate) elo: Option<f64>,
    /// A file leaves it out, so that a seed repeats the file.
    #[serde(skip)]
    pub(crate) time: Duration,
}

impl CurvePoint {
    /// The games of self-play so far.
    #[must_use]
    pub fn games(self) -> u64 {
        self.games
    }

    /// The time that this run had taken, or zero for a point that comes from a file.
    #[must_use]
    pub fn time(self) -> Duration {
        self.time
    }

    /// The model's mean payoff in a short and shallow match, in which any other seats had the
    /// model of the point before. In a [`Game`], that is its share of the points. With
    /// [`Terms`](crate::Terms), it is that of the latest matches against the game's own evaluation.
    #[must_use]
    pub fn payoff(self) -> f64 {
        self.payoff
    }

    /// With two opposed seats, the gain since training began, summed over those matches. It shows
    /// when learning levels off, but overstates the gain against other opponents. With terms, it is
    /// just the payoff as a rating.
    #[must_use]
    pub fn elo(self) -> Option<f64> {
        self.elo
    }
}

impl<G: Features> Model<G> {
    pub(crate) fn new(contents: Contents) -> Self {
        static MODELS: AtomicU64 = AtomicU64::new(1);
        Self {
            contents: Arc::new(contents),
            id: MODELS.fetch_add(1, Ordering::Relaxed),
            game: PhantomData,
        }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) or [`save`](Self::save) wrote, such as the result of
    /// `include_bytes!`.
    ///
    /// # Errors
    /// If the bytes are no model, are damaged, or are for another game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let contents = file::decode(bytes)?;
        if contents.game != G::NAME {
            let (trained_on, given) = (contents.game, G::NAME.to_owned());
            return Err(ModelError::OtherGame { trained_on, given });
        }
        if contents.fingerprints[0] != Layout::of_type::<G>().fingerprint() {
            return Err(ModelError::OtherFeatures {
                game: contents.game,
            });
        }
        Ok(Self::new(contents))
    }

    /// Reads a file that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        let read = || -> io::Result<_> {
            let (mut file, mut bytes) = (File::open(&path)?, Vec::new());
            // Some other file may be huge, or endless.
            file.by_ref().take(64).read_to_end(&mut bytes)?;
            if file::starts_like_a_model(&bytes) {
                file.read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        };
        Self::from_bytes(&read().map_err(io_error(path.as_ref()))?)
    }

    /// The contents of its file.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        file::encode(&self.contents)
    }

    /// Writes the file whole, so that a crash leaves either the old one or the new.
    ///
    /// # Errors
    /// If it cannot be written. The file is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ModelError> {
        menace_base::save::replace(path.as_ref(), &self.to_bytes()).map_err(io_error(path.as_ref()))
    }

    /// The games of self-play that it has learnt from.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.contents.games
    }

    /// The learning curve, with about ten points for each run of a trainer.
    #[must_use]
    pub fn curve(&self) -> &[CurvePoint] {
        &self.contents.curve
    }

    /// Checks that `game` has the seats, the size and the settings that it was trained on. Every search does so
    /// before it starts.
    ///
    /// # Errors
    /// If it does not.
    pub fn fits<K>(&self, game: &G) -> Result<(), ModelError>
    where
        G: Rules<K>,
    {
        let other_features = || ModelError::OtherFeatures {
            game: G::NAME.to_owned(),
        };
        let layout = Layout::of(game).map_err(|_| other_features())?;
        let named = |rules: &str| format!("{} ({rules})", G::NAME);
        if layout.rules() != self.contents.rules {
            let (trained_on, given) = (named(&self.contents.rules), named(&layout.rules()));
            return Err(ModelError::OtherGame { trained_on, given });
        }
        let seats = [
            self.contents.knowledge.scale().seats,
            game.seats_and_range().0,
        ];
        if seats[0] != seats[1] {
            let [trained_on, given] = seats.map(|seats| named(&format!("{seats} seats")));
            return Err(ModelError::OtherGame { trained_on, given });
        }
        let is_alike = layout.fingerprint() == self.contents.fingerprints[1];
        let has_its_terms = match &self.contents.knowledge {
            Knowledge::Networks(_) => true,
            Knowledge::Terms(Weighing { weights, .. }) => {
                G::terms().is_some_and(|it| it.take(game, weights))
            }
        };
        (is_alike && has_its_terms)
            .then_some(())
            .ok_or_else(other_features)
    }

    /// The outputs, with what is banked.
    #[inline]
    fn outputs<K>(&self, game: &G) -> Outputs
    where
        G: Rules<K>,
    {
        thread_local!(static SCRATCH: RefCell<(u64, Scratch)> = RefCell::default());
        let mut outputs = [0.0; MAX_SEATS];
        let weights = match &self.contents.knowledge {
            Knowledge::Networks(weights) => weights,
            Knowledge::Terms(Weighing { weights, is_better }) => {
                let lead = match G::terms() {
                    Some(terms) if *is_better => terms.sum(game, weights),
                    _ => game.guessed_margin().unwrap_or(0) as f32,
                };
                // Half a point more, since a search cuts the fraction off.
                outputs[0] = (lead + 0.5_f32.copysign(lead)) / POINTS_PER_OUTPUT;
                return outputs;
            }
        };
        let (scale, actor) = (&weights.scale, game.next_actor());
        if actor == Actor::Nobody {
            return scale.result(game).unwrap_or(outputs);
        }
        scale.guess(game, &mut outputs[..scale.outputs]);
        SCRATCH.with_borrow_mut(|(owner, scratch)| {
            if *owner != self.id {
                (*owner, *scratch) = (self.id, weights.scratch());
            }
            weights.evaluate(scratch, game, actor, &mut outputs[..scale.outputs]);
        });
        outputs[0] += scale.banked(game);
        outputs
    }

    fn check_root<K>(&self, root: &G) -> Result<(), GameError>
    where
        G: Rules<K>,
    {
        self.fits(root).map_err(|error| GameError::WrongEvaluator {
            reason: match error {
                ModelError::OtherGame { .. } => "the model learnt another size or other settings",
                _ => "the features have changed since the model was trained",
            },
        })
    }
}

/// The games and the curve of a model's file, whatever its game.
///
/// # Errors
/// If the bytes are no model, or a damaged or newer one.
#[doc(hidden)]
pub fn read_curve(bytes: &[u8]) -> Result<(u64, Vec<CurvePoint>), ModelError> {
    file::decode(bytes).map(|contents| (contents.games, contents.curve))
}

fn io_error(path: &Path) -> impl FnOnce(io::Error) -> ModelError {
    let path = path.to_owned();
    |error| ModelError::Io { path, error }
}

impl<G: Game + Features> Evaluator<G> for Model<G> {
    #[inline]
    fn evaluate(&self, game: &G) -> i32 {
        let (scale, output) = (
            self.contents.knowledge.scale(),
            self.outputs::<AsGame>(game)[0],
        );
        match scale.aim {
            Aim::Margin => (output * scale.unit as f32 + 0.5_f32.copysign(output)) as i32,
            _ => (output.clamp(-20.0, 20.0) * POINTS_PER_OUTPUT) as i32,
        }
    }

    fn expected_outcome(&self, game: &G) -> Option<f64> {
        let output = self.outputs::<AsGame>(game)[0];
        // Between good players, margins spread about half as far as between random ones.
        let steepness = if self.contents.knowledge.scale().aim == Aim::Margin {
            2.0
        } else {
            1.0
        };
        Some((steepness * output).tanh().into())
    }

    fn check(&self, root: &G) -> Result<(), GameError> {
        self.check_root::<AsGame>(root)
    }
}

impl<G: GeneralGame + Features> PayoffEvaluator<G> for Model<G> {
    fn payoffs(&self, game: &G, payoffs: &mut [f64]) {
        let (scale, outputs) = (
            self.contents.knowledge.scale(),
            self.outputs::<AsGeneralGame>(game),
        );
        for (seat, payoff) in payoffs.iter_mut().enumerate() {
            let (output, sign) = scale.interest(seat);
            *payoff = scale.payoff(sign * outputs[output]);
        }
    }

    fn check(&self, root: &G) -> Result<(), GameError> {
        self.check_root::<AsGeneralGame>(root)
    }
}

impl<G> Clone for Model<G> {
    fn clone(&self) -> Self {
        Self {
            contents: Arc::clone(&self.contents),
            ..*self
        }
    }
}

impl<G> fmt::Debug for Model<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("game", &self.contents.game)
            .field("games", &self.contents.games)
            .finish_non_exhaustive()
    }
}
