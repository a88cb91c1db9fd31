//! `outwit.puzzles`.

use outwit::puzzles::coins::{self as change, System};
use outwit::search::{self as methods, Tree};
use outwit::{Result, Source, puzzles, report};

use crate::call::{Answer, Call};

pub(crate) fn search(call: &Call) -> Result<Answer> {
    let written = call.get::<Option<String>>("text")?.map(|text| Source::new("<game>", text));
    let tree = written.or(call.source("file")?).map_or_else(|| Ok(Tree::example()), |source| Tree::parse(&source))?;
    let mut options = methods::Options::default();
    (options.method, options.width, options.seed) = (call.parsed("method")?, call.get("width")?, call.seed()?);
    Answer::drawn(methods::compare(tree, &options)?, report::search)
}

pub(crate) fn squares(call: &Call) -> Result<Answer> {
    Answer::drawn(puzzles::squares::solve(call.get("width")?, call.get("height")?, &call.control()?)?, report::squares)
}

pub(crate) fn coins(call: &Call) -> Result<Answer> {
    let system = match call.get::<Option<String>>("coins") {
        Ok(_) => call.parsed("coins")?.unwrap_or_default(),
        Err(_) => System::new(call.list::<u64>("coins")?)?,
    };
    let mut options = change::Options::default();
    options.list = call.get("list")?;
    Answer::plain(&change::solve(call.get("amount")?, &system, &options)?)
}

pub(crate) fn wall(call: &Call) -> Result<Answer> {
    Answer::plain(&puzzles::wall::solve(call.get("row")?, &call.get::<Vec<u64>>("masses")?)?)
}

pub(crate) fn gift(call: &Call) -> Result<Answer> {
    Answer::plain(&puzzles::gift::solve(call.get("price")?, &call.get::<Vec<u64>>("budgets")?)?)
}
