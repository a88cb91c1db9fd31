//! The export format: what `economy export` writes, and the way in for any game that has a script.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Input;
use super::document::{self, Trades};
use crate::economy::draft::{DEFAULT_CURRENCY, Draft, FileRead};
use crate::economy::trade::{Trade, TradeKind};
use crate::input::document::{Fields, Node, parse, parse_json};
use crate::input::files::File;
use crate::input::{self, names};
use crate::{Control, Diagnostic, Place, Result, Severity, Source};

pub(crate) const FORMAT: u64 = 1;

const TRADE_KEYS: &[&str] = &["key", "kind", "give", "get", "place", "time", "limit", "file", "line", "cell"];
const DOUBT_KEYS: &[&str] = &["code", "severity", "name", "message", "hint", "file", "line", "cell"];
const KINDS: [(&str, TradeKind); 4] = [
    ("purchase", TradeKind::Purchase),
    ("sale", TradeKind::Sale),
    ("recipe", TradeKind::Recipe),
    ("as", TradeKind::As),
];

/// The top level, with each part left as text, so that only one trade's tree is in memory at a time.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts<'a> {
    #[serde(rename = "format")]
    _format: Option<&'a RawValue>,
    currency: Option<&'a RawValue>,
    charged_rate: Option<&'a RawValue>,
    #[serde(default)]
    gain: Vec<&'a RawValue>,
    doubts: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    trades: Vec<&'a RawValue>,
}

impl Parts<'_> {
    /// outwit always writes the list of doubts, which a game's script has no reason to.
    fn is_from_outwit(&self) -> bool {
        self.doubts.is_some()
    }
}

/// What tells an export from other JSON, and an old one from a new one.
#[derive(Deserialize)]
struct Shape<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    trades: Option<&'a RawValue>,
}

fn has_key(text: &str, key: &str) -> bool {
    text.contains(&format!("\"{key}\""))
}

fn has_amounts(text: &str) -> bool {
    has_key(text, "give") && has_key(text, "get")
}

pub(super) fn may_be(text: &str) -> bool {
    let has_trades = || has_key(text, "trades") && ["format", "give", "get"].into_iter().any(|key| has_key(text, key));
    text.trim_start().starts_with('{') && (has_trades() || has_amounts(text))
}

/// Reads a file if it is an export.
pub(super) fn read(input: &Input<'_>, source: &Source, draft: &mut Draft) -> Result<()> {
    if !may_be(source.text()) {
        return Ok(());
    }
    input.control.check()?;
    let shape: Shape<'_> = top_level(source)?;
    let lists_trades = shape.trades.is_some_and(|trades| trades.get().starts_with('['));
    // One whose key `trades` is misspelt goes on, to be refused for that.
    if !(lists_trades || shape.format.is_some() && has_amounts(source.text())) {
        return Ok(());
    }
    if let Some(format) = shape.format {
        input::format::require(&parse_json(source, format.get())?, FORMAT)?;
    }
    input.control.check()?;
    let parts = top_level(source)?;
    if !is_a_copy(input, source, &parts)? {
        return read_parts(source, &parts, draft, input.control);
    }
    let note =
        Diagnostic::note("skipped-export", "this is an export of files that lie beside it, so it is passed over");
    draft.diagnostics.push(note.at(Place::in_file(source.name())));
    Ok(())
}

/// Whether outwit wrote it, and it was found in a folder with the files that it was made from, which may have changed.
fn is_a_copy(input: &Input<'_>, source: &Source, parts: &Parts<'_>) -> Result<bool> {
    let is_named = input.files().any(|file| file.is_named() && file.name() == source.name());
    if is_named || !parts.is_from_outwit() {
        return Ok(false);
    }
    let others: HashSet<&str> = input.files().map(File::name).filter(|&name| name != source.name()).collect();
    for (done, raw) in parts.trades.iter().enumerate() {
        input.control.check_at(done)?;
        let origin = text(parse_json(source, raw.get())?.fields(TRADE_KEYS)?, "file")?.unwrap_or_default();
        let archive = origin.split("!/").next().unwrap_or_default();
        if !others.contains(&*origin) && !others.contains(archive) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn top_level<'a, T: Deserialize<'a>>(source: &'a Source) -> Result<T> {
    serde_json::from_str(source.text()).map_err(|error| match parse(source) {
        Err(syntax) if !error.is_data() => syntax,
        _ => source.error_on_line(error.line(), format!("not an export: {error}")),
    })
}

fn read_parts(source: &Source, parts: &Parts<'_>, draft: &mut Draft, control: &Control) -> Result<()> {
    let tree = |raw| parse_json(source, RawValue::get(raw));
    if let Some(currency) = parts.currency {
        draft.money_named(tree(currency)?.text()?)?;
    } else if !parts.is_from_outwit() && has_key(source.text(), DEFAULT_CURRENCY) {
        draft.money_named(DEFAULT_CURRENCY)?;
    }
    if let Some(rate) = parts.charged_rate {
        draft.charged_rate = document::amount(&tree(rate)?)?;
    }
    let trades = Trades::new(source);
    for (done, &raw) in parts.trades.iter().enumerate() {
        control.check_at(done)?;
        let trade = read_trade(&trades, &tree(raw)?, draft)?;
        draft.add_exported(trade)?;
    }
    for &raw in &parts.gain {
        let name = tree(raw)?;
        // A slip here would make any economy clean. outwit's own may name a good whose trades were all ignored.
        let good = if parts.is_from_outwit() { draft.goods.add(name.text()?) } else { draft.goods.find(name.text()?) };
        let good = good.map_err(|error| name.error(error.cause()))?;
        draft.gain.push(good);
    }
    for &raw in parts.doubts.iter().flatten() {
        draft.diagnostics.push(read_doubt(&tree(raw)?)?);
    }
    draft.read.push(FileRead::new(source.name(), "outwit export", parts.trades.len()));
    Ok(())
}

fn read_trade(trades: &Trades<'_>, node: &Node<'_>, draft: &mut Draft) -> Result<Trade> {
    let fields = node.fields(TRADE_KEYS)?;
    if fields.get("give").is_none() && fields.get("get").is_none() {
        return Err(node.error("a trade needs \"give\" or \"get\""));
    }
    let mut trade = trades.read(node, fields, draft)?;
    if let Some(kind) = fields.get("kind") {
        trade.stated_kind = Some(names::choose("kind", kind.text()?, &KINDS).map_err(|cause| kind.error(cause))?);
    }
    trade.venue = text(fields, "place")?;
    trade.key = text(fields, "key")?.unwrap_or_else(|| document::key_of(&trade, draft));
    trade.time = fields.get("time").map(document::amount).transpose()?;
    trade.limit = fields.get("limit").map(document::amount).transpose()?;
    if let Some(place) = read_place(fields)? {
        trade.written = place;
    }
    Ok(trade)
}

fn read_doubt(node: &Node<'_>) -> Result<Diagnostic> {
    let fields = node.fields(DOUBT_KEYS)?;
    let doubt = Diagnostic::new(Severity::Doubt, fields.required("code")?.text()?, fields.required("message")?.text()?);
    Ok(Diagnostic { name: text(fields, "name")?, hint: text(fields, "hint")?, place: read_place(fields)?, ..doubt })
}

fn read_place(fields: Fields<'_, '_>) -> Result<Option<Place>> {
    let Some(file) = fields.get("file") else { return Ok(None) };
    let mut place = Place::in_file(file.text()?);
    if let Some(line) = fields.get("line") {
        place = place.on_line(usize::try_from(line.whole(u32::MAX.into())?).unwrap_or(usize::MAX));
    }
    if let Some(cell) = fields.get("cell") {
        place = place.in_cell(cell.text()?);
    }
    Ok(Some(place))
}

fn text(fields: Fields<'_, '_>, key: &str) -> Result<Option<String>> {
    Ok(fields.get(key).map(Node::text).transpose()?.map(str::to_owned))
}
