//! The counting algorithms, and the list of them.
//!
//! To add one, write its `offer` and give it a line in `methods!`. That line names each version of
//! the method's cut into tasks, the current one first. A release that changes which tasks a method
//! makes, or what they count, adds a version, and keeps the old one for the files that name it.

mod bitsets;
mod branching;
mod clusters;
mod colours;
mod combinations;
#[cfg(feature = "conditions")]
mod counters;
#[cfg(feature = "conditions")]
mod covering;
mod elimination;
pub(super) mod formulas;
pub(super) mod frontier;
#[cfg(feature = "queens")]
mod halves;
pub(super) mod interpolation;
mod lattice;
mod matching;
mod plain;
#[cfg(feature = "conditions")]
pub(super) mod propagation;
#[cfg(feature = "queens")]
mod quarters;
mod rows;
#[cfg(feature = "solver")]
mod solver;
mod subsets;

use std::fmt;
use std::str::FromStr;

use crate::method::{Need, Offer, Problem};
use crate::{CountError, Rule};

/// An offer that a feature brings. Without the feature, the method says that it needs it.
macro_rules! with {
    ($feature:literal, $offer:path) => {
        cfg_select! {
            feature = $feature => $offer,
            _ => |_, _| Err(concat!("the feature `", $feature, "` of menace")),
        }
    };
}

macro_rules! methods {
    ($($(#[$doc:meta])* $method:ident $name:literal $($version:literal => $offer:expr),+;)*) => {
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

            /// Each version of its cut, the current one first.
            const fn schemes(self) -> &'static [Scheme] {
                match self {
                    $(Self::$method => &[
                        $(Scheme { method: Self::$method, version: $version, offer: $offer }),+
                    ],)*
                }
            }
        }
    };
}

// The planner asks them in this order. Those from `Matching` on build the conflict graph, which a
// cheap offer from an earlier one spares.
methods! {
    /// Closed forms and recurrences: rooks, bishops, and questions that need no search.
    Formulas "formulas" 1 => formulas::offer;
    /// Joins the two halves of the board, for queens and for queens with a short leap. It needs
    /// the feature `queens`.
    Halves "halves" 1 => with!("queens", halves::offer);
    /// A sweep over the sets of columns, for a rook with short leaps.
    Subsets "subsets" 2 => subsets::offer, 1 => subsets::offer_whole;
    /// Vectorised backtracking with one piece a row, for any piece that includes the rook.
    Rows "rows" 1 => rows::offer;
    /// Backtracking over the pieces that could cover a square, for the covering rules. Best for a
    /// few riders.
    Guards "guards" 1 => with!("conditions", covering::offer_guards);
    /// A sweep that merges placements which leave the same squares to be covered, for the covering
    /// rules.
    Needs "needs" 1 => with!("conditions", covering::offer_needs);
    /// A sweep with a counter for each open condition on attacks. Best for leapers.
    Counters "counters" 1 => with!("conditions", counters::offer);
    /// Backtracking under any conditions on attacks, for any pieces. Best for riders and hoppers.
    Propagation "propagation" 1 => with!("conditions", propagation::offer);
    /// Counts the two colours of the board apart, for queens and for any rook whose other moves keep
    /// their colour. It needs the feature `queens`.
    Quarters "quarters" 2 => with!("queens", quarters::offer), 1 => with!("queens", quarters::offer_apart);
    /// The cluster expansion, for a few pieces on a board of any size, and for queens on a strip.
    Clusters "clusters" 1 => clusters::offer;
    /// Sweeps of small rectangles that add up to a large one, for a set number of leapers.
    Lattice "lattice" 1 => lattice::offer;
    /// A proven recurrence in the side of a square board, for a few riders.
    Interpolation "interpolation" 1 => interpolation::offer;
    /// A maximum matching, for as many as fit of a piece that never attacks its own colour.
    Matching "matching" 1 => matching::offer;
    /// Lists one colour and counts the other, for a leaper that always changes colour, alone or
    /// with the bishop.
    Colours "colours" 1 => colours::offer;
    /// Backtracking over bit sets, for any question. Best for a few pieces.
    Bitsets "bitsets" 1 => bitsets::offer;
    /// A sweep over the squares that merges equal futures, for any question. Best for leapers.
    Frontier "frontier" 2 => frontier::offer, 1 => frontier::offer_whole;
    /// `Frontier` with every other line swept backwards, to confirm a count by a second route.
    Snake "snake" 2 => frontier::offer_snake, 1 => frontier::offer_whole_snake;
    /// Simple backtracking, for any question. The reference for the others.
    Plain "plain" 1 => plain::offer;
    /// Branch and bound, for how many pieces fit.
    Branching "branching" 1 => branching::offer;
    /// Dynamic programming over a tree decomposition, for sparse graphs.
    Elimination "elimination" 1 => elimination::offer;
    /// Integer programming, for the most and the fewest pieces. It needs the feature `solver`.
    Solver "solver" 1 => with!("solver", solver::offer);
}

impl Method {
    /// The cut that a fresh count uses.
    pub(crate) const fn scheme(self) -> Scheme {
        self.schemes()[0]
    }

    /// That version of its cut, or else the current one.
    pub(crate) fn scheme_of(self, version: Option<u32>) -> Result<Scheme, CountError> {
        let is_wanted = |scheme: &&Scheme| version.is_none_or(|it| it == scheme.version);
        let scheme = self.schemes().iter().find(is_wanted).copied();
        scheme.ok_or(CountError::Contradictory(
            "the method has no cut of that version",
        ))
    }

    /// The methods that the planner asks. `Snake` never beats `Frontier`.
    pub(crate) fn candidates() -> impl Iterator<Item = Self> {
        let all = Self::ALL.iter().copied();
        all.filter(|method| *method != Self::Snake)
    }
}

/// One version of one method's cut into tasks.
#[derive(Clone, Copy)]
pub(crate) struct Scheme {
    pub(crate) method: Method,
    version: u32,
    offer: fn(&Problem, f64) -> Result<Offer, Need>,
}

impl Scheme {
    /// By the name that a checkpoint stores.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let mut all = Method::ALL.iter().flat_map(|method| method.schemes());
        all.find(|scheme| scheme.to_string() == name).copied()
    }

    /// A method may decline early once it is sure to lose to `rival_seconds`.
    pub(crate) fn offer(self, problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
        if matches!(self.method, Method::Counters | Method::Propagation) {
            return (self.offer)(problem, rival_seconds);
        }
        #[cfg(feature = "conditions")]
        if problem.cells.conditioned().is_some() {
            return Err("a plain rule, and pieces that neither hop nor are lame");
        }
        let knows_rule = matches!(
            self.method,
            Method::Guards | Method::Needs | Method::Elimination | Method::Solver
        ) || problem.cells.rule() == Rule::Independent
            || problem.cells.trivial_count().is_some();
        if !knows_rule {
            return Err("the independent rule");
        }
        (self.offer)(problem, rival_seconds)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.method, self.version)
    }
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
