//! Accounts for the rows that give no trade: titles, settings, and what lies outside the tables.

use super::account::{holds_number, parts};
use super::findings::{Findings, UNREAD_COLUMN};
use super::grid::Sheet;
use super::heading::Heading;
use super::lexicon::Lexicon;
use super::role::Role;
use super::table::Table;
use super::usage::Usages;
use super::words::Word;
use super::{Found, cell, number, price};
use crate::Diagnostic;
use crate::input::names::shortened;
use crate::input::rows::Row;

/// Doubts or notes what a file holds outside its tables.
pub(super) fn outside_tables(found: &Found<'_>, lexicon: &Lexicon, usages: &Usages, findings: &mut Findings) {
    // A server's logs name the game's goods too, so in a file with no table only those of other tables count.
    let is_typed = |term: &cell::Term<'_>| usages.get(term.name).is_some_and(|usage| usage.place.is_some());
    let is_good = |text: &str| match found.tables.is_empty() {
        _ if number::is_numeral(text) => false,
        true => cell::terms(text, lexicon).is_ok_and(|terms| terms.iter().any(is_typed)),
        false => lexicon.names_a_good(text),
    };
    for (sheet, has_table, rows) in &found.loose {
        let is_near_tables = !found.tables.is_empty();
        let doubted = rows.iter().filter(|row| loose_row(sheet, row, &is_good, is_near_tables, findings)).count();
        if let Some(first) = rows.first().filter(|_| !has_table && doubted == 0) {
            let message =
                format!("\"{}\" has no table of prices, recipes or groups, and was passed over", sheet.name());
            let note =
                Diagnostic::note("no-table", message).with_hint("--column HEADING=ROLE says what a column holds");
            findings.add(note.about(sheet.name()).at(sheet.place(first.line, first.cells[0].column)));
        }
    }
}

/// Doubts a row that is in no table, or that only heads a part of one, if it seems to hold prices or to change them.
/// Returns whether it did.
fn loose_row(
    sheet: &Sheet<'_>,
    row: &Row<'_>,
    is_good: &dyn Fn(&str) -> bool,
    is_near_tables: bool,
    findings: &mut Findings,
) -> bool {
    if row.is_comment(0) {
        return false;
    }
    let parts = || row.cells.iter().flat_map(|cell| parts(&cell.text));
    let goods = parts().filter(|text| is_good(text)).count();
    let is_priced = goods > 0 && parts().any(holds_number) && (parts().count() > 1);
    let text = row.cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(" ");
    let said = Heading::read(&text);
    let may_be_setting = text.contains('%')
        || said.per.is_some()
        || said.is_setting()
        || said.has_any(&[Word::Buy, Word::Sell]) && row.cells.iter().any(|it| number::is_numeral(&it.text));
    let adjusts = text.contains(char::is_numeric) && (said.changes_prices() || is_near_tables && may_be_setting);
    let is_formula = goods > 0 && (text.contains(['=', '→', '⇒']) || text.contains("->"));
    let is_doubted = is_priced || is_formula || goods > 1 && row.cells.len() > 1 || adjusts;
    if is_doubted {
        let message = format!("the row \"{}\" is under no headings that are known, and was not read", shortened(&text));
        let hint = "put it in a table with headings such as Item, Buy, Sell or Input, Output, or name its headings with --column";
        let doubt = Diagnostic::doubt(UNREAD_COLUMN, message, hint).about(sheet.name());
        findings.add(doubt.at(sheet.place(row.line, row.cells[0].column)));
    }
    is_doubted
}

/// Accounts for the rows of a table that hold a single text, such as the title of a section, or a setting such as
/// `Discount, 0.5`.
pub(super) fn section_rows(table: &Table<'_>, lexicon: &Lexicon, findings: &mut Findings) {
    let is_name = |index| {
        table.columns.iter().any(|it| it.index == index && matches!(it.role, Role::Item | Role::Name | Role::Shop))
    };
    let is_good = |text: &str| !number::is_numeral(text) && lexicon.names_a_good(text);
    for row in &table.rows {
        let numbers = || row.cells.iter().filter(|cell| cell.text.contains(char::is_numeric)).count();
        if let [label, _, others @ ..] = &row.cells[..]
            && is_name(label.column)
            && (others.is_empty() || table.has_prices() && numbers() == 1)
        {
            let label = Heading::read(&label.text);
            let is_no_item = row.follows_gap || label.sense().is_some() || label.names_price() || label.names_factor();
            if (label.is_setting() || label.changes_prices()) && is_no_item {
                loose_row(table.sheet, row, &|_| false, true, findings);
            }
        }
        if let [only] = &row.cells[..]
            && is_name(only.column)
        {
            // A whole row in one cell names a good that may be nowhere else.
            let is_packed =
                only.text.split([',', ';', '\t', '|']).skip(1).any(|part| price::money(part.trim()).is_some());
            loose_row(table.sheet, row, &|text| is_packed || text != only.text && is_good(text), true, findings);
        }
    }
}
