//! Counts as a person reads them.

use std::fmt::Display;

/// A number with the thousands of its whole part set apart: `1,234,567`, `-1,234.5678`.
#[must_use]
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, size) = text.split_at(usize::from(text.starts_with('-')));
    let (whole, rest) = size.split_at(size.find(|c: char| !c.is_ascii_digit()).unwrap_or(size.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}{rest}", groups.join(","))
}

/// `1 trade`, `2,000 trades`: for nouns whose plural adds an s.
#[must_use]
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
