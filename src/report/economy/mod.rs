//! The answers about an [`Economy`](crate::economy::Economy), in words.

mod check;
mod exploits;
mod findings;
mod fix;
mod github;
mod headroom;
mod items;
mod page;
mod picture;
mod reading;
mod sarif;
pub(crate) mod screen;
mod steps;

pub use self::check::check_text;
pub use self::fix::fix_text;
pub use self::github::github;
pub use self::items::{items_csv, items_text, items_xlsx};
pub use self::page::page;
#[doc(hidden)]
pub use self::page::whole_page;
pub use self::sarif::sarif;
pub(crate) use self::{fix::fix_page, items::items_page};

use super::numbers::number;
use super::words::Cell;
use crate::Place;
use crate::input::counts::grouped;

/// A place short enough for a table: `ores.yml:41`, `prices.xlsx Ores!B7`.
fn short_place(place: &Place) -> String {
    let file = place.file().rsplit('/').next().unwrap_or_default();
    match (place.cell(), place.line()) {
        (Some(cell), _) => format!("{file} {cell}"),
        (None, Some(line)) => format!("{file}:{line}"),
        (None, None) => file.to_owned(),
    }
}

/// To four significant digits, but never to less than the cent.
fn money(value: f64) -> String {
    if !(100.0..1e15).contains(&value) {
        return number(value);
    }
    grouped(format!("{value:.2}").trim_end_matches('0').trim_end_matches('.'))
}

/// A cell that is empty where there is no number.
fn optional(value: Option<f64>) -> Cell {
    Cell::ranked(value.map(money).unwrap_or_default(), value.unwrap_or(-1.0))
}

/// A multiple, with as many digits as it takes to tell it from 1.
fn times(multiple: f64) -> String {
    let shown = number(multiple);
    let is_one = (multiple - 1.0).abs() < f64::EPSILON;
    if shown != "1" || is_one {
        return shown;
    }
    let decimals = (1..=16).find(|&decimals| (multiple - 1.0).abs() >= 0.1f64.powi(decimals)).unwrap_or(16);
    format!("{multiple:.*}", decimals.unsigned_abs() as usize)
}

#[cfg(test)]
mod tests {
    #[test]
    fn money_keeps_its_cents() {
        assert_eq!([0.033_333, 119.12, 1200.0, 1528.456].map(super::money), ["0.03333", "119.12", "1,200", "1,528.46"]);
    }

    #[test]
    fn a_multiple_is_never_rounded_to_one() {
        assert_eq!([54.99, 1.0, 1.000_002, 0.999_98].map(super::times), ["54.99", "1", "1.000002", "0.99998"]);
    }
}
