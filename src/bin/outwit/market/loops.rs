//! `market loops`, `market verify` and `market check`: a designer's questions.

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use outwit::market::loops::{self, Query};
use outwit::{Error, ErrorKind, Result, report};

use super::flags::{ReadFlags, WorldFlags};
use crate::flags::{Json, limited, read_source, seconds};
use crate::output;
use crate::report::ReportFlag;

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are the command's switches")]
pub(crate) struct Loops {
    #[command(flatten)]
    world: WorldFlags,
    /// Show a loop whose yield is within 1% of the best, and the bound
    #[arg(long)]
    best: bool,
    /// Show distinct loops, and trades whose removal leaves none
    #[arg(long)]
    all: bool,
    /// With --all, the most loops to show
    #[arg(long, value_name = "N", default_value_t = Query::default().limit)]
    limit: usize,
    /// Take a good as costing nothing, like water (repeatable)
    #[arg(long, value_name = "GOOD")]
    free: Vec<String>,
    /// Leave out a trade that is meant to pay: name, exchange/name or exchange#index (repeatable)
    #[arg(long, value_name = "TRADE")]
    ignore: Vec<String>,
    /// Count only loops that increase this good (repeatable)
    #[arg(long, value_name = "GOOD")]
    gain: Vec<String>,
    /// Exit 1 if there is a loop, or if some trades cannot be reached
    #[arg(long)]
    fail_on_loop: bool,
    /// With --fail-on-loop, let trades that cannot be reached pass
    #[arg(long)]
    allow_unreachable: bool,
    /// Give up, with exit 3, after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    report: ReportFlag,
}

impl Loops {
    pub(super) fn run(self) -> Result<()> {
        // The process ends with this command, and a large world takes a while to free.
        let world = ManuallyDrop::new(self.world.open()?);
        let mut query = Query::default();
        query.best = self.best;
        query.all = self.all;
        query.limit = self.limit;
        query.free = self.free;
        query.ignore = self.ignore;
        query.gain = self.gain;
        let answer = loops::find(&world, &query, &limited(self.time_limit)).or_else(|error| {
            if error.kind() == ErrorKind::TimeLimit {
                self.json.show(&serde_json::json!({ "undecided": true }), |_| "Undecided.".to_owned())?;
            }
            Err(error)
        })?;
        // The world's own warnings were shown when it was opened.
        answer.warnings.iter().skip(world.warnings().len()).for_each(output::warning);
        self.report.beside(|| report::loops(&answer), || self.json.show(&answer, report::loops_text))?;
        if self.fail_on_loop { answer.all_clear(self.allow_unreachable) } else { Ok(()) }
    }
}

#[derive(Args)]
#[command(override_usage = "outwit market verify [OPTIONS] <WORLD>... <ANSWER>")]
pub(crate) struct Verify {
    /// The world, as for `loops`; then what `loops --json` printed, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    json: Json,
}

impl Verify {
    pub(super) fn run(self) -> Result<()> {
        let Some((answer, world @ [_, ..])) = self.files.split_last() else {
            return Err(Error::input(
                "verify needs the world and then the answer: outwit market verify WORLD ANSWER.json",
            ));
        };
        let verdict = loops::verify(&self.reading.open(world)?, &read_source(answer)?)?;
        let word = if verdict.valid { "Valid" } else { "Not valid" };
        self.json.show(&verdict, |verdict| format!("{word}: {}.", verdict.reason))?;
        if verdict.valid { Ok(()) } else { Err(Error::new(ErrorKind::Check, "the answer does not hold")) }
    }
}

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    world: WorldFlags,
    /// Give up the search for loops, with exit 3, after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    report: ReportFlag,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let review = loops::check(&self.world.open()?, &limited(self.time_limit))?;
        self.report.beside(|| report::review(&review), || self.json.show(&review, report::review_text))?;
        review.answer.map(drop).ok_or_else(|| Error::new(ErrorKind::TimeLimit, "whether there is a loop is undecided"))
    }
}
