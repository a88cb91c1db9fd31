//! `rps.*`, and the players and recordings that its commands share.

pub(super) mod contests;
pub(super) mod evolution;
pub(super) mod programs;

use serde::{Deserialize, Serialize};

use super::arguments::{List, Seconds, parsed};
use super::call::Call;
use crate::rps::{Entrant, Program, RecordedGame, Round, Variant};
use crate::{BotLimits, Error, Result, Source};

/// A player as a request spells it: the host's guest, a program by its text, another player under a new name, or
/// else a name.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a name, a path, a program or a callable")]
pub(super) enum Described {
    Guest { name: String, callable: usize },
    Program { name: Option<String>, program: String },
    Renamed { name: String, player: Box<Described> },
    Name(String),
}

/// The variant, and the time that outside programs have.
#[derive(Deserialize)]
pub(super) struct Terms {
    variant: Option<String>,
    move_time: Option<Seconds>,
    start_time: Option<Seconds>,
}

impl Terms {
    pub(super) fn variant(&self) -> Result<Variant> {
        Ok(parsed(self.variant.as_deref())?.unwrap_or_default())
    }

    pub(super) fn entrant(&self, call: &Call<'_>, described: &Described) -> Result<Entrant> {
        match described {
            Described::Guest { name, callable } => call.host.rps_guest(name, *callable),
            Described::Program { name, program } => {
                let name = name.as_deref().unwrap_or("program");
                Ok(Entrant::program(name, Program::parse(&Source::new(name, program), self.variant()?)?))
            }
            Described::Renamed { name, player } => {
                let inner = self.entrant(call, player)?;
                Ok(match inner.as_program() {
                    Some(program) => Entrant::program(name, program.clone()),
                    None => Entrant::new(name, move || inner.player()),
                })
            }
            Described::Name(text) => {
                if text.starts_with("exec:") {
                    call.host.allow_programs()?;
                }
                Entrant::open_among(text, self.variant()?, self.limits(), call.has_file(text), || call.text(text))
            }
        }
    }

    pub(super) fn program(&self, call: &Call<'_>, described: &Described) -> Result<Program> {
        let entrant = self.entrant(call, described)?;
        let mend = "give a program's file, or a built-in program such as cycle, copy or evolved";
        let wrong = || Error::input(format!("\"{}\" is a player, but not a program of rules: {mend}", entrant.name()));
        entrant.as_program().cloned().ok_or_else(wrong)
    }

    fn limits(&self) -> BotLimits {
        let usual = BotLimits::default();
        BotLimits {
            move_time: self.move_time.map_or(usual.move_time, |time| time.0),
            start_time: self.start_time.map_or(usual.start_time, |time| time.0),
        }
    }
}

/// A round, as `"rock,paper"` or as a pair.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a pair of moves")]
pub(super) enum Written {
    Text(String),
    Pair(String, String),
}

pub(super) fn parse_rounds(rounds: &[Written], variant: Variant) -> Result<Vec<Round>> {
    let parse = |round: &Written| match round {
        Written::Text(text) => variant.parse_round(text),
        Written::Pair(own, opponent) => variant.parse_round(&format!("{own},{opponent}")),
    };
    rounds.iter().map(parse).collect()
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a path, or a dict with a game's name and rounds")]
enum Recording {
    File(String),
    Game { name: String, rounds: Vec<Written> },
}

/// People's recorded games.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Humans {
    humans: List<Recording>,
    columns: Option<String>,
}

impl Humans {
    pub(super) fn games(&self, call: &Call<'_>, variant: Variant) -> Result<Vec<RecordedGame>> {
        let columns = parsed(self.columns.as_deref())?.unwrap_or_default();
        let read = |recording: &Recording| match recording {
            Recording::File(name) => {
                let read = crate::rps::Recording::read(&call.text(name)?, &columns, variant)?;
                call.warn(read.diagnostics);
                Ok(read.games)
            }
            Recording::Game { name, rounds } => Ok(vec![RecordedGame::new(name, parse_rounds(rounds, variant)?)]),
        };
        Ok(self.humans.0.iter().map(read).collect::<Result<Vec<_>>>()?.concat())
    }
}
