//! `outwit.toml`: the paths and options of a project, so that a bare command checks it.

use std::path::PathBuf;

use toml::Value;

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

    /// The text that [`Settings::parse`] reads as these settings.
    pub(crate) fn to_toml(&self) -> String {
        let lines = self.entries().into_iter().map(|(key, value)| format!("{key} = {value}\n"));
        format!("format = {FORMAT}\n{}", lines.collect::<String>())
    }

    /// The keys that are set, with their values.
    pub(crate) fn entries(&self) -> Vec<(&'static str, Value)> {
        let Options {
            currency,
            encoding,
            columns,
            allow,
            free,
            gain,
            ignore,
            discount,
            sell_bonus,
            productivity,
            round,
            max_rate,
        } = &self.options;
        let list = |texts: &[String]| (!texts.is_empty()).then(|| Value::from(texts.to_vec()));
        let number = |number: &Option<Exact>| number.as_ref().map(|number| Value::from(number.to_string()));
        let paths: Vec<String> = self.paths.iter().map(|path| path.display().to_string()).collect();
        let entries = [
            ("paths", list(&paths)),
            ("baseline", self.baseline.as_ref().map(|path| Value::from(path.display().to_string()))),
            ("currency", currency.clone().map(Value::from)),
            ("encoding", encoding.clone().map(Value::from)),
            ("column", list(columns)),
            ("allow", list(allow)),
            ("free", list(free)),
            ("gain", list(gain)),
            ("ignore", list(ignore)),
            ("discount", number(discount)),
            ("sell-bonus", number(sell_bonus)),
            ("productivity", number(productivity)),
            ("round", Value::try_from(round).ok()),
            ("max-rate", number(max_rate)),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_read_back_as_they_were_written() {
        let every_key = r#"
            paths = ["a b", "c\"d"]
            baseline = "accepted.toml"
            currency = "Gold"
            encoding = "utf-8"
            column = "Haggle=bonus"
            allow = ["odd-name:Fe", "unjoined"]
            free = "Water"
            gain = "Gold"
            ignore = "sell *"
            discount = "12.5%"
            sell-bonus = "1/3"
            productivity = 0.4
            round = "down"
            max-rate = 7"#;
        for text in [every_key, ""] {
            let settings = Settings::parse(&Source::new("outwit.toml", text)).unwrap();
            assert_eq!(Settings::parse(&Source::new("outwit.toml", settings.to_toml())).unwrap(), settings);
        }
    }
}
