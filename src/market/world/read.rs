//! From a name or a file to a world, whatever its format.

use std::path::{Path, PathBuf};

use super::{World, document, sheet};
use crate::input::{self, names};
use crate::{Error, Result, Source};

/// The first is the default.
const BUILT_IN: [(&str, &str); 3] = [
    ("sicily", include_str!("../../../worlds/sicily.toml")),
    ("catane", include_str!("../../../worlds/catane.toml")),
    ("fair", include_str!("../../../worlds/fair.toml")),
];

/// What a world's files do not say themselves.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// For CSV: a table of goods, with the columns name, value, supply and free.
    pub goods: Option<PathBuf>,
    /// For CSV: the good that prices are in; `Honey` if there is none.
    pub currency: Option<String>,
    /// Replaces the starting wallet; written as `50 Ore + 10 Coal`.
    pub wallet: Option<String>,
}

impl World {
    /// A world that comes with the library: `sicily`, `catane` or `fair`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self> {
        let source = built_in_source(name);
        Self::parse(&source.ok_or_else(|| Error::input(names::unknown("world", name, BUILT_IN.map(|(name, _)| name))))?)
    }

    /// Reads TOML, JSON or CSV, as the ending of the source's name says or, failing that, its text.
    ///
    /// # Errors
    /// If the text is not a valid world or is over a limit; the error gives the line and the likely mend.
    pub fn parse(source: &Source) -> Result<Self> {
        Self::from_sources(std::slice::from_ref(source), &ReadOptions::default())
    }

    /// Opens a world as the command line does. Each of `files` is a path, `-` or the name of a built-in world;
    /// several must all be CSV, and none means `sicily`.
    ///
    /// # Errors
    /// If a file cannot be read or is not a valid world, or the options do not fit its format.
    pub fn open(files: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let mut sources = files.iter().map(|file| find(file.as_ref())).collect::<Result<Vec<_>>>()?;
        if sources.is_empty() {
            sources.extend(built_in_source(BUILT_IN[0].0));
        }
        let world = Self::from_sources(&sources, options)?;
        match &options.wallet {
            Some(wallet) => world.with_wallet(wallet),
            None => Ok(world),
        }
    }

    fn from_sources(sources: &[Source], options: &ReadOptions) -> Result<Self> {
        let Some(source) = sources.iter().find(|source| !is_table(source)) else {
            let goods = options.goods.as_ref().map(Source::read).transpose()?;
            return sheet::read(sources, goods.as_ref(), options.currency.as_deref());
        };
        if sources.len() > 1 {
            return Err(source.error("only CSV files can be joined into one world: give this one alone"));
        }
        let world = document::from_node(source, &input::document::parse(source)?)?;
        let currency = &world.good(world.currency).name;
        if options.goods.is_some() || options.currency.as_ref().is_some_and(|asked| !names::same(asked, currency)) {
            return Err(source.error("--goods and --currency are for CSV worlds: this one states its own"));
        }
        Ok(world)
    }
}

fn built_in_source(name: &str) -> Option<Source> {
    let (name, text) = BUILT_IN.into_iter().find(|(known, _)| names::same(known, name))?;
    Some(Source::new(format!("{name}.toml"), text))
}

/// A file wins over a built-in world of its name.
fn find(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy();
    if let Some(source) = built_in_source(&name).filter(|_| !path.is_file()) {
        return Ok(source);
    }
    if name != "-" && !name.contains(['.', '/', '\\']) && !path.exists() {
        let cause = names::unknown("world", &name, BUILT_IN.map(|(name, _)| name));
        return Err(Error::input(format!("{cause} (and there is no such file)")));
    }
    Source::read(path)
}

fn is_table(source: &Source) -> bool {
    match &*source.extension() {
        "csv" | "tsv" => true,
        "toml" | "json" => false,
        _ => {
            let mut lines = source.text().lines().map(str::trim).filter(|line| !line.starts_with('#'));
            let first = lines.find(|line| !line.is_empty()).unwrap_or("");
            !(first.starts_with(['{', '[']) || first.contains('=') && !first.starts_with("sep="))
        }
    }
}
