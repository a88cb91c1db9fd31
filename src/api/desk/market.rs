//! `page.market.*`: games and solutions, on a map.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::api::Reply;
use crate::api::call::Call;
use crate::api::market::games::Seats;
use crate::api::market::worlds::Reading;
use crate::api::reply::encode;
use crate::market::loops::{self, Query};
use crate::market::{self, Ending, Game, Player, Rules, Solver, TradeId, World};
use crate::report::{self, Chronicle, Film, Map, Traffic};
use crate::{Result, grouped};

/// The worlds and the strategies that are built in.
pub(super) fn choices(_: &Call<'_>, (): ()) -> Result<Reply> {
    Reply::plain(&json!({ "worlds": World::built_in_names(), "strategies": Player::built_in_names() }))
}

/// An error unless the world can be read.
pub(super) fn open(call: &Call<'_>, (reading,): (Reading,)) -> Result<Reply> {
    Reply::plain(&reading.open(call).map(drop)?)
}

/// A game as far as it has been played.
#[derive(Serialize)]
pub(super) struct Watched {
    film: Film,
    /// What the command line prints with `--json`, as text, so that no digit is lost.
    json: String,
}

impl Watched {
    pub(super) fn new(chronicle: &Chronicle, game: &Game, ending: &Ending) -> Result<Self> {
        Ok(Self { film: report::film(chronicle, game, ending), json: encode(ending)? })
    }
}

fn whole_game(mut chronicle: Chronicle, game: &Game, ending: &Ending) -> Result<Reply> {
    chronicle.begin(game);
    Reply::plain(&Watched::new(&chronicle, game, ending)?)
}

pub(super) fn watch(call: &Call<'_>, (reading, seats): (Reading, Seats)) -> Result<Reply> {
    let batch = seats.batch(call, &reading.open(call)?)?;
    let mut chronicle = Chronicle::new(&batch.seating(0), call.seed());
    let ending = batch.watch(0, &call.control(), |game, event| {
        chronicle.record(game, event);
        Ok(())
    })?;
    whole_game(chronicle, &batch.set_up(0)?.0, &ending)
}

#[derive(Deserialize)]
pub(super) struct Log {
    log: String,
}

/// As [`watch`], of a log, which is refereed again.
pub(super) fn log(call: &Call<'_>, Log { log }: Log) -> Result<Reply> {
    let (name, bytes) = call.file(&log)?.open_one(&log)?;
    let mut chronicle = None;
    let (game, ending) = market::watch_log(&name, bytes, &call.control(), &mut |players, game, event| {
        chronicle.get_or_insert_with(|| Chronicle::new(players, 0)).record(game, event);
    })?;
    whole_game(chronicle.unwrap_or_else(|| Chronicle::new(&[""; 0], 0)), &game, &ending)
}

/// Trades that are made one after another.
#[derive(Serialize)]
struct Tour {
    map: Map,
    stops: Vec<Stop>,
    /// As [`Watched::json`].
    json: String,
}

#[derive(Serialize)]
struct Stop {
    from: usize,
    to: usize,
    at: String,
    name: Option<String>,
    terms: String,
    leads_to: String,
}

impl Tour {
    fn new(world: &World, trades: &[TradeId], answer: &impl Serialize) -> Result<Self> {
        let traffic: Traffic = trades.iter().map(|&id| ((id.exchange, world.trade(id).to()), 1)).collect();
        let stop = |&id: &TradeId| {
            let trade = world.trade(id);
            Stop {
                from: id.exchange.index(),
                to: trade.to().index(),
                at: world.exchange(id.exchange).name.clone(),
                name: trade.name().map(str::to_owned),
                terms: world.tell_trade(id, 1),
                leads_to: world.exchange(trade.to()).name.clone(),
            }
        };
        Ok(Self { map: Map::new(world, &traffic), stops: trades.iter().map(stop).collect(), json: encode(answer)? })
    }
}

#[derive(Deserialize)]
pub(super) struct Length {
    max_time: u64,
}

/// As `market.solve` for `positional`.
pub(super) fn policy(call: &Call<'_>, (reading, Length { max_time }): (Reading, Length)) -> Result<Reply> {
    let world = reading.open(call)?;
    let solution = market::solve_under(&world, Solver::Positional, Rules::new(2, max_time)?, &call.control())?;
    let tour = Tour::new(&world, &solution.policy_route(&world), &solution)?;
    Reply::plain(&json!({ "tour": tour, "value": grouped(solution.value), "is_optimal": solution.optimal }))
}

/// As `market.loops`.
pub(super) fn best_loop(call: &Call<'_>, (reading,): (Reading,)) -> Result<Reply> {
    let world = reading.open(call)?;
    let answer = loops::find(&world, &Query::default(), &call.control())?;
    let trades: Vec<TradeId> = answer.loops.iter().flat_map(|found| &found.steps).map(|step| step.trade.id).collect();
    let reply = Reply::plain(&Tour::new(&world, &trades, &answer)?)?;
    Ok(reply.with_picture(move || report::loops(&answer)))
}
