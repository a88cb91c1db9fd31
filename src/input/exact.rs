//! Fractions of any size, read from text and written back without loss.

use std::fmt;
use std::str::FromStr;

use dashu_base::Abs;
use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::{Serialize, Serializer};

use super::error::{Error, Result};
use super::names::shortened;

/// With this many significant digits, a decimal number was computed in floating point, not typed.
const COMPUTED_DIGITS: usize = 15;

/// The most characters of a number, and the largest power of ten in it.
const MOST_DIGITS: usize = 2000;

/// An exact number. As text and in JSON it is `80.41` where its decimals end, else `1/3`.
///
/// ```
/// let share: outwit::Exact = "12.5%".parse()?;
/// assert_eq!(share.to_string(), "0.125");
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Exact(pub(crate) RBig);

impl Exact {
    /// The nearest floating-point number.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

impl FromStr for Exact {
    type Err = Error;

    /// Reads `12`, `-0.25`, `1.5e3`, `1/3` or `20%`, exactly as written. Anything else is an error.
    fn from_str(text: &str) -> Result<Self> {
        let number = match text.trim().strip_suffix('%') {
            Some(percent) => as_written(percent).map(|percent| percent / RBig::from(100)),
            None => as_written(text),
        };
        number.map(Self).map_err(Error::input)
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match decimals(&self.0) {
            Some(decimals) => f.write_str(&with_decimals(&self.0, decimals)),
            None => write!(f, "{}/{}", self.0.numerator(), self.0.denominator()),
        }
    }
}

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

pub(crate) fn power_of_ten(exponent: usize) -> UBig {
    UBig::from(10u8).pow(exponent)
}

/// How many decimals write this number in full; `None` if they never end.
pub(crate) fn decimals(number: &RBig) -> Option<usize> {
    if number.is_int() {
        return Some(0);
    }
    let twos = number.denominator().trailing_zeros().unwrap_or(0);
    let mut rest = number.denominator() >> twos;
    let fives = rest.remove(&UBig::from(5u8)).unwrap_or(0);
    rest.is_one().then_some(twos.max(fives))
}

/// The number, rounded to exactly this many decimals.
pub(crate) fn with_decimals(number: &RBig, decimals: usize) -> String {
    let scaled = (number * power_of_ten(decimals)).round();
    if decimals == 0 {
        return scaled.to_string();
    }
    let sign = if scaled < 0.into() { "-" } else { "" };
    let digits = format!("{:0>width$}", scaled.abs().to_string(), width = decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    format!("{sign}{whole}.{fraction}")
}

/// Reads `12`, `-0.25`, `1.5e3` or `1/3`, digit for digit. The error is the cause, for the caller to give a place.
pub(crate) fn as_written(text: &str) -> Result<RBig, String> {
    let text = text.trim();
    if let Ok(whole) = text.parse::<i64>() {
        return Ok(whole.into());
    }
    let Some((above, below)) = text.split_once('/') else { return Ok(Digits::parse(text)?.value) };
    let (above, below) = (Digits::parse(above.trim())?.value, Digits::parse(below.trim())?.value);
    if below.is_zero() {
        return Err(format!("{} divides by zero", shortened(text)));
    }
    Ok(above / below)
}

/// Reads a number as its author meant it: as written or, if it was computed in floating point, as the simplest
/// fraction within 10^-12 of it, relatively. So `7.199999999999999` is 7.2.
pub(crate) fn as_meant(text: &str) -> Result<RBig, String> {
    let text = text.trim();
    if !text.contains('.') || text.contains('/') {
        return as_written(text);
    }
    let Digits { value, significant } = Digits::parse(text)?;
    if significant < COMPUTED_DIGITS || value.is_int() {
        return Ok(value);
    }
    let slack = &value / power_of_ten(12);
    Ok(RBig::simplest_in(&value - &slack, &value + &slack))
}

/// A decimal number, perhaps with a sign and an exponent.
struct Digits {
    value: RBig,
    significant: usize,
}

impl Digits {
    fn parse(text: &str) -> Result<Self, String> {
        let not_a_number = || format!("\"{}\" is not a number", shortened(text));
        let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_a_number());
        }
        let exponent: isize = exponent.parse().map_err(|_| not_a_number())?;
        if digits.len() > MOST_DIGITS || exponent.unsigned_abs() > MOST_DIGITS {
            return Err(format!("{} is over the limit of {MOST_DIGITS} digits", shortened(text)));
        }
        let numerator: UBig = digits.parse().map_err(|_| not_a_number())?;
        let size = RBig::from_parts(numerator.into(), power_of_ten(fraction.len()));
        let scale = power_of_ten(exponent.unsigned_abs());
        let size = if exponent < 0 { size / scale } else { size * scale };
        let value = if text.starts_with(['-', '−']) { -size } else { size };
        Ok(Self { value, significant: digits.trim_matches('0').len() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_written_back_as_it_was_read() {
        for text in ["0", "80.41", "-0.05", "1/3", "-22/7", "0.000000000001", "123456789012345678901234567890"] {
            assert_eq!(text.parse::<Exact>().unwrap().to_string(), text);
        }
        for text in ["", ".", "1/0", "1e99999", "nan", "1.2.3", "1e", "0x10", "1/2/3", "--1"] {
            assert!(text.parse::<Exact>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_computed_number_is_the_simplest_fraction_near_it() {
        for (text, meant) in [
            ("7.199999999999999", "7.2"),
            ("0.333333333333333", "1/3"),
            ("-0.30000000000000004", "-0.3"),
            ("1.000000000001", "1.000000000001"),
            ("123456789012345678", "123456789012345678"),
        ] {
            assert_eq!(Exact(as_meant(text).unwrap()).to_string(), meant);
        }
        for price in 1..=100 {
            let computed = (f64::from(price) * 1.1).to_string();
            assert_eq!(as_meant(&computed).unwrap(), RBig::from(price * 11) / RBig::from(10), "{computed}");
        }
    }
}
