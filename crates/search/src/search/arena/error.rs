use std::fmt;

use super::{LONGEST_GAME, Tally};
use crate::game::GameError;

/// Why a match was not finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The caller cancelled it.
    #[error("the match was cancelled")]
    #[non_exhaustive]
    Cancelled {
        /// The result of the pairs that had been counted.
        so_far: Box<Tally>,
    },
    /// A contestant chose a move that is not legal.
    #[error(
        "the {} contestant chose the illegal move {attempt} in {transcript}",
        if *contestant == 0 { "first" } else { "second" }
    )]
    #[non_exhaustive]
    IllegalMove {
        /// 0 for the contestant named first, and 1 for the other.
        contestant: usize,
        /// The move, as `Debug` prints it.
        attempt: String,
        /// The game that led to it.
        transcript: Transcript,
    },
    /// The game broke its contract.
    #[error("in {transcript}: {error}")]
    #[non_exhaustive]
    Game {
        /// How it did.
        error: GameError,
        /// The game that led to it.
        transcript: Transcript,
    },
    /// A game did not end.
    #[error(
        "game {} is not over after {LONGEST_GAME} plies; give it a `repetition_key` or a limit",
        .0.game
    )]
    Endless(Transcript),
}

/// What it takes to replay one game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    game: usize,
    seed: u64,
    moves: Vec<String>,
}

impl Transcript {
    pub(super) fn new(game: usize, seed: u64, played: &[impl fmt::Debug]) -> Self {
        let moves = played.iter().map(|one| format!("{one:?}")).collect();
        Self { game, seed, moves }
    }

    /// The seed from which the board was set up.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The moves from there, the opening included, as `Debug` prints them.
    #[must_use]
    pub fn played(&self) -> &[String] {
        &self.moves
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, seed, moves } = self;
        let moves = moves.join(", ");
        write!(
            f,
            "game {game}, set up from seed {seed}, after the moves [{moves}]"
        )
    }
}
