//! The habits in a person's moves that can be put in words.

use serde::Serialize;

use super::{Move, Round, Variant, float};

/// How unlikely a habit must be by chance to be told. Some 40 are looked for, so a person who does play at random
/// is told of one in under one game in twenty.
const SURPRISE: f64 = 0.001;
const MOST_HABITS: usize = 3;

/// Something that a person did more or less often than chance would have it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Habit {
    /// The habit, told to the person: "after a win, you tend to repeat your move".
    pub habit: String,
    /// How often they did it.
    pub times: usize,
    /// How often they could have.
    pub out_of: usize,
    /// The share of those that chance would give.
    pub chance: f64,
}

/// Whether a move is the thing looked for after these rounds; nothing if the question does not arise.
type Test = Box<dyn Fn(&[Round], Move) -> Option<bool>>;

struct Candidate {
    occasion: String,
    act: String,
    /// How many moves pass the test.
    moves: usize,
    test: Test,
}

/// Up to three habits of the player of the `own` moves, the clearest first, each beyond reasonable chance.
pub(super) fn habits(game: &[Round], variant: Variant) -> Vec<Habit> {
    let mut found = Vec::new();
    for Candidate { occasion, act, moves, test } in candidates(variant) {
        let trials: Vec<bool> = (0..game.len()).filter_map(|at| test(&game[..at], game[at].own)).collect();
        let (times, out_of) = (trials.iter().filter(|&&done| done).count(), trials.len());
        let chance = float(moves) / float(variant.moves().len());
        let (tail, how) = if float(times) > chance * float(out_of) {
            (log_tail(times, out_of, chance), "tend to")
        } else {
            (log_tail(out_of - times, out_of, 1.0 - chance), "seldom")
        };
        if tail < SURPRISE.ln() {
            found.push((tail, test, Habit { habit: format!("{occasion}you {how} {act}"), times, out_of, chance }));
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    // One habit can be worded in many ways. Another is told only if it holds in rounds that the first leaves open.
    let (mut told, mut open): (Vec<Habit>, Vec<usize>) = (Vec::new(), (0..game.len()).collect());
    for (_, test, habit) in found {
        let is_frequent = float(habit.times) > habit.chance * float(habit.out_of);
        let holds = |at: usize| test(&game[..at], game[at].own).map(|done| done == is_frequent);
        let trials: Vec<bool> = open.iter().filter_map(|&at| holds(at)).collect();
        let chance = if is_frequent { habit.chance } else { 1.0 - habit.chance };
        let fresh = log_tail(trials.iter().filter(|&&held| held).count(), trials.len(), chance);
        if told.len() < MOST_HABITS && fresh < SURPRISE.ln() {
            open.retain(|&at| holds(at).is_none());
            told.push(habit);
        }
    }
    told
}

fn candidates(variant: Variant) -> Vec<Candidate> {
    let mut all = Vec::new();
    let mut add = |occasion: &str, act: &str, moves, test: Test| {
        all.push(Candidate { occasion: occasion.to_owned(), act: act.to_owned(), moves, test });
    };
    for &favourite in variant.moves() {
        let act = format!("play {favourite}");
        add("", &act, 1, Box::new(move |_, played| Some(played == favourite)));
    }
    let half = variant.moves().len() / 2;
    let acts = [
        ("repeat your move", false, 0, 1),
        ("switch to what beats your last move", false, 1, half),
        ("switch to what your last move beats", false, -1, half),
        ("copy your opponent's last move", true, 0, 1),
        ("play what beats your opponent's last move", true, 1, half),
        ("play what loses to your opponent's last move", true, -1, half),
    ];
    let occasions = [("", None), ("after a win, ", Some(1)), ("after a loss, ", Some(-1)), ("after a draw, ", Some(0))];
    for (occasion, outcome) in occasions {
        // Once the outcome is known, the opponent's move follows from the person's own.
        for (act, of_opponent, points, moves) in acts.into_iter().filter(|act| outcome.is_none() || !act.1) {
            let test = move |before: &[Round], played: Move| {
                let last = before.last().filter(|last| outcome.is_none_or(|outcome| outcome == last.points()))?;
                Some(played.points_against(if of_opponent { last.opponent } else { last.own }) == points)
            };
            add(occasion, act, moves, Box::new(test));
        }
    }
    for &earlier in variant.moves() {
        for &next in variant.moves().iter().filter(|&&next| next != earlier) {
            let test = move |before: &[Round], played| (before.last()?.own == earlier).then_some(played == next);
            add(&format!("after {earlier}, "), &format!("play {next}"), 1, Box::new(test));
        }
    }
    let third =
        |before: &[Round], played| before.last_chunk().and_then(|[a, b]| (a.own == b.own).then(|| played == b.own));
    add("after the same move twice, ", "play it a third time", 1, Box::new(third));
    let back =
        |before: &[Round], played| before.last_chunk().and_then(|[a, b]| (a.own != b.own).then(|| played == a.own));
    add("after a switch, ", "switch straight back", 1, Box::new(back));
    all
}

/// The logarithm of the chance of at least `times` successes in `trials`, each of this chance.
fn log_tail(times: usize, trials: usize, chance: f64) -> f64 {
    if float(times) <= chance * float(trials) {
        return 0.0;
    }
    let ways: f64 = (0..times).map(|done| (float(trials - done) / float(done + 1)).ln()).sum();
    let exactly = ways + float(times) * chance.ln() + float(trials - times) * (1.0 - chance).ln();
    let later = (times..trials).scan(1.0, |term, done| {
        *term *= float(trials - done) / float(done + 1) * chance / (1.0 - chance);
        Some(*term)
    });
    exactly + later.sum::<f64>().ln_1p()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn game(seed: u64, rounds: usize, habit: impl Fn(Round) -> Option<Move>) -> Vec<Round> {
        let mut rng = Rng::new(seed);
        let next = |last: &mut Round, _| {
            let drawn = Variant::Classic.random_round(&mut rng);
            *last = Round { own: habit(*last).unwrap_or(drawn.own), ..drawn };
            Some(*last)
        };
        (0..rounds).scan(Round { own: Move::Rock, opponent: Move::Rock }, next).collect()
    }

    #[test]
    fn a_planted_habit_is_named_once() {
        let told = |game: Vec<Round>| habits(&game, Variant::Classic).into_iter().map(|h| h.habit).collect::<Vec<_>>();
        let stays = game(1, 90, |last| (last.points() == 1).then_some(last.own));
        assert_eq!(told(stays), ["after a win, you tend to repeat your move"]);
        assert_eq!(told(game(1, 30, |_| Some(Move::Paper))), ["you tend to play paper"]);
        assert_eq!(told(game(1, 30, |last| Some(last.opponent))), ["you tend to copy your opponent's last move"]);
    }

    #[test]
    fn chance_is_seldom_taken_for_a_habit() {
        let accused = (0..400).filter(|&seed| !habits(&game(seed, 100, |_| None), Variant::Classic).is_empty());
        assert!(accused.count() <= 400 / 15);
    }

    #[test]
    fn the_tail_is_the_binomial_one() {
        assert!((log_tail(3, 4, 0.5).exp() - 5.0 / 16.0).abs() < 1e-12);
    }
}
