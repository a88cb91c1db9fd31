//! The solver against trying every unit for every need.

use std::collections::BTreeSet;

use outwit::wonders::{
    Card, Category, Deck, Discount, Method, Needs, Payment, Player, Position, Resource, Side, Unit, cost, steps,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

type Supply = Vec<(Option<Side>, Unit)>;

fn buildings(player: &Player) -> impl Iterator<Item = &Card> {
    player.stages.iter().chain(&player.cards)
}

fn supply(position: &Position) -> Supply {
    let mut supply = Vec::new();
    for seller in [None, Some(Side::Left), Some(Side::Right)] {
        let player = seller.map_or(position.player(), |side| position.neighbour(side));
        let cards = buildings(player).filter(|card| seller.is_none() || !card.private);
        let units = player.produces.iter().chain(cards.flat_map(|card| &card.produces));
        supply.extend(units.map(|unit| (seller, unit.clone())));
    }
    supply
}

fn price(position: &Position, side: Side, resource: &Resource) -> u64 {
    let discounts = buildings(position.player()).filter_map(|card| card.discount.as_ref());
    let applies = |discount: &&Discount| discount.category() == resource.category() && discount.sides().contains(&side);
    discounts.filter(applies).map(Discount::price).min().unwrap_or(2)
}

/// The (left, right) gold of every way to meet the needs.
fn every_payment(position: &Position, needs: &[Resource], supply: &mut Supply) -> BTreeSet<(u64, u64)> {
    let Some((need, rest)) = needs.split_first() else { return [(0, 0)].into() };
    let mut all = BTreeSet::new();
    for index in 0..supply.len() {
        if supply[index].1.choices().contains(need) {
            let used = supply.remove(index);
            let paid = |side| if used.0 == Some(side) { price(position, side, need) } else { 0 };
            let others = every_payment(position, rest, supply);
            all.extend(others.into_iter().map(|(left, right)| (left + paid(Side::Left), right + paid(Side::Right))));
            supply.insert(index, used);
        }
    }
    all
}

/// Asserts that the purchases are on sale, are priced rightly, and leave only what the player can produce.
fn assert_can_be_made(position: &Position, card: &Card, payment: &Payment) {
    let mut own = card.needs.units().to_vec();
    let from = |seller, needs: &[Resource]| {
        let mut supply = supply(position).into_iter().filter(|(owner, _)| *owner == seller).collect();
        every_payment(position, needs, &mut supply)
    };
    for buy in &payment.buys {
        own.remove(own.iter().position(|need| *need == buy.resource).unwrap());
        assert_eq!(buy.price, price(position, buy.from, &buy.resource));
    }
    for (side, gold) in [(Side::Left, (payment.left, 0)), (Side::Right, (0, payment.right))] {
        let bought: Vec<_> =
            payment.buys.iter().filter(|buy| buy.from == side).map(|buy| buy.resource.clone()).collect();
        assert_eq!(from(Some(side), &bought), [gold].into());
    }
    assert_eq!((from(None, &own), payment.bank), ([(0, 0)].into(), card.gold.into()));
}

fn assert_agrees(position: &Position, card: &Card) {
    let found = cost(position, card, Method::Exact);
    if buildings(position.player()).any(|built| card.chain.contains(&built.name)) {
        return assert_eq!((found.chain, found.cost, found.payments.len()), (true, Some(0), 1));
    }
    let all = every_payment(position, card.needs.units(), &mut supply(position));
    let beaten = |a: &(u64, u64)| all.iter().any(|b| b != a && b.0 <= a.0 && b.1 <= a.1);
    let mut unbeaten: Vec<_> = all.iter().copied().filter(|payment| !beaten(payment)).collect();
    unbeaten.sort_by_key(|(left, right)| left + right);

    assert_eq!(found.payments.iter().map(|payment| (payment.left, payment.right)).collect::<Vec<_>>(), unbeaten);
    assert_eq!(found.cost, unbeaten.first().map(|(left, right)| left + right + u64::from(card.gold)));
    let pools = cost(position, card, Method::Pools);
    for payment in found.payments.iter().chain(&pools.payments) {
        assert_can_be_made(position, card, payment);
    }
    assert_eq!(pools.best_cost.or(pools.cost), found.cost);

    let mut helped = supply(position);
    helped.extend(found.missing.units().iter().map(|resource| (None, resource.clone().into())));
    assert!(!every_payment(position, card.needs.units(), &mut helped).is_empty());
}

fn is_plain(card: &Card) -> bool {
    card.produces.iter().all(|unit| unit.choices().len() == 1)
}

fn real_position(either_or: bool) -> impl Strategy<Value = Position> {
    let deck = Deck::base();
    let allowed = move |card: &Card| either_or || is_plain(card);
    let cards: Vec<_> = deck.cards().iter().filter(|card| card.ages[0] < 3 && allowed(card)).cloned().collect();
    let parts = (select(deck.civilizations()), 0..3usize, prop::collection::vec(select(cards), 0..14));
    let player = parts.prop_map(move |(civilization, stages, cards)| {
        let mut player = Player::of(&civilization, stages).unwrap();
        player.stages.retain(allowed);
        player.cards = cards;
        player
    });
    prop::array::uniform3(player).prop_map(|[player, left, right]| Position::new(player, left, right).unwrap())
}

/// Few resources, of both categories, so that units compete and span them.
fn resource() -> impl Strategy<Value = Resource> {
    select(&["wood", "clay", "glass", "cloth"]).prop_map(|name| Deck::base().resource(name).unwrap().clone())
}

fn odd_position() -> impl Strategy<Value = Position> {
    let unit = prop::collection::vec(resource(), 1..3).prop_map(|choices| Unit::either(choices).unwrap());
    let units = prop::collection::vec(unit, 0..5);
    let parts = (prop::array::uniform3(units), prop::array::uniform4(0..3u64));
    parts.prop_filter_map("too many units span both categories", |(units, prices)| {
        let [mut player, left, right] = units.map(|units| {
            let mut player = Player::default();
            player.produces = units;
            player
        });
        player.produces.truncate(2);
        let deals = [Side::Left, Side::Right].map(|side| [(Category::Material, side), (Category::Goods, side)]);
        for ((category, side), price) in deals.into_iter().flatten().zip(prices) {
            let mut card = Card::new("Deal");
            card.discount = Discount::new(category, &[side], price).ok();
            player.cards.push(card);
        }
        Position::new(player, left, right).ok()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn real_positions_agree(position in real_position(true), card in select(Deck::base().cards())) {
        assert_agrees(&position, &card);
    }

    #[test]
    fn positions_with_any_prices_and_spanning_units_agree(
        position in odd_position(),
        needs in prop::collection::vec(resource(), 0..7),
    ) {
        let mut card = Card::new("Target");
        card.needs = Needs::new(needs)?;
        assert_agrees(&position, &card);
    }

    #[test]
    fn pools_are_exact_without_either_or(position in real_position(false), card in select(Deck::base().cards())) {
        let exact = cost(&position, &card, Method::Exact).cost;
        prop_assert_eq!(cost(&position, &card, Method::Pools).cost, exact);
        prop_assert_eq!(steps::price(&position, &card), exact);
    }
}
