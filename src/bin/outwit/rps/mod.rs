//! `outwit rps`.

mod contests;
mod evolution;
mod flags;
mod keyboard;
mod play;
mod programs;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play against the machine, one key a move
    #[command(after_help = "Example:\n  outwit rps play --against reader --rounds 30")]
    Play(play::Play),
    /// Set two players against each other
    #[command(after_help = format!("{}\n\nExample:\n  outwit rps match champion markov --rounds 1000 --games 10", flags::PLAYERS))]
    Match(contests::Match),
    /// Hold a round robin, and select the best
    #[command(after_help = format!("{}\n\nExample:\n  outwit rps tournament rock cycle copy evolved --exact", flags::PLAYERS))]
    Tournament(contests::Tournament),
    /// Score a player against people's recorded games
    #[command(after_help = "Example:\n  outwit rps evaluate reader examples/rps/games.csv")]
    Evaluate(contests::Evaluate),
    /// Breed programs by mutation, crossing and selection
    #[command(after_help = "Example:\n  outwit rps evolve --out run --generations 10")]
    Evolve(Box<evolution::Evolve>),
    /// Try a grid of settings for evolve, each judged on people held out
    #[command(after_help = "Example:\n  outwit rps sweep --humans examples/rps/games.csv --length 1,3 --generations 5")]
    Sweep(Box<evolution::Sweep>),
    /// Tell a program's next move
    #[command(after_help = "Example:\n  outwit rps move evolved rock,rock rock,scissors")]
    Move(programs::NextMove),
    /// Print a program less one random rule
    #[command(after_help = "Example:\n  outwit rps drop evolved")]
    Drop(programs::Drop),
    /// Print a cross of two programs
    #[command(after_help = "Example:\n  outwit rps cross cycle copy --max-rules 10")]
    Cross(programs::Cross),
    /// Print a mutation of a program
    #[command(after_help = "Example:\n  outwit rps mutate evolved --rate 0.2")]
    Mutate(programs::Mutate),
    /// Print a program that imitates a person's game
    #[command(after_help = "Example:\n  outwit rps extract examples/rps/games.csv --game brief --length 2")]
    Extract(programs::Extract),
    /// Serve a player as a bot, on standard input and output
    #[command(after_help = "Example:\n  outwit rps match \"exec:outwit rps bot reader\" cycle --games 10")]
    Bot(contests::Bot),
    /// Fit the prior that is built into reader, or test how well such a fit does
    #[command(hide = true)]
    FitReader(evolution::FitReader),
}

pub(crate) fn run(command: Command) -> outwit::Result<()> {
    match command {
        Command::Play(command) => command.run(),
        Command::Match(command) => command.run(),
        Command::Tournament(command) => command.run(),
        Command::Evaluate(command) => command.run(),
        Command::Evolve(command) => command.run(),
        Command::Sweep(command) => command.run(),
        Command::Move(command) => command.run(),
        Command::Drop(command) => command.run(),
        Command::Cross(command) => command.run(),
        Command::Mutate(command) => command.run(),
        Command::Extract(command) => command.run(),
        Command::Bot(command) => command.run(),
        Command::FitReader(command) => command.run(),
    }
}

/// `+0.215 (95% interval +0.190 to +0.240)`.
fn with_interval(estimate: outwit::Estimate) -> String {
    format!("{:+.3} (95% interval {})", estimate.mean, interval(estimate))
}

fn interval(estimate: outwit::Estimate) -> String {
    format!("{:+.3} to {:+.3}", estimate.low, estimate.high)
}
