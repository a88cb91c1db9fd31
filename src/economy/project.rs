//! What every front does around an economy: layering its settings, keeping its baseline, and sparing its files.

use std::path::{Path, PathBuf};

use super::{Baseline, CheckOptions, Economy, Options, Reading, Settings};
use crate::{Control, Error, Result, Source, write_file};

impl Settings {
    /// The file that holds a project's settings.
    pub const FILE: &str = "outwit.toml";

    /// These settings under what a user asks for now, which adds to a list of options, and replaces the paths or a
    /// single value. Where neither has a path, the path is `.`.
    #[must_use]
    pub fn under(mut self, paths: Vec<PathBuf>, asked: Options) -> Self {
        if !paths.is_empty() {
            self.paths = paths;
        } else if self.paths.is_empty() {
            self.paths.push(".".into());
        }
        let saved = self.options;
        self.options = Options {
            columns: [saved.columns, asked.columns].concat(),
            allow: [saved.allow, asked.allow].concat(),
            free: [saved.free, asked.free].concat(),
            gain: [saved.gain, asked.gain].concat(),
            ignore: [saved.ignore, asked.ignore].concat(),
            currency: asked.currency.or(saved.currency),
            encoding: asked.encoding.or(saved.encoding),
            discount: asked.discount.or(saved.discount),
            sell_bonus: asked.sell_bonus.or(saved.sell_bonus),
            productivity: asked.productivity.or(saved.productivity),
            round: asked.round.or(saved.round),
            max_rate: asked.max_rate.or(saved.max_rate),
        };
        self
    }
}

/// What [`Economy::update_baseline`] changed.
#[doc(hidden)]
#[derive(Debug)]
pub struct BaselineUpdate {
    /// How many more exploits are accepted.
    pub added: usize,
    /// A sentence for each accepted exploit that is gone.
    pub dropped: Vec<String>,
}

// For the fronts, and no part of the promised interface.
#[doc(hidden)]
impl Economy {
    /// Writes the baseline anew with today's exploits, keeping its reasons, and puts it in `options`.
    ///
    /// # Errors
    /// If the file is no baseline or cannot be written, and as [`Self::check`].
    pub fn update_baseline(
        &self,
        path: &Path,
        options: &mut CheckOptions,
        control: &Control,
    ) -> Result<BaselineUpdate> {
        if path.exists() {
            options.baseline = Baseline::parse(&Source::read(path)?)?;
        }
        let today = self.check(options, control)?;
        options.baseline = options.baseline.updated(&today);
        write_file(path, options.baseline.to_toml())?;
        let gone = today.reading.notes.iter().filter(|note| note.code == "baseline-gone");
        let dropped = gone.map(|note| format!("{}, and is dropped", note.message)).collect();
        Ok(BaselineUpdate { added: today.exploits.len(), dropped })
    }
}

#[doc(hidden)]
impl Baseline {
    /// The error for a baseline that is named, and is not there.
    #[must_use]
    pub fn missing(path: &Path) -> Error {
        Error::input(format!("there is no baseline {}: write it with --update-baseline", path.display()))
    }
}

#[doc(hidden)]
impl Reading {
    /// # Errors
    /// If `output` is a file that was just read, which a slip such as `items prices.csv -o prices.csv` would lose.
    pub fn refuse_to_overwrite(&self, output: &Path) -> Result<()> {
        let Ok(target) = output.canonicalize() else { return Ok(()) };
        if self.read.iter().any(|read| Path::new(&read.file).canonicalize().is_ok_and(|path| path == target)) {
            let cause =
                format!("{} is one of the files that were read: write elsewhere, or remove it first", output.display());
            return Err(Error::input(cause));
        }
        Ok(())
    }
}
