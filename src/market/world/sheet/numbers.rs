//! Numbers in a table, where a comma or a point may set apart decimals or thousands.

use dashu_base::Gcd;

use crate::input::names::shortened;
use crate::input::number::{self, Decimal};

/// What a file has shown about how it writes numbers.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Notation {
    decimal_comma: bool,
    decimal_point: bool,
    /// Spreadsheets separate cells with `;` where the comma is the decimal mark, so there `1.000` may be 1000.
    semicolons: bool,
}

impl Notation {
    pub(super) fn of<'a>(numbers: impl Iterator<Item = &'a str>, separator: u8) -> Self {
        let mut notation = Self { semicolons: separator == b';', ..Self::default() };
        for mark in numbers.filter_map(|number| own_decimal_mark(&bare(number))) {
            notation.decimal_comma |= mark == ',';
            notation.decimal_point |= mark == '.';
        }
        notation
    }

    /// A number ≥ 0, which may be a fraction such as `1/3`.
    pub(super) fn read(self, text: &str) -> Result<Decimal, String> {
        let Some((above, below)) = text.split_once('/') else { return Decimal::parse(&self.plain(text)?) };
        let (above, below) = (self.whole(above, u64::MAX)?, self.whole(below, u64::MAX)?);
        if below == 0 {
            return Err(format!("\"{}\" divides by 0", shortened(text)));
        }
        let common = above.gcd(below);
        Ok(Decimal { numerator: (above / common).into(), denominator: (below / common).into() })
    }

    pub(super) fn whole(self, text: &str, most: u64) -> Result<u64, String> {
        number::whole(&self.plain(text)?, most)
    }

    /// The number with a decimal point and no other mark.
    fn plain(self, text: &str) -> Result<String, String> {
        let bare = bare(text);
        let settled = match (self.decimal_comma, self.decimal_point) {
            (true, false) => Some(','),
            (false, true) => Some('.'),
            (false, false) if !self.semicolons && !bare.contains(',') => Some('.'),
            _ => (!bare.contains([',', '.'])).then_some('.'),
        };
        let Some(mark) = own_decimal_mark(&bare).or(settled) else {
            let (thousands, decimal) = (bare.replace([',', '.'], ""), bare.replace(',', "."));
            return Err(format!("{bare} is ambiguous: write {thousands} if that is meant, or else {decimal}0"));
        };
        let grouping = other_mark(mark);
        let (whole, fraction) = bare.split_once(mark).unwrap_or((&bare, ""));
        if fraction.contains([',', '.']) || whole.split(grouping).skip(1).any(|group| group.len() != 3) {
            return Err(format!("\"{}\" is not a number", shortened(text)));
        }
        Ok(bare.replace(grouping, "").replace(mark, "."))
    }
}

fn other_mark(mark: char) -> char {
    if mark == ',' { '.' } else { ',' }
}

/// Without a currency sign, and without the spaces or apostrophes that can only set thousands apart.
fn bare(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "$€£¥₹¤".contains(c));
    let groups: Vec<&str> = text.split([' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_thousand = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if groups[1..].iter().all(is_thousand) { groups.concat() } else { text.to_owned() }
}

/// The decimal mark that a number shows by itself: `1,5`, `0,250` and `1.000.000` all show a comma.
fn own_decimal_mark(number: &str) -> Option<char> {
    let at = number.rfind([',', '.'])?;
    let (before, mark, after) = (&number[..at], char::from(number.as_bytes()[at]), &number[at + 1..]);
    if before.contains(mark) {
        return Some(other_mark(mark));
    }
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let could_group = (1..=3).contains(&before.len()) && digits(before) && !before.starts_with('0');
    (!(could_group && after.len() == 3 && digits(after))).then_some(mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(number: &str, other: &str, separator: u8) -> Result<String, String> {
        let Decimal { numerator, denominator } = Notation::of([number, other].into_iter(), separator).read(number)?;
        Ok(format!("{numerator}/{denominator}"))
    }

    #[test]
    fn the_rest_of_the_file_settles_what_a_mark_means() {
        for (number, other, separator, meant) in [
            ("1,5", "7", b';', "3/2"),
            ("0,250", "7", b';', "1/4"),
            ("1,250", "2,5", b';', "5/4"),
            ("1,250", "2.5", b',', "1250/1"),
            ("1,250", "1,000,000", b'\t', "1250/1"),
            ("1.250", "2,5", b';', "1250/1"),
            ("1.250", "7", b',', "5/4"),
            ("1 250,5 €", "7", b';', "2501/2"),
            ("$1,250.50", "7", b',', "2501/2"),
            ("2/6", "7", b',', "1/3"),
        ] {
            assert_eq!(read(number, other, separator).as_deref(), Ok(meant), "{number} beside {other}");
        }
        for (number, separator) in [("1,000", b';'), ("1,000", b','), ("1.000", b';')] {
            assert!(read(number, "7", separator).unwrap_err().contains("ambiguous"));
        }
        for number in ["1,2,3", "1 2", "1/0", "-3", "1.5,2.5"] {
            assert!(read(number, "7", b';').is_err(), "{number}");
        }
    }
}
