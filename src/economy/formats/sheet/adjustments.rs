//! The cells that adjust a trade: shares, times, limits, rounding, and where it is made.

use dashu_ratio::RBig;

use super::entry::Entry;
use super::findings::ODD_NUMBER;
use super::number::{self, is_numeral};
use super::role::Role;
use super::table::Column;
use super::values::{At, Pick, Value, Values, fault};
use super::words::{self, Word, folded};
use crate::economy::{Rounding, TradeKind};
use crate::input::names::shortened;
use crate::input::rows::Row;
use crate::{Diagnostic, Result};

const SECONDS: [(&str, u32); 4] = [
    ("s sec secs second seconds", 1),
    ("m min mins minute minutes", 60),
    ("h hr hrs hour hours", 3600),
    ("d day days", 86_400),
];
const UNLIMITED: &str = "unlimited infinite inf ∞ -1 illimite unbegrenzt";

impl<'a> Values<'a> {
    /// What the cells of a row with a role multiply a price or a product by. `applies` chooses among their columns.
    pub(super) fn factor(&mut self, row: &'a Row<'a>, role: Role, applies: impl Fn(&Column) -> bool) -> Result<RBig> {
        let mut factor = RBig::ONE;
        for at in self.each_filled(row, role).filter(|at| applies(at.column)) {
            let share = self.share(at);
            let Some(share) = self.settle(share)? else { continue };
            factor *= match role {
                Role::Chance => share,
                Role::Tax if at.column.heading.has(Word::Buy) => RBig::ONE + share,
                Role::Discount | Role::Tax => RBig::ONE - share,
                _ => RBig::ONE + share,
            };
        }
        Ok(factor)
    }

    /// `20%`, `0.2` or, in a column of percentages, `20`.
    fn share(&mut self, at: At<'a>) -> Value<'a, RBig> {
        let (text, role) = (at.text(), at.column.role);
        let comes_off = matches!(role, Role::Discount | Role::Tax);
        let unsigned = if comes_off { text.trim_start_matches(['-', '−']) } else { text };
        let digits = unsigned.trim_start_matches("up to ").trim_end_matches(" off").replace('%', "");
        let pick = match role {
            Role::Chance => Pick::Mean,
            Role::Tax => Pick::Least,
            _ => Pick::Most,
        };
        let number = self.number(at, digits.trim(), pick)?;
        let is_percent =
            text.contains('%') || !number.is_zero() && !text.contains('/') && self.is_in_percent(at, &number);
        let share = if is_percent { number / RBig::from(100) } else { number };
        if share > RBig::ONE && (comes_off || role == Role::Chance) {
            return Err(fault(at)(format!("{} is over 100%", shortened(text))));
        }
        Ok(share)
    }

    /// Whether a number with no `%` is a percentage. There is a doubt unless its column settles that.
    fn is_in_percent(&mut self, at: At<'a>, number: &RBig) -> bool {
        let Column { heading, content, role, .. } = at.column;
        let (is_said, is_large) = (heading.has(Word::Percent), content.has_over_one);
        let is_clear = match role {
            Role::Chance => is_large || !is_said,
            _ => is_said == is_large && (is_large || *number < RBig::ONE),
        };
        if !is_clear {
            let (name, text) = (at.column.name(), shortened(at.text()));
            let taken = if is_large { "a percentage" } else { "a fraction of 1" };
            let message = format!("{text} under \"{name}\" was taken as {taken}");
            let doubt = Diagnostic::doubt(ODD_NUMBER, message, "write a share with its sign, as in 20%");
            self.findings.add(doubt.about(name).at(self.place(at)));
        }
        is_large
    }

    /// Fills in what the rows of a trade say of it besides its goods.
    pub(super) fn describe(&mut self, entry: &mut Entry, rows: &[&'a Row<'a>]) -> Result<()> {
        let kind = entry.kind;
        let fits = |at: &At<'_>| match kind {
            Some(TradeKind::Purchase) => at.column.applies_to(Role::Buy),
            // A shop's stock limits what it sells, not what it takes.
            Some(TradeKind::Sale) => {
                at.column.applies_to(Role::Sell) && !(at.column.heading.has(Word::Stock) && self.table.has(Role::Buy))
            }
            _ => at.column.applies_to(Role::Buy) && at.column.applies_to(Role::Sell),
        };
        let first = |role| rows.iter().find_map(|&row| self.each_filled(row, role).find(fits));
        let [intended, time, limit, rounding] = [Role::Intended, Role::Time, Role::Limit, Role::Rounding].map(first);
        if let Some(at) = intended {
            entry.is_intended = self.settle(words::flag(at.text()).map_err(fault(at)))?.unwrap_or(false);
        }
        entry.to = self.table.first(Role::To).map(|to| rows[0].cell(to.index).to_owned());
        if self.is_world() {
            let is_exchange = |column: &&Column| entry.to.is_some() || column.heading.is_spelled(&["exchange", "shop"]);
            let exchange = self.table.with_role(Role::Shop).find(is_exchange).map(|column| rows[0].cell(column.index));
            entry.exchange = exchange.filter(|name| !name.is_empty()).map(str::to_owned);
            return Ok(());
        }
        // In a table of both, the time is the recipe's.
        if let Some(at) = time.filter(|_| !entry.is_priced() || !self.table.has_recipes()) {
            let time = self.time(at);
            entry.time = self.settle(time)?.filter(|time| !time.is_zero()).map(Box::new);
        }
        if let Some(at) = limit.filter(|at| !words::is_among(UNLIMITED, &folded(at.text()))) {
            let count = at.text().split(['/']).next().and_then(|text| text.split(" per ").next()).unwrap_or("");
            let limit = self.number(at, count.trim(), Pick::Most);
            entry.limit = self.settle(limit)?.filter(|limit| !limit.is_zero()).map(Box::new);
        }
        if let Some(at) = rounding {
            entry.rounding = self.settle(read_rounding(at.text()).map_err(fault(at)))?.flatten();
        }
        Ok(())
    }

    /// A bare number stays as it is; `90s`, `1m 30s` and `1:30` are in seconds.
    fn time(&mut self, at: At<'a>) -> Value<'a, RBig> {
        let text = at.text();
        if text.eq_ignore_ascii_case("instant") {
            return Ok(RBig::ZERO);
        }
        let mut total = RBig::ZERO;
        if is_numeral(text) || text.contains(':') {
            for part in text.split(':') {
                total = total * RBig::from(60) + self.number(at, part, Pick::Least)?;
            }
            return Ok(total);
        }
        let mut rest = text;
        while !rest.is_empty() {
            let (count, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let (unit, next) = after.split_at(after.find(char::is_numeric).unwrap_or(after.len()));
            let seconds = SECONDS.iter().find(|(names, _)| words::is_among(names, &folded(unit.trim())));
            let (_, seconds) = seconds.filter(|_| number::is_numeral(count.trim())).ok_or_else(|| {
                fault(at)(format!("\"{}\" is not a time: write a number, or a time such as 90s", shortened(text)))
            })?;
            total += self.number(at, count.trim(), Pick::Least)? * RBig::from(*seconds);
            rest = next;
        }
        Ok(total)
    }
}

/// The error is the cause.
fn read_rounding(text: &str) -> std::result::Result<Option<Rounding>, String> {
    match folded(text).trim_start_matches("rounded").trim_start_matches("round").trim() {
        "down" | "floor" | "truncate" | "trunc" => Ok(Some(Rounding::Down)),
        "up" | "ceil" | "ceiling" => Ok(Some(Rounding::Up)),
        "nearest" | "" => Ok(Some(Rounding::Nearest)),
        "no" | "exact" => Ok(None),
        _ => Err(format!("\"{}\" is not a rounding: write down, up or nearest", shortened(text))),
    }
}
