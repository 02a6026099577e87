//! `menace merge`.

use std::path::PathBuf;

use clap::Args;
use menace::Progress;
use menace::placement::Shards;
use serde_json::json;

use super::count::print_answer;
use crate::failure::Failure;
use crate::meter::metered;
use crate::terminal::note;
use menace_runtime::placements::Answer;

/// Add up the finished shards of one count
#[derive(Args)]
#[command(after_help = "Example:\n  menace merge queens-*")]
pub(crate) struct Merge {
    /// The checkpoint of every shard
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Skip the check of a total of queens modulo 8, which takes minutes from 26 on
    #[arg(long)]
    no_check: bool,
    /// Print JSON, one object a line
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub(crate) fn run(self) -> Result<(), Failure> {
        const STEPS: u64 = 1 << 20;
        let mut shards = Shards::new(&self.files);
        if self.no_check {
            shards = shards.unchecked();
        }
        let merged = metered(Some(STEPS), |bar| {
            let bar = bar.clone();
            let show =
                move |done: Progress| bar.set_position((done.fraction() * STEPS as f64) as u64);
            shards.on_progress(show).merge()
        });
        let merged = merged.map_err(Failure::bad_input)?;
        if let Some(residue) = merged.confirmed_modulo_8() {
            note(format!(
                "the total is {residue} modulo 8, as the symmetric placements require"
            ));
        }
        let fields = self.json.then(|| json!({ "method": merged.method() }));
        let answer = match merged.counts() {
            [count] if !merged.is_each() => Answer::Number(count.clone()),
            counts => Answer::Each(counts.to_vec()),
        };
        Ok(print_answer(&answer, fields)?)
    }
}
