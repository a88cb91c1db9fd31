//! `outwit economy`.

mod check;
mod export;
mod fix;
mod flags;
mod items;

use std::path::Path;

use outwit::economy::Reading;
use outwit::{Error, Result};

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

/// An error if `output` is a file that was just read, which a slip such as `items prices.csv -o prices.csv` would lose.
fn refuse_to_overwrite(output: &Path, reading: &Reading) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    if reading.read.iter().any(|read| Path::new(&read.file).canonicalize().is_ok_and(|path| path == target)) {
        let cause =
            format!("{} is one of the files that were read: write elsewhere, or remove it first", output.display());
        return Err(Error::input(cause));
    }
    Ok(())
}
