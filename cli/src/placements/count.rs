//! `menace count`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use clap::Args;
use menace::placement::{Method, Placements};
use menace_runtime::arguments::numbers::parse_shard;
use menace_runtime::placements::{Answer, Subject};
use serde_json::{Value, json};

use super::explanation::Explanation;
use super::question::{QuestionArguments, SubjectArguments, parse_method};
use super::session::{Session, with_autosave};
use super::task_log::TaskLog;
use crate::failure::Failure;
use crate::resources::Resources;
use crate::terminal::{note, printable_json};

/// Count the ways to place pieces so that none attacks another, or so that they cover the board
#[derive(Args)]
#[command(after_help = "Examples:
  menace count queen 12
  menace count rook+knight 6x9 --pieces each
  menace count queen 8 --rule dominating --pieces min
  menace count --graph petersen.g6 --rule maximal
  menace count king=2,rook=1 3x3
  menace count queen 22 --shard 0/16 --checkpoint queens-0")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct CountCommand {
    #[command(flatten)]
    subject: SubjectArguments,
    /// Overrule the planner's choice of algorithm
    #[arg(long, value_name = "NAME", value_parser = parse_method)]
    method: Option<Method>,
    /// Use this earlier version of the method's cut into tasks, to fit shards of an earlier release
    #[arg(long, value_name = "VERSION", requires = "method")]
    cut: Option<u32>,
    /// Print the plan with its estimated time and memory, and stop
    #[arg(long)]
    explain: bool,
    /// Print JSON, one object a line
    #[arg(long)]
    json: bool,
    /// Save progress to this file every few seconds; the same command resumes
    #[arg(long, value_name = "FILE", group = "use_of_shard")]
    checkpoint: Option<PathBuf>,
    /// Count only the I-th of N parts, I from 0; `menace merge` adds their checkpoints up
    #[arg(long, value_name = "I/N", requires = "use_of_shard", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    /// Count the checkpoint's finished tasks again, and fail unless they give what it holds
    #[arg(long, requires = "checkpoint", conflicts_with = "explain")]
    verify: bool,
    /// Recount a sample of one task of `quarters` by plain backtracking, and fail unless they agree
    #[arg(long, group = "use_of_shard", conflicts_with_all = ["explain", "task_log", "verify"])]
    spot_check: bool,
    /// Add a line to this file for each task: the --shard that counts it alone, and its count
    #[arg(long, value_name = "FILE")]
    task_log: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionArguments,
}

impl CountCommand {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        Session::run(&self.question, resources, self.json, |session| {
            let mut subjects = self.subject.read(session.memory_limit)?.peekable();
            for index in 0.. {
                let Some(subject) = subjects.next().transpose()? else {
                    break;
                };
                // A second line that is no graph makes the first doubtful.
                subjects
                    .next_if(|next| index == 0 && next.is_err())
                    .transpose()?;
                let graph = (index > 0 || subjects.peek().is_some()).then_some(index);
                if graph.is_some() && (self.checkpoint.is_some() || self.task_log.is_some()) {
                    let refusal = anyhow!("a checkpoint or a task log is for one graph");
                    return Err(Failure::bad_input(refusal));
                }
                self.ask(session, &Arc::new(subject), graph)?;
            }
            Ok(())
        })
    }

    /// `graph` is its place in a file of several.
    fn ask(
        &self,
        session: &Session,
        subject: &Arc<Subject>,
        graph: Option<u64>,
    ) -> Result<(), Failure> {
        let mut placements = session.placements(subject, self.method)?;
        if let (Some(method), Some(version)) = (self.method, self.cut) {
            placements = placements.cut(method, version);
        }
        if let Some(file) = &self.checkpoint {
            placements = placements.checkpoint(file);
        }
        if let Some((index, of)) = self.shard {
            placements = placements.shard(index, of);
        }
        if self.explain {
            let plan = session.metered(&placements, |it| session.question.plan(it))?;
            return Ok(Explanation::new(&plan, session.memory_limit).print(self.json)?);
        }
        if self.spot_check {
            return self.spot_check(session, &placements);
        }
        let log = self.task_log.as_deref();
        let log = log
            .map(|log| TaskLog::open(log, self.checkpoint.as_deref()))
            .transpose()?;
        // A count that resumed from a run without a log would leave gaps in this one.
        placements = match &log {
            Some(log) => with_autosave(log.follow(placements), "menace/logged"),
            None => with_autosave(placements, "menace"),
        };
        let outcome = if self.verify {
            self.verify(session, &placements)
        } else {
            self.count(session, &placements, graph)
        };
        outcome.and(log.map_or(Ok(()), |log| log.finish()))
    }

    fn spot_check(&self, session: &Session, placements: &Placements) -> Result<(), Failure> {
        if !session.question.is_one_count() {
            return Err(Failure::bad_input(anyhow!(
                "--spot-check takes a single count, and not each, most or fewest"
            )));
        }
        let check = session.metered(placements, Placements::spot_check)?;
        let ((index, of), minors, count) = (check.task(), check.minors(), check.placements());
        let (task, mut out) = (format!("{index}/{of}"), io::stdout());
        if self.json {
            let fields = json!({ "task": task, "minors": minors, "count": count.to_string() });
            Ok(writeln!(out, "{fields}")?)
        } else {
            Ok(writeln!(
                out,
                "{minors} minors of task {task} agree, with {count} placements"
            )?)
        }
    }

    fn verify(&self, session: &Session, placements: &Placements) -> Result<(), Failure> {
        if !session.question.is_one_count() {
            return Err(Failure::bad_input(anyhow!(
                "--verify takes a single count, and not each, most or fewest"
            )));
        }
        let tasks = session.metered(placements, Placements::verify)?;
        let mut out = io::stdout();
        if self.json {
            Ok(writeln!(out, "{}", json!({ "verified": tasks }))?)
        } else {
            Ok(writeln!(out, "{tasks} finished tasks agree")?)
        }
    }

    fn count(
        &self,
        session: &Session,
        placements: &Placements,
        graph: Option<u64>,
    ) -> Result<(), Failure> {
        let question = &session.question;
        let planned = || session.metered(placements, |it| Ok(question.plan(it)?.method()));
        if self.method.is_some() && self.checkpoint.is_some() {
            let stored = planned()?;
            if Some(stored) != self.method {
                note(format!(
                    "the checkpoint was made by {stored}, so --method has no effect"
                ));
            }
        }
        let answer = session.metered(placements, |it| question.answer(it))?;
        let method = match session.method_used() {
            None if self.json => Some(planned()?),
            used => used,
        };
        let mut fields = json!({ "method": method });
        if let Some((index, of)) = self.shard.filter(|&(_, of)| of > 1) {
            note(format!(
                "this number is partial: shard {index}/{of} only; `menace merge` gives the total"
            ));
            (fields["partial"], fields["shard"]) = (true.into(), json!([index, of]));
        }
        match graph {
            None => print_answer(&answer, self.json.then_some(fields))?,
            Some(graph) if self.json => {
                (fields["graph"], fields["count"]) = (graph.into(), json!(answer));
                writeln!(io::stdout(), "{fields}")?;
            }
            Some(_) => writeln!(io::stdout(), "{answer}")?,
        }
        Ok(())
    }
}

/// Prints one line a number. With `json`, each is an object that also has those fields.
pub(super) fn print_answer(answer: &Answer, json: Option<Value>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match (answer, json) {
        (Answer::Each(counts), json) => {
            counts.iter().enumerate().try_for_each(|(pieces, count)| {
                let Some(mut object) = json.clone() else {
                    return writeln!(out, "{pieces} {count}");
                };
                (object["pieces"], object["count"]) = (pieces.into(), json!(count));
                writeln!(out, "{}", printable_json(&object.to_string()))
            })
        }
        (_, Some(mut object)) => {
            object["count"] = json!(answer);
            writeln!(out, "{}", printable_json(&object.to_string()))
        }
        (Answer::Number(number), None) => writeln!(out, "{number}"),
        (Answer::None, None) => {
            note("no number of pieces makes a placement, which is printed as 0");
            writeln!(out, "0")
        }
    }
}
