//! Many games: the same seed gives the same result, however the work is cut.

use outwit::market::{Totals, World};
use outwit::{Control, ErrorKind};

use crate::common::outwit;
use crate::fixtures::{batch, generated, wild};
use crate::properties::EVERYONE;

#[test]
fn golden_games_pin_the_seeds() {
    let game =
        |level| outwit(&format!("market play --level {level} -s 7 --game 2 --players random,explorer,greedy --json"));
    insta::assert_snapshot!([0, 1, 3, 4].map(|level| game(level).text().to_owned()).concat());
}

#[test]
fn results_depend_neither_on_threads_nor_on_where_a_batch_is_cut() {
    for level in [0, 1, 3, 5] {
        let batch = batch(&generated(5, 4, 4, level.into()), level, 100, EVERYONE, 9);
        let run = |games, threads| batch.run(games, &Control::default().threads(threads)).unwrap();
        let sent = serde_json::to_string(&run(17..60, 3)).unwrap();
        let mut merged: Totals = serde_json::from_str(&sent).unwrap();
        merged.merge(&run(0..17, 2)).unwrap();
        assert_eq!(merged, run(0..60, 1));
    }
}

#[test]
fn a_game_stepped_from_outside_is_the_batchs_game() {
    let batch = batch(&World::built_in("sicily").unwrap(), 5, 200, EVERYONE, 4);
    let (mut game, mut seats) = batch.set_up(3).unwrap();
    for (number, seat) in seats.iter_mut().enumerate() {
        seat.strategy.start(game.view(number), &mut seat.rng).unwrap();
    }
    while let Some(turn) = game.next_turn(&mut |_, _| {}) {
        let seat = &mut seats[turn.seat()];
        let action = seat.strategy.decide(turn.view(), &mut seat.rng);
        turn.play(action, &mut |_, _| {});
    }
    assert_eq!(Ok(game.ending(&batch.seating(3))), batch.play(3, &Control::default()));
}

#[test]
fn a_simulation_is_the_sum_of_its_games() {
    let flags = "--level 4 -m 60 -s 5 -n 2 --players a=random,b=random,greedy,explorer --json";
    let simulation = outwit(&format!("market simulate --games 12 {flags}")).json();
    let games: Vec<_> = (0..12).map(|game| outwit(&format!("market play --game {game} {flags}")).json()).collect();
    assert_eq!(simulation["turns"], games.iter().map(|game| game["turns"].as_u64().unwrap()).sum::<u64>());
    let rows = simulation["strategies"].as_array().unwrap();
    assert_eq!(
        rows.iter().map(|row| row["strategy"].as_str().unwrap()).collect::<Vec<_>>(),
        ["a", "b", "greedy", "explorer", "swiper"]
    );
    for row in rows {
        let (mut sat, mut wins, mut value) = (0.0, 0.0, 0.0);
        for ranking in games.iter().map(|game| game["ranking"].as_array().unwrap()) {
            let Some(own) = ranking.iter().find(|own| own["strategy"] == row["strategy"]) else { continue };
            let winners: f64 = ranking.iter().filter(|other| other["rank"] == 1).map(|_| 1.0).sum();
            sat += 1.0;
            wins += if own["rank"] == 1 { 1.0 / winners } else { 0.0 };
            value += own["value"].as_f64().unwrap();
        }
        for (field, expected) in [("games", sat), ("win_rate", wins / sat), ("mean_value", value / sat)] {
            assert!((row[field].as_f64().unwrap() - expected).abs() < 1e-9, "{field} of {row}");
        }
    }
}

#[test]
fn a_game_ends_the_same_whether_or_not_it_is_watched() {
    let control = Control::default();
    for (seed, level) in (0..12).zip([0, 1, 3, 5].into_iter().cycle()) {
        let batch = batch(&wild(seed), level, 200, "a=random,b=random,c=random", seed);
        let (unwatched, watched) =
            (batch.simulate_from(seed, 1, &control).unwrap(), batch.play(seed, &control).unwrap());
        assert_eq!(unwatched.turns, watched.turns.into());
        for standing in watched.ranking {
            let value: f64 = standing.value.to_string().parse().unwrap();
            assert_eq!(unwatched.strategies[standing.teddy].mean_value.to_bits(), value.to_bits());
        }
    }
}

#[test]
fn a_seed_that_is_drawn_is_shown_and_repeats_the_game() {
    let first = outwit("market play --json");
    let seed = first.stderr.split_whitespace().nth(2).unwrap();
    assert_eq!(outwit(&format!("market play --json -s {seed}")).text(), first.text());
}

#[test]
fn even_one_endless_game_can_be_cancelled() {
    let batch = batch(&World::built_in("sicily").unwrap(), 1, 1_000_000_000, "random", 1);
    assert_eq!(batch.play(0, &Control::default().cancel_when(|| true)).unwrap_err().kind(), ErrorKind::Cancelled);
}
