//! Questions about a world: its best play, and its loops.

use serde::Deserialize;

use super::worlds::Reading;
use crate::api::Reply;
use crate::api::arguments::{Json, List, parsed};
use crate::api::call::Call;
use crate::market::loops::{self as analysis, Query};
use crate::market::{self, Rules};
use crate::{Result, report};

#[derive(Deserialize)]
pub(in crate::api) struct Solve {
    strategy: Option<String>,
    level: Option<u8>,
    max_time: Option<u64>,
}

pub(in crate::api) fn solve(call: &Call<'_>, (reading, request): (Reading, Solve)) -> Result<Reply> {
    let strategy = parsed(request.strategy.as_deref())?.unwrap_or_default();
    let world = reading.open(call)?;
    call.warn(world.idle_warning(true));
    let rules = Rules::new(request.level.unwrap_or(2), request.max_time.unwrap_or(Rules::default().max_time()))?;
    Reply::plain(&market::solve_under(&world, strategy, rules, &call.control())?)
}

#[derive(Default, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "they are the command's switches")]
pub(in crate::api) struct Loops {
    best: bool,
    all: bool,
    limit: Option<usize>,
    free: List<String>,
    ignore: List<String>,
    gain: List<String>,
    fail_on_loop: bool,
    allow_unreachable: bool,
}

pub(in crate::api) fn loops(call: &Call<'_>, (reading, request): (Reading, Loops)) -> Result<Reply> {
    let query = Query {
        best: request.best,
        all: request.all,
        limit: request.limit.unwrap_or(Query::default().limit),
        free: request.free.0,
        ignore: request.ignore.0,
        gain: request.gain.0,
    };
    let world = reading.open(call)?;
    let answer = analysis::find(&world, &query, &call.control())?;
    // The world's own warnings were given when it was opened.
    call.warn(answer.warnings.iter().skip(world.warnings().len()));
    if request.fail_on_loop {
        answer.all_clear(request.allow_unreachable)?;
    }
    Reply::drawn(answer, report::loops)
}

#[derive(Deserialize)]
pub(in crate::api) struct Verify {
    answer: Json,
}

pub(in crate::api) fn verify(call: &Call<'_>, (reading, request): (Reading, Verify)) -> Result<Reply> {
    let answer = call.document("answer", &request.answer)?;
    Reply::plain(&analysis::verify(&reading.open(call)?, &answer)?)
}

pub(in crate::api) fn check(call: &Call<'_>, (reading,): (Reading,)) -> Result<Reply> {
    Reply::drawn(analysis::check(&reading.open(call)?, &call.control())?, report::review)
}
