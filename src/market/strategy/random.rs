//! `random`: the brief's first teddy.

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, View};

/// Draws a trade of its exchange, and passes if it cannot pay for it; else it draws how many times.
pub(in crate::market) struct Random;

impl Strategy for Random {
    #[inline(always)]
    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        let index = rng.index(view.trades().len());
        order_some(view, index, rng)
    }
}

/// Orders a trade a uniform number of times, from 1 to the most that would be accepted, if it can be paid for.
#[inline(always)]
pub(super) fn order_some(view: View<'_>, index: usize, rng: &mut Rng) -> Action {
    match view.trades().get(index) {
        Some(trade) if trade.is_payable(view.me().wallet()) => view.order(index, 1 + rng.below(view.most_times(trade))),
        _ => Action::Pass,
    }
}
