//! Opponents and solvers for any [`Game`](crate::game::Game).
//!
//! - [`Engine`] is the one to use: alpha-beta that solves exactly, or searches within [`Limits`].
//! - [`minimax`] is the textbook algorithm, and the definition of what the engine computes.
//! - [`Mcts`] is for games whose positions are hard to evaluate.
//! - An [`Arena`] tells which of two players or evaluations is stronger.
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

mod limits;
mod mcts;
mod minimax;
mod repeats;
mod request;

pub use analysis::{Analysis, Candidate};
pub use arena::{Arena, ArenaError, Contestant, Tally, Transcript};
pub use engine::{Engine, Search};

pub use limits::Limits;
pub use mcts::{Mcts, MctsSearch};
pub use minimax::minimax;

/// How far noisy moves are followed past the depth limit. Nearly all exchanges end sooner, and with
/// twice as many, a crowded board of grasshoppers takes minutes to search one ply deep.
const NOISY_PLIES: i32 = 8;

/// Enough to solve Connect Four's openings, and small enough for a browser.
const DEFAULT_MEMORY: usize = 128 << 20;
