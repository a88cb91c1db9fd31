//! The values that steer an evolution.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::input::names;
use crate::rps::program::{LONGEST_SEQUENCE, MOST_RULES};
use crate::rps::tournament::MOST_PLAYERS;
use crate::rps::{RecordedGame, Rules, Tournament, Variant, within};
use crate::{Error, Result};

/// What programs are selected for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fitness {
    /// The brief's: a round robin in the population, which includes programs extracted from people's games.
    #[default]
    Tournament,
    /// The replay score against the people themselves.
    Humans,
}

impl fmt::Display for Fitness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tournament => "tournament",
            Self::Humans => "humans",
        })
    }
}

impl FromStr for Fitness {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match names::key(text).as_str() {
            "tournament" => Ok(Self::Tournament),
            "humans" => Ok(Self::Humans),
            _ => Err(Error::input(names::unknown("fitness", text, ["tournament", "humans"]))),
        }
    }
}

/// The settings of an evolution. The defaults are the brief's, where it has one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Which moves there are.
    pub variant: Variant,
    /// What programs are selected for.
    pub fitness: Fitness,
    /// Programs in a generation, from 2 to 2000; 100 by default.
    pub population: usize,
    /// How many generations, from 1 to 10,000; 50 by default.
    pub generations: usize,
    /// The most rules in a program; 20 by default. Times the population, at most 250,000.
    pub max_rules: usize,
    /// The rounds in an extracted rule, and the most in a random one; 3 by default.
    pub length: usize,
    /// The probability that mutation changes an element; 0.1 by default.
    pub rate: f64,
    /// The percentage of a generation that is kept to breed, above 0; 10 by default.
    pub keep: f64,
    /// Rounds a game of the round robin; 9 by default.
    pub rounds: u32,
    /// Games a pair, where sampling them is less work than the exact score; 1000 by default.
    pub games: u64,
    /// Into how many groups the people are dealt, from 2 to 100; 5 by default.
    pub folds: usize,
    /// Which of the groups is held out, from 0. With one seed, the folds hold each person out once.
    pub fold: usize,
    /// The seed of all draws.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let Rules { variant, rounds, games, seed, .. } = Rules::default();
        Self {
            variant,
            fitness: Fitness::default(),
            population: 100,
            generations: 50,
            max_rules: 20,
            length: 3,
            rate: 0.1,
            keep: Tournament::KEEP,
            rounds,
            games,
            folds: 5,
            fold: 0,
            seed,
        }
    }
}

impl Settings {
    pub(super) fn check(&self, games: &[RecordedGame]) -> Result<()> {
        within("--population", self.population, 2..=MOST_PLAYERS)?;
        within("--generations", self.generations, 1..=10_000)?;
        within("--max-rules", self.max_rules, 1..=MOST_RULES)?;
        within("--population times --max-rules", self.population * self.max_rules, 2..=250_000)?;
        within("--length", self.length, 0..=LONGEST_SEQUENCE)?;
        within("--rate", self.rate, 0.0..=1.0)?;
        within("--keep", self.keep, 0.0..=100.0)?;
        if self.keep == 0.0 {
            return Err(Error::input("--keep is 0, which leaves no program to breed from"));
        }
        within("--folds", self.folds, 2..=100)?;
        within("--fold", self.fold, 0..=self.folds - 1)?;
        Rules { rounds: self.rounds, games: self.games, ..Rules::default() }.check()?;
        if self.fitness == Fitness::Humans && games.is_empty() {
            return Err(Error::input("--fitness humans needs people's games: give them with --humans GAMES.csv"));
        }
        games.iter().try_for_each(|game| game.check(self.variant))
    }
}
