//! The answer of `fix`: the new prices, and what no price mends.

use super::steps::tell;
use super::{exploits, reading, short_place};
use crate::economy::{Exploit, ExploitKind, Fix, PriceChange, Side, TradeKind};
use crate::input::counts::{counted, grouped};
use crate::report::numbers::percent;
use crate::report::words::{Block, Cell, Column, Item, Row, Table, Words};
use crate::{Amounts, Exact};

/// The new prices as a table and as a diff, in plain text with no control sequence.
#[must_use]
pub fn fix_text(fix: &Fix) -> String {
    words(fix).text()
}

/// The same as a page.
pub(crate) fn fix_page(fix: &Fix) -> crate::report::Report {
    words(fix).page("Economy")
}

fn words(fix: &Fix) -> Words {
    let mut words = Words::new(headline(fix));
    words.summary.extend(reading::assumed(&fix.reading));
    words.blocks.extend(reading::doubts(&fix.reading));
    words.blocks.extend(blocks(fix));
    words.blocks.extend(Some(fix.diff()).filter(|diff| !diff.is_empty()).map(Block::Verbatim));
    words
}

pub(super) fn headline(fix: &Fix) -> String {
    let (side, verb) = match fix.change {
        Side::Sell => ("selling price", "Lowering"),
        Side::Buy => ("buying price", "Raising"),
    };
    let margin = fix.margin.map(|margin| format!(", even at a discount of {}", percent(margin))).unwrap_or_default();
    let understood = if fix.reading.doubts.is_empty() { "" } else { " among what was understood" };
    let (prices, unfixed) = (counted(fix.changes.len(), side), counted(fix.unfixed.len(), "exploit"));
    match (fix.changes.is_empty(), fix.unfixed.is_empty()) {
        (true, true) => format!("No price needs to change: there is no exploit{understood}{margin}"),
        (false, true) => format!("{verb} {prices} ends every exploit{understood}{margin}, proved"),
        (true, false) => format!("No {side} mends the {unfixed} here"),
        (false, false) => format!("{verb} {prices} leaves {unfixed}, which no {side} mends"),
    }
}

/// The table of changes, and the list of what is unfixed.
pub(super) fn blocks(fix: &Fix) -> Vec<Block> {
    let columns = [Column::text("price of"), Column::number("from"), Column::number("to"), Column::text("where")];
    let table = Table::new(columns, fix.changes.iter().map(change_row)).most_in_text(usize::MAX).searchable();
    let unfixed = fix.unfixed.iter().map(|exploit| unfixed(fix, exploit)).collect();
    let table = (!fix.changes.is_empty()).then_some(Block::Table(table));
    table.into_iter().chain(reading::titled("Not mended", unfixed, "exploit")).collect()
}

fn change_row(change: &PriceChange) -> Row {
    let in_full = |price: &Exact| Cell::ranked(grouped(price), price.to_f64());
    Row::new([(&change.key).into(), in_full(&change.from), in_full(&change.to), short_place(&change.written).into()])
        .named(&change.key)
}

fn unfixed(fix: &Fix, exploit: &Exploit) -> Item {
    let item = Item::new(exploits::title(exploit)).with_notes([exploit.written.to_string()]);
    let told =
        |amounts: &Amounts<Exact>| tell(&amounts.iter().map(|(good, size)| (good, size.0.clone())).collect::<Vec<_>>());
    if let Some(safe) = fix.amounts.iter().find(|safe| safe.key == exploit.culprit) {
        let bound = if safe.is_exclusive { "less than" } else { "at most" };
        return item.with_advice(format!("have it give {bound} {}, not {}", told(&safe.to), told(&safe.from)));
    }
    let has_step = |kind| exploit.steps.iter().any(|step| step.kind == kind);
    item.with_advice(match fix.change {
        Side::Sell if has_step(TradeKind::Purchase) => "try `--change buy`, or change this trade by hand",
        Side::Buy if exploit.kind == ExploitKind::Profit => "try `--change sell`, or change this trade by hand",
        _ => "change this trade by hand, or leave it out with `--ignore` if it is meant",
    })
}
