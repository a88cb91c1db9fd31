//! Cards, and the civilizations whose wonder stages are built like cards.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Category, Resource, Side, Unit};
use crate::{Error, Result};

/// The price of a neighbour's unit, without a discount.
pub(super) const FULL_PRICE: u64 = 2;
/// The most kinds of resource, in a deck or in what one card needs: a set of them is a `u128`.
pub(super) const MOST_KINDS: usize = u128::BITS as usize;
const MOST_NEEDED: usize = 200;

/// A card or a wonder stage, as far as it bears on payment. Its JSON is that of a deck file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// Its name. That of a stage is its civilization's and its number: `Giza A 2`.
    pub name: String,
    /// The ages in which it is dealt.
    #[serde(rename = "age", skip_serializing_if = "Vec::is_empty")]
    pub ages: Vec<u8>,
    /// The resources that it takes to build.
    #[serde(skip_serializing_if = "Needs::is_empty")]
    pub needs: Needs,
    /// The gold that it takes, paid to the bank.
    #[serde(skip_serializing_if = "is_default")]
    pub gold: u32,
    /// The names of the cards of which any one makes it free.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chain: Vec<String>,
    /// What it produces once built.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub produces: Vec<Unit>,
    /// Whether neighbours are barred from buying what it produces.
    #[serde(skip_serializing_if = "is_default")]
    pub private: bool,
    /// What it saves its owner on purchases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discount: Option<Discount>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Card {
    /// A card that costs nothing and does nothing, until its fields are set.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// The resources that a card takes, with repeats. It is shown as `2 stone, 1 glass`; in JSON it is a list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Needs {
    units: Vec<Resource>,
    kinds: Vec<(Resource, u8)>,
}

impl Needs {
    /// One unit of each of these.
    ///
    /// # Errors
    /// If there are over 200 units, or over 128 different resources.
    pub fn new(units: impl IntoIterator<Item = Resource>) -> Result<Self> {
        let units: Vec<_> = units.into_iter().take(MOST_NEEDED + 1).collect();
        if units.len() > MOST_NEEDED {
            return Err(Error::input(format!("the card needs too many units: the limit is {MOST_NEEDED}")));
        }
        let needs = Self::unchecked(units);
        if needs.kinds.len() > MOST_KINDS {
            return Err(Error::input(format!("the card needs too many kinds of resource: the limit is {MOST_KINDS}")));
        }
        Ok(needs)
    }

    /// For a part of what some card needs, which is thus within the limits.
    pub(super) fn unchecked(units: Vec<Resource>) -> Self {
        let mut kinds: Vec<(Resource, u8)> = Vec::new();
        for unit in &units {
            match kinds.iter_mut().find(|(kind, _)| kind == unit) {
                Some((_, count)) => *count += 1,
                None => kinds.push((unit.clone(), 1)),
            }
        }
        Self { units, kinds }
    }

    /// An entry for each unit, in the order given.
    #[must_use]
    pub fn units(&self) -> &[Resource] {
        &self.units
    }

    /// Whether nothing is needed.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// Each resource once, with its count.
    pub(super) fn kinds(&self) -> &[(Resource, u8)] {
        &self.kinds
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (resource, count)) in self.kinds.iter().enumerate() {
            write!(f, "{}{count} {resource}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl Serialize for Needs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.units.serialize(serializer)
    }
}

/// A lower price for one category of resource, from one neighbour or both.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Discount {
    category: Category,
    from: Vec<Side>,
    price: u64,
}

impl Discount {
    /// Each unit of `category` bought on one of these sides costs `price`.
    ///
    /// # Errors
    /// If there is no side, or the price is over 2.
    pub fn new(category: Category, from: &[Side], price: u64) -> Result<Self> {
        if from.is_empty() {
            return Err(Error::input("a discount needs a side: left, right or both"));
        }
        if price > FULL_PRICE {
            return Err(Error::input(format!("a discount's price is {price}: it must be 0, 1 or 2")));
        }
        Ok(Self { category, from: Side::BOTH.into_iter().filter(|side| from.contains(side)).collect(), price })
    }

    /// The category that it applies to.
    #[must_use]
    pub fn category(&self) -> Category {
        self.category
    }

    /// The neighbours that it applies to.
    #[must_use]
    pub fn sides(&self) -> &[Side] {
        &self.from
    }

    /// The price of a unit.
    #[must_use]
    pub fn price(&self) -> u64 {
        self.price
    }
}

/// One side of a wonder board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Civilization {
    /// Its name.
    pub name: String,
    /// What it produces from the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub produces: Option<Unit>,
    /// The stages of its wonder, in the order in which they are built.
    pub stages: Vec<Card>,
}
