//! `outwit puzzle squares`.

use std::time::Duration;

use outwit::puzzles::squares::{self, Squares, Tiling};
use outwit::{Result, report};

use super::whole;
use crate::flags::{self, Json};
use crate::output::{counted, grouped};
use crate::report::ReportFlag;

/// Tile a rectangle with the fewest squares
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  outwit puzzle squares 13 11")]
pub(crate) struct Arguments {
    /// The rectangle's width, from 1 to 10,000
    #[arg(value_parser = whole::<u32>)]
    width: u32,
    /// Its height, from 1 to 10,000
    #[arg(value_parser = whole::<u32>)]
    height: u32,
    /// Stop after this long, and give the best found even if it is not proven [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    report: ReportFlag,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let squares = squares::solve(arguments.width, arguments.height, &flags::limited(arguments.time_limit))?;
    arguments.report.beside(|| report::squares(&squares), || arguments.json.show(&squares, text))
}

fn text(squares: &Squares) -> String {
    let Squares { width, height, greedy, best, .. } = squares;
    let count = counted(best.tiling.count, "square");
    let verdict = if best.proven {
        format!("The fewest is {count}, proven.")
    } else {
        format!("The fewest found is {count}, not proven: it takes at least {}.", grouped(best.at_least))
    };
    let section = |name: &str, tiling: &Tiling| {
        let sides = tiling.squares.iter().rev().map(|(side, count)| format!("{} of side {side}", grouped(count)));
        format!("{name}: {}\n{}", sides.collect::<Vec<_>>().join(", "), drawing(tiling, *width, *height))
    };
    if greedy.count == best.tiling.count {
        return format!("{width}×{height}: {verdict} Greedy does as well.\n\n{}", section("Greedy", greedy));
    }
    let (sections, greedy) = ([section("Greedy", greedy), section("Best", &best.tiling)], grouped(greedy.count));
    format!("{width}×{height}: {verdict} Greedy takes {greedy}.\n\n{}", sections.join("\n\n"))
}

/// The squares' outlines, each with its side where there is room. Those too small for the scale shrink to lines.
fn drawing(tiling: &Tiling, width: u32, height: u32) -> String {
    const MOST_ROWS: u32 = 36;
    /// Indexed by the lines that leave a point: 1 to the left, 2 to the right, 4 up, 8 down.
    const JOINTS: [char; 16] = [' ', '─', '─', '─', '│', '┘', '└', '┴', '│', '┐', '┌', '┬', '│', '┤', '├', '┼'];
    let long = width.max(height);
    let rows = if long <= 8 { 2 * long } else { long.min(MOST_ROWS) };
    // A character is about twice as tall as it is wide. The far edge always gets a place of its own.
    let scale =
        |at: u32, cells: u32, side: u32| ((2 * at * cells + long) / (2 * long)).max((at == side).into()) as usize;
    let (column, row) = (|x| scale(x, 2 * rows, width), |y| scale(y, rows, height));

    let mut lines = vec![vec![0; column(width) + 1]; row(height) + 1];
    let mut labels = Vec::new();
    for tile in &tiling.tiles {
        let (left, right) = (column(tile.x), column(tile.x + tile.side));
        let (top, bottom) = (row(tile.y), row(tile.y + tile.side));
        for (x, y) in (left..right).flat_map(|x| [(x, top), (x, bottom)]) {
            lines[y][x] |= 2;
            lines[y][x + 1] |= 1;
        }
        for (x, y) in (top..bottom).flat_map(|y| [(left, y), (right, y)]) {
            lines[y][x] |= 8;
            lines[y + 1][x] |= 4;
        }
        let label = tile.side.to_string();
        if bottom - top > 1 && right - left > label.len() {
            labels.push(((left + right + 1 - label.len()) / 2, top.midpoint(bottom), label));
        }
    }
    let mut picture: Vec<Vec<char>> =
        lines.iter().map(|row| row.iter().map(|&joint| JOINTS[joint]).collect()).collect();
    for (x, y, label) in labels {
        picture[y].splice(x..x + label.len(), label.chars());
    }
    picture.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
}
