//! Words as the body of a page.

use maud::{Markup, html};

use super::{Block, Item, Row, Table, Words};
use crate::input::counts::counted;

const MOST_ROWS: usize = 5000;

pub(super) fn body(words: &Words) -> Markup {
    html! {
        @for line in &words.summary { p { (line) } }
        (blocks(&words.blocks))
    }
}

pub(super) fn blocks(blocks: &[Block]) -> Markup {
    html! { @for one in blocks { (block(one)) } }
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(title) => h2 { (title) },
            Block::Paragraph(text) => p { (text) },
            Block::Aside(text) => p.note { (text) },
            Block::List(items) => ul { @for one in items { (item(one)) } },
            Block::Steps(items) => ol { @for one in items { (item(one)) } },
            Block::Table(rows) => (table(rows)),
            Block::Verbatim(text) => pre { (text) },
            Block::Section { title, open, blocks: inner } => details open[*open] { summary { (title) } (blocks(inner)) },
            Block::Illustrated { picture, blocks: inner } => .panels { div { (picture) } div { (blocks(inner)) } },
            Block::TextOnly(_) => {},
            Block::PageOnly(inner) => (blocks(inner)),
        }
    }
}

fn item(item: &Item) -> Markup {
    html! { li {
        (item.text)
        @for note in &item.notes { br; small { (note) } }
        @if let Some(advice) = &item.advice { br; small {
            "To do: "
            @for (index, part) in advice.split('`').enumerate() {
                @if index % 2 == 1 { code { (part) } } @else { (part) }
            }
            "."
        } }
    } }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn table(table: &Table) -> Markup {
    let left_out = table.rows.len().saturating_sub(MOST_ROWS);
    html! {
        .scroll { table.searchable[table.is_searchable] {
            thead { tr {
                @for column in &table.columns { th.number[column.is_number()] { (capitalised(column.heading())) } }
            } }
            @for one in table.rows.iter().take(MOST_ROWS) { (row(table, one)) }
        } }
        @if left_out > 0 { p.note { "The JSON lists " (counted(left_out, "more row")) "." } }
    }
}

/// A `tbody` keeps a row and its details together while the table is sorted.
fn row(table: &Table, row: &Row) -> Markup {
    html! { tbody {
        tr { @for (cell, column) in row.cells.iter().zip(&table.columns) {
            td.number[column.is_number()] data-rank=[cell.rank] {
                span data-label=[table.is_searchable.then(|| column.heading())] { (cell.text) }
            }
        } }
        @if !row.details.is_empty() { tr.details { td colspan=(table.columns.len()) { (blocks(&row.details)) } } }
    } }
}
