//! A designer's questions: loops with their ledgers, or the prices that rule them out.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Report;
use super::chart::{self, Row};
use super::flow::{self, amount, amounts, trade_name};
use super::numbers::number;
use super::scale::Scale;
use super::text::{row, some, table};
use crate::input::counts::counted;
use crate::market::Amounts;
use crate::market::loops::{Answer, Loop, Review, Side, Step, TradeAddress, Whole, YieldBound};

const MOST_LOOPS: usize = 20;
const MOST_PRICES: usize = 20;

/// Each loop as a flow of goods with its ledger, or else the prices at which no trade gains.
#[must_use]
pub fn loops(answer: &Answer) -> Report {
    Report::new("Positive loops", verdict(answer), None, evidence(answer))
}

/// The findings about a world, followed by what [`loops`] shows.
#[must_use]
pub fn review(review: &Review) -> Report {
    let sizes = [(review.goods, "good"), (review.exchanges, "exchange"), (review.trades, "trade")];
    let body = html! {
        p { (sizes.map(|(count, noun)| counted(count, noun)).join(", ")) "." }
        ul { @for finding in &review.findings { li {
            (finding.message) br;
            small { "To do: " @for (index, part) in finding.advice.split('`').enumerate() {
                @if index % 2 == 1 { code { (part) } } @else { (part) }
            } "." }
        } } }
        @if let Some(answer) = &review.answer { h2 { (verdict(answer)) } (evidence(answer)) }
    };
    Report::new("Review of a world", counted(review.findings.len(), "finding"), None, body)
}

fn verdict(answer: &Answer) -> String {
    match &answer.loops[..] {
        [] if answer.unreachable > 0 => "No positive loop that can be reached, proved".to_owned(),
        [] => "No positive loop, proved".to_owned(),
        [only] => format!("A loop gains {} each round", amounts(&only.gain, 2)),
        several => format!("{} positive loops", several.len()),
    }
}

fn addresses(trades: &[TradeAddress]) -> Vec<String> {
    trades.iter().map(|trade| format!("{}#{}", trade.exchange, trade.trade)).collect()
}

fn evidence(answer: &Answer) -> Markup {
    let (assumed, remove) = (&answer.assumed, answer.remove.as_deref().unwrap_or_default());
    let lists = [
        ("Taken as free", &assumed.free),
        ("Ignored", &addresses(&assumed.ignored)),
        ("Counting only gains of", &assumed.gain),
        ("No loop is left without these trades", &addresses(remove)),
    ];
    html! {
        p {
            "Examined " (number(answer.examined as f64)) " of " (counted(answer.trades, "trade")) "."
            @match answer.yield_bound {
                Some(YieldBound::Finite(bound)) => { " No loop yields more than " (number(100.0 * bound)) "%." }
                Some(YieldBound::Infinite) => " Yields have no bound: something is had for nothing.",
                None => {}
            }
        }
        @for (what, names) in lists {
            @if !names.is_empty() { p { (what) ": " (some(names.iter().cloned(), 30, ", ")) "." } }
        }
        @if !answer.warnings.is_empty() { details {
            summary { (counted(answer.warnings.len(), "warning")) }
            @for warning in &answer.warnings { p.note { (warning) } }
        } }
        @match &answer.loops[..] {
            [] => (prices(answer)),
            [only] => (one_loop(only)),
            several => {
                @for (index, found) in several.iter().take(MOST_LOOPS).enumerate() { details open[index == 0] {
                    summary { "Loop " (index + 1) " gains " (amounts(&found.gain, 3)) }
                    (one_loop(found))
                } }
                @if several.len() > MOST_LOOPS { p.note { "The JSON lists the other loops." } }
            }
        }
    }
}

fn one_loop(found: &Loop) -> Markup {
    html! {
        .panels {
            div { h3 { "Flow of goods" } (flow::draw(found)) }
            div {
                h3 { "Ledger of one round" }
                (ledger(found))
                p {
                    "The stake is " (amounts(&found.stake, 6)) ", which the starting wallet "
                    @if found.affordable { "covers." } @else { "does not cover." }
                    @if let Some(share) = found.r#yield { " The yield is " (number(100.0 * share)) "%." }
                }
            }
        }
        h3 { "Steps" }
        (table(["#", "Trade"], found.steps.iter().zip(1..).map(step)))
    }
}

fn step((step, rank): (&Step, usize)) -> [Markup; 2] {
    let trade = html! {
        b { (trade_name(step)) } " at " (step.trade.exchange) ": "
        (amounts(&step.give, 6)) " → " (amounts(&step.get, 6))
        @if let Some((file, line)) = step.trade.file.as_ref().zip(step.trade.line) {
            br; small { (file) ", line " (line) }
        }
        @if let Some(mend) = &step.break_even { br; small {
            "Ends the loop if it " @if mend.side == Side::Give { "costs at least " } @else { "gives at most " }
            (mend.amount) " " (mend.good)
        } }
    };
    row![rank, trade]
}

/// What each good is paid and received, those that are gained first.
fn ledger(found: &Loop) -> Markup {
    let mut totals: BTreeMap<_, [f64; 2]> = BTreeMap::new();
    for (side, goods) in found.steps.iter().flat_map(|step| [(0, &step.give), (1, &step.get)]) {
        for (good, count) in goods.iter() {
            totals.entry((found.gain.get(good).is_none(), good)).or_default()[side] += count.to_f64();
        }
    }
    let gain = |gain: Option<&Whole>| html! { @if let Some(gain) = gain { b { "+" (amount(gain)) } } @else { "0" } };
    let rows = totals
        .into_iter()
        .map(|((_, good), [paid, got])| row![good, number(paid), number(got), gain(found.gain.get(good))]);
    table(["Good", ">Paid", ">Received", ">Gain"], rows)
}

fn prices(answer: &Answer) -> Markup {
    let listed =
        |prices: &Amounts<String>| some(prices.iter().map(|(good, price)| format!("{good} {price}")), 12, ", ");
    match (&answer.fair_prices, answer.proof.as_deref().unwrap_or_default()) {
        (Some(prices), _) if !prices.is_empty() => {
            let mut prices: Vec<_> = prices.iter().collect();
            prices.sort_by(|a, b| b.1.total_cmp(a.1));
            // Evenly spaced in rank, so that the picture spans the dearest and the cheapest.
            let (count, most) = (prices.len(), prices.len().min(MOST_PRICES));
            let shown = || (0..most).map(|index| prices[index * (count - 1) / (most - 1).max(1)]);
            let scale = Scale::amounts(shown().map(|(_, &price)| price));
            let rows: Vec<_> = shown().map(|(good, &price)| Row::amount(good, price, scale)).collect();
            html! {
                p { "At these prices no trade gains, so no series of trades can." }
                @if count > most {
                    p.note { (most) " of " (number(count as f64)) " goods, from the dearest to the cheapest." }
                }
                (chart::rows(&rows, ("Price", scale)))
            }
        }
        (Some(_), _) => html! { p { "No trade changes a good that counts." } },
        (None, []) => html! { p { "No series of trades comes back to where it began." } },
        (None, steps) => html! {
            p { "Each step prices a group of exchanges so that none of its trades gains, and drops those that lose." }
            @let rows = steps.iter().map(|step| row![step.exchange, listed(&step.prices)]);
            (table(["Group of", "Prices (others: 0)"], rows))
        },
    }
}
