//! `page.rps.*`: what there is to choose from, recordings, and an evolution that is watched as it goes.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::kept_for;
use crate::api::Reply;
use crate::api::arguments::parsed;
use crate::api::call::Call;
use crate::api::rps::{Humans, Terms};
use crate::rps::{self, Entrant, Fitness, Move, RecordedGame, Run, Settings};
use crate::{Result, report};

#[derive(Serialize)]
struct Offered {
    name: Move,
    key: &'static str,
    beats: Vec<Move>,
}

/// The moves and the built-in players of a variant.
pub(super) fn choices(_: &Call<'_>, terms: Terms) -> Result<Reply> {
    let variant = terms.variant()?;
    let offer = |&name: &Move| {
        let beats = variant.moves().iter().copied().filter(|&other| name.points_against(other) > 0).collect();
        Offered { name, key: name.key(), beats }
    };
    let moves: Vec<_> = variant.moves().iter().map(offer).collect();
    Reply::plain(&json!({ "moves": moves, "players": Entrant::built_in_names(variant) }))
}

/// The rounds of each game in some recordings.
pub(super) fn read(call: &Call<'_>, (terms, humans): (Terms, Humans)) -> Result<Reply> {
    let games = humans.games(call, terms.variant()?)?;
    Reply::plain(&games.into_iter().map(|game| game.rounds).collect::<Vec<_>>())
}

/// The text of one recording that holds all these games.
pub(super) fn csv(call: &Call<'_>, (terms, humans): (Terms, Humans)) -> Result<Reply> {
    Reply::plain(&rps::recording_of(&humans.games(call, terms.variant()?)?))
}

#[derive(Deserialize)]
pub(super) struct Evolve {
    fitness: Option<String>,
    population: usize,
    generations: usize,
    max_rules: usize,
    /// The generation after which the run is shown.
    until: usize,
}

/// An evolution, by its settings and its games.
#[derive(Default)]
pub(super) struct Kept(Option<((Settings, Vec<RecordedGame>), Run)>);

impl Kept {
    /// An evolution so far. At its last generation, that is the reply of `rps.evolve`.
    pub(super) fn evolve(&mut self, call: &Call<'_>, (terms, humans, asked): (Terms, Humans, Evolve)) -> Result<Reply> {
        let settings = Settings {
            variant: terms.variant()?,
            fitness: parsed(asked.fitness.as_deref())?.unwrap_or(Fitness::Humans),
            population: asked.population,
            generations: asked.generations,
            max_rules: asked.max_rules,
            seed: call.seed(),
            ..Settings::default()
        };
        self.0.take_if(|(_, run)| run.generations_done() > asked.until);
        let key = (settings, humans.games(call, settings.variant)?);
        let run = kept_for(&mut self.0, key, |(settings, games)| Run::new(settings, games))?;
        Reply::drawn(run.until(asked.until, &call.control())?, report::evolution)
    }
}
