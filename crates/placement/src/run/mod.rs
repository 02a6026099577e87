//! Takes a question from its plan to its finished record, through a checkpoint if there is one.

mod autosave;
pub(crate) mod checkpoint;
mod driver;
mod ledger;
mod record;
mod replan;
mod spot_check;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use menace_base::Control;
use num_bigint::BigUint;

pub(crate) use self::autosave::Autosave;
use self::checkpoint::Checkpoint;
use self::driver::{Part, Run};
use self::ledger::{Ledger, Shard};
use self::record::{Answer, Cut, Record, TermRecord};
pub use self::spot_check::SpotCheck;
use crate::error::contradiction;
use crate::graph::Cells;
use crate::method::OnBounds;
use crate::methods::Scheme;
use crate::plan::{self, BurnsideTerm, Constraints};
use crate::question::Goal;
use crate::{CheckpointError, Count, CountError, InstructionSet, Limitation, Method, Plan};

pub(crate) type OnTask = Arc<dyn Fn((u64, u64), &Count) + Send + Sync>;
pub(crate) type OnPlan = Arc<dyn Fn(&Plan) + Send + Sync>;

const DEFAULT_MEMORY_LIMIT: usize = 2 << 30;

/// All that the caller said beside the question.
#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) control: Control<'static>,
    pub(crate) instructions: InstructionSet,
    pub(crate) method: Option<Method>,
    /// The version of the method's cut.
    pub(crate) cut: Option<u32>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) autosave: Option<Autosave>,
    /// Not yet checked.
    pub(crate) shard: Option<(u64, u64)>,
    pub(crate) on_task: Option<OnTask>,
    pub(crate) on_plan: Option<OnPlan>,
    pub(crate) on_bounds: OnBounds,
    /// Whether another task needs the count on its way, and decides what may be waited for.
    is_auxiliary: bool,
}

impl Session {
    pub(crate) fn new() -> Self {
        Self {
            control: Control::default(),
            instructions: InstructionSet::detect(),
            method: None,
            cut: None,
            checkpoint: None,
            autosave: None,
            shard: None,
            on_task: None,
            on_plan: None,
            on_bounds: Arc::new(|_, _| ()),
            is_auxiliary: false,
        }
    }

    /// For a count that another task needs on its way: by any method, unsaved and unreported.
    pub(crate) fn auxiliary(&self) -> Self {
        let mut session = Self::new();
        (session.control, session.instructions) = (self.control.clone(), self.instructions);
        (session.control.listener, session.is_auxiliary) = (None, true);
        session
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.control.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT)
    }

    /// What [`count`](Self::count) would do.
    pub(crate) fn plan(&self, cells: &Arc<dyn Cells>) -> Result<Plan, CountError> {
        let terms = if let Some(path) = &self.checkpoint
            && let Some(record) = Checkpoint::peek(path)?
        {
            self.check_belongs(&record, cells, path)?;
            self.stored_terms(cells, &record, path)?
        } else {
            self.fresh_terms(cells)?.1
        };
        Ok(self.plan_of(&terms))
    }

    fn plan_of(&self, terms: &[BurnsideTerm]) -> Plan {
        let shards = self.shard.map_or(1, |(_, of)| of.max(1));
        Plan::new(terms, shards, self.memory_limit())
    }

    /// One number, or one for each number of pieces.
    pub(crate) fn count(&self, cells: &Arc<dyn Cells>) -> Result<Vec<Count>, CountError> {
        self.finish(cells)?
            .counts()
            .map_err(CountError::Inconsistent)
    }

    /// One number. It is out of reach if it is planned to take more seconds than these.
    pub(crate) fn count_within(
        &self,
        cells: &Arc<dyn Cells>,
        seconds: f64,
    ) -> Result<BigUint, CountError> {
        let (answer, terms) = self.fresh_terms(cells)?;
        let core_seconds = terms.iter().map(|term| term.offer.seconds).sum();
        if core_seconds > seconds {
            let method = terms[0].scheme.method;
            return Err(Limitation::Time {
                method,
                core_seconds,
            }
            .into());
        }
        if seconds.is_infinite() {
            self.plan_of(&terms).unless_far_slower(false)?;
        }
        let record = self.start_terms(cells, answer, terms)?.finished()?;
        Ok(record
            .counts()
            .map_err(CountError::Inconsistent)?
            .remove(0)
            .0)
    }

    /// The sum, over all symmetries but the identity, of the placements that each fixes.
    pub(crate) fn symmetric(&self, cells: &Arc<dyn Cells>) -> Result<BigUint, CountError> {
        let terms = plan::terms_from(1, cells, self.constraints(&[]))?;
        let record = self.start_terms(cells, Answer::Single, terms)?.finished()?;
        Ok(record
            .weighted_sum()
            .map_err(CountError::Inconsistent)?
            .get(0))
    }

    /// Counts the checkpoint's finished tasks again, and returns how many they are.
    pub(crate) fn verify(&self, cells: &Arc<dyn Cells>) -> Result<u64, CountError> {
        let Some(path) = &self.checkpoint else {
            return contradiction("only a checkpoint can be verified");
        };
        let missing = || CheckpointError::Unreadable(path.clone(), ErrorKind::NotFound.into());
        let stored = Checkpoint::peek(path)?.ok_or_else(missing)?;
        self.check_belongs(&stored, cells, path)?;
        let run = Run::repeating(self.stored_parts(cells, &stored, path)?, &stored, self);
        run.finish()?;
        for (stored, again) in stored.terms.iter().zip(&run.record().terms) {
            let [stored, again] = [stored, again].map(|term| term.ledger.sum.counts());
            if stored != again {
                let sums = format!("it has {stored:?}, and they give {again:?}");
                return Err(CheckpointError::Disagrees(path.clone(), sums).into());
            }
        }
        Ok(stored.terms.iter().map(|term| term.ledger.done()).sum())
    }

    fn shard(&self) -> Result<Shard, CountError> {
        self.shard
            .map_or(Ok(Shard::WHOLE), |(index, of)| Shard::new(index, of))
    }

    fn check_belongs(
        &self,
        record: &Record,
        cells: &Arc<dyn Cells>,
        path: &Path,
    ) -> Result<(), CountError> {
        let shard = self.shard()?;
        let other_shard = || {
            (record.shard != shard).then(|| format!("it has shard {}, not {shard}", record.shard))
        };
        match record.differs_from(&cells.describe()).or_else(other_shard) {
            Some(difference) => {
                Err(CheckpointError::OtherQuestion(path.to_owned(), difference).into())
            }
            None => Ok(()),
        }
    }

    fn constraints<'a>(&'a self, schemes: &'a [Scheme]) -> Constraints<'a> {
        Constraints {
            schemes,
            memory_limit: self.memory_limit(),
            divisible: self.checkpoint.is_some() || self.shard.is_some(),
            cancel: &self.control.cancel,
            on_bounds: &self.on_bounds,
        }
    }

    /// The terms of a fresh count, which may be those of a simpler question, and how to read their sum.
    fn fresh_terms(
        &self,
        cells: &Arc<dyn Cells>,
    ) -> Result<(Answer, Vec<BurnsideTerm>), CountError> {
        let scheme = self.method.map(|it| it.scheme_of(self.cut)).transpose()?;
        let constraints = self.constraints(scheme.as_slice());
        let cells = plan::simplified(cells, constraints)?;
        let terms = plan::terms(&cells, constraints)?;
        if self.method.is_none() && !self.is_auxiliary {
            // Of all shards, since each must choose alike.
            Plan::new(&terms, 1, self.memory_limit()).unless_far_slower(true)?;
        }
        Ok((answer_of(&*cells), terms))
    }

    fn finish(&self, cells: &Arc<dyn Cells>) -> Result<Record, CountError> {
        let Some(path) = &self.checkpoint else {
            if let Some(autosave) = self.autosave.as_ref().filter(|_| self.shard.is_none()) {
                return self.finish_with_autosave(cells, autosave);
            }
            self.shard()?;
            let (answer, terms) = self.fresh_terms(cells)?;
            return self.finish_unsaved(cells, answer, terms);
        };
        let (checkpoint, run) = self.open(cells, path)?;
        checkpoint.finish(&run, &Err)?;
        Ok(run.record().clone())
    }

    /// Claims a checkpoint, and takes up its count or starts one.
    fn open(
        &self,
        cells: &Arc<dyn Cells>,
        path: &Path,
    ) -> Result<(Checkpoint, Run<'_>), CountError> {
        let (checkpoint, stored) = Checkpoint::open(path)?;
        let Some(record) = stored else {
            return Ok((checkpoint, self.start(cells)?));
        };
        self.check_belongs(&record, cells, path)?;
        let parts = if record.is_finished() {
            Vec::new()
        } else {
            self.stored_parts(cells, &record, path)?
        };
        Ok((checkpoint, Run::new(parts, record, self)))
    }

    fn start(&self, cells: &Arc<dyn Cells>) -> Result<Run<'_>, CountError> {
        self.shard()?;
        let (answer, terms) = self.fresh_terms(cells)?;
        self.start_terms(cells, answer, terms)
    }

    fn start_terms(
        &self,
        cells: &Arc<dyn Cells>,
        answer: Answer,
        terms: Vec<BurnsideTerm>,
    ) -> Result<Run<'_>, CountError> {
        let shard = self.shard()?;
        let question = self.checkpoint.as_ref().map(|_| cells.describe());
        let (parts, cuts) = self.cut(terms);
        let unbegun = |cut| TermRecord {
            cut,
            ledger: Ledger::default(),
        };
        let record = Record {
            question: question.unwrap_or_default(),
            shard,
            answer,
            terms: cuts.into_iter().map(unbegun).collect(),
        };
        Ok(Run::new(parts, record, self))
    }

    fn stored_parts(
        &self,
        cells: &Arc<dyn Cells>,
        record: &Record,
        path: &Path,
    ) -> Result<Vec<Part>, CountError> {
        let (parts, cuts) = self.cut(self.stored_terms(cells, record, path)?);
        if !cuts.iter().eq(record.terms.iter().map(|term| &term.cut)) {
            return Err(misfit(path));
        }
        Ok(parts)
    }

    /// Cuts the question as the file says, whatever the planner would choose today.
    fn stored_terms(
        &self,
        cells: &Arc<dyn Cells>,
        record: &Record,
        path: &Path,
    ) -> Result<Vec<BurnsideTerm>, CountError> {
        let scheme_of = |TermRecord { cut, .. }: &TermRecord| {
            Scheme::named(&cut.scheme).ok_or_else(|| {
                CheckpointError::Newer(path.to_owned(), format!("cut {}", cut.scheme))
            })
        };
        let schemes: Vec<_> = record
            .terms
            .iter()
            .map(scheme_of)
            .collect::<Result<_, _>>()?;
        let was_simplified = *cells.goal() == Goal::Top && record.answer == Answer::Single;
        let simpler = plan::with_full_lines(cells).filter(|_| was_simplified);
        let cells = simpler.as_ref().unwrap_or(cells);
        if answer_of(&**cells) != record.answer {
            return Err(misfit(path));
        }
        plan::terms(cells, self.constraints(&schemes))
    }

    fn cut(&self, terms: Vec<BurnsideTerm>) -> (Vec<Part>, Vec<Cut>) {
        self.on_plan
            .as_ref()
            .inspect(|report| report(&self.plan_of(&terms)));
        let memory_limit = plan::left_for_the_run(&terms, self.memory_limit());
        let cut = |term: BurnsideTerm| {
            let job = (term.offer.cut)();
            let cut = Cut {
                scheme: term.scheme.to_string(),
                tasks: job.tasks(),
                weight: term.weight,
                modulus: job.modulus(),
            };
            let seconds = term.offer.seconds.max(1e-9);
            (
                Part {
                    job,
                    seconds,
                    memory_limit,
                },
                cut,
            )
        };
        terms.into_iter().map(cut).unzip()
    }
}

fn misfit(path: &Path) -> CountError {
    CheckpointError::Damaged(path.to_owned(), "its tasks do not fit its question").into()
}

fn answer_of(cells: &dyn Cells) -> Answer {
    match cells.goal() {
        Goal::Exactly(_) | Goal::Any => Answer::Single,
        Goal::Top => Answer::Last,
        Goal::Each => Answer::Each(cells.given().len()),
        Goal::Least => Answer::First,
        Goal::Fewest => Answer::Fewest(cells.given().len()),
        Goal::Most => Answer::Most(cells.given().len()),
    }
}
