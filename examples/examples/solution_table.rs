//! Prints the ways to place n non-attacking pieces on an n×n board.
//!
//! `cargo run --release --example solution_table -- [LARGEST_N] [METHOD]`

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use menace::pieces::{Amazon, Bishop, Knight, Queen, Rook};
use menace::placement::{CountError, Method};
use menace::prelude::*;

const PIECES: [&dyn Kind; 5] = [&Knight, &Bishop, &Rook, &Queen, &Amazon];

fn print_table() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let largest = arguments.next().map_or(Ok(10), |text| {
        text.parse::<usize>()
            .map_err(|_| format!("the largest n is a number such as 10, not `{text}`"))
    })?;
    let method: Option<Method> = arguments.next().map(|text| text.parse()).transpose()?;

    let mut out = io::stdout();
    writeln!(out, "| n | Knights | Bishops | Rooks | Queens | Amazons |")?;
    writeln!(out, "|---|---|---|---|---|---|")?;
    for n in 2..=largest {
        let mut row = format!("| {n} |");
        for piece in PIECES {
            let question = Placements::of(piece).on(Board::square(n));
            let count = match method.map(|method| question.clone().method(method).count()) {
                // A method need not fit every piece. The planner counts the others.
                None | Some(Err(CountError::Unfit(..))) => question.count()?,
                Some(count) => count?,
            };
            row = format!("{row} {count} |");
        }
        writeln!(out, "{row}")?;
    }
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = print_table() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
