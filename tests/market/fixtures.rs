//! Small worlds, and games stepped by hand.
#![allow(dead_code, reason = "each test binary uses its own part")]

use outwit::market::{
    Action, Batch, CEILING, Game, Options, Order, Outcome, Player, Rules, Shape, Strategy, TradeId, View, World,
};
use outwit::{Control, Rng, Source};
use serde_json::json;

pub(crate) fn toml(text: &str) -> World {
    World::parse(&Source::new("world.toml", text)).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn csv(text: &str) -> World {
    World::parse(&Source::new("world.csv", text)).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn generated(goods: usize, exchanges: usize, trades: usize, seed: u64) -> World {
    let mut shape = Shape::default();
    (shape.goods, shape.exchanges, shape.trades) = (goods, exchanges, trades);
    World::generate(&shape, seed).unwrap()
}

pub(crate) fn game(world: &World, level: u8, max_time: u64, players: usize) -> Game {
    Game::new(world, Rules::new(level, max_time).unwrap(), players, Rng::new(1)).unwrap()
}

/// Plays the next turn.
pub(crate) fn step(game: &mut Game, decide: impl FnOnce(View<'_>) -> Action) -> Outcome {
    let turn = game.next_turn(&mut |_, _| {}).unwrap();
    let action = decide(turn.view());
    turn.play(action, &mut |_, _| {})
}

pub(crate) fn order(game: &mut Game, index: usize, times: u64) -> Outcome {
    step(game, |view| view.order(index, times))
}

pub(crate) fn players(names: &str) -> Vec<Player> {
    names.split(',').map(|name| name.parse().unwrap()).collect()
}

pub(crate) fn options(level: u8, max_time: u64, players: Vec<Player>, seed: u64) -> Options {
    let mut options = Options::default();
    (options.rules, options.players, options.seed) = (Rules::new(level, max_time).unwrap(), players, seed);
    options
}

pub(crate) fn batch(world: &World, level: u8, max_time: u64, names: &str, seed: u64) -> Batch {
    Batch::new(world, &options(level, max_time, players(names), seed), &Control::default()).unwrap()
}

/// What a teddy ends with at level 2, with no rival.
pub(crate) fn alone(world: &World, strategy: &str, max_time: u64) -> u128 {
    batch(world, 2, max_time, strategy, 1).play(0, &Control::default()).unwrap().ranking[0].value
}

/// A small world with gifts, tolls, catalysts, tight supplies and amounts near the ceiling.
pub(crate) fn wild(seed: u64) -> World {
    let mut rng = Rng::new(seed);
    let names = ["Honey", "A", "B", "C", "D"];
    let side = |rng: &mut Rng| -> serde_json::Map<_, _> {
        let term = |_| {
            let largest = [3, 3, 30, 30, CEILING][rng.index(5)];
            (names[rng.index(5)].to_owned(), json!(1 + rng.below(largest)))
        };
        (0..[0, 1, 1, 1, 2, 5][usize::try_from(seed).unwrap() % 6])
            .chain(0..1)
            .skip(seed.is_multiple_of(7).into())
            .map(term)
            .collect()
    };
    let good = |name: &&str| json!({"name": name, "value": rng.below(9), "supply": rng.chance(0.6).then(|| 30 + rng.below(99))});
    let goods: Vec<_> = names[1..].iter().map(good).collect();
    let exchange = |at: usize| {
        let trade = |_| {
            let give = if rng.chance(0.2) { serde_json::Map::new() } else { side(&mut rng) };
            json!({"give": give, "get": side(&mut rng), "to": rng.index(3).to_string()})
        };
        json!({"name": at.to_string(), "trades": (0..5).map(trade).collect::<Vec<_>>()})
    };
    let exchanges: Vec<_> = (0..3).map(exchange).collect();
    let world = json!({"catalysts": true, "wallet": {"Honey": 500, "A": 2}, "goods": goods, "exchanges": exchanges});
    World::parse(&Source::new("wild.json", world.to_string())).unwrap()
}

pub(crate) struct Cheat(pub(crate) fn(View<'_>) -> Action);

impl Strategy for Cheat {
    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        self.0(view)
    }
}

pub(crate) fn cheats() -> [(&'static str, Player); 5] {
    fn at(view: View<'_>, exchange: &str) -> Order {
        Order { trade: TradeId { exchange: view.world().find_exchange(exchange).unwrap(), index: 0 }, times: 1 }
    }
    let cheat = |decide: fn(View<'_>) -> Action| Player::custom("cheat", move || Cheat(decide));
    [
        ("several orders", cheat(|view| Action::Orders(vec![at(view, "Catane"); 2]))),
        ("cannot pay", cheat(|view| view.order(0, 251))),
        ("trade elsewhere", cheat(|view| Action::Order(at(view, "Messina")))),
        ("trade elsewhere", cheat(|view| view.order(99, 1))),
        ("nonsense", cheat(|view| view.order(0, 0))),
    ]
}
