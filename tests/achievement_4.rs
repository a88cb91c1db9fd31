//! Achievement 4. Theft, and Swiper.

#[path = "market/fixtures.rs"]
mod fixtures;

use std::collections::BTreeMap;

use outwit::Rng;
use outwit::market::{Event, Game, Rules};

use crate::fixtures::{game, order, toml};

const JEWELS: &str = r#"wallet = { Honey = 5, Tin = 5, Ruby = 5, Opal = 5 }
    goods = [{ name = "Tin" }, { name = "Ruby", value = 9 }, { name = "Opal", value = 9 }]
    exchanges = [{ name = "A", trades = [{ to = "B" }, {}] }, { name = "B", trades = [{}] }]"#;

fn thefts_before_next_turn(game: &mut Game) -> Vec<(usize, usize)> {
    let mut thefts = Vec::new();
    game.next_turn(&mut |_, event| {
        let Event::Theft { thief, victim, took, gave } = event else { panic!("{event:?}") };
        assert_eq!((took.index(), gave.index()), (2, 0), "the first of the dearest, for the first of the cheapest");
        thefts.push((thief, victim));
    });
    thefts
}

#[test]
fn the_thief_is_drawn_uniformly_from_the_group_and_swiper() {
    let (world, mut draws) = (toml(JEWELS), BTreeMap::new());
    for seed in 0..1200 {
        let mut game = Game::new(&world, Rules::new(4, 9).unwrap(), 2, Rng::new(seed)).unwrap();
        *draws.entry(thefts_before_next_turn(&mut game)).or_insert(0) += 1;
    }
    let expected = [
        (vec![(0, 1), (0, 2)], 400),
        (vec![(1, 0), (1, 2)], 400),
        (vec![(2, 0), (2, 1), (0, 1)], 200),
        (vec![(2, 0), (2, 1), (1, 0)], 200),
    ];
    assert_eq!(draws.len(), expected.len());
    for (thefts, count) in expected {
        assert!(i32::abs(draws[&thefts] - count) < 60, "{draws:?}");
    }
}

#[test]
fn teddies_at_different_exchanges_meet_only_swiper() {
    let mut game = game(&toml(&JEWELS.replace("= 5", "= 50")), 4, 9, 2);
    order(&mut game, 0, 1);
    order(&mut game, 1, 1);
    let thefts = thefts_before_next_turn(&mut game);
    assert!(matches!(thefts[..], [(2, _) | (_, 2)]), "{thefts:?}");
    assert!(game.ending(&["a", "b"]).ranking.iter().any(|row| row.teddy == 2 && row.strategy == "swiper"));
}
