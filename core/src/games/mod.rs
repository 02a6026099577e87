//! Games to play, solve and learn from. They use nothing that your own game could not.
//!
//! Each parses a position from text, and implements [`Notation`] for its moves.
//!
//! ```
//! use menace::games::{ConnectFour, Notation};
//! use menace::prelude::*;
//!
//! let mut game: ConnectFour = "4453".parse()?;
//! game.play(game.parse_move("4")?);
//! assert!(game.parse_move("8").is_err());
//! # Ok::<(), menace::games::ParseError>(())
//! ```

pub mod chess;
mod connect_four;
pub mod maxit;
mod notation;
pub mod othello;
mod placement;
mod tic_tac_toe;

pub use chess::Chess;
pub use connect_four::ConnectFour;
pub use maxit::Maxit;
pub use notation::{Notation, ParseError};
pub use othello::Othello;
pub use placement::{PlacementGame, PlacementGameError};
pub use tic_tac_toe::TicTacToe;

/// The indices of the set bits, lowest first.
#[inline]
fn bits(set: impl Into<u128>) -> impl Iterator<Item = usize> {
    let set = set.into();
    // By halves, as a step through 128 bits at once costs twice as much.
    let (mut low, mut high, mut base) = (set as u64, (set >> 64) as u64, 0);
    std::iter::from_fn(move || {
        if low == 0 {
            if high == 0 {
                return None;
            }
            (low, high, base) = (high, 0, 64);
        }
        let index = base + low.trailing_zeros() as usize;
        low &= low - 1;
        Some(index)
    })
}
