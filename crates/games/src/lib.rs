//! Games to play, solve and learn from. They use nothing that your own game could not.
//!
//! Each parses a position from text, and those without chance implement [`Notation`] for its moves.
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

pub mod breakthrough;
mod connect_four;
#[cfg(feature = "learn")]
mod features;
pub mod hex;
pub mod maxit;
pub mod othello;
pub mod pig;
mod placement;
mod tic_tac_toe;
pub mod twenty_forty_eight;

pub use breakthrough::Breakthrough;
pub use connect_four::ConnectFour;
pub use hex::Hex;
pub use maxit::Maxit;
pub use othello::Othello;
pub use pig::Pig;
pub use placement::{PlacementGame, PlacementGameError};
pub use tic_tac_toe::TicTacToe;
pub use twenty_forty_eight::TwentyFortyEight;

use menace_base::bits::bits;
use menace_search::notation::{Notation, ParseError};

/// Adds a move for each bit of `word`. The count is known beforehand, so the list grows only once.
#[inline]
fn extend_by_bits<M>(out: &mut Vec<M>, mut word: u64, move_of: impl Fn(u8) -> M) {
    out.extend((0..word.count_ones()).map(|_| {
        let lowest = word.trailing_zeros();
        word &= word.wrapping_sub(1);
        move_of(lowest as u8)
    }));
}

#[cfg(feature = "serde")]
menace_base::serialize_as_text!(
    breakthrough::Move,
    hex::Cell,
    maxit::Cell,
    othello::Move,
    pig::Move,
    twenty_forty_eight::Move
);
