//! One thing that a player can do: buy, sell or make.

use std::ops::Range;
use std::str::FromStr;

use dashu_ratio::RBig;
use serde::Serialize;

use super::bag::Bag;
use super::goods::GoodId;
use crate::input::names;
use crate::{Error, Place, Result};

/// What kind of thing a trade is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TradeKind {
    /// The player pays a price for goods.
    Purchase,
    /// The player is paid a price for goods.
    Sale,
    /// Goods are made from goods, perhaps for a fee.
    Recipe,
    /// A good is used as a member of its group: coal as fuel, oak planks as any planks.
    As,
}

/// How a game rounds the money of an order to a whole unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rounding {
    /// 1.9 is 1.
    Down,
    /// 1.1 is 2.
    Up,
    /// 1.4 is 1, and 1.5 is 2.
    Nearest,
}

impl FromStr for Rounding {
    type Err = Error;

    /// Reads `down`, `up` or `nearest`, in any letter case. Anything else is an error.
    fn from_str(text: &str) -> Result<Self> {
        let known = [("down", Self::Down), ("up", Self::Up), ("nearest", Self::Nearest)];
        names::choose("rounding", text, &known).map_err(Error::input)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Trade {
    /// What it is, in words that outlast a new price, an inserted row and a moved folder: `sell Ores/lapis_lazuli`.
    pub(crate) key: String,
    /// `None` where the file does not say; see [`Trade::kind`].
    pub(crate) stated_kind: Option<TradeKind>,
    /// What the player hands over. Every amount is above 0.
    pub(crate) give: Bag,
    /// What the player receives. Every amount is above 0.
    pub(crate) get: Bag,
    pub(crate) written: Place,
    /// The shop or the machine.
    pub(crate) venue: Option<String>,
    pub(crate) time: Option<RBig>,
    /// How many times it can be made between two restocks.
    pub(crate) limit: Option<RBig>,
    /// The number that `fix` may change.
    pub(crate) price: Option<Box<WrittenPrice>>,
    /// Present where the game lets productivity raise the yield.
    pub(crate) productivity: Option<Box<Productivity>>,
    /// This trade's own rounding, which wins over the option's.
    pub(crate) rounding: Option<Rounding>,
    /// Its file marks it as meant, so it is set aside.
    pub(crate) is_intended: bool,
}

/// The price of a purchase or a sale, as a number in a file. Trades with the same place and span share one number.
#[derive(Debug, Clone)]
pub(crate) struct WrittenPrice {
    /// The line, or the cell, of the number itself.
    pub(crate) place: Place,
    /// The bytes of the number alone (`1,200` of `$1,200`) in the file's [`Source`](crate::Source) text; `None` in
    /// a workbook, and wherever a plain number could not be put in its place.
    pub(crate) span: Option<Range<usize>>,
    pub(crate) value: RBig,
    /// How many decimals it is written with: 2 for `4.50`.
    pub(crate) decimals: usize,
    /// What this file puts before decimals: `.` or `,`.
    pub(crate) decimal_mark: char,
    /// The trade's money for each 1 of `value`: 0.9 after a tax of 10%, 1000 in `2k`.
    pub(crate) money_per_unit: RBig,
}

#[derive(Debug, Clone)]
pub(crate) struct Productivity {
    /// The part of `get` that a productivity of 100% gives once more.
    pub(crate) boosted: Bag,
    /// The highest productivity that counts; 3 is 300%.
    pub(crate) most: Option<RBig>,
}

impl Trade {
    /// A trade of no stated kind, with nothing optional.
    pub(crate) fn new(key: impl Into<String>, give: Bag, get: Bag, written: Place) -> Self {
        Self {
            key: key.into(),
            stated_kind: None,
            give,
            get,
            written,
            venue: None,
            time: None,
            limit: None,
            price: None,
            productivity: None,
            rounding: None,
            is_intended: false,
        }
    }

    pub(crate) fn of_kind(self, kind: TradeKind) -> Self {
        Self { stated_kind: Some(kind), ..self }
    }

    /// As its file says or, failing that, as its net money decides.
    pub(crate) fn kind(&self) -> TradeKind {
        self.stated_kind.unwrap_or_else(|| match self.received().cmp(self.paid()) {
            std::cmp::Ordering::Less => TradeKind::Purchase,
            std::cmp::Ordering::Equal => TradeKind::Recipe,
            std::cmp::Ordering::Greater => TradeKind::Sale,
        })
    }

    /// Whether it is a purchase or a sale, for money or for goods.
    pub(crate) fn has_a_price(&self) -> bool {
        matches!(self.kind(), TradeKind::Purchase | TradeKind::Sale)
    }

    pub(crate) fn has_money(&self) -> bool {
        !self.paid().is_zero() || !self.received().is_zero()
    }

    pub(crate) fn paid(&self) -> &RBig {
        self.give.amount(GoodId::MONEY)
    }

    pub(crate) fn received(&self) -> &RBig {
        self.get.amount(GoodId::MONEY)
    }

    /// What it adds to each good, or takes from it.
    pub(crate) fn change(&self) -> Bag {
        let taken = self.give.iter().map(|(good, amount)| (good, -amount));
        taken.chain(self.get.iter().map(|(good, amount)| (good, amount.clone()))).collect()
    }
}
