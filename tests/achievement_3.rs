//! Achievement 3. Scarcity, and the values that it moves.

mod common;
#[path = "market/fixtures.rs"]
mod fixtures;

use outwit::market::{Event, Outcome, World};

use crate::common::outwit;
use crate::fixtures::{game, order, toml};

fn wax_shop() -> World {
    toml(
        r#"goods = [{ name = "Wax", value = 4, supply = 100 }]
        exchanges = [{ name = "A", trades = [
            { give = { Honey = 1 }, get = { Wax = 1 } }, { give = { Wax = 1 }, get = { Honey = 1 } } ] }]"#,
    )
}

#[test]
fn asking_for_a_rare_good_raises_its_value_even_when_refused() {
    let mut game = game(&wax_shop(), 3, 1000, 1);
    let told = [90, 1, 1, 9, 8].map(|times| (order(&mut game, 0, times), game.values()[1]));
    let (made, refused) = (Outcome::Trade, Outcome::Refused);
    assert_eq!(told, [(made, 4), (made, 4), (made, 5), (refused, 6), (made, 7)]);
}

#[test]
fn selling_a_plentiful_good_lowers_its_value_down_to_2() {
    let mut game = game(&wax_shop(), 3, 1000, 1);
    order(&mut game, 0, 10);
    assert_eq!([1; 4].map(|times| (order(&mut game, 1, times), game.values()[1]).1), [4, 3, 2, 2]);
}

#[test]
fn an_observer_sees_what_is_left_after_the_order() {
    let world = wax_shop();
    let (mut game, wax) = (game(&world, 3, 1000, 1), world.find_good("wax").unwrap());
    order(&mut game, 0, 95);
    let (turn, mut seen) = (game.next_turn(&mut |_, _| {}).unwrap(), Vec::new());
    let action = turn.view().order(0, 2);
    turn.play(action, &mut |game, event| seen.push((matches!(event, Event::Price { .. }), game.left(wax))));
    assert_eq!(seen, [(false, Some(3)), (true, Some(3))]);
}

#[test]
fn an_evicted_teddys_goods_return() {
    let world = wax_shop();
    let (mut game, wax) = (game(&world, 3, 1000, 1), world.find_good("wax").unwrap());
    order(&mut game, 0, 60);
    assert_eq!(game.left(wax), Some(40));
    order(&mut game, 1, 61);
    assert_eq!(game.left(wax), Some(100));
}

#[test]
fn supplies_bind_from_level_3_and_count_swiper_from_4() {
    assert_eq!(order(&mut game(&wax_shop(), 2, 1000, 1), 0, 500), Outcome::Trade);
    outwit("market play --wallet '100 Wine' --level 3").text();
    outwit("market play --wallet '100 Wine' --level 4").fails(2, &["Wine", "supply of 250"]);
}
