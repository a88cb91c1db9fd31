//! The columns `Price`, `Cost`, `Value` and `Gold`, whose headings do not say who pays.

use super::layout::guess;
use super::role::Role;
use super::table::Table;
use super::words::{self, Word};
use crate::input::rows::Row;

pub(super) fn assign(table: &mut Table<'_>) {
    const WHO_PAYS: &str = "its heading does not say who pays";
    for sense in [Word::Cost, Word::Price, Word::Value, Word::Money, Word::Energy] {
        while let Some(position) = table.open(&[sense]) {
            let (has_buy, has_sell, is_recipes) = (table.has(Role::Buy), table.has(Role::Sell), table.has_recipes());
            let is_priced_when_made = is_priced_when_made(table, position);
            let product = table.columns.iter().position(|column| column.role == Role::Get);
            let (is_own_item, is_only_made) = (table.item_is_made, table.has(Role::Get) && !table.has(Role::Item));
            let column = &mut table.columns[position];
            let names_money = column.heading.has(Word::Money);
            match sense {
                _ if column.content.filled == 0 => column.role = Role::Skip,
                _ if !column.heading.number.is_empty() => guess(column, Role::Unread, WHO_PAYS),
                Word::Cost if is_only_made || is_recipes && names_money && is_priced_when_made => {
                    column.role = Role::Fee;
                }
                Word::Cost if is_own_item && is_priced_when_made => {
                    guess(column, Role::Fee, "it may be a price, or the sum of the ingredients");
                }
                Word::Cost if !has_buy => column.role = Role::Buy,
                Word::Price if !has_buy && (has_sell || !is_recipes || !is_priced_when_made) => column.role = Role::Buy,
                Word::Price | Word::Value if !has_sell => guess(column, Role::Sell, WHO_PAYS),
                Word::Value if !has_buy => guess(column, Role::Buy, WHO_PAYS),
                Word::Money if is_recipes => guess(column, Role::Fee, WHO_PAYS),
                Word::Energy if is_recipes => guess(column, Role::Signed, "none of its numbers has a sign"),
                _ => guess(column, Role::Unread, "the table has no place for it"),
            }
            if table.has_prices() {
                table.item = table.item.or(product);
            }
        }
    }
}

/// Whether some row has both ingredients and something in this column.
fn is_priced_when_made(table: &Table<'_>, position: usize) -> bool {
    let is_made = |row: &Row<'_>| table.with_role(Role::Give).any(|give| !words::is_blank(row.cell(give.index)));
    table.cells(&table.columns[position]).any(|(row, _)| is_made(row))
}
