//! Say how a piece moves or how a game is played, and get a fast exact algorithm for it.

mod cancel;
pub mod game;
pub mod games;
pub mod prelude;
pub mod search;

pub use cancel::Cancel;
