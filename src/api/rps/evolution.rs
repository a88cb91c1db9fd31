//! Breeding programs, and trying the settings of that.

use serde::Deserialize;
use serde_json::json;

use super::{Humans, Recording, Written};
use crate::api::Reply;
use crate::api::arguments::{List, Parts, Span, parsed};
use crate::api::call::Call;
use crate::rps::{self, Cell, Grid, RecordedGame, Round, Settings, Start, Sweep};
use crate::{Error, Result, report};

/// The settings that a sweep does not vary.
#[derive(Deserialize)]
pub(in crate::api) struct Base {
    variant: Option<String>,
    folds: Option<usize>,
}

impl Base {
    /// These, over the settings of a saved run or else the defaults.
    fn over(&self, call: &Call<'_>, saved: Option<Settings>) -> Result<Settings> {
        let mut settings = saved.unwrap_or_default();
        settings.variant = parsed(self.variant.as_deref())?.unwrap_or(settings.variant);
        settings.folds = self.folds.unwrap_or(settings.folds);
        settings.seed = if saved.is_some() { call.given_seed().unwrap_or(settings.seed) } else { call.seed() };
        Ok(settings)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Evolve {
    out: Option<String>,
    resume: bool,
    force: bool,
    fitness: Option<String>,
    population: Option<usize>,
    generations: Option<usize>,
    max_rules: Option<usize>,
    length: Option<usize>,
    rate: Option<f64>,
    keep: Option<f64>,
    rounds: Option<u32>,
    games: Option<u64>,
    fold: Option<usize>,
}

impl Evolve {
    fn start(&self) -> Result<Start> {
        match (self.resume, self.force) {
            (true, true) => Err(Error::input("resume cannot be used with force")),
            (true, _) if self.out.is_none() => Err(Error::input("resume needs out, the folder of the run")),
            (true, _) => Ok(Start::Resume),
            (_, true) => Ok(Start::Overwrite),
            _ => Ok(Start::New),
        }
    }

    fn over(&self, base: &Settings) -> Result<Settings> {
        Ok(Settings {
            fitness: parsed(self.fitness.as_deref())?.unwrap_or(base.fitness),
            population: self.population.unwrap_or(base.population),
            generations: self.generations.unwrap_or(base.generations),
            max_rules: self.max_rules.unwrap_or(base.max_rules),
            length: self.length.unwrap_or(base.length),
            rate: self.rate.unwrap_or(base.rate),
            keep: self.keep.unwrap_or(base.keep),
            rounds: self.rounds.unwrap_or(base.rounds),
            games: self.games.unwrap_or(base.games),
            fold: self.fold.unwrap_or(base.fold),
            ..*base
        })
    }
}

pub(in crate::api) fn evolve(call: &Call<'_>, (base, humans, request): (Base, Humans, Evolve)) -> Result<Reply> {
    let start = request.start()?;
    let out = request.out.as_deref().map(|name| call.host.on_disk(name)).transpose()?;
    let saved = out.as_ref().filter(|_| request.resume).map(Settings::saved_in).transpose()?.flatten();
    let settings = request.over(&base.over(call, saved)?)?;
    let games = humans.games(call, settings.variant)?;
    let evolution = match out {
        Some(out) => rps::evolve_in(&out, start, &settings, &games, &call.control())?,
        None => rps::evolve(&settings, &games, &call.control())?,
    };
    Reply::drawn(evolution, report::evolution)
}

/// The values to try for each setting.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Values {
    fitness: List<String>,
    population: List<usize>,
    generations: List<usize>,
    max_rules: List<usize>,
    length: List<usize>,
    rate: List<f64>,
    keep: List<f64>,
    rounds: List<u32>,
    games: List<u64>,
}

type Request = (Base, Humans, Values);

fn grid(call: &Call<'_>, (base, humans, values): Request) -> Result<(Grid, Vec<RecordedGame>)> {
    let grid = Grid {
        base: base.over(call, None)?,
        fitness: values.fitness.0.iter().map(|name| name.parse()).collect::<Result<_>>()?,
        population: values.population.0,
        generations: values.generations.0,
        max_rules: values.max_rules.0,
        length: values.length.0,
        rate: values.rate.0,
        keep: values.keep.0,
        rounds: values.rounds.0,
        games: values.games.0,
    };
    let games = humans.games(call, grid.base.variant)?;
    Ok((grid, games))
}

pub(in crate::api) fn sweep(call: &Call<'_>, request: Request) -> Result<Reply> {
    let (grid, games) = grid(call, request)?;
    Reply::plain(&grid.sweep(&games, &call.control())?)
}

pub(in crate::api) fn plan(call: &Call<'_>, request: Request) -> Result<Reply> {
    let (grid, games) = grid(call, request)?;
    let write = |round: &Round| Written::Pair(round.own.to_string(), round.opponent.to_string());
    let inline =
        |game: RecordedGame| Recording::Game { rounds: game.rounds.iter().map(write).collect(), name: game.name };
    let humans: Vec<_> = games.into_iter().map(inline).collect();
    Reply::plan(grid.cells()?.len() as u64, &json!({ "humans": humans, "seed": grid.base.seed }))
}

pub(in crate::api) fn part(call: &Call<'_>, (request, span): (Request, Span)) -> Result<Reply> {
    let ((grid, games), control) = (grid(call, request)?, call.control());
    let cells = (0..span.stop).zip(grid.cells()?).filter(|&(number, _)| number >= span.start);
    Reply::plain(&cells.map(|(_, cell)| Cell::measure(&cell, &games, &control)).collect::<Result<Vec<_>>>()?)
}

pub(in crate::api) fn merge(_: &Call<'_>, (_, Parts { parts }): (Request, Parts<Vec<Cell>>)) -> Result<Reply> {
    Reply::plain(&Sweep::new(parts.concat()))
}
