//! Who sits at a game, and one game, played or replayed.

use serde::Deserialize;

use super::worlds::Reading;
use crate::Result;
use crate::api::arguments::{List, Seconds};
use crate::api::call::Call;
use crate::api::reply::to_json;
use crate::api::{Host, Reply};
use crate::market::{self, Batch, Options, Player, Rules, World};
use crate::report::{self, Chronicle};

/// A player as a request spells it.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a market player is a strategy's name or a callable")]
enum Described {
    Guest { name: String, callable: usize },
    Name(String),
}

impl Described {
    fn player(&self, call: &Call<'_>) -> Result<Player> {
        let player = match self {
            Self::Guest { name, callable } => call.host.market_guest(name, *callable)?,
            Self::Name(name) => name.parse()?,
        };
        if player.is_program() {
            call.host.allow_programs()?;
        }
        Ok(player)
    }
}

/// Who plays, and under which rules.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Seats {
    players: List<Described>,
    teddies: Option<usize>,
    level: Option<u8>,
    max_time: Option<u64>,
    move_time: Option<Seconds>,
    start_time: Option<Seconds>,
}

impl Seats {
    pub(in crate::api) fn options(&self, call: &Call<'_>, world: &World) -> Result<Options> {
        let usual = Rules::default();
        let options = Options {
            rules: Rules::new(self.level.unwrap_or(usual.level()), self.max_time.unwrap_or(usual.max_time()))?,
            players: self.players.0.iter().map(|one| one.player(call)).collect::<Result<_>>()?,
            teddies: self.teddies,
            seed: call.seed(),
            move_time: self.move_time.map(|time| time.0),
            start_time: self.start_time.map(|time| time.0),
        };
        call.warn(world.idle_warning(options.rules.has_travel()));
        Ok(options)
    }

    pub(in crate::api) fn batch(&self, call: &Call<'_>, world: &World) -> Result<Batch> {
        Batch::new(world, &self.options(call, world)?, &call.control())
    }
}

/// The world and the seats of games that the front will step through itself.
#[derive(Debug)]
#[non_exhaustive]
pub struct Seating {
    /// Where they are played.
    pub world: World,
    /// Who plays, and under which rules.
    pub options: Options,
    /// What the command line prints as warnings.
    pub warnings: Vec<String>,
}

/// Reads the arguments that `market.play` and `market.simulate` share.
///
/// # Errors
/// As [`call`](crate::api::call).
pub fn seating(arguments: &str, host: &dyn Host) -> Result<Seating> {
    let call = Call::new(arguments, host)?;
    let (reading, seats): (Reading, Seats) = call.request()?;
    let world = reading.open(&call)?;
    let options = seats.options(&call, &world)?;
    Ok(Seating { world, options, warnings: call.take_warnings() })
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Play {
    game: u64,
    log: Option<String>,
    /// Adds the field `events`: the lines of the log between its start and its end.
    events: bool,
}

pub(in crate::api) fn play(call: &Call<'_>, (reading, seats, request): (Reading, Seats, Play)) -> Result<Reply> {
    let batch = seats.batch(call, &reading.open(call)?)?;
    let mut log = request.log.map(|name| batch.log(request.game, call.host.on_disk(&name)?)).transpose()?;
    let mut chronicle = Chronicle::new(&batch.seating(request.game), call.seed());
    let mut events = Vec::new();
    let ending = batch.watch(request.game, &call.control(), |game, event| {
        chronicle.record(game, event);
        if request.events {
            events.push(to_json(&event.logged(game))?);
        }
        log.as_mut().map_or(Ok(()), |log| log.record(game, event))
    })?;
    log.map(|log| log.finish(&ending)).transpose()?;
    let reply = Reply::drawn(ending, move |ending| report::game(&chronicle, ending))?;
    if request.events { reply.with_field("events", &events) } else { Ok(reply) }
}

pub(in crate::api) fn players(_: &Call<'_>, (): ()) -> Result<Reply> {
    Reply::plain(&Player::built_in_names())
}

#[derive(Deserialize)]
pub(in crate::api) struct Replay {
    log: String,
}

pub(in crate::api) fn replay(call: &Call<'_>, Replay { log }: Replay) -> Result<Reply> {
    let (name, bytes) = call.file(&log)?.open_one(&log)?;
    Reply::plain(&market::replay_stream(&name, bytes, &call.control())?)
}
