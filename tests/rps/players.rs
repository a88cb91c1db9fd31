//! The built-in players.

use outwit::Control;
use outwit::rps::{Entrant, Move, Player, Round, Rules, Setup, Variant, evaluate, play_match};

use crate::{VARIANTS, people};

fn built_in(name: &str, variant: Variant) -> Entrant {
    Entrant::built_in(name, variant).unwrap()
}

/// A player's moves against these, as keys.
fn replies(player: &mut dyn Player, variant: Variant, against: &str) -> String {
    player.start(&Setup::new(variant, 1000, 5));
    let mut last = None;
    let reply = |key: char| {
        let own = player.play(last).unwrap();
        last = Some(Round { own, opponent: variant.parse_move(&key.to_string()).unwrap() });
        own.key()
    };
    against.chars().map(reply).collect()
}

fn score(a: &str, b: &str, variant: Variant, rounds: u32, games: u64) -> f64 {
    let mut rules = Rules::default();
    (rules.variant, rules.rounds, rules.games) = (variant, rounds, games);
    play_match([&built_in(a, variant), &built_in(b, variant)], &rules, &Control::default()).unwrap().score
}

#[test]
fn the_simple_ones_play_as_they_are_told_of() {
    let play = |name, variant, against| replies(&mut *built_in(name, variant).player().unwrap(), variant, against);
    assert_eq!(play("cycle", Variant::Classic, "rrrr"), "rpsr");
    assert_eq!(play("cycle", Variant::Spock, "rrrrrr"), "rpsklr");
    assert_eq!(&play("copy", Variant::Spock, "slkr")[1..], "slk");
    assert_eq!(&play("frequency", Variant::Classic, "rrrsr")[1..], "pppp");
    assert_eq!(&play("markov", Variant::Classic, "rsrsrsr")[3..], "rprp");
}

#[test]
fn each_plays_both_variants_and_carries_nothing_over() {
    for (name, variant) in Entrant::BUILT_INS.iter().flat_map(|name| VARIANTS.map(|variant| (name, variant))) {
        let Ok(entrant) = Entrant::built_in(name, variant) else {
            assert!(["spock", "lizard"].contains(name) && variant == Variant::Classic);
            continue;
        };
        let (mut player, game) = (entrant.player().unwrap(), "rppsrsrrpssprps".repeat(4));
        let first = replies(&mut *player, variant, &game);
        assert!(first.chars().all(|key| variant.parse_move(&key.to_string()).is_ok()));
        replies(&mut *player, variant, &"s".repeat(50));
        assert_eq!(replies(&mut *player, variant, &game), first, "{name}");
    }
}

#[test]
fn the_champion_beats_every_simple_player() {
    for variant in VARIANTS {
        for (opponent, least) in
            [("rock", 480.0), ("cycle", 480.0), ("copy", 470.0), ("evolved", 400.0), ("markov", 80.0)]
        {
            let found = score("champion", opponent, variant, 500, 2);
            assert!(found > least, "{found} against {opponent} in {variant}");
        }
    }
}

#[test]
fn the_champion_falls_back_on_chance_against_one_who_knows_its_plans() {
    // The twin is shown the same history, so it has the same plans; only its draws differ.
    let champion = built_in("champion", Variant::Classic);
    let (mut player, mut twin) = (champion.player().unwrap(), champion.player().unwrap());
    player.start(&Setup::new(Variant::Classic, 1000, 1));
    twin.start(&Setup::new(Variant::Classic, 1000, 2));
    let (mut last, mut points) = (None, 0);
    for _ in 0..1000 {
        let (own, foreseen) = (player.play(last).unwrap(), twin.play(last).unwrap());
        let opponent = *Variant::Classic.moves().iter().find(|reply| reply.points_against(foreseen) == 1).unwrap();
        last = Some(Round { own, opponent });
        points += i32::from(own.points_against(opponent));
    }
    assert!(points > -100, "{points}");
}

#[test]
fn the_reader_learns_habits_that_it_was_not_fitted_on() {
    let habits: [fn(Round) -> Move; 3] = [
        |last| last.opponent,
        |last| if last.points() < 0 { last.own } else { Move::Scissors },
        |last| if last.opponent == Move::Rock { Move::Rock } else { Move::Paper },
    ];
    for (variant, habit) in VARIANTS.into_iter().flat_map(|variant| habits.map(|habit| (variant, habit))) {
        // One who knew the habit would score 0.6.
        let games = people(variant, 6, 300, 0.6, habit);
        let found = evaluate(&built_in("reader", variant), &games, variant, 0, &Control::default()).unwrap();
        assert!(found.score > 0.45, "{found:?} in {variant}");
    }
}

#[test]
fn nothing_leaks_so_nobody_beats_chance() {
    for (name, variant) in ["reader", "champion"].into_iter().flat_map(|name| VARIANTS.map(|variant| (name, variant))) {
        let games = people(variant, 40, 100, 0.0, |last| last.own);
        let found = evaluate(&built_in(name, variant), &games, variant, 0, &Control::default()).unwrap();
        assert!(found.score.abs() < 3.0 * found.error && found.error < 0.02, "{name}: {found:?}");
    }
}

/// If a player is changed on purpose, so are these; a difference between machines is a fault.
#[test]
fn the_learners_play_the_same_on_any_machine() {
    let scores = VARIANTS.map(|variant| score("champion", "reader", variant, 400, 1).to_string());
    assert_eq!(scores, ["62", "69"]);
}
