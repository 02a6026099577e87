//! Fits the evaluation's weights to self-play with random pieces, by the trainer's regression.
//!
//! ```text
//! cargo run --release -p menace-chess --features tuning -- [GAMES [SEED [VARIANT…]]]
//! ```
//!
//! With variants it plays those, which must share a column of `eval/weights.rs`. It prints the column
//! anew, and tests it against the present one.

use std::error::Error;

use menace_chess::tuning::{TERMS, Weights, evaluate, list, names, weights};
use menace_chess::{Chess, Variant};
use menace_learn::Terms;
use menace_piece::pieces::RuntimePiece;
use menace_search::search::{Arena, Contestant, Limits};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const NODES: u64 = 600;

/// Chess or Capablanca chess, in which each piece may have been changed for one of its class.
fn random_start(seed: u64) -> Chess {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut variant: Variant = ["chess", "chess", "chess", "chess", "chess", "capablanca"]
        .choose(rng)
        .unwrap()
        .parse()
        .unwrap();
    for (letter, class) in [
        ('n', "WA FD FA nNW CW mNcB K fhNbW"),
        ('b', "B4 mBcN FAD FC mBcpB WD"),
        ('r', "R4 NN mRcpR NW BD WAD"),
        ('q', "RN BN RF KN BW BNN"),
    ] {
        if rng.random_bool(0.1) {
            let class: Vec<_> = class.split(' ').collect();
            variant = variant.piece(
                letter,
                class.choose(rng).unwrap().parse::<RuntimePiece>().unwrap(),
            );
        }
    }
    variant.new_game().unwrap()
}

/// What was learnt is a multiple of the present evaluation, and a change in each weight.
fn column(learnt: &[f32], present: &Weights) -> Weights {
    let weight = |stage: usize, term: usize| {
        // A column is in thousandths of a pawn, and an evaluation in hundredths.
        learnt[0] * present[stage][term] as f32 + 10.0 * learnt[1 + stage * TERMS + term]
    };
    [0, 1].map(|stage| std::array::from_fn(|term| weight(stage, term).round() as i32))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut number = |usual: u64| arguments.next().map_or(Ok(usual), |text| text.parse());
    let (games, seed) = (number(2000)?, number(0)?);
    let starts = arguments.map(|name| name.parse::<Variant>()?.new_game());
    let starts: Vec<_> = starts.collect::<Result<_, _>>()?;
    let start = |seed: u64| match starts.len() {
        0 => random_start(seed),
        count => starts[seed as usize % count].clone(),
    };
    let learnt = Terms::new(list).fit(&start, games, seed)?;
    let fitted = column(&learnt, weights(&start(0)));
    for (term, name) in names().iter().enumerate() {
        println!("    {name} {:?}", fitted.map(|stage| stage[term]));
    }
    let evaluator = |game: &Chess| evaluate(game, &fitted);
    let new = Contestant::engine_with(Limits::nodes(NODES), evaluator).selective();
    let old = Contestant::engine(Limits::nodes(NODES)).selective();
    let arena = Arena::new(start).seed(!seed).games(games as usize / 10);
    println!(
        "against the present weights: {}",
        arena.sequential_test(0.0, 30.0).run(&new, &old)?
    );
    Ok(())
}
