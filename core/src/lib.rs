//! Say how a piece moves or how a game is played, and get a fast exact algorithm for it.

mod cancel;

pub use cancel::Cancel;
