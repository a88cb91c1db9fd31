//! An economy under prices that a user tries out.

use std::collections::{BTreeMap, HashMap};

use dashu_ratio::RBig;
use serde::Serialize;

use super::prices::{self, Price};
use super::{PriceChange, edits};
use crate::economy::model::Economy;
use crate::economy::trade::TradeKind;
use crate::input::exact;
use crate::{Amounts, Control, Error, Exact, Place, Result};

/// A number in a file that is the price of a purchase or a sale.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct ListedPrice {
    pub(crate) key: String,
    /// What it is the price of.
    pub(crate) wares: Amounts<Exact>,
    pub(crate) value: Exact,
    #[serde(flatten)]
    pub(crate) written: Place,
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
                key: trade.key.clone(),
                wares: self.named(if trade.kind() == TradeKind::Purchase { &trade.get } else { &trade.give }),
                value: Exact(price.written.value.clone()),
                written: price.written.place.clone(),
            }
        };
        prices::all(self).into_iter().map(listed).collect()
    }

    /// The economy with these prices, by key. Text files are edited and read again, so that what is then proved holds
    /// for the very bytes that the user takes away. It is an error if a key has no price, or a price cannot be written.
    pub(crate) fn with_prices(&self, asked: &BTreeMap<String, Exact>, control: &Control) -> Result<Repriced> {
        let listed = prices::all(self);
        let changes = self.find_prices(&listed, asked)?;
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
        Ok(Repriced { economy, files: edits.into_iter().map(|edit| (edit.name, edit.after)).collect(), by_hand })
    }

    fn find_prices<'p, 'e>(
        &self,
        listed: &'p [Price<'e>],
        asked: &'p BTreeMap<String, Exact>,
    ) -> Result<Vec<(&'p Price<'e>, &'p RBig)>> {
        let by_key: HashMap<&str, _> = listed.iter().map(|price| (&*self.trade(price.trades[0]).key, price)).collect();
        let find = |(key, value): (&String, &'p Exact)| {
            let price = *by_key.get(&**key).ok_or_else(|| no_such_price(key))?;
            if value.0 < RBig::ZERO || exact::decimals(&value.0).is_none() {
                let cause = format!("{value} cannot be the price of \"{key}\"");
                return Err(Error::input(cause).with_hint("give 0 or more, in decimals"));
            }
            Ok((price, &value.0))
        };
        asked.iter().map(find).collect()
    }
}

fn no_such_price(key: &str) -> Error {
    Error::input(format!("there is no price of \"{key}\" to change")).with_hint("take that change back")
}
