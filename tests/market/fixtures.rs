//! Small worlds, and games stepped by hand.

use outwit::market::{Action, Batch, Game, Options, Outcome, Player, Rules, Shape, View, World};
use outwit::{Control, Rng, Source};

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
