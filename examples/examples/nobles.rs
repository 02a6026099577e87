//! A king introduces his nobles from the smallest estate to the largest.
//!
//! `printf '2\nA < B\nC > B\n' | cargo run --example nobles` prints `ABC`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use menace::hierarchy::{ListReader, Order};

fn main() -> ExitCode {
    let reader = ListReader::new().stop_at_count(io::stdin().is_terminal());
    let nobles = match reader.read(io::stdin().lock()) {
        Ok(nobles) => nobles,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::from(2);
        }
    };
    match nobles.order() {
        Order::Unique(names) => println!("{}", nobles.join(&names)),
        Order::Unordered(..) => println!("NO ORDER"),
        Order::Cycle(cycle) => {
            println!("NO ORDER");
            eprintln!("these go round in a circle: {:?}", cycle.nodes());
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
