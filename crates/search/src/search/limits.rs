use std::time::Duration;

use web_time::Instant;

use menace_base::Cancel;

/// When a search stops short of the exact answer. It always gives a legal move, if there is one.
///
/// ```
/// use menace::search::Limits;
/// use std::time::Duration;
///
/// let whichever_comes_first = Limits::depth(12).and(Limits::time(Duration::from_millis(50)));
/// assert_eq!((whichever_comes_first.max_depth(), whichever_comes_first.max_nodes()), (Some(12), None));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[must_use]
pub struct Limits {
    pub(super) depth: Option<u32>,
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
}

impl Limits {
    /// No limit: search until the answer is exact.
    pub const NONE: Self = Self {
        depth: None,
        time: None,
        nodes: None,
    };

    /// Look this many plies ahead.
    pub const fn depth(plies: u32) -> Self {
        Self {
            depth: Some(plies),
            ..Self::NONE
        }
    }

    /// Stop after this long. Only with this limit does a search read the clock, and only with it
    /// can a search on one thread differ from run to run.
    pub const fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            ..Self::NONE
        }
    }

    /// Stop after visiting this many positions.
    pub const fn nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..Self::NONE
        }
    }

    /// Stop at whichever limit is reached first.
    pub fn and(self, other: Self) -> Self {
        fn tighter<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
            one.into_iter().chain(other).min()
        }
        Self {
            depth: tighter(self.depth, other.depth),
            time: tighter(self.time, other.time),
            nodes: tighter(self.nodes, other.nodes),
        }
    }

    /// The limit on plies, if there is one.
    #[must_use]
    pub const fn max_depth(self) -> Option<u32> {
        self.depth
    }

    /// The limit on time, if there is one.
    #[must_use]
    pub const fn max_time(self) -> Option<Duration> {
        self.time
    }

    /// The limit on positions or playouts, if there is one.
    #[must_use]
    pub const fn max_nodes(self) -> Option<u64> {
        self.nodes
    }

    /// Whether a search would stop even if it never got any deeper.
    pub(super) fn ends_anyway(self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }
}

/// The limits of a search that has begun.
pub(super) struct Budget {
    clock: Option<(Instant, Duration)>,
    nodes: u64,
    cancel: Option<Cancel>,
}

impl Budget {
    pub(super) fn start(limits: Limits, cancel: Option<Cancel>) -> Self {
        Self {
            clock: limits.time.map(|time| (Instant::now(), time)),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            cancel,
        }
    }

    /// Adds the limit on nodes of `limits`, without restarting the clock.
    pub(super) fn tighten(&mut self, limits: Limits) {
        self.nodes = self.nodes.min(limits.nodes.unwrap_or(u64::MAX));
    }

    #[inline]
    pub(super) fn is_spent_by(&self, nodes: u64) -> bool {
        nodes >= self.nodes
    }

    /// Whether time is up, or the search is cancelled.
    pub(super) fn is_over(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || (self.clock).is_some_and(|(start, time)| start.elapsed() >= time)
    }

    /// Whether the search is still so young that it may look at the game to choose its method.
    pub(super) fn allows_a_sample(&self) -> bool {
        !self.is_over() && (self.clock).is_none_or(|(start, time)| start.elapsed() < time / 16)
    }

    /// How many more nodes may be visited after `spent`: none, once it [is over](Self::is_over).
    pub(super) fn nodes_left(&self, spent: u64) -> u64 {
        if self.is_over() {
            0
        } else {
            self.nodes.saturating_sub(spent)
        }
    }

    /// Whether there is time for a chore that may take `needed`, or as long as the search has so far.
    pub(super) fn has_time_for(&self, needed: Duration) -> bool {
        (self.clock).is_none_or(|(start, time)| {
            let elapsed = start.elapsed();
            elapsed + elapsed.max(needed) < time
        })
    }
}

/// Spaces out the looks at the clock, which cost as much as a step of a fast game. It times the
/// steps, so a slow game or evaluator gets a look after each.
pub(super) struct Pace {
    last_look: Duration,
    /// The steps allowed at the last look.
    stride: u64,
    /// The longest that a step has lately taken.
    step_nanos: u64,
    /// For [`is_over`](Self::is_over), the steps until the next look.
    countdown: u64,
}

impl Pace {
    /// The most steps between two looks, and what a search without a clock always takes.
    pub(super) const LONGEST_STRIDE: u64 = 256;
    /// The time between two looks, and so about how late a search can be.
    const INTERVAL_NANOS: u64 = 50_000;

    pub(super) const fn new() -> Self {
        Self {
            last_look: Duration::ZERO,
            stride: 1,
            step_nanos: 0,
            countdown: 0,
        }
    }

    /// The steps that may pass before the next look, given that `done` have since the last.
    pub(super) fn next_stride(&mut self, budget: &Budget, done: u64) -> u64 {
        let Some((start, _)) = budget.clock else {
            return Self::LONGEST_STRIDE;
        };
        let now = start.elapsed();
        let passed = now.saturating_sub(std::mem::replace(&mut self.last_look, now));
        // Cheap steps, such as ends of the game, must not make it forget the dear ones at once.
        let lately = self.step_nanos - self.step_nanos.div_ceil(4);
        self.step_nanos = lately.max(passed.as_nanos() as u64 / done.max(1));
        let affordable = Self::INTERVAL_NANOS / self.step_nanos.max(1);
        self.stride = affordable.clamp(1, (2 * self.stride).min(Self::LONGEST_STRIDE));
        self.stride
    }

    /// Whether a single step takes a good part of the interval.
    #[inline]
    pub(super) fn is_slow(&self) -> bool {
        self.step_nanos > Self::INTERVAL_NANOS / 8
    }

    /// Counts a step, and says whether `budget` is found to be over.
    #[inline]
    pub(super) fn is_over(&mut self, budget: &Budget) -> bool {
        if self.countdown == 0 {
            if budget.is_over() {
                return true;
            }
            self.countdown = self.next_stride(budget, self.stride);
        }
        self.countdown -= 1;
        false
    }
}
