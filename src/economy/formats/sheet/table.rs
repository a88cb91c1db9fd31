//! A table: its rows, and its columns with their roles.

use std::ops::Range;

use super::grid::{Sheet, letters};
use super::heading::Heading;
use super::role::Role;
use super::words::{self, Word};
use super::{number, price};
use crate::economy::{ColumnRead, TableRead};
use crate::input::rows::Row;
use crate::{Control, Place, Result};

pub(super) struct Table<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) header_line: usize,
    /// The row above the header.
    pub(super) title: Option<&'a Row<'a>>,
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<&'a Row<'a>>,
    /// The position in `columns` of the goods that the prices are for.
    pub(super) item: Option<usize>,
    /// Whether that item is what its row's ingredients make.
    pub(super) item_is_made: bool,
}

pub(super) struct Column {
    /// In the sheet, from 0.
    pub(super) index: usize,
    pub(super) heading: Heading,
    pub(super) content: Content,
    pub(super) role: Role,
    /// Why the role is in doubt, if it is.
    pub(super) doubt: Option<&'static str>,
    /// For a quantity or a chance: the position in the table of the column of goods that it belongs to.
    pub(super) owner: Option<usize>,
    /// For a column of goods: the index in the sheet of its quantities.
    pub(super) counted_by: Option<usize>,
    /// What its bare numbers count, if that is not the currency.
    pub(super) unit: Option<String>,
    /// The shop that its heading names.
    pub(super) shop: Option<String>,
}

/// How many of a column's cells are of each sort.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Content {
    pub(super) filled: usize,
    /// Numbers alone, or sums of money.
    pub(super) numbers: usize,
    /// Numbers alone.
    bare: usize,
    pub(super) with_digit: usize,
    pub(super) signed: usize,
    /// Whether some bare number is too large for a fraction of 1.
    pub(super) has_over_one: bool,
    /// Words such as `buy` and `output`.
    pub(super) sides: usize,
}

impl Content {
    fn count(&mut self, text: &str) {
        if words::is_blank(text) {
            return;
        }
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        self.filled += 1;
        self.with_digit += usize::from(has_digit);
        let is_bare = has_digit && number::is_numeral(text);
        self.bare += usize::from(is_bare);
        self.numbers += usize::from(is_bare || has_digit && price::money(text).is_some());
        self.signed += usize::from(has_digit && text.starts_with(['-', '−', '+']));
        self.has_over_one = self.has_over_one || has_digit && is_over_one(text);
        // Once one cell is no such word, the others need not be looked at.
        self.sides += usize::from(self.sides + 1 == self.filled && !has_digit && Side::named(text).is_some());
    }

    pub(super) fn is_numeric(self) -> bool {
        2 * self.numbers > self.filled
    }

    /// Whether it holds counts, which have no unit.
    pub(super) fn is_counts(self) -> bool {
        2 * self.bare > self.filled
    }

    pub(super) fn is_text(self) -> bool {
        self.filled > 0 && !self.is_numeric()
    }
}

fn is_over_one(text: &str) -> bool {
    let highest = number::bounds(text).1.trim_start_matches('-');
    !highest.contains(number::ends_numeral) && highest.replace(',', ".").parse().is_ok_and(|number: f64| number > 1.0)
}

/// Which way goods go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    /// The player hands them over: an ingredient, or what is sold.
    Give,
    /// The player receives them: a product, or what is bought.
    Get,
}

impl Side {
    /// The side that a cell such as `buy` or `input` names.
    pub(super) fn named(text: &str) -> Option<Self> {
        match Heading::read(text).sense()? {
            Word::Sell | Word::Sells | Word::Give | Word::Ingredient | Word::In => Some(Self::Give),
            Word::Buy | Word::Buys | Word::Get | Word::Product | Word::ByProduct => Some(Self::Get),
            _ => None,
        }
    }
}

impl Column {
    /// What the user knows it by, and gives to `--column`.
    pub(super) fn name(&self) -> String {
        if self.heading.text.is_empty() { letters(self.index) } else { self.heading.text.clone() }
    }

    /// Whether it has no role yet, and its heading has one of these senses.
    pub(super) fn is_open(&self, senses: &[Word]) -> bool {
        self.role == Role::Unread && self.doubt.is_none() && self.heading.is(senses)
    }

    /// Whether it speaks of purchases, or of sales: a `Buy limit` does not limit sales.
    pub(super) fn applies_to(&self, price: Role) -> bool {
        !self.heading.has(if price == Role::Buy { Word::Sell } else { Word::Buy })
    }
}

impl<'a> Table<'a> {
    /// The part of a sheet that lies under some of a header's columns. No column has a role yet.
    pub(super) fn new(
        sheet: &'a Sheet<'a>,
        header_line: usize,
        title: Option<&'a Row<'a>>,
        headings: &[Heading],
        span: Range<usize>,
        body: &[&'a Row<'a>],
        control: &Control,
    ) -> Result<Self> {
        let mut contents = vec![Content::default(); span.len()];
        let mut rows = Vec::new();
        for (done, &row) in body.iter().enumerate() {
            control.check_at(done)?;
            let mut cells = row.cells.iter().filter(|cell| span.contains(&cell.column)).peekable();
            rows.extend(cells.peek().map(|_| row));
            cells.for_each(|cell| contents[cell.column - span.start].count(&cell.text));
        }
        let column = |(index, content): (usize, Content)| {
            let heading: Heading = headings[index].clone();
            let (role, unit) = (heading.stated.unwrap_or(Role::Unread), heading.unit.clone());
            Column { index, heading, content, role, doubt: None, owner: None, counted_by: None, unit, shop: None }
        };
        let columns = span.zip(contents).map(column);
        let columns = columns.filter(|column| column.content.filled > 0 || !column.heading.text.is_empty()).collect();
        Ok(Self { sheet, header_line, title, columns, rows, item: None, item_is_made: false })
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == role)
    }

    pub(super) fn first(&self, role: Role) -> Option<&Column> {
        self.with_role(role).next()
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.first(role).is_some()
    }

    /// The position of the first column that has no role yet, and one of these senses.
    pub(super) fn open(&self, senses: &[Word]) -> Option<usize> {
        self.columns.iter().position(|column| column.is_open(senses))
    }

    pub(super) fn has_prices(&self) -> bool {
        self.has(Role::Buy) || self.has(Role::Sell)
    }

    pub(super) fn has_recipes(&self) -> bool {
        self.has(Role::Give) || self.has(Role::Get) || self.item_is_made
    }

    /// Whether a column holds the goods that a recipe makes.
    pub(super) fn is_product(&self, position: usize) -> bool {
        self.columns[position].role == Role::Get || self.item_is_made && self.item == Some(position)
    }

    /// The text of a row in the first column with a role; empty if there is none.
    pub(super) fn text(&self, row: &'a Row<'a>, role: Role) -> &'a str {
        self.first(role).map_or("", |column| row.cell(column.index))
    }

    /// The cells of a column that say something, each with its row.
    pub(super) fn cells(&self, column: &Column) -> impl Iterator<Item = (&'a Row<'a>, &'a str)> {
        let index = column.index;
        self.rows.iter().map(move |&row| (row, row.cell(index))).filter(|(_, text)| !words::is_blank(text))
    }

    /// Whether `outwit economy items` wrote it. Its prices are a copy, which may be out of date.
    pub(super) fn is_own_output(&self) -> bool {
        let headings = self.columns.iter().map(|column| &*column.heading.text);
        headings.take(5).eq(["good", "cost", "sell", "worth", "buy"])
    }

    pub(super) fn heading_place(&self, column: &Column) -> Place {
        self.sheet.place(self.header_line, column.index)
    }

    pub(super) fn as_read(&self) -> TableRead {
        let column = |column: &Column| ColumnRead { heading: column.name(), role: column.role.name().to_owned() };
        let place = self.sheet.place(self.header_line, self.columns.first().map_or(0, |first| first.index));
        TableRead { place, columns: self.columns.iter().map(column).collect() }
    }
}
