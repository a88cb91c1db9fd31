//! `puzzles.*`.

use serde::Deserialize;

use super::Reply;
use super::arguments::{Json, List, decode, parsed};
use super::call::Call;
use crate::puzzles::coins::{self as change, System};
use crate::search::{self as methods, Tree};
use crate::{Result, Source, puzzles, report};

#[derive(Deserialize)]
pub(super) struct Search {
    file: Option<Json>,
    text: Option<String>,
    method: Option<String>,
    width: Option<usize>,
    trace: Option<bool>,
}

pub(super) fn search(call: &Call<'_>, request: Search) -> Result<Reply> {
    let tree = match (request.text, request.file) {
        (Some(text), _) => Tree::parse(&Source::new("<game>", text))?,
        (None, Some(file)) => Tree::parse(&call.document("file", &file)?)?,
        (None, None) => Tree::example(),
    };
    call.warn(tree.warnings());
    let mut options = methods::Options::default();
    options.method = parsed(request.method.as_deref())?;
    options.width = request.width.unwrap_or(options.width);
    options.trace = request.trace.unwrap_or_default();
    options.seed = call.seed();
    Reply::drawn(methods::compare_with(tree, &options, &call.control())?, report::search)
}

#[derive(Deserialize)]
pub(super) struct Squares {
    width: u32,
    height: u32,
}

pub(super) fn squares(call: &Call<'_>, Squares { width, height }: Squares) -> Result<Reply> {
    Reply::drawn(puzzles::squares::solve(width, height, &call.control())?, report::squares)
}

#[derive(Deserialize)]
pub(super) struct Coins {
    amount: u64,
    /// The coins as numbers, or as the command line takes them.
    #[serde(rename = "coins")]
    system: Option<Json>,
    #[serde(default)]
    list: bool,
}

pub(super) fn coins(call: &Call<'_>, request: Coins) -> Result<Reply> {
    let system = match request.system {
        None => System::default(),
        Some(json) if json.get().starts_with('"') => decode::<String>("coins", &json)?.parse()?,
        Some(json) => System::new(decode::<List<u64>>("coins", &json)?.0)?,
    };
    Reply::plain(&change::solve_with(
        request.amount,
        &system,
        &change::Options { list: request.list },
        &call.control(),
    )?)
}

#[derive(Deserialize)]
pub(super) struct Wall {
    row: u64,
    masses: Vec<u64>,
}

pub(super) fn wall(_: &Call<'_>, Wall { row, masses }: Wall) -> Result<Reply> {
    Reply::plain(&puzzles::wall::solve(row, &masses)?)
}

#[derive(Deserialize)]
pub(super) struct Gift {
    price: u64,
    budgets: Vec<u64>,
}

pub(super) fn gift(_: &Call<'_>, Gift { price, budgets }: Gift) -> Result<Reply> {
    Reply::plain(&puzzles::gift::solve(price, &budgets)?)
}
