//! An economy under prices that a user tries out.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use dashu_ratio::RBig;
use serde::{Deserialize, Serialize};

use super::prices::{self, Price};
use super::{PriceChange, edits};
use crate::economy::model::{Economy, TradeId};
use crate::economy::trade::{TradeKind, WrittenPrice};
use crate::input::files::File;
use crate::input::{exact, names};
use crate::{Amounts, Control, Error, Exact, Place, Result};

/// A number in a file that is the price of a purchase or a sale.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct ListedPrice {
    /// Where the number is. Unlike its key, which is numbered if it repeats, this does not depend on the other files.
    pub(crate) id: String,
    pub(crate) key: String,
    /// What it is the price of.
    pub(crate) wares: Amounts<Exact>,
    pub(crate) value: Exact,
    #[serde(flatten)]
    pub(crate) written: Place,
}

/// A price as a user typed it, with the key that it then had.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub(crate) struct TypedPrice {
    key: String,
    price: String,
}

impl TypedPrice {
    /// It is an error unless a file could hold that number.
    pub(crate) fn value(&self) -> Result<RBig> {
        let value = exact::as_written(&self.price).ok();
        value.filter(|value| *value >= RBig::ZERO && exact::decimals(value).is_some()).ok_or_else(|| {
            let cause = format!("\"{}\" cannot be the price of \"{}\"", names::shortened(&self.price), self.key);
            Error::input(cause).with_hint("give 0 or more, written as 1200 or 2.5")
        })
    }
}

/// What [`Economy::with_prices`] gives.
#[derive(Debug)]
pub(crate) struct Repriced {
    pub(crate) economy: Economy,
    /// The name and the new bytes of each text file that changed.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    /// The changes that are in none of those files, as they lie in a workbook or in a nested archive.
    pub(crate) by_hand: Vec<PriceChange>,
    /// The [id](ListedPrice::id) of the price of each of its trades that has one, by the trade's key. An edit can take
    /// a trade away, and so renumber keys.
    pub(crate) price_ids: HashMap<String, String>,
}

impl Economy {
    /// Every price that [`Economy::with_prices`] can change, in the order of the files.
    pub(crate) fn prices(&self) -> Vec<ListedPrice> {
        let listed = |price: Price<'_>| {
            let trade = self.as_written(price.trades[0]);
            ListedPrice {
                id: self.id_of(&price),
                key: trade.key.clone(),
                wares: self.named(if trade.kind() == TradeKind::Purchase { &trade.get } else { &trade.give }),
                value: Exact(price.written.value.clone()),
                written: price.written.place.clone(),
            }
        };
        prices::all(self).into_iter().map(listed).collect()
    }

    /// The economy with these prices, by their [ids](ListedPrice::id). Text files are edited and read again, so that
    /// what is then proved holds for the very bytes that the user takes away. Its reading lists the edits among the
    /// assumptions.
    ///
    /// It is an error if an id has no price, a text is no price, or two files have the name of one to be edited.
    pub(crate) fn with_prices(&self, typed: &BTreeMap<String, TypedPrice>, control: &Control) -> Result<Repriced> {
        let listed = prices::all(self);
        let ids: Vec<String> = listed.iter().map(|price| self.id_of(price)).collect();
        let values = typed_values(&ids, typed)?;
        let changes: Vec<(&Price<'_>, &RBig)> = values.iter().map(|(&at, value)| (&listed[at], value)).collect();
        self.refuse_namesakes(&changes.iter().map(|(price, _)| price.written.place.file()).collect())?;
        let edits = edits::prepare(self, &changes)?;
        let mut economy = if edits.is_empty() { self.clone() } else { edits::read_back(self, &edits, control)? };
        let is_edited = |price: &Price<'_>| {
            price.written.span.is_some() && edits.iter().any(|edit| edit.name == price.written.place.file())
        };
        let trades = self.trades_in(&economy, &listed, &values);
        let mut by_hand = Vec::new();
        for (&at, value) in values.iter().filter(|&(&at, _)| !is_edited(&listed[at])) {
            if trades[at].is_empty() {
                return Err(no_such_price(&self.trade(listed[at].trades[0]).key));
            }
            for &id in &trades[at] {
                economy.replace(id, prices::repriced(economy.as_written(id), value));
            }
            by_hand.push(self.change_of(&listed[at], value));
        }
        economy.reading.assumed.edited = changes.iter().map(|&(price, value)| self.change_of(price, value)).collect();
        let with_ids = trades.iter().zip(&ids).flat_map(|(trades, id)| trades.iter().map(move |&trade| (trade, id)));
        let price_ids = with_ids.map(|(trade, id)| (economy.trade(trade).key.clone(), id.clone())).collect();
        let files = edits.into_iter().map(|edit| (edit.name, edit.after)).collect();
        Ok(Repriced { economy, files, by_hand, price_ids })
    }

    fn id_of(&self, price: &Price<'_>) -> String {
        let WrittenPrice { place, span, value, .. } = price.written;
        match (span, place.cell()) {
            (Some(span), _) => format!("{place}, byte {}", span.start),
            (None, Some(_)) => place.to_string(),
            (None, None) => {
                let key = &self.trade(price.trades[0]).key;
                format!("{place}, {} at {value}", key.rsplit_once(" #").map_or(&**key, |(unnumbered, _)| unnumbered))
            }
        }
    }

    /// For each listed price, its trades in the economy that was read from the edited files. An edit moves bytes, but
    /// leaves each price on its line and in its order, unless it sets it to 0 and the reader then sees no trade.
    fn trades_in(&self, edited: &Self, listed: &[Price<'_>], values: &BTreeMap<usize, RBig>) -> Vec<Vec<TradeId>> {
        let spot = |economy: &Self, price: &Price<'_>| {
            (price.written.place.clone(), economy.as_written(price.trades[0]).kind() == TradeKind::Sale)
        };
        let mut waiting = HashMap::<_, VecDeque<usize>>::new();
        for (at, price) in listed.iter().enumerate() {
            waiting.entry(spot(self, price)).or_default().push_back(at);
        }
        let mut trades = vec![Vec::new(); listed.len()];
        for price in prices::all(edited) {
            let is_gone = |at: &usize| values.get(at).is_some_and(RBig::is_zero) && listed[*at].written.span.is_some();
            let queue = waiting.entry(spot(edited, &price)).or_default();
            let mut candidates = std::iter::from_fn(|| queue.pop_front());
            if let Some(at) = candidates.find(|at| price.written.value.is_zero() || !is_gone(at)) {
                trades[at] = price.trades;
            }
        }
        trades
    }

    /// An edit finds its file by name, and would land in both of two that share one.
    fn refuse_namesakes(&self, edited: &HashSet<&str>) -> Result<()> {
        let mut unseen = edited.clone();
        let mut names = self.origin.roots.iter().flat_map(|root| &root.files).map(File::name);
        match names.find(|name| edited.contains(name) && !unseen.remove(name)) {
            Some(name) => Err(Error::input("two files have this name, so neither can be edited").in_file(name)),
            None => Ok(()),
        }
    }
}

/// What was typed, by the position of its id.
fn typed_values(ids: &[String], typed: &BTreeMap<String, TypedPrice>) -> Result<BTreeMap<usize, RBig>> {
    let positions: HashMap<&String, usize> = ids.iter().zip(0..).collect();
    let find = |(id, typed): (&String, &TypedPrice)| {
        Ok((*positions.get(id).ok_or_else(|| no_such_price(&typed.key))?, typed.value()?))
    };
    typed.iter().map(find).collect()
}

fn no_such_price(key: &str) -> Error {
    Error::input(format!("there is no price of \"{key}\" to change")).with_hint("take that change back")
}
