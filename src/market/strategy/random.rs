//! `random`: the brief's first teddy.

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, Event, Game, Turn, View};

/// Draws a trade of its exchange, and passes if it cannot pay for it; else it draws how many times.
pub(in crate::market) struct Random;

impl Strategy for Random {
    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        draw_trade(view, rng).map_or(Action::Pass, |index| order_some(view, index, rng))
    }
}

impl Random {
    /// Decides and plays in one step, so that the largest order is worked out once, by the referee.
    #[inline(always)]
    pub(in crate::market) fn play(turn: Turn<'_>, rng: &mut Rng, observe: &mut impl FnMut(&Game, Event<'_>)) {
        match draw_trade(turn.view(), rng) {
            Some(index) => turn.order(index, |most| draw_times(most, rng), observe),
            None => turn.pass(observe),
        };
    }
}

/// The index of a uniform trade of the teddy's exchange, if it can pay for it.
#[inline(always)]
pub(super) fn draw_trade(view: View<'_>, rng: &mut Rng) -> Option<usize> {
    let trades = view.trades();
    let index = rng.index(trades.len());
    trades.get(index)?.is_payable(view.me().wallet()).then_some(index)
}

/// A uniform number of times, from 1 to the `most` that would be accepted; 1 if that is none.
#[inline(always)]
fn draw_times(most: u64, rng: &mut Rng) -> u64 {
    1 + rng.below(most)
}

/// Orders a trade that the teddy can pay for, a uniform number of times.
pub(super) fn order_some(view: View<'_>, index: usize, rng: &mut Rng) -> Action {
    view.order(index, draw_times(view.most_times(&view.trades()[index]), rng))
}
