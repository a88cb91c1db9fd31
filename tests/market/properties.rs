//! What holds in every game, whoever plays.

use std::cmp::Reverse;

use outwit::Control;
use outwit::market::{CEILING, Event, Game, Teddy, World};

use crate::common::Scratch;
use crate::fixtures::{batch, generated, wild};

pub(crate) const EVERYONE: &str = "random,explorer,greedy,positional,loop";

fn worlds() -> impl Iterator<Item = (u64, u8, World)> {
    (0..120).map(|seed| {
        (seed, (seed / 2 % 6) as u8, if seed % 2 == 0 { wild(seed / 2 + seed / 12) } else { generated(5, 4, 4, seed) })
    })
}

fn held_in_all(game: &Game) -> Vec<u64> {
    (0..game.values().len()).map(|good| game.teddies().iter().map(|teddy| teddy.wallet()[good]).sum()).collect()
}

#[test]
fn holdings_stay_in_bounds_theft_conserves_goods_and_no_built_in_is_evicted() {
    let (mut thefts, mut refusals) = (0, 0);
    for (seed, level, world) in worlds() {
        let (mut before, mut time): (Option<Vec<u64>>, _) = (None, 0);
        let ending = batch(&world, level, 150, EVERYONE, seed).watch(0, &Control::default(), |game, event| {
            // Amounts are unsigned, so one below zero would show as one above the ceiling.
            assert!(game.teddies().iter().flat_map(Teddy::wallet).all(|&held| held <= CEILING));
            let totals = held_in_all(game);
            for (good, total) in world.goods().iter().zip(&totals).filter(|_| level >= 3) {
                assert!(good.supply.is_none_or(|supply| *total <= supply));
            }
            if let (Some(before), false) = (&before, matches!(event, Event::Trade { .. })) {
                assert_eq!(*before, totals, "{event:?}");
            }
            assert!((time..150).contains(&game.time()));
            thefts += u32::from(matches!(event, Event::Theft { .. }));
            refusals += u32::from(matches!(event, Event::Refused { .. }));
            (before, time) = (Some(totals), game.time());
            Ok(())
        });
        assert_eq!(ending.unwrap().evicted, []);
    }
    assert!(thefts > 1000 && refusals > 100, "{thefts} {refusals}");
}

#[test]
fn a_log_replays_to_the_same_end() {
    let (scratch, control) = (Scratch::new(), Control::default());
    for (seed, level, world) in worlds() {
        let batch = batch(&world, level, 60, EVERYONE, seed);
        let mut log = batch.log(seed, scratch.path("log")).unwrap();
        let ending = batch.watch(seed, &control, |game, event| log.record(game, event)).unwrap();
        log.finish(&ending).unwrap();
        assert_eq!(outwit::market::replay(scratch.path("log"), &control), Ok(ending));
    }
}

#[test]
fn a_thief_takes_the_dearest_good_and_leaves_the_cheapest_however_many_goods_there_are() {
    for (seed, goods) in (0..).zip([2, 7, 31, 32, 33, 64, 65, 200]) {
        let (mut wallets, mut thefts): (Vec<Vec<u64>>, _) = (Vec::new(), 0);
        let batch = batch(&generated(goods, 3, 40, seed), 5, 400, "random,random,random,greedy,single", seed);
        let ending = batch.watch(0, &Control::default(), |game, event| {
            if let Event::Theft { thief, victim, took, gave } = event {
                let held = |seat: usize| (0..goods).filter(|&good| wallets[seat][good] > 0).collect::<Vec<_>>();
                if !wallets.is_empty() {
                    let dearest = held(victim).into_iter().min_by_key(|&good| Reverse(game.values()[good]));
                    let cheapest = held(thief).into_iter().min_by_key(|&good| game.values()[good]);
                    assert_eq!((dearest, cheapest), (Some(took.index()), Some(gave.index())));
                    thefts += 1;
                }
            }
            wallets = game.teddies().iter().map(|teddy| teddy.wallet().to_vec()).collect();
            Ok(())
        });
        assert!(ending.is_ok() && thefts > 100, "{goods} goods: {thefts}");
    }
}
