//! `menace play`: a human against the computer, in any game.

use std::io::Write;
use std::time::Duration;

use clap::{Args, ValueEnum};
use menace::game::{Outcome, Record};
use menace::prelude::*;
use menace::search::Analysis;

use super::dialogue::{ask, say};
use super::playable::{Playable, parse_maxit_size};
use super::{Effort, Job, Name, Setup, engine, on_threads, spaced};
use crate::arguments::numbers::parse_depth;
use crate::failure::Failure;
use crate::interrupt;
use crate::meter::metered;
use crate::resources::Resources;

/// Play a game against the computer
///
/// Maxit asks for whatever the flags leave open. In the other games you go first, and the computer
/// thinks for a second. Type a move, `hint`, `undo`, `moves` or `quit`. While the computer thinks,
/// Ctrl-C makes it play its best move so far.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  menace play maxit\n  menace play connect4 --time 2s --first computer"
)]
pub(crate) struct Play {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    effort: Effort,
    /// Who makes the first move
    #[arg(long, ignore_case = true)]
    first: Option<Side>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Human,
    Computer,
}

impl Play {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        self.setup.dispatch(&self, resources)
    }

    /// Settles what the flags leave open. `None` means that the human left.
    fn arrange<G: Playable>(&self, seed: u64) -> Result<Option<(G, Limits, Side)>, Failure> {
        let asks = self.setup.game == Name::Maxit;
        let mut setup = self.setup.clone();
        if asks && setup.position.is_none() && setup.size.is_none() {
            let Some(size) = ask("Board size (1 to 10)?", parse_maxit_size)? else {
                return Ok(None);
            };
            setup.size = Some(size.to_string());
        }
        let start = setup.start(seed)?;
        let limits = match self.effort.limits() {
            Limits::NONE if asks => ask("Depth of the game tree?", parse_depth)?.map(Limits::depth),
            Limits::NONE => Some(Limits::time(Duration::from_secs(1))),
            limits => Some(limits),
        };
        let first = match self.first {
            None if asks && limits.is_some() => ask("Do you go first (y or n)?", parse_first)?,
            first => first.or(Some(Side::Human)),
        };
        Ok(limits
            .zip(first)
            .map(|(limits, first)| (start, limits, first)))
    }
}

fn parse_first(answer: &str) -> Result<Side, String> {
    match &*answer.to_lowercase() {
        "y" | "yes" => Ok(Side::Human),
        "n" | "no" => Ok(Side::Computer),
        _ => Err("the answer is y or n".to_owned()),
    }
}

impl Job for Play {
    fn run_on<G: Playable>(&self, resources: &Resources) -> Result<(), Failure> {
        let seed = self.setup.seed_or_new();
        let Some((start, limits, first)) = self.arrange::<G>(seed)? else {
            return Ok(say("Goodbye.")?);
        };
        say(format_args!(
            "Seed {seed}: replay this game with --seed {seed}."
        ))?;
        say(format_args!("A move is {}.", G::MOVE))?;
        say("You can also type hint, undo, moves or quit.")?;
        let mut table = Table {
            human: match first {
                Side::Human => start.side_to_move(),
                Side::Computer => start.side_to_move().other(),
            },
            record: Record::new(start)?,
            engine: engine(resources, Some(seed)),
            limits,
            resources,
        };
        table.play()
    }
}

enum Command<M> {
    Move(M),
    Hint,
    Undo,
    List,
}

/// A game in progress.
struct Table<'a, G: Game> {
    record: Record<G>,
    human: Player,
    engine: Engine,
    limits: Limits,
    resources: &'a Resources,
}

impl<G: Playable> Table<'_, G> {
    fn play(&mut self) -> Result<(), Failure> {
        loop {
            self.show()?;
            match self.record.status().turn() {
                None => return self.announce_result(),
                Some(mover) if mover != self.human => self.computer_moves()?,
                Some(_) if self.human_moves()? => {}
                Some(_) => return Ok(say("Goodbye.")?),
            }
        }
    }

    fn show(&self) -> Result<(), Failure> {
        let game = self.record.position();
        let [you, computer] = [self.human, self.human.other()].map(|player| {
            let side = G::SIDES.map(|sides| format!(" ({})", sides[player.index()]));
            let points = game
                .standings()
                .map(|points| format!(" {}", points[player.index()]));
            side.unwrap_or_default() + &points.unwrap_or_default()
        });
        write!(anstream::stdout(), "\n{}", game.picture())?;
        if !you.is_empty() {
            say(format_args!("You{you}, computer{computer}"))?;
        }
        Ok(game.remark().map_or(Ok(()), say)?)
    }

    fn computer_moves(&mut self) -> Result<(), Failure> {
        let (chosen, outlook) = self.think()?;
        say(format_args!("The computer plays {chosen} ({outlook})."))?;
        Ok(self.record.play(chosen)?)
    }

    /// Takes commands until the position changes, and says whether the human is still there.
    fn human_moves(&mut self) -> Result<bool, Failure> {
        loop {
            let read = |text: &str| match &*text.to_lowercase() {
                "hint" => Ok(Command::Hint),
                "undo" => Ok(Command::Undo),
                "moves" | "help" | "?" | "" => Ok(Command::List),
                _ => (self.record.position().parse_move(text))
                    .map(Command::Move)
                    .map_err(|error| error.to_string()),
            };
            match ask("Your move?", read)? {
                None => return Ok(false),
                Some(Command::Move(chosen)) => break self.record.play(chosen)?,
                Some(Command::Undo) if self.undo() => break say("Your last move is taken back.")?,
                Some(Command::Undo) => say("You have no move to take back.")?,
                Some(Command::List) => {
                    let moves = spaced(&self.record.moves());
                    say(format_args!("Type hint, undo, quit, or one of: {moves}"))?;
                }
                Some(Command::Hint) => {
                    let (chosen, outlook) = self.think()?;
                    say(format_args!("Hint: {chosen} ({outlook})."))?;
                }
            }
        }
        Ok(true)
    }

    /// Goes back to the human's last turn, if there was one.
    fn undo(&mut self) -> bool {
        let was_human = |game: &G| game.status().turn() == Some(self.human);
        let Some(turn) = self.record.history().iter().rposition(was_human) else {
            return false;
        };
        while self.record.played().len() > turn {
            self.record.undo();
        }
        true
    }

    /// The best move for whoever is to move, and its value in words.
    fn think(&mut self) -> Result<(G::Move, String), Failure> {
        let computer = self.human.other();
        let search = (self.engine.analyse(self.record.position()))
            .history(self.record.history())
            .limits(self.limits);
        let search = on_threads(search, self.resources);
        let analysis = metered(None, |bar| {
            let report = |so_far: &Analysis<G::Move>| {
                let (best, outlook) = (spaced(&so_far.line()[..1]), outlook(so_far, computer));
                bar.set_message(format!("Ctrl-C settles for {best} ({outlook})"));
            };
            interrupt::watch(|cancel| search.cancel_with(cancel).on_progress(report).run())
        })?;
        let best = analysis.best_move().expect("the game is not over");
        Ok((best, outlook(&analysis, computer)))
    }

    fn announce_result(&self) -> Result<(), Failure> {
        let result = self
            .record
            .result()
            .unwrap_or(Value::DRAW)
            .seen_by(self.human);
        let by = result
            .margin()
            .map(|margin| format!(" by {}", margin.abs()));
        let by = by.unwrap_or_default();
        Ok(say(match result.outcome() {
            Outcome::Win => format!("You win{by}."),
            Outcome::Loss => format!("The computer wins{by}."),
            Outcome::Draw => "It is a draw.".to_owned(),
        })?)
    }
}

/// The computer is Max: values are always from its side.
fn outlook<M>(analysis: &Analysis<M>, computer: Player) -> String {
    let value = analysis.value_for(computer);
    if analysis.is_exact() {
        format!("computer's value: {value}, exact")
    } else {
        format!("computer's value: {value} at depth {}", analysis.depth())
    }
}
