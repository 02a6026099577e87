//! Counting and listing, from outside the crate.

mod checkpoints;
mod control;
mod published;
mod refusals;
