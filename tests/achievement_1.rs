//! Achievement 1. Travel, and the teddy that explores.

#[path = "market/fixtures.rs"]
mod fixtures;

use outwit::Control;
use outwit::market::{Action, Event};

use crate::fixtures::{batch, csv, game, order, step};

#[test]
fn only_a_trade_that_is_made_moves_the_teddy_and_only_from_level_1() {
    let world = csv("exchange,give,get,to\nA,,,B\nB,,,A");
    for (level, moved) in [(0, 0), (1, 1)] {
        let mut game = game(&world, level, 100, 1);
        step(&mut game, |_| Action::Pass);
        order(&mut game, 0, 2);
        assert_eq!(game.teddies()[0].exchange().index(), 0);
        order(&mut game, 0, 1);
        assert_eq!(game.teddies()[0].exchange().index(), moved);
    }
}

#[test]
fn the_explorer_goes_where_it_has_not_been_and_can_pay_to_go() {
    let world = csv("exchange,give,get,to\nA,,,A\nA,Gem,,D\nA,,,B\nB,,,A\nB,,,B\nB,,,C\nC,,,A\nD,,,A");
    let batch = batch(&world, 1, 2, "explorer", 1);
    for game in 0..20 {
        let mut route = Vec::new();
        let watched = batch.watch(game, &Control::default(), |game, event| {
            assert!(matches!(event, Event::Trade { .. }));
            route.push(world.exchange(game.teddies()[0].exchange()).name.clone());
            Ok(())
        });
        assert!(watched.is_ok());
        assert_eq!(route, ["B", "C"]);
    }
}
