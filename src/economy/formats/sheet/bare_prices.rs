//! The columns whose headings do not say who pays, such as `Price`, `Value`, `Gold`, `Sale` and `Buys for`.

use super::layout::guess;
use super::role::Role;
use super::table::{Column, Table};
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

/// Beside a column of shops, `Buys for` and `Sells for` likely say what the shop does, unless a plainer price is there.
pub(super) fn take_shops_view(table: &mut Table<'_>) {
    let is_plain = |column: &Column| column.heading.is(&[Word::Buy, Word::Sell, Word::Price, Word::Cost]);
    let has = |sense| table.columns.iter().any(|column| column.heading.is(&[sense]));
    let has_both = has(Word::Buys) && has(Word::Sells);
    if !table.has(Role::Shop) || !has_both && table.columns.iter().any(is_plain) {
        return;
    }
    for column in table.columns.iter_mut().filter(|column| !column.heading.has(Word::Shop)) {
        let role = match (column.heading.sense(), column.role) {
            (Some(Word::Buys), Role::Buy) => Role::Sell,
            (Some(Word::Sells), Role::Sell) => Role::Buy,
            _ => continue,
        };
        guess(column, role, "its heading may say what the player does, not the shop");
    }
}

/// Beside `Sell`, a column `Sale`, `Sale price` or `Sold` may be a discount, a reduced buying price or a count.
pub(super) fn doubt_second_prices(table: &mut Table<'_>) {
    const VAGUE: [&str; 5] = ["sale", "sales", "sold", "bought", "purchase"];
    let has_vague_word = |column: &Column| {
        let text = words::folded(&column.heading.text);
        text.split(|c: char| !c.is_alphabetic()).any(|word| VAGUE.iter().any(|vague| word.starts_with(vague)))
    };
    for role in [Role::Buy, Role::Sell] {
        let is_second = table.with_role(role).count() > 1;
        let has_plain = table.with_role(role).any(|column| !has_vague_word(column));
        for column in table.columns.iter_mut().filter(|it| is_second && it.role == role && it.heading.stated.is_none())
        {
            if column.heading.is_spelled(&VAGUE) || has_plain && column.shop.is_none() && has_vague_word(column) {
                column.doubt = Some("another column holds that price");
            }
        }
    }
}

/// Whether some row has both ingredients and something in this column.
fn is_priced_when_made(table: &Table<'_>, position: usize) -> bool {
    let is_made = |row: &Row<'_>| table.with_role(Role::Give).any(|give| !words::is_blank(row.cell(give.index)));
    table.cells(&table.columns[position]).any(|(row, _)| is_made(row))
}
