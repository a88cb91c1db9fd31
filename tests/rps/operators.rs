//! The text of programs, and what each operator promises.

use outwit::rps::{Program, Round, Rule, Variant};
use outwit::{Rng, Source};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::common::{Scratch, outwit, outwit_with_input};
use crate::{VARIANTS, people, program};

fn programs() -> impl Strategy<Value = (Variant, Program, Program, Rng)> {
    (0..2usize, 1..30usize, 0..5usize, any::<u64>()).prop_map(|(variant, rules, length, seed)| {
        let (variant, mut rng) = (VARIANTS[variant], Rng::new(seed));
        let [a, b] = [rules, 30 - rules].map(|rules| Program::random(variant, rules, length, &mut rng).unwrap());
        (variant, a, b, rng)
    })
}

/// It has a default, no repeats, no rule over the limit and no move of another variant.
fn is_sound(program: &Program, variant: Variant) -> bool {
    Program::parse(&Source::new("text", program.to_string()), variant).as_ref() == Ok(program)
}

fn has(program: &Program, rule: &Rule) -> bool {
    program.rules().contains(rule)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_choices_are_those_of_the_longest_rules_that_fit((variant, a, _, mut rng) in programs()) {
        let mut history = people(variant, 1, rng.index(3), 0.0, |last| last.own).remove(0).rounds;
        history.extend(&a.rules()[rng.index(a.rules().len())].after);
        let fitting = || a.rules().iter().filter(|rule| history.ends_with(&rule.after));
        let longest = fitting().map(|rule| rule.after.len()).max().unwrap();
        let expected: Vec<_> = fitting().filter(|rule| rule.after.len() == longest).map(|rule| rule.play).collect();
        prop_assert!(expected.contains(&a.play(&history, &mut rng)));
        prop_assert_eq!(a.choices(&history), expected);
    }

    #[test]
    fn drop_removes_one_rule_but_never_a_lone_default((variant, a, _, mut rng) in programs()) {
        let less = a.drop_rule(&mut rng);
        prop_assert_eq!(less.rules().len(), (a.rules().len() - 1).max(1));
        prop_assert!(less.rules().iter().all(|rule| has(&a, rule)) && is_sound(&less, variant));
    }

    #[test]
    fn cross_is_the_union_cut_to_size((variant, a, b, mut rng) in programs(), most in 1..40usize) {
        let child = a.cross(&b, most, &mut rng).unwrap();
        let union = a.rules().len() + b.rules().iter().filter(|rule| !has(&a, rule)).count();
        prop_assert_eq!(child.rules().len(), union.min(most));
        prop_assert!(child.rules().iter().all(|rule| has(&a, rule) || has(&b, rule)) && is_sound(&child, variant));
    }

    #[test]
    fn mutation_keeps_a_program_sound((variant, a, _, mut rng) in programs(), rate in 0.0..=1.0) {
        prop_assert_eq!(&a.mutate(variant, 0.0, &mut rng).unwrap(), &a);
        let mutant = a.mutate(variant, rate, &mut rng).unwrap();
        prop_assert!(mutant.rules().len() <= a.rules().len() && is_sound(&mutant, variant));
    }

    #[test]
    fn extraction_imitates_the_game(rounds in 1..60usize, length in 0..5usize, most in 1..30usize, seed: u64) {
        let game = people(Variant::Spock, 1 + seed % 5, rounds, 0.5, |last| last.own).pop().unwrap().rounds;
        let whole = Program::extract(&game, length, 10_000, &mut Rng::new(seed)).unwrap();
        let cut = Program::extract(&game, length, most, &mut Rng::new(seed)).unwrap();
        for (at, round) in game.iter().enumerate() {
            prop_assert!(whole.choices(&game[..at]).contains(&round.own));
            prop_assert!(at >= length || cut.choices(&game[..at]) == [round.own]);
        }
        prop_assert_eq!(cut.rules().len(), whole.rules().len().min(most.max(length.min(rounds))));
        prop_assert!(cut.rules().iter().all(|rule| has(&whole, rule)) && is_sound(&cut, Variant::Spock));
    }
}

#[test]
fn mutation_changes_elements_at_the_rate_and_in_each_way() {
    let (original, mut rng) = (program("rock,paper -> rock\n-> rock"), Rng::new(1));
    let mutants: Vec<_> = (0..4000).map(|_| original.mutate(Variant::Classic, 0.1, &mut rng).unwrap()).collect();
    // Three elements, each left alone nine times in ten: 2916 are expected, give or take 28.
    assert!(mutants.iter().filter(|&mutant| *mutant == original).count().abs_diff(2916) < 100);
    for length in [0, 2] {
        assert!(mutants.iter().any(|mutant| mutant.rules()[0].after.len() == length));
    }
    let longest = program(&format!("{} -> rock\n-> rock", "rock,rock ".repeat(32)));
    assert!((0..50).all(|_| is_sound(&longest.mutate(Variant::Classic, 1.0, &mut rng).unwrap(), Variant::Classic)));
}

#[test]
fn the_briefs_example_gives_its_four_rules() {
    let game = "move;opponent_move\nPierre;Pierre\nCiseaux;Pierre\nCiseaux;Ciseaux\nPapier;Papier\n";
    let expected = "rock,rock scissors,rock -> scissors\nscissors,rock scissors,scissors -> paper\n\
        rock,rock -> scissors\n-> rock\n";
    assert_eq!(outwit_with_input("rps extract - --length 2", game).text(), expected);
}

#[test]
fn a_program_plays_from_either_side() {
    let ask = |rest| outwit(&format!("rps move examples/rps/brief.rps {rest} --json")).json();
    assert_eq!(ask("P,P R,R R,S"), json!({"move": "paper", "choices": ["paper"]}));
    assert_eq!(ask("R,R R,S --side right")["move"], "rock");
    assert_eq!(ask("R,R S,R --side right")["move"], "paper");
    assert_eq!(outwit("rps move random --json").json()["choices"], json!(["rock", "paper", "scissors"]));
}

#[test]
fn a_stored_program_still_opens() {
    let stored = Program::parse(&Source::read("tests/formats/program.rps").unwrap(), Variant::Spock).unwrap();
    assert_eq!(stored.to_string(), "rock,rock rock,scissors -> paper\nlizard,spock -> paper\n-> rock\n-> scissors\n");
    let history: [Round; 1] = [Variant::Spock.parse_round("l,k").unwrap()];
    assert_eq!(stored.choices(&history).len(), 1);
}

#[test]
fn a_wrong_program_is_refused_with_its_line() {
    let too_long = format!("-> rock\n{} -> rock", "r,r ".repeat(33));
    let cases = [
        ("-> rock\nrock,papr -> rock", "did you mean \"paper\""),
        ("# mine\nrock,paper -> rock", "no default rule"),
        ("-> rock\nlizard,rock -> rock", "--variant spock"),
        ("-> rock\nrock,paper rock", "no arrow"),
        ("-> rock\nrock paper -> rock", "not a round"),
        ("-> rock\nrock,paper ->", "no move"),
        (&too_long, "32 rounds"),
    ];
    for (text, cause) in cases {
        let scratch = Scratch::new();
        outwit(&format!("rps move {}", scratch.write("bad.rps", text))).fails(2, &["bad.rps, line 2", cause]);
    }
    outwit("rps mutate copy --rate 10").fails(2, &["--rate", "from 0 to 1"]);
    outwit("rps cross copy cycle --max-rules 0").fails(2, &["--max-rules"]);
    outwit("rps drop reader").fails(2, &["not a program"]);
}
