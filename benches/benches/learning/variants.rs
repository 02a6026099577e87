//! A model of each of six variants of chess, against the built-in evaluation.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use menace::games::chess::Variant;
use menace::learn::Trainer;
use menace::prelude::*;
use menace_benches::{UNIT, wanted};

const VARIANTS: [&str; 6] = [
    "antichess",
    "horde",
    "grasshopper",
    "crazyhouse",
    "atomic",
    "chess",
];

/// Games, and no time, so that each run learns the same model.
const TRAINING_GAMES: u64 = 10_000;

const TIME_A_MOVE: Duration = Duration::from_millis(1);

/// It must run on one thread, whose processor time it gives.
pub(crate) fn run() -> Result<()> {
    for name in VARIANTS {
        if !wanted(&format!("variant {name}")) {
            continue;
        }
        let (start, unit) = (name.parse::<Variant>()?.new_game()?, *UNIT);
        let began = ThreadTime::now();
        let model = Trainer::new(start.clone()).games(TRAINING_GAMES).run()?;
        let seconds = began.elapsed().as_secs_f64();
        println!(
            "{name}: {TRAINING_GAMES} games in {seconds:.0} s, {:.0} U",
            seconds / unit
        );
        let limits = Limits::time(TIME_A_MOVE);
        let learnt = Contestant::engine_with(limits, model).selective();
        let built_in = Contestant::engine(limits).selective();
        let arena = Arena::new(|_| start.clone()).games(crate::GAMES);
        println!("    {}", arena.run(&learnt, &built_in)?);
    }
    Ok(())
}
