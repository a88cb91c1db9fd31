//! An economy under prices that a user tries out.

use std::collections::{BTreeMap, HashMap, HashSet};

use dashu_ratio::RBig;
use serde::{Deserialize, Serialize};

use super::prices::{self, Price};
use super::{PriceChange, edits};
use crate::economy::model::Economy;
use crate::economy::trade::TradeKind;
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

    /// The economy with these prices, by their [ids](ListedPrice::id). Text files are edited and read again, so that what is then
    /// proved holds for the very bytes that the user takes away. Its reading lists the edits among the assumptions.
    ///
    /// It is an error if an id has no price, a text is no price, or two files have the name of one to be edited.
    pub(crate) fn with_prices(&self, typed: &BTreeMap<String, TypedPrice>, control: &Control) -> Result<Repriced> {
        let listed = prices::all(self);
        let found = self.find_prices(&listed, typed)?;
        let changes: Vec<(&Price<'_>, &RBig)> = found.iter().map(|(price, value)| (*price, value)).collect();
        self.refuse_namesakes(&changes.iter().map(|(price, _)| price.written.place.file()).collect())?;
        let edits = edits::prepare(self, &changes)?;
        let mut economy = if edits.is_empty() { self.clone() } else { edits::read_back(self, &edits, control)? };
        let is_edited = |price: &Price<'_>| {
            price.written.span.is_some() && edits.iter().any(|edit| edit.name == price.written.place.file())
        };
        let ids: HashMap<String, _> = economy.ids().map(|id| (economy.trade(id).key.clone(), id)).collect();
        let mut by_hand = Vec::new();
        for &(price, value) in changes.iter().filter(|(price, _)| !is_edited(price)) {
            for trade in price.trades.iter().map(|&id| self.trade(id)) {
                let id = ids.get(&trade.key).copied().filter(|&id| economy.trade(id).written == trade.written);
                let id = id.ok_or_else(|| no_such_price(&trade.key))?;
                economy.replace(id, prices::repriced(economy.as_written(id), value));
            }
            by_hand.push(self.change_of(price, value));
        }
        economy.reading.assumed.edited = changes.iter().map(|&(price, value)| self.change_of(price, value)).collect();
        Ok(Repriced { economy, files: edits.into_iter().map(|edit| (edit.name, edit.after)).collect(), by_hand })
    }

    fn id_of(&self, price: &Price<'_>) -> String {
        let place = &price.written.place;
        match (&price.written.span, place.cell()) {
            (Some(span), _) => format!("{place}, byte {}", span.start),
            (None, Some(_)) => place.to_string(),
            (None, None) => format!("{place}, {}", self.trade(price.trades[0]).key),
        }
    }

    fn find_prices<'p, 'e>(
        &self,
        listed: &'p [Price<'e>],
        typed: &BTreeMap<String, TypedPrice>,
    ) -> Result<Vec<(&'p Price<'e>, RBig)>> {
        let by_id: HashMap<String, _> = listed.iter().map(|price| (self.id_of(price), price)).collect();
        let find = |(id, typed): (&String, &TypedPrice)| {
            Ok((*by_id.get(id).ok_or_else(|| no_such_price(&typed.key))?, typed.value()?))
        };
        typed.iter().map(find).collect()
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

fn no_such_price(key: &str) -> Error {
    Error::input(format!("there is no price of \"{key}\" to change")).with_hint("take that change back")
}
