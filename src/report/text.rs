//! Names and tables as the pictures' pages show them.

use maud::{Markup, html};

use crate::input::counts::counted;

/// At most `most` characters, the last an ellipsis if some are cut.
pub(super) fn clipped(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        None => text.to_owned(),
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// The first few items with `between` them, and a count of the rest.
pub(super) fn some(items: impl ExactSizeIterator<Item = String>, most: usize, between: &str) -> String {
    let more = items.len().saturating_sub(most);
    items.take(most).chain((more > 0).then(|| format!("{more} more"))).collect::<Vec<_>>().join(between)
}

/// The first few terms of a wallet, and a count of the rest.
pub(super) fn sum(terms: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let most = if terms.len() == most + 1 { most + 1 } else { most };
    let unit = if terms.len() > most { " goods" } else { "" };
    some(terms, most, " + ") + unit
}

/// A heading that starts with `>` is set to the right, with its column. Rows past the 100th are only counted.
pub(super) fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [Markup; N]>) -> Markup {
    let mut rows = rows.into_iter();
    html! {
        .scroll { table {
            thead { tr {
                @for name in headings { th.number[name.starts_with('>')] { (name.trim_start_matches('>')) } }
            } }
            tbody { @for row in rows.by_ref().take(100) {
                tr { @for (cell, name) in row.iter().zip(headings) { td.number[name.starts_with('>')] { (cell) } } }
            } }
        } }
        @let more = rows.count();
        @if more > 0 { p.note { "The JSON lists " (counted(more, "more row")) "." } }
    }
}

/// A row of a [`table`], from anything that can be shown.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { [$(maud::Render::render(&$cell)),+] };
}
pub(super) use row;
