//! The numbers in the files that a fix may change.

use std::collections::HashMap;
use std::ops::Range;

use dashu_ratio::RBig;

use super::Side;
use crate::Place;
use crate::economy::goods::GoodId;
use crate::economy::model::{Economy, TradeId};
use crate::economy::trade::{Trade, TradeKind, WrittenPrice};
use crate::input::exact;

/// A price with more decimals than this was computed, and says nothing of how its file is written.
const MOST_TYPED_DECIMALS: usize = 9;

/// One number in a file, and the trades whose price it is.
pub(super) struct Price<'a> {
    pub(super) written: &'a WrittenPrice,
    pub(super) trades: Vec<TradeId>,
    /// As many as its file uses.
    pub(super) decimals: usize,
}

impl Price<'_> {
    /// The least change that can be written.
    pub(super) fn step(&self) -> RBig {
        RBig::ONE / exact::power_of_ten(self.decimals)
    }

    pub(super) fn spell(&self, value: &RBig) -> String {
        let decimals = self.decimals.max(exact::decimals(value).unwrap_or(0));
        exact::with_decimals(value, decimals).replace('.', self.written.decimal_mark.encode_utf8(&mut [0; 4]))
    }
}

/// Tells one number from another.
#[derive(PartialEq, Eq, Hash)]
enum Location<'a> {
    Known(&'a Place, &'a Option<Range<usize>>),
    OfTrade(TradeId),
}

/// The prices of one side. A number that is the price of both a purchase and a sale is left alone.
pub(super) fn changeable(economy: &Economy, side: Side) -> Vec<Price<'_>> {
    let kind = match side {
        Side::Sell => TradeKind::Sale,
        Side::Buy => TradeKind::Purchase,
    };
    let mut prices = all(economy);
    prices.retain(|price| price.trades.iter().all(|&id| economy.trade(id).kind() == kind));
    prices
}

/// In the order of the files.
pub(super) fn all(economy: &Economy) -> Vec<Price<'_>> {
    let (mut prices, mut positions) = (Vec::<Price<'_>>::new(), HashMap::new());
    let mut decimals_of_file = HashMap::<&str, usize>::new();
    for id in economy.ids() {
        let Some(written) = economy.as_written(id).price.as_deref() else { continue };
        let typed = [Some(written.decimals), exact::decimals(&written.value)].into_iter().flatten();
        let most = decimals_of_file.entry(written.place.file()).or_default();
        *most = typed.filter(|&decimals| decimals <= MOST_TYPED_DECIMALS).fold(*most, usize::max);
        let is_located = written.span.is_some() || written.place.cell().is_some();
        let location = if is_located { Location::Known(&written.place, &written.span) } else { Location::OfTrade(id) };
        let position = *positions.entry(location).or_insert(prices.len());
        if position == prices.len() {
            prices.push(Price { written, trades: Vec::new(), decimals: 0 });
        }
        prices[position].trades.push(id);
    }
    for price in &mut prices {
        price.decimals = decimals_of_file[price.written.place.file()];
    }
    prices
}

/// A priced trade as its file would have it, were its number another.
pub(super) fn repriced(written: &Trade, value: &RBig) -> Trade {
    let mut trade = written.clone();
    let money = if trade.kind() == TradeKind::Purchase { &mut trade.give } else { &mut trade.get };
    if let Some(price) = &mut trade.price {
        money.add(GoodId::MONEY, (value - &price.value) * &price.money_per_unit);
        price.value.clone_from(value);
    }
    trade
}
