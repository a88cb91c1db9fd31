//! The best order for a teddy that looks no further than this turn.

use crate::market::game::{Order, time_cost};
use crate::market::world::{Trade, TradeId};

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
