//! Adds what the tables say to an economy's draft.

use dashu_ratio::RBig;
use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::entry::{Amount, Entry, Good};
use super::usage::Usage;
use super::{Purpose, Request, files, read_tables};
use crate::economy::TradeKind;
use crate::economy::bag::Bag;
use crate::economy::draft::{Draft, MOST_TRADES};
use crate::economy::formats::Input;
use crate::economy::goods::{GoodId, Goods};
use crate::economy::trade::{Productivity, Trade, WrittenPrice};
use crate::{Control, Exact, Result};

/// The reader of CSV files and workbooks.
pub(in crate::economy::formats) fn read(input: &Input<'_>, draft: &mut Draft) -> Result<()> {
    let books = files::books(input, draft)?;
    if books.is_empty() && input.options.columns.is_empty() {
        return Ok(());
    }
    let known = known_goods(draft);
    let request = Request {
        purpose: Purpose::Economy,
        currency: draft.currency.as_deref(),
        columns: &input.options.columns,
        known: &known,
        has_prices: draft.trades().iter().any(|trade| !trade.paid().is_zero() || !trade.received().is_zero()),
        most_entries: MOST_TRADES,
        most_trades: MOST_TRADES,
        control: input.control,
    };
    let tables = read_tables(&books, &request)?;
    drop(books);
    if let Some(currency) = &tables.currency {
        draft.money_named(currency)?;
    }
    for (plural, singular) in &tables.plurals {
        let (singular, plural) = (draft.goods.add(singular)?, draft.goods.add(plural)?);
        if plural == GoodId::MONEY {
            draft.goods.join(singular, plural);
        } else {
            draft.goods.join(plural, singular);
        }
    }
    let mut trades = Vec::with_capacity(tables.entries.len());
    for (done, entry) in tables.entries.into_iter().enumerate() {
        input.control.check_at(done)?;
        trades.extend(trade(entry, &mut draft.goods)?);
    }
    drop_repeats(&mut trades, input.control)?;
    tell_apart(&mut trades, &draft.goods, input.control)?;
    draft.diagnostics.extend(tables.diagnostics);
    let mut counts = HashMap::<&str, usize>::default();
    for trade in &trades {
        *counts.entry(trade.written.file()).or_default() += 1;
    }
    for mut file in tables.files {
        file.trades = counts.get(&*file.file).copied().unwrap_or(0);
        draft.read.push(file);
    }
    trades.into_iter().try_for_each(|trade| draft.add(trade))
}

/// The goods of the files that were read before, and how their trades use them.
fn known_goods(draft: &Draft) -> Vec<Usage> {
    let goods = &draft.goods;
    let mut usages: HashMap<GoodId, Usage> = goods.ids().map(|good| (good, Usage::known(goods.name(good)))).collect();
    for trade in draft.trades() {
        let is_priced = matches!(trade.kind(), TradeKind::Purchase | TradeKind::Sale);
        for (good, is_received) in
            trade.give.goods().map(|good| (good, false)).chain(trade.get.goods().map(|good| (good, true)))
        {
            usages.entry(goods.resolve(good)).and_modify(|usage| usage.record(is_priced, is_received));
        }
    }
    goods.ids().filter(|&good| good != GoodId::MONEY).filter_map(|good| usages.remove(&good)).collect()
}

/// `None` for a road, and for a sale that pays nothing.
fn trade(entry: Entry, goods: &mut Goods) -> Result<Option<Trade>> {
    let mut money = Vec::new();
    let mut bag = |side: Vec<Amount>| -> Result<Bag> {
        let mut amounts = Vec::new();
        for Amount { good, quantity, written, .. } in side {
            let good = match good {
                Good::Money => GoodId::MONEY,
                Good::Named(name) => goods.add(&name).map_err(|error| error.in_place(entry.place.clone()))?,
            };
            money.extend((good == GoodId::MONEY).then_some(written));
            amounts.push((good, quantity));
        }
        Ok(amounts.into_iter().collect())
    };
    // A row that asks `0 Gold` is a purchase, and no source.
    let asks_money = entry.give.iter().any(|amount| amount.good == Good::Money);
    let (give, get) = (bag(entry.give)?, bag(entry.get)?);
    if get.is_empty() && (give.is_empty() || entry.kind == Some(TradeKind::Sale)) {
        return Ok(None);
    }
    let mut trade = Trade::new("", give, get, entry.place);
    trade.stated_kind = entry.kind.or((asks_money && trade.give.is_empty()).then_some(TradeKind::Purchase));
    trade.venue = entry.venue;
    trade.time = entry.time.map(|time| *time);
    trade.limit = entry.limit.map(|limit| *limit);
    trade.rounding = entry.rounding;
    trade.is_intended = entry.is_intended;
    match trade.kind() {
        TradeKind::Purchase | TradeKind::Sale if !money.is_empty() => trade.price = Some(price(&trade, money)),
        TradeKind::Recipe if trade.received().is_zero() => {
            // What a recipe hands back, such as its tool, is not multiplied.
            let boosted = trade.change().into_iter().filter(|(_, amount)| *amount > RBig::ZERO).collect();
            trade.productivity = Some(Box::new(Productivity { boosted, most: None }));
        }
        _ => {}
    }
    trade.key = key(&trade, entry.kind, &entry.name, goods);
    Ok(Some(trade))
}

/// The number that the money was written as or, for a sum such as `9s 99c`, one that cannot be rewritten.
fn price(trade: &Trade, mut money: Vec<Option<Box<WrittenPrice>>>) -> Box<WrittenPrice> {
    if let (Some(Some(written)), true) = (money.pop(), money.is_empty()) {
        return written;
    }
    let value = if trade.kind() == TradeKind::Purchase {
        trade.paid() - trade.received()
    } else {
        trade.received() - trade.paid()
    };
    let decimals = crate::input::exact::decimals(&value).unwrap_or(2);
    let place = trade.written.clone();
    Box::new(WrittenPrice { place, span: None, value, decimals, decimal_mark: '.', money_per_unit: RBig::ONE })
}

/// The goods of a bag but money, in an order that no other row can change.
fn names(bag: &Bag, goods: &Goods) -> String {
    let mut names: Vec<&str> = bag.goods().filter(|&good| good != GoodId::MONEY).map(|good| goods.name(good)).collect();
    names.sort_unstable();
    names.join(" + ")
}

fn key(trade: &Trade, stated: Option<TradeKind>, name: &str, goods: &Goods) -> String {
    let (taken, made) = (names(&trade.give, goods), names(&trade.get, goods));
    let shop = trade.venue.as_ref().map(|shop| format!("{shop}/")).unwrap_or_default();
    let item = |own: String| if own.is_empty() { name.to_owned() } else { own };
    match (stated, trade.kind()) {
        (Some(TradeKind::Purchase), _) => format!("buy {shop}{}", item(made)),
        (Some(TradeKind::Sale), _) => format!("sell {shop}{}", item(taken)),
        _ if !name.is_empty() => name.to_owned(),
        (_, TradeKind::Purchase) if taken.is_empty() && !made.is_empty() => format!("buy {shop}{made}"),
        (_, TradeKind::Sale) if made.is_empty() && !taken.is_empty() => format!("sell {shop}{taken}"),
        _ if made.is_empty() => format!("use {}", if taken.is_empty() { "money" } else { &taken }),
        _ => format!("make {made}"),
    }
}

/// Rows that are identical count once.
fn drop_repeats(trades: &mut Vec<Trade>, control: &Control) -> Result<()> {
    let mut seen = HashSet::with_capacity(trades.len());
    let is_new = trades.iter().enumerate().map(|(done, trade)| {
        control.check_at(done)?;
        let terms = (&trade.venue, &trade.time, &trade.limit, trade.rounding, trade.is_intended);
        Ok(seen.insert((&trade.key, &trade.give, &trade.get, terms)))
    });
    let mut is_new = is_new.collect::<Result<Vec<_>>>()?.into_iter();
    trades.retain(|_| is_new.next().unwrap_or(true));
    Ok(())
}

/// Adds to the keys that several trades share what sets those apart: first their goods, then their place and lot.
fn tell_apart(trades: &mut [Trade], goods: &Goods, control: &Control) -> Result<()> {
    let by_goods = |trade: &Trade| {
        let (taken, made) = (names(&trade.give, goods), names(&trade.get, goods));
        let part = |word: &str, names: String| {
            if names.is_empty() || trade.key.ends_with(&names) { String::new() } else { format!(" {word} {names}") }
        };
        part("from", taken) + &part("for", made)
    };
    let by_venue = |trade: &Trade| {
        trade
            .venue
            .as_ref()
            .filter(|&venue| !trade.key.contains(venue))
            .map(|venue| format!(" at {venue}"))
            .unwrap_or_default()
    };
    let by_lot = |trade: &Trade| {
        let side = if trade.kind() == TradeKind::Sale { &trade.give } else { &trade.get };
        let lot = side.iter().find(|&(good, amount)| good != GoodId::MONEY && !amount.is_one());
        lot.map(|(_, lot)| format!(" x{}", Exact(lot.clone()))).unwrap_or_default()
    };
    let details: [&dyn Fn(&Trade) -> String; 3] = [&by_goods, &by_venue, &by_lot];
    for detail in details {
        let mut counts = HashMap::<&str, usize>::with_capacity(trades.len());
        for (done, trade) in trades.iter().enumerate() {
            control.check_at(done)?;
            *counts.entry(&trade.key).or_default() += 1;
        }
        if counts.len() == trades.len() {
            break;
        }
        let shared: Vec<usize> = (0..trades.len()).filter(|&at| counts[&*trades[at].key] > 1).collect();
        for at in shared {
            let detail = detail(&trades[at]);
            trades[at].key.push_str(&detail);
        }
    }
    Ok(())
}
