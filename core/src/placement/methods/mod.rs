//! The counting algorithms. Each says whether it fits a problem and at what cost, and cuts the
//! problem into tasks whose tallies add up.
//!
//! To add one, write its `offer` and give it a line in `methods!`.

mod bitsets;
mod colours;
mod combinations;
pub(super) mod formulas;
mod frontier;
mod halves;
pub(super) mod plain;
mod rows;
mod subsets;

use std::fmt;
use std::str::FromStr;

use super::CountError;
use super::problem::{Need, Problem};
use super::tally::Tally;
use crate::Cancel;
use crate::simd::InstructionSet;

macro_rules! methods {
    ($($(#[$doc:meta])* $method:ident $name:literal $offer:path;)*) => {
        /// An algorithm for counting. The planner picks one, unless the caller does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Method {
            $($(#[$doc])* $method,)*
        }

        impl Method {
            /// Every method.
            pub const ALL: &[Self] = &[$(Self::$method),*];

            const fn name(self) -> &'static str {
                match self {
                    $(Self::$method => $name,)*
                }
            }

            /// A method may decline early once it is sure to lose to `rival_seconds`.
            pub(super) fn offer(self, problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
                match self {
                    $(Self::$method => $offer(problem, rival_seconds),)*
                }
            }
        }
    };
}

// Those that are quickest to estimate come first, so that the others can often be skipped.
methods! {
    /// Closed forms and recurrences: rooks, bishops, and questions that settle themselves.
    Formulas "formulas" formulas::offer;
    /// Joins the two halves of the board, for queens and for queens with a short leap.
    Halves "halves" halves::offer;
    /// A sweep over the sets of columns, for a rook with short leaps.
    Subsets "subsets" subsets::offer;
    /// Vectorised backtracking with one piece a row, for any piece that includes the rook.
    Rows "rows" rows::offer;
    /// Lists one colour and counts the other, for a leaper that always changes colour, alone or
    /// with the bishop.
    Colours "colours" colours::offer;
    /// Backtracking over bit sets, for any question. Best for a few pieces.
    Bitsets "bitsets" bitsets::offer;
    /// A sweep over the squares that merges equal futures, for any question. Best for leapers.
    Frontier "frontier" frontier::offer;
    /// `Frontier` with every other line swept backwards, to confirm a count by a second route.
    Snake "snake" frontier::offer_snake;
    /// Simple backtracking, for any question. The reference for the others.
    Plain "plain" plain::offer;
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = ParseMethodError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL
            .iter()
            .find(|method| method.name().eq_ignore_ascii_case(text));
        named
            .copied()
            .ok_or_else(|| ParseMethodError(text.to_owned()))
    }
}

/// The text is not the name of a method.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a method: use one of {all}",
    all = Method::ALL.iter().map(|method| method.name()).collect::<Vec<_>>().join(", ")
)]
pub struct ParseMethodError(String);

/// What a method would cost. The figures depend on the problem alone, never on the machine.
pub(super) struct Offer {
    /// On one core of about 3 GHz with AVX2.
    pub(super) seconds: f64,
    pub(super) memory: Memory,
    /// Whether it cuts the problem into more than one task.
    pub(super) divisible: bool,
    pub(super) cut: Box<dyn FnOnce() -> Box<dyn Job>>,
}

impl Offer {
    /// Of a divisible job that needs next to no memory.
    fn new<J: Job + 'static>(seconds: f64, cut: impl FnOnce() -> J + 'static) -> Self {
        Self {
            seconds,
            memory: Memory::default(),
            divisible: true,
            cut: Box::new(|| Box::new(cut())),
        }
    }
}

/// In bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    /// Without which the method fails.
    pub(super) required: f64,
    /// Used once if the limit allows.
    pub(super) shared: f64,
    /// Used by each thread if the limit allows.
    pub(super) per_thread: f64,
}

/// A problem cut into tasks. Which tasks there are, and what each counts, is stored in checkpoints.
pub(super) trait Job: Send + Sync {
    fn tasks(&self) -> u64;

    /// Something that runs tasks on one thread, and may keep its buffers between them.
    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a>;
}

pub(super) type Worker<'a> = Box<dyn FnMut(u64) -> Result<Tally, CountError> + 'a>;

/// All that a method sees of the run.
pub(super) struct Context<'a> {
    /// For all workers together.
    pub(super) memory_limit: usize,
    pub(super) workers: usize,
    pub(super) instructions: InstructionSet,
    pub(super) cancel: &'a Cancel,
    /// Takes the fraction done of a job that is one task.
    pub(super) progress: &'a (dyn Fn(f64) + Sync),
}

impl Context<'_> {
    #[inline]
    pub(super) fn check_cancel(&self) -> Result<(), CountError> {
        if self.cancel.is_cancelled() {
            Err(CountError::Cancelled)
        } else {
            Ok(())
        }
    }

    fn check_memory(&self, bytes: usize) -> Result<(), CountError> {
        if bytes > self.memory_limit {
            Err(CountError::outgrown(self.memory_limit))
        } else {
            Ok(())
        }
    }
}

/// Maps `0..tasks` onto itself so that any stretch is a fair sample, which keeps the time left true.
fn scatter(task: u64, tasks: u64) -> u64 {
    /// A prime above any number of tasks, and so a stride that reaches them all.
    const STRIDE: u128 = 0x9e37_79b9_7f4a_7c55;
    (u128::from(task) * STRIDE % u128::from(tasks)) as u64
}

/// The positions of a word's set bits, lowest first.
#[inline]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
