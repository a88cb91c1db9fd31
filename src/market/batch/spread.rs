//! How values are spread, in a form that merges exactly and stays small however many there are.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How often each value came, once cut to three significant digits. The key is 1000 × the digits cut + those kept.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Spread(BTreeMap<u32, u64>);

impl Spread {
    pub(super) fn add(&mut self, value: u128) {
        let cut = value.max(1).ilog10().saturating_sub(2);
        let kept = u32::try_from(value / 10_u128.pow(cut)).expect("it has three digits");
        *self.0.entry(1000 * cut + kept).or_default() += 1;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (&key, count) in &other.0 {
            *self.0.entry(key).or_default() += count;
        }
    }

    /// The least value that this percentage of all do not pass; 0 if there are none.
    pub(super) fn percentile(&self, percent: u8) -> f64 {
        let rank = (self.0.values().map(|&count| u128::from(count)).sum::<u128>() * u128::from(percent)).div_ceil(100);
        let mut passed = 0;
        let found = self.0.iter().find(|&(_, &count)| {
            passed += u128::from(count);
            passed >= rank
        });
        // Parsing rounds the same way on every machine, which a power need not.
        found.and_then(|(key, _)| format!("{}e{}", key % 1000, key / 1000).parse().ok()).unwrap_or(0.0)
    }
}
