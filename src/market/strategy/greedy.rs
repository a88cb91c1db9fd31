//! `greedy`: looks no further than this turn.

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, Order, View, time_cost};
use crate::market::world::{Trade, TradeId};

/// Places the order that gains most value for each time unit; passes if none gains.
pub(super) struct Greedy;

impl Strategy for Greedy {
    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        let choices =
            view.world().trades_at(view.me().exchange()).map(|(id, trade)| (id, trade, view.most_times(trade)));
        best_order(choices, view.values()).map_or(Action::Pass, Action::Order)
    }
}

/// Of these trades, each with its largest order, the order that gains most for its time; the first among equals.
pub(in crate::market) fn best_order<'a>(
    choices: impl Iterator<Item = (TradeId, &'a Trade, u64)>,
    values: &[u64],
) -> Option<Order> {
    let (mut best, mut best_gain, mut best_time) = (None, 0, 1);
    for (id, trade, most) in choices {
        let Some(power) = most.checked_ilog2() else { continue };
        let Ok(gain_each) = u128::try_from(trade.gain(values)) else { continue };
        // Time grows in steps, so the best order is the largest, or the largest of the step below.
        for times in [most, 1 << power] {
            let (gain, time) = (gain_each * u128::from(times), u128::from(time_cost(times)));
            if gain * best_time > best_gain * time {
                (best, best_gain, best_time) = (Some(Order { trade: id, times }), gain, time);
            }
        }
    }
    best
}
