//! Counts and lists the ways to place pieces so that none attacks another, so that they cover
//! the board, or under any other condition on their attacks.
//!
//! Start at [`Placements`]. Pieces stand on distinct squares anywhere on the board, pieces of one
//! kind are identical, and all face forward. Two conflict if either could capture the other.
//!
//! Covering and conditions need the feature `conditions`, and the fastest methods for queens `queens`.
#![cfg_attr(
    not(all(feature = "conditions", feature = "queens")),
    allow(
        dead_code,
        unused_imports,
        reason = "some of what the methods share serves only those of a feature"
    )
)]

// A question passes through these in order, and each uses only those before it:
// question, graph, method, methods, plan, run, list, formula, builder.
mod builder;
mod count;
mod error;
mod formula;
mod graph;
mod list;
mod method;
mod methods;
mod plan;
mod question;
mod random;
mod run;
#[cfg(feature = "serde")]
mod serde_impls;
mod simd;
#[cfg(test)]
mod tests;

pub use builder::Placements;
pub use count::{Count, ParseCountError};
pub use error::{CountError, Limitation};
pub use formula::{Family, Formula};
pub use list::{Listing, Placement, Samples};
#[doc(inline)]
pub use menace_base::vectors::{InstructionSet, ParseInstructionSetError};
pub use methods::{Method, ParseMethodError};
pub use plan::Plan;
pub use question::{Attackers, ParseAttackersError, ParseRuleError, Pieces, Rule};
pub use run::SpotCheck;
pub use run::checkpoint::{CheckpointError, Merged, Shards, merge};
