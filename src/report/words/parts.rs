//! Words as the parts of a screen: markup, between tables that the screen sorts, searches and opens itself.

use serde::Serialize;

use super::{Block, Column, Row, Table, html};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Part {
    Markup { html: String },
    Table { columns: Vec<Heading>, rows: Vec<Line> },
}

#[derive(Serialize)]
pub(crate) struct Heading {
    heading: String,
    is_number: bool,
}

#[derive(Serialize)]
pub(crate) struct Line {
    name: String,
    /// Each cell's text, and the number that it is sorted by if it has one.
    cells: Vec<(String, Option<f64>)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    details: String,
}

pub(in crate::report) fn parts(blocks: &[Block]) -> Vec<Part> {
    let part = |block: &Block| match block {
        Block::Table(rows) if rows.is_searchable || rows.rows.iter().any(|row| !row.details.is_empty()) => table(rows),
        other => Part::Markup { html: markup(std::slice::from_ref(other)) },
    };
    blocks.iter().map(part).collect()
}

pub(in crate::report) fn markup(blocks: &[Block]) -> String {
    html::blocks(blocks).into_string()
}

fn table(table: &Table) -> Part {
    let heading = |column: &Column| Heading { heading: column.heading().to_owned(), is_number: column.is_number() };
    let line = |row: &Row| Line {
        name: row.name.clone(),
        cells: row.cells.iter().map(|cell| (cell.text.clone(), cell.rank)).collect(),
        details: markup(&row.details),
    };
    Part::Table { columns: table.columns.iter().map(heading).collect(), rows: table.rows.iter().map(line).collect() }
}
