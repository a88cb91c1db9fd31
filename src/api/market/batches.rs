//! Many games: at once, or in parts that other machines play.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::games::Seats;
use super::worlds::Reading;
use crate::api::Reply;
use crate::api::arguments::{Parts, Span};
use crate::api::call::Call;
use crate::market::{Batch, Ending, Simulation, Totals, World};
use crate::{Error, Result, report};

/// The most games that a reply has a row for.
const MOST_ROWS: u64 = 1_000_000;

#[derive(Deserialize)]
#[serde(default)]
#[expect(clippy::struct_field_names, reason = "they are the keys of the request")]
pub(in crate::api) struct Games {
    /// The number of the first.
    game: u64,
    games: u64,
    /// Adds the field `rows`: how each game ended.
    rows: bool,
}

impl Default for Games {
    fn default() -> Self {
        Self { game: 0, games: Simulation::DEFAULT_GAMES, rows: false }
    }
}

impl Games {
    /// Their numbers; `None` for a range that [`Batch::simulate_from`] refuses.
    fn range(&self) -> Result<Option<Range<u64>>> {
        if self.rows && self.games > MOST_ROWS {
            return Err(Error::input("rows are kept for at most 1,000,000 games: ask for fewer games, or for no rows"));
        }
        Ok(self.game.checked_add(self.games).map(|end| self.game..end).filter(|range| !range.is_empty()))
    }
}

#[derive(Serialize, Deserialize)]
struct Row {
    game: u64,
    turns: u64,
    /// The labels of the seats that rank first.
    winners: Vec<String>,
    seats: Vec<SeatRow>,
}

#[derive(Serialize, Deserialize)]
struct SeatRow {
    teddy: usize,
    strategy: String,
    value: u128,
    rank: Option<usize>,
    evicted: Option<String>,
}

impl Row {
    fn new(game: u64, Ending { turns, ranking, evicted }: Ending) -> Self {
        let winners = ranking.iter().filter(|one| one.rank == 1).map(|one| one.strategy.clone()).collect();
        let finished = ranking.into_iter().map(|one| SeatRow {
            teddy: one.teddy,
            strategy: one.strategy,
            value: one.value,
            rank: Some(one.rank),
            evicted: None,
        });
        let evicted = evicted.into_iter().map(|one| SeatRow {
            teddy: one.teddy,
            strategy: one.strategy,
            value: 0,
            rank: None,
            evicted: Some(one.reason),
        });
        let mut seats: Vec<SeatRow> = finished.chain(evicted).collect();
        seats.sort_by_key(|seat| seat.teddy);
        Self { game, turns, winners, seats }
    }
}

/// What came of a range of games.
#[derive(Serialize, Deserialize)]
pub(in crate::api) struct Played {
    totals: Totals,
    /// Empty unless they were asked for.
    rows: Vec<Row>,
}

impl Played {
    fn new(call: &Call<'_>, batch: &Batch, games: Range<u64>, has_rows: bool) -> Result<Self> {
        let rows = Mutex::new(Vec::new());
        let totals = batch.run_telling(games, &call.control(), &|number, game| {
            if has_rows {
                let row = Row::new(number, game.ending(&batch.seating(number)));
                rows.lock().unwrap_or_else(PoisonError::into_inner).push(row);
            }
        })?;
        Ok(Self { totals, rows: rows.into_inner().unwrap_or_else(PoisonError::into_inner) })
    }

    fn reply(mut self) -> Result<Reply> {
        let reply = Reply::drawn(self.totals.summary(), report::simulation)?;
        self.rows.sort_by_key(|row| row.game);
        if self.rows.is_empty() { Ok(reply) } else { reply.with_field("rows", &self.rows) }
    }
}

type Request = (Reading, Seats, Games);

pub(in crate::api) fn simulate(call: &Call<'_>, (reading, seats, request): Request) -> Result<Reply> {
    let range = request.range()?.filter(|_| request.rows);
    let batch = seats.batch(call, &reading.open(call)?)?;
    match range {
        Some(games) => Played::new(call, &batch, games, true)?.reply(),
        None => Reply::drawn(batch.simulate_from(request.game, request.games, &call.control())?, report::simulation),
    }
}

/// The world itself stands in for its files, and for the options that they were read with.
#[derive(Default, Serialize)]
struct Settled<'a> {
    world: Option<&'a World>,
    seed: u64,
    wallet: (),
    goods: (),
    currency: (),
    columns: (),
    encoding: (),
}

pub(in crate::api) fn plan(call: &Call<'_>, (reading, seats, request): Request) -> Result<Reply> {
    // With no parts, `merge` leaves it to the library to refuse the range.
    let count = request.range()?.map_or(0, |_| request.games);
    let world = reading.open(call)?;
    // Wrong options are told here, and not by each worker.
    seats.batch(call, &world)?;
    Reply::plan(count, &Settled { world: Some(&world), seed: call.seed(), ..Settled::default() })
}

pub(in crate::api) fn part(call: &Call<'_>, ((reading, seats, request), span): (Request, Span)) -> Result<Reply> {
    let games = request.game.saturating_add(span.start)..request.game.saturating_add(span.stop);
    Reply::plain(&Played::new(call, &seats.batch(call, &reading.open(call)?)?, games, request.rows)?)
}

pub(in crate::api) fn merge(
    call: &Call<'_>,
    (request, Parts { mut parts }): (Request, Parts<Played>),
) -> Result<Reply> {
    let Some(mut all) = parts.pop() else { return simulate(call, request) };
    for part in parts {
        all.totals.merge(&part.totals)?;
        all.rows.extend(part.rows);
    }
    all.reply()
}
