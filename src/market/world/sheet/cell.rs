//! What people write in one cell.

use crate::input::names::shortened;

/// A good as a cell names it, with its quantity as written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Term<'a> {
    pub(super) name: &'a str,
    pub(super) quantity: Option<&'a str>,
}

pub(super) fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "n/a", "na", "none", "null", "nothing"].iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

pub(super) fn flag(cell: &str) -> Result<bool, String> {
    match &*cell.to_lowercase() {
        "true" | "yes" | "y" | "1" | "x" | "vrai" | "oui" | "wahr" => Ok(true),
        "false" | "no" | "n" | "0" | "faux" | "non" | "falsch" => Ok(false),
        _ if is_blank(cell) => Ok(false),
        _ => Err(format!("expected yes or no, found \"{}\"", shortened(cell))),
    }
}

/// Reads `10 Honey + Monkey Wrench`, `2x Plank, 1x Nail`, `Plank x2` or `metal: 2; gas: 0.5`.
pub(super) fn terms(cell: &str) -> Result<Vec<Term<'_>>, String> {
    if is_blank(cell.trim()) {
        return Ok(Vec::new());
    }
    let mut parts = Vec::new();
    let (mut start, mut depth) = (0, 0u32);
    for (at, mark) in cell.char_indices() {
        match mark {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            '+' | ',' | ';' | '\n' if depth == 0 && separates(&cell[start..at], mark, &cell[at + 1..]) => {
                parts.push(&cell[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    if depth > 0 {
        return Err(format!("a bracket is never closed in \"{}\"", shortened(cell)));
    }
    parts.push(&cell[start..]);
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).map(term).collect()
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether a mark stands between two goods, and not inside `1,5`, `1E+3`, `Sword +1` or `C++`.
fn separates(before: &str, mark: char, after: &str) -> bool {
    match mark {
        ',' => !(before.ends_with(is_digit) && after.starts_with(is_digit)),
        '+' => {
            let rest = after.trim_start_matches(is_digit).trim_start();
            let ends_name = rest.is_empty() || rest.starts_with(['+', ',', ';', ':']);
            let is_attached = after.starts_with(is_digit) || !before.ends_with(char::is_whitespace);
            let is_exponent = before.strip_suffix(['e', 'E']).is_some_and(|number| is_number(number.trim()));
            !(ends_name && is_attached || is_exponent || before.ends_with('+'))
        }
        _ => true,
    }
}

/// Whether a word is meant as a number, though perhaps a wrong one.
fn is_number(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['-', '−']);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let is_part = |c: char| is_digit(c) || ".,/'’\u{a0}\u{202f}".contains(c);
    mantissa.contains(is_digit) && mantissa.chars().all(is_part) && exponent.parse::<i64>().is_ok()
}

fn term(text: &str) -> Result<Term<'_>, String> {
    const TIMES: [char; 4] = ['x', 'X', '×', '*'];
    let counted = |name, quantity| Ok(Term { name: str::trim(name), quantity: Some(quantity) });
    if let Some((name, quantity)) = text.rsplit_once(':').filter(|(_, quantity)| is_number(quantity.trim())) {
        return counted(name, quantity.trim());
    }
    if is_number(text) {
        return Err(format!("the quantity {} has no good after it", shortened(text)));
    }
    if let Some((quantity, name)) = text.split_once(['×', '*']).filter(|(quantity, _)| is_number(quantity.trim())) {
        return counted(name, quantity.trim());
    }
    // A no-break space inside a number sets its thousands apart.
    let ends_word = |&(at, space): &(usize, &str)| space == " " || !text[at + space.len()..].starts_with(is_digit);
    if let Some((at, space)) = text.match_indices(char::is_whitespace).find(ends_word) {
        let (first, rest) = (&text[..at], text[at + space.len()..].trim_start());
        if let Some(quantity) = first.strip_suffix(TIMES).filter(|quantity| is_number(quantity)) {
            return counted(rest, quantity);
        }
        if is_number(first) {
            if rest.split_once(' ').is_some_and(|(group, _)| group.len() == 3 && group.chars().all(is_digit)) {
                let text = shortened(text);
                return Err(format!(
                    "\"{text}\" is ambiguous: write the quantity without spaces, or as {first}x {rest}"
                ));
            }
            let name = rest.strip_prefix(TIMES).filter(|name| name.starts_with(char::is_whitespace));
            return counted(name.unwrap_or(rest), first);
        }
    }
    let trailing = text.rsplit_once(TIMES).filter(|(name, quantity)| name.ends_with(' ') && is_number(quantity.trim()));
    trailing.map_or(Ok(Term { name: text, quantity: None }), |(name, quantity)| counted(name, quantity.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_read_as_people_mean_them() {
        for (cell, meant) in [
            ("10 Honey + Monkey Wrench", "10|Honey 1|Monkey Wrench"),
            ("10 Honey+2 Wax", "10|Honey 2|Wax"),
            ("2x Plank, 1 x Nail", "2|Plank 1|Nail"),
            ("Plank x2; Box × 3; 4×Nail; 5 * Tin", "2|Plank 3|Box 4|Nail 5|Tin"),
            ("metal: 2; minecraft:gas: 0,5", "2|metal 0,5|minecraft:gas"),
            ("3-diethylaminophenol + 2 1,2-diol", "1|3-diethylaminophenol 2|1,2-diol"),
            ("Sword +1 + 2 C++, Potion (big, red)", "1|Sword +1 2|C++ 1|Potion (big, red)"),
            ("1E+3 Ore + 1\u{a0}000\u{a0}Coal + -2 Tin", "1E+3|Ore 1\u{a0}000|Coal -2|Tin"),
            ("2x 556 Ammo", "2|556 Ammo"),
            ("nothing", ""),
        ] {
            let read =
                terms(cell).unwrap().into_iter().map(|term| format!("{}|{}", term.quantity.unwrap_or("1"), term.name));
            assert_eq!(read.collect::<Vec<_>>().join(" "), meant);
        }
        for cell in ["10 Honey + 5", "1 000 Honey", "Potion (big + 2 Wax"] {
            assert!(terms(cell).is_err(), "{cell}");
        }
    }
}
