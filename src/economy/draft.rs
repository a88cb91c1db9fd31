//! What the readers have found so far.

use std::collections::HashSet;

use dashu_ratio::RBig;
use serde::Serialize;

use super::bag::Bag;
use super::goods::{GoodId, Goods};
use super::trade::{Trade, TradeKind};
use crate::{Diagnostic, Error, Place, Result};

pub(crate) const DEFAULT_CURRENCY: &str = "Coin";

pub(super) const MOST_TRADES: usize = 500_000;

/// A file, a pack or a table that was used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileRead {
    /// Its path; a data pack counts as one file.
    pub file: String,
    /// The name of its format, such as `ShopGUI+`.
    pub format: &'static str,
    /// How many trades it gave.
    pub trades: usize,
    /// For a sheet: each table in it, and how its columns were taken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<TableRead>,
}

impl FileRead {
    pub(crate) fn new(file: &str, format: &'static str, trades: usize) -> Self {
        Self { file: file.to_owned(), format, trades, tables: Vec::new() }
    }
}

/// A table of a sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableRead {
    /// Where its headings start.
    #[serde(flatten)]
    pub place: Place,
    /// Its columns, from the left.
    pub columns: Vec<ColumnRead>,
}

/// A column, and what it was taken to hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ColumnRead {
    /// As written.
    pub heading: String,
    /// A role that `--column` takes; `skip` if it is harmless, and `unread` if it is a doubt.
    pub role: String,
}

/// Players for whom prices are multiplied.
#[derive(Debug, Clone)]
pub(crate) struct Rank {
    pub(crate) name: String,
    pub(crate) buying: RBig,
    pub(crate) selling: RBig,
    pub(crate) written: Place,
}

/// Readers add to it in the order in which a game loads its files, as the last trade of a loop takes the blame.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) goods: Goods,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) read: Vec<FileRead>,
    pub(crate) ranks: Vec<Rank>,
    /// Goods that a file marks as free.
    pub(crate) free: Vec<GoodId>,
    /// Goods that a file marks as the only ones worth gaining.
    pub(crate) gain: Vec<GoodId>,
    pub(super) trades: Vec<Trade>,
    /// The positions of the trades that are no source, even with no input.
    pub(super) exported: HashSet<usize>,
    pub(super) currency: Option<String>,
    /// The money that an export's trades were charged for each unit of their time.
    pub(super) charged_rate: RBig,
}

impl Draft {
    /// A draft whose currency, if the user named one, is settled.
    pub(super) fn new(currency: Option<&str>) -> Self {
        let mut draft = Self::default();
        if let Some(name) = currency {
            draft.money_named(name).ok();
        }
        draft
    }

    /// The good that a price names as its unit. The first that is named is the currency, [`GoodId::MONEY`], which a
    /// price with no unit is also in. Any other is an ordinary good.
    pub(crate) fn money_named(&mut self, name: &str) -> Result<GoodId> {
        if self.currency.is_none() {
            self.currency = Some(name.trim().to_owned());
            self.goods.name_money(name);
        }
        self.goods.add(name)
    }

    /// Adds a trade. A key that is taken gets a number later. It is an error to pass the limit on trades.
    pub(crate) fn add(&mut self, trade: Trade) -> Result<()> {
        if self.trades.len() == MOST_TRADES {
            return Err(Error::over_limit("there are more trades than the limit of 500,000").in_place(trade.written));
        }
        self.trades.push(trade);
        Ok(())
    }

    /// Adds a trade of an export, from which the sources have been taken already.
    pub(crate) fn add_exported(&mut self, trade: Trade) -> Result<()> {
        if trade.give.is_empty() {
            self.exported.insert(self.trades.len());
        }
        self.add(trade)
    }

    /// Lets one `member` stand for this much of `group`: a good such as `#planks`, `fuel` or `Coal or Charcoal`.
    pub(crate) fn add_member(&mut self, group: GoodId, member: GoodId, worth: RBig, written: Place) -> Result<()> {
        let key = format!("{} as {}", self.goods.name(member), self.goods.name(group));
        self.add(Trade::new(key, Bag::of(member, 1), Bag::of(group, worth), written).of_kind(TradeKind::As))
    }

    pub(crate) fn trades(&self) -> &[Trade] {
        &self.trades
    }
}
