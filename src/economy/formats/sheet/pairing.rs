//! Which column of goods each column of quantities, or of chances, belongs to.

use super::layout::guess;
use super::role::Role;
use super::table::{Column, Table};
use super::words::Word;

const COUNTS: &[Word] = &[Word::Quantity, Word::Number, Word::Rate, Word::Yield, Word::Requires];

pub(super) fn assign(table: &mut Table<'_>) {
    let goods: Vec<usize> =
        (0..table.columns.len()).filter(|&at| table.columns[at].role == Role::Give || table.is_product(at)).collect();
    let mut counts = Vec::new();
    for position in 0..table.columns.len() {
        if counts_goods(table, position, &goods) {
            counts.push(position);
        } else {
            assign_lot(table, position);
        }
    }
    // In `qty1, in1, qty2, in2`, each quantity comes before its goods.
    let leads = counts.first().zip(goods.first()).is_some_and(|(count, goods)| count < goods);
    // Those whose headings name their goods choose first.
    counts.sort_by_key(|&count| !names_goods(&table.columns[count]));
    let mut is_counted = vec![false; table.columns.len()];
    for count in counts {
        let owner = owner(table, count, &goods, leads).filter(|&owner| !is_counted[owner]);
        let is_item = owner.is_some() && owner == table.item && table.has_prices() && !table.has(Role::Lot);
        let column = &mut table.columns[count];
        let Some(owner) = owner else {
            guess(column, Role::Unread, "it is not clear which goods it counts");
            continue;
        };
        is_counted[owner] = true;
        column.owner = Some(owner);
        column.role = Role::Quantity;
        if column.heading.text.is_empty() && column.heading.stated.is_none() {
            column.doubt = Some("it has no heading");
        } else if is_item && !names_goods(column) && column.heading.stated.is_none() {
            column.doubt = Some("it may be the lot that the prices are for");
        }
    }
    assign_chances(table, &goods);
}

/// Tells each column of goods where its quantities are. One that holds only numbers, and has none, counts the good
/// that its heading names: `--column Iron=give`.
pub(super) fn count_goods(table: &mut Table<'_>) {
    for position in 0..table.columns.len() {
        let Column { role, owner, index, .. } = table.columns[position];
        if let (Role::Quantity, Some(owner)) = (role, owner) {
            table.columns[owner].counted_by = Some(index);
        }
    }
    for column in &mut table.columns {
        let is_count = column.heading.stated.is_some() && column.content.is_numeric() && column.counted_by.is_none();
        let names_good = !column.heading.other.is_empty() && column.unit.is_none();
        if names_good && (column.role == Role::Signed || is_count && matches!(column.role, Role::Give | Role::Get)) {
            column.unit = Some(column.heading.other.clone());
        }
    }
}

fn counts_goods(table: &Table<'_>, position: usize, goods: &[usize]) -> bool {
    let column = &table.columns[position];
    if column.role == Role::Quantity {
        return !goods.is_empty();
    }
    let follows_goods = position > 0 && goods.contains(&(position - 1));
    let is_unnamed = column.role == Role::Unread && column.heading.text.is_empty() && column.content.is_numeric();
    // `No.` before any goods numbers the rows.
    let is_row_number = column.heading.is(&[Word::Number])
        && !names_goods(column)
        && (position == 0 || column.heading.has_any(&[Word::Item, Word::Recipe]));
    let is_requirement = column.heading.is(&[Word::Requires]) && !column.content.is_numeric();
    let is_lot = column.heading.has_any(&[Word::Buy, Word::Sell, Word::Lot]);
    is_unnamed && follows_goods
        || column.is_open(COUNTS) && !goods.is_empty() && !(is_row_number || is_requirement || is_lot)
}

fn assign_lot(table: &mut Table<'_>, position: usize) {
    let column = &mut table.columns[position];
    if column.role == Role::Quantity || column.is_open(&[Word::Quantity, Word::Lot, Word::Per]) && !names_goods(column)
    {
        column.role = Role::Lot;
        let is_stack_size = column.heading.has(Word::Size) && column.heading.text.to_lowercase().contains("stack");
        if is_stack_size && table.columns.iter().all(|column| column.heading.per.is_none()) {
            table.columns[position].doubt = Some("it may only say how many fit in a slot");
        }
    }
}

fn names_input(column: &Column) -> bool {
    column.heading.has_any(&[Word::Give, Word::Ingredient, Word::In, Word::Requires])
}

fn names_output(column: &Column) -> bool {
    column.heading.has_any(&[Word::Get, Word::Product, Word::ByProduct, Word::Reward, Word::Yield])
}

fn names_goods(column: &Column) -> bool {
    names_input(column) || names_output(column)
}

/// Of the columns of goods that a heading names by their side and number, or else of all, the nearest on its left.
fn owner(table: &Table<'_>, position: usize, goods: &[usize], leads: bool) -> Option<usize> {
    let column = &table.columns[position];
    let mut fitting: Vec<usize> = goods.to_vec();
    if names_input(column) != names_output(column) {
        fitting.retain(|&at| table.is_product(at) == names_output(column));
    }
    let mut narrow = |fits: &dyn Fn(&Column) -> bool| {
        if fitting.iter().any(|&at| fits(&table.columns[at])) {
            fitting.retain(|&at| fits(&table.columns[at]));
        }
    };
    if !column.heading.number.is_empty() {
        narrow(&|goods| goods.heading.number == column.heading.number);
    }
    if names_output(column) {
        narrow(&|goods| goods.heading.has(Word::ByProduct) == column.heading.has(Word::ByProduct));
    }
    let (left, right) = (fitting.iter().rfind(|&&at| at < position), fitting.iter().find(|&&at| at > position));
    if leads { right.or(left) } else { left.or(right) }.copied()
}

/// A chance belongs to one product. A rate of success, which belongs to none, counts for all.
fn assign_chances(table: &mut Table<'_>, goods: &[usize]) {
    let products: Vec<usize> = goods.iter().copied().filter(|&at| table.is_product(at)).collect();
    let is_alone = table.with_role(Role::Chance).count() == 1;
    for position in 0..table.columns.len() {
        let column = &table.columns[position];
        if column.role != Role::Chance || column.heading.has(Word::Success) {
            continue;
        }
        let leads = products.first().is_some_and(|&first| position < first);
        let owner = owner(table, position, &products, leads);
        let is_clear = products.len() == 1
            || !is_alone
            || names_goods(column)
            || !column.heading.number.is_empty()
            || column.heading.stated.is_some()
            || owner.is_some_and(|owner| table.columns[owner].heading.has(Word::ByProduct));
        let column = &mut table.columns[position];
        column.owner = owner;
        if !is_clear {
            column.doubt = Some("it is applied to the nearest product alone");
        }
    }
}
