//! Numbers in a table, where a comma or a point may set apart decimals or thousands.

use dashu_ratio::RBig;

use super::words;
use crate::input::names::shortened;
use crate::input::{exact, number};

const FRACTIONS: [(char, u8, u8); 6] = [('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅛', 1, 8)];

/// What can only set thousands apart.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// What a file has shown about how it writes numbers.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Notation {
    decimal_comma: bool,
    decimal_point: bool,
    /// Spreadsheets separate cells with `;` where the comma is the decimal mark, so there `1.000` is likely 1000.
    semicolons: bool,
}

/// A number with a decimal point and no other mark.
pub(super) struct Plain {
    pub(super) digits: String,
    pub(super) ambiguity: Option<Ambiguity>,
}

/// A number such as `1.200`, which its file does not settle.
pub(super) struct Ambiguity {
    pub(super) cause: String,
    pub(super) hint: String,
    pub(super) is_taken_as_thousands: bool,
}

impl Notation {
    pub(super) const DECIMAL_POINT: Self = Self { decimal_comma: false, decimal_point: true, semicolons: false };

    pub(crate) fn new(separator: Option<u8>) -> Self {
        Self { semicolons: separator == Some(b';'), ..Self::default() }
    }

    /// Learns from each number in a text.
    pub(crate) fn observe(&mut self, text: &str) {
        let is_part = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | 'e' | 'E');
        for number in text.split(|c| !is_part(c)).map(|run| run.trim_end_matches(|c: char| !c.is_ascii_digit())) {
            match own_decimal_mark(number) {
                Some(',') => self.decimal_comma = true,
                Some(_) => self.decimal_point = true,
                None => {}
            }
        }
    }

    /// With nothing else to go by, `$1,200` and `1.200 €` are thousands: such money has two decimals.
    pub(super) fn for_money(self, sign: &str, number: &str) -> Self {
        let is_open = !self.decimal_comma && !self.decimal_point;
        Self {
            decimal_point: self.decimal_point
                || is_open && matches!(sign, "$" | "£" | "¥" | "₹" | "₩") && number.contains(','),
            decimal_comma: self.decimal_comma || is_open && sign == "€" && number.contains('.'),
            ..self
        }
    }

    /// What a number that is written into this file should put before its decimals.
    pub(super) fn decimal_mark(self) -> char {
        if !self.decimal_point && (self.decimal_comma || self.semicolons) { ',' } else { '.' }
    }

    /// The error is the cause.
    pub(super) fn plain(self, text: &str) -> Result<Plain, String> {
        let bare = without_spacers(text);
        let settled = (self.decimal_comma != self.decimal_point).then(|| self.decimal_mark());
        let Some(mark) = own_decimal_mark(&bare).or(settled).or((!bare.contains([',', '.'])).then_some('.')) else {
            let (thousands, decimal) = (bare.replace([',', '.'], ""), bare.replace(',', "."));
            let is_taken_as_thousands = self.semicolons != bare.contains(',');
            let ambiguity = Ambiguity {
                cause: format!("{bare} is ambiguous"),
                hint: format!("write {thousands} if that is meant, or else {decimal}0"),
                is_taken_as_thousands,
            };
            let digits = if is_taken_as_thousands { thousands } else { decimal };
            return Ok(Plain { digits, ambiguity: Some(ambiguity) });
        };
        let grouping = other_mark(mark);
        let (whole, fraction) = bare.split_once(mark).unwrap_or((&bare, ""));
        // India writes 1,20,000.
        let groups: Vec<usize> = whole.split(grouping).skip(1).map(str::len).collect();
        let is_grouped = groups.split_last().is_none_or(|(&last, others)| {
            last == 3 && (others.iter().all(|&size| size == 3) || others.iter().all(|&size| size == 2))
        });
        if fraction.contains([',', '.']) || !is_grouped {
            return Err(format!("\"{}\" is not a number", shortened(text)));
        }
        Ok(Plain { digits: bare.replace(grouping, "").replace(mark, "."), ambiguity: None })
    }

    /// A whole number from 0 to `most`, perhaps with a sign of money. The error is the cause.
    pub(crate) fn whole(self, text: &str, most: u64) -> Result<u64, String> {
        let text = words::without_signs(text);
        match self.plain(text)? {
            Plain { ambiguity: Some(Ambiguity { cause, hint, .. }), .. } if !self.has_usual_point(text) => {
                Err(format!("{cause}: {hint}"))
            }
            Plain { digits, .. } => number::whole(&digits, most),
        }
    }

    /// Whether a point with three digits after it is a decimal point unless something says otherwise.
    pub(super) fn has_usual_point(self, number: &str) -> bool {
        !self.semicolons && !self.decimal_comma && !number.contains(',')
    }
}

fn other_mark(mark: char) -> char {
    if mark == ',' { '.' } else { ',' }
}

fn without_spacers(text: &str) -> String {
    let is_thousand = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if text.split(SPACERS).skip(1).all(is_thousand) { text.replace(SPACERS, "") } else { text.to_owned() }
}

/// The decimal mark that a number shows by itself: `1,5`, `0,250` and `1.000.000` all show a comma.
fn own_decimal_mark(number: &str) -> Option<char> {
    let number = number.trim_start_matches(['+', '-', '−']);
    let at = number.rfind([',', '.'])?;
    let (before, mark, after) = (&number[..at], char::from(number.as_bytes()[at]), &number[at + 1..]);
    if before.contains(mark) {
        return Some(other_mark(mark));
    }
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let could_group = (1..=3).contains(&before.len()) && digits(before) && !before.starts_with('0');
    (!(could_group && after.len() == 3 && digits(after))).then_some(mark)
}

/// Whether a text is meant as one number, though perhaps a wrong one.
fn is_single(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['-', '−', '+']);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let is_digit = |c: char| c.is_ascii_digit() || FRACTIONS.iter().any(|&(fraction, ..)| c == fraction);
    let is_part = |c: char| is_digit(c) || matches!(c, '.' | ',' | '/') || SPACERS.contains(&c);
    mantissa.contains(is_digit) && mantissa.chars().all(is_part) && exponent.parse::<i64>().is_ok()
}

/// Whether a character is a letter that no numeral holds. The others stand in `1e3`, `1k`, `1M` and `2 to 4`.
pub(super) fn ends_numeral(c: char) -> bool {
    c.is_ascii_alphabetic() && !matches!(c, 'e' | 'E' | 'k' | 'K' | 'M' | 't' | 'o')
}

/// Whether a text is meant as a number or a range: `3`, `2 1/2`, `1k`, `2-4`.
pub(super) fn is_numeral(text: &str) -> bool {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.is_empty() {
        return !text.is_empty();
    }
    if text.starts_with(char::is_alphabetic) || after_digits.contains(ends_numeral) {
        return false;
    }
    let is_bound = |bound| is_single(without_scale(bound).0);
    let (low, high) = bounds(text);
    is_bound(low) && (low.len() == text.len() || is_bound(high))
}

/// The two ends of `2-4`; a single number is both.
pub(super) fn bounds(text: &str) -> (&str, &str) {
    let may_be_mark = |(at, c): (usize, char)| match c {
        '.' => text[at..].starts_with(".."),
        ' ' => text[at..].starts_with(" to "),
        _ => matches!(c, '-' | '–' | '~'),
    };
    if !text.char_indices().any(may_be_mark) {
        return (text, text);
    }
    let is_end = |low: &str| low.trim_end().ends_with(|c: char| c.is_ascii_digit() || matches!(c, 'k' | '%'));
    let split =
        ["-", "–", "~", "..", " to "].iter().find_map(|mark| text.split_once(mark).filter(|(low, _)| is_end(low)));
    split.map_or((text, text), |(low, high)| (low.trim(), high.trim()))
}

/// `1.5k` is `1.5` and 1000.
pub(super) fn without_scale(text: &str) -> (&str, u32) {
    let scale = match text.bytes().last() {
        Some(b'k' | b'K') => 1000,
        Some(b'M') => 1_000_000,
        _ => return (text, 1),
    };
    (text[..text.len() - 1].trim_end(), scale)
}

/// `2 1/2` and `2½` are `2` and a half. Any other text is itself and no fraction. The error is the cause.
pub(super) fn without_fraction(text: &str) -> Result<(&str, Option<RBig>), String> {
    let ending = |&(sign, above, below): &(char, u8, u8)| {
        Some((text.strip_suffix(sign)?, RBig::from(above) / RBig::from(below)))
    };
    let (whole, fraction) = match (FRACTIONS.iter().find_map(ending), text.split_once('/')) {
        (Some(found), _) => found,
        (None, None) => return Ok((text, None)),
        (None, Some((before, below))) => {
            let (whole, above) = before.trim_end().rsplit_once(' ').unwrap_or(("", before));
            // Half of 1.200 would be as unclear as 1.200.
            if text.contains(['.', ',', '-', '−']) {
                return Err(format!("\"{}\" is not a fraction of whole numbers", shortened(text)));
            }
            let is_mixed = above.len() < 3;
            let above = if is_mixed { above.to_owned() } else { without_spacers(before.trim()) };
            let fraction = exact::as_written(&format!("{above}/{}", without_spacers(below.trim())))?;
            (if is_mixed { whole } else { "" }, fraction)
        }
    };
    Ok((Some(whole.trim()).filter(|whole| !whole.is_empty()).unwrap_or("0"), Some(fraction)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(number: &str, other: &str, separator: u8) -> Result<String, String> {
        let mut notation = Notation::new(Some(separator));
        notation.observe(number);
        notation.observe(other);
        let Plain { digits, ambiguity } = notation.plain(number)?;
        ambiguity.map_or(Ok(digits), |ambiguity| Err(ambiguity.cause))
    }

    #[test]
    fn the_rest_of_the_file_settles_what_a_mark_means() {
        for (number, other, separator, meant) in [
            ("1,5", "7", b';', "1.5"),
            ("0,250", "7", b';', "0.250"),
            ("1,250", "2,5", b';', "1.250"),
            ("1,250", "$2.50", b',', "1250"),
            ("1,250", "1,000,000", b'\t', "1250"),
            ("1.250", "2,5 €", b';', "1250"),
            ("1 250,5", "7", b';', "1250.5"),
            ("1,20,000", "7", b',', "120000"),
        ] {
            assert_eq!(read(number, other, separator).as_deref(), Ok(meant), "{number} beside {other}");
        }
        for (number, separator) in [("1,000", b';'), ("1,000", b','), ("1.000", b';'), ("1.250", b',')] {
            assert!(read(number, "7", separator).unwrap_err().contains("ambiguous"));
        }
        assert!(read("1,2,3", "7", b';').is_err() && read("1.5,2.5", "7", b';').is_err());
    }
}
