//! Takes a question from its plan to its finished record, through a checkpoint if there is one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checkpoint::record::{Answer, Cut, Record, TermRecord};
use super::checkpoint::{Checkpoint, describe};
use super::driver::{Controls, Part, Run};
use super::ledger::{Ledger, Shard};
use super::plan::{self, Term, Wishes};
use super::question::Question;
use super::setup::{Goal, Setup};
use super::{CheckpointError, CountError, Listing, Method};

/// All that the caller said beside the question.
#[derive(Clone)]
pub(super) struct Session {
    pub(super) controls: Controls,
    pub(super) method: Option<Method>,
    pub(super) checkpoint: Option<PathBuf>,
    /// Not yet checked.
    pub(super) shard: Option<(u64, u64)>,
}

impl Session {
    /// The terms that [`finish`](Self::finish) would count.
    pub(super) fn plan(&self, setup: Setup) -> Result<Vec<Term>, CountError> {
        if let Some(path) = &self.checkpoint
            && let Some(record) = Checkpoint::peek(path)?
        {
            self.check_belongs(&record, &setup, path)?;
            return self.stored_terms(setup, &record, path);
        }
        Ok(self.fresh_terms(setup)?.1)
    }

    fn shard(&self) -> Result<Shard, CountError> {
        self.shard
            .map_or(Ok(Shard::WHOLE), |(index, of)| Shard::new(index, of))
    }

    fn check_belongs(&self, record: &Record, setup: &Setup, path: &Path) -> Result<(), CountError> {
        let shard = self.shard()?;
        let other_shard = || {
            (record.shard != shard).then(|| format!("it has shard {}, not {shard}", record.shard))
        };
        match record.differs_from(&describe(setup)).or_else(other_shard) {
            Some(difference) => {
                Err(CheckpointError::OtherQuestion(path.to_owned(), difference).into())
            }
            None => Ok(()),
        }
    }

    /// The terms of a fresh count, and the setup that they count, which may be a simpler one.
    fn fresh_terms(&self, setup: Setup) -> Result<(Arc<Setup>, Vec<Term>), CountError> {
        let setup = Arc::new(Listing::full_lines(&setup, &self.controls)?.unwrap_or(setup));
        let terms = self.terms(&setup, self.method.as_slice())?;
        Ok((setup, terms))
    }

    fn terms(&self, setup: &Arc<Setup>, methods: &[Method]) -> Result<Vec<Term>, CountError> {
        let divisible = self.checkpoint.is_some() || self.shard.is_some();
        // Every machine must cut a shared count alike, so its memory has no say.
        let memory_limit = if divisible {
            usize::MAX
        } else {
            self.controls.memory_limit
        };
        let wishes = Wishes {
            methods,
            memory_limit,
            divisible,
        };
        plan::terms(setup, wishes)
    }

    pub(super) fn finish(&self, setup: Setup) -> Result<Record, CountError> {
        let Some(path) = &self.checkpoint else {
            let run = self.start(setup)?;
            run.finish()?;
            return Ok(run.record().clone());
        };
        let (checkpoint, stored) = Checkpoint::open(path)?;
        let run = match stored {
            None => self.start(setup)?,
            Some(record) => {
                self.check_belongs(&record, &setup, path)?;
                if record.is_finished() {
                    return Ok(record);
                }
                let (parts, cuts) = cut(self.stored_terms(setup, &record, path)?);
                if !cuts.iter().eq(record.terms.iter().map(|term| &term.cut)) {
                    return Err(misfit(path));
                }
                Run::new(parts, record, &self.controls)
            }
        };
        checkpoint.finish(&run)?;
        Ok(run.record().clone())
    }

    fn start(&self, setup: Setup) -> Result<Run<'_>, CountError> {
        let shard = self.shard()?;
        let question = if self.checkpoint.is_some() {
            describe(&setup)
        } else {
            String::new()
        };
        let (setup, terms) = self.fresh_terms(setup)?;
        let (parts, cuts) = cut(terms);
        let terms = cuts
            .into_iter()
            .map(|cut| TermRecord {
                cut,
                ledger: Ledger::default(),
            })
            .collect();
        Ok(Run::new(
            parts,
            Record {
                question,
                shard,
                answer: answer_of(&setup),
                terms,
            },
            &self.controls,
        ))
    }

    /// Cuts the question as the file says, whatever the planner would choose today.
    fn stored_terms(
        &self,
        mut setup: Setup,
        record: &Record,
        path: &Path,
    ) -> Result<Vec<Term>, CountError> {
        let method_of = |TermRecord { cut, .. }: &TermRecord| {
            let known = Method::ALL
                .iter()
                .copied()
                .find(|&method| scheme_of(method) == cut.scheme);
            known.ok_or_else(|| {
                CheckpointError::Newer(path.to_owned(), format!("cut {}", cut.scheme))
            })
        };
        let methods = record
            .terms
            .iter()
            .map(method_of)
            .collect::<Result<Vec<_>, _>>()?;
        if setup.goal == Goal::Top && record.answer == Answer::Single {
            setup = Setup::new(&Question {
                pieces: None,
                ..setup.question
            })?;
        }
        if answer_of(&setup) != record.answer {
            return Err(misfit(path));
        }
        self.terms(&Arc::new(setup), &methods)
    }
}

fn misfit(path: &Path) -> CountError {
    CheckpointError::Damaged(path.to_owned(), "its tasks do not fit its question").into()
}

/// A release that changes which tasks a method makes, or what they count, must give the new cut
/// another number, and keep the old one for files that name it. Stored samples test each.
fn scheme_of(method: Method) -> String {
    format!("{method}/1")
}

fn cut(terms: Vec<Term>) -> (Vec<Part>, Vec<Cut>) {
    let cut = |Term {
                   weight,
                   method,
                   offer,
               }| {
        let job = (offer.cut)();
        let cut = Cut {
            scheme: scheme_of(method),
            tasks: job.tasks(),
            weight,
        };
        (
            Part {
                job,
                seconds: offer.seconds.max(1e-9),
            },
            cut,
        )
    };
    terms.into_iter().map(cut).unzip()
}

fn answer_of(setup: &Setup) -> Answer {
    match setup.goal {
        Goal::Exactly(_) | Goal::Any => Answer::Single,
        Goal::Top => Answer::Last,
        Goal::Each => Answer::Each(setup.given.len()),
    }
}
