//! `greedy`: looks no further than this turn.

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, View};
use crate::market::solo::greedy::best_order;

/// Places the order that gains most value for each time unit; passes if none gains.
pub(super) struct Greedy;

impl Strategy for Greedy {
    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        let choices =
            view.world().trades_at(view.me().exchange()).map(|(id, trade)| (id, trade, view.most_times(trade)));
        best_order(choices, view.values()).map_or(Action::Pass, Action::Order)
    }
}
