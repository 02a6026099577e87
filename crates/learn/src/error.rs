use menace_base::units::in_units;
use menace_search::game::GameError;

use crate::features::{Features, Layout};
use crate::model::ModelError;

/// Why a [`Trainer`](crate::Trainer) gave no model.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The game broke its contract.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The model to go on from is for another game.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// There is nothing to play.
    #[error("the game is over before its first move")]
    GameOver,
    /// The features contradict themselves, or there are none.
    #[error("the features cannot be used: {reason}")]
    #[non_exhaustive]
    Features {
        /// What is wrong with them.
        reason: String,
    },
    /// Two positions wrote different numbers of inputs.
    #[error(
        "{} changes its size from one position to another; skip it, or give it a fixed size",
        field.map_or("a feature".to_owned(), |name| format!("the field `{name}`"))
    )]
    #[non_exhaustive]
    ChangingSize {
        /// The field, if the features are derived.
        field: Option<&'static str>,
    },
    /// The networks do not fit the memory limit.
    #[error("training needs {}, but the memory limit is {}", in_units(*needed as u64), in_units(*limit as u64))]
    #[non_exhaustive]
    Memory {
        /// In bytes.
        needed: usize,
        /// In bytes.
        limit: usize,
    },
    /// It was cancelled, or its time was up, before it had played a game.
    #[error("training was stopped before its first game")]
    Stopped,
}

impl TrainError {
    #[cold]
    pub(super) fn changed(layout: &Layout, game: &impl Features) -> Self {
        match Layout::of(game) {
            Ok(other) => Self::ChangingSize {
                field: layout.changed_field(&other),
            },
            Err(reason) => Self::Features { reason },
        }
    }
}
