//! Games and searches, through the public API.

mod arena;
mod bundled;
mod checker;
mod chess;
mod chess_twin;
mod clock;
mod endgames;
mod engine;
mod faults;
mod general;
mod hidden_dice;
mod mcts;
mod opponent;
mod othello;
mod parallel;
mod placement;
mod random_games;
mod repetition;
mod selective;
mod variants;
mod whole_graph;
