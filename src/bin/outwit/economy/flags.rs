//! The paths and assumptions that every verb of `economy` takes, from flags and from `outwit.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use outwit::economy::{Economy, Options, Rounding, Settings};
use outwit::{Control, Exact, Files, Result, Source};

use crate::flags::{Threads, seconds};
use crate::output;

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

    /// The file's settings, under the flags.
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if Path::new(Settings::FILE).is_file() {
            settings = Settings::parse(&Source::read(Settings::FILE)?)?;
            output::note(format!("using {}", Settings::FILE));
        }
        let mut options = Options::default();
        options.columns.clone_from(&self.column);
        options.allow.clone_from(&self.allow);
        options.free.clone_from(&self.free);
        options.gain.clone_from(&self.gain);
        options.ignore.clone_from(&self.ignore);
        options.currency.clone_from(&self.currency);
        options.encoding.clone_from(&self.encoding);
        options.discount.clone_from(&self.discount);
        options.sell_bonus.clone_from(&self.sell_bonus);
        options.productivity.clone_from(&self.productivity);
        options.max_rate.clone_from(&self.max_rate);
        options.round = self.round;
        Ok(settings.under(self.paths.clone(), options))
    }
}
