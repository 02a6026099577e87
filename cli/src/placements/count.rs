//! `menace count`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::{HumanBytes, HumanDuration};
use menace::placement::{Count, Method, Pieces, Placements, Plan};
use serde_json::{Value, json};

use super::question::{Amount, PieceAndSize, Question, parse_method};
use super::watched;
use crate::failure::Failure;
use crate::resources::Resources;
use crate::terminal::note;

/// Count the ways to place pieces so that none attacks another
#[derive(Args)]
#[command(after_help = "Examples:
  menace count queen 12
  menace count rook+knight 6x9 --pieces each
  menace count king=2,rook=1 3x3
  menace count queen 22 --shard 0/16 --checkpoint queens-0")]
pub(crate) struct CountCommand {
    #[command(flatten)]
    subject: PieceAndSize,
    /// Overrule the planner's choice of algorithm
    #[arg(long, value_name = "NAME", value_parser = parse_method)]
    method: Option<Method>,
    /// Print the plan with its estimated time and memory, and stop
    #[arg(long)]
    explain: bool,
    /// Print JSON, one object a line
    #[arg(long)]
    json: bool,
    /// Save progress to this file every few seconds; the same command resumes
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count only the I-th of N parts, I from 0; `menace merge` adds their checkpoints up
    #[arg(long, value_name = "I/N", requires = "checkpoint", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    #[command(flatten)]
    question: Question,
}

fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
    shard
        .filter(|(index, of)| index < of)
        .ok_or("expected I/N with I from 0 to N-1, such as 0/16")
}

impl CountCommand {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        let board = self.subject.board()?;
        let mut placements =
            self.question
                .placements(&self.subject.piece, board, self.method, resources)?;
        if let Some(file) = &self.checkpoint {
            if self.question.amount() == Some(Amount::Most) {
                return Err(Failure::bad_input(anyhow::anyhow!(
                    "--pieces most is no sum, so it takes no checkpoint or shard"
                )));
            }
            placements = placements.checkpoint(file);
        }
        if let Some((index, of)) = self.shard {
            placements = placements.shard(index, of);
        }
        if self.explain {
            return Ok(self.explain(&self.plan(&placements)?)?);
        }
        let may_be_overruled = self.method.is_some() && self.checkpoint.is_some();
        let plan = (self.json || may_be_overruled)
            .then(|| self.plan(&placements))
            .transpose()?;
        let method = plan.map(|plan| plan.method());
        if let Some(stored) = method.filter(|_| may_be_overruled && method != self.method) {
            note(format!(
                "the checkpoint was made by {stored}, so --method has no effect"
            ));
        }
        let mut fields = method
            .filter(|_| self.json)
            .map(|method| json!({ "method": method.to_string() }));
        let counts = watched(&placements, |placements| self.question.answer(placements))?;
        if let Some((index, of)) = self.shard.filter(|&(_, of)| of > 1) {
            note(format!(
                "this number is partial: shard {index}/{of} only; `menace merge` gives the total"
            ));
            if let Some(fields) = &mut fields {
                fields["partial"] = true.into();
                fields["shard"] = json!([index, of]);
            }
        }
        Ok(print_counts(
            &counts,
            self.question.amount() == Some(Amount::Each),
            fields.as_ref(),
        )?)
    }

    fn plan(&self, placements: &Placements) -> Result<Plan, Failure> {
        watched(placements, |placements| match self.question.amount() {
            Some(Amount::Each) => placements.plan_each(),
            Some(Amount::Most) => placements.clone().pieces(Pieces::Max).plan(),
            _ => placements.plan(),
        })
    }

    fn explain(&self, plan: &Plan) -> io::Result<()> {
        let threads = rayon::current_num_threads();
        let (method, time, bytes) = (
            plan.method().to_string(),
            plan.time() / threads as u32,
            plan.memory(),
        );
        let mut out = io::stdout();
        if self.json {
            let seconds = time.as_secs_f64();
            return writeln!(
                out,
                "{}",
                json!({ "method": method, "seconds": seconds, "threads": threads, "bytes": bytes })
            );
        }
        let time = match time.as_secs() {
            0..100 => format!("{:.3} seconds", time.as_secs_f64()),
            _ => HumanDuration(time).to_string(),
        };
        writeln!(out, "method: {method}")?;
        writeln!(out, "time:   about {time} on {threads} thread(s)")?;
        writeln!(out, "memory: about {}", HumanBytes(bytes.max(1 << 20)))
    }
}

/// Prints one line a count. With `json`, each is an object that also has those fields.
pub(super) fn print_counts(counts: &[Count], each: bool, json: Option<&Value>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for (pieces, count) in counts.iter().enumerate() {
        match json {
            Some(fields) => {
                let mut object = fields.clone();
                if each {
                    object["pieces"] = pieces.into();
                }
                object["count"] = count.to_string().into();
                writeln!(out, "{object}")?;
            }
            None if each => writeln!(out, "{pieces} {count}")?,
            None => writeln!(out, "{count}")?,
        }
    }
    Ok(())
}
