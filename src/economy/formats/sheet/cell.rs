//! The grammar of a cell of goods: `10 Honey + Monkey Wrench`, `Plank x2, Nail`, `Sword (90%)`.

use super::lexicon::Lexicon;
use super::number::is_numeral;
use super::{price, words};
use crate::input::names::shortened;
use crate::input::rows::trimmed;

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The most parts that a name with separators in it, such as `Rope, hemp`, is looked for in.
const MOST_PARTS_OF_A_NAME: usize = 4;

/// A good as a cell names it, with its numbers as written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Term<'a> {
    /// Empty for money with no unit.
    pub(super) name: &'a str,
    pub(super) count: Option<&'a str>,
    /// The 90 of `90%`.
    pub(super) chance: Option<&'a str>,
    /// The name was written as a unit of money: `10g`, `$10`.
    pub(super) is_unit: bool,
}

impl<'a> Term<'a> {
    pub(super) fn new(name: &'a str, count: Option<&'a str>) -> Self {
        let name = trimmed(name);
        let name = name.strip_prefix("[[").and_then(|link| link.strip_suffix("]]")).unwrap_or(name);
        Self { name, count: count.map(str::trim), chance: None, is_unit: false }
    }
}

/// The goods of a cell. The error is the cause.
pub(super) fn terms<'a>(cell: &'a str, lexicon: &Lexicon) -> Result<Vec<Term<'a>>, String> {
    if words::is_blank(cell) && !lexicon.is_listed(cell) {
        return Ok(Vec::new());
    }
    let parts = parts(cell, lexicon)?;
    let mut terms = Vec::with_capacity(parts.len());
    let mut rest = &parts[..];
    while let [(start, end), ..] = *rest {
        let whole_name = (2..=rest.len().min(MOST_PARTS_OF_A_NAME)).rev().find_map(|taken| {
            let term = term(trimmed(&cell[start..rest[taken - 1].1]), lexicon).ok()?;
            lexicon.is_listed(term.name).then_some((term, taken))
        });
        let text = without_bullet(trimmed(&cell[start..end]));
        if let Some((term, _)) = whole_name {
            terms.push(term);
        } else if let Some(sum) = sum_of_money(text, lexicon) {
            terms.extend(sum);
        } else {
            terms.push(term(text, lexicon)?);
        }
        rest = &rest[whole_name.map_or(1, |(_, taken)| taken)..];
    }
    if let [.., before, last] = terms[..]
        && before.count.is_none()
        && cell.contains(',')
        && last.name.contains(" or ")
        && !lexicon.is_listed(last.name)
    {
        return Err(format!("\"{}\" can be read in two ways: write A or B or C, or A + B or C", shortened(cell)));
    }
    Ok(terms)
}

/// The coins of a text that can only be money.
fn sum_of_money<'a>(text: &'a str, lexicon: &Lexicon) -> Option<Vec<Term<'a>>> {
    let sum = price::money(text)?;
    (sum.iter().all(|coins| coins.is_unit) && !is_count_and_name(text, &sum) && !lexicon.is_listed(text)).then_some(sum)
}

/// `10 Gold` may be ten of a good like any other, where `10g` and `$10` can only be money.
fn is_count_and_name(text: &str, sum: &[Term<'_>]) -> bool {
    let [coins] = sum else { return false };
    let is_apart = text.strip_suffix(coins.name).is_some_and(|count| count.ends_with(char::is_whitespace));
    !words::is_sign(coins.name) && (is_apart || text.starts_with(char::is_alphabetic))
}

fn without_bullet(text: &str) -> &str {
    let after = text.strip_prefix(['-', '–', '*']).filter(|rest| rest.starts_with(' '));
    after.or(text.strip_prefix(['•', '·'])).map_or(text, str::trim_start)
}

/// Where each good of a cell starts and ends.
fn parts(cell: &str, lexicon: &Lexicon) -> Result<Vec<(usize, usize)>, String> {
    let mut parts = Vec::new();
    let (mut start, mut depth) = (0, 0u32);
    for (at, mark) in cell.bytes().map(char::from).enumerate() {
        let around = || (&cell[start..at], &cell[at + 1..]);
        let length = match mark {
            '(' | '[' | ')' | ']' => {
                depth = if matches!(mark, '(' | '[') { depth + 1 } else { depth.saturating_sub(1) };
                None
            }
            _ if depth > 0 || at < start => None,
            '+' | ',' | ';' | '\n' => separates(mark, around()).then_some(1),
            ' ' => conjunction(around(), lexicon),
            _ => None,
        };
        if let Some(length) = length {
            parts.push((start, at));
            start = at + length;
        }
    }
    if depth > 0 {
        return Err(format!("a bracket is never closed in \"{}\"", shortened(cell)));
    }
    parts.push((start, cell.len()));
    parts.retain(|&(start, end)| !trimmed(&cell[start..end]).is_empty());
    Ok(parts)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn is_times_sign(c: char) -> bool {
    matches!(c, '×' | '*')
}

/// Whether a mark stands between two goods, and not inside `1,5`, `1E+3`, `Sword +1` or `C++`.
fn separates(mark: char, (before, after): (&str, &str)) -> bool {
    match mark {
        ',' => !(before.ends_with(is_digit) && after.starts_with(is_digit)),
        '+' => {
            let rest = after.trim_start_matches(is_digit).trim_start();
            let ends_name = rest.is_empty() || rest.starts_with(['+', ',', ';', ':']);
            let is_attached = after.starts_with(is_digit) || !before.ends_with(char::is_whitespace);
            let is_exponent = before.strip_suffix(['e', 'E']).is_some_and(|number| is_numeral(number.trim()));
            !(ends_name && is_attached || is_exponent || before.ends_with('+'))
        }
        _ => true,
    }
}

/// The length of an ` and ` that stands between two goods, as it does not in `Fish and Chips`.
fn conjunction((before, after): (&str, &str), lexicon: &Lexicon) -> Option<usize> {
    let word = ["and ", "& ", "et ", "und "].into_iter().find(|word| after.starts_with(word))?;
    let next = after[word.len()..].trim_start();
    let next = &next[..next.char_indices().nth(200).map_or(next.len(), |(at, _)| at)];
    let next = next.split(['+', ',', ';', '\n']).next()?.split(&format!(" {word}")).next()?;
    let is_known = |text| term(trimmed(text), lexicon).is_ok_and(|term| lexicon.is_known(term.name));
    let is_counted = term(next, lexicon).is_ok_and(|term| term.count.is_some());
    (is_counted && next.starts_with(is_digit) || before.len() < 200 && is_known(before) && is_known(next))
        .then_some(word.len() + 1)
}

/// The ` or ` of a name, in whichever language.
pub(super) fn word_for_or(name: &str) -> Option<&'static str> {
    let may_have_one = name.as_bytes().windows(2).any(|pair| matches!(pair, b" o" | b" O"));
    [" or ", " OR ", " ou ", " oder "].into_iter().find(|word| may_have_one && name.contains(word))
}

/// The choices of `Coal or 2 Charcoal`, if that is not the name of one good, as `Trick or Treat` is.
pub(super) fn alternatives<'a>(name: &'a str, lexicon: &Lexicon) -> Option<Vec<Term<'a>>> {
    let word = word_for_or(name)?;
    let choices: Vec<Term<'_>> =
        name.split(word).map(|choice| term(trimmed(choice), lexicon).ok()).collect::<Option<_>>()?;
    (!lexicon.is_listed(name) && choices.iter().any(|choice| lexicon.is_known(choice.name))).then_some(choices)
}

/// One good, with its quantity and its chance. The error is the cause.
pub(super) fn term<'a>(text: &'a str, lexicon: &Lexicon) -> Result<Term<'a>, String> {
    let whole = counted(text, lexicon);
    if whole.as_ref().is_ok_and(|term| lexicon.is_listed(term.name)) {
        return whole;
    }
    let term = match without_chance(text) {
        Some((rest, chance)) => Term { chance: Some(chance), ..counted(rest, lexicon)? },
        None => whole?,
    };
    if !term.name.contains(|c: char| !c.is_ascii_punctuation()) && !words::is_sign(term.name) && term.count.is_none() {
        return Err(format!("\"{}\" names no good", shortened(text)));
    }
    Ok(term)
}

/// `Sword (90%)`, `Sword @ 90%` and `90% chance of Sword` are `Sword` and `90`.
pub(super) fn without_chance(text: &str) -> Option<(&str, &str)> {
    let (before, after) = text.split_once('%')?;
    let after = after.trim_start();
    let after =
        ["chance of ", "chance for ", "chance"].iter().find_map(|words| after.strip_prefix(words)).unwrap_or(after);
    let leading = before.trim_start_matches(['(', '[']).trim_end();
    if is_numeral(leading) {
        let name = after.trim_start_matches([')', ']', ':', ' ']);
        return (!name.is_empty()).then_some((name, leading));
    }
    let before = before.trim_end();
    let name = before.trim_end_matches(|c| is_digit(c) || c == '.' || c == ',');
    let chance = &before[name.len()..];
    let is_apart = name.ends_with([' ', '(', '[', '@']) && matches!(after, "" | ")" | "]");
    (is_apart && is_numeral(chance)).then(|| (name.trim_end_matches([' ', '(', '[', '@', ':', '-']), chance))
}

/// A name and its quantity.
fn counted<'a>(text: &'a str, lexicon: &Lexicon) -> Result<Term<'a>, String> {
    if lexicon.is_listed(text) {
        return Ok(Term::new(text, None));
    }
    let apart = |mark: char| text.rsplit_once(mark).filter(|(name, count)| !name.is_empty() && is_count(count));
    if let Some((name, count)) = apart(':') {
        return Ok(Term::new(name, Some(count)));
    }
    if is_count(text) {
        return Err(format!("the quantity {} has no good after it", shortened(text)));
    }
    if let Some((count, name)) = leading_count(text, lexicon)? {
        return Ok(Term::new(name, Some(count)));
    }
    let trailing = times_count(text).or_else(|| apart('=')).or_else(|| bracketed_count(text));
    let trailing = trailing.or_else(|| apart('x').filter(|(name, _)| lexicon.is_listed(name)));
    Ok(trailing.map_or(Term::new(text, None), |(name, count)| Term::new(name, Some(count))))
}

/// A numeral with no plain space in it, but for that of `2 1/2` and `2 - 4`. The 4K of `4K Screen` is none.
fn is_count(text: &str) -> bool {
    let text = text.trim();
    is_numeral(text)
        && !text.ends_with(['K', 'M'])
        && (!text.contains(' ') || text.contains(['/', '-', '–', '½']) || text.contains(" to "))
}

/// The `3` and the `Iron` of `3 Iron`, `3x Iron`, `3×Iron`, `x3 Iron` and `(3) Iron`.
fn leading_count<'a>(text: &'a str, lexicon: &Lexicon) -> Result<Option<(&'a str, &'a str)>, String> {
    if let Some(found) = text.split_once(is_times_sign).filter(|(count, _)| is_count(count)) {
        return Ok(Some(found));
    }
    // A no-break space inside a number sets its thousands apart.
    let ends_word = |&(at, space): &(usize, &str)| space == " " || !text[at + space.len()..].starts_with(is_digit);
    let mut ends = text.match_indices(char::is_whitespace).filter(ends_word).map(|(at, _)| at);
    for end in [ends.next(), ends.next(), ends.next()].into_iter().rev().flatten() {
        let (first, rest) = (&text[..end], text[end..].trim_start());
        let marked = first
            .strip_suffix(TIMES)
            .or_else(|| first.strip_prefix(['x', '×']))
            .or_else(|| first.strip_prefix('(')?.strip_suffix(')'));
        if let Some(count) =
            marked.filter(|count| is_count(count) && (!count.trim().contains(' ') || count.contains('/')))
        {
            return Ok(Some((count, rest)));
        }
        let is_scaled_money = || is_numeral(first) && !first.contains(' ') && words::unit(rest).is_some();
        if !is_count(first) && !is_scaled_money() || first.ends_with(char::is_whitespace) {
            continue;
        }
        if let Some((group, name)) =
            rest.split_once(' ').filter(|(group, _)| group.len() == 3 && group.chars().all(is_digit))
        {
            if lexicon.is_known(name) && !lexicon.is_known(rest) {
                return Ok(Some((&text[..text.len() - rest.len() + group.len()], name)));
            }
            if !lexicon.is_listed(rest) {
                let text = shortened(text);
                return Err(format!(
                    "\"{text}\" is ambiguous: write the quantity without spaces, or as {first}x {rest}"
                ));
            }
        }
        return Ok(Some((first, rest)));
    }
    let joined = text.split_once('x').filter(|(count, name)| is_count(count) && lexicon.is_known(name));
    Ok(joined)
}

/// The `Iron` and the `3` of `Iron x3`, `Iron*3` and `Iron 3x`.
pub(super) fn times_count(text: &str) -> Option<(&str, &str)> {
    let after =
        text.rsplit_once(is_times_sign).or_else(|| text.rsplit_once(TIMES).filter(|(name, _)| name.ends_with(' ')));
    let before = || text.strip_suffix(['x', '×'])?.rsplit_once(' ');
    let fits = |&(name, count): &(&str, &str)| !name.trim().is_empty() && is_count(count);
    after.filter(fits).or_else(|| before().filter(fits))
}

/// The `Iron` and the `3` of `Iron (3)` and `Iron [x3]`. Only a whole number or a range of them counts.
pub(super) fn bracketed_count(text: &str) -> Option<(&str, &str)> {
    let (name, inside) = text.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let count = inside.trim_matches(|c| TIMES.contains(&c) || c == ' ');
    let is_whole = count.chars().all(|c| is_digit(c) || matches!(c, '-' | '–')) && count.starts_with(is_digit);
    (!name.trim().is_empty() && is_count(count) && (is_whole || count.len() < inside.trim().len()))
        .then_some((name, count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_read_as_people_mean_them() {
        let lexicon = Lexicon::default();
        for (cell, meant) in [
            ("10 Honey + Monkey Wrench", "10|Honey 1|Monkey Wrench"),
            ("10 Honey+2 Wax and 3 Tin", "10|Honey 2|Wax 3|Tin"),
            ("2x Plank, 1 x Nail", "2|Plank 1|Nail"),
            ("Plank x2; Box × 3; 4×Nail; 5 * Tin; Ore*6; x7 Gem", "2|Plank 3|Box 4|Nail 5|Tin 6|Ore 7|Gem"),
            ("metal: 2; minecraft:gas: 0,5", "2|metal 0,5|minecraft:gas"),
            ("3-diethylaminophenol + 2 1,2-diol", "1|3-diethylaminophenol 2|1,2-diol"),
            ("Sword +1 + 2 C++, Potion (big, red)", "1|Sword +1 2|C++ 1|Potion (big, red)"),
            ("1E+3 Ore + 1\u{a0}000\u{a0}Coal + -2 Tin", "1E+3|Ore 1\u{a0}000|Coal -2|Tin"),
            ("2x 556 Ammo + 9mm Ammo + 4K Screen", "2|556 Ammo 1|9mm Ammo 1|4K Screen"),
            ("Iron (3), Tin (x2), Flask (0.5), 2 Potion (4)", "3|Iron 2|Tin 1|Flask (0.5) 2|Potion (4)"),
            ("2 1/2 Iron + 2-4 Jade + 9s 99c + $5", "2 1/2|Iron 2-4|Jade 9|s 99|c 5|$"),
            ("nothing", ""),
        ] {
            let told = |term: Term<'_>| format!("{}|{}", term.count.unwrap_or("1"), term.name);
            assert_eq!(terms(cell, &lexicon).unwrap().into_iter().map(told).collect::<Vec<_>>().join(" "), meant);
        }
        for cell in ["10 Honey + 5", "1 000 Honey", "Potion (big + 2 Wax", "\""] {
            assert!(terms(cell, &lexicon).is_err(), "{cell}");
        }
    }
}
