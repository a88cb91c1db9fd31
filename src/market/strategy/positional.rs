//! `positional`: the brief's second achievement.

use std::sync::Arc;

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, View};
use crate::market::solo::greedy;

/// Makes its exchange's trade of the best policy, once a turn. Where that is blocked it passes; but from level 3
/// on, where rivals may be the cause, it first looks for any one trade that gains.
pub(super) struct Positional {
    /// For each exchange, the index of its trade.
    pub(super) policy: Arc<[Option<usize>]>,
}

impl Strategy for Positional {
    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        let here = view.me().exchange();
        match self.policy[here.index()] {
            Some(index) if view.most_times(&view.trades()[index]) > 0 => view.order(index, 1),
            _ if view.rules().has_scarcity() => {
                let once = view.world().trades_at(here).map(|(id, trade)| (id, trade, view.most_times(trade).min(1)));
                greedy::best_order(once, view.values()).map_or(Action::Pass, Action::Order)
            }
            _ => Action::Pass,
        }
    }
}
