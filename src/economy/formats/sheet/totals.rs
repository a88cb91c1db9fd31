//! Tells a row of totals from an item or a recipe that is named `Total`.

use dashu_ratio::RBig;
use foldhash::HashMap;

use super::findings::ODD_ROW;
use super::role::Role;
use super::values::{At, Values};
use super::{price, words};
use crate::Diagnostic;
use crate::input::exact;

/// The sums of the bare prices so far, by column.
#[derive(Default)]
pub(super) struct Sums {
    whole: HashMap<usize, RBig>,
    since_last_total: HashMap<usize, RBig>,
}

impl Sums {
    pub(super) fn add(&mut self, column: usize, price: &RBig) {
        *self.whole.entry(column).or_default() += price;
        *self.since_last_total.entry(column).or_default() += price;
    }
}

impl Values<'_> {
    /// Whether a row of a price list is no item. One that is named as a total, and does not add up, is never taken
    /// either way in silence.
    pub(super) fn is_total_of_prices(&mut self, item: At<'_>, prices: &[At<'_>], sums: &mut Sums) -> bool {
        let (label, is_named) = (item.text(), self.is_named_total(item));
        if !is_named && (!label.is_empty() || prices.is_empty()) {
            return false;
        }
        if is_named && label.is_empty()
            || self.adds_up(prices, &sums.whole)
            || self.adds_up(prices, &sums.since_last_total)
        {
            sums.since_last_total.clear();
            return true;
        }
        if !is_named {
            return false;
        }
        let is_last = self.table.rows.last().is_some_and(|last| last.line == item.row.line);
        let is_total = is_last && !sums.whole.is_empty() && !self.is_world();
        let found = if is_total {
            Diagnostic::note("total-row", format!("the last row, \"{label}\", was taken to sum up the others"))
                .with_hint("if it is an item, move it up")
        } else {
            let message = format!("\"{label}\" is not the sum of the rows above it, and was read as an item");
            Diagnostic::doubt(ODD_ROW, message, "if it is no item, take its row out")
        };
        self.findings.add(found.about(label).at(self.place(item)));
        is_total
    }

    /// Whether a row among recipes is named as a total, and does not make goods from goods.
    pub(super) fn is_total_of_recipes(&self, label: At<'_>) -> bool {
        let has_goods = |role| self.table.with_role(role).any(|it| self.lexicon.names_a_good(label.row.cell(it.index)));
        self.is_named_total(label) && !(has_goods(Role::Give) && has_goods(Role::Get))
    }

    fn is_named_total(&self, at: At<'_>) -> bool {
        let label = if at.text().is_empty() { &at.row.cells[0].text } else { at.text() };
        words::is_total(label) && !self.lexicon.is_known(label)
    }

    fn adds_up(&self, prices: &[At<'_>], sums: &HashMap<usize, RBig>) -> bool {
        let value = |at: &At<'_>| {
            let count = price::money(at.text())?.first()?.count?;
            exact::as_meant(&self.notation.plain(count).ok()?.digits).ok()
        };
        prices.iter().all(|at| value(at).is_some_and(|value| sums.get(&at.column.index) == Some(&value)))
    }
}
