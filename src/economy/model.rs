//! An economy: trades between goods, all within reach.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::analysis::PriceChange;
use super::assumptions::Assumptions;
use super::bag::Bag;
use super::draft::{FileRead, Rank};
use super::goods::{GoodId, Goods};
use super::options::Options;
use super::trade::{Rounding, Trade, TradeKind};
use crate::input::files::Root;
use crate::{Amounts, Diagnostic, Error, Exact, Result};

/// A trade of one economy. A later trade has a higher id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TradeId(pub(super) usize);

/// The trades that a game's files describe, with the user's assumptions applied and the sources set aside.
///
/// Every key is unique, and every amount is exact. [`Economy::read`] makes one.
#[derive(Debug, Clone)]
pub struct Economy {
    pub(super) goods: Goods,
    pub(super) trades: Vec<Trade>,
    /// The trades that the assumptions changed, as their files have them.
    pub(super) as_written: HashMap<TradeId, Trade>,
    pub(super) assumptions: Assumptions,
    pub(super) ranks: Vec<Rank>,
    pub(super) reading: Reading,
    /// What it was read from, for `fix` to edit and read again.
    pub(super) origin: Arc<Origin>,
}

#[derive(Debug)]
pub(super) struct Origin {
    pub(super) roots: Vec<Root>,
    pub(super) options: Options,
}

/// What was read, and how: the part that all answers about an economy share.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The good that prices are in; none where there are no prices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// What was not understood, and could hide an exploit.
    pub doubts: Vec<Diagnostic>,
    /// What is worth knowing, and leaves the verdict alone.
    pub notes: Vec<Diagnostic>,
    /// The assumptions in force.
    pub assumed: Assumed,
    /// Each file that was used.
    pub read: Vec<FileRead>,
    /// The goods that are spelled in more than one way.
    pub joined: Vec<Joined>,
}

/// The assumptions under which an answer holds, from the [`Options`] and from the files.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Assumed {
    /// If not empty, only loops that increase one of these goods count.
    pub gain: Vec<String>,
    /// The goods that were erased from every trade.
    pub free: Vec<String>,
    /// The keys of the trades that were left out: by a pattern, or as their files call them intended.
    pub ignored: Vec<String>,
    /// The share that came off every purchase.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discount: Option<f64>,
    /// The share that was added to every sale.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sell_bonus: Option<f64>,
    /// The share more that recipes give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub productivity: Option<f64>,
    /// How the money of each order was rounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<Rounding>,
    /// The money charged for each unit of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_rate: Option<f64>,
    /// The prices that were tried out in place of the files' own, as the web page does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edited: Vec<PriceChange>,
}

/// Spellings that were taken as one good.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Joined {
    /// The name that answers use.
    pub good: String,
    /// Its other spellings.
    pub spellings: Vec<String>,
}

impl Economy {
    /// What was read, doubted and assumed.
    #[must_use]
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// How many trades it has.
    #[must_use]
    pub fn trade_count(&self) -> usize {
        self.trades.len()
    }

    /// An error where there is no money to tell values in.
    pub(super) fn require_prices(&self) -> Result<()> {
        let missing = || {
            Error::input("there are no prices here").with_hint("add a shop, or say which good is money with --currency")
        };
        self.reading.currency.as_ref().map(drop).ok_or_else(missing)
    }

    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = TradeId> + ExactSizeIterator + Clone + use<> {
        (0..self.trades.len()).map(TradeId)
    }

    pub(super) fn trade(&self, id: TradeId) -> &Trade {
        &self.trades[id.0]
    }

    /// A trade as it was before the assumptions.
    pub(super) fn as_written(&self, id: TradeId) -> &Trade {
        self.as_written.get(&id).unwrap_or(self.trade(id))
    }

    /// Applies the assumptions to trades that are as written.
    pub(super) fn apply_assumptions(&mut self) {
        for (position, trade) in self.trades.iter_mut().enumerate() {
            if let Some(assumed) = self.assumptions.apply(trade) {
                self.as_written.insert(TradeId(position), std::mem::replace(trade, assumed));
            }
        }
    }

    /// Puts a trade, as its file would have it, in the place of another.
    pub(super) fn replace(&mut self, id: TradeId, written: Trade) {
        if let Some(assumed) = self.assumptions.apply(&written) {
            self.trades[id.0] = assumed;
            self.as_written.insert(id, written);
        } else {
            self.trades[id.0] = written;
            self.as_written.remove(&id);
        }
    }

    /// The same trades under other assumptions.
    pub(super) fn assuming(&self, assumptions: Assumptions) -> Self {
        let mut other = Self { assumptions, ..self.clone() };
        for (id, written) in std::mem::take(&mut other.as_written) {
            other.trades[id.0] = written;
        }
        other.apply_assumptions();
        other
    }

    /// The goods that stand for any of several: tags, fuel and "A or B".
    pub(super) fn groups(&self) -> HashSet<GoodId> {
        self.trades.iter().filter(|trade| trade.kind() == TradeKind::As).flat_map(|trade| trade.get.goods()).collect()
    }

    /// A bag as answers show it.
    pub(super) fn named(&self, bag: &Bag) -> Amounts<Exact> {
        Amounts::named(bag.iter().map(|(good, amount)| (self.goods.name(good).to_owned(), Exact(amount.clone()))))
    }
}
