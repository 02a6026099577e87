//! The engine on the bundled games, through the public trait. Every case checks its answers.
//!
//! Cases with public test positions look for them in the folder that `MENACE_DATA` names.

mod ataxx;
mod chess;
mod connect_four;
mod endgames;
mod limits;
mod maxit;
mod othello;
mod peer;
mod strength;
mod ultimate;
mod whole_graph;

use std::path::PathBuf;

fn main() {
    maxit::run();
    connect_four::run();
    othello::run();
    chess::run();
    endgames::run();
    limits::run();
    strength::run();
    whole_graph::run();
}

/// The text of a file under `MENACE_DATA`, or `None` and a message.
fn data(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("MENACE_DATA") else {
        println!("skipped: set MENACE_DATA to the folder that holds {name}");
        return None;
    };
    let path = PathBuf::from(folder).join(name);
    let text = std::fs::read_to_string(&path);
    Some(text.unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

fn report_nodes(nodes: u64, seconds: f64) {
    let millions = nodes as f64 / 1e6;
    println!("    {millions:.2} M nodes, {:.1} M/s", millions / seconds);
}
