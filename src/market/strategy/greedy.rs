//! `greedy`: looks no further than this turn.

use super::Strategy;
use crate::Rng;
use crate::market::game::{Action, View};
use crate::market::solo::greedy::best_order;
use crate::market::world::{Trade, TradeId};

/// Places the order that gains most value for each time unit; passes if none gains.
pub(super) struct Greedy;

impl Strategy for Greedy {
    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        best_order(choices(view), view.values()).map_or(Action::Pass, Action::Order)
    }
}

/// The trades that the teddy can pay for, each with the largest order that would be accepted.
pub(super) fn choices(view: View<'_>) -> impl Iterator<Item = (TradeId, &Trade, u64)> {
    let offered = view.world().trades_at(view.me().exchange());
    let payable = offered.filter(move |(_, trade)| trade.is_payable(view.me().wallet()));
    payable.map(move |(id, trade)| (id, trade, view.most_times(trade)))
}
