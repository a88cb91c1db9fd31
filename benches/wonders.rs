//! The time to price one card: `cargo bench --bench wonders`.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use criterion::{Criterion, criterion_group, criterion_main};
use outwit::Rng;
use outwit::wonders::{Card, Deck, Method, Needs, Player, Position, Unit, cost};

/// A turn of a game: each player holds six cards of each past age and some of this one, and a card of this age is
/// priced.
fn real_position(rng: &mut Rng) -> (Position, Card) {
    let deck = Deck::base();
    let (age, turn) = ([1, 2, 3][rng.index(3)], rng.index(6));
    let deal = |rng: &mut Rng, age, count| {
        let mut cards = deck.cards_of(Some(age)).unwrap();
        rng.shuffle(&mut cards);
        cards.into_iter().take(count).cloned().collect::<Vec<_>>()
    };
    let [player, left, right] = [(); 3].map(|()| {
        let civilization = &deck.civilizations()[rng.index(deck.civilizations().len())];
        let mut player = Player::of(civilization, rng.index(age.into())).unwrap();
        player.cards = (1..=age).flat_map(|past| deal(rng, past, if past == age { turn } else { 6 })).collect();
        player
    });
    (Position::new(player, left, right).unwrap(), deal(rng, age, 1).remove(0))
}

/// 60 units needed and 60 either-or cards a player, of which the neighbours' first `spanning` span both categories.
/// Half of the player's own cards are of no use, so that much must be bought.
fn large_position(rng: &mut Rng, spanning: usize) -> (Position, Card) {
    let resources = Deck::base().resources();
    let (materials, goods) = resources.split_at(4);
    let mut player = |spanning: usize, useless: usize| {
        (0..60).fold(Player::default(), |player, index| {
            let mut choices = if index % 2 == 0 { materials } else { goods }.to_vec();
            rng.shuffle(&mut choices);
            choices.truncate(2);
            if index < spanning {
                choices = vec![materials[2 + rng.index(2)].clone(), goods[rng.index(3)].clone()];
            } else if index < useless {
                choices = materials[..2].to_vec();
            }
            let mut card = Card::new(format!("Card {index}"));
            card.produces.push(Unit::either(choices).unwrap());
            player.with_card(card)
        })
    };
    let position = Position::new(player(0, 30), player(spanning / 2, 0), player(spanning / 2, 0)).unwrap();
    let mut card = Card::new("Target");
    card.needs = Needs::new(resources[2..].iter().cycle().take(60).cloned()).unwrap();
    assert!(cost(&position, &card, Method::Exact).payments.len() > 10);
    (position, card)
}

fn price(criterion: &mut Criterion) {
    let mut rng = Rng::new(1);
    let real: Vec<_> = (0..1000).map(|_| real_position(&mut rng)).collect();
    let (large, spanning) = ([large_position(&mut rng, 0)], [large_position(&mut rng, 8)]);
    for (name, positions) in [("real deck", &real[..]), ("60 units", &large), ("60 units, 8 spanning", &spanning)] {
        let mut positions = positions.iter().cycle();
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| positions.next().map(|(position, card)| cost(position, card, Method::Exact)));
        });
    }
}

criterion_group!(benches, price);
criterion_main!(benches);
