//! Counts and lists the ways to place pieces so that none attacks another.
//!
//! Start at [`Placements`]. Pieces stand on distinct squares anywhere on the board, pieces of one
//! kind are identical, and all face forward. Two conflict if either could capture the other.

mod builder;
mod checkpoint;
mod conflicts;
mod count;
mod driver;
mod error;
mod graph;
mod group;
mod ledger;
mod listing;
mod local_search;
mod methods;
mod plan;
mod problem;
mod question;
mod random;
mod search_tree;
mod session;
mod setup;
mod tally;
#[cfg(test)]
mod tests;

pub use builder::Placements;
pub use checkpoint::{CheckpointError, Merged, merge};
pub use count::Count;

pub use error::CountError;
pub use listing::{Listing, Placement};
pub use methods::{Method, ParseMethodError};
pub use plan::Plan;
pub use question::Pieces;

pub use crate::simd::{InstructionSet, ParseInstructionSetError};
