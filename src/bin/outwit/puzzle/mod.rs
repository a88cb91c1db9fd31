//! `outwit puzzle`.

mod coins;
mod gift;
mod search;
mod squares;
mod wall;

use std::num::IntErrorKind;
use std::str::FromStr;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Search(search::Arguments),
    Squares(squares::Arguments),
    Coins(coins::Arguments),
    Wall(wall::Arguments),
    Gift(gift::Arguments),
}

pub(crate) fn run(command: Command) -> outwit::Result<()> {
    match command {
        Command::Search(arguments) => search::run(&arguments),
        Command::Squares(arguments) => squares::run(&arguments),
        Command::Coins(arguments) => coins::run(&arguments),
        Command::Wall(arguments) => wall::run(&arguments),
        Command::Gift(arguments) => gift::run(&arguments),
    }
}

/// Parses a whole number, with a plainer cause than "invalid digit" for a negative one.
fn whole<T: FromStr<Err = std::num::ParseIntError>>(text: &str) -> Result<T, &'static str> {
    text.trim().parse::<T>().map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => "the number is too large",
        _ if text.starts_with('-') => "the number must not be negative",
        _ => "expected a whole number",
    })
}

/// The items with `between` them; of many, only the first and last few.
fn abridged(items: &[impl ToString], between: &str) -> String {
    const KEPT: usize = 8;
    let join = |items: &[_]| items.iter().map(ToString::to_string).collect::<Vec<_>>().join(between);
    if items.len() <= 3 * KEPT {
        return join(items);
    }
    let left_out = format!("({} more)", crate::output::grouped(items.len() - 2 * KEPT));
    [join(&items[..KEPT]), left_out, join(&items[items.len() - KEPT..])].join(between)
}

/// A table of the first rows, and a line for those left out.
fn short_table(headings: &[&str], rows: impl ExactSizeIterator<Item = Vec<String>>) -> String {
    const MOST_ROWS: usize = 100;
    let left_out = rows.len().saturating_sub(MOST_ROWS);
    let table = crate::output::table(headings, rows.take(MOST_ROWS));
    if left_out == 0 {
        table
    } else {
        format!("{table}\nand {} more: --json gives all", crate::output::grouped(left_out))
    }
}
