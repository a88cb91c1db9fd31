//! One loop: its steps, its stake and its ledger.

use std::collections::BTreeMap;

use dashu_int::UBig;

use crate::input::amounts;
use crate::input::counts::{counted, grouped};
use crate::market::Amounts;
use crate::market::loops::{BreakEven, Loop, Side, Step, Whole};
use crate::report::flow;
use crate::report::numbers::percent;
use crate::report::text::{some, sum};
use crate::report::words::{Block, Column, Item, Row, Table};

const MOST_GOODS_IN_A_TITLE: usize = 3;
const MOST_STOPS_NAMED: usize = 8;
const MOST_STEPS_ON_A_PAGE: usize = 100;
const MOST_LEDGER_ROWS: usize = 100;

/// What a round gains, short enough for a title.
pub(super) fn short_gain(found: &Loop) -> String {
    sum(found.gain.iter().map(|(good, amount)| format!("{} {good}", grouped(amount))), MOST_GOODS_IN_A_TITLE)
}

fn in_full(amounts: &Amounts<Whole>) -> String {
    amounts::tell(amounts.iter().map(|(good, amount)| (good, grouped(amount))))
}

pub(super) fn blocks(found: &Loop) -> Vec<Block> {
    let written: Vec<&Step> = found.steps.iter().filter(|step| !step.invented).collect();
    // A leg is one trade, or a stretch of plain travel.
    let legs: Vec<&[&Step]> = written.chunk_by(|a, b| a.is_travel() && b.is_travel()).collect();
    let last_steps = legs.iter().map(|leg| leg[leg.len() - 1].clone());
    let picture = flow::draw(&Loop { steps: last_steps.collect(), ..found.clone() });

    let mut blocks = vec![
        Block::TextOnly(vec![Block::Steps(legs.iter().copied().map(leg).collect())]),
        Block::PageOnly(first_legs(&legs)),
        Block::Paragraph(outcome(found)),
    ];
    if found.break_evens_left_out > 0 {
        let steps = counted(found.break_evens_left_out, "trade");
        blocks.push(Block::Aside(format!("For {steps}, the amount that would end the loop was not worked out.")));
    }
    blocks.push(Block::PageOnly(ledger(found)));
    vec![Block::Illustrated { picture, blocks }]
}

fn first_legs(legs: &[&[&Step]]) -> Vec<Block> {
    let mut blocks = vec![Block::Steps(legs.iter().copied().take(MOST_STEPS_ON_A_PAGE).map(leg).collect())];
    if legs.len() > MOST_STEPS_ON_A_PAGE {
        let more = counted(legs.len() - MOST_STEPS_ON_A_PAGE, "more step");
        blocks.push(Block::Aside(format!("The JSON lists {more}.")));
    }
    blocks
}

fn leg(steps: &[&Step]) -> Item {
    let (first, last) = (steps[0], steps[steps.len() - 1]);
    if steps.len() == 1 {
        return Item::new(action(first)).with_notes(place_and_break_even(first));
    }
    let stops = some(steps[1..].iter().map(|step| step.trade.exchange.clone()), MOST_STOPS_NAMED, ", ");
    Item::new(format!("From {}, go to {} by way of {stops}.", first.trade.exchange, last.to))
}

fn action(step: &Step) -> String {
    let (trade, to) = (&step.trade, &step.to);
    let at = &trade.exchange;
    let name = trade.name.as_ref().map_or(format!("trade {}", trade.trade), |name| format!("\"{name}\""));
    if step.is_travel() {
        return format!("At {at}, {name}: go to {to}.");
    }
    let times = grouped(step.times_as_written.as_ref().unwrap_or(&step.times));
    let onward = if to == at { String::new() } else { format!(", and go to {to}") };
    format!("At {at}, {name} ×{times}: {} → {}{onward}.", in_full(&step.give), in_full(&step.get))
}

fn place_and_break_even(step: &Step) -> Option<String> {
    let place = step.trade.file.as_ref().zip(step.trade.line).map(|(file, line)| format!("{file}, line {line}"));
    let break_even = step.break_even.as_ref().map(|BreakEven { side, good, amount }| match side {
        Side::Give => format!("ends the loop if it costs at least {amount} {good}"),
        Side::Get => format!("ends the loop if it gives at most {amount} {good}"),
    });
    let parts: Vec<String> = place.into_iter().chain(break_even).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn outcome(found: &Loop) -> String {
    let is_title_short_of_it = found.gain.iter().len() > MOST_GOODS_IN_A_TITLE;
    let gain = if is_title_short_of_it { format!("Gain: {}. ", in_full(&found.gain)) } else { String::new() };
    let covers = if found.affordable { "covers" } else { "does not cover" };
    let r#yield = found.r#yield.map_or("It pays nothing".to_owned(), |share| format!("Yield: {}", percent(share)));
    format!("{gain}Stake: {}, which the starting wallet {covers}. {yield}.", in_full(&found.stake))
}

/// How much of a good one round pays and receives.
#[derive(Default)]
struct Turnover {
    paid: UBig,
    received: UBig,
}

/// A row for each good, those that are gained first.
fn ledger(found: &Loop) -> Vec<Block> {
    let mut goods: BTreeMap<&str, Turnover> = BTreeMap::new();
    for step in &found.steps {
        for (good, amount) in step.give.iter() {
            goods.entry(good).or_default().paid += &amount.0;
        }
        for (good, amount) in step.get.iter() {
            goods.entry(good).or_default().received += &amount.0;
        }
    }
    let mut goods: Vec<_> = goods.into_iter().collect();
    goods.sort_by_key(|(_, turnover)| turnover.paid == turnover.received);
    let rows = goods.iter().take(MOST_LEDGER_ROWS).map(|(good, Turnover { paid, received })| {
        let gain = if received > paid { format!("+{}", grouped(received - paid)) } else { "0".to_owned() };
        Row::new([(*good).to_owned(), grouped(paid), grouped(received), gain])
    });
    let columns = [Column::text("good"), Column::number("paid"), Column::number("received"), Column::number("gain")];
    let mut blocks = vec![Block::Table(Table::new(columns, rows))];
    if goods.len() > MOST_LEDGER_ROWS {
        blocks.push(Block::Aside(format!("And {}.", counted(goods.len() - MOST_LEDGER_ROWS, "more good"))));
    }
    blocks
}
