//! People's games, parted into those that an evolution learns from and those that judge it.

use super::Settings;
use crate::rps::program::automaton::Automaton;
use crate::rps::replay::{Total, WHOLE, expected};
use crate::rps::{Evaluation, Program, RecordedGame, Round, Variant, float, within};
use crate::{Error, Result, Rng};

pub(super) struct People {
    variant: Variant,
    pub(super) trained: Vec<Vec<Round>>,
    pub(super) held_out: Vec<Vec<Round>>,
    pub(super) held_out_names: Vec<String>,
}

/// How often people played each move.
pub(super) type Counts = [i64; 5];

impl People {
    /// How many folds these games can fill.
    pub(super) fn folds(games: &[RecordedGame], settings: &Settings) -> usize {
        settings.folds.min(games.iter().filter(|game| !game.rounds.is_empty()).count()).max(1)
    }

    pub(super) fn split(games: &[RecordedGame], settings: &Settings) -> Result<Self> {
        let folds = Self::folds(games, settings);
        within("--fold, for so few people,", settings.fold, 0..=folds - 1)?;
        let mut games: Vec<&RecordedGame> = games.iter().filter(|game| !game.rounds.is_empty()).collect();
        let mut people =
            Self { variant: settings.variant, trained: Vec::new(), held_out: Vec::new(), held_out_names: Vec::new() };
        if let [RecordedGame { name, rounds }] = games[..] {
            if rounds.len() < 2 {
                return Err(Error::input("one round is too few to learn from and to be judged on: record more"));
            }
            let (early, late) = rounds.split_at(rounds.len() - rounds.len().div_ceil(settings.folds));
            people.trained.push(early.to_vec());
            people.held_out.push(late.to_vec());
            people.held_out_names.push(name.clone());
            return Ok(people);
        }
        // Generations draw on the streams from 1.
        Rng::stream(settings.seed, 0).shuffle(&mut games);
        for (place, game) in games.into_iter().enumerate() {
            if place % folds == settings.fold {
                people.held_out.push(game.rounds.clone());
                people.held_out_names.push(game.name.clone());
            } else {
                people.trained.push(game.rounds.clone());
            }
        }
        people.held_out_names.sort();
        Ok(people)
    }

    /// For each state of an automaton, what the people trained on played when it was in that state.
    pub(super) fn moves_by_state(&self, automaton: &Automaton) -> Vec<Counts> {
        let mut counts = vec![Counts::default(); automaton.states.len()];
        for game in &self.trained {
            let mut state = 0;
            for round in game {
                counts[state][round.own.index()] += 1;
                state = automaton.after(state, round.flipped());
            }
        }
        counts
    }

    /// The replay score on the people trained on, of whom there must be some.
    pub(super) fn fitness(&self, program: &Program) -> f64 {
        let automaton = Automaton::new(program, self.variant);
        let (mut points, mut rounds) = (0, 0);
        for (state, counts) in automaton.states.iter().zip(self.moves_by_state(&automaton)) {
            for (&played, count) in self.variant.moves().iter().zip(counts) {
                points += count * expected(state.choices, played);
                rounds += count;
            }
        }
        float(points) / float(rounds) / float(WHOLE)
    }

    pub(super) fn on_trained(&self, program: &Program) -> Option<Evaluation> {
        (!self.trained.is_empty()).then(|| Evaluation::of(self.totals(&self.trained, program)))
    }

    pub(super) fn on_held_out(&self, program: &Program) -> Option<Evaluation> {
        (!self.held_out.is_empty()).then(|| Evaluation::of(self.totals(&self.held_out, program)))
    }

    pub(super) fn totals(&self, games: &[Vec<Round>], program: &Program) -> Vec<Total> {
        let automaton = Automaton::new(program, self.variant);
        games.iter().map(|game| Total::of_program(&automaton, game)).collect()
    }
}
