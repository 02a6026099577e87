//! `menace count`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use menace::placement::{Count, Method};
use serde_json::{Value, json};

use super::explanation::Explanation;
use super::question::{PieceAndSize, Question, parse_method};
use super::watched;
use crate::arguments::numbers::{Amount, parse_shard};
use crate::failure::Failure;
use crate::resources::Resources;
use crate::terminal::{note, printable_json};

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
            let plan = self.question.plan(&placements)?;
            return Ok(Explanation::new(&plan, resources).print(self.json)?);
        }
        let may_be_overruled = self.method.is_some() && self.checkpoint.is_some();
        let plan = (self.json || may_be_overruled)
            .then(|| self.question.plan(&placements))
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
                writeln!(out, "{}", printable_json(&object.to_string()))?;
            }
            None if each => writeln!(out, "{pieces} {count}")?,
            None => writeln!(out, "{count}")?,
        }
    }
    Ok(())
}
