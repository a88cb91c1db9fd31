//! The one way to make a [`World`], and so the one place that checks it.
//!
//! An error here is a cause alone: the reader that calls knows the place.

use std::collections::hash_map::Entry;

use dashu_base::Gcd;
use dashu_ratio::RBig;
use foldhash::HashMap;

use super::{CEILING, Exchange, ExchangeId, Good, GoodId, Origin, Trade, World};
use crate::Exact;
pub(crate) use crate::economy::formats::world::DEFAULT_CURRENCY;
use crate::input::diagnostic::{Diagnostic, as_warnings};
use crate::input::{exact, names};

pub(crate) const STARTING_MONEY: u64 = 1000;
pub(crate) const MOST_GOODS: usize = 20_000;
pub(crate) const MOST_EXCHANGES: usize = 20_000;
pub(crate) const MOST_TRADES: usize = 200_000;

/// A trade as it is written: its amounts may be decimal, zero or repeated.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) name: Option<String>,
    pub(crate) give: Vec<(GoodId, RBig)>,
    pub(crate) get: Vec<(GoodId, RBig)>,
    pub(crate) to: Option<ExchangeId>,
    pub(crate) intended: bool,
    pub(crate) origin: Option<Origin>,
}

#[derive(Debug, Default)]
pub(crate) struct Builder {
    pub(crate) name: Option<String>,
    /// Whether a trade may have one good on both sides.
    pub(crate) catalysts: bool,
    /// Whether a trade may name a good that is not listed.
    pub(crate) open_goods: bool,
    pub(crate) start: Option<ExchangeId>,
    pub(crate) wallet: Option<Vec<(GoodId, u64)>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Whether it is read from tables, none of which has a `to` column.
    pub(crate) is_sheet_without_map: bool,
    currency: String,
    goods: Vec<Good>,
    exchanges: Vec<Exchange>,
    goods_by_name: HashMap<String, GoodId>,
    exchanges_by_name: HashMap<String, ExchangeId>,
    trades: usize,
}

impl Good {
    /// A good of value 1 with no limit on its supply.
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.trim().to_owned(), value: 1, supply: None, free: false }
    }
}

impl Builder {
    /// Starts a world. Unless the currency is among the names about to be `listed`, it becomes the first good.
    pub(crate) fn new<'a>(currency: &str, mut listed: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut builder = Self { currency: names::key(currency), ..Self::default() };
        if !listed.any(|name| names::same(name, currency)) {
            builder.add_good(Good::named(currency))?;
        }
        Ok(builder)
    }

    /// Requires its value and supply to be at most the ceiling.
    pub(crate) fn add_good(&mut self, good: Good) -> Result<GoodId, String> {
        let id = GoodId::new(self.goods.len());
        if names::key(&good.name) == self.currency && (good.value != 1 || good.supply.is_some()) {
            let name = &good.name;
            return Err(format!("\"{name}\" is the currency, so its value is 1 and it has no supply: remove those"));
        }
        register(&mut self.goods_by_name, "good", &good.name, id, MOST_GOODS)?;
        self.goods.push(good);
        Ok(id)
    }

    /// The good of this name, which is added if goods are open.
    pub(crate) fn good(&mut self, name: &str) -> Result<GoodId, String> {
        match self.goods_by_name.get(&names::key(name)) {
            Some(&id) => Ok(id),
            None if self.open_goods => self.add_good(Good::named(name)),
            None => Err(names::unknown("good", name, self.goods.iter().map(|good| &*good.name))),
        }
    }

    pub(crate) fn add_exchange(&mut self, name: &str) -> Result<ExchangeId, String> {
        let id = ExchangeId::new(self.exchanges.len());
        register(&mut self.exchanges_by_name, "exchange", name, id, MOST_EXCHANGES)?;
        self.exchanges.push(Exchange { name: name.trim().to_owned(), trades: Vec::new() });
        Ok(id)
    }

    pub(crate) fn exchange(&self, name: &str) -> Result<ExchangeId, String> {
        let unknown = || names::unknown("exchange", name, self.exchanges.iter().map(|exchange| &*exchange.name));
        self.exchanges_by_name.get(&names::key(name)).copied().ok_or_else(unknown)
    }

    /// The exchange of this name, which is added if it is new.
    pub(crate) fn open_exchange(&mut self, name: &str) -> Result<ExchangeId, String> {
        self.exchanges_by_name.get(&names::key(name)).copied().map_or_else(|| self.add_exchange(name), Ok)
    }

    pub(crate) fn exchanges(&self) -> &[Exchange] {
        &self.exchanges
    }

    /// Makes room at an exchange for this many more trades.
    pub(crate) fn reserve(&mut self, at: ExchangeId, trades: usize) {
        self.exchanges[at.index()].trades.reserve(trades);
    }

    /// Adds a trade, scaled by the least factor that makes its amounts whole.
    pub(crate) fn add_trade(&mut self, at: ExchangeId, draft: Draft) -> Result<(), String> {
        self.trades += 1;
        if self.trades > MOST_TRADES {
            return Err(format!("too many trades: the limit is {MOST_TRADES}"));
        }
        let to = draft.to.unwrap_or(at);
        // Every digit counts where the trade can hold them all; else `7.199999999999999` was computed, and is 7.2.
        let mut trade = self
            .whole_trade(&draft.give, &draft.get, to)
            .or_else(|_| self.whole_trade(&as_meant(&draft.give), &as_meant(&draft.get), to))?;
        if !self.catalysts && trade.has_catalyst() {
            let both = trade.give().iter().filter(|(good, _)| trade.get().iter().any(|(other, _)| other == good));
            let both = names::listed(both.take(1).map(|(good, _)| format!("\"{}\"", self.goods[good.index()].name)));
            return Err(format!("{both} is on both sides of this trade: to allow that, set catalysts = true"));
        }
        trade.name = draft.name.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(Into::into);
        trade.intended = draft.intended;
        trade.origin = draft.origin;
        self.exchanges[at.index()].trades.push(trade);
        Ok(())
    }

    fn whole_trade(&self, give: &[(GoodId, RBig)], get: &[(GoodId, RBig)], to: ExchangeId) -> Result<Trade, String> {
        let scale = give.iter().chain(get).try_fold(1, |scale: u64, (_, amount)| {
            let denominator = u64::try_from(amount.denominator()).ok()?;
            (scale / scale.gcd(denominator)).checked_mul(denominator)
        });
        let scale = scale.ok_or("the amounts of this trade have too many decimals: round them")?;
        let mut trade = Trade::new(self.scaled(give, scale)?, self.scaled(get, scale)?, to);
        trade.scale = scale;
        Ok(trade)
    }

    /// One side of a trade in whole numbers, with repeats added up and zeros left out.
    fn scaled(&self, side: &[(GoodId, RBig)], scale: u64) -> Result<Vec<(GoodId, u64)>, String> {
        let whole = |amount: &RBig| {
            let factor = scale / u64::try_from(amount.denominator()).ok()?;
            u64::try_from(amount.numerator()).ok()?.checked_mul(factor)
        };
        let mut totals = Vec::with_capacity(side.len());
        for (position, (good, amount)) in side.iter().enumerate().filter(|(_, (_, amount))| !amount.is_zero()) {
            totals.push((*good, position, whole(amount).unwrap_or(u64::MAX)));
        }
        totals.sort_unstable();
        totals.dedup_by(|(good, _, amount), (first_good, _, total)| {
            let is_repeat = good == first_good;
            if is_repeat {
                *total = total.saturating_add(*amount);
            }
            is_repeat
        });
        if let Some((good, ..)) = totals.iter().find(|&&(.., total)| total > CEILING) {
            let name = &self.goods[good.index()].name;
            let scaling = format!(" once the trade is multiplied by {scale} to make it whole: round its decimals");
            let scaling = if scale > 1 { &scaling } else { "" };
            return Err(format!("the amount of \"{name}\" is over the limit of 10^15{scaling}"));
        }
        totals.sort_unstable_by_key(|&(_, position, _)| position);
        Ok(totals.iter().map(|&(good, _, total)| (good, total)).collect())
    }

    pub(crate) fn finish(self) -> Result<World, String> {
        if self.exchanges.is_empty() {
            return Err("a world needs at least one exchange".to_owned());
        }
        let currency = *self.goods_by_name.get(&self.currency).ok_or("the currency is not among the goods")?;
        let mut wallet = vec![0; self.goods.len()];
        for (good, amount) in self.wallet.unwrap_or(vec![(currency, STARTING_MONEY)]) {
            wallet[good.index()] = amount;
        }
        Ok(World {
            name: self.name,
            currency,
            start: self.start.unwrap_or(ExchangeId::new(0)),
            wallet,
            goods: self.goods.into(),
            exchanges: self.exchanges.into(),
            goods_by_name: self.goods_by_name.into(),
            exchanges_by_name: self.exchanges_by_name.into(),
            warnings: as_warnings(&self.diagnostics),
            diagnostics: self.diagnostics,
            is_sheet_without_map: self.is_sheet_without_map,
        })
    }
}

/// The same amounts, with each that was computed in floating point as the simple fraction that it stands for.
fn as_meant(side: &[(GoodId, RBig)]) -> Vec<(GoodId, RBig)> {
    let meant = |amount: &RBig| exact::as_meant(&Exact(amount.clone()).to_string()).unwrap_or_else(|_| amount.clone());
    side.iter().map(|(good, amount)| (*good, meant(amount))).collect()
}

fn register<Id>(known: &mut HashMap<String, Id>, what: &str, name: &str, id: Id, most: usize) -> Result<(), String> {
    if name.trim().is_empty() {
        return Err(format!("the name of this {what} is empty"));
    }
    if known.len() == most {
        return Err(format!("too many {what}s: the limit is {most}"));
    }
    match known.entry(names::key(name)) {
        Entry::Occupied(_) => Err(format!("the {what} \"{}\" is named twice: rename or remove one", name.trim())),
        Entry::Vacant(entry) => {
            entry.insert(id);
            Ok(())
        }
    }
}
