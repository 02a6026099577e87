//! Measures random pieces by self-play, and fits the weights of the instant estimate to them.
//!
//! ```text
//! cargo run --release -p menace-chess --features tuning --bin tune-values -- BOARD PIECES GAMES SEED [LEAST]
//! cargo run --release -p menace-chess --features tuning --bin tune-values
//! ```
//!
//! The first prints more rows for `training.tsv` or `held-out.tsv`, of pieces that are estimated at
//! LEAST pawns or more. The second prints the weights for `estimate.rs`, from the first of those files alone,
//! and the errors that they leave in the second.

mod random;

use std::error::Error;

use menace_chess::Variant;
use menace_chess::value::tuning::{LeastSquares, TERMS, WEIGHTS, terms, worth};
use menace_chess::value::{Appraisal, estimate};
use menace_piece::board::Board;
use menace_piece::piece::Kind;
use menace_piece::pieces::RuntimePiece;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

type Outcome = Result<(), Box<dyn Error>>;

/// How far the estimate must be expected to miss, whatever the games: some pawns, and a share of the value.
const MISFIT: (f64, f64) = (0.15, 0.04);

fn main() -> Outcome {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [] => fit(),
        [board, pieces, games, seed, least @ ..] if least.len() < 2 => {
            let least = least.first().map_or(Ok(0.0), |it| it.parse())?;
            measure(
                board.parse()?,
                (pieces.parse()?, least),
                games.parse()?,
                seed.parse()?,
            )
        }
        _ => Err("give BOARD PIECES GAMES SEED [LEAST] to measure, or nothing to fit".into()),
    }
}

fn measure(board: Board, (pieces, least): (usize, f64), games: u64, seed: u64) -> Outcome {
    let (rng, mut kinds) = (&mut ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for _ in 0..pieces {
        let kind: RuntimePiece = random::piece(rng).parse()?;
        if !kinds.contains(&kind) && estimate(&kind, board) >= least {
            kinds.push(kind);
        }
    }
    let (first, others) = kinds.split_first().ok_or("there is no piece to measure")?;
    let appraisal = Variant::chess().appraise(first).on(board);
    let appraisal = others.iter().fold(appraisal, Appraisal::and);
    for (kind, worth) in kinds
        .iter()
        .zip(appraisal.games(games).seed(seed).run_all()?)
    {
        let (value, margin) = (worth.value(), worth.interval().end() - worth.value());
        println!(
            "{}\t{}\t{value:.2}\t{margin:.2}",
            kind.moves(),
            worth.board()
        );
    }
    Ok(())
}

/// A piece that has been measured.
struct Row {
    board: Board,
    terms: [f64; TERMS],
    value: f64,
    /// The standard deviation of the measurement.
    noise: f64,
}

fn read(table: &str) -> Result<Vec<Row>, Box<dyn Error>> {
    let row = |row: &str| {
        let [piece, board, value, margin] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("`{row}` is not four fields").into());
        };
        let board = board.parse()?;
        Ok(Row {
            board,
            terms: terms(piece.parse::<RuntimePiece>()?.moves(), board),
            value: value.parse()?,
            noise: margin.parse::<f64>()? / 1.96,
        })
    };
    table.lines().skip(1).map(row).collect()
}

/// By Gauss and Newton's method, from the present weights.
fn fit() -> Outcome {
    const STEPS: usize = 10;
    const NUDGE: f64 = 1e-6;
    let (mut weights, rows) = (WEIGHTS, read(include_str!("training.tsv"))?);
    for _ in 0..STEPS {
        let mut equations = LeastSquares::new(TERMS);
        for row in &rows {
            let now = worth(&row.terms, &weights, row.board);
            let slope = |index: usize| {
                let mut nudged = weights;
                nudged[index] += NUDGE;
                (index, (worth(&row.terms, &nudged, row.board) - now) / NUDGE)
            };
            let doubt = row.noise.hypot(MISFIT.0 + MISFIT.1 * row.value);
            equations.observe(
                &(0..TERMS).map(slope).collect::<Vec<_>>(),
                row.value - now,
                doubt,
            );
        }
        for (weight, change) in weights.iter_mut().zip(equations.solve()) {
            *weight += change;
        }
    }
    println!("{weights:.4?}");
    let held_out = read(include_str!("held-out.tsv"))?;
    for rows in held_out.chunk_by(|one, next| one.board == next.board) {
        report(&rows[0].board.to_string(), rows, &weights);
    }
    report("all", &held_out, &weights);
    Ok(())
}

fn report(title: &str, rows: &[Row], weights: &[f64; TERMS]) {
    let mean = |of: &dyn Fn(&Row) -> f64| rows.iter().map(of).sum::<f64>() / rows.len() as f64;
    let error = mean(&|row| (worth(&row.terms, weights, row.board) - row.value).abs());
    let floor = mean(&|row| row.noise) * std::f64::consts::FRAC_2_PI.sqrt();
    let (pieces, value) = (rows.len(), mean(&|row| row.value));
    println!(
        "{title}: {pieces} pieces of {value:.1} pawns, off by {error:.2}; the true values would be off by {floor:.2}"
    );
}
