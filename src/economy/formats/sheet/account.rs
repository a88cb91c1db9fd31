//! Accounts for the columns that gave no trade: each is harmless, or a doubt.

use foldhash::HashMap;

use super::entry::{Entry, Good};
use super::findings::{Findings, UNREAD_COLUMN};
use super::layout::guess;
use super::lexicon::Lexicon;
use super::price;
use super::role::Role;
use super::table::{Column, Table};
use super::words::{self, Word};
use super::{Purpose, Request};
use crate::economy::TradeKind;
use crate::input::names;
use crate::input::rows::Row;
use crate::{Diagnostic, Result};

/// Settles each column that has no role, now that the goods are known, and doubts those that stay unclear.
pub(super) fn columns(table: &mut Table<'_>, lexicon: &Lexicon, findings: &mut Findings) -> Result<()> {
    for position in 0..table.columns.len() {
        if lexicon.purpose == Purpose::World {
            refuse_slip(table, position)?;
        } else {
            assign_by_goods(table, position, lexicon);
        }
        let column = &table.columns[position];
        let (name, role) = (column.name(), column.role.name());
        let doubt = if column.role == Role::Unread {
            holds(table, column, lexicon).map(|held| unread(column, held))
        } else {
            let why =
                column.doubt.or_else(|| shops_view(table, column)).or_else(|| second_recipe(table, column, lexicon));
            why.filter(|_| column.content.filled > 0).map(|why| {
                let message = format!("the column \"{name}\" was read as {role}, but {why}");
                let hint = format!("confirm it with --column \"{name}={role}\", or give another role or skip");
                Diagnostic::doubt(UNREAD_COLUMN, message, hint)
            })
        };
        match doubt {
            Some(doubt) => findings.add(doubt.about(name).at(table.heading_place(column))),
            None if column.role == Role::Unread => table.columns[position].role = Role::Skip,
            None => {}
        }
    }
    Ok(())
}

/// A world is refused for a near miss of these headings, whose cells would else be lost.
fn refuse_slip(table: &Table<'_>, position: usize) -> Result<()> {
    let column = &table.columns[position];
    let is_missed = |&(known, role): &(&str, Role)| {
        !table.has(role) && names::is_near_miss(&names::key(&column.heading.text), known)
    };
    let sell = table.has(Role::Buy).then_some(("sell", Role::Sell));
    let missed = sell.into_iter().chain([("exchange", Role::Shop), ("intended", Role::Intended)]).find(is_missed);
    match missed.filter(|_| column.role == Role::Unread) {
        Some((known, _)) => {
            let cause = format!("{} If not, rename it", names::unknown("column", &column.heading.text, [known]));
            Err(table.sheet.error(table.header_line, column.index, cause))
        }
        None => Ok(()),
    }
}

/// Gives a role to `Iron needed`, and to a column with no heading that goes on from a column of goods.
fn assign_by_goods(table: &mut Table<'_>, position: usize, lexicon: &Lexicon) {
    let column = &table.columns[position];
    if column.role != Role::Unread || column.doubt.is_some() || !table.has_recipes() {
        return;
    }
    let heading = &column.heading;
    let left = position.checked_sub(1).map(|left| &table.columns[left]).filter(|left| left.index + 1 == column.index);
    let continued = left.map(|left| left.role).filter(|role| matches!(role, Role::Give | Role::Get));
    if let Some(role) = continued.filter(|_| heading.text.is_empty()) {
        if table.cells(column).any(|(_, text)| lexicon.names_a_good(text)) {
            guess(&mut table.columns[position], role, "it has no heading");
        }
    } else if column.content.is_numeric() && !heading.other.is_empty() && lexicon.is_known(&heading.other) {
        let role = match heading.gist {
            Some(Word::Give | Word::Requires | Word::In) => Role::Fee,
            Some(Word::Get | Word::Yield) => Role::Reward,
            None if heading.text == heading.other && column.content.signed > 0 => Role::Signed,
            _ => return,
        };
        let column = &mut table.columns[position];
        column.role = role;
        column.unit = Some(column.heading.other.clone());
    }
}

/// What a column with no role holds that could change the answer, if anything.
fn holds(table: &Table<'_>, column: &Column, lexicon: &Lexicon) -> Option<&'static str> {
    let (heading, content) = (&column.heading, column.content);
    let texts = || table.cells(column).map(|(_, text)| text);
    if heading.sense().is_none() && lexicon.names_a_good(&heading.text) && content.filled == 0 {
        return Some("a good in its heading");
    }
    if is_headed_by_setting(table, column) {
        return Some("a setting in its heading");
    }
    if content.filled == 0 || is_row_numbers(table, column) {
        return None;
    }
    if texts().flat_map(parts).any(holds_number) && !heading.is(&[Word::Category, Word::Tag, Word::Id]) {
        return Some("numbers");
    }
    let is_recipes_own = heading.is(&[Word::Id, Word::Name]) && !table.has_prices();
    let is_label = is_recipes_own || heading.is(&[Word::Category, Word::Tag]) && column.doubt.is_none();
    if !is_label && holds_other_goods(table, column, lexicon) {
        return Some("goods");
    }
    let matters = |word| {
        matches!(word, Word::Give | Word::Ingredient | Word::Get | Word::Currency | Word::Intended | Word::Rounding)
    };
    let is_misspelled = heading.other == heading.text && heading.slip().is_some_and(|(_, word)| matters(word));
    let is_money = texts().all(|text| words::unit(text).is_some() && text.len() > 1);
    let names_lots = texts().any(words::is_lot);
    let is_about_trades = column.doubt.is_some() || heading.is(&[Word::Switch]) || heading.gist.is_some_and(matters);
    (is_misspelled || is_about_trades || !is_label && (is_money || names_lots || content.sides == content.filled))
        .then_some("words")
}

/// Whether a column names a good that is not its row's item.
fn holds_other_goods(table: &Table<'_>, column: &Column, lexicon: &Lexicon) -> bool {
    let is_own_item = |row: &Row<'_>, text| {
        table
            .item
            .is_some_and(|item| lexicon.purpose.key(row.cell(table.columns[item].index)) == lexicon.purpose.key(text))
    };
    table.cells(column).any(|(row, text)| mentions_a_good(text, lexicon) && !is_own_item(row, text))
}

/// `Buy prices -60%` is a setting, and so is the `1.5` on the right of `Sell multiplier`.
fn is_headed_by_setting(table: &Table<'_>, column: &Column) -> bool {
    let heading = &column.heading;
    let is_label = |left: &Column| left.index + 1 == column.index && left.content.filled == 0;
    heading.text.contains(char::is_numeric)
        && (heading.changes_prices()
            || heading.is_setting()
            || holds_number(&heading.text) && table.columns.iter().any(is_label))
}

/// Beside `Recipe 1`, or an item that already names the recipe, `Recipe 2` may be another way to make it.
fn second_recipe(table: &Table<'_>, column: &Column, lexicon: &Lexicon) -> Option<&'static str> {
    let is_recipe = |column: &Column| column.heading.is(&[Word::Recipe]);
    let is_second = column.role == Role::Name
        && is_recipe(column)
        && (table.item_is_made || table.with_role(Role::Give).any(is_recipe));
    (is_second && holds_other_goods(table, column, lexicon)).then_some("it holds goods, and may be another recipe")
}

pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    // The colon of a time of day sets nothing apart.
    let parts = text.split([',', ';', '\t', '|', '=', '→', '⇒']).flat_map(|part| part.split(": "));
    parts.flat_map(|part| part.split("->")).map(|part| part.trim_start_matches('>').trim())
}

/// `Coal` does, and so does `also takes 2 Coal`.
fn mentions_a_good(text: &str, lexicon: &Lexicon) -> bool {
    let from_number = text.find(|c: char| c.is_ascii_digit()).map(|at| &text[at..]);
    lexicon.names_a_good(text) || from_number.is_some_and(|rest| lexicon.names_a_good(rest))
}

/// `5`, `$5`, `20% off` and `2 Coal` do; `Tier 2` and a date do not.
pub(super) fn holds_number(text: &str) -> bool {
    let is_date = text.len() >= 8
        && text.matches(['-', '/', '.']).count() == 2
        && !text.contains(char::is_alphabetic)
        && { text.split(['-', '/', '.', ' ']).take(3).all(|part| matches!(part.len(), 1 | 2 | 4)) };
    let start = text.trim_start_matches(|c: char| !c.is_alphanumeric() || c == 'x');
    !is_date && (start.starts_with(char::is_numeric) || text.contains('%') || price::money(text).is_some())
}

fn is_row_numbers(table: &Table<'_>, column: &Column) -> bool {
    let is_first = table.columns[0].index == column.index;
    let is_named_so = column.heading.is(&[Word::Number]) && column.doubt.is_none();
    let numbers = || table.cells(column).map(|(_, text)| text.trim_end_matches('.').parse::<u64>().ok());
    let counts_up = numbers().zip(numbers().skip(1)).all(|(above, below)| above.is_some() && above < below);
    is_named_so && (is_first || counts_up && column.content.filled > 1)
        || is_first
            && column.heading.text.is_empty()
            && counts_up
            && numbers().next().flatten().is_some_and(|first| first <= 1)
}

fn unread(column: &Column, held: &str) -> Diagnostic {
    let name = column.name();
    let why = column.doubt.map(|why| format!(", as {why}")).unwrap_or_default();
    let slip = column.heading.slip().filter(|_| column.heading.other == column.heading.text);
    let slip = slip.map(|(known, _)| format!("did you mean \"{known}\"? If not, ")).unwrap_or_default();
    let hint =
        format!("{slip}give its role with --column \"{name}=ROLE\", or leave it out with --column \"{name}=skip\"");
    Diagnostic::doubt(UNREAD_COLUMN, format!("the column \"{name}\" holds {held}, and was not read{why}"), hint)
}

/// `Vendor buy` may be what the vendor pays. That is likely if most items then sell for more than they cost.
fn shops_view(table: &Table<'_>, column: &Column) -> Option<&'static str> {
    let paired = |role| table.with_role(role).find(|other| other.shop == column.shop);
    let (buy, sell) = match column.role {
        Role::Buy => (column, paired(Role::Sell)?),
        Role::Sell => (paired(Role::Buy)?, column),
        _ => return None,
    };
    let is_plain = sell.shop.is_none() && !sell.heading.has_any(&[Word::Shop, Word::Sells, Word::Buys]);
    if is_plain || column.heading.stated.is_some() {
        return None;
    }

    let value = |text| price::money(text)?.first()?.count?.replace(',', "").parse::<f64>().ok().filter(|&it| it >= 0.0);
    let pairs: Vec<(f64, f64)> =
        table.cells(sell).filter_map(|(row, text)| value(row.cell(buy.index)).zip(value(text))).collect();
    let gaining = pairs.iter().filter(|(buy, sell)| sell > buy).count();
    let is_reversed = 2 * gaining > pairs.len() && (pairs.len() > 1 || sell.heading.has(Word::Shop));
    is_reversed.then_some("most items then sell for more than they cost, so the headings may say what the shop does")
}

/// Notes where one shop has two prices for an item. If a column that was left out tells the rows apart, they may be
/// two goods, which is a doubt.
pub(super) fn repeated_rows(table: &Table<'_>, findings: &mut Findings) {
    let Some(items) = table.item.map(|item| &table.columns[item]) else { return };
    let is_of_offer = |column: &&Column| matches!(column.role, Role::Lot | Role::Currency | Role::Side);
    let mut first_rows = HashMap::default();
    let mut shop = "";
    for (row, item) in table.rows.iter().map(|&row| (row, row.cell(items.index))) {
        shop = [table.text(row, Role::Shop), table.text(row, Role::Place), shop]
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or("");
        let offer: Vec<&str> = table.columns.iter().filter(is_of_offer).map(|column| row.cell(column.index)).collect();
        let first = *first_rows.entry((names::key(item), shop, offer)).or_insert(row);
        let differs = |column: &&Column| {
            let (above, own) = (first.cell(column.index), row.cell(column.index));
            above != own && (column.role == Role::Skip || !price::is_none(above) && !price::is_none(own))
        };
        let Some(prices) =
            table.with_role(Role::Buy).chain(table.with_role(Role::Sell)).find(differs).filter(|_| !item.is_empty())
        else {
            continue;
        };
        let is_unnamed = |column: &&Column| {
            column.heading.stated.is_none() && !column.heading.is(&[Word::Note, Word::Id, Word::Number])
        };
        let found = if let Some(column) = table.with_role(Role::Skip).filter(is_unnamed).find(differs) {
            let name = column.name();
            let message = format!("the column \"{name}\" tells two prices of \"{item}\" apart, and was not read");
            let hint = format!(
                "if it names shops, say --column \"{name}=shop\"; if it makes two goods, give each its own name"
            );
            Diagnostic::doubt(UNREAD_COLUMN, message, hint).about(name)
        } else {
            let message =
                format!("\"{item}\" has another price in the same shop on line {}, and both count", first.line);
            let hint = "a price that moves with the stock cannot be said, and looks like an exploit";
            Diagnostic::note("repeated-row", message).with_hint(hint)
        };
        findings.add(found.at(table.sheet.place(row.line, prices.index)));
    }
}

/// Doubts a column that is only headed `Price`, if nothing is then sold at all.
pub(super) fn lone_prices(tables: &[Table<'_>], entries: &[Entry], request: &Request<'_>, findings: &mut Findings) {
    let pays = |entry: &Entry| entry.kind == Some(TradeKind::Sale) || entry.get.iter().any(|it| it.good == Good::Money);
    let has_sale = request.has_prices || entries.iter().any(pays);
    for table in tables.iter().filter(|table| !has_sale && !table.has(Role::Sell)) {
        for column in table.with_role(Role::Buy).filter(|column| column.heading.is(&[Word::Price])) {
            let name = column.name();
            let message = format!("the column \"{name}\" was read as buy, and then nothing can be sold");
            let hint = format!("confirm it with --column \"{name}=buy\", or add a column \"Sell\"");
            findings.add(Diagnostic::doubt(UNREAD_COLUMN, message, hint).about(name).at(table.heading_place(column)));
        }
    }
}
