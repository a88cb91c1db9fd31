//! Writes a game down as JSON Lines.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Ending, Event, Game, Order, Rules};
use crate::market::world::World;
use crate::{Error, Result};

/// The newest format of log that this release reads, and the one it writes.
pub(super) const FORMAT: u64 = 1;

/// One line of a log, but for the last.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Line<'a> {
    Start {
        format: u64,
        seed: u64,
        game: u64,
        level: u8,
        max_time: u64,
        players: &'a [&'a str],
        world: &'a World,
    },
    Theft {
        time: u64,
        thief: usize,
        victim: usize,
        took: &'a str,
        gave: &'a str,
    },
    Trade {
        time: u64,
        teddy: usize,
        trade: usize,
        times: u64,
    },
    Refused {
        time: u64,
        teddy: usize,
        trade: usize,
        times: u64,
    },
    Price {
        time: u64,
        good: &'a str,
        value: u64,
    },
    Pass {
        time: u64,
        teddy: usize,
    },
    Evicted {
        time: u64,
        teddy: usize,
        reason: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        detail: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        orders: Vec<NamedOrder<'a>>,
    },
}

#[derive(Serialize)]
pub(super) struct NamedOrder<'a> {
    exchange: &'a str,
    trade: usize,
    times: u64,
}

impl<'a> Line<'a> {
    pub(in crate::market) fn start(
        world: &'a World,
        rules: Rules,
        players: &'a [&'a str],
        seed: u64,
        game: u64,
    ) -> Self {
        Self::Start { format: FORMAT, seed, game, level: rules.level(), max_time: rules.max_time(), players, world }
    }

    pub(super) fn of(game: &'a Game, event: Event<'_>) -> Self {
        let (time, world) = (game.time(), game.world());
        let name = |good| &*world.good(good).name;
        let named = |&Order { trade, times }: &Order| {
            // A cheat may name an exchange of another world.
            let exchange = world.exchanges().get(trade.exchange.index()).map_or("", |exchange| &exchange.name);
            NamedOrder { exchange, trade: trade.index, times }
        };
        match event {
            Event::Theft { thief, victim, took, gave } => {
                Self::Theft { time, thief, victim, took: name(took), gave: name(gave) }
            }
            Event::Trade { teddy, order } => Self::Trade { time, teddy, trade: order.trade.index, times: order.times },
            Event::Refused { teddy, order } => {
                Self::Refused { time, teddy, trade: order.trade.index, times: order.times }
            }
            Event::Price { good, value } => Self::Price { time, good: name(good), value },
            Event::Pass { teddy } => Self::Pass { time, teddy },
            Event::Evicted { teddy, offence, orders } => {
                let (reason, detail) = (offence.to_string(), offence.detail().map(str::to_owned));
                Self::Evicted { time, teddy, reason, detail, orders: orders.iter().map(named).collect() }
            }
        }
    }
}

impl Event<'_> {
    /// What a log has for this event of this game.
    pub(crate) fn logged(self, game: &Game) -> impl Serialize {
        Line::of(game, self)
    }
}

/// A log being written, from [`Batch::log`](crate::market::Batch::log). Each line reaches the file as it
/// happens, so a game that is cut short leaves whole lines.
#[derive(Debug)]
pub struct Log {
    file: File,
    path: PathBuf,
    line: Vec<u8>,
}

impl Log {
    pub(in crate::market) fn create(
        path: &Path,
        world: &World,
        rules: Rules,
        players: &[&str],
        (seed, game): (u64, u64),
    ) -> Result<Self> {
        let file = File::create(path).map_err(|why| Error::io("write the log", path, &why))?;
        let mut log = Self { file, path: path.to_owned(), line: Vec::new() };
        log.write(&Line::start(world, rules, players, seed, game))?;
        Ok(log)
    }

    /// Appends an event of the game.
    ///
    /// # Errors
    /// If the file cannot be written to.
    pub fn record(&mut self, game: &Game, event: Event<'_>) -> Result<()> {
        self.write(&Line::of(game, event))
    }

    /// Appends the `end` event.
    ///
    /// # Errors
    /// If the file cannot be written to.
    pub fn finish(mut self, ending: &Ending) -> Result<()> {
        self.write(ending)
    }

    fn write(&mut self, line: &impl Serialize) -> Result<()> {
        self.line.clear();
        let written = serde_json::to_writer(&mut self.line, line).map_err(std::io::Error::from).and_then(|()| {
            self.line.push(b'\n');
            self.file.write_all(&self.line)
        });
        written.map_err(|why| Error::io("write the log", &self.path, &why))
    }
}
