//! Lets a newcomer learn from the people before it is judged on them.
//!
//! Mutation and crossing are good at proposing sequences, and bad at finding the move that each calls for, which
//! the recorded games tell at once.

use super::Settings;
use super::people::{Counts, People};
use crate::Rng;
use crate::rps::program::automaton::Automaton;
use crate::rps::{Move, Program, Rule, Variant};

/// How many sequences from the people's games are tried beside a program's own.
const TRIALS: usize = 10;

/// A sequence, with what people played where it is the longest that fits.
struct Case<'a> {
    rule: &'a Rule,
    counts: Counts,
    /// The case that would take over its rounds: the longest that ends it. The default has none.
    fallback: Option<usize>,
}

/// The program with some sequences from the games added, each rule given its best move against the people trained
/// on, and the rules that then earn least removed: down to the limit, and on while they earn nothing.
pub(super) fn coached(program: &Program, people: &People, settings: &Settings, rng: &mut Rng) -> Program {
    let trials = (0..TRIALS).map(|_| {
        let game = &people.trained[rng.index(people.trained.len())];
        let end = rng.index(game.len());
        let length = (1 + rng.index(settings.length)).min(settings.length).min(end);
        game[end - length..end].iter().map(|round| round.flipped()).collect()
    });
    let sequences = program.rules().iter().map(|rule| rule.after.clone()).chain(trials);
    let frame = Program::of(sequences.map(|after| Rule { after, play: Move::Rock }));
    let automaton = Automaton::new(&frame, settings.variant);
    let case = |rule| Some(Case { rule, counts: Counts::default(), fallback: fallback(&automaton, rule) });
    let mut cases: Vec<Option<Case<'_>>> = frame.rules().iter().map(case).collect();
    for (state, counts) in automaton.states.iter().zip(people.moves_by_state(&automaton)) {
        cases[state.rule].iter_mut().for_each(|case| case.counts = sum(case.counts, counts));
    }

    for size in (0..=cases.len()).rev() {
        let earned = |counts| best_reply(settings.variant, counts).0;
        let worth = |(place, case): (usize, &Option<Case<'_>>)| {
            let (own, heir) = (case.as_ref()?.counts, case.as_ref()?.fallback?);
            let other = cases[heir].as_ref()?.counts;
            Some((earned(own) + earned(other) - earned(sum(own, other)), place, heir, own))
        };
        let least = cases.iter().enumerate().filter_map(worth).min();
        let Some((_, gone, heir, counts)) = least.filter(|&(worth, ..)| worth == 0 || size > settings.max_rules) else {
            break;
        };
        cases[gone] = None;
        cases[heir].iter_mut().for_each(|case| case.counts = sum(case.counts, counts));
        for case in cases.iter_mut().flatten().filter(|case| case.fallback == Some(gone)) {
            case.fallback = Some(heir);
        }
    }
    let rule =
        |case: Case<'_>| Rule { after: case.rule.after.clone(), play: best_reply(settings.variant, case.counts).1 };
    Program::of(cases.into_iter().flatten().map(rule))
}

fn fallback(automaton: &Automaton, rule: &Rule) -> Option<usize> {
    let (_, shorter) = rule.after.split_first()?;
    Some(automaton.states[shorter.iter().fold(0, |state, &round| automaton.after(state, round))].rule)
}

fn sum(a: Counts, b: Counts) -> Counts {
    std::array::from_fn(|index| a[index] + b[index])
}

/// The most points that one move makes against these, and that move.
fn best_reply(variant: Variant, counts: Counts) -> (i64, Move) {
    let points = |own: Move| -> i64 {
        variant.moves().iter().zip(counts).map(|(&other, count)| count * i64::from(own.points_against(other))).sum()
    };
    variant.moves().iter().map(|&own| (points(own), own)).fold((i64::MIN, Move::Rock), Ord::max)
}
