//! `outwit.toml`: the paths and options of a project, so that a bare command checks it.

use std::path::PathBuf;

use super::options::Options;
use super::trade::Rounding;
use crate::input::document::{Fields, Node, parse};
use crate::{Exact, Result, Source, input};

const FORMAT: u64 = 1;

const KEYS: &[&str] = &[
    "format",
    "paths",
    "baseline",
    "currency",
    "encoding",
    "column",
    "allow",
    "free",
    "gain",
    "ignore",
    "discount",
    "sell-bonus",
    "productivity",
    "round",
    "max-rate",
];

/// What an `outwit.toml` holds. Its keys are the names of the flags.
///
/// ```
/// use outwit::{Source, economy::Settings};
///
/// let settings = Settings::parse(&Source::new("outwit.toml", "paths = ['plugins']\ndiscount = '20%'"))?;
/// assert_eq!(settings.options.discount, Some("0.2".parse()?));
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The files, folders and archives to read, as written.
    pub paths: Vec<PathBuf>,
    /// The file of accepted exploits, as written.
    pub baseline: Option<PathBuf>,
    /// How to read them, and what to assume.
    pub options: Options,
}

impl Settings {
    /// Reads the TOML text. Every key is optional, and one value may stand for a list of one.
    ///
    /// # Errors
    /// If it is not TOML, or has an unknown key, a value of the wrong kind or a newer format; the error gives the line.
    pub fn parse(source: &Source) -> Result<Self> {
        if source.text().trim().is_empty() {
            return Ok(Self::default());
        }
        let root = parse(source)?;
        root.open_fields()?.get("format").map_or(Ok(()), |format| input::format::require(format, FORMAT))?;
        let fields = root.fields(KEYS)?;
        let text = |key| fields.get(key).map(|node| node.text().map(str::to_owned)).transpose();
        let options = Options {
            currency: text("currency")?,
            encoding: text("encoding")?,
            columns: texts(fields, "column")?,
            allow: texts(fields, "allow")?,
            free: texts(fields, "free")?,
            gain: texts(fields, "gain")?,
            ignore: texts(fields, "ignore")?,
            discount: parsed::<Exact>(fields, "discount")?,
            sell_bonus: parsed::<Exact>(fields, "sell-bonus")?,
            productivity: parsed::<Exact>(fields, "productivity")?,
            round: parsed::<Rounding>(fields, "round")?,
            max_rate: parsed::<Exact>(fields, "max-rate")?,
        };
        let paths = texts(fields, "paths")?.into_iter().map(PathBuf::from).collect();
        Ok(Self { paths, baseline: text("baseline")?.map(PathBuf::from), options })
    }
}

fn texts(fields: Fields<'_, '_>, key: &str) -> Result<Vec<String>> {
    let items = match fields.get(key) {
        Some(one) if !one.is_list() => std::slice::from_ref(one),
        _ => fields.list(key)?,
    };
    items.iter().map(|item| item.text().map(str::to_owned)).collect()
}

fn parsed<T: std::str::FromStr<Err = crate::Error>>(fields: Fields<'_, '_>, key: &str) -> Result<Option<T>> {
    let parse = |node: &Node<'_>| node.digits()?.parse().map_err(|error: crate::Error| node.error(error.cause()));
    fields.get(key).map(parse).transpose()
}
