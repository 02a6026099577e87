//! `menace arena` and `menace balance`.

use std::path::PathBuf;

use clap::Args;
use menace::search::ArenaError;
use menace_runtime::games::entrant::{Entrant, parse_hypotheses};
use menace_runtime::games::{BalanceReport, Match, ModelFile};
use serde_json::json;

use super::{GameFlags, Terminal, failure};
use crate::failure::Failure;
use crate::resources::Resources;
use crate::terminal::printable;

/// Play two computer players against each other, and estimate the difference in their strength
///
/// A PLAYER is random, depth=4, time=50ms, nodes=100000, level=3, mcts=10000 or mcts=50ms. Add
/// ",eval=score" to depth, time or nodes for an engine that judges by the score alone, and ",selective"
/// for one that follows the likely lines deeper. ",model=FILE" has a player evaluate with a model.
/// Each random opening is played from both sides. The result is that of the first player named.
/// Ctrl-C prints the result so far.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  menace arena connect4 depth=6 mcts=10000\n  \
                        menace arena maxit --size 10 depth=4 depth=4,eval=score --games 600"
)]
pub(crate) struct Arena {
    #[command(flatten)]
    game: GameFlags,
    /// The player whose result is given
    #[arg(value_name = "PLAYER")]
    one: Entrant,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    other: Entrant,
    /// How many games to play [default: 100, or with --sprt at most 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once a sequential test decides between two differences in Elo, such as 0,20
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_hypotheses, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// Random plies that open each pair of games [default: 4, but 2 for hex, 1 for placement, and 0 for maxit, tictactoe and games with chance]
    #[arg(long, value_name = "PLIES")]
    opening: Option<u32>,
    /// Also give the results by seat, the mean payoffs and the length of a game
    #[arg(long)]
    by_seat: bool,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arena {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        let (terminal, game) = (&Terminal::new(resources), self.game.open()?);
        let terms = Match {
            games: self.games.unwrap_or(self.sprt.map_or(100, |_| 100_000)) as usize,
            opening: self.opening,
            sprt: self.sprt,
            seed: self.game.seed.unwrap_or(0),
        };
        let play = || game.arena(&terms, [&self.one, &self.other], terminal);
        let report = terminal.metered(true, play).map_err(failure)?;
        let players = format!("{} against {}", self.one.name, self.other.name);
        terminal.print(&match (self.json, self.by_seat) {
            (true, _) => json!(report).to_string(),
            (false, true) => printable(&format!("{players}: {report:#}")),
            (false, false) => printable(&format!("{players}: {report}")),
        })?;
        if report.is_cut_short {
            Err(Failure::Interrupted)
        } else {
            Ok(())
        }
    }
}

/// Tell whether a game is fair, and whether it rewards thought
///
/// The computer plays itself at several strengths, since the answer changes with strength. Each line
/// gives the first player's share of the points with its 95% interval, the draws, the median length,
/// and the Elo that this strength gains over the one before.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  menace balance hex --size 5\n  menace balance chess --variant los-alamos --games 40\n  \
                  menace balance chess --piece a=archbishop --armies rnbqkbnr,rnbakbnr"
)]
pub(crate) struct Balance {
    #[command(flatten)]
    game: GameFlags,
    /// How many games to play at each strength
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The strengths, as the positions or playouts for each move
    #[arg(long, value_name = "N,N", default_value = "100,1000,10000", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Vec<u64>,
    /// Evaluate with the model in this file
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// For chess, the first ranks of White's army and of Black's: rnbqkbnr,rnbakbnr. They share the first move
    #[arg(long, value_name = "WHITE,BLACK", conflicts_with = "position")]
    armies: Option<String>,
    /// For chess, let Black begin half of the games, so that the result is that of White's army
    #[arg(long)]
    share_first_move: bool,
    /// Print one JSON object for each strength
    #[arg(long)]
    json: bool,
}

impl Balance {
    pub(crate) fn run(mut self, resources: &Resources) -> Result<(), Failure> {
        let (terminal, mut setup) = (&Terminal::new(resources), self.game.setup()?);
        if let Some(armies) = &self.armies {
            setup = setup.with_armies(armies).map_err(Failure::bad_input)?;
        }
        let mut game = self.game.open_in(&setup)?;
        if self.share_first_move || self.armies.is_some() {
            game.share_first_move().map_err(Failure::bad_input)?;
        }
        let terms = Match {
            games: self.games as usize,
            opening: None,
            sprt: None,
            seed: self.game.seed.unwrap_or(0),
        };
        self.nodes.sort_unstable();
        self.nodes.dedup();
        let model = self.model.map(ModelFile::new);
        let mut print = |report: BalanceReport| {
            terminal.print(&if self.json {
                json!(report).to_string()
            } else {
                report.words
            })
        };
        let play = || game.balance(&terms, &self.nodes, model.as_ref(), terminal, &mut print);
        let outcome = terminal.metered(true, play);
        outcome.map_err(|error| match error.downcast_ref() {
            Some(ArenaError::Cancelled { .. }) => Failure::Interrupted,
            _ => failure(error),
        })
    }
}
