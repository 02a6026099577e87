//! Work that needs a clock, threads and vector instructions elsewhere, and must also run in a
//! browser, which may have none of them. `scripts/check-wasm` runs this as WebAssembly.

use std::time::Duration;

use menace::games::{ConnectFour, Maxit};
use menace::pieces::Queen;
use menace::prelude::*;

// There is nowhere to print an error to, so a failure is a panic.
fn main() {
    // Neither game can be solved in the time, so only the clock ends these searches.
    let limits = Limits::time(Duration::from_millis(200));
    let maxit = Maxit::random(10, 1).unwrap();
    let analysis = Engine::new()
        .analyse(&maxit)
        .limits(limits)
        .parallel()
        .run()
        .unwrap();
    assert!(analysis.depth() >= 3 && !analysis.is_exact());
    assert!(
        Mcts::new()
            .search(&ConnectFour::new(), limits)
            .unwrap()
            .nodes()
            > 100
    );

    // A seed gives the same grid everywhere.
    assert_eq!(
        Maxit::random(3, 1).unwrap(),
        "5,4,9/1,2,6/4,2,8".parse().unwrap()
    );

    let queens = Placements::of(Queen).on(Board::square(12)).count().unwrap();
    assert_eq!(queens.to_string(), "14200");
}
