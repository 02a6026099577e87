//! Learns the evaluation of a game from its rules alone, by self-play.
//!
//! Derive [`Features`](trait@Features) for a position, run a [`Trainer`], and give its [`Model`] to
//! any search as the evaluator. Depend on `menace`, which has all this under its feature `learn`.
//!
//! ```
//! use menace::games::TicTacToe;
//! use menace::learn::Trainer;
//! use menace::prelude::*;
//!
//! let model = Trainer::new(TicTacToe::new()).games(5000).run()?;
//! // One ply deep, the search cannot see that it must block.
//! let game: TicTacToe = "152".parse()?;
//! let analysis = Engine::new().analyse(&game).limits(Limits::depth(1)).evaluator(&model).run()?;
//! assert_eq!(analysis.best_move(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod features;
mod model;
mod source;
mod terms;
mod train;

pub use error::TrainError;
pub use features::{Features, Grid, Inputs, Symmetry};
pub use model::{CurvePoint, Model, ModelError, read_curve};
pub use terms::Terms;
pub use train::Trainer;

/// Lets a model see every field of a struct or an enum.
///
/// | Field | Seen as |
/// |---|---|
/// | `bool`, an enum, [`Player`](menace_search::game::Player) | A choice, then the fields of the variant |
/// | `u8`, `i8`, `char`, or any integer with a `range` | A number |
/// | A wider integer | A bit board |
/// | `Option`, an array, a tuple, `Box`, `Arc`, another type with `Features` | What it holds |
/// | `Vec` | What it holds. Its length must never change |
///
/// | `#[features(…)]` | On | Says that |
/// |---|---|---|
/// | `skip` | A field | The model need not see it |
/// | `range = 0..=20` | A field | Its integers are numbers in this constant range. Any other counts as the nearer end |
/// | `grid = (6, 7)` | A field | It is a [`Grid`] of 6 rows and 7 columns. These may depend on `self` |
/// | `stride = 8` | A grid | Its rows start 8 cells apart |
/// | `setting` | A field | It is a rule, such as a size. A model refuses a game in which it differs |
/// | `symmetries(mirror, flip)` | The type | These, of [`Symmetry`], keep a position's value |
///
/// ```
/// use menace::learn::Features;
/// use menace::prelude::*;
///
/// #[derive(Features)]
/// #[features(symmetries(mirror))]
/// struct Breakthrough {
///     #[features(grid = (8, 8))]
///     men: [u64; 2],
///     turn: Player,
///     #[features(skip)]
///     history: Vec<(u8, u8)>,
/// }
/// ```
pub use menace_macros::Features;
