//! Exact totals, and the intervals that follow from them.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use serde::{Deserialize, Serialize};

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A measured mean with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the sample.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// The normal interval around a mean with this standard error.
    pub(crate) fn around(mean: f64, standard_error: f64) -> Self {
        Self { mean, low: mean - Z * standard_error, high: mean + Z * standard_error }
    }

    /// For a single sample, whose mean may be anywhere from `-most` to `most`.
    pub(crate) fn anywhere(mean: f64, most: f64) -> Self {
        Self { mean, low: -most, high: most }
    }

    /// Wilson's interval for a rate, which stays honest near 0 and 1.
    #[expect(clippy::cast_precision_loss, reason = "an interval needs no more than 53 bits")]
    pub(crate) fn rate(rate: f64, trials: u64) -> Self {
        let trials = trials as f64;
        let centre = trials * rate + Z * Z / 2.0;
        let spread = Z * (trials * rate * (1.0 - rate) + Z * Z / 4.0).sqrt();
        let end = |count: f64| (count / (trials + Z * Z)).clamp(0.0, 1.0);
        Self { mean: rate, low: end(centre - spread).min(rate), high: end(centre + spread).max(rate) }
    }
}

/// The count, sum and sum of squares of whole numbers. They never overflow, and merge exactly in any order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moments {
    count: u64,
    sum: IBig,
    squares: UBig,
}

impl Moments {
    pub(crate) fn add(&mut self, sample: impl Into<IBig>) {
        let sample = sample.into();
        self.count += 1;
        self.squares += sample.sqr();
        self.sum += sample;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += &other.sum;
        self.squares += &other.squares;
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// The standard error of the mean, 0 of fewer than two samples.
    fn standard_error(&self) -> f64 {
        if self.count < 2 {
            return 0.0;
        }
        let spread = IBig::from(&self.squares * self.count) - self.sum.sqr();
        ratio(spread, UBig::from(self.count).sqr() * (self.count - 1)).max(0.0).sqrt()
    }

    /// The estimate of samples that were multiplied by `whole` to keep them whole.
    pub(crate) fn estimate_in_parts_of(&self, whole: u32) -> Estimate {
        let mean = ratio(self.sum.clone(), UBig::from(self.count.max(1)) * whole);
        Estimate::around(mean, self.standard_error() / f64::from(whole))
    }
}

/// The nearest float to a fraction whose denominator is not 0.
pub(crate) fn ratio(numerator: IBig, denominator: UBig) -> f64 {
    RBig::from_parts(numerator, denominator).to_f64().value()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_of_huge_samples_is_exact() {
        let (mut low, mut high) = (Moments::default(), Moments::default());
        low.add(u128::MAX - 2);
        high.add(u128::MAX);
        low.merge(&high);
        assert!((low.standard_error() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn wilson_matches_its_published_example() {
        let Estimate { low, high, .. } = Estimate::rate(81.0 / 263.0, 263);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4);
    }
}
