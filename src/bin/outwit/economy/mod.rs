//! `outwit economy`.

mod check;
mod export;
mod fix;
mod flags;
mod items;

use outwit::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List every exploit, worst first, or prove that there is none; exit 1 unless it is clean
    #[command(after_help = "Example:\n  printf 'item,buy,sell\\nIron,10,8\\n' | outwit economy check -")]
    Check(check::Check),
    /// Show what each good costs and is worth, beside its listed prices
    #[command(after_help = "Example:\n  printf 'item,buy,sell\\nIron,10,8\\n' | outwit economy items - --good Iron")]
    Items(items::Items),
    /// Find the least change of prices that ends every profit; exit 1 if an exploit is left
    #[command(after_help = "Example:\n  printf 'item,buy,sell\\nIron,10,12\\n' | outwit economy fix - --margin 10%")]
    Fix(fix::Fix),
    /// Write what was read as JSON, which is also an input
    #[command(after_help = "Example:\n  printf 'item,buy,sell\\nIron,10,12\\n' | outwit economy export -")]
    Export(export::Export),
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Check(command) => command.run(),
        Command::Items(command) => command.run(),
        Command::Fix(command) => command.run(),
        Command::Export(command) => command.run(),
    }
}
