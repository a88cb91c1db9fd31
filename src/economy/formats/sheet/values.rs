//! Reads the cells of one table as exact values. A cell that cannot be read becomes a doubt or an error, here alone.

use std::borrow::Cow;

use dashu_base::Signed;
use dashu_ratio::RBig;

use super::Purpose;
use super::cell::{self, Term};
use super::entry::{Amount, Good, Naming};
use super::findings::{Findings, ODD_NAME, ODD_NUMBER};
use super::lexicon::Lexicon;
use super::number::{self, Notation};
use super::role::Role;
use super::table::{Column, Table};
use super::words;
use crate::economy::trade::WrittenPrice;
use crate::input::exact;
use crate::input::names::shortened;
use crate::input::rows::{Row, is_invisible};
use crate::{Diagnostic, Place, Result};

/// Which value of a range counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    Least,
    Mean,
    Most,
}

/// A cell, which may be empty.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub(super) row: &'a Row<'a>,
    pub(super) column: &'a Column,
}

impl<'a> At<'a> {
    pub(super) fn text(self) -> &'a str {
        self.row.cell(self.column.index)
    }
}

/// Why a cell cannot be read.
pub(super) struct Fault<'a> {
    at: At<'a>,
    cause: String,
}

pub(super) type Value<'a, T> = std::result::Result<T, Fault<'a>>;

pub(super) fn fault<'a>(at: At<'a>) -> impl Fn(String) -> Fault<'a> {
    move |cause| Fault { at, cause }
}

pub(super) struct Values<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) lexicon: &'a Lexicon,
    pub(super) notation: Notation,
    pub(super) findings: &'a mut Findings,
}

impl<'a> Values<'a> {
    pub(super) fn is_world(&self) -> bool {
        self.lexicon.purpose == Purpose::World
    }

    pub(super) fn place(&self, at: At<'_>) -> Place {
        self.table.sheet.place(at.row.line, at.column.index)
    }

    /// The cell of a row in the first column with a role, if it says something.
    pub(super) fn filled(&self, row: &'a Row<'a>, role: Role) -> Option<At<'a>> {
        self.each_filled(row, role).next()
    }

    pub(super) fn each_filled(&self, row: &'a Row<'a>, role: Role) -> impl Iterator<Item = At<'a>> + use<'a> {
        self.table.with_role(role).map(move |column| At { row, column }).filter(|at| !words::is_blank(at.text()))
    }

    /// What could be read. What could not is left out of an economy, with a doubt. A world is refused for it, unless
    /// its column only adjusts a trade.
    pub(super) fn settle<T>(&mut self, value: Value<'_, T>) -> Result<Option<T>> {
        let Fault { at, cause } = match value {
            Ok(value) => return Ok(Some(value)),
            Err(fault) => fault,
        };
        let role = at.column.role;
        let holds_goods = matches!(role, Role::Item | Role::Give | Role::Get);
        let is_vital =
            holds_goods || matches!(role, Role::Buy | Role::Sell | Role::Quantity | Role::Lot | Role::Intended);
        if self.is_world() && is_vital {
            return Err(self.table.sheet.error(at.row.line, at.column.index, cause));
        }
        let name = at.column.name();
        let (cause, mend) = cause.split_once(": write ").map_or((&*cause, None), |(cause, mend)| (cause, Some(mend)));
        let hint = mend.map_or("correct the cell, or empty it".to_owned(), |mend| format!("write {mend}"));
        let message = format!("a cell under \"{name}\" was not read, as {cause}");
        let code = if holds_goods { ODD_NAME } else { ODD_NUMBER };
        self.findings.add(Diagnostic::doubt(code, message, hint).about(name).at(self.place(at)));
        Ok(None)
    }

    fn notation_at(&self, at: At<'_>) -> Notation {
        let is_typed_number = at.row.get(at.column.index).is_some_and(|cell| cell.is_number);
        if is_typed_number { Notation::DECIMAL_POINT } else { self.notation }
    }

    /// A number or a range, which may not be negative.
    pub(super) fn number(&mut self, at: At<'a>, text: &str, pick: Pick) -> Value<'a, RBig> {
        self.range(at, text, pick, self.notation_at(at))
    }

    fn range(&mut self, at: At<'a>, text: &str, pick: Pick, notation: Notation) -> Value<'a, RBig> {
        let (low, high) = number::bounds(text);
        let least = self.single(at, low, notation).map_err(fault(at))?;
        if low.len() == text.len() {
            return Ok(least);
        }
        let most = self.single(at, high, notation).map_err(fault(at))?;
        // `3-1` and `01-02` are more likely dates, and `1-2k` may start at 1 or at 1000.
        let is_padded = low.len() > 1 && low.starts_with('0') && !low.contains(['.', ',']);
        if least > most || is_padded || number::without_scale(low).1 != number::without_scale(high).1 {
            return Err(fault(at)(format!("\"{}\" is not a number or a range", shortened(text))));
        }
        Ok(match pick {
            Pick::Least => least,
            Pick::Mean => (least + most) / RBig::from(2),
            Pick::Most => most,
        })
    }

    fn single(&mut self, at: At<'a>, text: &str, notation: Notation) -> std::result::Result<RBig, String> {
        if let Ok(whole) = text.parse::<u64>() {
            return Ok(whole.into());
        }
        let (unscaled, scale) = number::without_scale(text);
        let (whole, fraction) = number::without_fraction(unscaled)?;
        let plain = notation.plain(whole)?;
        if let Some(ambiguity) = plain.ambiguity {
            if self.is_world() && !notation.has_usual_point(whole) {
                return Err(format!("{}: {}", ambiguity.cause, ambiguity.hint));
            }
            let taken = if ambiguity.is_taken_as_thousands { "thousands" } else { "decimals" };
            let message = format!("{}, and its mark was taken to set apart {taken}", ambiguity.cause);
            let doubt = Diagnostic::doubt(ODD_NUMBER, message, ambiguity.hint);
            self.findings.add(doubt.about(at.column.name()).at(self.place(at)));
        }
        // A world keeps every digit of a CSV file, unless its trade is then too large to be made whole.
        let keeps_digits = self.is_world() && self.table.sheet.separator().is_some();
        let value = if keeps_digits { exact::as_written(&plain.digits) } else { exact::as_meant(&plain.digits) }?;
        if value.is_negative() {
            return Err(format!("{} is negative: it must be 0 or more", shortened(text)));
        }
        Ok((value + fraction.unwrap_or_default()) * RBig::from(scale))
    }

    /// The amount that a term stands for.
    pub(super) fn amount(&mut self, at: At<'a>, term: &Term<'a>, pick: Pick) -> Value<'a, Amount> {
        let name = without_invisible(term.name);
        let count = term.count.unwrap_or("1");
        let notation = self.notation_at(at).for_money(term.name, count);
        let mut amount = Amount::of(&name, self.range(at, count, pick, notation)?);
        if pick == Pick::Mean && number::bounds(count).0.len() < count.len() && !amount.quantity.is_zero() {
            amount.to_best = Some(Box::new(self.range(at, count, Pick::Most, notation)? / &amount.quantity));
        }
        if term.is_unit {
            amount.naming = Naming::Unit;
        }
        if name.is_empty() {
            amount.good = Good::Money;
        }
        if !self.is_world() && term.count.is_some() {
            amount.written = Some(Box::new(self.written(at, count, &amount.quantity, notation)));
        }
        if let Some(chance) = term.chance {
            amount.scale(&(self.number(at, chance, Pick::Mean)? / RBig::from(100)));
        }
        Ok(amount)
    }

    fn written(&self, at: At<'_>, count: &str, quantity: &RBig, notation: Notation) -> WrittenPrice {
        let (digits, scale) = number::without_scale(count);
        let is_plain = number::bounds(count).0.len() == count.len()
            && !digits.contains(|c: char| c == '/' || c.is_numeric() && !c.is_ascii());
        let plain = notation.plain(digits).map(|plain| plain.digits).unwrap_or_default();
        let value = quantity / RBig::from(scale);
        let typed_decimals = plain.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let is_as_typed = !plain.contains(['e', 'E']) && exact::as_written(&plain).is_ok_and(|typed| typed == value);
        // A comma that is put in a cell with no quotes around it would split the cell.
        let may_hold_comma = self.table.sheet.separator() != Some(b',') || at.text().contains(',');
        WrittenPrice {
            place: self.place(at),
            span: self.table.sheet.span(digits).filter(|_| is_plain),
            decimals: if is_as_typed { typed_decimals } else { exact::decimals(&value).unwrap_or(2) },
            decimal_mark: if may_hold_comma { self.notation.decimal_mark() } else { '.' },
            value,
            money_per_unit: scale.into(),
        }
    }

    /// The goods of a cell of ingredients or of products, with the quantity that is beside it.
    pub(super) fn goods(&mut self, at: At<'a>, pick: Pick) -> Value<'a, Vec<Amount>> {
        let (text, column) = (at.text(), at.column);
        let counter = self.table.with_role(Role::Quantity).find(|counter| Some(counter.index) == column.counted_by);
        let Some(count) = counter.map(|column| At { column, ..at }).filter(|count| !words::is_blank(count.text()))
        else {
            let terms = match &column.unit {
                Some(unit) if number::is_numeral(text) => vec![Term::new(unit, Some(text))],
                _ => cell::terms(text, self.lexicon).map_err(fault(at))?,
            };
            let mut amounts = Vec::with_capacity(terms.len());
            for term in &terms {
                amounts.push(self.amount_or_choice(at, term, pick)?);
            }
            return Ok(amounts);
        };
        let digits = count.text().trim_matches(['x', '×']).trim();
        if text.is_empty() || words::is_blank(text) && digits == "0" {
            let cause = format!("the quantity {} has no good beside it", shortened(digits));
            return if digits == "0" { Ok(Vec::new()) } else { Err(fault(count)(cause)) };
        }
        let chancy =
            cell::without_chance(text).filter(|(name, _)| self.lexicon.is_known(name) && !self.lexicon.is_listed(text));
        let (name, chance) = chancy.map_or((text, None), |(name, chance)| (name, Some(chance)));
        Ok(vec![self.amount(count, &Term { chance, ..Term::new(name, Some(digits)) }, pick)?])
    }

    /// In `3 Iron or 2 Steel` each choice has its own quantity, so the first stays in the name of their group.
    pub(super) fn amount_or_choice(&mut self, at: At<'a>, term: &Term<'a>, pick: Pick) -> Value<'a, Amount> {
        let mut amount = self.amount(at, term, pick)?;
        let Some(choices) = cell::alternatives(term.name, self.lexicon) else { return Ok(amount) };
        if choices.iter().all(|choice| choice.count.is_none() && choice.chance.is_none()) {
            return Ok(amount);
        }
        let mut told = Vec::new();
        for (position, choice) in choices.iter().enumerate() {
            // The quantity of `Iron x3 or Steel x2` that was split off is the last one's.
            let is_after = term.count.is_some_and(|count| count.as_ptr() > term.name.as_ptr());
            let has_the_count = position == if is_after { choices.len() - 1 } else { 0 };
            let own = self.amount(at, choice, pick)?.quantity;
            let quantity = if has_the_count { own * &amount.quantity } else { own };
            told.push(format!("{} {}", crate::Exact(quantity), choice.name));
        }
        amount = Amount::of(&told.join(" or "), RBig::ONE);
        Ok(amount)
    }
}

fn without_invisible(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.replace(is_invisible, "").into() }
}

/// Lets a file's notation learn from the numbers of one of its tables.
pub(super) fn observe_numbers(table: &Table<'_>, lexicon: &Lexicon, notation: &mut Notation) {
    for column in &table.columns {
        let cells = table.rows.iter().filter_map(|row| row.get(column.index));
        for text in cells
            .filter(|cell| !cell.is_number && cell.text.bytes().any(|byte| matches!(byte, b'.' | b',')))
            .map(|cell| &*cell.text)
        {
            match column.role {
                Role::Give | Role::Get if column.counted_by.is_none() || number::is_numeral(text) => {
                    let terms = cell::terms(text, lexicon).unwrap_or_default();
                    terms.iter().filter_map(|term| term.count).for_each(|count| notation.observe(count));
                }
                Role::Buy | Role::Sell | Role::Lot | Role::Quantity | Role::Fee | Role::Reward | Role::Signed => {
                    notation.observe(text);
                }
                Role::Discount | Role::Tax | Role::Bonus | Role::Chance | Role::Productivity => notation.observe(text),
                _ => {}
            }
        }
    }
}
