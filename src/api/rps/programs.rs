//! One program: its next move, and the operators that breed it.

use serde::Deserialize;
use serde_json::json;

use super::{Described, Humans, Terms, Written, parse_rounds};
use crate::api::Reply;
use crate::api::arguments::List;
use crate::api::call::Call;
use crate::rps::{Program, RecordedGame, Round, Settings};
use crate::{Error, Result, Rng};

#[derive(Deserialize)]
pub(in crate::api) struct One {
    program: Described,
}

pub(in crate::api) fn parse(call: &Call<'_>, (terms, one): (Terms, One)) -> Result<Reply> {
    Reply::plain(&json!({ "program": terms.program(call, &one.program)? }))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct History {
    rounds: List<Written>,
    side: Option<String>,
}

pub(in crate::api) fn next_move(call: &Call<'_>, (terms, one, request): (Terms, One, History)) -> Result<Reply> {
    let program = terms.program(call, &one.program)?;
    let mut history = parse_rounds(&request.rounds.0, terms.variant()?)?;
    match request.side.map(|side| side.to_lowercase()).as_deref() {
        None | Some("left") => {}
        Some("right") => history = history.into_iter().map(Round::flipped).collect(),
        Some(other) => {
            return Err(Error::input(format!("invalid value for side: expected left or right, not \"{other}\"")));
        }
    }
    let chosen = program.play(&history, &mut Rng::new(call.seed()));
    Reply::plain(&json!({ "move": chosen, "choices": program.choices(&history) }))
}

fn made(call: &Call<'_>, operator: impl FnOnce(&mut Rng) -> Result<Program>) -> Result<Reply> {
    Reply::plain(&json!({ "program": operator(&mut Rng::new(call.seed()))?, "seed": call.seed() }))
}

pub(in crate::api) fn drop(call: &Call<'_>, (terms, one): (Terms, One)) -> Result<Reply> {
    made(call, |rng| Ok(terms.program(call, &one.program)?.drop_rule(rng)))
}

#[derive(Deserialize)]
pub(in crate::api) struct Cross {
    first: Described,
    second: Described,
    max_rules: Option<usize>,
}

pub(in crate::api) fn cross(call: &Call<'_>, (terms, request): (Terms, Cross)) -> Result<Reply> {
    let (first, second) = (terms.program(call, &request.first)?, terms.program(call, &request.second)?);
    made(call, |rng| first.cross(&second, request.max_rules.unwrap_or(Settings::default().max_rules), rng))
}

#[derive(Deserialize)]
pub(in crate::api) struct Mutate {
    rate: Option<f64>,
}

pub(in crate::api) fn mutate(call: &Call<'_>, (terms, one, request): (Terms, One, Mutate)) -> Result<Reply> {
    let rate = request.rate.unwrap_or(Settings::default().rate);
    made(call, |rng| terms.program(call, &one.program)?.mutate(terms.variant()?, rate, rng))
}

#[derive(Deserialize)]
pub(in crate::api) struct Extract {
    game: Option<String>,
    length: Option<usize>,
    max_rules: Option<usize>,
}

pub(in crate::api) fn extract(call: &Call<'_>, (terms, humans, request): (Terms, Humans, Extract)) -> Result<Reply> {
    let games = humans.games(call, terms.variant()?)?;
    let game = RecordedGame::pick(&games, request.game.as_deref())?;
    let usual = Settings::default();
    let (length, max_rules) = (request.length.unwrap_or(usual.length), request.max_rules.unwrap_or(usual.max_rules));
    made(call, |rng| Program::extract(&game.rounds, length, max_rules, rng))
}
