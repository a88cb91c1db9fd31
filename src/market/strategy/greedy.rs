//! `greedy`: looks no further than this turn.

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, View, time_cost};

/// Places the order that gains most value for each time unit, the first among equals; passes if none gains.
pub(super) struct Greedy;

impl Strategy for Greedy {
    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        let (mut best, mut best_gain, mut best_time) = (Action::Pass, 0, 1);
        for (index, trade) in view.trades().iter().enumerate() {
            let most = view.most_times(trade);
            let Some(power) = most.checked_ilog2() else { continue };
            let Ok(gain_each) = u128::try_from(trade.gain(view.values())) else { continue };
            // Time grows in steps, so the best order is the largest, or the largest of the step below.
            for times in [most, 1 << power] {
                let (gain, time) = (gain_each * u128::from(times), u128::from(time_cost(times)));
                if gain * best_time > best_gain * time {
                    (best, best_gain, best_time) = (view.order(index, times), gain, time);
                }
            }
        }
        best
    }
}
