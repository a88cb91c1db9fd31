//! A rectangle's two tilings.

use maud::{Markup, html};

use super::Report;
use super::chart::{colour, drawing, px};
use super::text::some;
use crate::input::counts::counted;
use crate::puzzles::squares::{Squares, Tiling};

/// The greedy tiling beside the best.
#[must_use]
pub fn squares(squares: &Squares) -> Report {
    let Squares { width, height, greedy, best, .. } = squares;
    let count = |tiling: &Tiling| counted(tiling.count, "square");
    let body = html! {
        p { @if best.proven { "That is the fewest, proven." } @else {
            "That is the fewest found, not proven: it takes at least " (best.at_least) "."
        } }
        .panels { @for (name, tiling) in [("Greedy", greedy), ("Best", &best.tiling)] { div {
            h2 { (name) ": " (count(tiling)) }
            (draw(name, tiling, squares))
            p.note { (some(tiling.squares.iter().rev().map(|(side, count)| format!("{count} of side {side}")), 30, ", ")) }
        } } }
    };
    Report::new("Fewest squares", format!("{width} × {height} is tiled by {}", count(&best.tiling)), None, body)
}

fn draw(name: &str, tiling: &Tiling, squares: &Squares) -> Markup {
    const MARGIN: f64 = 20.0;
    let unit = 320.0 / f64::from(squares.width.max(squares.height));
    let [width, height] = [squares.width, squares.height].map(|side| unit * f64::from(side));
    let content = html! {
        text.middle.soft x=(px(MARGIN + width / 2.0)) y="12" { (squares.width) }
        text.middle.soft transform={ "translate(12 " (px(MARGIN + height / 2.0)) ") rotate(-90)" } { (squares.height) }
        @for tile in &tiling.tiles {
            @let [x, y, side] = [tile.x, tile.y, tile.side].map(|length| unit * f64::from(length));
            // Squares of one size share a colour.
            rect.tile.(colour(tiling.squares.range(tile.side..).count() - 1)) x=(px(MARGIN + x)) y=(px(MARGIN + y))
                width=(px(side)) height=(px(side)) stroke-width=(px((side / 8.0).clamp(0.2, 1.0))) {}
            @if side > 6.0 + 8.0 * tile.side.to_string().len() as f64 {
                text.middle x=(px(MARGIN + x + side / 2.0)) y=(px(MARGIN + y + side / 2.0 + 4.0)) { (tile.side) }
            }
        }
    };
    drawing(&format!("{name} tiling"), [MARGIN + width + 2.0, MARGIN + height + 2.0], 1.25, &content)
}
