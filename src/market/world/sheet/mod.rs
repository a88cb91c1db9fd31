//! Worlds as designers keep them: tables of recipes, price lists and a table of goods.

mod cell;
mod layout;
mod numbers;
mod swallowed;
pub(super) mod write;

use std::sync::Arc;

use self::layout::{Kind, Layout};
use self::numbers::Notation;
use super::builder::{Builder, DEFAULT_CURRENCY, Draft};
use super::{CEILING, ExchangeId, Good, GoodId, Origin, World};
use crate::input::names;
use crate::input::number::Decimal;
use crate::input::table::{Row, Table};
use crate::{Diagnostic, Error, Place, Result, Source};

/// The exchange of rows that name none.
const DEFAULT_EXCHANGE: &str = "Market";

/// Up to this many shops get a road from each to each; more are joined through the first.
const MOST_FULLY_JOINED: usize = 32;

/// The goods and whole amounts of a text such as `50 Ore + 10 Coal`.
pub(super) fn whole_amounts(text: &str) -> Result<Vec<(&str, u64)>, String> {
    let whole = |quantity: Option<&str>| quantity.map_or(Ok(1), |digits| Notation::default().whole(digits, CEILING));
    cell::terms(text)?.into_iter().map(|term| Ok((term.name, whole(term.quantity)?))).collect()
}

/// One world from several tables.
pub(super) fn read(sources: &[Source], goods: Option<&Source>, currency: Option<&str>) -> Result<World> {
    let sheets = sources.iter().map(Sheet::read).collect::<Result<Vec<_>>>()?;
    let currency_name = currency.unwrap_or(DEFAULT_CURRENCY);
    let mut builder = start(goods, currency_name)?;
    let listed = builder.goods().len();
    (builder.catalysts, builder.open_goods) = (true, true);
    let money = builder.good(currency_name).map_err(Error::input)?;

    for sheet in &sheets {
        sheet.each_row(|row| builder.open_exchange(sheet.exchange(row)).map(drop))?;
    }
    let mut mapped = vec![false; builder.exchanges().len()];
    let (mut recipes_name_money, mut zero_price) = (false, None);
    for sheet in &sheets {
        let file = Arc::<str>::from(sheet.table.source.name());
        sheet.each_row(|row| {
            let at = builder.exchange(sheet.exchange(row))?;
            mapped[at.index()] |= sheet.layout.to.is_some();
            for mut draft in sheet.drafts(row, &mut builder, money)? {
                if let Some(to) = draft.to {
                    mapped[to.index()] = true;
                }
                if sheet.is_price_list() && draft.give.iter().all(|(_, amount)| amount.numerator == 0) {
                    zero_price.get_or_insert_with(|| Place::in_file(file.clone()).on_line(row.line));
                }
                let names_money = draft.give.iter().chain(&draft.get).any(|&(good, _)| good == money);
                recipes_name_money |= names_money && !sheet.is_price_list();
                draft.origin = Some(Origin { file: file.clone(), line: row.line });
                builder.add_trade(at, draft)?;
            }
            Ok(())
        })?;
    }
    builder.is_sheet_without_map = !mapped.contains(&true);
    join_unmapped(&mut builder, &mapped).map_err(Error::input)?;

    let mixed = sheets.iter().any(Sheet::is_price_list) && !sheets.iter().all(Sheet::is_price_list);
    if mixed && currency.is_none() && !recipes_name_money {
        let mend = "if the recipes use money under another name, give that name with --currency";
        builder.diagnostics.push(Diagnostic::doubt(
            "currency",
            format!("prices are taken to be in {DEFAULT_CURRENCY}"),
            mend,
        ));
    }
    if let Some(place) = zero_price {
        let mend = "leave the cell empty if it cannot be bought";
        let note = Diagnostic::note("zero-price", "a buying price of 0 gives the item away");
        builder.diagnostics.push(note.with_hint(mend).at(place));
    }
    let mut world = builder.finish().map_err(Error::input)?;
    if let Some(doubt) = swallowed::warning(&world, listed) {
        world.add_diagnostic(doubt);
    }
    Ok(world)
}

/// A builder that holds the goods of the table of goods, if there is one.
fn start(goods: Option<&Source>, currency: &str) -> Result<Builder> {
    const NAME: &[&str] = &["name", "good", "item"];
    let Some(source) = goods else { return Builder::new(currency, std::iter::empty()).map_err(Error::input) };
    let is_header = |names: &[String]| names.iter().any(|name| NAME.contains(&&**name));
    let table = Table::read(source, "the column name, with any of value, supply and free", is_header)?;
    let [name, value, supply, free] =
        [NAME, &["value"], &["supply"], &["free"]].map(|names| layout::column(&table, names));
    let (name, value, supply, free) = (name?, value?, supply?, free?);
    let numbers = table.rows.iter().flat_map(|row| [text(row, value), text(row, supply)]);
    let notation = Notation::of(numbers, table.separator);
    let mut builder = Builder::new(currency, table.rows.iter().map(|row| text(row, name))).map_err(Error::input)?;
    for row in &table.rows {
        let number = |column| filled(text(row, column)).map(|digits| notation.whole(digits, CEILING)).transpose();
        let mut add = || {
            let (value, supply, free) = (number(value)?.unwrap_or(1), number(supply)?, cell::flag(text(row, free))?);
            builder.add_good(Good { value, supply, free, ..Good::named(text(row, name)) })
        };
        add().map_err(|cause| table.error(row, cause))?;
    }
    Ok(builder)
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

/// The text of a cell, empty where there is no such column.
fn text<'r>(row: &'r Row, column: Option<usize>) -> &'r str {
    column.map_or("", |column| row.cell(column))
}

/// A cell that holds something other than a way of saying "none".
fn filled(cell: &str) -> Option<&str> {
    (!cell::is_blank(cell)).then_some(cell)
}

/// One table of recipes or prices.
struct Sheet<'a> {
    table: Table<'a>,
    layout: Layout,
    notation: Notation,
}

impl<'a> Sheet<'a> {
    fn read(source: &'a Source) -> Result<Self> {
        let mut table = Table::read(source, layout::WANTED, layout::is_header)?;
        if table.rows.is_empty() {
            return Err(source.error("there is no row under the header"));
        }
        let layout = Layout::of(&table)?;
        // A row that only names a shop is a heading, except on a map, where it may be a place with no trade.
        let others: Vec<usize> = (0..table.header.len()).filter(|&column| Some(column) != layout.exchange).collect();
        table.rows.retain(|row| layout.to.is_some() || others.iter().any(|&column| !row.cell(column).is_empty()));
        let notation = Notation::of(table.rows.iter().flat_map(|row| layout.numbers(row)), table.separator);
        let sheet = Self { table, layout, notation };
        if sheet.layout.to.is_some() && sheet.table.rows.iter().any(|row| !text(row, sheet.layout.exchange).is_empty())
        {
            let mend = "on a map, a trade is made in one place, so fill in this row's exchange";
            sheet.each_row(
                |row| if text(row, sheet.layout.exchange).is_empty() { Err(mend.to_owned()) } else { Ok(()) },
            )?;
        }
        Ok(sheet)
    }

    fn each_row(&self, mut take: impl FnMut(&Row) -> Result<(), String>) -> Result<()> {
        self.table.rows.iter().try_for_each(|row| take(row).map_err(|cause| self.table.error(row, cause)))
    }

    fn is_price_list(&self) -> bool {
        matches!(self.layout.kind, Kind::Prices { .. })
    }

    fn exchange<'r>(&self, row: &'r Row) -> &'r str {
        Some(text(row, self.layout.exchange)).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_EXCHANGE)
    }

    /// The trades of a row: one recipe, or a purchase and a sale.
    fn drafts(&self, row: &Row, builder: &mut Builder, money: GoodId) -> Result<Vec<Draft>, String> {
        let to =
            Some(text(row, self.layout.to)).filter(|to| !to.is_empty()).map(|to| builder.exchange(to)).transpose()?;
        let intended = cell::flag(text(row, self.layout.intended))?;
        let draft = |name: String, give, get| Draft { name: Some(name), give, get, to, intended, origin: None };
        let quantity = |digits: Option<&str>| digits.map_or(Ok(Decimal::whole(1)), |digits| self.notation.read(digits));
        match &self.layout.kind {
            Kind::Recipes { name, give, get } => {
                let mut side = |side: &layout::Side| -> Result<Vec<_>, String> {
                    let terms = side.terms(row)?.into_iter();
                    terms.map(|term| Ok((builder.good(term.name)?, quantity(term.quantity)?))).collect()
                };
                let (give, get) = (side(give)?, side(get)?);
                // A row with nothing to do is a heading, or names an exchange that has no trade.
                let is_trade = !give.is_empty() || !get.is_empty() || to.is_some();
                Ok(Vec::from_iter(is_trade.then(|| draft(text(row, *name).to_owned(), give, get))))
            }
            &Kind::Prices { item, lot, buy, sell } => {
                let (good, buy, sell) = (text(row, Some(item)), filled(text(row, buy)), filled(text(row, sell)));
                if buy.is_none() && sell.is_none() {
                    return Ok(Vec::new());
                }
                let lot = (builder.good(good)?, quantity(filled(text(row, lot)))?);
                let price = |digits| self.notation.read(digits).map(|amount| vec![(money, amount)]);
                let buy = buy.map(price).transpose()?.map(|price| draft(format!("buy {good}"), price, vec![lot]));
                let sell = sell.map(price).transpose()?.map(|price| draft(format!("sell {good}"), vec![lot], price));
                Ok(buy.into_iter().chain(sell).collect())
            }
        }
    }
}
