//! Many games between two players.

use serde::{Deserialize, Serialize};

use super::duel::{Duel, LANES};
use super::game::play_game_telling;
use super::program::automaton::Automaton;
use super::{Entrant, Faults, MOST_ROUNDS, Round, Setup, Variant, float, within};
use crate::arena::batch;
use crate::arena::stats::ratio;
use crate::{Control, Error, ErrorKind, Estimate, Result, Rng};

/// How a pair of programs is scored. Other players can only be sampled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// The mean of games that are played out.
    #[default]
    Sampled,
    /// The expectation itself, free of noise.
    Exact,
    /// Exact for each pair for which that is less work, and sampled for the others.
    Mixed,
}

/// The terms of a match. The defaults are the brief's: 1000 sampled games of 9 classic rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// Which moves there are.
    pub variant: Variant,
    /// Rounds a game, from 1 to 10^6.
    pub rounds: u32,
    /// Games a pair, from 1 to 10^9.
    pub games: u64,
    /// How programs are scored.
    pub scoring: Scoring,
    /// The seed of all draws.
    pub seed: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { variant: Variant::Classic, rounds: 9, games: 1000, scoring: Scoring::Sampled, seed: 0 }
    }
}

impl Rules {
    pub(super) fn check(&self) -> Result<()> {
        within("--rounds", self.rounds, 1..=MOST_ROUNDS)?;
        within("--games", self.games, 1..=1_000_000_000)
    }

    /// The 95% interval of a score. One game tells nothing of the spread, so it rules out no score.
    pub(super) fn interval(&self, score: f64, error: f64, is_exact: bool) -> Estimate {
        if is_exact || self.games > 1 {
            Estimate::around(score, error)
        } else {
            Estimate::anywhere(score, self.rounds.into())
        }
    }

    pub(super) fn solves(&self, duel: &Duel) -> bool {
        self.scoring == Scoring::Exact || self.scoring == Scoring::Mixed && duel.is_cheaper_solved(self.games)
    }

    /// The automaton of a player that is a program; an error for one that cannot play on these terms.
    pub(super) fn admit(&self, entrant: &Entrant) -> Result<Option<Automaton>> {
        let automaton = entrant.automaton(self.variant)?;
        if automaton.is_none() && self.scoring == Scoring::Exact {
            let name = entrant.name();
            return Err(Error::input(format!("\"{name}\" is not a program, so it has no exact score: drop --exact")));
        }
        Ok(automaton)
    }
}

/// The result of a match, from the first player's side.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The two players' names.
    pub players: [String; 2],
    /// The first player's mean points a game.
    pub score: f64,
    /// The standard error of the score; 0 if it is exact, or of one game.
    pub error: f64,
    /// The 95% interval of the score. That of one sampled game holds every score that a game can have.
    pub interval: Estimate,
    /// The terms, with the scoring that was used.
    #[serde(flatten)]
    pub rules: Rules,
    /// The games lost to faults.
    pub faults: Vec<Faults>,
}

/// Plays a match. The result depends on `rules` alone, not on the threads, unless a player remembers earlier games.
///
/// # Errors
/// If `rules` are out of range, a program has a move that the variant lacks, an exact score is asked of a player
/// that is no program, a player cannot be started, or the work is cancelled.
pub fn play_match(players: [&Entrant; 2], rules: &Rules, control: &Control) -> Result<Match> {
    play_match_telling(players, rules, control, |_, _| {})
}

/// [`play_match`], which tells each round that is played, with the number of its game. Only the rounds of one game
/// come in order.
pub(crate) fn play_match_telling(
    players: [&Entrant; 2],
    rules: &Rules,
    control: &Control,
    tell: impl Fn(u64, Round) + Sync,
) -> Result<Match> {
    rules.check()?;
    let mut duel = rules.admit(players[0])?.zip(rules.admit(players[1])?).map(|(left, right)| {
        let mut duel = Duel::default();
        duel.build(&left, &right);
        duel
    });
    let pair = if let Some(duel) = duel.as_mut().filter(|duel| rules.solves(duel)) {
        Pair::solved(duel, rules, control)?
    } else {
        let shares = batch::share(0..rules.games, control, |games| match &duel {
            Some(duel) => Ok(Tally::sample(duel, rules, games, &tell)),
            None => Tally::play(players, rules, games, &tell, control),
        })?;
        shares.into_iter().fold(Tally::default(), Tally::merged).into()
    };
    Ok(Match {
        players: players.map(|player| player.name().to_owned()),
        score: pair.score,
        error: pair.variance.sqrt(),
        interval: rules.interval(pair.score, pair.variance.sqrt(), pair.is_exact),
        rules: Rules { scoring: if pair.is_exact { Scoring::Exact } else { Scoring::Sampled }, ..*rules },
        faults: pair.faults,
    })
}

/// The score of the first of two players.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Pair {
    pub(super) score: f64,
    /// The square of its standard error.
    pub(super) variance: f64,
    pub(super) is_exact: bool,
    pub(super) faults: Vec<Faults>,
}

impl Pair {
    pub(super) fn solved(duel: &mut Duel, rules: &Rules, control: &Control) -> Result<Self> {
        Ok(Self { score: duel.expectation(rules.rounds, control)?, variance: 0.0, is_exact: true, faults: Vec::new() })
    }
}

impl From<Tally> for Pair {
    fn from(Tally { games, sum, squares, faults }: Tally) -> Self {
        // At most 10^9 games of 10^6 points: 128 bits hold every product here.
        let spread = squares * u128::from(games) - u128::from(sum.unsigned_abs()).pow(2);
        let variance = ratio(spread.into(), (u128::from(games).pow(2) * u128::from(games - 1).max(1)).into());
        Self { score: float(sum) / float(games), variance, is_exact: false, faults }
    }
}

/// Whole-number totals of some of a match's games, which merge in any order.
#[derive(Default)]
pub(super) struct Tally {
    games: u64,
    sum: i64,
    squares: u128,
    faults: Vec<Faults>,
}

impl Tally {
    pub(super) fn sample(
        duel: &Duel,
        rules: &Rules,
        games: impl Iterator<Item = u64>,
        tell: impl Fn(u64, Round),
    ) -> Self {
        let (mut tally, mut games, key) = (Self::default(), games.fuse(), Rng::new(rules.seed).bits());
        loop {
            let lanes = [(); LANES].map(|()| games.next());
            if lanes[0].is_none() {
                return tally;
            }
            let tell_lane = |lane: usize, round| lanes[lane].into_iter().for_each(|game| tell(game, round));
            let points = duel.sample(rules.rounds, key, lanes.map(Option::unwrap_or_default), tell_lane);
            lanes.iter().zip(points).filter(|(game, _)| game.is_some()).for_each(|(_, points)| tally.add(points));
        }
    }

    pub(super) fn play(
        entrants: [&Entrant; 2],
        rules: &Rules,
        games: impl Iterator<Item = u64>,
        tell: impl Fn(u64, Round),
        control: &Control,
    ) -> Result<Self> {
        let (mut left, mut right, mut tally) = (entrants[0].player()?, entrants[1].player()?, Self::default());
        for game in games {
            let setup = Setup::new(rules.variant, rules.rounds, Rng::stream(rules.seed, game).bits());
            let goes_on = || control.check().is_ok();
            let result =
                play_game_telling([&mut *left, &mut *right], [0, 0], &setup, |round| tell(game, round), goes_on);
            control.check()?;
            tally.add(result.scores[0]);
            for (entrant, fault) in entrants.iter().zip(result.faults) {
                if let Some(fault) = fault {
                    control.report_fault(entrant.name(), &fault);
                    Faults::one(entrant.name(), game, result.rounds, fault).add_to(&mut tally.faults);
                }
            }
        }
        Ok(tally)
    }

    /// Itself, unless a cancellation cut it short of `games`.
    pub(super) fn whole(self, games: u64) -> Result<Self> {
        if self.games < games { Err(Error::new(ErrorKind::Cancelled, "cancelled")) } else { Ok(self) }
    }

    fn add(&mut self, points: i64) {
        self.games += 1;
        self.sum += points;
        self.squares += u128::from(points.unsigned_abs().pow(2));
    }

    fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.sum += other.sum;
        self.squares += other.squares;
        for faults in other.faults {
            faults.add_to(&mut self.faults);
        }
        self
    }
}
