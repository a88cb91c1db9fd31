//! The table of goods: their values, their supplies, and which are free.

use crate::economy::formats::sheet::{self, Notation};
use crate::input::names;
use crate::input::rows::Row;
use crate::input::table::Table;
use crate::market::world::builder::Builder;
use crate::market::world::{CEILING, Good};
use crate::{Error, Result, Source};

const NAME: &[&str] = &["name", "good", "item"];

pub(super) struct Listed<'a> {
    table: Table<'a>,
    name: Option<usize>,
}

impl<'a> Listed<'a> {
    pub(super) fn read(source: &'a Source) -> Result<Self> {
        let is_header = |names: &[String]| names.iter().any(|name| NAME.contains(&&**name));
        let table = Table::read(source, "the column name, with any of value, supply and free", is_header)?;
        Ok(Self { name: table.column(NAME)?, table })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.table.rows.iter().map(|row| text(row, self.name))
    }

    /// A builder that holds these goods.
    pub(super) fn start(&self, currency: &str) -> Result<Builder> {
        let (value, supply, free) = (self.column("value")?, self.column("supply")?, self.column("free")?);
        let mut notation = Notation::new(Some(self.table.separator));
        for row in &self.table.rows {
            notation.observe(text(row, value));
            notation.observe(text(row, supply));
        }
        let mut builder = Builder::new(currency, self.names()).map_err(Error::input)?;
        for row in &self.table.rows {
            let number = |column| {
                let digits = Some(text(row, column)).filter(|digits| !sheet::is_blank(digits));
                digits.map(|digits| notation.whole(digits, CEILING)).transpose()
            };
            let mut add = || {
                let (value, supply) = (number(value)?.unwrap_or(1), number(supply)?);
                let free = sheet::flag(text(row, free))?;
                builder.add_good(Good { value, supply, free, ..Good::named(text(row, self.name)) })
            };
            add().map_err(|cause| self.table.error(row, cause))?;
        }
        let read = [self.name, value, supply, free];
        builder.diagnostics.extend(self.table.unread(&read, "a table of goods has name, value, supply and free"));
        Ok(builder)
    }

    /// The column of this name. A near miss is refused, since passing it over would lose its cells.
    fn column(&self, known: &str) -> Result<Option<usize>> {
        let found = self.table.column(&[known])?;
        match self.table.header.iter().find(|heading| names::is_near_miss(heading, known)) {
            Some(slip) if found.is_none() => {
                let cause = format!("{} If not, rename it", names::unknown("column", slip, [known]));
                Err(self.table.source.error_on_line(self.table.header_line, cause))
            }
            _ => Ok(found),
        }
    }
}

/// The text of a cell, empty where there is no such column.
fn text<'r>(row: &'r Row<'_>, column: Option<usize>) -> &'r str {
    column.map_or("", |column| row.cell(column))
}
