//! The strategies that look ahead, where supplies and thieves decide.

use outwit::market::{Outcome, Rules, Solver, World, solve_under};
use outwit::{Control, Rng};

use crate::common::outwit;
use crate::fixtures::wild;
use crate::fixtures::{batch, game, generated, order, toml};

/// Wax gains nothing when it is bought, and a great deal once it is cornered and asked for.
fn wax_shop() -> World {
    toml(
        r#"goods = [{ name = "Wax", value = 1, supply = 300 }]
        exchanges = [{ name = "A", trades = [{ give = { Honey = 2 }, get = { Wax = 1 } }] }]"#,
    )
}

fn win_rate(world: &World, level: u8, players: &str, games: u64) -> f64 {
    batch(world, level, 200, players, 1).simulate(games, &Control::default()).unwrap().strategies[0].win_rate
}

#[test]
fn the_champion_corners_a_good_and_raises_its_value() {
    let ending = batch(&wax_shop(), 3, 200, "champion,greedy", 1).play(0, &Control::default()).unwrap();
    assert_eq!(ending.ranking[0].strategy, "champion");
    assert!(ending.ranking[0].value > 270 * 180, "{ending:?}");
}

#[test]
fn the_champion_lives_by_theft_where_no_trade_gains() {
    // Each sale loses a little, but what is sold cannot be stolen back.
    for supply in ["", ", supply = 60"] {
        let world = toml(&format!(
            r#"goods = [{{ name = "Gem", value = 50{supply} }}]
            wallet = {{ Honey = 1000, Gem = 20 }}
            exchanges = [{{ name = "A", trades = [{{ give = {{ Gem = 1 }}, get = {{ Honey = 49 }} }}] }}]"#
        ));
        let games = batch(&world, 5, 600, "champion,greedy", 1).simulate(4, &Control::default()).unwrap();
        // A teddy starts with 2,000, and would have 4,000 with all the gems.
        assert!(games.strategies[0].mean_value > 3800.0, "{supply}: {:?}", games.strategies[0]);
    }
}

#[test]
fn the_champion_wins_most_games_at_a_full_table() {
    for level in [3, 5] {
        let rate = win_rate(&World::built_in("sicily").unwrap(), level, "champion,loop,greedy,positional,random", 8);
        assert!(rate > 0.5, "level {level}: {rate}");
    }
}

#[test]
fn the_champion_is_never_evicted_and_plays_the_same_on_any_threads() {
    for (seed, level) in (0..6).zip([0, 2, 3, 4, 5, 5]) {
        let world = if seed % 3 == 0 { generated(40, 3, 6, seed) } else { wild(seed) };
        let batch = batch(&world, level, 20, "champion,a=champion,single", seed);
        let run = |threads| batch.simulate(3, &Control::default().threads(threads)).unwrap();
        let alone = run(1);
        assert!(alone.strategies.iter().all(|row| row.evictions.is_empty()), "seed {seed}");
        assert_eq!(alone, run(2));
    }
}

#[test]
fn the_champion_learns_nothing_of_the_referees_draws() {
    let (world, rules) = (World::built_in("sicily").unwrap(), Rules::new(5, 60).unwrap());
    let batch = batch(&world, 5, 60, "champion,random,greedy", 1);
    let first_action = |referees_seed| {
        let game = outwit::market::Game::new(&world, rules, 3, Rng::new(referees_seed)).unwrap();
        batch.set_up(0).unwrap().1[0].strategy.decide(game.view(0), &mut Rng::new(9))
    };
    assert!((1..4).all(|seed| first_action(seed) == first_action(0)));
}

#[test]
fn loop_gives_up_a_lap_that_would_lose_to_a_hoarder() {
    // The loop earns Honey, while each order for Wax makes what `random` holds of it dearer. Whoever
    // buys Wax first mostly wins, so the teddy must leave the loop before its first order.
    let world = toml(
        r#"goods = [{ name = "Wax", value = 1, supply = 300 }, { name = "Jar", value = 1, supply = 20 }]
        exchanges = [{ name = "A", trades = [
            { give = { Honey = 2 }, get = { Wax = 1 } },
            { give = { Honey = 1 }, get = { Jar = 1 } }, { give = { Jar = 1 }, get = { Honey = 2 } } ] }]"#,
    );
    for thinker in ["loop", "planner"] {
        let rate = win_rate(&world, 3, &format!("{thinker},random"), 40);
        assert!(rate >= 0.75, "{thinker}: {rate}");
    }
}

#[test]
fn a_plan_at_level_3_keeps_within_the_supplies_and_is_valued_by_the_referee() {
    for world in [World::built_in("fair").unwrap(), generated(4, 3, 5, 2), wild(1)] {
        let solution = solve_under(&world, Solver::Planner, Rules::new(3, 40).unwrap(), &Control::default()).unwrap();
        let mut game = game(&world, 3, 40, 1);
        for planned in solution.orders.unwrap() {
            assert_eq!(order(&mut game, planned.trade, planned.times), Outcome::Trade);
        }
        assert_eq!(game.worth(0), solution.value);
        assert!(solution.value <= solution.bound);
    }
    let policy =
        |level| outwit(&format!("market solve --strategy positional --level {level} --wallet '4000 Honey' --json"));
    assert_eq!(
        (policy(2).json()["optimal"].as_bool(), policy(3).json()["optimal"].as_bool()),
        (Some(true), Some(false))
    );
    outwit("market solve --level 4").fails(2, &["level 2 or 3"]);
}

#[test]
fn single_trades_one_unit_and_simulate_names_it_as_the_fair_opponent() {
    let story = outwit("market play --level 2 --players single -m 50 -s 1 --verbose");
    let orders: Vec<&str> = story.text().lines().filter(|line| line.contains('×')).collect();
    assert!(orders.len() > 5 && orders.iter().all(|line| line.contains("×1 ")), "{orders:?}");
    let told = |flags: &str| outwit(&format!("market simulate --games 20 -m 100 -s 1 {flags}")).text().to_owned();
    assert!(told("--level 2").contains("seat single"));
    assert!(told("--level 2 --players mine=positional,theirs=random").contains("seat single"));
    assert!(!told("--level 2 --players positional=greedy,random").contains("seat single"));
    assert!(!told("--level 2 --players positional,single").contains("seat single"));
    assert!(told("--level 4 --players random,explorer").contains("Swiper, who never trades"));
    assert!(!told("--level 4").contains("Swiper, who never trades"));
}
