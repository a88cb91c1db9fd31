//! The paths and assumptions that every verb of `economy` takes, from flags and from `outwit.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use outwit::economy::{Economy, Rounding, Settings};
use outwit::{Control, Exact, Files, Result, Source};

use crate::flags::{Threads, seconds};
use crate::output;

const SETTINGS_FILE: &str = "outwit.toml";

#[derive(Args)]
pub(super) struct EconomyFlags {
    /// Files, folders or archives [default: those in outwit.toml, else the working folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Give up, with exit 3, if there is no verdict after this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    threads: Threads,

    /// The good that prices are in [default: the one that they name, else Coin]
    #[arg(long, value_name = "GOOD", help_heading = "Reading")]
    currency: Option<String>,
    /// The encoding of text files, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    encoding: Option<String>,
    /// Say what a sheet's column holds; the role skip leaves it out (repeatable)
    #[arg(long, value_name = "HEADING=ROLE", help_heading = "Reading")]
    column: Vec<String>,
    /// Accept a doubt (repeatable)
    #[arg(long, value_name = "CODE[:NAME]", help_heading = "Reading")]
    allow: Vec<String>,

    /// Take a good as costing nothing, like water (repeatable)
    #[arg(long, value_name = "GOOD", help_heading = "Assumptions")]
    free: Vec<String>,
    /// Count only loops that increase this good (repeatable)
    #[arg(long, value_name = "GOOD", help_heading = "Assumptions")]
    gain: Vec<String>,
    /// Leave out the trades whose key or file fits this glob (repeatable)
    #[arg(long, value_name = "PATTERN", help_heading = "Assumptions")]
    ignore: Vec<String>,
    /// Take this much off every purchase, as in 20%
    #[arg(long, value_name = "SHARE", help_heading = "Assumptions")]
    discount: Option<Exact>,
    /// Add this much to every sale
    #[arg(long, value_name = "SHARE", help_heading = "Assumptions")]
    sell_bonus: Option<Exact>,
    /// Give this much more from each recipe that allows it
    #[arg(long, value_name = "SHARE", help_heading = "Assumptions")]
    productivity: Option<Exact>,
    /// Round the money of each order, at the size of order that suits the player
    #[arg(long, value_name = "down|up|nearest", help_heading = "Assumptions")]
    round: Option<Rounding>,
    /// Count only loops that earn more than this a unit of time
    #[arg(long, value_name = "R", help_heading = "Assumptions")]
    max_rate: Option<Exact>,
}

/// An economy that has been read, and how to work on it.
pub(super) struct Opened {
    pub(super) economy: Economy,
    pub(super) control: Control,
    /// The baseline that `outwit.toml` names.
    pub(super) baseline: Option<PathBuf>,
}

impl EconomyFlags {
    pub(super) fn open(&self) -> Result<Opened> {
        let settings = self.settings()?;
        let economy =
            Economy::read(&Files::on_disk(&settings.paths), &settings.options, &self.threads.control("files"))?;
        let control = self.threads.control("questions");
        let control = if let Some(limit) = self.time_limit { control.time_limit(limit) } else { control };
        Ok(Opened { economy, control, baseline: settings.baseline })
    }

    /// The file's settings, under the flags: a flag adds to a list, and replaces a single value.
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if Path::new(SETTINGS_FILE).is_file() {
            settings = Settings::parse(&Source::read(SETTINGS_FILE)?)?;
            output::note(format!("using {SETTINGS_FILE}"));
        }
        if !self.paths.is_empty() {
            settings.paths.clone_from(&self.paths);
        } else if settings.paths.is_empty() {
            settings.paths.push(".".into());
        }
        let options = &mut settings.options;
        options.columns.extend_from_slice(&self.column);
        options.allow.extend_from_slice(&self.allow);
        options.free.extend_from_slice(&self.free);
        options.gain.extend_from_slice(&self.gain);
        options.ignore.extend_from_slice(&self.ignore);
        options.currency = self.currency.clone().or(options.currency.take());
        options.encoding = self.encoding.clone().or(options.encoding.take());
        options.discount = self.discount.clone().or(options.discount.take());
        options.sell_bonus = self.sell_bonus.clone().or(options.sell_bonus.take());
        options.productivity = self.productivity.clone().or(options.productivity.take());
        options.round = self.round.or(options.round);
        options.max_rate = self.max_rate.clone().or(options.max_rate.take());
        Ok(settings)
    }
}
