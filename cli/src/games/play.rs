//! `menace play`: a human against the computer, in any game.

use std::hash::{BuildHasher, RandomState};
use std::iter;
use std::path::PathBuf;

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use menace::console::saved_title;
use menace::search::{Level, Limits};
use menace_runtime::arguments::numbers::parse_depth;
use menace_runtime::games::entrant::{THINKING_TIME, parse_level};
use menace_runtime::games::{AnyGame, ModelFile, Seating, Thinking, parse_maxit_size};

use super::dialogue::{answers_until, ask, next_answer, say};
use super::pgn_file::PgnFile;
use super::{Effort, GameFlags, Terminal, failure};
use crate::failure::Failure;
use crate::interrupt;
use crate::resources::Resources;

/// Play a game against the computer, or another person
///
/// Maxit asks for whatever the flags leave open. In the other games you go first, and the computer
/// thinks for a second. Type a move, `hint`, `undo`, `moves`, `save FILE` or `quit`. While the
/// computer thinks, Ctrl-C makes it play its best move so far.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  menace play maxit\n  menace play connect4 --time 2s --first computer"
)]
pub(crate) struct Play {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    effort: Effort,
    /// Who makes the first move
    #[arg(long, ignore_case = true)]
    first: Option<Side>,
    /// How many people play, one after another [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    humans: Option<u8>,
    /// Keep the game in this file after every move. If it holds a game, go on from there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Evaluate with the model in this file
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// For chess, add the game to this file as PGN when it ends or you leave
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// How well the computer plays, from 1 for a beginner to 10 [default: 10]
    #[arg(long, value_name = "L", value_parser = parse_level)]
    level: Option<Level>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Human,
    Computer,
}

impl Play {
    pub(crate) fn run(mut self, resources: &Resources) -> Result<(), Failure> {
        if self.pgn.is_some() && self.game.setup()?.game != "chess" {
            return Err(Failure::bad_input(anyhow!("--pgn is only for chess")));
        }
        match self.arrange()? {
            Some(game) => self.play(game, &Terminal::new(resources))?,
            None => say("Goodbye.")?,
        }
        if interrupt::is_terminated() {
            Err(Failure::Interrupted)
        } else {
            Ok(())
        }
    }

    /// Settles what the flags leave open. `None` means that the person left.
    fn arrange(&mut self) -> Result<Option<Box<dyn AnyGame>>, Failure> {
        let title = self.save.as_deref().and_then(saved_title);
        let saved_seed = title.and_then(|title| title.rsplit_once(" --seed ")?.1.parse().ok());
        // A new one is short enough to type again.
        let new_seed = || RandomState::new().hash_one(()) % 1_000_000;
        self.game.seed = Some(self.game.seed.or(saved_seed).unwrap_or_else(new_seed));
        let asks = self.game.setup()?.game == "maxit";
        if asks && self.game.position.is_none() && self.game.size.is_none() {
            let Some(size) = ask("Board size (1 to 10)?", parse_maxit_size)? else {
                return Ok(None);
            };
            self.game.size = Some(size.to_string());
        }
        let (game, asks) = (self.game.open()?, asks && self.humans.unwrap_or(1) == 1);
        if asks && self.effort.limits() == Limits::NONE && self.level.is_none() {
            let Some(depth) = ask("Depth of the game tree?", parse_depth)? else {
                return Ok(None);
            };
            self.effort.depth = Some(depth);
        }
        if asks && self.first.is_none() {
            self.first = ask("Do you go first (y or n)?", parse_first)?;
            return Ok(self.first.map(|_| game));
        }
        Ok(Some(game))
    }

    /// The flags that it takes to go on with this game.
    fn title(&self, game: &dyn AnyGame) -> Result<String, Failure> {
        let (
            setup,
            GameFlags {
                position,
                moves,
                seed,
                ..
            },
        ) = (self.game.setup()?, self.game.clone());
        let others = [
            ("--position", position),
            ("--moves", moves),
            (
                "--first",
                matches!(self.first, Some(Side::Computer)).then(|| "computer".to_owned()),
            ),
            (
                "--humans",
                self.humans
                    .filter(|&count| count > 1)
                    .map(|count| count.to_string()),
            ),
            (
                "--seed",
                seed.filter(|_| game.is_dealt())
                    .map(|seed| seed.to_string()),
            ),
        ];
        let others = others
            .into_iter()
            .filter_map(|(flag, value)| Some((flag, value?)));
        let words = setup
            .flags()
            .into_iter()
            .chain(others)
            .map(|(flag, value)| {
                let quote = if value.contains(' ') { "'" } else { "" };
                format!(" {flag} {quote}{value}{quote}")
            });
        Ok(iter::once(setup.game.clone()).chain(words).collect())
    }

    fn play(&self, mut game: Box<dyn AnyGame>, terminal: &Terminal<'_>) -> Result<(), Failure> {
        let (seats, people) = (game.seats(), usize::from(self.humans.unwrap_or(1)));
        let waits = usize::from(matches!(self.first, Some(Side::Computer)));
        if waits + people > seats {
            return Err(Failure::bad_input(match (seats, waits) {
                (1, 1) => anyhow!("in a solitaire the computer only gives hints"),
                (_, 1) => anyhow!(
                    "{people} people leave the computer no seat of {seats} to go first from"
                ),
                _ => anyhow!("--humans is {people}, but the game has seats for {seats}"),
            }));
        }
        let pgn = self.pgn.as_deref().map(PgnFile::open).transpose()?;
        let seating = Seating {
            humans: (waits..waits + people)
                .map(|after| (game.seat_to_move() + after) % seats)
                .collect(),
            thinking: Thinking {
                limits: match self.effort.limits() {
                    Limits::NONE => Limits::time(THINKING_TIME),
                    limits => limits,
                },
                level: self.level.unwrap_or(Level::FULL_STRENGTH),
                model: self.model.as_ref().map(ModelFile::new),
                seed: self.game.seed.unwrap_or(0),
            },
            title: self.title(&*game)?,
            save_to: self.save.clone(),
        };
        say(format_args!(
            "Seed {0}: replay this game with --seed {0}.",
            seating.thinking.seed
        ))?;
        say(game.introduction())?;
        let play = |input: &mut dyn Iterator<Item = _>| {
            let played = game.play_at_console(&seating, terminal, input, &mut anstream::stdout());
            if let Some((file, game)) = pgn.zip(game.to_pgn(&seating.humans)) {
                file.add(&game)?;
            }
            played.map_err(failure)
        };
        if self.pgn.is_none() {
            return play(&mut iter::from_fn(next_answer));
        }
        // Ctrl-C at the prompt ends the input rather than the process, so that the game is saved.
        interrupt::watch(|cancel| match play(&mut answers_until(cancel)) {
            Ok(()) if cancel.is_cancelled() => Err(Failure::Interrupted),
            played => played,
        })
    }
}

fn parse_first(answer: &str) -> Result<Side, String> {
    match &*answer.to_lowercase() {
        "y" | "yes" => Ok(Side::Human),
        "n" | "no" => Ok(Side::Computer),
        _ => Err("the answer is y or n".to_owned()),
    }
}
