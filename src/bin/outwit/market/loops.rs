//! `market loops`, `market verify` and `market check`: a designer's questions.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use outwit::market::loops::{self, Answer, Loop, Query, Review, Side, Step, TradeAddress, Whole, YieldBound};
use outwit::market::{Amounts, World};
use outwit::{Error, ErrorKind, Result, report};

use super::flags::{ReadFlags, WorldFlags};
use crate::flags::read_source;
use crate::flags::{Json, limited, seconds};
use crate::output::{self, counted, grouped};
use crate::report::ReportFlag;

/// Longer lists of prices or trades are left to `--json`.
const MOST_ROWS: usize = 40;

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
        let world = self.world.open()?;
        let mut query = Query::default();
        (query.best, query.all, query.limit) = (self.best, self.all, self.limit);
        (query.free, query.ignore, query.gain) = (self.free, self.ignore, self.gain);
        let answer = loops::find(&world, &query, &limited(self.time_limit)).or_else(|error| {
            if error.kind() == ErrorKind::TimeLimit {
                self.json.show(&serde_json::json!({ "undecided": true }), |_| "Undecided.".to_owned())?;
            }
            Err(error)
        })?;
        answer.warnings.iter().for_each(output::warning);
        self.report.beside(|| report::loops(&answer), || self.json.show(&answer, |answer| tell(&world, answer)))?;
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
        self.report.beside(|| report::review(&review), || self.json.show(&review, tell_review))?;
        review.answer.map(drop).ok_or_else(|| Error::new(ErrorKind::TimeLimit, "whether there is a loop is undecided"))
    }
}

fn tell_review(review: &Review) -> String {
    let sizes = [(review.goods, "good"), (review.exchanges, "exchange"), (review.trades, "trade")]
        .map(|(count, noun)| counted(count, noun));
    let mut parts = vec![format!("{} in {}.", counted(review.findings.len(), "finding"), sizes.join(", "))];
    parts.extend(review.findings.iter().map(|finding| format!("- {}\n  To do: {}.", finding.message, finding.advice)));
    if let Some(answer) = review.answer.as_ref().filter(|answer| answer.loops.is_empty()) {
        parts.push(format!("No positive loop, proved. {}", examined(answer)));
    }
    parts.join("\n\n")
}

fn examined(answer: &Answer) -> String {
    let unreachable = format!("; {} cannot be reached from the start", grouped(answer.unreachable));
    let unreachable = if answer.unreachable > 0 { &unreachable } else { "" };
    format!("Examined {} of {}{unreachable}.", grouped(answer.examined), counted(answer.trades, "trade"))
}

fn tell(world: &World, answer: &Answer) -> String {
    let verdict = match &answer.loops[..] {
        [] if answer.unreachable > 0 => "No positive loop that can be reached, proved.".to_owned(),
        [] => "No positive loop, proved.".to_owned(),
        [only] => format!("Positive loop: each round gains {}.", amounts(&only.gain)),
        several => format!("{} positive loops.", several.len()),
    };
    let mut head = vec![format!("{verdict} {}", examined(answer))];
    let assumed = &answer.assumed;
    let ignored: Vec<String> = assumed.ignored.iter().map(|trade| label(world, trade)).collect();
    for (what, names) in
        [("Taken as free", &assumed.free), ("Ignored", &ignored), ("Counting only gains of", &assumed.gain)]
    {
        head.extend((!names.is_empty()).then(|| format!("{what}: {}.", names.join(", "))));
    }
    head.extend(answer.yield_bound.map(|bound| match bound {
        YieldBound::Finite(bound) => format!("No loop yields more than {}.", percent(bound)),
        YieldBound::Infinite => "Yields have no bound: something is had for nothing.".to_owned(),
    }));
    let mut parts = vec![head.join("\n")];
    for (number, found) in (1..).zip(&answer.loops) {
        let title = format!("Loop {number} gains {}:\n", amounts(&found.gain));
        parts.push(format!("{}{}", if answer.loops.len() > 1 { &title } else { "" }, tell_loop(found)));
    }
    if let Some(remove) = answer.remove.as_ref().filter(|remove| !remove.is_empty()) {
        let row = |trade: &TradeAddress| {
            let place = world.trade(trade.id).origin().map(|origin| format!("{}:{}", origin.file, origin.line));
            vec![label(world, trade), world.tell_trade(trade.id, 1), place.unwrap_or_default()]
        };
        let table = cut_short(&["trade", "exchanges", "written at"], remove.iter().map(row));
        parts.push(format!("Removing {} leaves no loop:\n{table}", counted(remove.len(), "trade")));
    }
    parts.extend(answer.loops.is_empty().then(|| tell_proof(answer)));
    parts.join("\n\n")
}

fn label(world: &World, trade: &TradeAddress) -> String {
    let exchange = &trade.exchange;
    world.trade(trade.id).name().map_or(format!("{exchange}#{}", trade.trade), |name| format!("{exchange}/{name}"))
}

fn amounts(amounts: &Amounts<Whole>) -> String {
    let terms: Vec<String> = amounts.iter().map(|(good, amount)| format!("{} {good}", grouped(amount))).collect();
    if terms.is_empty() { "nothing".to_owned() } else { terms.join(" + ") }
}

/// Four significant digits.
fn rounded(number: f64) -> String {
    let rounded: f64 = format!("{number:.3e}").parse().unwrap_or(number);
    match number {
        1e3..1e15 => grouped(format!("{number:.0}")),
        1e-4..1e3 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

fn percent(share: f64) -> String {
    format!("{}%", rounded(100.0 * share))
}

fn tell_loop(found: &Loop) -> String {
    let is_travel = |step: &Step| step.give.is_empty() && step.get.is_empty();
    let tell_step = |(number, leg): (usize, &[Step])| {
        let (step, last) = (&leg[0], &leg[leg.len() - 1]);
        if leg.len() > 1 {
            const MOST_NAMED: usize = 8;
            let by: Vec<&str> = leg[1..].iter().take(MOST_NAMED).map(|step| &*step.trade.exchange).collect();
            let (by, more) = (by.join(", "), if leg.len() > MOST_NAMED + 1 { ", …" } else { "" });
            return format!("{number:>2}. From {}, go to {} by way of {by}{more}.", step.trade.exchange, last.to);
        }
        let trade = &step.trade;
        let name = trade.name.as_ref().map_or(format!("trade {}", trade.trade), |name| format!("\"{name}\""));
        let times = grouped(step.times_as_written.as_ref().unwrap_or(&step.times));
        let mut lines = vec![if is_travel(step) {
            format!("{number:>2}. At {}, {name}: go to {}.", trade.exchange, step.to)
        } else {
            let onward = if step.to == trade.exchange { String::new() } else { format!(", and go to {}", step.to) };
            format!(
                "{number:>2}. At {}, {name} ×{times}: {} → {}{onward}.",
                trade.exchange,
                amounts(&step.give),
                amounts(&step.get)
            )
        }];
        let place = trade.file.as_ref().zip(trade.line).map(|(file, line)| format!("{file}, line {line}"));
        let mend = step.break_even.as_ref().map(|mend| match mend.side {
            Side::Give => format!("ends the loop if it costs at least {} {}", mend.amount, mend.good),
            Side::Get => format!("ends the loop if it gives at most {} {}", mend.amount, mend.good),
        });
        let aside: Vec<String> = place.into_iter().chain(mend).collect();
        lines.extend((!aside.is_empty()).then(|| format!("      {}", aside.join("; "))));
        lines.join("\n")
    };
    let legs = found.steps.chunk_by(|a, b| is_travel(a) && is_travel(b));
    let steps: Vec<String> = (1..).zip(legs).map(tell_step).collect();
    let covered = if found.affordable { "covers" } else { "does not cover" };
    let r#yield = found.r#yield.map_or("It pays nothing".to_owned(), |share| format!("Yield: {}", percent(share)));
    format!("{}\nStake: {}, which the starting wallet {covered}. {yield}.", steps.join("\n"), amounts(&found.stake))
}

fn cut_short(headings: &[&str], rows: impl ExactSizeIterator<Item = Vec<String>>) -> String {
    let more = rows.len().saturating_sub(MOST_ROWS);
    let table = output::table(headings, rows.take(MOST_ROWS));
    if more > 0 { format!("{table}\n… and {} more, which --json lists.", grouped(more)) } else { table }
}

fn tell_proof(answer: &Answer) -> String {
    match (&answer.fair_prices, answer.proof.as_deref().unwrap_or_default()) {
        (Some(prices), _) if !prices.is_empty() => {
            let rows = prices.iter().map(|(good, &price)| vec![good.to_owned(), rounded(price)]);
            format!(
                "At these prices no trade gains, so no series of trades can:\n{}",
                cut_short(&["good", ">price"], rows)
            )
        }
        (Some(_), _) => "No trade changes a good that counts.".to_owned(),
        (None, []) => "No series of trades comes back to where it began.".to_owned(),
        (None, steps) => {
            let prices = |prices: &Amounts<String>| {
                prices.iter().map(|(good, price)| format!("{good} {price}")).collect::<Vec<_>>().join(", ")
            };
            let rows = steps.iter().map(|step| vec![step.exchange.clone(), prices(&step.prices)]);
            format!(
                "No one list of prices shows it: the trades that would gain together cannot be joined in a round trip.\n\
                 Each step prices a group of exchanges so that none of its trades gains, and drops those that lose:\n{}",
                cut_short(&["group of", "prices (others: 0)"], rows)
            )
        }
    }
}
