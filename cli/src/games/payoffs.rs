//! What `menace solve` finds for one position of a game with chance, in words or as JSON.

use std::fmt;

use anyhow::anyhow;
use indicatif::ProgressBar;
use menace::game::Actor;
use menace::search::{GraphSolver, Limits, SolveError};
use serde_json::{Value as Json, json};

use super::expectimax;
use super::general::GeneralPlayable;
use crate::failure::Failure;
use crate::interrupt;
use crate::resources::Resources;

/// Unless told more: a game that needs it is nearly always far too large, and should say so soon.
const MOST_MEMORY: usize = 1 << 30;

pub(super) struct Payoffs<'a> {
    position: &'a str,
    means: Vec<f64>,
    exact: bool,
    /// Each move with the mover's payoff, best first.
    moves: Vec<(String, f64)>,
    lists_moves: bool,
    extent: Extent,
}

enum Extent {
    Whole { positions: usize, regret: f64 },
    Search { depth: u32, nodes: u64 },
}

impl<'a> Payoffs<'a> {
    /// Solves every position that can follow.
    pub(super) fn of_whole<G: GeneralPlayable>(
        (game, position): (&G, &'a str),
        all_moves: bool,
        resources: &Resources,
        bar: &ProgressBar,
    ) -> Result<Self, Failure> {
        let memory = resources
            .memory
            .unwrap_or_else(|| resources.memory_limit().min(MOST_MEMORY));
        let solver = GraphSolver::new()
            .memory_limit(memory)
            .on_progress(|so_far| {
                bar.set_message(format!("about {:.0}%", 100.0 * so_far.fraction()));
            });
        let table = interrupt::watch(|cancel| solver.cancel_with(cancel).solve_general(game));
        let table = table.map_err(|error| match error {
            SolveError::Cancelled => Failure::Interrupted,
            SolveError::TooLarge { .. } => {
                Failure::unfinished(anyhow!("{error} (--memory, or --time, --depth or --nodes)"))
            }
            error => Failure::unfinished(error),
        })?;
        let payoffs = |game: &G| table.payoffs(game).expect("the position follows the start");
        let mut moves = Vec::new();
        if let Actor::Seat(seat) = game.actor() {
            let mut legal = Vec::new();
            game.moves(&mut legal);
            for chosen in legal {
                let (name, mut child) = (chosen.to_string(), game.clone());
                child.play(chosen);
                moves.push((name, payoffs(&child)[seat]));
            }
            moves.sort_by(|one, other| other.1.total_cmp(&one.1));
        }
        let (positions, regret) = (table.positions(), table.regret());
        Ok(Self {
            position,
            means: payoffs(game),
            exact: regret < 1e-9,
            moves,
            lists_moves: all_moves,
            extent: Extent::Whole { positions, regret },
        })
    }

    /// Searches within `limits`, and says whether Ctrl-C cut that short.
    pub(super) fn of_search<G: GeneralPlayable>(
        (game, position): (&G, &'a str),
        all_moves: bool,
        resources: &Resources,
        limits: Limits,
    ) -> Result<(Self, bool), Failure> {
        let mut searcher = expectimax(resources);
        let search = searcher.analyse(game).limits(limits);
        let search = if all_moves {
            search.all_moves()
        } else {
            search
        };
        let (analysis, interrupted) =
            interrupt::watch(|cancel| (search.cancel_with(cancel).run(), cancel.is_cancelled()));
        let analysis = analysis?;
        let moves = analysis
            .candidates()
            .iter()
            .map(|one| (one.as_move().to_string(), one.payoff()));
        let payoffs = Self {
            position,
            means: analysis.payoffs().to_vec(),
            exact: analysis.is_exact(),
            moves: moves.collect(),
            lists_moves: all_moves,
            extent: Extent::Search {
                depth: analysis.depth(),
                nodes: analysis.nodes(),
            },
        };
        Ok((payoffs, interrupted))
    }

    pub(super) fn to_json(&self) -> Json {
        let mut object = json!({
            "position": self.position, "exact": self.exact,
            "best": self.moves.first().map(|(best, _)| best), "payoffs": self.means,
        });
        match self.extent {
            Extent::Whole { positions, regret } => {
                object["positions"] = json!(positions);
                object["regret"] = json!(regret);
            }
            Extent::Search { depth, nodes } => {
                object["depth"] = json!(depth);
                object["nodes"] = json!(nodes);
            }
        }
        if self.lists_moves {
            let moves = self
                .moves
                .iter()
                .map(|(name, payoff)| json!({ "move": name, "payoff": payoff }));
            object["moves"] = moves.collect();
        }
        object
    }
}

impl fmt::Display for Payoffs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = if self.position.is_empty() {
            "start"
        } else {
            self.position
        };
        let means: Vec<_> = self.means.iter().map(|mean| format!("{mean:.9}")).collect();
        write!(f, "{position}: payoffs {}", means.join(" "))?;
        match self.extent {
            _ if self.exact => {}
            Extent::Whole { regret, .. } => write!(
                f,
                ", though a player could gain {regret:.1e} by another move"
            )?,
            Extent::Search { depth, .. } => write!(f, ", estimated at depth {depth}")?,
        }
        if let Some((best, _)) = self.moves.first() {
            write!(f, "; best {best}")?;
        }
        for (name, payoff) in self.moves.iter().filter(|_| self.lists_moves) {
            write!(f, "\n  {name}: {payoff:.9}")?;
        }
        Ok(())
    }
}
