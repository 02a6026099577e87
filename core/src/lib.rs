//! Say how a piece moves or how a game is played, and get a fast exact algorithm for it.
//!
//! ```
//! use menace::prelude::*;
//!
//! #[derive(Piece)]
//! #[moves(rook, knight)]
//! struct Chancellor;
//!
//! let six = Placements::of(Chancellor).on(Board::square(6)).count()?;
//! assert_eq!(six, 94);
//! # Ok::<(), menace::placement::CountError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Make a piece, or take one from the catalogue | [`piece`], [`pieces`] |
//! | Count or list placements | [`placement::Placements`] |
//! | Describe a game, or take a bundled one | [`game::Game`], [`games`] |
//! | Play it or solve it | [`search::Engine`] |
//! | Do the same with dice, or for one player or many | [`game::GeneralGame`] |
//! | Play it yourself, in a terminal | [`console::Console`] |
//! | Rank things from comparisons | [`hierarchy::Graph`] |
//! | Keep an ordered set | [`tree::Tree`] |
//!
//! The library never prints or exits. Parallel work runs on the caller's rayon pool.

// The catalogue uses the derive, whose output names this crate.
extern crate self as menace;

mod bits;
pub mod board;
mod cancel;
pub mod console;
pub mod game;
pub mod games;
pub mod hierarchy;
mod name;
pub mod piece;
pub mod pieces;
pub mod placement;
pub mod prelude;
mod progress;
pub mod search;
mod simd;
pub mod tree;
mod units;

// Shared with the command, which is released in step. They are no part of the API.
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod text;

pub use cancel::Cancel;
pub use progress::Progress;

#[doc(hidden)]
pub mod __derive {
    pub use crate::piece::lineage::{Id, Identified, Inherits, Lineage, Message};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
