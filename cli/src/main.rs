//! The `menace` command: one file a command, and no algorithms.

mod arguments;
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
use crate::terminal::printable_line;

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

/// clap repeats a bad argument as it came, so the error is made again from escaped ones.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let escaped = std::env::args_os().map(|word| printable_line(&word.to_string_lossy()));
        Cli::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    run(parse_arguments()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
