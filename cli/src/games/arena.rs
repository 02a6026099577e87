//! `menace arena`.

use std::io::{self, Write};

use anyhow::anyhow;
use clap::Args;
use menace::search::{self, Contestant};
use serde_json::json;

use super::playable::Playable;
use super::{Job, Setup};
use crate::arguments::entrant::{Entrant, Style};
use crate::failure::Failure;
use crate::meter::metered;
use crate::resources::Resources;
use crate::terminal::printable;

/// Play two computer players against each other, and estimate the difference in their strength
///
/// A PLAYER is random, depth=4, time=50ms, nodes=100000 or mcts=10000. Add ",eval=score" to depth,
/// time or nodes for an engine that judges by the score alone. Each random opening is played from
/// both sides. The result is that of the first player named.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  menace arena connect4 depth=6 mcts=10000\n  \
                        menace arena maxit --size 10 depth=4 depth=4,eval=score --games 600"
)]
pub(crate) struct Arena {
    #[command(flatten)]
    setup: Setup,
    /// The player whose result is given
    #[arg(value_name = "PLAYER")]
    one: Entrant,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    other: Entrant,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Random plies that open each pair of games [default: 4, but 0 for maxit and tictactoe]
    #[arg(long, value_name = "PLIES")]
    opening: Option<u32>,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arena {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        self.setup.dispatch(&self, resources)
    }
}

impl Job for Arena {
    fn run_on<G: Playable>(&self, resources: &Resources) -> Result<(), Failure> {
        let seed = self.setup.seed.unwrap_or(0);
        let first: G = self.setup.start(seed)?;
        if first.status().turn().is_none() {
            return Err(Failure::bad_input(anyhow!(
                "the game is over before the first move"
            )));
        }
        let varies = G::IS_DEALT && self.setup.position.is_none();
        let start = |seed| {
            let dealt = varies.then(|| G::fresh(&self.setup, seed).ok());
            dealt.flatten().unwrap_or_else(|| first.clone())
        };
        let [one, other] = [&self.one, &self.other].map(|entrant| match entrant.style {
            Style::Random => Contestant::random(),
            Style::Engine(limits) => Contestant::engine(limits),
            Style::ByScore(limits) => Contestant::engine_with(limits, G::score),
            Style::Mcts(limits) => Contestant::mcts(limits),
        });
        let tally = metered(Some(self.games.into()), |bar| {
            search::Arena::new(start)
                .games(self.games as usize)
                .opening_plies(self.opening.unwrap_or(G::OPENING_PLIES))
                .seed(seed)
                .memory_limit(resources.memory_limit())
                .on_progress(|_| bar.inc(1))
                .run(&one, &other)
        })
        .map_err(Failure::unfinished)?;

        let result = if self.json {
            let (least, most) = tally.elo_interval().into_inner();
            let object = json!({
                "wins": tally.wins(), "draws": tally.draws(), "losses": tally.losses(),
                "share": tally.share(), "elo": tally.elo(), "elo_interval": [least, most],
                "seed": seed,
            });
            object.to_string()
        } else {
            printable(&format!(
                "{} against {}: {tally}",
                self.one.name, self.other.name
            ))
        };
        Ok(writeln!(io::stdout(), "{result}")?)
    }
}
