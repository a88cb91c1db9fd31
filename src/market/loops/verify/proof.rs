//! Checks the proof that there is no loop.

use std::collections::BTreeSet;
use std::ops::Range;

use dashu_int::IBig;
use foldhash::HashMap;

use super::{Checker, require, rounded};
use crate::Result;
use crate::input::document::Node;
use crate::market::world::{ExchangeId, GoodId, TradeId, World};

/// The share by which rounding may make a trade seem to gain.
const PRICE_TOLERANCE: f64 = 1e-9;

/// Prices of which sums in floating point keep their digits.
const WORKABLE_PRICES: Range<f64> = 1e-280..1e280;

impl Checker<'_> {
    pub(super) fn check_proof(&self, steps: &[Node<'_>]) -> Result<()> {
        let mut live = Groups::default();
        live.add(self.world, &self.reachable);
        for step in steps {
            let step = step.open_fields()?;
            let (exchange, prices) = (step.required("exchange")?.text()?, self.amounts(step.required("prices")?)?);
            let prices: HashMap<GoodId, IBig> = prices.into_iter().collect();
            let group = live.take(self.world.find_exchange(exchange)?);
            require(!group.is_empty(), || format!("no trades are left at {exchange}"))?;
            let (mut even, mut is_settled) = (Vec::new(), true);
            for id in group {
                let [paid, received] = self
                    .sides(id)
                    .map(|side| side.filter_map(|(good, amount)| Some(prices.get(&good)? * amount)).sum::<IBig>());
                let profit = received - paid;
                require(profit <= IBig::ZERO, || {
                    format!("{} gains at the prices given for {exchange}", self.world.address(id))
                })?;
                if profit.is_zero() {
                    is_settled &= self.counted_changes(id).all(|good| prices.contains_key(&good));
                    even.push(id);
                }
            }
            if !is_settled {
                live.add(self.world, &even);
            }
        }
        let left: usize = live.trades.iter().map(Vec::len).sum();
        require(left == 0, || format!("{left} trades are not ruled out"))
    }

    /// The goods that count, and of which a trade changes the amount held.
    fn counted_changes(&self, id: TradeId) -> impl Iterator<Item = GoodId> {
        let changed = self.world.trade(id).changes().iter().map(|&(good, _)| good);
        changed.filter(move |good| !self.ignored.contains(&id) && !self.free.contains(good) && self.counts(*good))
    }

    fn rounded_prices(&self, list: &Node<'_>) -> Result<HashMap<GoodId, f64>> {
        let mut prices = HashMap::default();
        for (good, price) in list.entries()? {
            let good = self.world.find_good(good.text()?)?;
            let price = if price.is_null() { f64::INFINITY } else { rounded(price)? };
            require(price >= 0.0, || "one of the fair_prices is negative".into())?;
            require(prices.insert(good, price).is_none(), || "a good is listed twice".into())?;
        }
        Ok(prices)
    }

    /// No trade may gain at these prices, and one that does not lose must have a price for all that it changes.
    ///
    /// Returns whether the list is confirmed in full. It is not where a price is too large or small for floating
    /// point, whose trades are passed over, or is 0, which may be rounded from one that is above 0.
    #[expect(clippy::cast_precision_loss, reason = "amounts are at most 10^15")]
    pub(super) fn check_rounded_prices(&self, list: &Node<'_>) -> Result<bool> {
        let prices = self.rounded_prices(list)?;
        let worth = |(good, amount): (GoodId, u64)| {
            let price = prices.get(&good).copied().unwrap_or(0.0);
            (price == 0.0 || WORKABLE_PRICES.contains(&price)).then_some(price * amount as f64)
        };
        for &id in &self.reachable {
            let [Some(paid), Some(received)] = self.sides(id).map(|side| side.map(worth).sum::<Option<f64>>()) else {
                continue;
            };
            require(received <= paid * (1.0 + PRICE_TOLERANCE), || {
                format!("{} gains at the fair_prices", self.world.address(id))
            })?;
            require(received < paid || self.counted_changes(id).all(|good| prices.contains_key(&good)), || {
                format!("the fair_prices leave out a good of {}", self.world.address(id))
            })?;
        }
        Ok(prices.values().all(|price| WORKABLE_PRICES.contains(price)))
    }
}

/// Trades by strongly connected set of exchanges.
#[derive(Default)]
struct Groups {
    trades: Vec<Vec<TradeId>>,
    of_exchange: HashMap<ExchangeId, usize>,
}

impl Groups {
    fn take(&mut self, exchange: ExchangeId) -> Vec<TradeId> {
        self.of_exchange.get(&exchange).map(|&group| std::mem::take(&mut self.trades[group])).unwrap_or_default()
    }

    /// Kosaraju's method: order the exchanges by when a forward search leaves them, then search backwards.
    fn add(&mut self, world: &World, trades: &[TradeId]) {
        let (mut ahead, mut behind) = (HashMap::<_, Vec<_>>::default(), HashMap::<_, Vec<_>>::default());
        for &id in trades.iter().filter(|&&id| world.trade(id).to() != id.exchange) {
            ahead.entry(id.exchange).or_default().push(world.trade(id).to());
            behind.entry(world.trade(id).to()).or_default().push(id.exchange);
        }
        let (mut seen, mut left) = (BTreeSet::new(), Vec::new());
        for id in trades {
            let mut path = Vec::from_iter(seen.insert(id.exchange).then_some(id.exchange));
            while let Some(at) = path.last() {
                match ahead.get_mut(at).and_then(Vec::pop) {
                    Some(next) => path.extend(seen.insert(next).then_some(next)),
                    None => left.extend(path.pop()),
                }
            }
        }
        for &leader in left.iter().rev() {
            let mut to_visit = vec![leader];
            while let Some(at) = to_visit.pop() {
                if seen.remove(&at) {
                    self.of_exchange.insert(at, self.trades.len());
                    to_visit.extend(behind.remove(&at).unwrap_or_default());
                }
            }
            self.trades.push(Vec::new());
        }
        for &id in trades {
            let group = self.of_exchange[&id.exchange];
            if group == self.of_exchange[&world.trade(id).to()] {
                self.trades[group].push(id);
            }
        }
    }
}
