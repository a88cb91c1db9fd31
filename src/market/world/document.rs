//! Reads a world from TOML or JSON.

use std::sync::Arc;

use super::builder::{Builder, Draft};
use super::{CEILING, Good, GoodId, Origin, World};
use crate::economy::formats::world::{DEFAULT_CURRENCY, EXCHANGE_KEYS, GOOD_KEYS, TRADE_KEYS, WORLD_KEYS};
use crate::input::document::{Fields, Node};
use crate::{Control, Result, Source};

/// The world that a node of this source describes.
pub(crate) fn from_node(source: &Source, root: &Node<'_>, control: &Control) -> Result<World> {
    let world = root.fields(WORLD_KEYS)?;
    let mut builder = read_goods(source, world)?;
    builder.name = world.get("name").map(Node::text).transpose()?.map(str::to_owned);
    builder.catalysts = world.flag("catalysts")?;

    let mut exchanges = Vec::new();
    for exchange in world.required("exchanges")?.list()? {
        let exchange = exchange.fields(EXCHANGE_KEYS)?;
        let id = named(exchange.required("name")?, |name| builder.add_exchange(name))?;
        exchanges.push((id, exchange.list("trades")?));
    }
    let (file, line_of) = (Arc::<str>::from(source.name()), source.line_finder());
    for (exchange, trades) in exchanges {
        for (done, node) in trades.iter().enumerate() {
            control.check_at(done)?;
            let trade = node.fields(TRADE_KEYS)?;
            let draft = Draft {
                name: trade.get("name").map(Node::text).transpose()?.map(str::to_owned),
                give: read_amounts(&mut builder, trade.get("give"), Node::decimal)?,
                get: read_amounts(&mut builder, trade.get("get"), Node::decimal)?,
                to: trade.get("to").map(|to| named(to, |name| builder.exchange(name))).transpose()?,
                intended: trade.flag("intended")?,
                origin: Some(Origin { file: file.clone(), line: line_of(node.offset()) }),
            };
            builder.add_trade(exchange, draft).map_err(|cause| node.error(cause))?;
        }
    }

    // A good that only the wallet names is a slip, not a new good.
    builder.open_goods = false;
    if let Some(wallet) = world.get("wallet") {
        builder.wallet = Some(read_amounts(&mut builder, Some(wallet), |amount| amount.whole(CEILING))?);
    }
    builder.start = world.get("start").map(|start| named(start, |name| builder.exchange(name))).transpose()?;
    builder.finish().map_err(|cause| source.error(cause))
}

/// Hands a name to the builder, and gives its complaint the name's place.
fn named<T>(node: &Node<'_>, take: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
    take(node.text()?).map_err(|cause| node.error(cause))
}

fn read_goods(source: &Source, world: Fields<'_, '_>) -> Result<Builder> {
    let mut goods = Vec::new();
    for node in world.list("goods")? {
        let fields = node.fields(GOOD_KEYS)?;
        let number = |key| fields.get(key).map(|number| number.whole(CEILING)).transpose();
        let good = Good {
            value: number("value")?.unwrap_or(1),
            supply: number("supply")?,
            free: fields.flag("free")?,
            ..Good::named(fields.required("name")?.text()?)
        };
        goods.push((node, good));
    }
    let start = |currency: &str| Builder::new(currency, goods.iter().map(|(_, good)| &*good.name));
    let mut builder = match world.get("currency") {
        Some(currency) => named(currency, start)?,
        None => start(DEFAULT_CURRENCY).map_err(|cause| source.error(cause))?,
    };
    builder.open_goods = goods.is_empty();
    for (node, good) in goods {
        builder.add_good(good).map_err(|cause| node.error(cause))?;
    }
    Ok(builder)
}

fn read_amounts<'a, T>(
    builder: &mut Builder,
    table: Option<&Node<'a>>,
    number: impl Fn(&Node<'a>) -> Result<T>,
) -> Result<Vec<(GoodId, T)>> {
    let entries = table.map_or(Ok(&[][..]), Node::entries)?;
    let amounts = entries.iter().map(|(key, amount)| Ok((named(key, |name| builder.good(name))?, number(amount)?)));
    let amounts = amounts.collect::<Result<Vec<_>>>()?;
    if amounts.len() > 1 {
        let mut order: Vec<usize> = (0..amounts.len()).collect();
        order.sort_by_key(|&entry| amounts[entry].0);
        if let Some(pair) = order.windows(2).find(|pair| amounts[pair[0]].0 == amounts[pair[1]].0) {
            let key = &entries[pair[1]].0;
            return Err(key.error(format!("the good \"{}\" is named twice here: keep one", key.text()?)));
        }
    }
    Ok(amounts)
}
