//! A world from tables of recipes and prices, by adding travel and whole lots to what they say.

mod goods;
pub(super) mod write;

use super::builder::{Builder, DEFAULT_CURRENCY, Draft, MOST_EXCHANGES, MOST_TRADES};
use super::{ExchangeId, GoodId, Origin, ReadOptions, World};
use crate::economy::TradeKind;
use crate::economy::formats::sheet::{self, Amount, Book, Content, Entry, Purpose, Request, Usage};
use crate::input::names;
use crate::{Diagnostic, Error, Result, Source};

/// The exchange of rows that name none.
const DEFAULT_EXCHANGE: &str = "Market";

/// Up to this many shops get a road from each to each; more are joined through the first.
const MOST_FULLY_JOINED: usize = 32;

/// One world from several files of tables, and perhaps a table of goods.
pub(super) fn read(books: &[Book], goods: Option<&Source>, options: &ReadOptions) -> Result<World> {
    let listed = goods.map(goods::Listed::read).transpose()?;
    let known: Vec<Usage> = listed.iter().flat_map(goods::Listed::names).map(Usage::known).collect();
    let request = Request {
        purpose: Purpose::World,
        currency: options.currency.as_deref(),
        columns: &options.columns,
        known: &known,
        has_prices: false,
        // A place with no trade is an entry too. The builder keeps to each limit exactly.
        most_entries: MOST_TRADES + MOST_EXCHANGES,
        most_trades: MOST_TRADES,
        control: &options.control,
    };
    let tables = sheet::read_tables(books, &request)?;
    let named = options.currency.as_deref().or(tables.currency.as_deref().filter(|name| !sheet::is_sign(name)));
    let currency = named.unwrap_or(DEFAULT_CURRENCY);
    let mut builder = match &listed {
        Some(listed) => listed.start(currency)?,
        None => Builder::new(currency, std::iter::empty()).map_err(Error::input)?,
    };
    builder.catalysts = true;
    builder.open_goods = true;
    builder.diagnostics.extend(tables.diagnostics);
    let money = builder.good(currency).map_err(Error::input)?;

    check_map(&tables.entries, books)?;
    let placed = |entry| move |cause| refusal(books, entry, cause);
    let mut runs = Vec::new();
    for run in tables.entries.chunk_by(|a, b| a.exchange == b.exchange) {
        runs.push((builder.open_exchange(exchange(&run[0])).map_err(placed(&run[0]))?, run));
    }
    let mut mapped = vec![false; builder.exchanges().len()];
    for (at, run) in runs {
        builder.reserve(at, run.len());
        for (done, entry) in run.iter().enumerate() {
            options.control.check_at(done)?;
            add(&mut builder, at, entry, money, &mut mapped).map_err(placed(entry))?;
        }
    }
    builder.is_sheet_without_map = !mapped.contains(&true);
    join_unmapped(&mut builder, &mapped).map_err(Error::input)?;
    builder.diagnostics.extend(named.is_none().then(|| unnamed_currency(&tables.entries)).flatten());
    builder.diagnostics.extend(zero_price(&tables.entries));
    builder.finish().map_err(Error::input)
}

fn exchange(entry: &Entry) -> &str {
    entry.exchange.as_deref().unwrap_or(DEFAULT_EXCHANGE)
}

/// An error about an entry, which quotes its row if that is text.
fn refusal(books: &[Book], entry: &Entry, cause: String) -> Error {
    let book = books.iter().find(|book| book.name() == entry.place.file());
    match (book.map(|book| &book.content), entry.place.line()) {
        (Some(Content::Csv(source)), Some(line)) => source.error_on_line(line, cause),
        _ => Error::input(cause).in_place(entry.place.clone()),
    }
}

/// In a file with a `to` column, either every row names its exchange or none does.
fn check_map(entries: &[Entry], books: &[Book]) -> Result<()> {
    for file in entries.chunk_by(|a, b| a.place.file() == b.place.file()) {
        let on_map = || file.iter().filter(|entry| entry.to.is_some());
        if let Some(nowhere) = on_map().find(|entry| entry.exchange.is_none())
            && on_map().any(|entry| entry.exchange.is_some())
        {
            let cause = "on a map, a trade is made in one place, so fill in this row's exchange";
            return Err(refusal(books, nowhere, cause.to_owned()));
        }
    }
    Ok(())
}

/// Adds an entry's trade, if it has one, and marks the exchanges that a `to` column speaks of.
fn add(builder: &mut Builder, at: ExchangeId, entry: &Entry, money: GoodId, mapped: &mut [bool]) -> Result<(), String> {
    let to = entry.to.as_deref().filter(|to| !to.is_empty()).map(|to| builder.exchange(to)).transpose()?;
    mapped[at.index()] |= entry.to.is_some();
    if let Some(to) = to {
        mapped[to.index()] = true;
    } else if entry.amounts().next().is_none() {
        return Ok(());
    }
    let mut side = |amounts: &[Amount]| {
        let mut side = Vec::with_capacity(amounts.len());
        for amount in amounts {
            side.push((amount.name().map_or(Ok(money), |name| builder.good(name))?, amount.quantity.clone()));
        }
        Ok::<_, String>(side)
    };
    let name = match entry.kind {
        Some(TradeKind::Purchase) => format!("buy {}", entry.name),
        Some(TradeKind::Sale) => format!("sell {}", entry.name),
        _ => entry.name.clone(),
    };
    let origin = entry.place.line().map(|line| Origin { file: entry.place.shared_file(), line });
    let (give, get) = (side(&entry.give)?, side(&entry.get)?);
    builder.add_trade(at, Draft { name: Some(name), give, get, to, intended: entry.is_intended, origin })
}

/// A doubt if there are prices and recipes, and no recipe names the default currency.
fn unnamed_currency(entries: &[Entry]) -> Option<Diagnostic> {
    let is_recipe = |entry: &&Entry| !entry.is_priced() && entry.kind != Some(TradeKind::As);
    let mut in_recipes = entries.iter().filter(is_recipe).flat_map(Entry::amounts).peekable();
    let is_money = |amount: &Amount| amount.name().is_none_or(|name| names::same(name, DEFAULT_CURRENCY));
    let is_unsure = entries.iter().any(Entry::is_priced) && in_recipes.peek().is_some() && !in_recipes.any(is_money);
    let hint = "if the recipes use money under another name, give that name with --currency";
    is_unsure.then(|| Diagnostic::doubt("currency", format!("prices are taken to be in {DEFAULT_CURRENCY}"), hint))
}

fn zero_price(entries: &[Entry]) -> Option<Diagnostic> {
    let is_free = |entry: &&Entry| entry.is_priced() && entry.give.iter().all(|amount| amount.quantity.is_zero());
    let note = Diagnostic::note("zero-price", "a buying price of 0 gives the item away");
    let place = entries.iter().find(is_free)?.place.clone();
    Some(note.with_hint("leave the cell empty if it cannot be bought").at(place))
}

/// Adds plain travel, so that shops which no `to` column speaks of are within free reach.
fn join_unmapped(builder: &mut Builder, mapped: &[bool]) -> Result<(), String> {
    let mut shops: Vec<ExchangeId> = (0..mapped.len()).filter(|&shop| !mapped[shop]).map(ExchangeId::new).collect();
    let name = |builder: &Builder, shop: ExchangeId| builder.exchanges()[shop.index()].name.clone();
    if let Some(first) = mapped.iter().position(|&mapped| mapped).map(ExchangeId::new) {
        builder.start = Some(first);
        if !shops.is_empty() {
            let (shops, first) = (names::listed(shops.iter().map(|&shop| name(builder, shop))), name(builder, first));
            let message = format!("no `to` column speaks of {shops}: taken to be within free reach of {first}");
            builder.diagnostics.push(Diagnostic::note("off-the-map", message));
        }
        shops.insert(0, first);
    }
    for (position, &from) in shops.iter().enumerate() {
        let reach = if position == 0 || shops.len() <= MOST_FULLY_JOINED { &shops[..] } else { &shops[..1] };
        for &to in reach.iter().filter(|&&to| to != from) {
            let name = Some(format!("go to {}", name(builder, to)));
            builder.add_trade(from, Draft { name, to: Some(to), ..Draft::default() })?;
        }
    }
    Ok(())
}
