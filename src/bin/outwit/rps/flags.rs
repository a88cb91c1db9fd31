//! Flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use outwit::rps::{Columns, Entrant, Program, RecordedGame, Variant};
use outwit::{BotLimits, Error, Result, Source};

use crate::flags::seconds;

pub(super) const PLAYERS: &str = "A player is a program's file, exec:COMMAND, human, or a built-in: random, rock (and \
    each other move), cycle, copy, frequency, markov, evolved, reader, champion.";

#[derive(Args)]
pub(super) struct BotFlags {
    /// Seconds that an exec: bot has for each answer [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Seconds that it has for its first answer [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    start_time: Option<Duration>,
}

impl BotFlags {
    pub(super) fn limits(&self) -> BotLimits {
        let mut limits = BotLimits::default();
        limits.move_time = self.move_time.unwrap_or(limits.move_time);
        limits.start_time = self.start_time.unwrap_or(limits.start_time);
        limits
    }
}

#[derive(Args)]
pub(super) struct Game {
    /// classic, or spock, which adds lizard and spock
    #[arg(long, default_value_t)]
    pub(super) variant: Variant,
}

impl Game {
    /// A program's file, or a built-in that is a program.
    pub(super) fn program(&self, text: &str) -> Result<Program> {
        let program = Entrant::open(text, self.variant, BotLimits::default())?.as_program().cloned();
        program.ok_or_else(|| Error::input(format!("\"{text}\" is a player, but not a program of rules")))
    }
}

#[derive(Args)]
pub(super) struct Recordings {
    /// The recording's columns for the person's move, the opponent's and the game, if not `move,opponent_move,game`
    #[arg(long, value_name = "MOVE,OPPONENT[,GAME]")]
    columns: Option<Columns>,
}

impl Recordings {
    pub(super) fn read(&self, files: &[PathBuf], variant: Variant) -> Result<Vec<RecordedGame>> {
        let columns = self.columns.clone().unwrap_or_default();
        let read = |file| RecordedGame::read_all(&Source::read(file)?, &columns, variant);
        Ok(files.iter().map(read).collect::<Result<Vec<_>>>()?.concat())
    }
}
