//! Counting and listing, from outside the crate.

mod control;
mod published;
mod refusals;
