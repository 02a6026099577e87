//! `menace learn`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use clap::Args;
use menace::learn::{CurvePoint, TrainError};
use menace_runtime::arguments::numbers::parse_time;
use menace_runtime::games::{Host, Learnt, ModelFile, Training};
use serde_json::json;

use super::{GameFlags, Terminal, failure};
use crate::failure::Failure;
use crate::output_file::save;
use crate::resources::Resources;
use crate::terminal::{note, printable_json, printable_line};

/// The length of the longest bar of the curve.
const BAR: f64 = 40.0;

/// Learn to evaluate a game by self-play, and save the model for --model
///
/// It saves after each tenth of the budget, and at Ctrl-C. If FILE already holds something other than
/// the --model, those early saves go to FILE.partial.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  menace learn hex --time 2m --out hex.model\n  menace play hex --model hex.model"
)]
pub(crate) struct Learn {
    #[command(flatten)]
    game: GameFlags,
    /// Train for this long, such as 30s or 2m [default: 1m]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Train for this many games. Without --time, a seed then always gives the same model
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Go on from the model in this file
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Where to save the model
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

impl Learn {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        let (terminal, game) = (&Terminal::new(resources), self.game.open()?);
        let draft = self.draft().map_err(Failure::bad_input)?;
        let training = Training {
            time: self.time,
            games: self.games,
            seed: self.game.seed.unwrap_or(0),
            earlier: self.model.clone().map(ModelFile::new),
        };
        let mut keep = |so_far: &Learnt| {
            let height = so_far.curve.last().map(|&point| height(point).1);
            terminal.show_status(height.unwrap_or_default());
            // The disk may have room again by the end.
            if let Err(error) = write(&draft, so_far) {
                terminal.suspend(|| note(format_args!("{error:#}")));
            }
        };
        let began = Instant::now();
        let learnt = terminal.metered(true, || game.learn(&training, terminal, &mut keep));
        let learnt = learnt.map_err(|error| match error.downcast_ref() {
            Some(TrainError::Stopped) if self.time.is_none_or(|time| began.elapsed() < time) => {
                Failure::Interrupted
            }
            Some(TrainError::Game(_)) => Failure::unfinished(error),
            _ => failure(error),
        })?;
        let path = if learnt.is_finished {
            &self.out
        } else {
            &draft
        };
        write(path, &learnt).map_err(Failure::unfinished)?;
        if *path != draft {
            let _ = fs::remove_file(&draft);
        }
        terminal.print(&self.report(&learnt, path, began.elapsed()))?;
        learnt.is_finished.then_some(()).ok_or(Failure::Interrupted)
    }

    /// Where an unfinished model goes. It is better to learn now than after training that it cannot.
    fn draft(&self) -> anyhow::Result<PathBuf> {
        let out = &self.out;
        if out == "-" || out.exists() && !out.is_file() {
            return Err(anyhow!("--out needs a file, and {} is none", out.display()));
        }
        check_writable(out)?;
        let is_earlier = |path: &Path| {
            (self.model.as_ref())
                .is_some_and(|it| fs::canonicalize(it).ok() == fs::canonicalize(path).ok())
        };
        if !out.exists() || is_earlier(out) {
            return Ok(out.clone());
        }
        let draft = out.with_added_extension("partial");
        if draft.exists() && !is_earlier(&draft) {
            let draft = draft.display();
            return Err(anyhow!(
                "{draft} holds an unfinished model; go on from it with --model, or remove it"
            ));
        }
        check_writable(&draft)?;
        Ok(draft)
    }

    fn report(&self, learnt: &Learnt, path: &Path, time: Duration) -> String {
        let Learnt { games, curve, .. } = learnt;
        if self.json {
            let point = |it: &CurvePoint| {
                let seconds = it.time().as_secs_f64();
                json!({ "games": it.games(), "seconds": seconds, "payoff": it.payoff(), "elo": it.elo() })
            };
            let (curve, seconds): (Vec<_>, _) =
                (curve.iter().map(point).collect(), time.as_secs_f64());
            let out = path.to_string_lossy();
            return printable_json(
                &json!({ "games": games, "seconds": seconds, "out": out, "curve": curve })
                    .to_string(),
            );
        }
        let highest = curve
            .iter()
            .map(|&it| height(it).0)
            .fold(f64::MIN_POSITIVE, f64::max);
        let lines = curve.iter().map(|&point| {
            let (height, words) = height(point);
            let bar = "#".repeat((BAR * height / highest).round() as usize);
            let noun = if point.games() == 1 { "game" } else { "games" };
            format!("{:>10} {noun:5}  {words}  {bar}", point.games())
                .trim_end()
                .to_owned()
        });
        let (path, plural) = (path.display(), if *games == 1 { "" } else { "s" });
        let saved = printable_line(&format!("Saved {path} after {games} game{plural}."));
        lines.chain([saved]).collect::<Vec<_>>().join("\n")
    }
}

/// How high a point stands on the curve, and that in words.
fn height(point: CurvePoint) -> (f64, String) {
    match point.elo() {
        Some(elo) => (elo, format!("{elo:>+5.0} Elo")),
        None => (point.payoff(), format!("payoff {:.3}", point.payoff())),
    }
}

fn check_writable(path: &Path) -> anyhow::Result<()> {
    let is_new = !path.exists();
    let opened = fs::File::options().append(true).create(true).open(path);
    opened.with_context(|| format!("cannot write {}", path.display()))?;
    if is_new {
        fs::remove_file(fs::canonicalize(path)?)?;
    }
    Ok(())
}

fn write(path: &Path, learnt: &Learnt) -> anyhow::Result<()> {
    save(path, &learnt.bytes).with_context(|| format!("cannot write {}", path.display()))
}
