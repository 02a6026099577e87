//! Games and searches, through the public API.

mod arena;
mod bundled;
mod checker;
mod chess;
mod chess_twin;
mod engine;
mod faults;
mod mcts;
mod othello;
mod parallel;
mod placement;
mod random_games;
mod repetition;
