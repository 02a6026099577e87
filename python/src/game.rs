//! Any game, bundled or written in Python, and the work that can be done on it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use menace::game::{Actor, AsGame};
use menace::games::Chess;
use menace::games::chess::Variant;
use menace::search::{ArenaError, Level, Limits};
use menace_runtime::arguments::numbers::parse_depth;
use menace_runtime::arguments::variants::{only_name, parse_variants, variant_in, with_pieces};
use menace_runtime::games::entrant::{Entrant, THINKING_TIME, parse_hypotheses, parse_level};
use menace_runtime::games::{
    AnyGame, GAMES, Host, Match, ModelFile, Setup, Solver, Thinking, Training,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::error::{guarded, in_argument};
use crate::job::Job;
use crate::own_game::{self, Description};
use crate::piece::plain;

#[pyfunction]
pub(crate) fn game_names() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.names[0]).collect()
}

#[pyfunction]
pub(crate) fn variant_names() -> Vec<&'static str> {
    Variant::NAMES.to_vec()
}

/// Games, the payoff and the Elo.
type CurvePoint = (u64, f64, Option<f64>);

/// The games that a model has learnt from, and its curve.
#[pyfunction]
pub(crate) fn read_curve(model: &[u8]) -> PyResult<(u64, Vec<CurvePoint>)> {
    guarded(|| {
        let (games, curve) = menace::learn::read_curve(model)?;
        Ok((
            games,
            curve
                .iter()
                .map(|it| (it.games(), it.payoff(), it.elo()))
                .collect(),
        ))
    })
}

/// A bundled game's rules, read once for all of its positions.
#[pyclass(frozen, module = "menace._native")]
pub(crate) struct Rules(pub(crate) Setup);

#[pymethods]
impl Rules {
    /// `variants` holds a file of them.
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the fields of a tuple")]
    fn new(
        game: String,
        size: Option<String>,
        goal: Option<u32>,
        players: Option<usize>,
        piece: Vec<String>,
        variant: Option<String>,
        variants: Option<&[u8]>,
        armies: Option<&str>,
    ) -> PyResult<Self> {
        guarded(|| {
            let setup = Setup {
                game,
                size,
                goal,
                players,
                variant,
                piece,
                ..Setup::default()
            };
            if let Some(bytes) = variants {
                let file = parse_variants(bytes).context("cannot read the variants")?;
                let name = setup.variant.as_deref().or(only_name(&file));
                let variant = with_pieces(variant_in(&file, name)?, &setup.piece)?;
                setup
                    .chess_rules
                    .get_or_init(|| (name.unwrap_or("chess").to_owned(), variant));
            }
            Ok(Self(match armies {
                Some(armies) => setup.with_armies(armies)?,
                None => setup,
            }))
        })
    }

    fn open(&self, position: Option<&str>, seed: u64) -> PyResult<Game> {
        guarded(|| Ok(Game(self.0.open(position, seed)?.into())))
    }
}

/// A position with the moves that led to it. It never changes.
#[pyclass(frozen, module = "menace._native")]
pub(crate) struct Game(Arc<dyn AnyGame>);

/// A depth, seconds and nodes.
type LimitArguments = (Option<String>, Option<f64>, Option<u64>);

fn limits((depth, seconds, nodes): LimitArguments) -> anyhow::Result<Limits> {
    let depth = in_argument("depth", depth.as_deref().map(parse_depth).transpose())?;
    let time = seconds.map(Duration::try_from_secs_f64).transpose()?;
    let each = [
        depth.map(Limits::depth),
        time.map(Limits::time),
        nodes.map(Limits::nodes),
    ];
    Ok(each.into_iter().flatten().fold(Limits::NONE, Limits::and))
}

/// Games, plies of opening, a sequential test and a seed.
type MatchArguments = (usize, Option<u32>, Option<String>, u64);

fn terms((games, opening, sprt, seed): MatchArguments) -> anyhow::Result<Match> {
    let sprt = in_argument("sprt", sprt.as_deref().map(parse_hypotheses).transpose())?;
    Ok(Match {
        games,
        opening,
        sprt,
        seed,
    })
}

#[pymethods]
impl Game {
    /// A game that is written in Python, for the work of `job`.
    #[staticmethod]
    fn own(job: &Job, start: Bound<'_, PyAny>, description: Description) -> PyResult<Self> {
        guarded(|| Ok(Self(own_game::open(job, start, description)?.into())))
    }

    fn name(&self) -> PyResult<String> {
        guarded(|| Ok(self.0.name()))
    }

    /// The seat to move, and the payoffs. With neither, chance moves.
    fn status(&self) -> PyResult<(Option<usize>, Option<Vec<f64>>)> {
        guarded(|| Ok((self.0.actor().seat(), self.0.payoffs())))
    }

    fn moves(&self) -> PyResult<Vec<String>> {
        guarded(|| Ok(self.0.moves()))
    }

    fn weights(&self) -> PyResult<Option<Vec<u32>>> {
        guarded(|| Ok((self.0.actor() == Actor::Chance).then(|| self.0.weights())))
    }

    fn played(&self) -> PyResult<Vec<String>> {
        guarded(|| Ok(self.0.played()))
    }

    fn points(&self) -> PyResult<Option<Vec<i64>>> {
        guarded(|| Ok(self.0.points()))
    }

    fn play(&self, moves: Vec<String>) -> PyResult<Self> {
        guarded(|| {
            let mut game = self.0.duplicate();
            moves.iter().try_for_each(|text| game.play(text))?;
            Ok(Self(game.into()))
        })
    }

    fn undo(&self) -> PyResult<Self> {
        guarded(|| {
            let mut game = self.0.duplicate();
            anyhow::ensure!(game.undo(), "no move has been played");
            Ok(Self(game.into()))
        })
    }

    /// The same, for a match in which the other side begins half of the games.
    fn sharing_first_move(&self) -> PyResult<Self> {
        guarded(|| {
            let mut game = self.0.duplicate();
            game.share_first_move()?;
            Ok(Self(game.into()))
        })
    }

    fn spelling(&self, text: &str) -> PyResult<String> {
        guarded(|| Ok(self.0.spelling(text)?))
    }

    /// As text, and as SVG if it has a board.
    fn draw(&self) -> PyResult<(String, Option<String>)> {
        guarded(|| {
            let (diagram, remark) = (self.0.diagram(), self.0.remark().unwrap_or_default());
            Ok((
                plain(&format!("{diagram}{remark}")),
                diagram.to_svg(&self.0.name()),
            ))
        })
    }

    fn pgn(&self, tags: Vec<(String, String)>) -> PyResult<String> {
        let tags: Vec<_> = tags
            .iter()
            .map(|(name, value)| (&**name, &**value))
            .collect();
        guarded(|| Ok(self.chess()?.to_pgn(&tags)))
    }

    fn fen(&self) -> PyResult<String> {
        guarded(|| Ok(self.chess()?.position().to_string()))
    }

    fn is_check(&self) -> PyResult<bool> {
        guarded(|| Ok(self.chess()?.position().is_check()))
    }

    fn solve(
        &self,
        py: Python<'_>,
        job: &Job,
        within: LimitArguments,
        aims: (bool, bool),
        model: Option<&[u8]>,
    ) -> PyResult<String> {
        let (model, (all_moves, outcome_only)) = (model.map(ModelFile::from_bytes), aims);
        self.run(py, job, move |game, host| {
            let limits = limits(within)?;
            let mut solver = Solver {
                limits,
                all_moves,
                outcome_only,
                model,
                ..Solver::default()
            };
            Ok(json!(game.solve(&mut solver, host)?).to_string())
        })
    }

    fn search(
        &self,
        py: Python<'_>,
        job: &Job,
        within: LimitArguments,
        level: Option<String>,
        model: Option<&[u8]>,
        seed: u64,
    ) -> PyResult<String> {
        let model = model.map(ModelFile::from_bytes);
        self.run(py, job, move |game, host| {
            let level = in_argument("level", level.as_deref().map(parse_level).transpose())?;
            let limits = Some(limits(within)?).filter(|&limits| limits != Limits::NONE);
            let thinking = Thinking {
                limits: limits.unwrap_or(Limits::time(THINKING_TIME)),
                level: level.unwrap_or(Level::FULL_STRENGTH),
                model,
                seed,
            };
            Ok(json!(game.search(&thinking, host)?).to_string())
        })
    }

    /// Each player is as the command names it, with any model.
    fn arena(
        &self,
        py: Python<'_>,
        job: &Job,
        players: [(String, Option<Vec<u8>>); 2],
        arguments: MatchArguments,
    ) -> PyResult<(String, String)> {
        self.run(py, job, move |game, host| {
            let [one, other] = players.map(|(name, model)| {
                let mut entrant: Entrant = in_argument("player", name.parse())?;
                entrant.model = model
                    .as_deref()
                    .map(ModelFile::from_bytes)
                    .or(entrant.model);
                anyhow::Ok(entrant)
            });
            let report = game.arena(&terms(arguments)?, [&one?, &other?], host)?;
            Ok((json!(report).to_string(), report.to_string()))
        })
    }

    fn balance(
        &self,
        py: Python<'_>,
        job: &Job,
        strengths: Vec<u64>,
        model: Option<&[u8]>,
        arguments: MatchArguments,
    ) -> PyResult<Vec<(String, String)>> {
        let model = model.map(ModelFile::from_bytes);
        self.run(py, job, move |game, host| {
            let mut reports = Vec::new();
            let played = game.balance(
                &terms(arguments)?,
                &strengths,
                model.as_ref(),
                host,
                &mut |report| {
                    reports.push((json!(report).to_string(), report.words));
                    Ok(())
                },
            );
            match played {
                Err(error)
                    if !matches!(error.downcast_ref(), Some(ArenaError::Cancelled { .. })) =>
                {
                    Err(error)
                }
                _ => Ok(reports),
            }
        })
    }

    /// The model's file.
    fn learn(
        &self,
        py: Python<'_>,
        job: &Job,
        budget: (Option<f64>, Option<u64>),
        earlier: Option<&[u8]>,
        seed: u64,
    ) -> PyResult<Vec<u8>> {
        let (earlier, (seconds, games)) = (earlier.map(ModelFile::from_bytes), budget);
        self.run(py, job, move |game, host| {
            let time = seconds.map(Duration::try_from_secs_f64).transpose()?;
            let training = Training {
                time,
                games,
                seed,
                earlier,
            };
            Ok(game.learn(&training, host, &mut |_| ())?.bytes)
        })
    }
}

impl Game {
    fn chess(&self) -> anyhow::Result<&menace::game::Record<Chess>> {
        (self.0.record::<Chess, AsGame>()).context("the game is not chess")
    }

    fn run<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        &self,
        py: Python<'_>,
        job: &Job,
        work: impl FnOnce(&dyn AnyGame, &dyn Host) -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let game = Arc::clone(&self.0);
        job.run(py, move |state| work(&*game, &**state))
    }
}
