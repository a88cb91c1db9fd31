//! Flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use outwit::rps::{Columns, Program, RecordedGame, Recording, Variant};
use outwit::{BotLimits, Error, Result, Source};

use super::players;
use crate::flags::{read_source, seconds};
use crate::output;

/// What the name `example` stands for, so that each command can be tried with no file.
const EXAMPLE: &str = include_str!("../../../../examples/rps/games.csv");

#[derive(Args)]
pub(super) struct BotFlags {
    /// Time that an outside program has for each answer [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Time that it has for its first answer [default: 10]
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
        let program = players::open(text, self.variant, BotLimits::default())?.as_program().cloned();
        let mend = "give a program's file, or a built-in program such as cycle, copy or evolved";
        program.ok_or_else(|| Error::input(format!("\"{text}\" is a player, but not a program of rules: {mend}")))
    }
}

#[derive(Args)]
pub(super) struct Recordings {
    /// The columns of the person's move, the opponent's and the game [default: `move,opponent_move,game`]
    #[arg(long, value_name = "MOVE,OPPONENT[,GAME]")]
    columns: Option<Columns>,
}

impl Recordings {
    pub(super) fn read(&self, files: &[PathBuf], variant: Variant) -> Result<Vec<RecordedGame>> {
        let columns = self.columns.clone().unwrap_or_default();
        let read = |file: &PathBuf| {
            let source =
                if file.as_os_str() == "example" { Source::new("example", EXAMPLE) } else { read_source(file)? };
            let recording = Recording::read(&source, &columns, variant)?;
            recording.diagnostics.iter().for_each(output::diagnostic);
            Ok(recording.games)
        };
        Ok(files.iter().map(read).collect::<Result<Vec<_>>>()?.concat())
    }
}
