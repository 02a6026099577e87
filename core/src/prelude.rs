//! The names that nearly every program needs: `use menace::prelude::*`.

pub use crate::board::{Board, Square};
pub use crate::game::{Checker, Game, Player, Status, Value};
pub use crate::piece::{Kind, MovesLike, Piece, Placed};
pub use crate::placement::{Pieces, Placements};
pub use crate::search::{Arena, Contestant, Engine, Limits, Mcts};
