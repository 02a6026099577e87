//! The names that nearly every program needs: `use menace::prelude::*`.

pub use crate::game::{Game, Player, Status, Value};
pub use crate::search::{Engine, Limits, Mcts};
