//! The answer of `loops`: the verdict, what was assumed, and the evidence.

use super::{proof, steps};
use crate::Severity;
use crate::input::counts::{counted, grouped};
use crate::market::loops::{Answer, Loop, TradeAddress, YieldBound};
use crate::report::numbers::percent;
use crate::report::text::some;
use crate::report::words::{Block, Column, Item, Row, Table, Words};

const MOST_LOOPS_ON_A_PAGE: usize = 20;
const MOST_ASSUMED_NAMES: usize = 30;

pub(super) fn words(answer: &Answer) -> Words {
    let mut words = Words::new(headline(answer));
    words.summary.push(examined(answer));
    words.summary.extend(assumed(answer));
    words.summary.extend(answer.yield_bound.map(|bound| match bound {
        YieldBound::Finite(bound) => format!("No loop yields more than {}.", percent(bound)),
        YieldBound::Infinite => "Yields have no bound: something is had for nothing.".to_owned(),
    }));
    if answer.more_loops {
        let limit = answer.loops.len();
        words.summary.push(format!("The list is cut at --limit {limit}: there are more loops."));
    }
    words.blocks.extend(warnings(answer));
    words.blocks.extend(match &answer.loops[..] {
        [] => proof::blocks(answer),
        [only] => steps::blocks(only),
        several => list_of_loops(several),
    });
    words.blocks.extend(removal(answer.remove.as_deref().unwrap_or_default()));
    words.blocks.extend(pointer_to_economy(answer));
    words
}

fn headline(answer: &Answer) -> String {
    match &answer.loops[..] {
        [] => {
            let reached = if answer.unreachable > 0 { " that can be reached" } else { "" };
            let read = if answer.reading.has_doubts { " among what was read" } else { "" };
            format!("No positive loop{reached}{read}, proved")
        }
        [only] => format!("Positive loop: each round gains {}", steps::short_gain(only)),
        several if answer.more_loops => format!("More than {} positive loops", grouped(several.len())),
        several => format!("{} positive loops", grouped(several.len())),
    }
}

pub(super) fn examined(answer: &Answer) -> String {
    let (examined, trades) = (grouped(answer.reading.examined), counted(answer.reading.trades, "trade"));
    match answer.unreachable {
        0 => format!("Examined {examined} of {trades}."),
        count => format!("Examined {examined} of {trades}; {} cannot be reached from the start.", grouped(count)),
    }
}

fn assumed(answer: &Answer) -> Vec<String> {
    let assumed = &answer.assumed;
    let ignored: Vec<String> = assumed.ignored.iter().map(|trade| trade.written.label.clone()).collect();
    let lists = [("Taken as free", &assumed.free), ("Ignored", &ignored), ("Counting only gains of", &assumed.gain)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    lists.map(|(what, names)| format!("{what}: {}.", some(names.iter().cloned(), MOST_ASSUMED_NAMES, ", "))).collect()
}

/// On a terminal they go to standard error instead.
fn warnings(answer: &Answer) -> Option<Block> {
    if answer.diagnostics.is_empty() {
        return None;
    }
    Some(Block::PageOnly(vec![Block::Section {
        title: counted(answer.diagnostics.len(), "warning"),
        open: answer.loops.is_empty() && answer.diagnostics.iter().any(|one| one.severity == Severity::Doubt),
        blocks: vec![Block::List(answer.diagnostics.iter().map(Item::from).collect())],
    }]))
}

fn list_of_loops(loops: &[Loop]) -> Vec<Block> {
    let section = |(number, found): (usize, &Loop)| Block::Section {
        title: format!("Loop {number} gains {}", steps::short_gain(found)),
        open: number == 1,
        blocks: steps::blocks(found),
    };
    let mut blocks: Vec<Block> = (1..).zip(loops).map(section).collect();
    if blocks.len() > MOST_LOOPS_ON_A_PAGE {
        let rest = blocks.split_off(MOST_LOOPS_ON_A_PAGE);
        blocks
            .push(Block::PageOnly(vec![Block::Aside(format!("The JSON lists {}.", counted(rest.len(), "more loop")))]));
        blocks.push(Block::TextOnly(rest));
    }
    blocks
}

fn removal(trades: &[TradeAddress]) -> Vec<Block> {
    if trades.is_empty() {
        return Vec::new();
    }
    let row = |TradeAddress { written, .. }: &TradeAddress| {
        let place = written.place.as_ref().map(ToString::to_string).unwrap_or_default();
        Row::new([written.label.clone(), written.terms.clone(), place])
    };
    vec![
        Block::Heading(format!("Removing {} leaves no loop", counted(trades.len(), "trade"))),
        Block::Table(Table::new(["trade", "exchanges", "written at"].map(Column::text), trades.iter().map(row))),
    ]
}

pub(super) fn pointer_to_economy(answer: &Answer) -> Option<Block> {
    let pointer = "With no map to keep to, `outwit economy check` suits these sheets better: it ranks every exploit, \
                   and tells how near the next one is.";
    answer.reading.is_sheet_without_map.then(|| Block::TextOnly(vec![Block::Aside(pointer.to_owned())]))
}
