//! Flags that mean the same in every family.

use std::time::Duration;

use clap::Args;
use outwit::{Control, Result, Rng};
use serde::Serialize;

use crate::output;

#[derive(Args)]
pub(crate) struct Json {
    /// Print the result as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

impl Json {
    /// Prints the result: as JSON if that was asked for, else as `text` tells it.
    pub(crate) fn show<T: Serialize>(&self, result: &T, text: impl FnOnce(&T) -> String) -> Result<()> {
        if self.json { output::json(result) } else { output::line(text(result).trim_end()) }
    }
}

#[derive(Args)]
pub(crate) struct Seed {
    /// Seed of the random draws [default: one is drawn and shown]
    #[arg(short, long)]
    pub(crate) seed: Option<u64>,
}

impl Seed {
    /// The seed given, or a fresh one, which is then shown so that the run can be repeated.
    pub(crate) fn resolve(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = Rng::fresh_seed();
            output::note(format!("seed {seed} (repeat this run with --seed {seed})"));
            seed
        })
    }
}

#[derive(Args)]
pub(crate) struct Threads {
    /// Threads to use; the result does not depend on it [default: one a core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

impl Threads {
    /// A control with these threads and, on a terminal, a progress bar that counts `unit` and is wiped when
    /// the control is dropped.
    pub(crate) fn control(&self, unit: &'static str) -> Control {
        output::with_progress(Control::default().threads(self.threads.unwrap_or(0).into()), unit)
    }
}

/// Parses the value of `--time-limit`.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds, 0 or more".to_owned())
}

/// A control with the value of `--time-limit`, if one was given.
pub(crate) fn limited(time_limit: Option<Duration>) -> Control {
    time_limit.map_or_else(Control::default, |limit| Control::default().time_limit(limit))
}

/// Reads a text file, or standard input for `-`, and warns if its encoding had to be guessed.
pub(crate) fn read_source(path: impl AsRef<std::path::Path>) -> outwit::Result<outwit::Source> {
    let source = outwit::Source::read(path)?;
    source.warning().iter().for_each(crate::output::warning);
    Ok(source)
}
