//! What the simplex method needs of a number. It runs unchanged on floats and on exact fractions.

use std::cmp::Ordering;

/// A float difference below this share of its terms is taken for rounding noise. Being relative, the rule holds
/// however unequal the amounts of an economy are.
const NOISE: f64 = 1e-10;

/// Magnitudes are kept within this factor of 1, so that their squares and ratios are finite.
const LARGEST_MAGNITUDE: f64 = 1e60;

/// The default is 0.
pub(super) trait Number: Clone + Default {
    const IS_EXACT: bool;

    fn whole(number: i32) -> Self;
    fn sign(&self) -> Ordering;
    fn compare(&self, other: &Self) -> Ordering;
    fn negated(&self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// The divisor must not be 0.
    fn over(&self, divisor: &Self) -> Self;
    fn subtract_product(&mut self, a: &Self, b: &Self);
    /// A float near it, the same on every machine.
    fn rounded(&self) -> f64;
    /// The work of this many operations with it, in the units of a [`Meter`](super::Meter).
    fn work(&self, operations: usize) -> usize;

    fn is_zero(&self) -> bool {
        self.sign().is_eq()
    }

    fn is_negative(&self) -> bool {
        self.sign().is_lt()
    }

    fn is_positive(&self) -> bool {
        self.sign().is_gt()
    }

    /// Roughly its absolute value, for choosing among pivots: always finite and above 0.
    fn magnitude(&self) -> f64 {
        if self.is_zero() {
            return 1.0 / LARGEST_MAGNITUDE;
        }
        self.rounded().abs().clamp(1.0 / LARGEST_MAGNITUDE, LARGEST_MAGNITUDE)
    }
}

/// Only the four operations that IEEE 754 rounds alike everywhere are used. What is not a number counts as 0.
impl Number for f64 {
    const IS_EXACT: bool = false;

    fn whole(number: i32) -> Self {
        number.into()
    }

    fn sign(&self) -> Ordering {
        self.compare(&0.0)
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }

    fn negated(&self) -> Self {
        -self
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn subtract_product(&mut self, a: &Self, b: &Self) {
        let difference = *self - a * b;
        *self = if difference.abs() > NOISE * self.abs() { difference } else { 0.0 };
    }

    fn rounded(&self) -> f64 {
        *self
    }

    fn work(&self, operations: usize) -> usize {
        1 + operations / 4
    }
}
