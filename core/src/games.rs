//! Games to play, solve and learn from, and the [`Notation`] in which moves are typed.
//!
//! Chess needs the feature `chess`, and the others `games`.

#[cfg(feature = "chess")]
#[doc(inline)]
pub use menace_chess::{self as chess, Chess};
#[cfg(feature = "games")]
pub use menace_games::{
    Breakthrough, ConnectFour, Hex, Maxit, Othello, Pig, PlacementGame, PlacementGameError,
    TicTacToe, TwentyFortyEight, breakthrough, hex, maxit, othello, pig, twenty_forty_eight,
};
pub use menace_search::notation::{Notation, ParseError};
