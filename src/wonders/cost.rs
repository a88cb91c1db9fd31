//! What one card costs in one position.

use std::str::FromStr;

use serde::Serialize;

use super::{Card, Needs, Payment, Position, exact, steps};
use crate::input::names;
use crate::{Error, Result};

/// How to look for the payment. Parses from `exact` or `pools`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Finds every payment that no other beats.
    #[default]
    Exact,
    /// Finds one payment, as [`steps`] does. With either-or production it may miss the best.
    Pools,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match names::key(text).as_str() {
            "exact" => Ok(Self::Exact),
            "pools" => Ok(Self::Pools),
            _ => Err(Error::input(names::unknown("method", text, ["exact", "pools"]))),
        }
    }
}

/// Whether a card can be built, and how to pay for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The card's name.
    pub card: String,
    /// The least gold in all, whatever gold is held; `None` if the resources cannot be had.
    pub cost: Option<u64>,
    /// Whether the card is free by chain.
    pub chain: bool,
    /// The built card that makes it so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chained_from: Option<String>,
    /// False if the resources cannot be had, the gold held is too little, or the card is built already.
    pub buildable: bool,
    /// Why it cannot be built, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Resources that would make it possible. For [`Method::Exact`] no fewer would, though others might.
    #[serde(skip_serializing_if = "Needs::is_empty")]
    pub missing: Needs,
    /// Every payment that no other beats on both sides, cheapest first; for [`Method::Pools`], the one that it finds.
    pub payments: Vec<Payment>,
    /// The least gold in all, where [`Method::Pools`] has missed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_cost: Option<u64>,
    /// The player's powers that the price leaves out, in words. Within [`Choices`](super::Choices) it is empty, as
    /// they are told once there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub caveats: Vec<String>,
}

/// What `card` costs the player of `position`. The [module](super) has an example.
#[must_use]
pub fn cost(position: &Position, card: &Card, method: Method) -> Cost {
    Cost { caveats: caveats(position), ..without_caveats(position, card, method) }
}

/// Olympia's powers depend on the turns played, which a position does not hold.
pub(super) fn caveats(position: &Position) -> Vec<String> {
    const POWERS: [(&str, &str); 4] = [
        ("Olympia A 2", "one card in each age"),
        ("Olympia Day 2", "the first card of each colour"),
        ("Olympia Night 1", "the first card of each age"),
        ("Olympia Night 2", "the last card of each age"),
    ];
    let held = POWERS.iter().filter(|(stage, _)| position.player().stages.iter().any(|built| built.name == *stage));
    held.map(|(stage, cards)| format!("{stage} builds {cards} for free, which these prices leave out")).collect()
}

pub(super) fn without_caveats(position: &Position, card: &Card, method: Method) -> Cost {
    let player = position.player();
    let parent = player.chain_parent(card);
    let found = match method {
        _ if parent.is_some() => Ok(vec![Payment::new(0, Vec::new())]),
        Method::Exact => exact::payments(position, card),
        Method::Pools => steps::pay(position, card).map(|payment| vec![payment]),
    };
    let (payments, missing) = found.map_or_else(|missing| (Vec::new(), missing), |found| (found, Needs::default()));
    let least = payments.first().map(Payment::total);
    let reason = match (least, player.gold) {
        _ if player.built(&card.name).is_some() => Some("already built".to_owned()),
        (None, _) => Some(format!("{missing} missing")),
        (Some(needed), Some(held)) if needed > held => Some(format!("{needed} gold needed, {held} held")),
        _ => None,
    };
    let best = if method == Method::Pools { without_caveats(position, card, Method::Exact).cost } else { least };
    Cost {
        card: card.name.clone(),
        cost: least,
        chain: parent.is_some(),
        chained_from: parent.map(|parent| parent.name.clone()),
        buildable: reason.is_none(),
        reason,
        missing,
        payments,
        best_cost: best.filter(|_| best != least),
        caveats: Vec::new(),
    }
}
