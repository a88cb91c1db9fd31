//! Decimal numbers, read exactly from their text.

use super::names::shortened;

/// A number ≥ 0 as a fraction in lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub(crate) numerator: u128,
    pub(crate) denominator: u128,
}

impl Decimal {
    pub(crate) const fn whole(numerator: u128) -> Self {
        Self { numerator, denominator: 1 }
    }

    /// Reads `12`, `0.25` or `1.5e3`. The error is the cause, for the caller to give a place.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Ok(whole) = text.parse::<u64>() {
            return Ok(Self::whole(whole.into()));
        }
        let shown = shortened(text);
        let not_a_number = || format!("\"{shown}\" is not a number");
        let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_a_number());
        }
        let exponent: i128 = exponent.parse().map_err(|_| not_a_number())?;
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Ok(Self::whole(0));
        }
        if text.starts_with(['-', '−']) {
            return Err(format!("{shown} is negative: it must be 0 or more"));
        }
        let shift = exponent.saturating_add((digits.len() - significant.len()) as i128 - fraction.len() as i128);
        let too_long = || format!("{shown} is too large, or has too many digits");
        let power =
            u32::try_from(shift.unsigned_abs()).ok().and_then(|n| 10u128.checked_pow(n)).ok_or_else(too_long)?;
        let numerator: u128 = significant.parse().map_err(|_| too_long())?;
        if shift >= 0 {
            return numerator.checked_mul(power).map(Self::whole).ok_or_else(too_long);
        }
        let common = dashu_base::Gcd::gcd(numerator, power);
        Ok(Self { numerator: numerator / common, denominator: power / common })
    }
}

/// Reads a whole number from 0 to `most`; `12.0` is one. The error is the cause.
pub(crate) fn whole(text: &str, most: u64) -> Result<u64, String> {
    let number = Decimal::parse(text)?;
    let shown = shortened(text.trim());
    if number.denominator != 1 {
        return Err(format!("{shown} is not a whole number"));
    }
    let fitting = u64::try_from(number.numerator).ok().filter(|&number| number <= most);
    fitting.ok_or_else(|| format!("{shown} is too large: the limit is {}", limit(most)))
}

/// A limit as people write it: `200`, or `10^15`.
pub(crate) fn limit(most: u64) -> String {
    match most.checked_ilog10() {
        Some(power @ 6..) if 10u64.pow(power) == most => format!("10^{power}"),
        _ => most.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact() {
        for (text, numerator, denominator) in
            [("1.99", 199, 100), (".25", 1, 4), ("1.5E3", 1500, 1), ("2e-3", 1, 500), ("-0.0", 0, 1), ("7.", 7, 1)]
        {
            assert_eq!(Decimal::parse(text), Ok(Decimal { numerator, denominator }), "{text}");
        }
        for text in ["", ".", "-1", "1e999", "1e-999", "nan", "inf", "1.2.3", "1e", "0x10"] {
            assert!(Decimal::parse(text).is_err(), "{text}");
        }
    }
}
