//! One type for every game.

use std::any::Any;
use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context, bail};
use menace::game::{Actor, AsGame, AsGeneralGame, GeneralGame, Record};
use menace::games::{Notation, ParseError};
use menace::prelude::*;

use super::entrant::Entrant;
use super::perft::Divide;
use super::{
    BalanceReport, Diagram, Host, Learnt, Match, MatchReport, ModelFile, Playable, Seating, Setup,
    Solver, Thinking, Training, Verdict,
};

/// Any listed game, with its moves so far.
pub trait AnyGame: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyGame>;

    /// The position that it started from, and the moves since.
    fn name(&self) -> String;

    fn seats(&self) -> usize;

    /// The seat to move, or that would be if the game were not over.
    fn seat_to_move(&self) -> usize;

    fn actor(&self) -> Actor;

    /// What each seat gets, once the game is over.
    fn payoffs(&self) -> Option<Vec<f64>>;

    /// The legal moves, as they are typed.
    fn moves(&self) -> Vec<String>;

    /// How likely each of chance's [`moves`](Self::moves) is, against the others.
    fn weights(&self) -> Vec<u32>;

    fn played(&self) -> Vec<String>;

    /// A move as the game's players write it, such as in SAN.
    fn spelling(&self, text: &str) -> Result<String, ParseError>;

    /// Takes the last move back, if there is one.
    fn undo(&mut self) -> bool;

    fn diagram(&self) -> Diagram;

    /// What a player should be told beside the diagram.
    fn remark(&self) -> Option<String>;

    /// In a scored game, each seat's points.
    fn points(&self) -> Option<Vec<i64>>;

    /// Whether its start came from the seed.
    fn is_dealt(&self) -> bool;

    /// What the players are after, and what they type.
    fn introduction(&self) -> String;

    /// Makes a move as it is typed.
    fn play(&mut self, text: &str) -> Result<(), ParseError>;

    fn to_pgn(&self, humans: &[usize]) -> Option<String>;

    /// Plays on, in the dialogue of the console.
    fn play_at_console(
        &mut self,
        seating: &Seating,
        host: &dyn Host,
        input: &mut dyn Iterator<Item = io::Result<String>>,
        output: &mut dyn Write,
    ) -> anyhow::Result<()>;

    fn solve(&self, solver: &mut Solver, host: &dyn Host) -> anyhow::Result<Verdict>;

    /// What the computer would play.
    fn search(&self, thinking: &Thinking, host: &dyn Host) -> anyhow::Result<Verdict>;

    /// The number of sequences of `depth` moves. `divide` is told that after each first move.
    fn perft(
        &self,
        depth: u32,
        divide: Option<&mut Divide<'_>>,
        host: &dyn Host,
    ) -> anyhow::Result<u64>;

    fn arena(
        &self,
        terms: &Match,
        players: [&Entrant; 2],
        host: &dyn Host,
    ) -> anyhow::Result<MatchReport>;

    /// Gives `keep` the model so far at each point of the curve.
    fn learn(
        &self,
        training: &Training,
        host: &dyn Host,
        keep: &mut (dyn FnMut(&Learnt) + Send),
    ) -> anyhow::Result<Learnt>;

    /// Has the other side begin half of the games of any match from here.
    fn share_first_move(&mut self) -> anyhow::Result<()>;

    /// Tells `report` of each strength as soon as it has been played. If the host cancels, the error
    /// is `ArenaError::Cancelled`.
    fn balance(
        &self,
        terms: &Match,
        strengths: &[u64],
        model: Option<&ModelFile>,
        host: &dyn Host,
        report: &mut dyn FnMut(BalanceReport) -> io::Result<()>,
    ) -> anyhow::Result<()>;
}

impl dyn AnyGame {
    /// The game, if it is a `G`.
    pub fn record<G: Playable<K>, K: 'static>(&self) -> Option<&Record<G, K>> {
        let game: &Typed<G, K> = (self as &dyn Any).downcast_ref()?;
        Some(&game.record)
    }
}

/// A game whose type is known.
pub(super) struct Typed<G: Playable<K>, K> {
    pub(super) setup: Arc<Setup>,
    pub(super) record: Record<G, K>,
    start_text: String,
    is_dealt: bool,
    /// Where half of a match's games start, if not here.
    pub(super) other_start: Option<G>,
}

pub(super) fn open<G: Kind<K>, K: Clone + 'static>(
    setup: &Setup,
    text: Option<&str>,
    seed: u64,
) -> anyhow::Result<Box<dyn AnyGame>> {
    erase(G::set_up(setup, text, seed)?, setup, text)
}

/// A front end's own game, which is not in the list.
pub fn erase_game<G>(start: G) -> anyhow::Result<Box<dyn AnyGame>>
where
    G: Notation<Move: std::hash::Hash + Send + Sync> + Playable<Move = <G as Game>::Move>,
{
    erase(start, &Setup::default(), None)
}

pub fn erase_general_game<G>(start: G) -> anyhow::Result<Box<dyn AnyGame>>
where
    G: GeneralGame<Move: std::fmt::Display>
        + Playable<AsGeneralGame, Move = <G as GeneralGame>::Move>,
{
    erase(start, &Setup::default(), None)
}

fn erase<G: Kind<K>, K: Clone + 'static>(
    start: G,
    setup: &Setup,
    text: Option<&str>,
) -> anyhow::Result<Box<dyn AnyGame>> {
    Ok(Box::new(Typed {
        setup: Arc::new(setup.clone()),
        start_text: text.map_or_else(|| start.start_text(), |text| text.trim().to_owned()),
        is_dealt: G::IS_DEALT && text.is_none(),
        other_start: None,
        record: Record::new(start)?,
    }))
}

/// What differs between the two kinds of game.
pub(super) trait Kind<K>: Playable<K> {
    /// A move in a game that goes on.
    fn read_move(&self, text: &str) -> Result<Self::Move, ParseError>;

    fn solve(
        game: &Typed<Self, K>,
        solver: &mut Solver,
        host: &dyn Host,
    ) -> anyhow::Result<Verdict>;

    fn perft(&self, _depth: u32, _: Option<&mut Divide<'_>>, _: &dyn Host) -> anyhow::Result<u64> {
        bail!("this command is only for games without chance")
    }

    /// An engine that judges by the score alone.
    fn by_score<'a>(_: Limits) -> Option<Contestant<'a, Self, K>> {
        None
    }
}

/// A playable [`Game`].
pub(super) trait PlayableGame:
    Notation<Move: std::hash::Hash + Send + Sync> + Playable<AsGame, Move = <Self as Game>::Move>
{
}

impl<G> PlayableGame for G where
    G: Notation<Move: std::hash::Hash + Send + Sync> + Playable<AsGame, Move = <G as Game>::Move>
{
}

impl<G: PlayableGame> Kind<AsGame> for G {
    fn read_move(&self, text: &str) -> Result<<G as Game>::Move, ParseError> {
        self.parse_move(text)
    }

    fn solve(
        game: &Typed<G, AsGame>,
        solver: &mut Solver,
        host: &dyn Host,
    ) -> anyhow::Result<Verdict> {
        solver.find_value(game, host)
    }

    fn perft(
        &self,
        depth: u32,
        divide: Option<&mut Divide<'_>>,
        host: &dyn Host,
    ) -> anyhow::Result<u64> {
        super::perft::count(self, depth, divide, host)
    }

    fn by_score<'a>(limits: Limits) -> Option<Contestant<'a, G>> {
        Some(Contestant::engine_with(limits, G::score))
    }
}

impl<G> Kind<AsGeneralGame> for G
where
    G: GeneralGame<Move: std::fmt::Display>
        + Playable<AsGeneralGame, Move = <G as GeneralGame>::Move>,
{
    fn read_move(&self, text: &str) -> Result<<G as GeneralGame>::Move, ParseError> {
        let mut legal = Vec::new();
        self.moves(&mut legal);
        let named = legal
            .into_iter()
            .find(|one| one.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| ParseError::bad_move(text, "it is not a legal move"))
    }

    fn solve(
        game: &Typed<G, AsGeneralGame>,
        solver: &mut Solver,
        host: &dyn Host,
    ) -> anyhow::Result<Verdict> {
        solver.find_payoffs(game.record.position(), game.name(), host)
    }
}

impl<G: Kind<K>, K: 'static> Typed<G, K> {
    fn read_move(&self, text: &str) -> Result<G::Move, ParseError> {
        if self.record.actor() == Actor::Nobody {
            return Err(ParseError::bad_move(text, "the game is over"));
        }
        self.record.position().read_move(text)
    }

    /// A match's start for each seed. A dealt game is dealt anew.
    pub(super) fn starts(&self) -> anyhow::Result<impl Fn(u64) -> G + Sync> {
        let (setup, position, is_dealt) = (
            &self.setup,
            self.record.position(),
            self.is_dealt && self.record.played().is_empty(),
        );
        (self.record.actor() != Actor::Nobody)
            .then_some(())
            .context("the game is over before the first move")?;
        Ok(move |seed| {
            let dealt = is_dealt.then(|| G::set_up(setup, None, seed).ok());
            dealt.flatten().unwrap_or_else(|| position.clone())
        })
    }
}

impl<G: Kind<K>, K: Clone + 'static> AnyGame for Typed<G, K> {
    fn duplicate(&self) -> Box<dyn AnyGame> {
        Box::new(Self {
            setup: Arc::clone(&self.setup),
            record: self.record.clone(),
            start_text: self.start_text.clone(),
            is_dealt: self.is_dealt,
            other_start: None,
        })
    }

    fn name(&self) -> String {
        let name = match self.record.played() {
            [] => return self.start_text.clone(),
            moves => format!(
                "{} moves {}",
                self.start_text,
                super::verdict::spaced(moves)
            ),
        };
        name.trim().to_owned()
    }

    fn seats(&self) -> usize {
        self.record.position().seats_and_range().0
    }

    fn seat_to_move(&self) -> usize {
        let loser = || usize::from(self.record.result() > Some(Value::DRAW));
        let seat = self.record.actor().seat();
        (seat.or(self.record.position().next_seat())).unwrap_or_else(loser)
    }

    fn actor(&self) -> Actor {
        self.record.actor()
    }

    fn payoffs(&self) -> Option<Vec<f64>> {
        self.record.payoffs()
    }

    fn moves(&self) -> Vec<String> {
        self.record
            .moves()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    fn weights(&self) -> Vec<u32> {
        let (position, moves) = (self.record.position(), self.record.moves());
        moves.iter().map(|it| position.weight_of(it)).collect()
    }

    fn played(&self) -> Vec<String> {
        self.record
            .played()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    fn spelling(&self, text: &str) -> Result<String, ParseError> {
        let chosen = self.read_move(text)?;
        let spelling = self.record.position().other_spelling(&chosen);
        Ok(spelling.unwrap_or_else(|| chosen.to_string()))
    }

    fn undo(&mut self) -> bool {
        self.record.undo().is_some()
    }

    fn diagram(&self) -> Diagram {
        self.record.position().diagram()
    }

    fn remark(&self) -> Option<String> {
        self.record.position().remark()
    }

    fn points(&self) -> Option<Vec<i64>> {
        let position = self.record.position();
        (0..self.seats())
            .map(|seat| position.points_of(seat))
            .collect()
    }

    fn is_dealt(&self) -> bool {
        self.is_dealt && self.record.played().is_empty()
    }

    fn introduction(&self) -> String {
        let aim = self.record.position().aim().map(|aim| aim + "\n");
        format!("{}A move is {}.", aim.unwrap_or_default(), G::MOVE)
    }

    fn play(&mut self, text: &str) -> Result<(), ParseError> {
        let chosen = self.read_move(text)?;
        (self.record.play(chosen)).map_err(|error| ParseError::bad_move(text, error.to_string()))
    }

    fn to_pgn(&self, humans: &[usize]) -> Option<String> {
        G::to_pgn(&self.record, &self.setup, humans)
    }

    fn play_at_console(
        &mut self,
        seating: &Seating,
        host: &dyn Host,
        input: &mut dyn Iterator<Item = io::Result<String>>,
        output: &mut dyn Write,
    ) -> anyhow::Result<()> {
        seating.play(&mut self.record, host, input, output)
    }

    fn solve(&self, solver: &mut Solver, host: &dyn Host) -> anyhow::Result<Verdict> {
        G::solve(self, solver, host)
    }

    fn search(&self, thinking: &Thinking, host: &dyn Host) -> anyhow::Result<Verdict> {
        thinking.search(self, host)
    }

    fn perft(
        &self,
        depth: u32,
        divide: Option<&mut Divide<'_>>,
        host: &dyn Host,
    ) -> anyhow::Result<u64> {
        self.record.position().perft(depth, divide, host)
    }

    fn arena(
        &self,
        terms: &Match,
        players: [&Entrant; 2],
        host: &dyn Host,
    ) -> anyhow::Result<MatchReport> {
        terms.hold(self, players, host)
    }

    fn learn(
        &self,
        training: &Training,
        host: &dyn Host,
        keep: &mut (dyn FnMut(&Learnt) + Send),
    ) -> anyhow::Result<Learnt> {
        training.run(self.starts()?, host, keep)
    }

    fn share_first_move(&mut self) -> anyhow::Result<()> {
        self.other_start = Some(self.record.position().with_other_mover()?);
        Ok(())
    }

    fn balance(
        &self,
        terms: &Match,
        strengths: &[u64],
        model: Option<&ModelFile>,
        host: &dyn Host,
        report: &mut dyn FnMut(BalanceReport) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let mut opponent = Opponent::new();
        if let Some(model) = model {
            opponent = opponent.evaluator(model.evaluator(self.record.position())?);
        }
        let arena = terms.arena(self, 0, host)?;
        host.watched(|cancel| {
            for balance in arena.cancel_with(cancel).balance_of(opponent, strengths) {
                report(BalanceReport::new(&balance?))?;
            }
            Ok(())
        })
    }
}
