//! `outwit puzzle wall`.

use outwit::Result;
use outwit::puzzles::wall::{self, Wall};

use super::{abridged, short_table, whole};
use crate::flags::Json;
use crate::flags::read_source;

/// Lay bricks in a wall with the least work
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  outwit puzzle wall --row 2 100 10 150")]
pub(crate) struct Arguments {
    /// The most bricks in a row
    #[arg(long, value_name = "N", value_parser = whole::<u64>, required_unless_present = "judge")]
    row: Option<u64>,
    /// The bricks' masses, in whole kilograms
    #[arg(value_name = "MASS", value_parser = whole::<u64>, required_unless_present = "judge")]
    masses: Vec<u64>,
    /// For the online judge: read the row size, the count and the masses from standard input, and print only the work
    #[arg(long, conflicts_with_all = ["row", "masses"])]
    judge: bool,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    match arguments.row {
        Some(row) => arguments.json.show(&wall::solve(row, &arguments.masses)?, text),
        None => arguments.json.show(&wall::judge(&read_source("-")?)?, |wall| wall.work.to_string()),
    }
}

fn text(wall: &Wall) -> String {
    let rows = wall.rows.iter().enumerate().rev().map(|(below, row)| vec![(below + 1).to_string(), abridged(row, " ")]);
    let table = short_table(&[">row", "masses"], rows);
    format!("The least work is {} J. Greedy, heaviest bricks lowest, is always best.\n\n{table}", wall.work)
}
