//! What the crates of `menace` share: cancelling, progress and memory limits, lines of text, saving
//! a file, parallel loops, sorting, and bit sets.
//!
//! Depend on `menace`, which re-exports what users need. The modules here serve its other crates,
//! which are released in step, and may change with any release.
#![allow(
    clippy::must_use_candidate,
    clippy::missing_errors_doc,
    reason = "the modules are no part of the API"
)]

#[expect(missing_docs, reason = "the usual operations on a set")]
pub mod bits;
mod cancel;
pub mod components;
mod control;
#[cfg(feature = "text")]
pub mod name;
#[cfg(feature = "parallel")]
pub mod parallel;
mod progress;
pub mod save;
mod serde_forms;
pub mod sort;
#[cfg(feature = "text")]
pub mod text;
pub mod units;
#[cfg(feature = "vectors")]
pub mod vectors;

pub use cancel::Cancel;
pub use control::Control;
pub use progress::Progress;
