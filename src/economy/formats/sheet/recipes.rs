//! The recipes of a table.

use foldhash::HashSet;

use super::cell::Term;
use super::entry::{Amount, Entry, Good, Naming};
use super::price::{self, Price};
use super::role::Role;
use super::table::{Column, Side};
use super::values::{At, Pick, Value, Values, fault};
use super::words::Word;
use super::{Entries, long};
use crate::Result;
use crate::economy::TradeKind;
use crate::input::names::shortened;
use crate::input::rows::Row;

impl<'a> Values<'a> {
    pub(super) fn read_recipes(&mut self, entries: &mut Entries<'_>) -> Result<()> {
        if !self.table.has_recipes() {
            return Ok(());
        }
        let mut venue = None;
        for rows in long::recipes(self, entries.request.control)? {
            let first = rows[0];
            let own = self.filled(first, Role::Place).or(self.filled(first, Role::Shop));
            venue = own.map(At::text).or(venue);
            let Some(mut entry) = self.recipe(&rows)? else { continue };
            entry.venue = venue.map(str::to_owned);
            self.table.text(first, Role::Name).clone_into(&mut entry.name);
            self.describe(&mut entry, &rows)?;
            add_unless_heading(entry, first, entries)?;
        }
        Ok(())
    }

    /// The trade of one or several rows, unless it cannot be read or is an item that nothing makes.
    fn recipe(&mut self, rows: &[&'a Row<'a>]) -> Result<Option<Entry>> {
        let table = self.table;
        let start =
            table.columns.iter().find(|column| rows[0].get(column.index).is_some()).unwrap_or(&table.columns[0]);
        let mut entry = Entry::new(None, Vec::new(), Vec::new(), self.place(At { row: rows[0], column: start }));
        // A cell that is repeated down the rows of a recipe counts once.
        let mut seen = HashSet::default();
        let mut sums = Vec::new();
        for &row in rows {
            for (position, column) in table.columns.iter().enumerate() {
                let at = At { row, column };
                let side = self.side(at, position);
                let is_sum = matches!(column.role, Role::Fee | Role::Reward | Role::Signed);
                let count = column.counted_by.filter(|_| side == Some(Side::Give)).map_or("", |count| row.cell(count));
                if side.is_none() && !is_sum || rows.len() > 1 && !seen.insert((position, side, at.text(), count)) {
                    continue;
                }
                let Some(side) = side else {
                    sums.push(at);
                    continue;
                };
                let goods = self.goods(at, if side == Side::Give { Pick::Least } else { Pick::Mean });
                let Some(mut goods) = self.settle(goods)? else { return Ok(None) };
                if side == Side::Get {
                    self.adjust_products(&mut goods, row, rows[0], position)?;
                }
                entry.add(side, goods);
            }
        }
        if table.item_is_made && entry.give.is_empty() {
            return Ok(None);
        }
        let is_made_from_goods = !entry.give.is_empty() && !entry.get.is_empty();
        for at in sums {
            let sum = self.sum(at);
            if let Some((side, amounts)) = self.settle(sum)? {
                entry.add(side, amounts);
                entry.kind =
                    entry.kind.or((is_made_from_goods && at.column.role == Role::Fee).then_some(TradeKind::Recipe));
            }
        }
        Ok(Some(entry))
    }

    /// Whether a cell holds ingredients, or products, or neither.
    fn side(&self, at: At<'a>, position: usize) -> Option<Side> {
        if !self.table.is_product(position) {
            return (at.column.role == Role::Give).then_some(Side::Give);
        }
        let stated = self.filled(at.row, Role::Side).filter(|_| !self.table.has_prices());
        Some(stated.and_then(|side| Side::named(side.text())).unwrap_or(Side::Get))
    }

    fn adjust_products(
        &mut self,
        products: &mut [Amount],
        row: &'a Row<'a>,
        first: &'a Row<'a>,
        position: usize,
    ) -> Result<()> {
        if products.is_empty() || !self.table.has(Role::Chance) && !self.table.has(Role::Productivity) {
            return Ok(());
        }
        // What only the first row says of the recipe as a whole holds for its other rows.
        let row_with = |role| if self.filled(row, role).is_some() { row } else { first };
        let (succeeds, boosted) = (row_with(Role::Chance), row_with(Role::Productivity));
        let factor = self.factor(row, Role::Chance, |chance: &Column| chance.owner == Some(position))?
            * self.factor(succeeds, Role::Chance, |chance| chance.heading.has(Word::Success))?
            * self.factor(boosted, Role::Productivity, |_| true)?;
        for product in products {
            product.scale(&factor);
        }
        Ok(())
    }

    /// A fee, a reward, or a signed number of one good.
    fn sum(&mut self, at: At<'a>) -> Value<'a, (Side, Vec<Amount>)> {
        let (text, role) = (at.text(), at.column.role);
        let unsigned = text.trim_start_matches(['-', '−', '+']);
        let is_negative = text.starts_with(['-', '−']);
        let side = if role == Role::Fee || role == Role::Signed && is_negative { Side::Give } else { Side::Get };
        if role == Role::Signed && unsigned.is_empty() || role != Role::Signed && price::is_none(text) {
            return Ok((side, Vec::new()));
        }
        let terms: Vec<Term<'_>> = match price::read(if role == Role::Signed { unsigned } else { text }, self.lexicon) {
            Ok(Price::None) => Vec::new(),
            Ok(Price::Of { terms, per: None }) => terms,
            _ => return Err(fault(at)(format!("\"{}\" is not an amount", shortened(text)))),
        };
        let mut amounts = Vec::new();
        for term in &terms {
            let mut amount = self.amount(at, term, if side == Side::Give { Pick::Least } else { Pick::Most })?;
            if amount.good == Good::Money {
                self.name_unit(&mut amount, at, Role::Buy);
            } else if terms.len() == 1 && !self.lexicon.is_known(term.name) {
                amount.naming = Naming::Unit;
            }
            amounts.extend((!amount.quantity.is_zero()).then_some(amount));
        }
        Ok((side, amounts))
    }
}

/// A row that only names a shop is a heading, except on a map, where it may be a place with no trade.
pub(super) fn add_unless_heading(entry: Entry, row: &Row<'_>, entries: &mut Entries<'_>) -> Result<()> {
    if entry.exchange.is_some() && row.cells.len() == 1 && entry.to.is_none() { Ok(()) } else { entries.add(entry) }
}
