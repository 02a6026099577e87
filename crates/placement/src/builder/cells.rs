//! From a question, and what is asked of it, to the cells and the goal that the methods see.

use std::sync::Arc;

use super::Placements;
use crate::error::contradiction;
use crate::graph::Cells;
use crate::graph::attacks::AttackGraph;
#[cfg(feature = "conditions")]
use crate::graph::conditioned::Conditioned;
use crate::plan::{PATIENCE_SECONDS, reach};
use crate::question::conditions::{Conditions, Safe};
use crate::question::setup::Setup;
use crate::question::{Goal, Question, Subject};
use crate::{CountError, Pieces, Rule};

impl Placements {
    /// Adds to a refusal what would be in reach, where `cells` is how the question was put.
    pub(super) fn advising<T>(
        &self,
        cells: fn(&Self) -> Result<Arc<dyn Cells>, CountError>,
        work: impl FnOnce(&Arc<dyn Cells>) -> Result<T, CountError>,
    ) -> Result<T, CountError> {
        let is_in_reach = |question| {
            let plan = cells(&Self {
                question,
                ..self.clone()
            })
            .and_then(|cells| self.session.auxiliary().plan(&cells));
            plan.is_ok_and(|plan| {
                plan.time().as_secs_f64() < PATIENCE_SECONDS
                    && plan.memory() <= self.session.memory_limit() as u64
            })
        };
        work(&cells(self)?)
            .map_err(|error| error.advising(|| reach::advice(&self.question, &is_in_reach)))
    }

    pub(super) fn cells_as_asked(&self) -> Result<Arc<dyn Cells>, CountError> {
        self.cells(&self.question)
    }

    /// The one way from what was asked to what is counted.
    pub(super) fn cells(&self, question: &Question) -> Result<Arc<dyn Cells>, CountError> {
        let memory_limit = self.session.memory_limit();
        let rule = match question.plain_rule() {
            Some(rule) if rule == Rule::Independent || cfg!(feature = "conditions") => rule,
            #[cfg(feature = "conditions")]
            _ => return Ok(Arc::new(Conditioned::new(question, memory_limit)?)),
            #[cfg(not(feature = "conditions"))]
            _ => return Err(CountError::without("conditions", None)),
        };
        let conditions = Conditions::default();
        let question = &Question {
            rule,
            conditions,
            ..question.clone()
        };
        Ok(if question.is_classic() {
            Arc::new(Setup::new(question)?)
        } else {
            Arc::new(AttackGraph::new(question, memory_limit)?)
        })
    }

    pub(super) fn cells_to_list(&self) -> Result<Arc<dyn Cells>, CountError> {
        let mut question = self.question.clone();
        if let Some(end @ (Pieces::Max | Pieces::Min)) = question.pieces {
            let mut unnumbered = self.clone();
            unnumbered.question.pieces = None;
            let pieces = match end {
                Pieces::Max => unnumbered.most()?,
                _ => unnumbered.fewest()?.unwrap_or(0),
            };
            question.pieces = Some(pieces.max(question.given.len()).into());
        }
        self.cells(&question)
    }

    pub(super) fn cells_for_each(&self) -> Result<Arc<dyn Cells>, CountError> {
        self.check_no_number()?;
        Ok(self
            .cells(&self.clone().pieces(Pieces::Any).question)?
            .with_goal(Goal::Each))
    }

    pub(super) fn cells_for_most(&self) -> Result<Arc<dyn Cells>, CountError> {
        Ok(self.cells_for_a_number()?.with_goal(Goal::Most))
    }

    pub(super) fn cells_for_fewest(&self) -> Result<Arc<dyn Cells>, CountError> {
        let goal = match self.question.plain_rule() {
            Some(Rule::Independent) => Goal::Exactly(vec![0]),
            _ => Goal::Fewest,
        };
        Ok(self.cells_for_a_number()?.with_goal(goal))
    }

    fn cells_for_a_number(&self) -> Result<Arc<dyn Cells>, CountError> {
        self.check_no_number()?;
        self.cells_for_no_sum(self.clone().pieces(Pieces::Max).question)
    }

    /// For the most or the fewest safe squares.
    pub(super) fn cells_for_safe(&self, goal: Goal) -> Result<Arc<dyn Cells>, CountError> {
        let mut question = self.question.clone();
        if question.conditions.safe.replace(Safe::Sought).is_some() {
            return contradiction("with a number of safe squares set, there is no most or fewest");
        }
        if matches!(question.pieces, Some(Pieces::Max | Pieces::Min)) {
            return contradiction(
                "only one of the pieces and the safe squares can be the most or the fewest",
            );
        }
        Ok(self.cells_for_no_sum(question)?.with_goal(goal))
    }

    fn cells_for_no_sum(&self, mut question: Question) -> Result<Arc<dyn Cells>, CountError> {
        if self.session.checkpoint.is_some() || self.session.shard.is_some() {
            return contradiction(
                "the most or the fewest is no sum, so it takes no checkpoint or shard",
            );
        }
        question.distinct = false;
        self.cells(&question)
    }

    fn check_no_number(&self) -> Result<(), CountError> {
        match (&self.question.subject, self.question.pieces) {
            (Subject::Army(_), _) => contradiction(
                "an army has its own numbers, so it has no most, fewest or count for each",
            ),
            (_, Some(_)) => contradiction(
                "with a number of pieces set, there is no most, fewest or count for each",
            ),
            _ => Ok(()),
        }
    }
}
