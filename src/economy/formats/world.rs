//! Worlds of the market game, in TOML or JSON, with every exchange within reach.

use super::Input;
use super::document::{self, Trades};
use crate::economy::draft::{Draft, FileRead, MOST_TRADES};
use crate::input::document::{Fields, Node, parse_within};
use crate::input::names;
use crate::{Control, Diagnostic, Place, Result, Source};

pub(crate) const WORLD_KEYS: &[&str] = &["name", "currency", "start", "wallet", "catalysts", "goods", "exchanges"];
pub(crate) const GOOD_KEYS: &[&str] = &["name", "value", "supply", "free"];
pub(crate) const EXCHANGE_KEYS: &[&str] = &["name", "trades"];
pub(crate) const TRADE_KEYS: &[&str] = &["name", "give", "get", "to", "intended"];
pub(crate) const DEFAULT_CURRENCY: &str = "Honey";

pub(super) fn may_be(text: &str) -> bool {
    text.contains("exchanges") && text.contains("trades")
}

/// Reads a file if it is a world, and says whether it was.
pub(super) fn read(input: &Input<'_>, source: &Source, draft: &mut Draft) -> Result<bool> {
    if !may_be(source.text()) {
        return Ok(false);
    }
    let root = parse_within(source, MOST_TRADES, input.control)?;
    let is_world = root.is_table() && root.open_fields()?.get("exchanges").is_some();
    if is_world {
        read_world(source, root.fields(WORLD_KEYS)?, draft, input.control)?;
    }
    Ok(is_world)
}

fn read_world(source: &Source, world: Fields<'_, '_>, draft: &mut Draft, control: &Control) -> Result<()> {
    let currency = world.get("currency").map_or(Ok(DEFAULT_CURRENCY), Node::text)?;
    draft.money_named(currency)?;
    let listed = read_goods(world, currency, draft)?;
    let (trades, before) = (Trades::new(source), draft.trades().len());
    let mut has_travel = false;
    for exchange in world.list("exchanges")? {
        let exchange = exchange.fields(EXCHANGE_KEYS)?;
        let venue = exchange.required("name")?.text()?.trim();
        for node in exchange.list("trades")? {
            control.check_at(draft.trades().len())?;
            let fields = node.fields(TRADE_KEYS)?;
            listed.as_ref().map_or(Ok(()), |listed| listed.check(fields))?;
            has_travel |= fields.get("to").is_some();
            let mut trade = trades.read(node, fields, draft)?;
            if trade.give.is_empty() && trade.get.is_empty() {
                continue;
            }
            let name = fields.get("name").map(Node::text).transpose()?;
            trade.venue = Some(venue.to_owned());
            trade.key = name.map_or_else(|| document::key_of(&trade, draft), |name| format!("{venue}/{name}"));
            trade.is_intended = fields.flag("intended")?;
            draft.add(trade)?;
        }
    }
    if has_travel {
        let note = Diagnostic::note("no-travel", "every exchange of this world is taken to be within reach");
        let hint = "`outwit market loops` keeps to the map";
        draft.diagnostics.push(note.with_hint(hint).at(Place::in_file(source.name())));
    }
    draft.read.push(FileRead::new(source.name(), "market world", draft.trades().len() - before));
    Ok(())
}

/// The goods that a world lists, which are then the only ones that its trades may name.
struct Listed(std::collections::BTreeMap<String, String>);

fn read_goods(world: Fields<'_, '_>, currency: &str, draft: &mut Draft) -> Result<Option<Listed>> {
    let mut listed = Listed([(names::key(currency), currency.to_owned())].into());
    for good in world.list("goods")? {
        let good = good.fields(GOOD_KEYS)?;
        let name = good.required("name")?.text()?;
        let id = draft.goods.add(name)?;
        if good.flag("free")? {
            draft.free.push(id);
        }
        listed.0.insert(names::key(name), name.to_owned());
    }
    Ok((!world.list("goods")?.is_empty()).then_some(listed))
}

impl Listed {
    fn check(&self, trade: Fields<'_, '_>) -> Result<()> {
        for side in ["give", "get"].into_iter().filter_map(|side| trade.get(side)) {
            for (good, _) in side.entries()? {
                if !self.0.contains_key(&names::key(good.text()?)) {
                    return Err(good.error(names::unknown("good", good.text()?, self.0.values().map(String::as_str))));
                }
            }
        }
        Ok(())
    }
}
