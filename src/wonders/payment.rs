//! Who gets the gold, and for what.

use serde::Serialize;

use super::{Resource, Side};

/// One unit bought from a neighbour.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Purchase {
    /// What is bought.
    pub resource: Resource,
    /// Who sells it.
    pub from: Side,
    /// The gold paid for it.
    pub price: u64,
}

/// One way to pay for a card. What it does not buy, the player produces.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Payment {
    /// The gold for the left neighbour.
    pub left: u64,
    /// The gold for the right neighbour.
    pub right: u64,
    /// The gold for the bank.
    pub bank: u64,
    /// An entry for each unit bought: the left's first, and like resources together.
    pub buys: Vec<Purchase>,
}

impl Payment {
    pub(super) fn new(bank: u32, mut buys: Vec<Purchase>) -> Self {
        buys.sort_unstable_by(|a, b| (a.from, &a.resource).cmp(&(b.from, &b.resource)));
        let paid = |side| buys.iter().filter(|buy| buy.from == side).map(|buy| buy.price).sum();
        Self { left: paid(Side::Left), right: paid(Side::Right), bank: bank.into(), buys }
    }

    /// The gold in all.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.left + self.right + self.bank
    }
}
