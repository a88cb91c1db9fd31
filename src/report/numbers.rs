//! Numbers as results show them, in text and on pages.

use crate::Exact;
use crate::input::counts::grouped;
use crate::input::exact;

/// Whole numbers below 10^15 in full, with their thousands set apart; others to four significant digits.
pub(super) fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    let size = match value.abs() {
        size @ 1e3..1e15 => grouped(format!("{size:.0}")),
        0.0 | 1e-4..1e3 => rounded.abs().to_string(),
        _ => format!("{:e}", rounded.abs()),
    };
    format!("{}{size}", if value < 0.0 { "−" } else { "" })
}

/// An amount in full where six decimals are enough, as in `1,250.75`; else rounded, as in `≈0.3333`.
pub(super) fn amount(amount: &Exact) -> String {
    match exact::decimals(&amount.0) {
        Some(..=6) => grouped(amount),
        _ => format!("≈{}", number(amount.to_f64())),
    }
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

/// `+1.50`, `−1.50` or `0.00`.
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

/// A share of 1 as a percentage, to four significant digits: `12.5%`, `0.001%`.
pub(super) fn percent(share: f64) -> String {
    format!("{}%", number(100.0 * share))
}

/// A share of 1 as a percentage with one decimal, so that a column of them lines up: `50.0%`.
pub(super) fn fixed_percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        let shown = [0.0, -0.123_456, 999.0, 1_234_567.0, 1e15, 2.5e-7].map(number);
        assert_eq!(shown, ["0", "−0.1235", "999", "1,234,567", "1e15", "2.5e-7"]);
        assert_eq!([2500.0, 25_000.0, 1e7, 1e18].map(compact), ["2,500", "25k", "10M", "1e18"]);
        let shown = ["1234.5678", "-1000", "1/3"].map(|text| amount(&text.parse().unwrap()));
        assert_eq!(shown, ["1,234.5678", "-1,000", "≈0.3333"]);
    }
}
