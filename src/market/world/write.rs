//! Writes a world as TOML, JSON or CSV.

use std::fmt::Write;
use std::path::Path;

use serde::{Serialize, Serializer};

use super::{ExchangeId, Trade, World, held, sheet};
use crate::input::diagnostic::as_warnings;
use crate::market::Amounts;
use crate::{Diagnostic, Error, Result};

/// A way to write a world down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people to edit.
    Toml,
    /// For programs.
    Json,
    /// For spreadsheets: the trades alone, a row each.
    Csv,
}

impl Format {
    /// The format that the ending of a file's name stands for.
    ///
    /// # Errors
    /// If it is none of `.toml`, `.json` and `.csv`.
    pub fn of(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("toml") => Ok(Self::Toml),
            Some("json") => Ok(Self::Json),
            Some("csv") => Ok(Self::Csv),
            _ => Err(Error::input(format!(
                "cannot tell the format of {}: end it in .toml, .json or .csv",
                path.display()
            ))),
        }
    }
}

#[derive(Serialize)]
struct WorldForm<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    currency: &'a str,
    start: &'a str,
    wallet: Amounts,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    catalysts: bool,
    goods: Vec<GoodForm<'a>>,
    exchanges: Vec<ExchangeForm<'a>>,
}

#[derive(Serialize)]
struct GoodForm<'a> {
    name: &'a str,
    value: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    supply: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    free: bool,
}

#[derive(Serialize)]
struct ExchangeForm<'a> {
    name: &'a str,
    trades: Vec<TradeForm<'a>>,
}

#[derive(Serialize)]
struct TradeForm<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    give: Amounts,
    get: Amounts,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    intended: bool,
}

/// The schema of world files, with its goods listed and every amount whole.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.form().serialize(serializer)
    }
}

impl World {
    /// The text of a file that [`World::parse`] reads as the same world, but for its [`losses`](Self::losses).
    #[must_use]
    pub fn to_text(&self, format: Format) -> String {
        match format {
            Format::Toml => self.form().to_toml(),
            Format::Json => serde_json::to_string_pretty(self).unwrap_or_default() + "\n",
            Format::Csv => sheet::write::trades(self),
        }
    }

    /// The table of goods that goes with [`Format::Csv`], for [`ReadOptions::goods`](super::ReadOptions::goods).
    #[must_use]
    pub fn goods_to_csv(&self) -> String {
        sheet::write::goods(self)
    }

    /// What a file of this format would not say, each with what to do about it. `with_goods` tells whether
    /// [`Self::goods_to_csv`] is kept beside it.
    #[must_use]
    pub fn losses(&self, format: Format, with_goods: bool) -> Vec<String> {
        let mut losses = if format == Format::Csv { sheet::write::losses(self, with_goods) } else { Vec::new() };
        if self.trades().any(|(_, trade)| trade.scale() > 1) {
            let message = "trades with decimals are written multiplied up to whole numbers, as they are played";
            losses.push(Diagnostic::note("scaled", message));
        }
        as_warnings(&losses)
    }

    fn form<'a>(&'a self) -> WorldForm<'a> {
        let trade = |at: ExchangeId, trade: &'a Trade| TradeForm {
            name: trade.name(),
            give: Amounts::of(self, trade.give().iter().copied()),
            get: Amounts::of(self, trade.get().iter().copied()),
            to: (trade.to() != at).then(|| &*self.exchange(trade.to()).name),
            intended: trade.is_intended(),
        };
        let exchange = |at| ExchangeForm {
            name: &self.exchange(at).name,
            trades: self.exchange(at).trades.iter().map(|offered| trade(at, offered)).collect(),
        };
        let good = |good: &'a super::Good| GoodForm {
            name: &good.name,
            value: good.value,
            supply: good.supply,
            free: good.free,
        };
        WorldForm {
            name: self.name(),
            currency: &self.good(self.currency).name,
            start: &self.exchange(self.start).name,
            wallet: Amounts::of(self, held(&self.wallet)),
            catalysts: self.trades().any(|(_, trade)| trade.has_catalyst()),
            goods: self.goods.iter().map(good).collect(),
            exchanges: self.exchange_ids().map(exchange).collect(),
        }
    }
}

impl WorldForm<'_> {
    /// A good or a trade a line, as people write it; the serialiser alone would give each a section.
    fn to_toml(&self) -> String {
        let mut text = String::new();
        let mut set = |key: &str, value: String| writeln!(text, "{key} = {value}").unwrap_or_default();
        if let Some(name) = self.name {
            set("name", inline(&name));
        }
        set("currency", inline(&self.currency));
        set("start", inline(&self.start));
        set("wallet", inline(&self.wallet));
        if self.catalysts {
            set("catalysts", inline(&true));
        }
        set("goods", lines(&self.goods));
        for exchange in &self.exchanges {
            set("\n[[exchanges]]\nname", inline(&exchange.name));
            set("trades", lines(&exchange.trades));
        }
        text
    }
}

fn inline(value: &impl Serialize) -> String {
    let mut text = String::new();
    // Names and whole numbers up to the ceiling always have a TOML form.
    let _ = value.serialize(toml::ser::ValueSerializer::new(&mut text));
    text
}

fn lines(items: &[impl Serialize]) -> String {
    items.iter().fold("[\n".to_owned(), |text, item| text + "  " + &inline(item) + ",\n") + "]"
}
