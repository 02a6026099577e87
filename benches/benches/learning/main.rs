//! Trains a model of each game on one thread, and plays it against a written evaluation.
//!
//! `MENACE_TRAINING_UNITS` sets the time for training, in U. It is 30 unless told. The variants of
//! chess train for a fixed number of games.

#[path = "../games/ataxx.rs"]
mod ataxx;
mod five;
mod rivals;
#[path = "../games/ultimate.rs"]
mod ultimate;
mod variants;

use std::hash::Hash;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use menace::game::{Evaluator, Record, Rules};
use menace::games::{Breakthrough, ConnectFour, Hex, Maxit, Othello, Pig, TwentyFortyEight};
use menace::learn::{Features, Model, Trainer};
use menace::prelude::*;
use menace::search::GraphSolver;
use menace_benches::{UNIT, on_threads, wanted};

use crate::ataxx::Ataxx;
use crate::five::FiveInARow;
use crate::ultimate::Ultimate;

const GAMES: usize = 400;
const TIME_A_MOVE: Duration = Duration::from_micros(500);

fn main() -> Result<()> {
    on_threads(1, || {
        duel("hex", |_| Hex::default(), rivals::shortest_paths)?;
        duel("breakthrough", |_| Breakthrough::new(), rivals::advancement)?;
        duel("connect4", |_| ConnectFour::new(), Game::evaluate)?;
        duel("othello", |_| Othello::new(), Game::evaluate)?;
        duel("ataxx", |_| Ataxx::START, Game::evaluate)?;
        duel("five", |_| FiveInARow::default(), FiveInARow::open_lines)?;
        duel("ultimate", |_| Ultimate::default(), Game::evaluate)?;
        duel(
            "maxit",
            |seed| Maxit::random(8, seed).expect("a size"),
            Game::evaluate,
        )?;
        pig()?;
        twenty_forty_eight()?;
        variants::run()
    })
}

fn train<G: Rules<K> + Features, K>(
    name: &str,
    start: impl Fn(u64) -> G + Sync,
) -> Result<Model<G>> {
    let units = std::env::var("MENACE_TRAINING_UNITS").map_or(Ok(30.0), |text| text.parse())?;
    let time = Duration::try_from_secs_f64(units * *UNIT)?;
    let model = Trainer::with_starts(start).time(time).run()?;
    let kilobytes = model.to_bytes().len() / 1000;
    println!(
        "{name}: {} games in {units} U, {kilobytes} kB",
        model.games()
    );
    Ok(model)
}

/// The selective engine on both sides, at equal time.
fn duel<G>(
    name: &str,
    start: impl Fn(u64) -> G + Sync + Copy,
    rival: impl Evaluator<G>,
) -> Result<()>
where
    G: Game<Move: Hash + Send> + Features + Send + Sync,
{
    if !wanted(name) {
        return Ok(());
    }
    let model = train(name, start)?;
    let limits = Limits::time(TIME_A_MOVE);
    let learnt = Contestant::engine_with(limits, model.clone()).selective();
    let written = Contestant::engine_with(limits, rival).selective();
    let tally = Arena::new(start).games(GAMES).run(&learnt, &written)?;
    println!(
        "    {tally}\n    {:.0} ns an evaluation",
        nanoseconds(&model, start)
    );
    Ok(())
}

/// In the order of a search: every child of each position of some games.
fn nanoseconds<G: Game + Features>(model: &Model<G>, start: impl Fn(u64) -> G) -> f64 {
    let (mut children, mut moves) = (Vec::new(), Vec::new());
    for seed in 0..50 {
        let mut game = start(seed);
        while game.status().turn().is_some() {
            moves.clear();
            Game::moves(&game, &mut moves);
            let first = children.len();
            children.extend(moves.iter().map(|chosen| {
                let mut child = game.clone();
                Game::play(&mut child, chosen.clone());
                child
            }));
            game = children[first + menace::game::wide_hash(&(seed, first)) as usize % moves.len()]
                .clone();
        }
    }
    let began = Instant::now();
    for child in children.iter().cycle().take(10 * children.len()) {
        black_box(model.evaluate(child));
    }
    began.elapsed().as_secs_f64() * 1e8 / children.len() as f64
}

fn pig() -> Result<()> {
    if !wanted("pig") {
        return Ok(());
    }
    let start = Pig::new(100, 2)?;
    let (model, table) = (train("pig", |_| start)?, GraphSolver::new().solve(&start)?);
    let perfect =
        Contestant::custom(|record: &Record<Pig, _>, _| table.best_moves(record.position())[0]);
    let own = || Contestant::expectimax(Limits::depth(1));
    // Fewer games could not tell 48.5% from 50%.
    let arena = Arena::new(|_| start).games(100_000).opening_plies(0);
    println!(
        "    against perfect play: {}",
        arena.run(&own().evaluator(&model), &perfect)?
    );
    println!("    without the model: {}", arena.run(&own(), &perfect)?);
    Ok(())
}

fn twenty_forty_eight() -> Result<()> {
    if !wanted("2048") {
        return Ok(());
    }
    let start = TwentyFortyEight::new(4, 2048)?;
    let model = train("2048", |_| start)?;
    let own = || Contestant::expectimax(Limits::depth(2));
    let tally = Arena::new(|_| start)
        .games(100)
        .run(&own().evaluator(&model), &own())?;
    println!(
        "    the tile is reached with the model, and without: {:.2?}",
        tally.mean_payoffs()
    );
    Ok(())
}
