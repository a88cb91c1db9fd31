//! The grammar of a price: `$1,200`, `10 gp`, `9s 99c`, `500 per 64`, or a bag of goods.

use super::cell::{self, Term};
use super::lexicon::Lexicon;
use super::number::{ends_numeral, is_numeral};
use super::words::{self, Unit};
use crate::input::names::shortened;

/// A price of more bytes than this is a bag of goods, or no price.
const LONGEST_SUM: usize = 80;

/// What a cell of prices says.
pub(super) enum Price<'a> {
    None,
    Of {
        terms: Vec<Term<'a>>,
        /// How many items it is for, if the cell says.
        per: Option<&'a str>,
    },
    /// A percentage of the buying price.
    Share(&'a str),
}

/// The error is the cause.
pub(super) fn read<'a>(cell: &'a str, lexicon: &Lexicon) -> Result<Price<'a>, String> {
    if is_none(cell) {
        return Ok(Price::None);
    }
    if cell.eq_ignore_ascii_case("free") || cell.eq_ignore_ascii_case("gratuit") {
        return Ok(Price::Of { terms: vec![Term::new("", Some("0"))], per: None });
    }
    if let Some(share) = cell.strip_suffix('%').map(str::trim_end).filter(|share| is_numeral(share)) {
        return Ok(Price::Share(share));
    }
    let (text, per) = without_lot(cell);
    if let Some(terms) = money(text) {
        return Ok(Price::Of { terms, per });
    }
    let is_clear = |term: &Term<'_>| {
        lexicon.is_listed(term.name)
            || term.is_unit
            || cell::alternatives(term.name, lexicon).is_some()
            || (term.count.is_some() || lexicon.is_known(term.name))
                && term.name.starts_with(|c: char| c.is_alphabetic() || !c.is_ascii() || c == '#')
                && !term.name.contains(|c: char| c.is_ascii_digit() || matches!(c, '(' | '/' | '%'))
                && !term.name.contains(" per ")
    };
    match cell::terms(text, lexicon) {
        Ok(terms) if terms.iter().all(is_clear) => Ok(Price::Of { terms, per }),
        _ => Err(format!("\"{}\" is not a number or a price", shortened(cell))),
    }
}

/// Whether a cell says that there is no price: a dash, `$ -`, `#N/A`, `no` or `-1`.
pub(super) fn is_none(cell: &str) -> bool {
    let bare = words::without_signs(cell);
    words::is_blank(bare)
        || matches!(bare, "-1" | "−1" | "-1.0" | "-1.00" | "-1,0" | "-1,00")
        || bare.starts_with(char::is_alphabetic) && denies_price(bare)
}

/// `Not for sale`, `Cannot be sold` and `Quest only` do. `Gems only` and `Not set` leave a price unsaid.
fn denies_price(text: &str) -> bool {
    const ALONE: &str = "no non nein false unsellable unbuyable untradable untradeable";
    const DEALS: &str =
        "sale sell sold sellable buy bought buyable purchase purchased purchasable traded tradable tradeable";
    const SOURCES: &str = "quest drop loot craft crafted crafting reward event";
    let text = words::folded(text).replace(['\'', '’', '.'], "");
    match text.split([' ', '-']).collect::<Vec<_>>()[..] {
        [word] => words::is_among(ALONE, word),
        [source, "only"] => words::is_among(SOURCES, source),
        ["not" | "cannot" | "cant", deal] | ["not", "for", deal] | ["cannot" | "cant", "be", deal] => {
            words::is_among(DEALS, deal)
        }
        _ => false,
    }
}

/// `500 per 64` is `500` and `64`; `5 each` is `5` and `1`.
fn without_lot(cell: &str) -> (&str, Option<&str>) {
    if !cell.contains([' ', '/']) {
        return (cell, None);
    }
    let each = [" each", " ea", " ea.", "/ea", "/each", "/unit", " per unit", " apiece"];
    if let Some(text) = each.iter().find_map(|ending| cell.strip_suffix(ending)) {
        return (text.trim_end(), Some("1"));
    }
    let split = [" per ", " par ", " pro ", "/"].iter().find_map(|mark| cell.rsplit_once(mark));
    match split.filter(|(_, lot)| is_numeral(lot.trim()) && !is_numeral(cell)) {
        Some((text, lot)) => (text.trim_end(), Some(lot.trim())),
        None => (cell, None),
    }
}

/// A number with no unit or with one of money, or a sum of several metals.
pub(super) fn money(text: &str) -> Option<Vec<Term<'_>>> {
    if is_numeral(text) {
        return Some(vec![Term::new("", Some(text))]);
    }
    let text = text.strip_suffix(",-").or(text.strip_suffix(".-")).unwrap_or(text);
    let starts_number = |c: char| c.is_ascii_digit() || matches!(c, '-' | '−');
    let (prefix, mut rest) = text.split_at(text.find(starts_number).filter(|_| text.len() <= LONGEST_SUM)?);
    if prefix.ends_with('.') {
        rest = &text[prefix.len() - 1..];
    }
    let prefix = text[..text.len() - rest.len()].trim_end();
    // `C4` and `Gold 2` are names.
    let is_code = prefix.len() == 3 && prefix.bytes().all(|byte| byte.is_ascii_uppercase());
    if !prefix.is_empty() && !is_code && !prefix.ends_with(|c: char| !c.is_alphanumeric()) {
        return None;
    }
    let mut sum = Vec::new();
    while !rest.is_empty() {
        // The longest number after which a word can start: the `k` of `10kr` is no thousand.
        let is_number = |&end: &usize| {
            let ends_word =
                !(rest[..end].ends_with(char::is_alphabetic) && rest[end..].starts_with(char::is_alphabetic));
            ends_word && !rest[..end].ends_with([' ', ',']) && is_numeral(&rest[..end])
        };
        let longest = rest.find(ends_numeral).unwrap_or(rest.len());
        let end = (1..=longest).rev().filter(|&end| rest.is_char_boundary(end)).find(is_number)?;
        let (count, after) = rest.split_at(end);
        let (suffix, next) = after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        let suffix = suffix.trim_matches(|c: char| c.is_whitespace() || c == ',');
        if !prefix.is_empty() && !suffix.is_empty() {
            return None;
        }
        let name = if prefix.is_empty() { suffix } else { prefix };
        let coins = Term { is_unit: !name.is_empty(), ..Term::new(name, Some(count)) };
        let is_valid = if sum.is_empty() && next.is_empty() {
            coins.name.is_empty() || words::unit(coins.name).is_some()
        } else {
            matches!(words::unit(coins.name), Some(Unit::Metal(_)))
        };
        if !is_valid {
            return None;
        }
        sum.push(coins);
        rest = next;
    }
    Some(sum)
}
