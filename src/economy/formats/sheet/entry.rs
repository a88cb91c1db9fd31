//! What a table says, before its names are made into goods.

use dashu_ratio::RBig;

use super::table::Side;
use crate::Place;
use crate::economy::trade::WrittenPrice;
use crate::economy::{Rounding, TradeKind};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Good {
    /// The currency.
    Money,
    Named(String),
}

/// How a good came to be named, which decides whether it may be money.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// As an item, an ingredient or a product, or as one of several goods in a price.
    Good,
    /// As the unit of a price, in its cell or its heading.
    Unit,
    /// In a column of currencies.
    Currency,
}

#[derive(Debug, Clone)]
pub(crate) struct Amount {
    pub(crate) good: Good,
    /// 0 or more.
    pub(crate) quantity: RBig,
    pub(super) naming: Naming,
    /// For a product that is a range: its top over its mean, by which it grows if it turns out to be money.
    pub(super) to_best: Option<Box<RBig>>,
    /// The number in the cell, where the good may be money.
    pub(super) written: Option<Box<WrittenPrice>>,
}

impl Amount {
    pub(super) fn of(name: &str, quantity: RBig) -> Self {
        Self { good: Good::Named(name.to_owned()), quantity, naming: Naming::Good, to_best: None, written: None }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        match &self.good {
            Good::Money => None,
            Good::Named(name) => Some(name),
        }
    }

    pub(super) fn scale(&mut self, factor: &RBig) {
        self.quantity *= factor;
        if let Some(written) = &mut self.written {
            written.money_per_unit *= factor;
        }
    }
}

/// A trade or, with nothing to give or get, a road or a place on a map.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    /// `None` where the table does not say.
    pub(crate) kind: Option<TradeKind>,
    /// A recipe's name, or the item of a purchase or a sale; it may be empty.
    pub(crate) name: String,
    /// In the order written; a good may come twice.
    pub(crate) give: Vec<Amount>,
    pub(crate) get: Vec<Amount>,
    pub(crate) place: Place,
    /// The shop or the machine.
    pub(crate) venue: Option<String>,
    /// The exchange of a market world where it is made, if its table names one.
    pub(crate) exchange: Option<String>,
    /// Present in a table with a `to` column, and empty where the row leaves that empty.
    pub(crate) to: Option<String>,
    pub(crate) is_intended: bool,
    pub(super) time: Option<Box<RBig>>,
    pub(super) limit: Option<Box<RBig>>,
    pub(super) rounding: Option<Rounding>,
}

impl Entry {
    pub(super) fn new(kind: Option<TradeKind>, give: Vec<Amount>, get: Vec<Amount>, place: Place) -> Self {
        Self {
            kind,
            name: String::new(),
            give,
            get,
            place,
            venue: None,
            exchange: None,
            to: None,
            is_intended: false,
            time: None,
            limit: None,
            rounding: None,
        }
    }

    pub(super) fn add(&mut self, side: Side, amounts: Vec<Amount>) {
        let own = if side == Side::Give { &mut self.give } else { &mut self.get };
        if own.is_empty() {
            *own = amounts;
        } else {
            own.extend(amounts);
        }
    }

    pub(crate) fn amounts(&self) -> impl Iterator<Item = &Amount> {
        self.give.iter().chain(&self.get)
    }

    pub(super) fn amounts_mut(&mut self) -> impl Iterator<Item = &mut Amount> {
        self.give.iter_mut().chain(&mut self.get)
    }

    /// Whether it comes from a column of prices.
    pub(crate) fn is_priced(&self) -> bool {
        matches!(self.kind, Some(TradeKind::Purchase | TradeKind::Sale))
    }
}
