//! Writes an economy in the export format, which `formats/export.rs` reads.

use serde::Serialize;

use super::formats::export::FORMAT;
use super::model::Economy;
use super::trade::{Trade, TradeKind};
use crate::{Amounts, Diagnostic, Exact, Place};

#[derive(Serialize)]
struct Heading<'a> {
    format: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    currency: Option<&'a str>,
    gain: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    charged_rate: Option<Exact>,
    doubts: &'a [Diagnostic],
}

#[derive(Serialize)]
struct Line<'a> {
    key: &'a str,
    kind: TradeKind,
    give: Amounts<Exact>,
    get: Amounts<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Exact>,
    #[serde(flatten)]
    written: &'a Place,
}

impl Economy {
    /// The economy as JSON in the export format, a trade a line. Checking that text gives the same exploits and
    /// doubts as checking the files.
    #[must_use]
    pub fn export(&self) -> String {
        let charged = self.assumptions.charged_rate();
        let heading = json(&Heading {
            format: FORMAT,
            currency: self.reading.currency.as_deref(),
            gain: &self.reading.assumed.gain,
            charged_rate: (!charged.is_zero()).then_some(Exact(charged)),
            doubts: &self.reading.doubts,
        });
        let mut text = format!("{},\"trades\":[", heading.strip_suffix('}').unwrap_or(&heading));
        for (position, trade) in self.trades.iter().enumerate() {
            text += if position == 0 { "\n" } else { ",\n" };
            text += &json(&self.line(trade));
        }
        text + "\n]}\n"
    }

    fn line<'a>(&self, trade: &'a Trade) -> Line<'a> {
        Line {
            key: &trade.key,
            kind: trade.kind(),
            give: self.named(&trade.give),
            get: self.named(&trade.get),
            place: trade.venue.as_deref(),
            time: trade.time.clone().map(Exact),
            limit: trade.limit.clone().map(Exact),
            written: &trade.written,
        }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only text as keys")
}
