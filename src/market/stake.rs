//! The stake of some orders: the least wallet that can place them in turn.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

/// What has been gained so far by some orders, and what had to be brought to place them. Goods go by their index.
#[derive(Default)]
pub(super) struct Ledger {
    held: BTreeMap<usize, IBig>,
    pub(super) stake: BTreeMap<usize, UBig>,
}

impl Ledger {
    /// What is not in hand to `give` these amounts this many times, up front.
    pub(super) fn lacking(&self, give: &[(usize, u64)], times: &UBig) -> Vec<(usize, UBig)> {
        let lack = |&(good, amount): &(usize, u64)| {
            let lack = UBig::try_from(IBig::from(times * amount) - self.held.get(&good).unwrap_or(&IBig::ZERO)).ok()?;
            (!lack.is_zero()).then_some((good, lack))
        };
        give.iter().filter_map(lack).collect()
    }

    /// Enters an order for a trade that asks for `give`, and in all makes this `change` to a wallet.
    pub(super) fn enter(&mut self, give: &[(usize, u64)], change: &[(usize, IBig)], times: &UBig) {
        for (good, lack) in self.lacking(give, times) {
            *self.held.entry(good).or_default() += &lack;
            *self.stake.entry(good).or_default() += lack;
        }
        for (good, change) in change {
            *self.held.entry(*good).or_default() += change * times;
        }
    }
}
