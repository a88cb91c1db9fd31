//! The command line: a module for each family of commands. Arguments in, one library call, the result shown.

#[allow(dead_code)]
mod flags;
mod interrupt;
mod market;
#[allow(dead_code)]
mod output;
mod puzzle;
mod report;
mod rps;
mod wonders;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use outwit::ErrorKind;

/// Finds the best way to play a small game, and shows why it is best
#[derive(Parser)]
#[command(name = "outwit", version, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    family: Family,
}

#[derive(Subcommand)]
enum Family {
    /// A trading game: play it, hold tournaments, find infinite-money loops
    #[command(subcommand)]
    Market(Box<market::Command>),
    /// Rock-paper-scissors: programs that evolve to beat people
    #[command(subcommand)]
    Rps(rps::Command),
    /// 7 Wonders: the cheapest way to build a card
    #[command(subcommand)]
    Wonders(wonders::Command),
    /// Tree search and greedy puzzles, each beside its exact answer
    #[command(subcommand)]
    Puzzle(puzzle::Command),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    interrupt::install();
    let result = match arguments.family {
        Family::Market(command) => market::run(*command),
        Family::Rps(command) => rps::run(command),
        Family::Wonders(command) => wonders::run(command),
        Family::Puzzle(command) => puzzle::run(command),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    output::error(&error);
    ExitCode::from(match error.kind() {
        ErrorKind::Check => 1,
        ErrorKind::TimeLimit => 3,
        ErrorKind::Cancelled => 130,
        _ => 2,
    })
}
