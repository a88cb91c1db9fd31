//! The command line: a module for each family of commands. Arguments in, one library call, the result shown.

mod economy;
mod flags;
mod interrupt;
mod market;
mod output;
mod puzzle;
mod report;
mod rps;
mod wonders;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use outwit::ErrorKind;

const TRY: &str = "Try:
  outwit economy check --help
  outwit market loops sicily
  outwit rps play
  outwit wonders cards
  outwit puzzle squares 11 13";

/// Finds the best way to play a small game, and shows why it is best
#[derive(Parser)]
#[command(name = "outwit", version, max_term_width = 110, after_help = TRY)]
struct Arguments {
    #[command(subcommand)]
    family: Option<Family>,
}

#[derive(Subcommand)]
enum Family {
    /// Any game's economy, from its own files: every exploit and its mend
    #[command(subcommand)]
    Economy(Box<economy::Command>),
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
    /// Print the script that completes outwit's commands in a shell
    #[command(after_help = "Example:\n  outwit completions bash")]
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| refuse(&error));
    interrupt::install();
    let result = match arguments.family {
        Some(Family::Economy(command)) => economy::run(*command),
        Some(Family::Market(command)) => market::run(*command),
        Some(Family::Rps(command)) => rps::run(command),
        Some(Family::Wonders(command)) => wonders::run(command),
        Some(Family::Puzzle(command)) => puzzle::run(command),
        Some(Family::Completions { shell }) => completions(shell),
        None => output::raw(&Arguments::command().render_help().to_string()),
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

/// Ends as clap does, unless it would quote an argument that acts on a terminal.
fn refuse(error: &clap::Error) -> ! {
    let message = error.render().to_string();
    if outwit::printable(&message) == message {
        error.exit();
    }
    output::error(message.trim_start_matches("error: ").trim_end());
    std::process::exit(error.exit_code())
}

fn completions(shell: Shell) -> outwit::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "outwit", &mut script);
    output::raw(&String::from_utf8_lossy(&script))
}
