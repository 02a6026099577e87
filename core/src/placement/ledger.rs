//! Which tasks of a run are done, and what they counted.

use std::collections::BTreeSet;
use std::fmt;

use super::CountError;
use super::setup::contradiction;
use super::tally::Tally;

/// One of several parts of a count, which between them have each task once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shard {
    pub(super) index: u64,
    pub(super) of: u64,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, of: 1 };

    const MOST: u64 = 1 << 32;

    pub(super) fn new(index: u64, of: u64) -> Result<Self, CountError> {
        if of > Self::MOST {
            return Err(CountError::TooLarge(format!(
                "a count has at most {} shards",
                Self::MOST
            )));
        }
        if index >= of {
            return contradiction(format!(
                "there is no shard {index} of {of}: they are numbered from 0"
            ));
        }
        Ok(Self { index, of })
    }

    /// Tasks are dealt in rounds, one to each shard.
    pub(super) fn rounds(self, tasks: u64) -> u64 {
        tasks.div_ceil(self.of)
    }

    /// This shard's task in a round; the last round may have none. Each round starts the deal at
    /// another shard, so that no pattern in the tasks' sizes falls to one of them.
    pub(super) fn task(self, round: u64, tasks: u64) -> Option<u64> {
        let turn = round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        Some(round * self.of + (self.index + turn) % self.of).filter(|&task| task < tasks)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// The account of one term.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ledger {
    /// All rounds before this one are done.
    pub(super) done_before: u64,
    /// The later rounds that are done. Threads take rounds in order, so these are few.
    pub(super) done_later: BTreeSet<u64>,
    pub(super) tally: Tally,
}

impl Ledger {
    pub(super) fn is_done(&self, round: u64) -> bool {
        round < self.done_before || self.done_later.contains(&round)
    }

    pub(super) fn done(&self) -> u64 {
        self.done_before + self.done_later.len() as u64
    }

    pub(super) fn record(&mut self, round: u64, tally: &Tally) {
        self.tally += tally;
        if round == self.done_before {
            self.done_before += 1;
        } else {
            self.done_later.insert(round);
        }
        while self.done_later.remove(&self.done_before) {
            self.done_before += 1;
        }
    }
}
