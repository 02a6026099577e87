use std::time::Duration;

use web_time::Instant;

use crate::Cancel;

/// When a search stops short of the exact answer. It always gives a legal move, if there is one.
///
/// ```
/// use menace::search::Limits;
/// use std::time::Duration;
///
/// let whichever_comes_first = Limits::depth(12).and(Limits::time(Duration::from_millis(50)));
/// assert_ne!(whichever_comes_first, Limits::NONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    /// How many more nodes may be visited after `spent`: none, once time is up or on cancellation.
    pub(super) fn nodes_left(&self, spent: u64) -> u64 {
        let cancelled = self.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        if cancelled || (self.clock).is_some_and(|(start, time)| start.elapsed() >= time) {
            0
        } else {
            self.nodes.saturating_sub(spent)
        }
    }

    /// Whether there is time for a chore that may take as long as the search has so far.
    pub(super) fn is_in_first_half(&self) -> bool {
        (self.clock).is_none_or(|(start, time)| start.elapsed() < time / 2)
    }
}
