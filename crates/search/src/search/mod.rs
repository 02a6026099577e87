//! Opponents and solvers for any [`Game`](crate::game::Game).
//!
//! - An [`Opponent`] plays any game, by whichever of these suits it.
//! - [`Engine`] is alpha-beta that solves exactly, or searches within [`Limits`].
//! - [`minimax`] is the textbook algorithm, and the definition of what the engine computes.
//! - A [`GraphSolver`] solves every position of a small game, loops and all, into a table.
//! - [`Mcts`] is for games whose positions are hard to evaluate.
//! - An [`Arena`] tells which of two players or evaluations is stronger, and whether a game is fair.
//!
//! A [`GeneralGame`](crate::game::GeneralGame) has [`Expectimax`] in place of the engine. The
//! others, but for minimax, take either kind.
//!
//! ```
//! use menace::games::ConnectFour;
//! use menace::prelude::*;
//!
//! let game: ConnectFour = "4455".parse()?;
//! let analysis = Engine::new().search(&game, Limits::depth(6))?;
//! assert_eq!(analysis.value(), Value::win_in(3));
//! assert!(analysis.is_exact());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod arena;
mod engine;
mod expectimax;
mod level;
mod limits;
mod mcts;
mod minimax;
mod opponent;
mod repeats;
mod request;
mod sample;
#[cfg(feature = "serde")]
mod serde_impls;
mod whole_graph;

pub use analysis::{Analysis, Candidate};
pub(crate) use arena::at_random;
pub use arena::{Arena, ArenaError, Balance, Contestant, GeneralContestant, Tally, Transcript};
pub use engine::{Engine, Search};
pub use expectimax::{Expectimax, ExpectimaxSearch};
pub use level::Level;
pub use limits::Limits;
pub use mcts::{Mcts, MctsSearch};
pub use minimax::minimax;
pub use opponent::{Opponent, OpponentSearch, Searchable};
pub(crate) use request::debug_by;
pub use whole_graph::{GraphSolver, PayoffTable, Solvable, SolveError, ValueTable};

/// How far noisy moves are followed past the depth limit. Nearly all exchanges end sooner, and with
/// twice as many, a crowded board of grasshoppers takes minutes to search one ply deep.
const NOISY_PLIES: i32 = 8;

/// Enough to solve Connect Four's openings, and small enough for a browser.
const DEFAULT_MEMORY: usize = 128 << 20;
