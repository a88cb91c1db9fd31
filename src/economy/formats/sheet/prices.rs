//! The purchases and sales of a table.

use dashu_ratio::RBig;

use super::Entries;
use super::cell::{self, Term};
use super::entry::{Amount, Entry, Good, Naming};
use super::findings::{ODD_NUMBER, UNREAD_COLUMN};
use super::heading::{Heading, Per};
use super::price::{self, Price};
use super::recipes::add_unless_heading;
use super::role::Role;
use super::table::{Column, Side};
use super::totals::Sums;
use super::values::{At, Pick, Value, Values, fault};
use super::words::{self, Word};
use crate::economy::TradeKind;
use crate::input::names::shortened;
use crate::input::rows::Row;
use crate::{Diagnostic, Result};

/// What the rows above say of those below.
#[derive(Default)]
struct Above<'a> {
    item: Option<At<'a>>,
    shop: Option<&'a str>,
    /// Set by a title such as `Selling prices`, for a column that is only headed `Price`.
    side: Option<Side>,
    sums: Sums,
}

impl<'a> Values<'a> {
    pub(super) fn read_prices(&mut self, entries: &mut Entries<'_>) -> Result<()> {
        let table = self.table;
        let Some(items) = table.item.map(|item| &table.columns[item]).filter(|_| table.has_prices()) else {
            return Ok(());
        };
        let title = table.title.and_then(|title| side_in(&title.cells[0].text));
        let mut above = Above { side: title.or_else(|| side_in(table.sheet.name())), ..Above::default() };
        for &row in &table.rows {
            let shop = self.filled(row, Role::Shop).or(self.filled(row, Role::Place)).map(At::text);
            above.shop = shop.or(above.shop.filter(|_| !row.follows_gap || row.cells.len() > 1));
            let columns = table.with_role(Role::Buy).chain(table.with_role(Role::Sell));
            let prices: Vec<At<'a>> =
                columns.map(|column| At { row, column }).filter(|at| !price::is_none(at.text())).collect();
            let own = At { row, column: items };
            if let [only] = &row.cells[..] {
                above.side = side_in(&only.text).or(above.side);
            }
            if self.is_total_of_prices(own, &prices, &mut above.sums) {
                continue;
            }
            // An item that is merged over several shops' rows is written in the first.
            let item = if own.text().is_empty() && shop.is_some() && !self.is_world() {
                above.item.unwrap_or(own)
            } else {
                own
            };
            above.item = Some(item);
            for &at in &prices {
                let offer = self.offer(at, item, &prices, &mut above);
                if let Some(mut entry) = self.settle(offer)?.flatten() {
                    self.adjust_price(&mut entry, row)?;
                    self.describe(&mut entry, &[row])?;
                    entries.add(entry)?;
                }
            }
            if prices.is_empty() && !table.has_recipes() {
                let mut place = Entry::new(None, Vec::new(), Vec::new(), self.place(own));
                self.describe(&mut place, &[row])?;
                place.to.iter_mut().for_each(String::clear);
                add_unless_heading(place, row, entries)?;
            }
        }
        Ok(())
    }

    /// The purchase or the sale that one cell offers, before discounts and taxes.
    fn offer(
        &mut self,
        at: At<'a>,
        item: At<'a>,
        prices: &[At<'a>],
        above: &mut Above<'a>,
    ) -> Value<'a, Option<Entry>> {
        let role = self.role_in_row(at, above.side);
        let (mut price, per) = match price::read(at.text(), self.lexicon).map_err(fault(at))? {
            Price::None => return Ok(None),
            Price::Of { terms, per } if !at.column.heading.has(Word::Percent) => (self.price(at, role, &terms)?, per),
            Price::Of { .. } => (self.share_of_purchase(at, at.text(), prices)?, None),
            Price::Share(share) => (self.share_of_purchase(at, share, prices)?, None),
        };
        if let [only] = &price[..] {
            above.sums.add(at.column.index, &only.quantity);
        }
        let mut goods = self.item(item, at)?;
        let lot = match (per, at.column.heading.per) {
            (Some(per), _) => Some(self.number(at, per, Pick::Mean)?),
            (None, Some(Per::Count(count))) => Some(count.into()),
            (None, per) => self.lot(at, role, per)?,
        };
        if lot.as_ref().is_some_and(RBig::is_zero) && !self.is_world() {
            return Err(fault(at)("its lot is 0".to_owned()));
        }
        if let Some(lot) = lot {
            goods.quantity = lot;
        }
        price.iter_mut().filter_map(|amount| amount.written.as_mut()).skip(1).for_each(|written| written.span = None);
        let name = goods.name().unwrap_or_default().to_owned();
        let entry = match role {
            Role::Buy => Entry::new(Some(TradeKind::Purchase), price, vec![goods], self.place(at)),
            _ => Entry::new(Some(TradeKind::Sale), vec![goods], price, self.place(at)),
        };
        let venue = at.column.shop.as_deref().or(above.shop).map(str::to_owned);
        Ok(Some(Entry { name, venue, ..entry }))
    }

    /// Whether a cell is a buying or a selling price, where its heading leaves that to its row or to a title.
    fn role_in_row(&mut self, at: At<'a>, title: Option<Side>) -> Role {
        let is_bare = at.column.heading.is(&[Word::Price, Word::Cost, Word::Value]);
        let own = self.filled(at.row, Role::Side);
        if let Some(own) = own.filter(|own| own.text().ends_with(['s', 'g'])) {
            let message = format!("\"{}\" was taken to be what the player does, not the shop", shortened(own.text()));
            let doubt = Diagnostic::doubt(UNREAD_COLUMN, message, "write buy where the player pays, and else sell");
            self.findings.add(doubt.about(own.column.name()).at(self.place(own)));
        }
        let is_alone = self.table.with_role(Role::Buy).chain(self.table.with_role(Role::Sell)).count() == 1;
        match own.and_then(|own| Side::named(own.text())).or(title.filter(|_| is_bare && is_alone)) {
            Some(Side::Give) => Role::Sell,
            Some(Side::Get) => Role::Buy,
            None => at.column.role,
        }
    }

    fn price(&mut self, at: At<'a>, role: Role, terms: &[Term<'a>]) -> Value<'a, Vec<Amount>> {
        let pick = if role == Role::Buy { Pick::Least } else { Pick::Most };
        let mut amounts = Vec::new();
        for term in terms {
            let mut amount = self.amount_or_choice(at, term, pick)?;
            if amount.good == Good::Money {
                self.name_unit(&mut amount, at, role);
            } else if terms.len() == 1 {
                amount.naming = Naming::Unit;
            }
            amounts.push(amount);
        }
        Ok(amounts)
    }

    /// Gives a bare number the unit that its row or its heading names.
    pub(super) fn name_unit(&self, amount: &mut Amount, at: At<'a>, role: Role) {
        let in_row = self.each_filled(at.row, Role::Currency).find(|currency| currency.column.applies_to(role));
        let is_energy = at.column.heading.has(Word::Energy);
        if let Some(currency) = in_row.filter(|_| !is_energy) {
            amount.good = Good::Named(currency.text().to_owned());
            amount.naming = Naming::Currency;
        } else if let Some(unit) = &at.column.unit {
            amount.good = Good::Named(unit.clone());
            let is_money = matches!(at.column.role, Role::Buy | Role::Sell) || words::unit(unit).is_some();
            amount.naming = if is_money { Naming::Unit } else { Naming::Good };
        }
    }

    /// A refund of `75%`.
    fn share_of_purchase(&mut self, at: At<'a>, share: &str, prices: &[At<'a>]) -> Value<'a, Vec<Amount>> {
        let purchase =
            prices.iter().find(|other| other.column.role == Role::Buy && other.column.shop == at.column.shop);
        let whole =
            purchase.filter(|_| at.column.role == Role::Sell).map(|&at| (at, price::read(at.text(), self.lexicon)));
        let Some((purchase, Ok(Price::Of { terms, per: None }))) = whole else {
            return Err(fault(at)(format!("{} is a share of no buying price", shortened(at.text()))));
        };
        let percent = self.number(at, share, Pick::Most)?;
        if percent <= RBig::from(2) && !at.text().contains('%') {
            let message = format!("{} was taken as a percentage of the buying price", shortened(share));
            let doubt = Diagnostic::doubt(ODD_NUMBER, message, "write a share with its sign, as in 20%");
            self.findings.add(doubt.about(at.column.name()).at(self.place(at)));
        }
        let mut amounts = self.price(purchase, Role::Buy, &terms)?;
        for amount in &mut amounts {
            amount.quantity *= &percent / RBig::from(100);
            amount.written = None;
        }
        Ok(amounts)
    }

    /// The good that a price is for, with the quantity that its own cell gives.
    fn item(&mut self, item: At<'a>, price: At<'a>) -> Value<'a, Amount> {
        let text = item.text();
        if text.is_empty() {
            return Err(fault(item)(format!("the price {} has no item beside it", shortened(price.text()))));
        }
        if item.column.role == Role::Item {
            let term = cell::term(text, self.lexicon).unwrap_or(Term::new(text, None));
            let mut amount = self.amount(item, &Term { chance: None, ..term }, Pick::Mean)?;
            if self.table.item_is_made && item.column.counted_by.is_none() && amount.quantity != RBig::ONE {
                self.doubt_batch(price, &mut amount);
            }
            return Ok(amount);
        }
        let mut goods = self.goods(item, Pick::Mean)?;
        let (Some(mut amount), true) = (goods.pop(), goods.is_empty()) else {
            return Err(fault(price)("it is not clear which of the row's goods it is for".to_owned()));
        };
        if amount.quantity != RBig::ONE {
            self.doubt_batch(price, &mut amount);
        }
        Ok(amount)
    }

    /// Beside a recipe that makes several, a price is taken to be for one.
    fn doubt_batch(&mut self, price: At<'a>, amount: &mut Amount) {
        amount.quantity = RBig::ONE;
        if price.column.heading.per.is_none() && !self.table.has(Role::Lot) {
            let name = price.column.name();
            let message = format!("\"{name}\" was taken as the price of one, not of all that the recipe makes");
            let doubt =
                Diagnostic::doubt(ODD_NUMBER, message, format!("head it \"{name} each\", or add a column \"Lot\""));
            self.findings.add(doubt.about(name).at(self.place(price)));
        }
    }

    fn lot(&mut self, at: At<'a>, role: Role, per: Option<Per>) -> Value<'a, Option<RBig>> {
        // Beside `Sell per stack`, a plain `Buy` is for one.
        let is_by_lot = |column: &Column| column.heading.per == Some(Per::Lot) && column.role != Role::Lot;
        if per.is_none() && self.table.columns.iter().any(is_by_lot) {
            return Ok(None);
        }
        let lot = self.each_filled(at.row, Role::Lot).find(|lot| lot.column.applies_to(role));
        lot.map(|lot| self.number(lot, lot.text().trim_matches(['x', '×']).trim(), Pick::Mean)).transpose()
    }

    fn adjust_price(&mut self, entry: &mut Entry, row: &'a Row<'a>) -> Result<()> {
        let is_purchase = entry.kind == Some(TradeKind::Purchase);
        let own = self.factor(row, if is_purchase { Role::Discount } else { Role::Bonus }, |_| true)?;
        let factor = own * self.factor(row, Role::Tax, |tax| tax.heading.has(Word::Buy) == is_purchase)?;
        let price = if is_purchase { &mut entry.give } else { &mut entry.get };
        for amount in price {
            amount.scale(&factor);
        }
        Ok(())
    }
}

/// The side that a title such as `Selling prices` or a file name such as `sell.csv` names.
fn side_in(title: &str) -> Option<Side> {
    let title = Heading::read(title);
    match (title.has(Word::Buy), title.has(Word::Sell)) {
        (true, false) => Some(Side::Get),
        (false, true) => Some(Side::Give),
        _ => None,
    }
}
