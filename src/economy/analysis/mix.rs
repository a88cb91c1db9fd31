//! Trades, each made some number of times.

use dashu_ratio::RBig;

use crate::economy::model::{Economy, TradeId};
use crate::economy::trade::Trade;
use crate::lp::{self, ColumnId};

/// Each trade is in it once, with a weight above 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Mix(pub(super) Vec<(TradeId, RBig)>);

impl Mix {
    /// From the weights of columns that stand for these trades.
    pub(super) fn of_columns(weights: Vec<(ColumnId, RBig)>, trades: &[TradeId]) -> Self {
        Self(weights.into_iter().map(|(column, times)| (trades[column.0], times)).collect())
    }

    pub(super) fn trades(&self) -> impl Iterator<Item = TradeId> {
        self.0.iter().map(|&(id, _)| id)
    }

    /// The same mix and, once, a trade that is not in it.
    pub(super) fn and_once(mut self, id: TradeId) -> Self {
        self.0.push((id, RBig::ONE));
        self
    }

    /// What the weights must be multiplied by to be the smallest whole numbers. There must be a step.
    pub(super) fn whole_factor(&self) -> RBig {
        lp::whole_factor(self.0.iter().map(|(_, weight)| weight))
    }

    /// The same proportions, in the smallest whole numbers.
    pub(super) fn in_whole_numbers(&self) -> Self {
        let factor = self.whole_factor();
        Self(self.0.iter().map(|(id, weight)| (*id, weight * &factor)).collect())
    }

    /// The sum of something that each trade has, such as its time, over all the times that it is made.
    pub(super) fn total(&self, economy: &Economy, part: impl Fn(&Trade) -> &RBig) -> RBig {
        let terms = self.0.iter().map(|(id, weight)| (part(economy.trade(*id)), weight));
        terms.filter(|(part, _)| !part.is_zero()).fold(RBig::ZERO, |sum, (part, weight)| sum + part * weight)
    }
}
