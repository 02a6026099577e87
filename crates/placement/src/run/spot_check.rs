//! Holds a sample of one task to plain backtracking.

use std::sync::Arc;

use super::Session;
use crate::error::contradiction;
use crate::graph::Cells;
use crate::method::Context;
use crate::plan;
use crate::{Count, CountError, Method};

/// A sample of one task, on which the method and plain backtracking agree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SpotCheck {
    task: (u64, u64),
    minors: usize,
    placements: Count,
}

impl SpotCheck {
    /// The [shard](crate::Placements::shard) that is the task alone.
    #[must_use]
    pub fn task(&self) -> (u64, u64) {
        self.task
    }

    /// How many choices of one colour's rows and columns were counted both ways.
    #[must_use]
    pub fn minors(&self) -> usize {
        self.minors
    }

    /// What they add to the count. It is never 0.
    #[must_use]
    pub fn placements(&self) -> &Count {
        &self.placements
    }
}

/// Of the tasks that are tried for a sample with a placement.
const MOST_TRIES: usize = 64;

impl Session {
    pub(crate) fn spot_check(&self, cells: &Arc<dyn Cells>) -> Result<SpotCheck, CountError> {
        let (shard, scheme) = (
            self.shard()?,
            [self
                .method
                .unwrap_or(Method::Quarters)
                .scheme_of(self.cut)?],
        );
        let constraints = self.constraints(&scheme);
        let main = plan::terms(&plan::simplified(cells, constraints)?, constraints)?.remove(0);
        let job = (main.offer.cut)();
        let context = Context {
            instructions: self.instructions,
            ..Context::alone(self.memory_limit(), &self.control.cancel)
        };
        // From the middle, since the very first task is the smallest.
        let rounds = shard.rounds(job.tasks());
        let rounds = (rounds / 2..rounds).chain(0..rounds / 2).take(MOST_TRIES);
        for task in rounds.filter_map(|round| shard.task(round, job.tasks())) {
            let recount = job.recount(task, &context)?;
            if recount.by_method != recount.by_backtracking {
                let fault = "plain backtracking gives another number for a sample of one task";
                return Err(CountError::Inconsistent(fault));
            }
            if recount.by_method > 0 {
                return Ok(SpotCheck {
                    task: (task, job.tasks()),
                    minors: recount.minors,
                    placements: Count(recount.by_method.into()),
                });
            }
        }
        contradiction("no sample had a placement, so nothing was checked; try another shard")
    }
}
