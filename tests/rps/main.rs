//! Rock-paper-scissors, through the library and the real binary.

#[path = "../common/mod.rs"]
mod common;
mod contests;
mod evolution;
mod operators;
mod play;
mod players;
mod recordings;
mod text;

use outwit::rps::{Move, Program, RecordedGame, Round, Variant};
use outwit::{Rng, Source};

const VARIANTS: [Variant; 2] = [Variant::Classic, Variant::Spock];

fn program(text: &str) -> Program {
    Program::parse(&Source::new("test", text), Variant::Spock).unwrap()
}

fn any_move(variant: Variant, rng: &mut Rng) -> Move {
    variant.moves()[rng.index(variant.moves().len())]
}

/// Games against random moves, by people who follow `habit` with this probability and otherwise play at random.
fn people(variant: Variant, count: u64, rounds: usize, chance: f64, habit: fn(Round) -> Move) -> Vec<RecordedGame> {
    let game = |number: u64| {
        let (mut rng, mut played) = (Rng::stream(1234, number), Vec::new());
        for _ in 0..rounds {
            let habitual = played.last().copied().filter(|_| rng.chance(chance)).map(habit);
            let own = habitual.unwrap_or_else(|| any_move(variant, &mut rng));
            played.push(Round { own, opponent: any_move(variant, &mut rng) });
        }
        RecordedGame::new(format!("p{number}"), played)
    };
    (0..count).map(game).collect()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn each_help_ends_with_an_example_that_runs() {
    let scratch = common::Scratch::new();
    let verbs = "play match tournament evaluate evolve sweep move drop cross mutate extract bot";
    for verb in verbs.split(' ') {
        let help = common::outwit(&format!("rps {verb} --help"));
        let example = help.text().lines().last().unwrap().trim().strip_prefix("outwit ").unwrap();
        assert!(!example.contains('/'), "{example} needs a file of the checkout");
        let example = example.replace("exec:outwit", &format!("exec:'{}'", common::BINARY));
        assert_ne!(
            common::outwit(&example.replace("--out run", &format!("--out {}", scratch.argument("run")))).text(),
            ""
        );
    }
}
