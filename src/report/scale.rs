//! Axes: where a value falls, and which values get a tick.

/// Values spread more widely than this get a log scale.
const WIDEST_LINEAR: f64 = 100.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    /// The ends and the step between ticks; in powers of ten on a log scale.
    low: f64,
    high: f64,
    step: f64,
    pub(super) is_log: bool,
}

fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let values = values.into_iter().filter(|value| value.is_finite());
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
}

/// The least of 1, 2, 5, 10… that cuts a span in at most five.
fn round_step(span: f64) -> f64 {
    let unit = 10_f64.powf((span / 5.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|times| times * unit).find(|step| span / step <= 5.0).unwrap_or(10.0 * unit)
}

impl Scale {
    /// Covers the values, and ends on round ones.
    pub(super) fn linear(values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = extent(values);
        // A narrower span would give ticks that read alike.
        let least = if high.abs() > 0.0 { high.abs() / 50.0 } else { 1.0 };
        let high = high.max(low + least);
        let step = round_step(high - low);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, is_log: false }
    }

    /// For counts: from `low` exactly to `high`, with ticks on whole numbers.
    pub(super) fn counting(low: f64, high: f64) -> Self {
        let high = high.max(low + 1.0);
        Self { low, high, step: round_step(high - low).max(1.0), is_log: false }
    }

    /// For amounts: linear from 0, or logarithmic where they compound. There, 0 lies at the foot.
    pub(super) fn amounts(values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = extent(values.into_iter().filter(|&value| value > 0.0));
        if low <= 0.0 || high / low <= WIDEST_LINEAR {
            return Self::linear([0.0, high]);
        }
        let (low, high) = (low.log10().floor(), high.log10().ceil());
        Self { low, high, step: ((high - low) / 5.0).ceil(), is_log: true }
    }

    /// From 0 at the low end to 100 at the high one.
    pub(super) fn place(self, value: f64) -> f64 {
        let value = if self.is_log { value.log10() } else { value };
        (1e4 * (value - self.low) / (self.high - self.low)).round().clamp(0.0, 1e4) / 100.0
    }

    pub(super) fn ticks(self) -> impl Iterator<Item = f64> {
        let first = (self.low / self.step - 1e-9).ceil();
        let ticks = (0..12).map(move |index| (first + f64::from(index)) * self.step);
        let ticks = ticks.take_while(move |&tick| tick <= self.high + self.step * 1e-9);
        ticks.map(move |tick| if self.is_log { 10_f64.powf(tick) } else { tick })
    }

    pub(super) fn title(self, name: &str) -> String {
        format!("{name}{}", if self.is_log { " (log scale)" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_axis_has_a_few_ticks_and_holds_its_values() {
        for values in [&[][..], &[0.0], &[7.0, 7.0], &[-0.3, 0.41], &[0.0, 1.0, 1e34], &[1e-9, 3e200], &[-5.0]] {
            for scale in [Scale::linear(values.iter().copied()), Scale::amounts(values.iter().copied())] {
                assert!((2..=8).contains(&scale.ticks().count()), "{scale:?}");
                assert!(values.iter().all(|&value| (0.0..=100.0).contains(&scale.place(value))));
            }
        }
        assert!(Scale::amounts([1000.0, 1e6]).is_log && !Scale::amounts([0.0, 1000.0, 9000.0]).is_log);
    }
}
