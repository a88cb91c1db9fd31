//! `positional`: the brief's second achievement.

use std::sync::Arc;

use super::Strategy;
use super::greedy::choices;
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
        by_policy(&self.policy, view).unwrap_or_else(|| off_policy(view))
    }
}

/// The policy's trade at the teddy's exchange, if it has one that would be accepted.
pub(super) fn by_policy(policy: &[Option<usize>], view: View<'_>) -> Option<Action> {
    let index = (*policy.get(view.me().exchange().index())?)?;
    (view.most_times(&view.trades()[index]) > 0).then(|| view.order(index, 1))
}

pub(super) fn off_policy(view: View<'_>) -> Action {
    if !view.rules().has_scarcity() {
        return Action::Pass;
    }
    greedy::best_order(choices(view).map(|(id, trade, most)| (id, trade, most.min(1))), view.values())
        .map_or(Action::Pass, Action::Order)
}
