//! `outwit market`.

mod convert;
mod flags;
mod human;
mod import;
mod loops;
mod mark;
mod play;
mod simulate;
mod solve;

use outwit::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play one game and rank the teddies
    #[command(after_help = "Example:\n  outwit market play sicily --players greedy,random -m 20 --seed 7 --verbose")]
    Play(play::Play),
    /// Play many games: win rates and mean values, with their intervals
    #[command(after_help = "Example:\n  outwit market simulate sicily --games 1000 --players greedy,explorer,random")]
    Simulate(simulate::Simulate),
    /// Referee a game's log again; exit 1 at the first event that breaks a rule
    #[command(after_help = "Example:\n  outwit market play --log game.jsonl && outwit market replay game.jsonl")]
    Replay(play::Replay),
    /// Find an infinite-money loop, or prove that there is none
    #[command(after_help = "Example:\n  outwit market loops sicily --best")]
    Loops(loops::Loops),
    /// Check an answer of `loops --json` without the solver; exit 1 if it is wrong
    #[command(after_help = "Example:\n  outwit market loops fair --json | outwit market verify fair -")]
    Verify(loops::Verify),
    /// Review a world: dead ends, goods that cannot be had, gifts, loops
    #[command(after_help = "Example:\n  outwit market check catane")]
    Check(loops::Check),
    /// Search for the best policy or plan of a teddy alone
    #[command(after_help = "Example:\n  outwit market solve sicily --strategy positional")]
    Solve(solve::Solve),
    /// Write a world in another format
    #[command(after_help = "Example:\n  outwit market convert sicily -o sicily.json")]
    Convert(convert::Convert),
    /// Compile and RUN the course's four C files, and write their world
    ///
    /// It compiles them with cc, or $CC, and runs them in a temporary folder, in a child process with limits on
    /// time, memory and output. That is no sandbox: the code has your rights. Only import and mark run C files.
    #[command(
        after_help = "Example:\n  outwit market convert sicily --to-c team && outwit market import team -o team.toml"
    )]
    Import(import::Import),
    /// Compile and RUN teams' C files, and test each function against the course's brief
    ///
    /// A row a team, for achievements 0, 1 and 3 and for the queue, then what each team has to mend. The code is run
    /// as by import: that is no sandbox, and it has your rights.
    #[command(after_help = "Example:\n  outwit market convert sicily --to-c team && outwit market mark team")]
    Mark(mark::Mark),
    /// Make a random world from a seed
    #[command(after_help = "Example:\n  outwit market generate --goods 4 --exchanges 3 --seed 7")]
    Generate(convert::Generate),
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Replay(command) => command.run(),
        Command::Loops(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Mark(command) => command.run(),
        Command::Generate(command) => command.run(),
    }
}
