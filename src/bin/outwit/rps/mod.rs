//! `outwit rps`.

mod bot;
mod contests;
mod evolution;
mod fit;
mod flags;
mod human;
mod keyboard;
mod play;
mod players;
mod programs;
mod typing;

const PLAYERS: &str = "The built-in players are random, rock (and each other move), cycle, copy, evolved, frequency, \
    markov, reader (made to predict people) and champion (made to beat programs). Results call LABEL=PLAYER by its label, as in \
    \"alice=exec:python3 alice.py\".";
const PROGRAMS: &str = "A program's file has a rule a line, as in \"rock,rock rock,scissors -> paper\": the last \
    rounds, each as own,opponent, then the move. One rule must have no rounds. The built-in programs are random, \
    rock (and each other move), cycle, copy and evolved.";
const RECORDINGS: &str = "Recorded games are a table with the columns game, round, move (the person's) and \
    opponent_move, as `play --record` writes it. The built-in `example` holds six made-up games.";

/// The end of a command's help.
fn closing(notes: &[&str], example: &str) -> String {
    format!("{}\n\nExample:\n  outwit rps {example}", notes.join("\n\n"))
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play against the machine, one key a move
    #[command(after_help = closing(&[PLAYERS], "play --against reader --rounds 30"))]
    Play(play::Play),
    /// Set two players against each other
    #[command(after_help = closing(&[PLAYERS], "match champion markov --rounds 1000 --games 10"))]
    Match(contests::Match),
    /// Hold a round robin, and select the best
    #[command(after_help = closing(&[PLAYERS], "tournament rock cycle copy evolved --exact"))]
    Tournament(contests::Tournament),
    /// Score a player against people's recorded games
    #[command(after_help = closing(&[PLAYERS, RECORDINGS], "evaluate reader example"))]
    Evaluate(contests::Evaluate),
    /// Breed programs by mutation, crossing and selection
    #[command(after_help = closing(&[RECORDINGS], "evolve --out run --humans example --generations 10"))]
    Evolve(Box<evolution::Evolve>),
    /// Try lists of settings for evolve, as in --length 1,3, each judged on people held out
    #[command(after_help = closing(&[RECORDINGS], "sweep --humans example --length 1,3 --generations 5"))]
    Sweep(Box<evolution::Sweep>),
    /// Tell a program's next move
    #[command(after_help = closing(&[PROGRAMS], "move evolved rock,rock rock,scissors"))]
    Move(programs::NextMove),
    /// Print a program less one random rule
    #[command(after_help = closing(&[PROGRAMS], "drop evolved"))]
    Drop(programs::Drop),
    /// Print a cross of two programs
    #[command(after_help = closing(&[PROGRAMS], "cross cycle copy --max-rules 10"))]
    Cross(programs::Cross),
    /// Print a mutation of a program
    #[command(after_help = closing(&[PROGRAMS], "mutate evolved --rate 0.2"))]
    Mutate(programs::Mutate),
    /// Print a program that imitates a person's game
    #[command(after_help = closing(&[RECORDINGS], "extract example --game brief --length 2"))]
    Extract(programs::Extract),
    /// Serve a player as a bot, on standard input and output
    #[command(after_help = closing(&[PLAYERS], "match \"exec:outwit rps bot reader\" cycle --games 10"))]
    Bot(bot::Bot),
    /// Fit the prior that is built into reader, or test how well such a fit does
    #[command(hide = true)]
    FitReader(fit::FitReader),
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

fn tell_round(number: usize, round: outwit::rps::Round, score: i64) -> String {
    let outcome = match round.points() {
        0 => "draw",
        1 => "you win",
        _ => "you lose",
    };
    format!("{number:>3}  {:>8} against {:<8}  {outcome:<8}  score {score:+}", round.own, round.opponent)
}
