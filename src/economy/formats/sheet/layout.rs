//! Gives the columns of a table their roles, from their headings, their neighbours and what they hold.
//!
//! Each step takes columns that have no role yet. A column that no step takes stays [`Role::Unread`].

use super::Purpose;
use super::heading::{Heading, Per};
use super::role::Role;
use super::table::{Column, Table};
use super::words::Word;
use super::{bare_prices, pairing};

const PRICES: &[Word] = &[Word::Buy, Word::Sell, Word::Buys, Word::Sells];

pub(super) fn assign(table: &mut Table<'_>, purpose: Purpose) {
    for column in &mut table.columns {
        assign_alone(column, purpose);
    }
    bare_prices::take_shops_view(table);
    assign_goods(table);
    assign_shop_prices(table);
    bare_prices::doubt_second_prices(table);
    assign_item(table);
    bare_prices::assign(table);
    pairing::assign(table);
    for column in &mut table.columns {
        // A world keeps the trades that it had before such a column was understood.
        let is_guess = column.doubt.is_some() && !matches!(column.role, Role::Item | Role::Get);
        if purpose == Purpose::World && is_guess {
            column.role = Role::Unread;
        }
    }
    pairing::count_goods(table);
    withdraw_unapplied(table, purpose);
}

pub(super) fn guess(column: &mut Column, role: Role, doubt: &'static str) {
    column.role = role;
    column.doubt = Some(doubt);
}

/// The roles that do not depend on other columns.
fn assign_alone(column: &mut Column, purpose: Purpose) {
    let (heading, content) = (&column.heading, column.content);
    let Some(sense) = heading.sense() else { return };
    let takes = heading.has_any(&[Word::Cost, Word::Give, Word::Ingredient, Word::Requires, Word::In]);
    let is_shops_view =
        heading.has(Word::Shop) && (heading.has_any(&[Word::Buys, Word::Sells]) || starts_with_we(heading));
    let is_sum = heading.has(Word::Money) && !content.is_text();
    let is_exchange = purpose == Purpose::World && heading.is_spelled(&["shop", "exchange"]);
    column.role = match sense {
        Word::Note => Role::Skip,
        // `Max buy` may be a limit, and the 10 of `Buy 10` a lot or a level.
        _ if PRICES.contains(&sense) && heading.has(Word::Bound) && !heading.has(Word::Price) => Role::Unread,
        _ if PRICES.contains(&sense) && !heading.number.is_empty() => Role::Unread,
        Word::Buy | Word::Buys if is_shops_view => Role::Sell,
        Word::Sell | Word::Sells if is_shops_view => Role::Buy,
        Word::Buy | Word::Buys => Role::Buy,
        Word::Sell | Word::Sells => Role::Sell,
        Word::Shop if is_exchange || !content.is_numeric() => Role::Shop,
        Word::Machine if !content.is_numeric() => Role::Place,
        Word::Currency if !content.is_numeric() => Role::Currency,
        Word::Limit | Word::Stock => Role::Limit,
        Word::Discount => Role::Discount,
        Word::Tax => Role::Tax,
        Word::Bonus if heading.has(Word::Sell) => Role::Bonus,
        Word::Rounding => Role::Rounding,
        Word::Chance | Word::Success => Role::Chance,
        Word::Productivity => Role::Productivity,
        Word::Time => Role::Time,
        Word::Intended => Role::Intended,
        Word::Tag => Role::Tag,
        Word::Fee => Role::Fee,
        Word::Cost if heading.has(Word::Recipe) && !content.is_text() => Role::Fee,
        Word::Cost if heading.has(Word::Recipe) => Role::Give,
        Word::Energy if takes => Role::Fee,
        Word::Energy if heading.has_any(&[Word::Get, Word::Yield]) => Role::Reward,
        Word::Energy | Word::Money if content.signed > 0 => Role::Signed,
        Word::Give | Word::Ingredient | Word::In | Word::Requires if is_sum => Role::Fee,
        Word::Get | Word::Reward | Word::Yield if is_sum => Role::Reward,
        Word::Reward if content.is_numeric() => Role::Reward,
        Word::Give | Word::Ingredient | Word::In => Role::Give,
        Word::Get | Word::Reward | Word::ByProduct => Role::Get,
        Word::Yield if content.filled > 0 && !content.is_counts() => Role::Get,
        _ => Role::Unread,
    };
}

fn starts_with_we(heading: &Heading) -> bool {
    heading.text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("we "))
}

/// Gives a role to each column that has none yet, has one of these senses, and passes a test.
fn take(table: &mut Table<'_>, senses: &[Word], role: Role, passes: impl Fn(&Column) -> bool) {
    for column in table.columns.iter_mut().filter(|column| column.is_open(senses) && passes(column)) {
        column.role = role;
    }
}

/// The columns that hold a recipe's goods only where no plainer one does.
fn assign_goods(table: &mut Table<'_>) {
    let is_side = |column: &Column| column.content.filled > 0 && column.content.sides == column.content.filled;
    let has_bare_price = table.open(&[Word::Price, Word::Cost, Word::Value]).is_some() && !table.has_prices();
    let is_long = table.open(&[Word::Recipe, Word::Name]).is_some() && table.open(&[Word::Item]).is_some();
    if (has_bare_price || is_long && !table.has_prices()) && !table.has_recipes() {
        let side = table.columns.iter_mut().find(|column| column.role == Role::Unread && is_side(column));
        if let Some(column) = side {
            column.role = Role::Side;
        }
    }
    if table.has(Role::Side) {
        return;
    }
    let has_product = table.has(Role::Get) || table.open(&[Word::Product]).is_some();
    if !table.has(Role::Give) {
        take(table, &[Word::Requires], Role::Give, |column| !column.content.is_numeric());
    }
    if let Some(gives) = table.open(&[Word::Gives]) {
        let role = if table.has(Role::Give) { Role::Get } else { Role::Give };
        table.columns[gives].role = role;
        if role == Role::Give && table.has(Role::Shop) {
            table.columns[gives].doubt = Some("it may be what the trader gives");
        }
    }
    if !table.has(Role::Give) && table.open(&[Word::From]).is_some() && !table.has_prices() {
        take(table, &[Word::From], Role::Give, |_| true);
        take(table, &[Word::To], Role::Get, |_| !has_product);
    }
    take(table, &[Word::To], Role::To, |column| column.heading.is_spelled(&["to"]));
    let has_item = table.has(Role::Item) || table.open(&[Word::Item]).is_some();
    if !table.has(Role::Give) && table.has(Role::Get) && !has_item {
        take(table, &[Word::Cost, Word::Price], Role::Give, |column| column.content.is_text());
    }
    let has_subject = has_item || has_product || table.open(&[Word::Name, Word::Building]).is_some();
    if let Some(recipe) = table.open(&[Word::Recipe]).filter(|_| has_subject && !table.has(Role::Give)) {
        let is_paid_for = table.has(Role::Get) && table.open(&[Word::Cost, Word::Price]).is_some();
        let column = &mut table.columns[recipe];
        if column.content.with_digit > 0 && column.content.is_text() {
            column.role = Role::Give;
        } else if column.content.is_text() && !is_paid_for {
            guess(column, Role::Give, "it may hold the names of recipes");
        }
    }
    if table.has(Role::Give) {
        let has_get = table.has(Role::Get) && table.with_role(Role::Get).any(|it| !it.content.is_counts());
        let is_item = table.has_prices() && !has_get && !has_item;
        take(table, &[Word::Product], if is_item { Role::Item } else { Role::Get }, |_| true);
    }
}

/// `Smith buy, Smith sell` are the prices of one shop, and `Buy (Zorks), Sell (Zorks)` are in one money.
fn assign_shop_prices(table: &mut Table<'_>) {
    let is_price =
        |column: &Column| column.role == Role::Unread && column.heading.gist.is_some_and(|gist| PRICES.contains(&gist));
    let label = |column: &Column| format!("{}{}", column.heading.other, column.heading.number);
    let is_buy = |column: &Column| matches!(column.heading.gist, Some(Word::Buy | Word::Buys));
    let labelled: Vec<(String, bool)> =
        table.columns.iter().filter(|column| is_price(column)).map(|column| (label(column), is_buy(column))).collect();
    let has_plain_prices = table
        .with_role(Role::Buy)
        .chain(table.with_role(Role::Sell))
        .any(|it| it.heading.stated.is_none() && !it.heading.has(Word::Shop));
    let has_one_label = !table.has_prices() && labelled.iter().all(|(label, _)| *label == labelled[0].0);
    for column in table.columns.iter_mut().filter(|column| is_price(column) && !column.heading.has(Word::Bound)) {
        let (label, is_buy) = (label(column), is_buy(column));
        let is_shops_view = column.heading.has_any(&[Word::Buys, Word::Sells]);
        let role = if is_buy == is_shops_view { Role::Sell } else { Role::Buy };
        if column.heading.other_is_bracketed && has_one_label && column.heading.number.is_empty() && label.len() > 1 {
            column.role = if is_buy { Role::Buy } else { Role::Sell };
            column.unit.get_or_insert(label);
        } else if labelled.contains(&(label.clone(), !is_buy)) && !column.heading.other_qualifies {
            column.role = role;
            column.shop = Some(label);
            let is_only_number = column.heading.other.is_empty() && !column.heading.has(Word::Shop);
            if column.heading.other_is_bracketed || is_only_number || has_plain_prices {
                column.doubt = Some("the rest of its heading is taken to name a shop");
            }
        }
    }
}

/// Finds the item that prices are for, or that ingredients make, and the name of a recipe.
fn assign_item(table: &mut Table<'_>) {
    let has_give = table.has(Role::Give);
    let has_prices = table.has_prices() || table.open(&[Word::Price, Word::Cost]).is_some() && !table.has(Role::Get);
    let subjects = [Word::Item, Word::Product, Word::Name, Word::Recipe, Word::Building];
    let stated = table.columns.iter().position(|column| column.role == Role::Item);
    let subject = stated.or_else(|| subjects.iter().find_map(|&sense| table.open(&[sense])));
    if subject.is_some() {
        // Under `Item, Ingredients, Output`, an output of 4 is how many items are made.
        let is_count = |column: &&mut Column| column.role == Role::Get && column.content.is_counts();
        let is_of_item = subject.is_some_and(|at| !table.columns[at].heading.is(&[Word::Name, Word::Recipe]));
        let has_quantities = table.open(&[Word::Quantity]).is_some();
        for column in
            table.columns.iter_mut().filter(is_count).filter(|it| !has_quantities && it.heading.stated.is_none())
        {
            column.role = Role::Quantity;
            column.doubt = (!is_of_item).then_some("it may be money");
        }
    }
    let has_product = table.with_role(Role::Get).any(|column| !column.heading.has(Word::ByProduct));
    let is_item = |position: &usize| stated.is_some() || table.columns[*position].heading.is(&[Word::Item]);
    let position_of = |role| table.columns.iter().position(|column| column.role == role);
    if has_product {
        let (item, product) = (subject.filter(is_item), position_of(Role::Get));
        table.item = item.or(product).filter(|_| has_prices || table.has(Role::Tag) && item.is_some());
        if let Some(item) = item.filter(|_| !has_give) {
            guess(&mut table.columns[item], Role::Give, "the item is taken to be what is used up");
        }
    } else if subject.is_some() {
        table.item = subject;
        let is_long = table.has(Role::Side) && table.open(&[Word::Price, Word::Cost, Word::Value]).is_none();
        let is_paid = table.has(Role::Reward) && !subject.as_ref().is_some_and(is_item);
        table.item_is_made = has_give && !is_paid || is_long;
        table.item = subject.filter(|_| !is_paid || has_prices);
    } else if has_prices {
        // Under `Material, Buy, Sell` or `Spell, Buy, Sell`, the first column of names holds the items.
        let is_names = |column: &Column| {
            column.role == Role::Unread && column.content.is_text() && column.heading.sense().is_none()
        };
        table.item = position_of(Role::Give).or(table.columns.iter().position(is_names)).or(table.open(&[Word::Id]));
        if let Some(item) = table.item {
            table.columns[item].role = Role::Item;
        }
    }
    if let Some(item) = table.item.filter(|&item| table.columns[item].role == Role::Unread) {
        table.columns[item].role = Role::Item;
    }
    if table.has_recipes() && !table.has(Role::Name) {
        let name = [Word::Name, Word::Recipe, Word::Item].iter().find_map(|&sense| table.open(&[sense]));
        let is_own = |name: &usize| !table.item_is_made || !table.columns[*name].heading.is(&[Word::Item]);
        if let Some(name) = name.filter(is_own) {
            table.columns[name].role = Role::Name;
        }
    }
    take(table, &[Word::Building], Role::Place, |column| !column.content.is_numeric());
    if table.item_is_made && has_prices && table.open(&[Word::Quantity, Word::Number]).is_none() {
        let is_material = |it: &&mut Column| it.heading.is_spelled(&["material"]) && it.content.with_digit == 0;
        for column in table.columns.iter_mut().filter(is_material).filter(|it| it.heading.stated.is_none()) {
            column.doubt = Some("it may only describe the item");
        }
    }
}

/// Takes the role away from each column that its table cannot apply.
fn withdraw_unapplied(table: &mut Table<'_>, purpose: Purpose) {
    let has_item = table.item.is_some();
    let (has_buy, has_sell) = (has_item && table.has(Role::Buy), has_item && table.has(Role::Sell));
    let (has_side, has_lot, is_recipes) = (table.has(Role::Side), table.has(Role::Lot), table.has_recipes());
    let mut taken: Vec<(Role, bool, bool)> = Vec::new();
    for column in &mut table.columns {
        let (buys, sells) = (column.applies_to(Role::Buy), column.applies_to(Role::Sell));
        let fits_price = has_buy && buys || (has_sell || has_buy && has_side) && sells;
        let is_applied = match column.role {
            Role::Buy | Role::Sell => has_item && (column.heading.per != Some(Per::Lot) || has_lot),
            Role::Lot | Role::Currency => fits_price || is_recipes && column.role == Role::Currency,
            Role::Discount => has_buy,
            Role::Tax if column.heading.has(Word::Buy) => has_buy,
            Role::Tax | Role::Bonus => has_sell || has_buy && has_side,
            Role::Rounding => purpose == Purpose::Economy,
            Role::Chance | Role::Productivity | Role::Fee | Role::Reward | Role::Signed => is_recipes,
            Role::Quantity => column.owner.is_some(),
            Role::Tag => has_item,
            _ => true,
        };
        // Of these roles, a row can use only one cell for its purchase and one for its sale.
        let is_single =
            matches!(column.role, Role::Item | Role::Lot | Role::Currency | Role::Rounding | Role::Intended);
        let overlaps = |&(role, other_buys, other_sells): &(Role, bool, bool)| {
            role == column.role && (buys && other_buys || sells && other_sells)
        };
        if !is_applied || is_single && taken.iter().any(overlaps) {
            if column.role != Role::Tag {
                column.doubt = Some("this table has nothing that it can be applied to");
            }
            column.role = Role::Unread;
        } else if is_single {
            taken.push((column.role, buys, sells));
        }
    }
}
