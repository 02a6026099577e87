//! The `menace` command: one file a command, and no algorithms.

mod completions;
mod failure;
mod games;
mod interrupt;
mod meter;
mod order;
mod placements;
mod resources;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;
use crate::resources::Resources;

/// Count placements of chess pieces, play and solve board games, and rank hierarchies.
#[derive(Parser)]
#[command(name = "menace", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Subcommand)]
enum Command {
    Play(games::Play),
    Solve(games::Solve),
    Perft(games::Perft),
    Arena(games::Arena),
    Count(placements::count::CountCommand),
    Merge(placements::merge::Merge),
    Show(placements::show::Show),
    Table(placements::table::Table),
    Piece(placements::piece::PieceCommand),
    Order(order::Order),
    Completions(completions::Completions),
}

fn run(cli: Cli) -> Result<(), Failure> {
    interrupt::install()?;
    cli.resources.size_thread_pool()?;
    match cli.command {
        Command::Play(command) => command.run(&cli.resources),
        Command::Solve(command) => command.run(&cli.resources),
        Command::Perft(command) => command.run(&cli.resources),
        Command::Arena(command) => command.run(&cli.resources),
        Command::Count(command) => command.run(&cli.resources),
        Command::Merge(command) => command.run(),
        Command::Show(command) => command.run(&cli.resources),
        Command::Table(command) => command.run(&cli.resources),
        Command::Piece(command) => command.run(),
        Command::Order(command) => command.run(),
        Command::Completions(command) => command.run(),
    }
}

fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
