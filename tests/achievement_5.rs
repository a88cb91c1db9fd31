//! Achievement 5. The teddy that runs a loop, and the planner, against others.

#[path = "market/fixtures.rs"]
mod fixtures;

use outwit::Control;
use outwit::market::World;

use crate::fixtures::{alone, batch, csv, generated, wild};

#[test]
fn wealth_compounds_even_where_the_stake_holds_a_tool_or_must_be_fetched() {
    for recipes in [
        "give,get\n30 Honey,Whistle\nWhistle,70 Honey",
        "give,get\nHoney,Chalk\n16 Honey,Ochre\nChalk + Ochre,2 Pastel\nPastel,16 Honey",
        "give,get\n500 Honey,Orb\n300 Honey,Chisel\nOrb + Chisel,8 Sliver + Chisel\nSliver,120 Honey",
        "exchange,give,get,to\nA,,,B\nB,7 Honey,4 Pebble,C\nC,4 Pebble,Boulder,\nC,Boulder,9 Pebble,",
    ] {
        let world = csv(recipes);
        let (half, whole) = (alone(&world, "loop", 500), alone(&world, "loop", 1000));
        assert!(whole > 10 * half && half > 10_000, "{recipes}: {half} then {whole}");
    }
}

#[test]
fn with_no_loop_to_start_it_plays_as_positional() {
    let out_of_reach = csv("give,get\n30000 Honey,Carton\nCarton,90000 Honey\nHoney,2 Wax");
    assert_eq!([alone(&out_of_reach, "loop", 100), alone(&out_of_reach, "positional", 100)], [1100, 1100]);
}

#[test]
fn both_beat_chance_on_sicily_with_and_without_thieves() {
    let world = World::built_in("sicily").unwrap();
    for (level, least) in [(2, 0.95), (5, 0.7)] {
        for thinker in ["loop", "planner"] {
            let batch = batch(&world, level, 1000, &format!("{thinker},random,explorer"), 1);
            let row = &batch.simulate(40, &Control::default()).unwrap().strategies[0];
            assert!(row.win_rate >= least, "{thinker} at level {level}: {}", row.win_rate);
        }
    }
}

#[test]
fn robbed_or_refused_they_are_never_evicted() {
    for seed in 0..18 {
        let world = if seed % 3 == 0 { generated(4, 3, 6, seed) } else { wild(seed) };
        let batch =
            batch(&world, [0, 3, 5, 5][usize::try_from(seed).unwrap() % 4], 40, "planner,loop,positional,random", seed);
        let run = |threads| batch.simulate(6, &Control::default().threads(threads)).unwrap();
        assert!(run(1).strategies.iter().all(|row| row.evictions.is_empty()), "seed {seed}");
        assert_eq!(run(1), run(3));
    }
}
