//! Games and searches, through the public API.

mod arena;
mod bundled;
mod checker;
mod engine;
mod faults;
mod mcts;
mod othello;
mod parallel;
mod random_games;
mod repetition;
