//! Chess with any pieces and rules, on any board up to 16 by 16.
//!
//! A [`Variant`] names the pieces and the rules, and a [`Chess`] is a position of it.
//!
//! ```
//! use menace::games::chess::Variant;
//! use menace::prelude::*;
//!
//! #[derive(Piece)]
//! #[moves(rook, knight)]
//! struct Chancellor;
//!
//! let variant = Variant::chess().piece('c', Chancellor);
//! let game = variant.position("6rk/6pp/8/8/8/8/8/K4C2 w - - 0 1")?;
//! let mate = Engine::new().solve(&game)?;
//! assert_eq!(mate.line()[0].to_string(), "f1f7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod chess;
mod diagram;
pub mod endgame;
mod epd;
mod error;
#[cfg_attr(
    not(feature = "tuning"),
    expect(unreachable_pub, reason = "for `tuning`")
)]
mod estimate;
mod eval;
#[cfg(feature = "learn")]
mod features;
mod fen;
mod game;
mod geometry;
mod ini;
mod layout;
mod man;
mod masks;
mod moves;
mod names;
mod notation;
mod pgn;
mod piece_value;
mod pins;
mod position;
pub mod problem;
mod routes;
mod rules;
mod san;
mod tables;
pub mod value;
mod variant;

pub use chess::Chess;
pub use error::ChessError;
#[cfg(feature = "tuning")]
pub use eval::tuning;
pub use ini::VariantFile;
pub use moves::Move;
pub use variant::Variant;
