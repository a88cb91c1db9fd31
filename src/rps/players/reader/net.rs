//! The small net that scores a candidate move: one layer of rectified units.

use std::fmt;

use super::features::FEATURES;
use crate::rps::players::math::softmax;

pub(super) const UNITS: usize = 32;

/// The weights, as rows of `UNITS`: one for each feature, then the units' weights in the score.
#[derive(Clone)]
pub(super) struct Net {
    pub(super) rows: [[f32; UNITS]; FEATURES + 1],
}

/// What a net computed for one round, kept so that it can learn from what then happened.
pub(super) struct Forecast<const N: usize> {
    pub(super) units: [[f32; UNITS]; N],
    /// The chance of each move.
    pub(super) chances: [f32; N],
}

impl Net {
    #[expect(clippy::large_stack_arrays, reason = "17 kB, and at most four at a time")]
    pub(super) const ZERO: Self = Self { rows: [[0.0; UNITS]; FEATURES + 1] };

    /// Reads the text that `Display` writes.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut net = Self::ZERO;
        let mut numbers = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        for weight in net.rows.as_flattened_mut() {
            *weight = f32::from(numbers.next()?.parse::<i16>().ok()?) / 1000.0;
        }
        numbers.next().is_none().then_some(net)
    }

    pub(super) fn forecast<const N: usize>(&self, features: &[[f32; FEATURES]; N]) -> Forecast<N> {
        let units = features.each_ref().map(|features| {
            let mut units = [0.0; UNITS];
            for (row, &feature) in self.rows.iter().zip(features) {
                add_scaled(&mut units, row, feature);
            }
            units.map(|unit| unit.max(0.0))
        });
        let scores = units.each_ref().map(|units| units.iter().zip(&self.rows[FEATURES]).map(|(u, w)| u * w).sum());
        Forecast { units, chances: softmax(scores) }
    }

    /// For each move, how the log-likelihood of `played` changes with the move's score and with its units' inputs.
    pub(super) fn slopes<const N: usize>(&self, forecast: &Forecast<N>, played: usize) -> [(f32, [f32; UNITS]); N] {
        std::array::from_fn(|candidate| {
            let error = f32::from(candidate == played) - forecast.chances[candidate];
            let units = &forecast.units[candidate];
            (error, std::array::from_fn(|at| if units[at] > 0.0 { error * self.rows[FEATURES][at] } else { 0.0 }))
        })
    }

    /// Adds the gradient of the log-likelihood, times `rate`.
    pub(super) fn ascend<const N: usize>(
        &mut self,
        features: &[[f32; FEATURES]; N],
        forecast: &Forecast<N>,
        slopes: &[(f32, [f32; UNITS]); N],
        rate: f32,
    ) {
        for ((features, units), (error, slope)) in features.iter().zip(&forecast.units).zip(slopes) {
            for (row, feature) in self.rows.iter_mut().zip(features) {
                add_scaled(row, slope, rate * feature);
            }
            add_scaled(&mut self.rows[FEATURES], units, rate * error);
        }
    }
}

/// A row a line, in thousandths.
impl fmt::Display for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding 0 turns −0 into 0.
        let thousandths = |weight: f32| ((weight * 1000.0).round() + 0.0).to_string();
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", row.map(thousandths).join(" ")))
    }
}

fn add_scaled(sums: &mut [f32; UNITS], terms: &[f32; UNITS], scale: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * scale;
    }
}
