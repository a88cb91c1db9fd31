//! An exact fraction that stays in two machine words for as long as it can, as nearly all of an economy's do.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::num::NonZeroI64;

use dashu_base::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::number::Number;

const ONE: NonZeroI64 = NonZeroI64::new(1).unwrap();

/// In lowest terms, with a denominator above 0, and `Big` only if it does not fit `Small`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Fraction {
    Small(i64, NonZeroI64),
    Big(Box<RBig>),
}

use Fraction::{Big, Small};

/// The greatest common divisor of any number and one above 0.
fn gcd(any: i64, positive: i64) -> i64 {
    if positive == 1 || any == 1 || any == -1 {
        return 1;
    }
    any.unsigned_abs().gcd(positive.unsigned_abs()).cast_signed()
}

/// Skips the division, which is slow, in the usual case.
fn divided(number: i64, divisor: i64) -> i128 {
    (if divisor == 1 { number } else { number / divisor }).into()
}

impl Fraction {
    fn of_lowest_terms(numerator: i128, denominator: i128) -> Self {
        match (i64::try_from(numerator), i64::try_from(denominator).ok().and_then(NonZeroI64::new)) {
            (Ok(numerator), Some(denominator)) => Small(numerator, denominator),
            _ => Big(Box::new(RBig::from_parts(numerator.into(), denominator.unsigned_abs().into()))),
        }
    }

    fn small(number: &RBig) -> Option<Self> {
        let denominator = NonZeroI64::new(number.denominator().try_into().ok()?)?;
        Some(Small(number.numerator().try_into().ok()?, denominator))
    }

    pub(super) fn big(&self) -> Cow<'_, RBig> {
        match self {
            Small(numerator, ONE) => Cow::Owned(RBig::from(*numerator)),
            Small(numerator, denominator) => {
                Cow::Owned(RBig::from_parts(IBig::from(*numerator), UBig::from(denominator.get().unsigned_abs())))
            }
            Big(number) => Cow::Borrowed(number),
        }
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        let (&Small(a, b), &Small(c, d)) = (self, other) else { return Self::from(&*self.big() - &*other.big()) };
        // Knuth, The Art of Computer Programming, 4.5.1: only a common factor of the denominators can cancel.
        let common = gcd(b.get(), d.get());
        let numerator = i128::from(a) * divided(d.get(), common) - i128::from(c) * divided(b.get(), common);
        if common == 1 {
            return Self::of_lowest_terms(numerator, i128::from(b.get()) * i128::from(d.get()));
        }
        let cancelled = numerator.unsigned_abs().gcd(u128::from(common.unsigned_abs())).cast_signed();
        Self::of_lowest_terms(numerator / cancelled, divided(b.get(), common) * i128::from(d.get()) / cancelled)
    }

    /// The least whole number that is not below it.
    pub(super) fn ceiling(&self) -> Self {
        match self {
            Small(_, ONE) => self.clone(),
            _ => Self::from(RBig::from(self.big().ceil())),
        }
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Small(0, ONE)
    }
}

impl From<RBig> for Fraction {
    fn from(number: RBig) -> Self {
        Self::small(&number).unwrap_or_else(|| Big(Box::new(number)))
    }
}

impl From<&RBig> for Fraction {
    fn from(number: &RBig) -> Self {
        Self::small(number).unwrap_or_else(|| Big(Box::new(number.clone())))
    }
}

impl From<&IBig> for Fraction {
    fn from(number: &IBig) -> Self {
        i64::try_from(number).map_or_else(|_| Big(Box::new(number.clone().into())), |number| Small(number, ONE))
    }
}

impl From<Fraction> for RBig {
    fn from(number: Fraction) -> Self {
        match number {
            Big(number) => *number,
            small @ Small(..) => small.big().into_owned(),
        }
    }
}

impl Number for Fraction {
    const IS_EXACT: bool = true;

    fn whole(number: i32) -> Self {
        Small(number.into(), ONE)
    }

    fn sign(&self) -> Ordering {
        match self {
            Small(numerator, _) => numerator.cmp(&0),
            Big(number) => number.numerator().cmp(&IBig::ZERO),
        }
    }

    fn compare(&self, other: &Self) -> Ordering {
        let (&Small(a, b), &Small(c, d)) = (self, other) else { return self.big().cmp(&other.big()) };
        (i128::from(a) * i128::from(d.get())).cmp(&(i128::from(c) * i128::from(b.get())))
    }

    fn negated(&self) -> Self {
        match self {
            Small(numerator, denominator) => Self::of_lowest_terms(-i128::from(*numerator), denominator.get().into()),
            Big(number) => Self::from(-&**number),
        }
    }

    fn times(&self, other: &Self) -> Self {
        let (&Small(a, b), &Small(c, d)) = (self, other) else { return Self::from(&*self.big() * &*other.big()) };
        let (ad, cb) = (gcd(a, d.get()), gcd(c, b.get()));
        Self::of_lowest_terms(divided(a, ad) * divided(c, cb), divided(b.get(), cb) * divided(d.get(), ad))
    }

    fn over(&self, divisor: &Self) -> Self {
        match *divisor {
            Small(1, ONE) => self.clone(),
            Small(c, d) => self.times(&Self::of_lowest_terms((d.get() * c.signum()).into(), c.unsigned_abs().into())),
            Big(ref divisor) => Self::from(&*self.big() / &**divisor),
        }
    }

    fn subtract_product(&mut self, a: &Self, b: &Self) {
        if let (Small(own, ONE), Small(a, ONE), Small(b, ONE)) = (&mut *self, a, b)
            && let Some(difference) = a.checked_mul(*b).and_then(|product| own.checked_sub(product))
        {
            *own = difference;
        } else {
            *self = self.minus(&a.times(b));
        }
    }

    #[expect(clippy::cast_precision_loss, reason = "it is asked for a rounded number")]
    fn rounded(&self) -> f64 {
        match self {
            Small(numerator, denominator) => *numerator as f64 / denominator.get() as f64,
            Big(number) => number.to_f64_fast(),
        }
    }

    fn work(&self, operations: usize) -> usize {
        let Big(number) = self else { return 1 + operations };
        let words = (number.numerator().bit_len() + number.denominator().bit_len()) / 64;
        (1 + operations) * (8 + 2 * words + words * words / 32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_agrees_with_big_fractions_at_the_edges_of_a_word() {
        let edge = i128::from(i64::MAX);
        let numerators = [0, 1, -1, 6, -35, 1 << 32, edge - 1, edge, -edge, -edge - 1, edge + 1, 6 * edge];
        let denominators = [1, 2, 15, 1 << 32, edge - 1, edge, edge + 1];
        let over = |top: i128| denominators.map(|bottom| RBig::from_parts_signed(top.into(), bottom.into()));
        let numbers = numerators.map(over).concat();
        for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            let (x, y) = (Fraction::from(a), Fraction::from(b));
            assert_eq!(x.compare(&y), a.cmp(b));
            assert_eq!(x.negated(), Fraction::from(-a));
            assert_eq!(x.minus(&y), Fraction::from(a - b));
            assert_eq!(x.times(&y), Fraction::from(a * b));
            assert!(b.is_zero() || x.over(&y) == Fraction::from(a / b));
            let mut rest = x.clone();
            rest.subtract_product(&x, &y);
            assert_eq!(rest, Fraction::from(a - a * b));
        }
    }
}
