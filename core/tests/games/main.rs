//! Games and searches, through the public API.

mod bundled;
mod checker;
mod engine;
mod faults;
mod random_games;
