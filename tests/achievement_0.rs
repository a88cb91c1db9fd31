//! Achievement 0. The base game: clocks, orders, refusal, eviction and the ranking.

mod common;
#[path = "market/fixtures.rs"]
mod fixtures;

use outwit::market::{Action, Batch, CEILING, Outcome, World};
use outwit::{Control, Rng};

use crate::common::outwit;
use crate::fixtures::{batch, cheats, csv, game, options, order, step};

#[test]
fn an_order_takes_a_time_that_grows_with_its_logarithm() {
    let mut game = game(&csv("give,get\nHoney,Wax"), 0, 1000, 1);
    let clocks = [1, 2, 3, 4, 5].map(|times| {
        order(&mut game, 0, times);
        game.teddies()[0].clock()
    });
    assert_eq!(clocks, [1, 3, 6, 9, 13]);
    assert_eq!(game.teddies()[0].wallet(), [985, 15]);
}

#[test]
fn a_turn_that_starts_before_the_end_counts_and_none_starts_after() {
    let mut game = game(&csv("give,get\nHoney,Wax"), 0, 2, 1);
    step(&mut game, |_| Action::Pass);
    order(&mut game, 0, 1000);
    assert!(game.next_turn(&mut |_, _| {}).is_none());
    assert_eq!((game.turns(), game.teddies()[0].wallet()), (2, &[0, 1000][..]));
}

#[test]
fn the_ceiling_and_pointless_repeats_are_refused_without_offence() {
    let mut game = game(&csv("give,get\n,Wax\nHoney,Honey"), 0, 1000, 1);
    assert_eq!(order(&mut game, 0, u64::MAX), Outcome::Refused);
    assert_eq!(order(&mut game, 1, 2), Outcome::Refused);
    assert_eq!(game.teddies()[0].clock(), 2);
    assert_eq!(order(&mut game, 1, 1), Outcome::Trade);
    assert_eq!(order(&mut game, 0, CEILING), Outcome::Trade);
    assert_eq!(order(&mut game, 0, 1), Outcome::Refused);
}

#[test]
fn a_catalyst_is_paid_up_front() {
    let mut game = game(&csv("give,get\n600 Honey,700 Honey"), 0, 1000, 1);
    assert_eq!(order(&mut game, 0, 2), Outcome::Evicted);
}

#[test]
fn equal_values_share_a_rank() {
    let mut game = game(&csv("give,get\nHoney,"), 0, 1, 3);
    for _ in 0..3 {
        step(&mut game, |view| if view.seat() == 0 { view.order(0, 1) } else { Action::Pass });
    }
    let ranks: Vec<_> = game.ending(&["a"; 3]).ranking.iter().map(|row| (row.teddy, row.rank)).collect();
    assert_eq!(ranks, [(1, 1), (2, 1), (0, 3)]);
}

#[test]
fn each_cheat_is_evicted_and_not_ranked() {
    let (world, control) = (World::built_in("sicily").unwrap(), Control::default());
    for (reason, cheat) in cheats() {
        let batch = Batch::new(&world, &options(0, 50, vec![cheat, "random".parse().unwrap()], 1), &control).unwrap();
        let ending = batch.play(0, &control).unwrap();
        assert_eq!((ending.evicted[0].teddy, &*ending.evicted[0].reason), (0, reason));
        assert_eq!(ending.ranking.iter().map(|row| row.teddy).collect::<Vec<_>>(), [1]);
        let row = &batch.run(3..8, &control).unwrap().summary().strategies[0];
        assert_eq!((&*row.evictions[0].reason, row.evictions[0].count, row.evictions[0].first_game), (reason, 5, 3));
    }
}

#[test]
fn greedy_takes_the_best_gain_for_its_time() {
    // 512 for 10 time units beats 520 for 11.
    let world = csv("give,get\n2 Honey,Wax\nHoney,2 Wax").with_wallet("520 Honey").unwrap();
    let ending = batch(&world, 0, 1, "greedy", 1).play(0, &Control::default()).unwrap();
    assert_eq!(ending.ranking[0].wallet.to_string(), "8 Honey + 1024 Wax");
}

#[test]
fn the_briefs_example_says_that_nobody_can_trade() {
    let run = outwit("market play catane -s 1 --level 0");
    assert!(run.text().contains("2 teddies tie with 1,000"));
    assert!(run.stderr.contains("nobody can afford a first trade") && run.stderr.contains("--wallet"));
    assert_eq!(outwit("market play catane -s 1 --wallet '99 honey + 5 monkey wrench'").stderr, "");
}

#[test]
fn the_queue_gives_the_least_priority_and_then_the_first_pushed() {
    let (mut queue, mut waiting, mut rng) = (outwit::market::Queue::new(), Vec::new(), Rng::new(1));
    for teddy in 0..500 {
        if rng.chance(0.55) {
            let priority = rng.below(9);
            queue.push(priority, teddy);
            waiting.push((priority, teddy));
            waiting.sort_unstable();
        } else {
            assert_eq!(queue.top().map(|(priority, &teddy)| (priority, teddy)), waiting.first().copied());
            assert_eq!(queue.pop(), (!waiting.is_empty()).then(|| waiting.remove(0)));
        }
        assert_eq!((queue.len(), queue.is_empty()), (waiting.len(), waiting.is_empty()));
    }
}
