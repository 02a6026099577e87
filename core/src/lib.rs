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
//! | To | Start at | Feature |
//! |---|---|---|
//! | Make a piece, or take one from the catalogue | [`piece`], [`pieces`] | `piece` |
//! | Count or list placements | [`placement::Placements`] | `placement` |
//! | Describe a game | [`game::Game`] | `search` |
//! | Do the same with dice, or for one player or many | [`game::GeneralGame`] | `search` |
//! | Play it or solve it | [`search::Opponent`], [`search::Engine`] | `search` |
//! | Play it yourself, in a terminal | [`console::Console`] | `search` |
//! | Let the computer teach itself to play it | [`learn::Trainer`] | `learn` |
//! | Take a bundled game | [`games`] | `games`, `chess` |
//! | Rank things from comparisons | [`hierarchy::Graph`] | `collections` |
//! | Keep an ordered set | [`tree::Tree`] | `collections` |
//!
//! All of these but `learn` and `chess` are on by default. These are off too:
//!
//! | Feature | Adds |
//! |---|---|
//! | `queens` | The fastest methods for queens and amazons. A long count that lacks them says so |
//! | `conditions` | Covering, other conditions on attacks, and counts of hoppers and lame pieces |
//! | `solver` | Those, and a solver for the most and the fewest |
//! | `graph-files` | Reading graphs, and lists of comparisons |
//! | `serde` | Its traits |
//! | `full` | Everything |
//!
//! The library never prints or exits. Parallel work runs on the caller's rayon pool.

#[cfg(feature = "search")]
pub mod games;
pub mod prelude;

pub use menace_base::{Cancel, Progress};
#[cfg(feature = "collections")]
pub use menace_collections::{hierarchy, tree};
#[cfg(feature = "learn")]
#[doc(inline)]
pub use menace_learn as learn;
#[cfg(feature = "piece")]
#[doc(hidden)]
pub use menace_piece::__derive;
#[cfg(feature = "piece")]
pub use menace_piece::{board, piece, pieces};
#[cfg(feature = "placement")]
#[doc(inline)]
pub use menace_placement as placement;
#[cfg(feature = "search")]
pub use menace_search::{console, game, search};
