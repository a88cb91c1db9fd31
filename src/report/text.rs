//! Numbers, names and tables as a page shows them.

use maud::{Markup, html};

/// Whole numbers below 10^15 in full, with their thousands set apart; others to four significant digits.
pub(super) fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    let size = match value.abs() {
        size @ 1e3..1e15 => {
            let digits = format!("{size:.0}");
            digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
        }
        0.0 | 1e-4..1e3 => rounded.abs().to_string(),
        _ => format!("{:e}", rounded.abs()),
    };
    format!("{}{size}", if value < 0.0 { "−" } else { "" })
}

/// A number short enough for an axis: `2.5k`, `10M`.
pub(super) fn compact(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e4, "k")];
    match units.into_iter().find(|(least, _)| (*least..1e15).contains(&value.abs())) {
        Some((_, "k")) => number(value / 1e3) + "k",
        Some((unit, letter)) => number(value / unit) + letter,
        None => number(value),
    }
}

pub(super) fn signed(value: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", value.abs());
    let sign = if size.trim_matches(['0', '.']).is_empty() {
        ""
    } else if value < 0.0 {
        "−"
    } else {
        "+"
    };
    format!("{sign}{size}")
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `1 trade`, `2 trades`: for nouns whose plural adds an s.
pub(super) fn counted(count: f64, noun: &str) -> String {
    let count = number(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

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
        @if more > 0 { p.note { "The JSON lists " (counted(more as f64, "more row")) "." } }
    }
}

/// A row of a [`table`], from anything that can be shown.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { [$(maud::Render::render(&$cell)),+] };
}
pub(super) use row;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        let shown = [0.0, -0.123_456, 999.0, 1_234_567.0, 1e15, 2.5e-7].map(number);
        assert_eq!(shown, ["0", "−0.1235", "999", "1,234,567", "1e15", "2.5e-7"]);
        assert_eq!([2500.0, 25_000.0, 1e7, 1e18].map(compact), ["2,500", "25k", "10M", "1e18"]);
    }
}
