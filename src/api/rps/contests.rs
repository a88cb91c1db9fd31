//! Players against a person, against each other, and against recordings.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Described, Humans, Terms};
use crate::api::arguments::{Json, List, Parts, Span, decode};
use crate::api::call::Call;
use crate::api::{Host, Reply};
use crate::rps::{self, Entrant, Move, Round, Rules, Scoring, Session, Setup, Tournament};
use crate::{Error, Result, report};

/// The most rounds that a reply lists the moves of.
const MOST_MOVES: u64 = 5_000_000;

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
    /// Adds the field `moves`: every round of every game.
    #[serde(default)]
    moves: bool,
}

pub(in crate::api) fn play_match(call: &Call<'_>, (terms, length, pair): (Terms, Length, Pair)) -> Result<Reply> {
    let players = [&terms.entrant(call, &pair.a)?, &terms.entrant(call, &pair.b)?];
    let rules = length.rules(call, &terms)?;
    if !pair.moves {
        return Reply::plain(&rps::play_match(players, &rules, &call.control())?);
    }
    if length.exact {
        return Err(Error::input("moves cannot be used with exact, which plays no game"));
    }
    if rules.games.saturating_mul(rules.rounds.into()) > MOST_MOVES {
        return Err(Error::input("moves are kept for at most 5,000,000 rounds: ask for fewer games or rounds"));
    }
    let told = Mutex::new(Vec::new());
    let tell = |game, round| told.lock().unwrap_or_else(PoisonError::into_inner).push((game, round));
    let result = rps::play_match_telling(players, &rules, &call.control(), tell)?;
    Reply::plain(&result)?.with_field("moves", &numbered(told.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

/// A round from the first player's side, with the columns of a recording.
#[derive(Serialize)]
struct PlayedRound {
    game: u64,
    round: u32,
    #[serde(rename = "move")]
    own: Move,
    opponent_move: Move,
    points: i8,
}

/// Requires the rounds of each game in order.
fn numbered(mut rounds: Vec<(u64, Round)>) -> Vec<PlayedRound> {
    rounds.sort_by_key(|&(game, _)| game);
    let games = rounds.chunk_by(|one, next| one.0 == next.0);
    let row = |(&(game, played), round): (&(u64, Round), u32)| PlayedRound {
        game,
        round,
        own: played.own,
        opponent_move: played.opponent,
        points: played.points(),
    };
    games.flat_map(|game| game.iter().zip(1..).map(row)).collect()
}

/// The names of the built-in players of the variant.
pub(in crate::api) fn players(_: &Call<'_>, terms: Terms) -> Result<Reply> {
    Reply::plain(&Entrant::built_in_names(terms.variant()?))
}

/// The variant's moves, and the points of each against each.
pub(in crate::api) fn rules(_: &Call<'_>, terms: Terms) -> Result<Reply> {
    let moves = terms.variant()?.moves();
    let against_each = |own: &Move| moves.iter().map(|&other| own.points_against(other)).collect::<Vec<_>>();
    Reply::plain(&json!({ "moves": moves, "points": moves.iter().map(against_each).collect::<Vec<_>>() }))
}

#[derive(Deserialize)]
struct Against {
    against: Described,
}

/// The player `against` and the variant, from the arguments of `rps.play`, for games that the front steps through.
///
/// # Errors
/// As [`call`](crate::api::call).
pub fn opponent(arguments: &str, host: &dyn Host) -> Result<(Entrant, rps::Variant)> {
    let call = Call::new(arguments, host)?;
    let (terms, Against { against }): (Terms, Against) = call.request()?;
    Ok((terms.entrant(&call, &against)?, terms.variant()?))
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
