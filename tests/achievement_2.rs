//! Achievement 2. The best policy and the best plan, against exhaustive search.

mod common;
#[path = "market/fixtures.rs"]
mod fixtures;

use std::collections::HashMap;

use outwit::Control;
use outwit::market::{Action, ExchangeId, Outcome, Solution, Solver, World, solve, time_cost};

use crate::common::outwit;
use crate::fixtures::{alone, csv, game, generated, order, step, wild};

fn worth(world: &World, wallet: &[u64]) -> u128 {
    world.goods().iter().zip(wallet).map(|(good, &held)| u128::from(good.value) * u128::from(held)).sum()
}

fn after(world: &World, wallet: &[u64], at: ExchangeId, index: usize, times: u64) -> (Vec<u64>, ExchangeId) {
    let (trade, mut wallet) = (&world.exchange(at).trades[index], wallet.to_vec());
    for &(good, change) in trade.changes() {
        wallet[good.index()] = wallet[good.index()].checked_add_signed(change * times.cast_signed()).unwrap();
    }
    (wallet, trade.to())
}

/// Plays on turn by turn, trying every trade and none wherever the policy has not chosen yet.
fn best_policy(
    world: &World,
    policy: &mut [Option<usize>],
    mut wallet: Vec<u64>,
    mut at: ExchangeId,
    turns: u64,
) -> u128 {
    for turns_left in (1..=turns).rev() {
        let trades = &world.exchange(at).trades;
        let Some(index) = policy[at.index()] else {
            let mut best = worth(world, &wallet);
            for index in 0..trades.len() {
                policy[at.index()] = Some(index);
                best = best.max(best_policy(world, policy, wallet.clone(), at, turns_left));
            }
            policy[at.index()] = None;
            return best;
        };
        if trades[index].most_times(&wallet) == 0 {
            break;
        }
        (wallet, at) = after(world, &wallet, at, index, 1);
    }
    worth(world, &wallet)
}

type Known = HashMap<(Vec<u64>, ExchangeId, u64), u128>;

fn best_plan(world: &World, known: &mut Known, wallet: Vec<u64>, at: ExchangeId, time_left: u64) -> u128 {
    let key = (wallet, at, time_left);
    if time_left == 0 {
        return worth(world, &key.0);
    }
    if let Some(&best) = known.get(&key) {
        return best;
    }
    let mut best = worth(world, &key.0);
    for (index, trade) in world.exchange(at).trades.iter().enumerate() {
        for times in 1..=trade.most_times(&key.0) {
            let (wallet, to) = after(world, &key.0, at, index, times);
            best = best.max(best_plan(world, known, wallet, to, time_left.saturating_sub(time_cost(times))));
        }
    }
    known.insert(key, best);
    best
}

fn solved(world: &World, solver: Solver, max_time: u64) -> Solution {
    solve(world, solver, max_time, &Control::default()).unwrap()
}

#[test]
fn the_policy_equals_exhaustive_search_and_the_referee_agrees() {
    let mut gainful = 0;
    for seed in 0..300 {
        let exchanges = 1 + usize::try_from(seed).unwrap() % 10;
        let stocked = || generated(4, exchanges, 5, seed).with_wallet("400 Honey + 30 Good 1 + 90 Good 2").unwrap();
        let world = match seed % 3 {
            0 => wild(seed),
            1 => generated(3, exchanges, 5, seed),
            _ => stocked(),
        };
        let max_time = [1, 7, 60, 300][usize::try_from(seed / 10).unwrap() % 4];
        let best = best_policy(&world, &mut [None; 10], world.wallet().to_vec(), world.start(), max_time);
        let solution = solved(&world, Solver::Positional, max_time);
        assert_eq!((solution.value, solution.optimal, solution.bound), (best, true, best), "seed {seed}");
        assert_eq!(alone(&world, "positional", max_time), best, "seed {seed}");
        gainful += u32::from(best > worth(&world, world.wallet()));
    }
    assert!(gainful > 100, "{gainful}");
}

#[test]
fn a_policy_is_valued_at_once_however_long_the_game() {
    let solution = solved(&csv("give,get\nHoney,3 Honey"), Solver::Positional, 1_000_000_000);
    assert_eq!((solution.value, solution.optimal), (2_000_001_000, true));
}

#[test]
fn the_plan_equals_exhaustive_search_on_tiny_worlds() {
    let mut gainful = 0;
    for seed in 0..40 {
        let world = generated(3, 1 + usize::from(seed % 2 == 0) * 2, 4, seed).with_wallet("200 Honey").unwrap();
        let best = best_plan(&world, &mut Known::new(), world.wallet().to_vec(), world.start(), 10);
        let solution = solved(&world, Solver::Planner, 10);
        assert_eq!((solution.value, solution.optimal), (best, true), "seed {seed}");
        gainful += u32::from(best > 200);
    }
    assert!(gainful > 10, "{gainful}");
}

#[test]
fn a_plan_is_worth_what_it_claims_and_no_less_than_the_policy_or_the_loop() {
    for world in
        [World::built_in("sicily").unwrap(), World::built_in("fair").unwrap(), generated(5, 6, 5, 2), wild(1), wild(3)]
    {
        let (solution, mut game) = (solved(&world, Solver::Planner, 90), game(&world, 2, 90, 1));
        for planned in solution.orders.as_ref().unwrap() {
            assert_eq!(game.teddies()[0].clock(), planned.time);
            assert_eq!(order(&mut game, planned.trade, planned.times), Outcome::Trade);
        }
        while game.teddies()[0].clock() < 90 {
            step(&mut game, |_| Action::Pass);
        }
        assert_eq!(game.worth(0), solution.value);
        assert!(solution.value <= solution.bound && solution.optimal == (solution.value == solution.bound));
        assert!(alone(&world, "positional", 90).max(alone(&world, "loop", 90)) <= solution.value);
    }
}

#[test]
fn solve_shows_the_policy_and_refuses_a_plan_that_is_too_long() {
    let solution = outwit("market solve --strategy positional --json").json();
    assert_eq!((&solution["policy"]["Catane"], &solution["policy"]["Enna"]), (&0.into(), &serde_json::Value::Null));
    outwit("market solve -m 1000001").fails(2, &["10^6"]);
    outwit("market solve --strategy planer").fails(2, &["did you mean \"planner\""]);
}

#[test]
fn solve_says_that_it_ignores_supplies_and_tells_no_bound_that_says_nothing() {
    let run = outwit("market solve sicily -m 60");
    assert!(run.text().lines().next().unwrap().ends_with("It is not proven best."), "{run:?}");
    run.fails(0, &["ignores this world's supplies", "--level 3"]);
    assert_eq!(outwit("market solve sicily -m 5 --level 3").stderr, "");
}
