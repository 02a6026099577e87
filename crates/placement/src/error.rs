use super::plan::SECONDS_A_YEAR;
use super::{CheckpointError, Method, Plan};
use menace_base::units::in_units;
use menace_piece::board::{Shape, Square};

/// Why placements could not be counted or listed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// A square that the question names is not on the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Square, Shape),
    /// What the question says of a square cannot be.
    #[error("{name} is {fault}")]
    #[non_exhaustive]
    Square {
        /// The square.
        square: Square,
        /// What the caller calls it, which on a graph is the vertex's name.
        name: String,
        /// What is wrong with it.
        fault: String,
    },
    /// More pieces of a kind are given than are to be placed.
    #[error("{given} squares are given for {pieces} piece(s)")]
    #[non_exhaustive]
    TooManyGiven {
        /// The given ones.
        given: usize,
        /// All that were asked for.
        pieces: usize,
    },
    /// The piece's moves do not carry over to this kind of board.
    #[error("`{piece}` has no meaning on {shape}: {reason}")]
    #[non_exhaustive]
    Meaningless {
        /// Its name.
        piece: String,
        /// The board.
        shape: Shape,
        /// What a piece needs there.
        reason: &'static str,
    },
    /// Two parts of the question do not go together.
    #[error("{0}")]
    Contradictory(&'static str),
    /// The question passes a stated limit.
    #[error("there can be at most {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// The most that there may be.
        limit: u64,
        /// Of what.
        what: &'static str,
    },
    /// The method that was asked for does not apply. The text says what it needs.
    #[error("the {0} method cannot count this: it needs {1}")]
    Unfit(Method, &'static str),
    /// No method applies, or the best would take thousands of years.
    #[error(
        "no method can reach this count: {limitation}{}",
        after_semicolons(advice)
    )]
    #[non_exhaustive]
    OutOfReach {
        /// What stands in the way.
        limitation: Limitation,
        /// What might reach it, or is in reach.
        advice: Vec<String>,
    },
    /// The count needs more memory than its limit.
    #[error(
        "this count needs more memory than the limit of {}{}{}{}",
        in_units(*limit as u64),
        estimate.map_or(String::new(), |bytes| format!(", about {}", in_units(bytes))),
        way_round(alternative.as_ref(), "fits"),
        after_semicolons(advice)
    )]
    #[non_exhaustive]
    OutOfMemory {
        /// The limit in bytes.
        limit: usize,
        /// What the planner expects it to need, if it was refused before it began.
        estimate: Option<u64>,
        /// A slower method that keeps within the limit.
        alternative: Option<Plan>,
        /// What might keep within it, such as a smaller question.
        advice: Vec<String>,
    },
    /// A checkpoint or a shard was asked of a count that is a single task.
    #[error(
        "this count is one task of the {method} method, so it can be neither resumed nor sharded{}",
        way_round(alternative.as_ref(), "can be")
    )]
    #[non_exhaustive]
    Indivisible {
        /// The quickest method, or the one that was asked for.
        method: Method,
        /// A method that has many tasks.
        alternative: Option<Plan>,
    },
    /// The count needs a feature of `menace` that is off, or would be long and far slower without it.
    #[error(
        "this count needs the feature `{feature}` of menace{}",
        way_round(alternative.as_ref(), "does without it")
    )]
    #[non_exhaustive]
    NeedsFeature {
        /// Its name in `Cargo.toml`.
        feature: &'static str,
        /// A slower method that does without it.
        alternative: Option<Plan>,
    },
    /// The checkpoint file could not be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// The caller cancelled it.
    #[error("the count was cancelled")]
    Cancelled,
    /// The result failed a check, through a fault in the library or the machine.
    #[error("the count is wrong, since {0}; please report this")]
    Inconsistent(&'static str),
    /// No generating function was found. The text says why.
    #[error("no formula was found: {0}")]
    NoFormula(String),
}

/// Why a count is [out of reach](CountError::OutOfReach).
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Limitation {
    /// The quickest method would take too long.
    #[error("{method} would take {}", in_core_time(*core_seconds))]
    #[non_exhaustive]
    Time {
        /// That method.
        method: Method,
        /// The planner's estimate, which may be infinite.
        core_seconds: f64,
    },
    /// The best method would take more memory than any machine has.
    #[error("{method} would take petabytes of memory")]
    #[non_exhaustive]
    Memory {
        /// That method.
        method: Method,
        /// The planner's estimate.
        bytes: f64,
    },
    /// No method applies, for want of this.
    #[error("it needs {0}")]
    Needs(&'static str),
}

impl From<Limitation> for CountError {
    fn from(limitation: Limitation) -> Self {
        let advice = Vec::new();
        Self::OutOfReach { limitation, advice }
    }
}

fn after_semicolons(clauses: &[String]) -> String {
    clauses.iter().flat_map(|clause| ["; ", clause]).collect()
}

pub(crate) fn contradiction<T>(message: &'static str) -> Result<T, CountError> {
    Err(CountError::Contradictory(message))
}

pub(crate) fn check_limit(
    found: usize,
    limit: usize,
    what: &'static str,
) -> Result<(), CountError> {
    if found > limit {
        let limit = limit as u64;
        return Err(CountError::TooLarge { limit, what });
    }
    Ok(())
}

impl CountError {
    /// Whether the question is sound, and only too large for the methods, the memory or a limit.
    #[must_use]
    pub fn is_out_of_reach(&self) -> bool {
        matches!(
            self,
            Self::OutOfReach { .. } | Self::OutOfMemory { .. } | Self::TooLarge { .. }
        )
    }

    /// Adds what would be in reach, if this refuses a count before it starts.
    pub(super) fn advising(mut self, find_advice: impl FnOnce() -> Option<String>) -> Self {
        match &mut self {
            Self::OutOfReach { advice, .. } => {
                let general = || "try a smaller board or fewer pieces".to_owned();
                advice.push(find_advice().unwrap_or_else(general));
            }
            Self::OutOfMemory {
                estimate: Some(_),
                advice,
                ..
            } => advice.extend(find_advice()),
            _ => {}
        }
        self
    }

    pub(super) fn needing(bytes: f64, limit: usize) -> Self {
        Self::OutOfMemory {
            limit,
            estimate: Some(bytes as u64),
            alternative: None,
            advice: Vec::new(),
        }
    }

    pub(super) fn without(feature: &'static str, alternative: Option<Plan>) -> Self {
        Self::NeedsFeature {
            feature,
            alternative,
        }
    }

    pub(super) fn outgrown(limit: usize) -> Self {
        Self::OutOfMemory {
            limit,
            estimate: None,
            alternative: None,
            advice: Vec::new(),
        }
    }
}

fn way_round(alternative: Option<&Plan>, merit: &str) -> String {
    alternative.map_or(String::new(), |plan| {
        let (method, time) = (plan.method(), in_core_time(plan.time().as_secs_f64()));
        format!("; if asked for, the {method} method {merit}, and takes {time}")
    })
}

fn in_core_time(seconds: f64) -> String {
    let units = [
        (SECONDS_A_YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    let unit = units
        .into_iter()
        .find(|(length, _)| seconds >= 2.0 * length);
    let (length, unit) = unit.unwrap_or((1.0, "seconds"));
    match seconds / length {
        ..=1.0 => "a core-second or less".to_owned(),
        time @ ..1e3 => format!("about {} core-{unit}", time.ceil()),
        time @ ..1e32 => format!("about {time:.0e} core-{unit}"),
        _ => format!("over 1e32 core-{unit}"),
    }
}
