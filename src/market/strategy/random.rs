//! `random`: the brief's first teddy.

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, View};
use crate::market::world::Trade;

/// Draws a trade of its exchange, and passes if it cannot pay for it; else it draws how many times.
pub(in crate::market) struct Random;

impl Strategy for Random {
    #[inline(always)]
    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        let index = rng.index(view.trades().len());
        order_some(view, index, rng)
    }
}

impl Random {
    /// The same decision below level 3, where it needs no more of the game than this.
    #[inline(always)]
    pub(in crate::market) fn decide_apart<'a>(
        trades: &'a [Trade],
        wallet: &[u64],
        rng: &mut Rng,
    ) -> Option<(&'a Trade, u64)> {
        let trade = trades.get(rng.index(trades.len()))?;
        Some((trade, some_times(trade, wallet, || trade.most_times(wallet), rng)?))
    }
}

#[inline(always)]
pub(super) fn order_some(view: View<'_>, index: usize, rng: &mut Rng) -> Action {
    let Some(trade) = view.trades().get(index) else { return Action::Pass };
    match some_times(trade, view.me().wallet(), || view.most_times(trade), rng) {
        Some(times) => view.order(index, times),
        None => Action::Pass,
    }
}

/// A uniform number of times, from 1 to the `most` that would be accepted, if the trade can be paid for.
#[inline(always)]
fn some_times(trade: &Trade, wallet: &[u64], most: impl FnOnce() -> u64, rng: &mut Rng) -> Option<u64> {
    if trade.is_payable(wallet) { Some(1 + rng.below(most())) } else { None }
}
