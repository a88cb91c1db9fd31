//! `explorer`: the curious teddy of the brief's first achievement.

use super::Strategy;
use super::random::{Random, order_some};
use crate::market::game::{Action, View};
use crate::{Result, Rng};

/// Draws among the trades that it can pay for and that lead somewhere new; with none, it plays as [`Random`].
#[derive(Default)]
pub(super) struct Explorer {
    seen: Vec<bool>,
}

impl Strategy for Explorer {
    fn start(&mut self, view: View<'_>, _: &mut Rng) -> Result<()> {
        self.seen.clear();
        self.seen.resize(view.world().exchanges().len(), false);
        Ok(())
    }

    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        self.seen.resize(view.world().exchanges().len(), false);
        self.seen[view.me().exchange().index()] = true;
        let mut fresh =
            view.trades().iter().enumerate().filter(|(_, trade)| {
                !self.seen[view.destination(trade).index()] && trade.is_payable(view.me().wallet())
            });
        let count = fresh.clone().count();
        match (count > 0).then(|| fresh.nth(rng.index(count))).flatten() {
            Some((index, _)) => order_some(view, index, rng),
            None => Random.decide(view, rng),
        }
    }
}
