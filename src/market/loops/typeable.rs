//! Amounts that can be typed back into a file.

use dashu_ratio::RBig;

use crate::input::exact;

/// An amount whose decimals never end is cut to this many digits, or to hundredths if that is more.
const DIGITS_OF_A_FRACTION: usize = 4;

/// A number of more digits is read back as the result of a computation, and not as it is written.
const MOST_DIGITS: usize = 14;

/// The least number, from this positive amount up, that is short to write: 2.334 for 7/3.
pub(super) fn at_least(amount: &RBig) -> f64 {
    let unit = last_place(amount);
    (RBig::from((amount / &unit).ceil()) * unit).to_f64().value()
}

/// The greatest number, up to this positive amount, that is short to write: 2.333 for 7/3.
pub(super) fn at_most(amount: &RBig) -> f64 {
    let unit = last_place(amount);
    (RBig::from((amount / &unit).floor()) * unit).to_f64().value()
}

/// What the last digit that is kept stands for: 1, 0.1, 0.01…
fn last_place(amount: &RBig) -> RBig {
    let wanted = exact::decimals(amount).unwrap_or_else(|| decimals_within(amount, DIGITS_OF_A_FRACTION).max(2));
    RBig::ONE / RBig::from(exact::power_of_ten(wanted.min(decimals_within(amount, MOST_DIGITS))))
}

/// How many of an amount's first significant digits come after the decimal mark.
fn decimals_within(amount: &RBig, digits: usize) -> usize {
    let smallest_of_that_length = RBig::from(exact::power_of_ten(digits - 1));
    let (mut shifted, mut decimals) = (amount.clone(), 0);
    while shifted < smallest_of_that_length {
        shifted *= RBig::from(10);
        decimals += 1;
    }
    decimals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_amounts_stay_and_others_are_rounded_to_the_side_asked_for() {
        for (amount, down, up) in [
            ("14", "14", "14"),
            ("1.2345678", "1.2345678", "1.2345678"),
            ("7/3", "2.333", "2.334"),
            ("1/3000", "0.0003333", "0.0003334"),
            ("10000/3", "3333.33", "3333.34"),
            ("999999999999999.25", "999999999999999", "1000000000000000"),
        ] {
            let amount = exact::as_written(amount).unwrap();
            assert_eq!([at_most(&amount).to_string(), at_least(&amount).to_string()], [down, up]);
        }
    }
}
