//! A grid of settings, each judged on people held out.

use serde::{Deserialize, Serialize};

use super::people::People;
use super::{Fitness, Run, Settings};
use crate::arena::batch;
use crate::rps::replay::Total;
use crate::rps::{Evaluation, RecordedGame, float, within};
use crate::{Control, Error, Estimate, Result};

const MOST_CELLS: usize = 10_000;

/// Values to try for the [`Settings`] of the same names. An empty list stands for the value in `base`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is told of in `Settings`")]
pub struct Grid {
    pub base: Settings,
    pub fitness: Vec<Fitness>,
    pub population: Vec<usize>,
    pub generations: Vec<usize>,
    pub max_rules: Vec<usize>,
    pub length: Vec<usize>,
    pub rate: Vec<f64>,
    pub keep: Vec<f64>,
    pub rounds: Vec<u32>,
    pub games: Vec<u64>,
}

/// One choice of settings, evolved once for each fold so that each person is held out once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// The settings; `fold` plays no part.
    pub settings: Settings,
    /// The replay score on people held out, in points a round.
    pub score: f64,
    /// Its 95% interval: the wider of that over people and that over runs.
    pub interval: Estimate,
    /// The mean score on the people trained on.
    pub trained: f64,
    /// Each run's score on the people that it held out.
    pub folds: Vec<f64>,
}

/// The result of a sweep.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The cells, best first. The best of many is flattered by luck, so mind the intervals.
    pub table: Vec<Cell>,
}

impl Grid {
    /// Every combination of the values.
    ///
    /// # Errors
    /// If there are over 10,000.
    pub fn cells(&self) -> Result<Vec<Settings>> {
        fn vary<T: Copy>(cells: &mut Vec<Settings>, values: &[T], field: fn(&mut Settings) -> &mut T) -> Result<()> {
            within("the number of cells", cells.len().saturating_mul(values.len()), 0..=MOST_CELLS)?;
            let with = |mut cell, value| {
                *field(&mut cell) = value;
                cell
            };
            if !values.is_empty() {
                *cells = cells.iter().flat_map(|&cell| values.iter().map(move |&value| with(cell, value))).collect();
            }
            Ok(())
        }
        let mut cells = vec![self.base];
        vary(&mut cells, &self.fitness, |cell| &mut cell.fitness)?;
        vary(&mut cells, &self.population, |cell| &mut cell.population)?;
        vary(&mut cells, &self.generations, |cell| &mut cell.generations)?;
        vary(&mut cells, &self.max_rules, |cell| &mut cell.max_rules)?;
        vary(&mut cells, &self.length, |cell| &mut cell.length)?;
        vary(&mut cells, &self.rate, |cell| &mut cell.rate)?;
        vary(&mut cells, &self.keep, |cell| &mut cell.keep)?;
        vary(&mut cells, &self.rounds, |cell| &mut cell.rounds)?;
        vary(&mut cells, &self.games, |cell| &mut cell.games)?;
        Ok(cells)
    }

    /// Tries every cell. Ensures the same as [`Sweep::new`] of [`Cell::measure`] of each of the [`cells`](Self::cells).
    ///
    /// # Errors
    /// As [`Cell::measure`], before any work is done.
    pub fn sweep(&self, games: &[RecordedGame], control: &Control) -> Result<Sweep> {
        measure(&self.cells()?, games, control).map(Sweep::new)
    }
}

impl Sweep {
    /// Sorts cells, wherever they were measured. Ties keep their order.
    #[must_use]
    pub fn new(mut cells: Vec<Cell>) -> Self {
        cells.sort_by(|a, b| b.score.total_cmp(&a.score));
        Self { table: cells }
    }
}

impl Cell {
    /// Evolves with these settings once for each fold.
    ///
    /// # Errors
    /// If there are no games, or as [`evolve`](super::evolve).
    pub fn measure(settings: &Settings, games: &[RecordedGame], control: &Control) -> Result<Self> {
        Ok(measure(&[*settings], games, control)?.remove(0))
    }

    fn of(settings: Settings, runs: &[(Vec<Total>, f64)]) -> Self {
        let pooled = Evaluation::of(runs.iter().flat_map(|(totals, _)| totals.clone()).collect());
        let folds: Vec<f64> = runs.iter().map(|(totals, _)| Evaluation::of(totals.clone()).score).collect();
        let (count, freedom) = (float(runs.len()), float(runs.len() - 1).max(1.0));
        let spread: f64 = folds.iter().map(|score| (score - pooled.score) * (score - pooled.score)).sum();
        // Student's quantile over the normal one, as a series in the degrees of freedom: there are few runs.
        let student = 1.0 + (1.21 + (1.44 + (1.3 + 1.53 / freedom) / freedom) / freedom) / freedom;
        let error = pooled.error.max(student * (spread / freedom / count).sqrt());
        let trained = runs.iter().map(|(_, trained)| trained).sum::<f64>() / count;
        Self { settings, score: pooled.score, interval: Estimate::around(pooled.score, error), trained, folds }
    }
}

/// Requires cells that have the same number of folds, and at least one.
fn measure(cells: &[Settings], games: &[RecordedGame], control: &Control) -> Result<Vec<Cell>> {
    if games.iter().all(|game| game.rounds.is_empty()) {
        return Err(Error::input("a sweep is judged on people's games: give them with --humans GAMES.csv"));
    }
    cells.iter().try_for_each(|cell| cell.check(games))?;
    let folds = People::folds(games, &cells[0]);
    let alone = control.quiet().threads(1);
    let runs = batch::map(cells.len() * folds, control, |job| {
        let mut run = Run::new(&Settings { fold: job % folds, ..cells[job / folds] }, games)?;
        run.complete(&alone, |_| Ok(()))?;
        let best = &run.population[0];
        Ok((run.people.totals(&run.people.held_out, best), run.people.fitness(best)))
    })?;
    Ok(cells.iter().zip(runs.chunks(folds)).map(|(&settings, runs)| Cell::of(settings, runs)).collect())
}
