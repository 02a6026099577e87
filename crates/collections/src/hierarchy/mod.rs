//! Rank things from comparisons: the one order that fits, or the reason why there is none.
//!
//! A [`Graph`] ranks values of any type. A [`Hierarchy`] is a graph of names, read from a list,
//! and needs the feature `graph-files`.
//!
//! ```
//! use menace::hierarchy::{Hierarchy, Order};
//!
//! let nobles: Hierarchy = "2\nA < B\nC > B".parse()?;
//! assert_eq!(nobles.order(), Order::Unique(vec!["A", "B", "C"]));
//! # Ok::<(), menace::hierarchy::ReadListError>(())
//! ```

mod graph;
#[cfg(feature = "graph-files")]
mod list;
mod order;
mod rank;

pub use graph::Graph;
#[cfg(feature = "graph-files")]
pub use list::{Hierarchy, ListReader, ReadListError};
pub use order::{Cycle, Order};
