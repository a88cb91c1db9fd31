//! Generations of programs: mutation, crossing and selection.

mod coach;
mod folder;
mod people;
mod settings;
mod sweep;

use serde::{Deserialize, Serialize};

pub use folder::{Start, evolve_in};
use people::People;
pub use settings::{Fitness, Settings};
pub use sweep::{Cell, Grid, Sweep};

use super::tournament::{best_first, kept_count, round_robin};
use super::{Evaluation, Program, RecordedGame, Rules, Scoring, float};
use crate::arena::batch;
use crate::{Control, Result, Rng};

/// One in so many of a generation's newcomers is extracted afresh from a person's game.
const NEWCOMERS_A_MIMIC: usize = 3;

/// What was measured of one generation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// Its number, from 1.
    pub generation: usize,
    /// The best fitness: points a game in the round robin, or points a round against the people trained on.
    pub best: f64,
    /// The median fitness.
    pub median: f64,
    /// How many rules the best program has.
    pub rules: usize,
    /// How the round robin was scored, where there was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    /// The best program's replay score on the people trained on, where there are any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trained: Option<Evaluation>,
    /// Its replay score on the people held out, which had no part in its making.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held_out: Option<Evaluation>,
}

/// The result of an evolution.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evolution {
    /// The fittest program of the last generation.
    pub best: Program,
    /// Its replay score on the people held out, where there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out: Option<Evaluation>,
    /// The names of the games held out. Of a single game, the last rounds are.
    pub held_out_games: Vec<String>,
    /// Each generation, in order.
    pub history: Vec<Generation>,
    /// The last generation, fittest first.
    pub population: Vec<Program>,
    /// The settings of the run.
    pub settings: Settings,
}

/// Evolves programs, in memory. The result depends on the settings and the games alone.
///
/// Each generation keeps the fittest of the one before, and fills up with their crossed and mutated children and
/// with programs extracted from `games`. Some of the games are held out of all that, and only scored on.
///
/// # Errors
/// If a setting is out of range, [`Fitness::Humans`] is asked for without games, a game has a move that the
/// variant lacks, or the work is cancelled.
pub fn evolve(settings: &Settings, games: &[RecordedGame], control: &Control) -> Result<Evolution> {
    let mut run = Run::new(settings, games)?;
    run.complete(control, |_| Ok(()))?;
    Ok(run.result())
}

/// An evolution under way. Generation `g` draws on stream `g` of the seed, so this is all its state.
pub(crate) struct Run {
    settings: Settings,
    people: People,
    /// The last generation, fittest first; empty before the first.
    population: Vec<Program>,
    history: Vec<Generation>,
}

impl Run {
    pub(crate) fn new(settings: &Settings, games: &[RecordedGame]) -> Result<Self> {
        settings.check(games)?;
        let people = People::split(games, settings)?;
        Ok(Self { settings: *settings, people, population: Vec::new(), history: Vec::new() })
    }

    pub(crate) fn generations_done(&self) -> usize {
        self.history.len()
    }

    /// Goes on up to this generation, but at least to the first and at most to the last, and gives the result so far.
    pub(crate) fn until(&mut self, generation: usize, control: &Control) -> Result<Evolution> {
        while self.history.len() < generation.clamp(1, self.settings.generations) {
            self.advance(&control.quiet())?;
        }
        Ok(self.result())
    }

    fn complete(&mut self, control: &Control, mut after_each: impl FnMut(&Self) -> Result<()>) -> Result<()> {
        while self.history.len() < self.settings.generations {
            self.advance(&control.quiet())?;
            after_each(self)?;
            control.report(self.history.len() as u64, self.settings.generations as u64);
        }
        Ok(())
    }

    fn advance(&mut self, control: &Control) -> Result<()> {
        let Settings { variant, rounds, games, keep, population, seed, fitness, .. } = self.settings;
        let generation = self.history.len() + 1;
        let mut rng = Rng::stream(seed, generation as u64);
        let parents = &self.population[..kept_count(self.population.len(), keep)];
        let births = rng.bits();
        let programs = batch::map(population, control, |place| match parents.get(place) {
            Some(parent) => Ok(parent.clone()),
            None => self.newcomer(parents, place, &mut Rng::stream(births, place as u64)),
        })?;
        let (ranked, scoring): (Vec<(usize, f64)>, _) = match fitness {
            Fitness::Tournament => {
                let rules = Rules { variant, rounds, games, scoring: Scoring::Mixed, seed: rng.bits() };
                let standings = round_robin(&programs, &rules, keep, control)?;
                let ranked = standings.ranking.iter().map(|standing| (standing.index, standing.score));
                (ranked.collect(), Some(standings.rules.scoring))
            }
            Fitness::Humans => {
                let scores = batch::map(population, control, |place| Ok(self.people.fitness(&programs[place])))?;
                (best_first(&scores).into_iter().map(|place| (place, scores[place])).collect(), None)
            }
        };
        self.population = ranked.iter().map(|&(place, _)| programs[place].clone()).collect();
        let best = &self.population[0];
        self.history.push(Generation {
            generation,
            best: ranked[0].1,
            median: (ranked[(population - 1) / 2].1 + ranked[population / 2].1) / float(2),
            rules: best.rules().len(),
            scoring,
            trained: self.people.on_trained(best),
            held_out: self.people.on_held_out(best),
        });
        Ok(())
    }

    /// A mimic of a person, a child of two parents or, in the first generation, a random program.
    fn newcomer(&self, parents: &[Program], place: usize, rng: &mut Rng) -> Result<Program> {
        let Settings { variant, max_rules, length, rate, fitness, .. } = self.settings;
        let trained = &self.people.trained;
        let program = if !trained.is_empty() && place % NEWCOMERS_A_MIMIC == 1 {
            // Openings are kept past the limit, so there must be no more of them than it allows.
            Program::extract(&trained[rng.index(trained.len())], length.min(max_rules), max_rules, rng)?
        } else if parents.is_empty() {
            Program::random(variant, max_rules, length, rng)?
        } else {
            let [mother, father] = [(); 2].map(|()| &parents[rng.index(parents.len())]);
            mother.cross(father, max_rules, rng)?.mutate(variant, rate, rng)?
        };
        Ok(match fitness {
            Fitness::Tournament => program,
            Fitness::Humans => coach::coached(&program, &self.people, &self.settings, rng),
        })
    }

    /// Requires at least one generation.
    fn result(&self) -> Evolution {
        Evolution {
            best: self.population[0].clone(),
            held_out: self.history.last().and_then(|last| last.held_out.clone()),
            held_out_games: self.people.held_out_names.clone(),
            history: self.history.clone(),
            population: self.population.clone(),
            settings: self.settings,
        }
    }
}
