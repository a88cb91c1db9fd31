//! A player between two neighbours.

use std::fmt;

use serde::Serialize;

use super::card::FULL_PRICE;
use super::{Card, Category, Civilization, Resource, Unit, same};
use crate::{Error, Result};

pub(super) const MOST_CARDS: usize = 200;
/// Each unit that can be either a material or a good doubles the solver's work.
const MOST_SPANNING: usize = 8;

/// One of the two neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The neighbour on the player's left.
    Left,
    /// The neighbour on the player's right.
    Right,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Left { "left" } else { "right" })
    }
}

/// What one player has. The default has nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// What the board itself produces.
    pub produces: Vec<Unit>,
    /// The wonder stages built.
    pub stages: Vec<Card>,
    /// The next stage of the wonder, if one is left.
    pub next_stage: Option<Card>,
    /// The cards built.
    pub cards: Vec<Card>,
    /// The gold held; `None` if it is not to be checked.
    pub gold: Option<u64>,
}

impl Player {
    /// A player of this civilization who has built its first `stages` stages, and no card.
    ///
    /// # Errors
    /// If it has fewer stages.
    pub fn of(civilization: &Civilization, stages: usize) -> Result<Self> {
        let Civilization { name, produces, stages: all } = civilization;
        let too_many = || Error::input(format!("{stages} stages are built, but {name} has only {}", all.len()));
        Ok(Self {
            produces: produces.iter().cloned().collect(),
            stages: all.get(..stages).ok_or_else(too_many)?.to_vec(),
            next_stage: all.get(stages).cloned(),
            ..Self::default()
        })
    }

    /// The same player with one more card built.
    #[must_use]
    pub fn with_card(mut self, card: Card) -> Self {
        self.cards.push(card);
        self
    }

    /// The built stage or card of this name.
    pub(super) fn built(&self, name: &str) -> Option<&Card> {
        self.buildings().find(|card| same(&card.name, name))
    }

    /// The built card that makes `card` free.
    pub(super) fn chain_parent(&self, card: &Card) -> Option<&Card> {
        card.chain.iter().find_map(|parent| self.built(parent))
    }

    fn buildings(&self) -> impl Iterator<Item = &Card> {
        self.stages.iter().chain(&self.cards)
    }

    /// Every unit that the player can use.
    pub(super) fn production(&self) -> impl Iterator<Item = &Unit> {
        self.produces.iter().chain(self.buildings().flat_map(|card| &card.produces))
    }

    /// Every unit that a neighbour can buy.
    pub(super) fn for_sale(&self) -> impl Iterator<Item = &Unit> {
        self.produces.iter().chain(self.buildings().filter(|card| !card.private).flat_map(|card| &card.produces))
    }
}

/// A player and the two neighbours, within the solver's limits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    player: Player,
    neighbours: [Player; 2],
    /// By side, then by category.
    prices: [[u64; 2]; 2],
    /// Flat, because walking three players' cards for each question costs more than solving it.
    yields: Vec<Yield>,
}

/// One resource that a unit within the player's reach can yield.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Yield {
    unit: usize,
    /// `None` for the player's own.
    pub(super) seller: Option<Side>,
    pub(super) resource: Resource,
}

impl Position {
    /// The position of `player`.
    ///
    /// # Errors
    /// If one of the three has over 200 cards, or together they have over 8 either-or units that span both categories.
    pub fn new(player: Player, left: Player, right: Player) -> Result<Self> {
        let all = [&player, &left, &right];
        if let Some(count) = all.iter().map(|player| player.cards.len()).find(|&count| count > MOST_CARDS) {
            return Err(too_many_cards(count));
        }
        let spanning = all.iter().flat_map(|player| player.production()).filter(|unit| unit.spans_categories()).count();
        if spanning > MOST_SPANNING {
            return Err(Error::input(format!(
                "{spanning} either-or units span both materials and goods: the limit is {MOST_SPANNING}"
            )));
        }
        let mut prices = [[FULL_PRICE; 2]; 2];
        for discount in player.buildings().filter_map(|card| card.discount.as_ref()) {
            for &side in discount.sides() {
                let price = &mut prices[side as usize][discount.category() as usize];
                *price = discount.price().min(*price);
            }
        }
        let own = player.production().map(|unit| (None, unit));
        let on_left = left.for_sale().map(|unit| (Some(Side::Left), unit));
        let on_right = right.for_sale().map(|unit| (Some(Side::Right), unit));
        let mut yields = Vec::new();
        for (unit, (seller, either)) in own.chain(on_left).chain(on_right).enumerate() {
            yields.extend(either.choices().iter().map(|resource| Yield { unit, seller, resource: resource.clone() }));
        }
        Ok(Self { player, neighbours: [left, right], prices, yields })
    }

    /// Each unit that the player can use or buy, as its choices.
    pub(super) fn units(&self) -> impl Iterator<Item = &[Yield]> {
        self.yields.chunk_by(|a, b| a.unit == b.unit)
    }

    /// The player who builds.
    #[must_use]
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// A neighbour.
    #[must_use]
    pub fn neighbour(&self, side: Side) -> &Player {
        &self.neighbours[side as usize]
    }

    /// What the player pays that neighbour for a unit: 2, or the lowest price that a built discount gives.
    #[must_use]
    pub fn price(&self, side: Side, category: Category) -> u64 {
        self.prices[side as usize][category as usize]
    }
}

pub(super) fn too_many_cards(count: usize) -> Error {
    Error::input(format!("a player has {count} cards: the limit is {MOST_CARDS}"))
}
