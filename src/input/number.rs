//! Numbers that have bounds: amounts, which are 0 or more, and whole numbers up to a limit.

use dashu_ratio::RBig;

use super::exact;
use super::names::shortened;

/// Reads `12`, `0.25` or `1.5e3`, digit for digit. The error is the cause, for the caller to give a place.
pub(crate) fn decimal(text: &str) -> Result<RBig, String> {
    let shown = || shortened(text.trim());
    if text.contains('/') {
        return Err(format!("\"{}\" is not a number", shown()));
    }
    let number = exact::as_written(text)?;
    if number < RBig::ZERO {
        return Err(format!("{} is negative: it must be 0 or more", shown()));
    }
    if number > RBig::from(u128::MAX) {
        return Err(format!("{} is too large", shown()));
    }
    Ok(number)
}

/// Reads a whole number from 0 to `most`; `12.0` is one, and so is a computed `110.00000000000001`. The error is the
/// cause.
pub(crate) fn whole(text: &str, most: u64) -> Result<u64, String> {
    let written = decimal(text)?;
    let number = if written.is_int() { written } else { exact::as_meant(text)? };
    let shown = shortened(text.trim());
    if !number.is_int() {
        return Err(format!("{shown} is not a whole number"));
    }
    let fitting = u64::try_from(number.numerator()).ok().filter(|&number| number <= most);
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
    fn whole_numbers_are_read_within_their_bounds() {
        for (text, number) in [("1.5E2", 150), ("-0.0", 0), ("7.", 7), ("110.00000000000001", 110)] {
            assert_eq!(whole(text, 200), Ok(number), "{text}");
        }
        for text in ["", ".", "-1", "1.5", "201", "1e999", "1e-999", "nan", "4/2", "1e", "0x10"] {
            assert!(whole(text, 200).is_err(), "{text}");
        }
    }
}
