//! `page.puzzles.*`: a search to step through, a tiling by hand, and greedy answers beside exhaustive ones.

use serde::Deserialize;
use serde_json::json;

use crate::api::Reply;
use crate::api::call::Call;
use crate::api::reply::encode;
use crate::input::number;
use crate::puzzles::squares::{self, Tile};
use crate::puzzles::wall::Wall;
use crate::puzzles::{self, exhaustive};
use crate::search::{Options, Tree, compare_with};
use crate::{Error, Result, Source, report};

/// JavaScript holds every whole number up to this exactly.
const LARGEST: u64 = 10u64.pow(15);

/// The text of the built-in game.
pub(super) fn example(_: &Call<'_>, (): ()) -> Result<Reply> {
    Reply::plain(&Tree::EXAMPLE)
}

#[derive(Deserialize)]
pub(super) struct Search {
    text: String,
    width: usize,
}

/// Every method with its trace, and where to draw the states.
pub(super) fn search(call: &Call<'_>, Search { text, width }: Search) -> Result<Reply> {
    let tree = Tree::parse(&Source::new("the game", text))?;
    call.warn(tree.warnings());
    let options = Options { method: None, width, seed: call.seed(), trace: true };
    let comparison = compare_with(tree, &options, &call.control())?;
    let points: Vec<_> = comparison.methods.iter().map(|outcome| outcome.points.to_string()).collect();
    let shown = json!({ "json": encode(&comparison)?, "points": points, "diagram": report::diagram(&comparison.tree) });
    Ok(Reply::plain(&shown)?.with_picture(move || report::search(&comparison)))
}

#[derive(Deserialize)]
pub(super) struct Laid {
    width: u32,
    height: u32,
    tiles: Vec<[u32; 3]>,
}

/// What is left to tile, and what fits there.
pub(super) fn lay(_: &Call<'_>, Laid { width, height, tiles }: Laid) -> Result<Reply> {
    let tiles: Vec<_> = tiles.into_iter().map(|[x, y, side]| Tile { x, y, side }).collect();
    Reply::plain(&squares::gaps(width, height, &tiles)?)
}

/// Numbers as people type a list: set apart by spaces, with or without a comma.
fn numbers(what: &str, text: &str) -> Result<Vec<u64>> {
    let words = text.split_whitespace().map(|word| word.trim_end_matches([',', ';'])).filter(|word| !word.is_empty());
    let read = |word: &str| {
        // `1,200` could be one number or two.
        if word.contains([',', ';']) {
            return Err("put a space between two numbers, and no comma within one".to_owned());
        }
        number::whole(word, LARGEST)
    };
    let numbers: Result<Vec<_>, _> = words.map(read).collect();
    let numbers = numbers.and_then(|all| if all.is_empty() { Err("give at least one".to_owned()) } else { Ok(all) });
    numbers.map_err(|cause| Error::input(format!("the {what}: {cause}")))
}

#[derive(Deserialize)]
pub(super) struct Bricks {
    row: u64,
    masses: String,
}

pub(super) fn wall(_: &Call<'_>, Bricks { row, masses }: Bricks) -> Result<Reply> {
    let masses = numbers("masses", &masses)?;
    let greedy = puzzles::wall::solve(row, &masses)?;
    let shown = |wall: &Wall| json!({ "work": wall.work.to_string(), "rows": wall.rows });
    Reply::plain(&json!({
        "json": encode(&greedy)?,
        "as_given": shown(&Wall::in_order(row, &masses)),
        "greedy": shown(&greedy),
        "exact": exhaustive::wall(row, &masses).as_ref().map(shown),
        "most_bricks": exhaustive::MOST_BRICKS,
    }))
}

#[derive(Deserialize)]
pub(super) struct Givers {
    price: u64,
    budgets: String,
}

pub(super) fn gift(_: &Call<'_>, Givers { price, budgets }: Givers) -> Result<Reply> {
    let budgets = numbers("budgets", &budgets)?;
    let greedy = puzzles::gift::solve(price, &budgets)?;
    Reply::plain(&json!({
        "json": encode(&greedy)?,
        "budgets": budgets,
        "greedy": greedy.shares,
        "exact": exhaustive::gift(price, &budgets).and_then(|gift| gift.shares),
        "most_givers": exhaustive::MOST_GIVERS,
        "highest_price": exhaustive::HIGHEST_PRICE,
    }))
}
