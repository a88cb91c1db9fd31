//! The price of a card in the small steps of a classroom exercise: each resource in turn, from the cheapest pool.
//!
//! This is exact where no unit is either-or. Otherwise it takes the first unit that fits, which a later resource may
//! have needed, and only [`cost`](super::cost) is sure to be right.
//!
//! ```
//! use outwit::wonders::steps::{self, Pool};
//! use outwit::wonders::{Deck, Player, Position, Side};
//!
//! let deck = Deck::base();
//! let giza = Player::of(deck.civilization("Giza A")?, 0)?.with_card(deck.card("Baths")?.clone());
//! let right = Player::default().with_card(deck.card("Quarry")?.clone());
//! let position = Position::new(giza, Player::default(), right)?;
//! let (stone, aqueduct) = (deck.resource("stone")?, deck.card("Aqueduct")?);
//!
//! assert!(steps::free_by_chain(position.player(), aqueduct));
//! assert_eq!(steps::total_production(position.neighbour(Side::Right)).len(), 2);
//!
//! let mut pools = [Pool::neighbour(&position, Side::Right), Pool::own(&position)];
//! assert_eq!([(); 4].map(|()| steps::consume(stone, &mut pools)), [Some(0), Some(2), Some(2), None]);
//!
//! assert_eq!(steps::price_without_chain(&position, aqueduct), Some(4));
//! assert_eq!(steps::price(&position, aqueduct), Some(0));
//! # Ok::<(), outwit::Error>(())
//! ```

use super::{Card, Needs, Payment, Player, Position, Purchase, Resource, Side, Unit};

/// Whether the player has built a card that `card` chains from.
#[must_use]
pub fn free_by_chain(player: &Player, card: &Card) -> bool {
    player.chain_parent(card).is_some()
}

/// Every unit that the player produces: the board's, then the stages', then the cards'.
#[must_use]
pub fn total_production(player: &Player) -> Vec<&Unit> {
    player.production().collect()
}

/// The units of one player that are not yet used, and what they cost the player who builds.
#[derive(Debug, Clone)]
pub struct Pool<'a> {
    position: &'a Position,
    seller: Option<Side>,
    units: Vec<&'a Unit>,
}

impl<'a> Pool<'a> {
    /// The player's own production, which is free.
    #[must_use]
    pub fn own(position: &'a Position) -> Self {
        Self { position, seller: None, units: total_production(position.player()) }
    }

    /// A neighbour's production, but for what is private, at the player's prices for that side.
    #[must_use]
    pub fn neighbour(position: &'a Position, side: Side) -> Self {
        Self { position, seller: Some(side), units: position.neighbour(side).for_sale().collect() }
    }

    /// The units that are left.
    #[must_use]
    pub fn units(&self) -> &[&'a Unit] {
        &self.units
    }

    fn price(&self, resource: &Resource) -> u64 {
        self.seller.map_or(0, |side| self.position.price(side, resource.category()))
    }
}

/// Takes a resource from the pool that has it cheapest, the first of equals, and gives its price; `None` if no pool
/// has it.
pub fn consume(resource: &Resource, pools: &mut [Pool<'_>]) -> Option<u64> {
    take(resource, pools).map(|pool| pool.price(resource))
}

fn take<'p, 'a>(resource: &Resource, pools: &'p mut [Pool<'a>]) -> Option<&'p Pool<'a>> {
    let offers = pools
        .iter_mut()
        .filter_map(|pool| Some((pool.units.iter().position(|unit| unit.choices().contains(resource))?, pool)));
    let (unit, pool) = offers.min_by_key(|(_, pool)| pool.price(resource))?;
    pool.units.remove(unit);
    Some(pool)
}

/// The gold that the card takes from the three pools, with its own gold cost; `None` if they run out.
#[must_use]
pub fn price_without_chain(position: &Position, card: &Card) -> Option<u64> {
    pay(position, card).ok().map(|payment| payment.total())
}

/// 0 if the card is free by chain, else [`price_without_chain`].
#[must_use]
pub fn price(position: &Position, card: &Card) -> Option<u64> {
    if free_by_chain(position.player(), card) { Some(0) } else { price_without_chain(position, card) }
}

/// The payment that the pools give, or what they lack.
pub(super) fn pay(position: &Position, card: &Card) -> Result<Payment, Needs> {
    let mut pools =
        [Pool::own(position), Pool::neighbour(position, Side::Left), Pool::neighbour(position, Side::Right)];
    let (mut buys, mut missing) = (Vec::new(), Vec::new());
    for resource in card.needs.units() {
        let Some(pool) = take(resource, &mut pools) else {
            missing.push(resource.clone());
            continue;
        };
        buys.extend(pool.seller.map(|from| Purchase { resource: resource.clone(), from, price: pool.price(resource) }));
    }
    if missing.is_empty() { Ok(Payment::new(card.gold, buys)) } else { Err(Needs::unchecked(missing)) }
}
