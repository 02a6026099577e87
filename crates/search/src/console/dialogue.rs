//! What the console says and asks.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use menace_base::sort::sort_by_key;

use super::{Console, ConsoleError, SaveError};
use crate::game::{Actor, GameError, Outcome, Record, Rules, Value};
use crate::search::{Analysis, Level, at_random};

type Think<'a, G, K> =
    dyn FnMut(&Record<G, K>, Level) -> Result<Analysis<<G as Rules<K>>::Move>, GameError> + 'a;

/// One game at a console.
pub(super) struct Dialogue<'a, 'c, G: Rules<K>, K> {
    pub(super) console: &'a Console<'c, G, K>,
    pub(super) record: &'a mut Record<G, K>,
    pub(super) think: &'a mut Think<'a, G, K>,
    pub(super) input: &'a mut dyn Iterator<Item = io::Result<String>>,
    pub(super) output: &'a mut dyn Write,
    /// Where the game is kept.
    pub(super) file: Option<PathBuf>,
}

impl<G: Rules<K>, K> Dialogue<'_, '_, G, K> {
    pub(super) fn run(mut self) -> Result<(), ConsoleError> {
        let (console, spec) = (self.console, self.record.spec);
        (console.humans.iter()).try_for_each(|&seat| spec.check_seat(seat))?;
        if let Some(path) = self.file.clone() {
            self.resume(&path)
                .map_err(|error| ConsoleError::Save { path, error })?;
        }
        let mut dice = ChaCha8Rng::seed_from_u64(console.seed);
        // A game that goes on must not get its first rolls again.
        dice.set_stream(self.record.played().len() as u64);
        self.say("You can also type hint, undo, moves or quit.")?;
        loop {
            if self.record.actor() != Actor::Chance {
                let picture = (console.picture)(self.record.position());
                self.say(&format!("\n{}", picture.trim_end_matches('\n')))?;
            }
            match self.record.actor() {
                Actor::Nobody => return self.say(&self.verdict()),
                Actor::Chance => {
                    let outcome = at_random(self.record, &mut dice)?;
                    self.say(&format!("Chance gives {}.", self.name(&outcome)))?;
                    self.record.play_legal(outcome)?;
                }
                Actor::Seat(seat) if console.humans.contains(&seat) => {
                    if !self.human_moves(seat)? {
                        return self.say("Goodbye.");
                    }
                }
                Actor::Seat(seat) => self.computer_moves(seat)?,
            }
            // The game goes on, and the next move tries again.
            if let Some(Err(error)) =
                (self.file.as_ref()).map(|path| console.save(path, self.record))
            {
                self.say(&format!("The game could not be saved: {error}."))?;
            }
        }
    }

    /// Goes on from the file, and finds out before the first move whether it can be written.
    fn resume(&mut self, path: &Path) -> Result<(), SaveError> {
        if let Some(loaded) = self.console.load(path, self.record)? {
            *self.record = loaded;
        }
        self.console.save(path, self.record)
    }

    fn say(&mut self, text: &str) -> Result<(), ConsoleError> {
        Ok(writeln!(self.output, "{text}")?)
    }

    fn name(&self, chosen: &G::Move) -> String {
        (self.console.write)(self.record.position(), chosen)
    }

    /// A move for the seat whose turn it is, and what it is worth to that seat, in words.
    fn think(&mut self, level: Level) -> Result<(G::Move, String), GameError> {
        // Among dice, a move that is the only one comes often, and needs no more than a glance.
        let is_plain = !G::HAS_VALUES && self.record.moves().len() == 1;
        let analysis = (self.think)(self.record, if is_plain { Level::BEGINNER } else { level })?;
        let (chosen, value) = (
            analysis.best_move().ok_or(GameError::NoMoves)?,
            analysis.value(),
        );
        let worth = match (analysis.win_chance(), analysis.candidates().first()) {
            (Some(_), _) if value.plies().is_some() && !analysis.is_exact() => {
                return Ok((chosen, value.to_string()));
            }
            (Some(chance), _) if !analysis.is_exact() => {
                return Ok((chosen, format!("{:.0}% to win", 100.0 * chance)));
            }
            (_, Some(best)) if !G::HAS_VALUES => format!("{:.3}", best.payoff()),
            _ => value.to_string(),
        };
        Ok(if analysis.is_exact() {
            (chosen, format!("{worth}, exact"))
        } else {
            (chosen, format!("{worth} at depth {}", analysis.depth()))
        })
    }

    fn computer_moves(&mut self, seat: usize) -> Result<(), ConsoleError> {
        let (chosen, outlook) = self.think(self.console.level)?;
        let place = (self.record.spec.seats > 2).then(|| format!(" for player {}", seat + 1));
        let (name, place) = (self.name(&chosen), place.unwrap_or_default());
        self.say(&format!(
            "The computer plays {name}{place} (computer's value: {outlook})."
        ))?;
        Ok(self.record.play(chosen)?)
    }

    /// Takes commands until the position changes, and says whether the person is still there.
    fn human_moves(&mut self, seat: usize) -> Result<bool, ConsoleError> {
        let legal = self.record.moves();
        let mut names: Vec<_> = legal.iter().map(|one| self.name(one)).collect();
        sort_by_key(&mut names, |name| (name.len(), name.clone()));
        loop {
            match self.console.humans[..] {
                [_] => write!(self.output, "Your move? ")?,
                _ => write!(self.output, "Player {}, your move? ", seat + 1)?,
            }
            self.output.flush()?;
            let line = match self.input.next() {
                None => return self.say("").map(|()| false),
                Some(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    self.say(&format!("Sorry, {error}."))?;
                    continue;
                }
                Some(line) => line?,
            };
            let text = line.trim();
            let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            // A game's own move wins over a command of the same name.
            let command = (!names.iter().any(|name| name == text)).then(|| word.to_lowercase());
            let answer = match (command.as_deref(), rest.trim()) {
                (Some("quit" | "q" | "exit"), "") => return Ok(false),
                (Some("undo"), "") if self.undo() => {
                    let whose = if self.console.humans.len() == 1 {
                        "Your"
                    } else {
                        "The"
                    };
                    return self
                        .say(&format!("{whose} last move is taken back."))
                        .map(|()| true);
                }
                (Some("undo"), "") => "You have no move to take back.".to_owned(),
                (Some("hint"), "") => {
                    let (chosen, outlook) = self.think(Level::FULL_STRENGTH)?;
                    format!("Hint: {} (your value: {outlook}).", self.name(&chosen))
                }
                (Some("moves" | "help" | "?" | ""), "") => {
                    format!("Type hint, undo, quit, or one of: {}", names.join(" "))
                }
                (Some("save"), file) if self.console.title.is_some() => self.save_as(file),
                _ => match self.read_move(text, &legal) {
                    Ok(chosen) => return Ok(self.record.play_legal(chosen).map(|()| true)?),
                    Err(reason) => format!("Sorry, {reason}."),
                },
            };
            self.say(&answer)?;
        }
    }

    fn read_move(&self, text: &str, legal: &[G::Move]) -> Result<G::Move, String> {
        let game = self.record.position();
        let chosen = match &self.console.read {
            Some(read) => Some(read(game, text)?).filter(|chosen| legal.contains(chosen)),
            None => self.console.named(game, legal, text).cloned(),
        };
        chosen.ok_or_else(|| format!("`{text}` is not a legal move; type moves for a list"))
    }

    /// Goes back to the last turn of a person, and says whether there was one.
    fn undo(&mut self) -> bool {
        let is_human =
            |actor: &Actor| (actor.seat()).is_some_and(|seat| self.console.humans.contains(&seat));
        let turn = self.record.past_actors().iter().rposition(is_human);
        while turn.is_some_and(|turn| self.record.played().len() > turn) {
            self.record.undo();
        }
        turn.is_some()
    }

    /// The answer to `save FILE`.
    fn save_as(&mut self, file: &str) -> String {
        let path = match (file, &self.file) {
            ("", None) => return "Type save and the name of a new file.".to_owned(),
            ("", Some(path)) => path.clone(),
            _ => PathBuf::from(file),
        };
        if self.file.as_ref() != Some(&path) && path.symlink_metadata().is_ok() {
            return format!("Sorry, {file} exists already.");
        }
        if let Err(error) = self.console.save(&path, self.record) {
            return format!("Sorry, {}.", ConsoleError::Save { path, error });
        }
        format!(
            "The game is saved to {}, now and after every move.",
            self.file.insert(path).display()
        )
    }

    fn verdict(&self) -> String {
        let (spec, humans) = (self.record.spec, &self.console.humans);
        let payoffs = self.record.payoffs().unwrap_or_default();
        let outcome = |seat| spec.outcome(&payoffs, seat).0;
        let margin = self.record.result().and_then(Value::margin);
        let by = margin.map_or(String::new(), |margin| format!(" by {}", margin.abs()));
        match humans.iter().map(|&seat| (outcome(seat), seat)).max() {
            Some((Outcome::Win, _)) if humans.len() == 1 => format!("You win{by}."),
            Some((Outcome::Win, seat)) => format!("Player {} wins{by}.", seat + 1),
            Some((Outcome::Loss, _)) if spec.seats == 1 => "You lose.".to_owned(),
            Some((Outcome::Loss, _)) => format!("The computer wins{by}."),
            Some((Outcome::Draw, _)) if spec.seats == 1 => format!("You get {}.", payoffs[0]),
            Some((Outcome::Draw, _)) => "It is a draw.".to_owned(),
            None => "The game is over.".to_owned(),
        }
    }
}
