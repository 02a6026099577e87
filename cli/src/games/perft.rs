//! `menace perft`.

use std::io::{self, Write};

use clap::Args;
use menace::game::{GameError, MAX_DEPTH, Record, perft};
use rayon::prelude::*;

use super::playable::Playable;
use super::{Job, Setup};
use crate::failure::Failure;
use crate::meter::metered;
use crate::resources::Resources;

/// Count the sequences of exactly DEPTH moves, to test a game's rules
#[derive(Args)]
#[command(after_help = "Example:\n  menace perft connect4 8")]
pub(crate) struct Perft {
    #[command(flatten)]
    setup: Setup,
    /// The number of plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
}

/// Enough parts to keep the threads busy and the time left honest.
const PARTS: usize = 200;

impl Perft {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        self.setup.dispatch(&self, resources)
    }
}

impl Job for Perft {
    fn run_on<G: Playable>(&self, _: &Resources) -> Result<(), Failure> {
        let mut parts = vec![self.setup.start::<G>(self.setup.seed.unwrap_or(0))?];
        let mut depth = self.depth;
        while depth > 1 && parts.len() < PARTS {
            parts = parts
                .iter()
                .map(children)
                .collect::<Result<Vec<_>, _>>()?
                .concat();
            depth -= 1;
        }
        let total = metered(Some(parts.len() as u64), |bar| {
            let counts = parts.par_iter().map(|part| perft(part, depth));
            counts.inspect(|_| bar.inc(1)).sum::<Result<u64, _>>()
        })?;
        Ok(writeln!(io::stdout(), "{total}")?)
    }
}

fn children<G: Playable>(game: &G) -> Result<Vec<G>, GameError> {
    let child = |chosen| {
        let mut child = game.clone();
        child.play(chosen);
        child
    };
    Ok(Record::new(game.clone())?
        .moves()
        .into_iter()
        .map(child)
        .collect())
}
