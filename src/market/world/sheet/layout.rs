//! What the columns of a table mean.

use super::cell::{self, Term};
use super::{filled, text};
use crate::Result;
use crate::input::names;
use crate::input::table::{Row, Table};

pub(super) const WANTED: &str = "the columns give and get (recipes), in1, qty1, out1… (recipes), or item, buy and sell";

const GIVE: &[&str] = &["give", "inputs", "input", "in", "ingredients", "ingredient"];
const GET: &[&str] = &["get", "outputs", "output", "out", "products", "product", "results", "result"];
const QUANTITY: &[&str] = &["qty", "quantity", "amount", "count"];
const ITEM: &[&str] = &["item", "good"];
const BUY: &[&str] = &["buy", "buy price", "buy_price", "buyprice"];
const SELL: &[&str] = &["sell", "sell price", "sell_price", "sellprice"];

pub(super) struct Layout {
    pub(super) kind: Kind,
    pub(super) exchange: Option<usize>,
    pub(super) to: Option<usize>,
    pub(super) intended: Option<usize>,
}

pub(super) enum Kind {
    Recipes { name: Option<usize>, give: Side, get: Side },
    Prices { item: usize, lot: Option<usize>, buy: Option<usize>, sell: Option<usize> },
}

/// The columns of one side of a recipe, each with its column of quantities if it has one.
#[derive(Default)]
pub(super) struct Side(Vec<(usize, Option<usize>)>);

/// What a column of a table of recipes holds; the text is its number, if it has one.
#[derive(Clone, Copy, PartialEq)]
enum Role<'a> {
    Goods { gives: bool, number: &'a str },
    Quantity { gives: Option<bool>, number: &'a str },
}

impl<'a> Role<'a> {
    /// Reads `inputs`, `in 2`, `qty2`, `out_qty1` or `output 1 amount`.
    fn of(heading: &'a str) -> Option<Self> {
        let word: String = heading.chars().filter(|c| c.is_alphabetic()).collect();
        let number = heading.trim_matches(|c: char| !c.is_ascii_digit());
        let side = |word: &str| if GIVE.contains(&word) { Some(true) } else { GET.contains(&word).then_some(false) };
        if let Some(gives) = side(&word) {
            return Some(Self::Goods { gives, number });
        }
        QUANTITY.iter().find_map(|quantity| {
            let rest = word.strip_suffix(quantity).or_else(|| word.strip_prefix(quantity))?;
            (rest.is_empty() || side(rest).is_some()).then(|| Self::Quantity { gives: side(rest), number })
        })
    }
}

fn is_recipes(header: &[String]) -> bool {
    let has =
        |side| header.iter().any(|name| matches!(Role::of(name), Some(Role::Goods { gives, .. }) if gives == side));
    has(true) && has(false)
}

fn is_prices(header: &[String]) -> bool {
    let has = |names: &[&str]| header.iter().any(|name| names.contains(&&**name));
    (has(ITEM) || has(&["name"])) && (has(BUY) || has(SELL))
}

pub(super) fn is_header(header: &[String]) -> bool {
    is_recipes(header) || is_prices(header)
}

/// The column that has one of these names. A near miss is refused, since passing it over would lose its cells.
pub(super) fn column(table: &Table<'_>, known: &[&str]) -> Result<Option<usize>> {
    let found = table.column(known)?;
    let is_slip = |name: &&String| known[0].len() > 3 && name.len() > 2 && strsim::osa_distance(name, known[0]) == 1;
    match table.header.iter().find(is_slip) {
        Some(slip) if found.is_none() && slip.starts_with(&known[0][..1]) => {
            let cause = names::unknown("column", slip, [known[0]]);
            Err(table.source.error_on_line(table.header_line, format!("{cause} If not, rename it")))
        }
        _ => Ok(found),
    }
}

impl Layout {
    pub(super) fn of(table: &Table<'_>) -> Result<Self> {
        let refuse = |cause: &str| table.source.error_on_line(table.header_line, cause);
        let kind = if !is_prices(&table.header) {
            let (give, get) = sides(&table.header).map_err(|cause| refuse(&cause))?;
            Kind::Recipes { name: table.column(&["name"])?.or(table.column(&["recipe"])?), give, get }
        } else if is_recipes(&table.header) {
            return Err(refuse("these columns are both a price list's and a recipe's: keep each in its own file"));
        } else {
            let item = table.column(ITEM)?.or(table.column(&["name"])?).ok_or_else(|| refuse("no item column"))?;
            Kind::Prices { item, lot: table.column(&["lot"])?, buy: table.column(BUY)?, sell: column(table, SELL)? }
        };
        Ok(Self {
            kind,
            exchange: column(table, &["exchange", "shop"])?,
            to: table.column(&["to"])?,
            intended: column(table, &["intended"])?,
        })
    }

    /// The numbers of a row as written.
    pub(super) fn numbers<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        match &self.kind {
            Kind::Recipes { give, get, .. } => [give, get]
                .into_iter()
                .flat_map(|side| side.terms(row))
                .flatten()
                .filter_map(|term| term.quantity)
                .collect(),
            &Kind::Prices { lot, buy, sell, .. } => [lot, buy, sell].map(|column| text(row, column)).to_vec(),
        }
    }
}

/// Pairs each column of quantities with its column of goods: the only one that its side and number fit, or
/// else the one beside it.
fn sides(header: &[String]) -> Result<(Side, Side), String> {
    let roles: Vec<Option<Role<'_>>> = header.iter().map(|name| Role::of(name)).collect();
    let first_is_quantity = matches!(roles.iter().flatten().next(), Some(Role::Quantity { .. }));
    let mut quantities = vec![None; header.len()];
    for (column, role) in roles.iter().enumerate() {
        let &Some(Role::Quantity { gives: side, number: own }) = role else { continue };
        let fits = |other: &usize| matches!(roles[*other], Some(Role::Goods { gives, number }) if number == own && side.is_none_or(|side| side == gives));
        let candidates: Vec<usize> = (0..header.len()).filter(fits).collect();
        let beside = if first_is_quantity { column + 1 } else { column.saturating_sub(1) };
        let goods = match candidates[..] {
            [only] => Some(only),
            _ => matches!(roles.get(beside), Some(Some(Role::Goods { .. }))).then_some(beside),
        };
        match goods {
            Some(goods) if quantities[goods].is_none() => quantities[goods] = Some(column),
            _ => {
                let mend = "put it right after its column of goods, or name it like in_qty1 or out_qty1";
                return Err(format!("cannot tell what the column \"{}\" counts: {mend}", header[column]));
            }
        }
    }
    let side = |wanted| {
        let is_wanted = |&column: &usize| matches!(roles[column], Some(Role::Goods { gives, .. }) if gives == wanted);
        Side((0..header.len()).filter(is_wanted).map(|column| (column, quantities[column])).collect())
    };
    Ok((side(true), side(false)))
}

impl Side {
    pub(super) fn terms<'r>(&self, row: &'r Row) -> Result<Vec<Term<'r>>, String> {
        let mut terms = Vec::new();
        for &(goods, quantity) in &self.0 {
            match (text(row, Some(goods)), filled(text(row, quantity))) {
                (cell, None) => terms.extend(cell::terms(cell)?),
                ("" | "-", Some("0")) => {}
                ("", Some(quantity)) => return Err(format!("the quantity {quantity} has no good beside it")),
                (name, quantity) => terms.push(Term { name, quantity }),
            }
        }
        Ok(terms)
    }
}
