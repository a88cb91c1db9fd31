//! Players against a person, against each other, and against recordings.

use serde::Deserialize;
use serde_json::json;

use super::{Described, Humans, Terms};
use crate::api::Reply;
use crate::api::arguments::{Json, List, Parts, Span, decode};
use crate::api::call::Call;
use crate::rps::{self, Rules, Scoring, Session, Setup, Tournament};
use crate::{Result, report};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Play {
    against: Option<Described>,
    moves: List<String>,
}

pub(in crate::api) fn play(call: &Call<'_>, (terms, request): (Terms, Play)) -> Result<Reply> {
    let variant = terms.variant()?;
    let against = terms.entrant(call, &request.against.unwrap_or_else(|| Described::Name("reader".to_owned())))?;
    let mut session = Session::new(&against, Setup::new(variant, Session::OPEN_ENDED, call.seed()))?;
    for own in &request.moves.0 {
        session.play(variant.parse_move(own)?)?;
    }
    Reply::plain(&session.summary())
}

/// How long a match is, and how it is scored.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Length {
    rounds: Option<u32>,
    games: Option<u64>,
    exact: bool,
}

impl Length {
    fn rules(&self, call: &Call<'_>, terms: &Terms) -> Result<Rules> {
        let usual = Rules::default();
        Ok(Rules {
            variant: terms.variant()?,
            rounds: self.rounds.unwrap_or(usual.rounds),
            games: self.games.unwrap_or(usual.games),
            scoring: if self.exact { Scoring::Exact } else { Scoring::Sampled },
            seed: if self.exact { 0 } else { call.seed() },
        })
    }
}

#[derive(Deserialize)]
pub(in crate::api) struct Pair {
    a: Described,
    b: Described,
}

pub(in crate::api) fn play_match(call: &Call<'_>, (terms, length, pair): (Terms, Length, Pair)) -> Result<Reply> {
    let players = [&terms.entrant(call, &pair.a)?, &terms.entrant(call, &pair.b)?];
    Reply::plain(&rps::play_match(players, &length.rules(call, &terms)?, &call.control())?)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Field {
    players: List<Described>,
    keep: Option<f64>,
}

type RoundRobin = (Terms, Length, Field);

fn round_robin(call: &Call<'_>, (terms, length, field): &RoundRobin) -> Result<Tournament> {
    let entrants = field.players.0.iter().map(|one| terms.entrant(call, one)).collect::<Result<_>>()?;
    Tournament::new(entrants, length.rules(call, terms)?, field.keep.unwrap_or(Tournament::KEEP))
}

pub(in crate::api) fn tournament(call: &Call<'_>, request: RoundRobin) -> Result<Reply> {
    Reply::drawn(round_robin(call, &request)?.play(&call.control())?, report::tournament)
}

pub(in crate::api) fn plan(call: &Call<'_>, mut request: RoundRobin) -> Result<Reply> {
    let (terms, _, field) = &mut request;
    for player in &mut field.players.0 {
        let entrant = terms.entrant(call, player)?;
        if let Some(program) = entrant.as_program() {
            *player = Described::Program { name: Some(entrant.name().to_owned()), program: program.to_string() };
        }
    }
    let settled = json!({ "players": field.players.0, "seed": call.seed() });
    Reply::plan(round_robin(call, &request)?.pairs(), &settled)
}

pub(in crate::api) fn part(call: &Call<'_>, (request, span): (RoundRobin, Span)) -> Result<Reply> {
    Reply::plain(&round_robin(call, &request)?.play_part(span.start..span.stop, &call.control())?)
}

pub(in crate::api) fn merge(call: &Call<'_>, (request, Parts { parts }): (RoundRobin, Parts<Json>)) -> Result<Reply> {
    let parts = parts.iter().map(|part| decode("parts", part)).collect::<Result<_>>()?;
    Reply::drawn(round_robin(call, &request)?.rank(parts)?, report::tournament)
}

#[derive(Deserialize)]
pub(in crate::api) struct Evaluate {
    player: Described,
    rounds: Option<usize>,
}

pub(in crate::api) fn evaluate(call: &Call<'_>, (terms, humans, request): (Terms, Humans, Evaluate)) -> Result<Reply> {
    let (entrant, variant) = (terms.entrant(call, &request.player)?, terms.variant()?);
    let mut games = humans.games(call, variant)?;
    for game in &mut games {
        game.rounds.truncate(request.rounds.unwrap_or(usize::MAX));
    }
    Reply::plain(&rps::evaluate(&entrant, &games, variant, call.seed(), &call.control())?)
}
