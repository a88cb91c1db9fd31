//! What many games add up to.

use std::collections::BTreeMap;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use super::spread::Spread;
use crate::arena::stats::{Moments, ratio};
use crate::market::game::{Game, MOST_TEDDIES};
use crate::{Error, Estimate, Result};

/// Every count of seats, Swiper's too, divides this, so shared wins and means over seats stay whole.
const WHOLE: u32 = 232_792_560;

/// The exact totals of some games of a batch. They merge in any order, and can be serialised to cross to another
/// process of the same release.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    seed: u64,
    games: u64,
    turns: u128,
    rows: Vec<Row>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Row {
    label: String,
    /// In parts of [`WHOLE`].
    wins: u128,
    /// A sample for each game sat in: the mean value of the label's seats, in parts of [`WHOLE`]. Seats of one
    /// game depend on each other, so counting each alone would make the interval too narrow.
    values: Moments,
    /// The final value of each seat.
    spread: Spread,
    /// By reason: how many, and the first game.
    evictions: BTreeMap<String, (u64, u64)>,
}

/// Win rates and mean values over many games.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The seed of the batch.
    pub seed: u64,
    /// How many games were played.
    pub games: u64,
    /// How many turns they had in all.
    pub turns: u128,
    /// A row for each label, in the order of the players, and then Swiper's.
    pub strategies: Vec<StrategyResult>,
}

/// How the players of one label did.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StrategyResult {
    /// The label, or `swiper`.
    pub strategy: String,
    /// In how many games it sat.
    pub games: u64,
    /// The share of those that one of its seats won; a shared win is split.
    pub win_rate: f64,
    /// The 95% interval of the win rate (Wilson's).
    pub win_rate_interval: [f64; 2],
    /// The mean final value of its seats; an evicted one counts 0.
    pub mean_value: f64,
    /// The 95% interval of the mean value (normal).
    pub mean_value_interval: [f64; 2],
    /// The 5th, 25th, 50th, 75th and 95th percentiles of those values, cut to three significant digits.
    pub value_percentiles: [f64; 5],
    /// Its evictions, by reason.
    pub evictions: Vec<EvictionCount>,
}

/// How often a label was evicted for one reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EvictionCount {
    /// The offence or fault.
    pub reason: String,
    /// How many times.
    pub count: u64,
    /// The first game in which it happened, to play again.
    pub first_game: u64,
}

impl Totals {
    /// No games yet, and the row of each of the labels, which may repeat.
    pub(super) fn new<'a>(seed: u64, labels: impl Iterator<Item = &'a str>) -> (Self, Vec<usize>) {
        let mut rows: Vec<Row> = Vec::new();
        let row_of = labels.map(|label| {
            rows.iter().position(|row| row.label == label).unwrap_or_else(|| {
                rows.push(Row { label: label.to_owned(), ..Row::default() });
                rows.len() - 1
            })
        });
        let row_of = row_of.collect();
        (Self { seed, games: 0, turns: 0, rows }, row_of)
    }

    /// Counts a finished game, given the row of each of its seats.
    pub(super) fn add(&mut self, number: u64, game: &Game, rows: &[usize]) {
        self.games += 1;
        self.turns += u128::from(game.turns());
        let mut values = [None; MOST_TEDDIES + 1];
        for (seat, teddy) in game.teddies().iter().enumerate() {
            match teddy.offence() {
                None => values[seat] = Some(game.worth(seat)),
                Some(offence) => self.rows[rows[seat]].count_evictions(offence.to_string(), 1, number),
            }
        }
        let values = &values[..rows.len()];
        let best = values.iter().copied().flatten().max();
        let wins = |value: &Option<u128>| u32::from(value.is_some() && *value == best);
        let winners: u32 = values.iter().map(wins).sum();
        for (first, &row) in rows.iter().enumerate() {
            if rows[..first].contains(&row) {
                continue;
            }
            let (mut seats, mut won, mut value) = (0, 0, 0);
            for (own, _) in values.iter().zip(rows).filter(|&(_, &other)| other == row) {
                (seats, won, value) = (seats + 1, won + wins(own), value + own.unwrap_or(0));
                self.rows[row].spread.add(own.unwrap_or(0));
            }
            self.rows[row].wins += u128::from(WHOLE / winners.max(1) * won);
            self.rows[row].values.add(UBig::from(value) * (WHOLE / seats));
        }
    }

    /// Adds other games of the same batch. Requires that no game is in both.
    ///
    /// # Errors
    /// If the other totals have another seed or other players; these are then unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.seed != other.seed
            || !self.rows.iter().map(|row| &row.label).eq(other.rows.iter().map(|row| &row.label))
        {
            return Err(Error::input("these totals are of another batch: its seed or its players differ"));
        }
        self.games += other.games;
        self.turns += other.turns;
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            row.wins += other.wins;
            row.values.merge(&other.values);
            row.spread.merge(&other.spread);
            for (reason, &(count, first)) in &other.evictions {
                row.count_evictions(reason.clone(), count, first);
            }
        }
        Ok(())
    }

    /// The rates and means, with their intervals.
    #[must_use]
    pub fn summary(&self) -> Simulation {
        let strategies = self.rows.iter().map(Row::summary).collect();
        Simulation { seed: self.seed, games: self.games, turns: self.turns, strategies }
    }
}

impl Row {
    fn count_evictions(&mut self, reason: String, count: u64, first_game: u64) {
        let (total, first) = self.evictions.entry(reason).or_insert((0, first_game));
        (*total, *first) = (*total + count, first_game.min(*first));
    }

    fn summary(&self) -> StrategyResult {
        let games = self.values.count();
        let wins = Estimate::rate(ratio(self.wins.into(), UBig::from(games.max(1)) * WHOLE), games);
        let value = self.values.estimate_in_parts_of(WHOLE);
        let eviction =
            |(reason, &(count, first_game)): (&String, _)| EvictionCount { reason: reason.clone(), count, first_game };
        StrategyResult {
            strategy: self.label.clone(),
            games,
            win_rate: wins.mean,
            win_rate_interval: [wins.low, wins.high],
            mean_value: value.mean,
            mean_value_interval: [value.low.max(0.0), value.high],
            value_percentiles: [5, 25, 50, 75, 95].map(|percent| self.spread.percentile(percent)),
            evictions: self.evictions.iter().map(eviction).collect(),
        }
    }
}

impl Simulation {
    /// How many games the command line plays unless told.
    pub const DEFAULT_GAMES: u64 = 1000;
}
