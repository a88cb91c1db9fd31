//! What a unit of each good could become from each exchange, by trades that take that good alone.
//!
//! A teddy that puts its whole wallet through such trades multiplies it by their rates, whatever its size, so one
//! table serves every wallet. It steers the planner's beam, and its best paths run into the fastest loops.

use std::collections::BTreeSet;

use super::{State, roughly};
use crate::market::world::{ExchangeId, GoodId, Trade, TradeId, World, map};

/// How many trades it looks ahead, if the table then has no more entries than this.
const TRADES_AHEAD: usize = 24;
const MOST_ENTRIES: usize = 4_000_000;

/// A large order takes about this many times as long as plain travel.
const TICKS_A_TRADE: usize = 10;

/// Rates are held under this, so that no product is infinite.
const HIGHEST_RATE: f64 = 1e200;

#[derive(Debug)]
pub(super) struct Outlook {
    /// The goods that some trade takes alone.
    goods: Vec<GoodId>,
    /// For each good of the world, its position among those.
    column: Vec<Option<usize>>,
    values: Vec<f64>,
    ticks_a_trade: usize,
    /// For each number of ticks left, by exchange and good: the worth that a unit can reach.
    rates: Vec<Vec<f64>>,
}

impl Outlook {
    pub(super) fn new(world: &World) -> Self {
        let feasible = map::feasible_trades(world, |_| false).into_iter().map(|id| (id, world.trade(id)));
        let (roads, trades): (Vec<_>, Vec<_>) =
            feasible.filter(|(_, trade)| trade.give().len() <= 1).partition(|(_, trade)| trade.give().is_empty());
        let mut goods: Vec<GoodId> =
            trades.iter().map(|(_, trade)| trade.give()[0].0).collect::<BTreeSet<_>>().into_iter().collect();
        let ticks_a_trade = if roads.iter().any(|(id, road)| road.to() != id.exchange) { TICKS_A_TRADE } else { 1 };
        let layer_cost = |goods: usize| (world.exchanges().len() + roads.len() / 4) * goods + trades.len() + 1;
        if layer_cost(goods.len()) * 3 * ticks_a_trade > MOST_ENTRIES {
            goods.clear();
        }
        let mut column = vec![None; world.goods().len()];
        for (at, good) in goods.iter().enumerate() {
            column[good.index()] = Some(at);
        }
        let values: Vec<f64> = world.goods().iter().map(|good| roughly(good.value)).collect();
        let at_rest = goods.iter().map(|good| values[good.index()]).collect::<Vec<_>>().repeat(world.exchanges().len());
        let width = goods.len();
        let mut outlook = Self { goods, column, values, ticks_a_trade, rates: vec![at_rest] };
        for ticks in 1..=(TRADES_AHEAD * ticks_a_trade).min(MOST_ENTRIES / layer_cost(width)) {
            let (before, mut rates) = (&outlook.rates[ticks - 1], outlook.rates[ticks - 1].clone());
            for (id, road) in &roads {
                let (from, to) = (id.exchange.index() * width, road.to().index() * width);
                for (rate, further) in rates[from..from + width].iter_mut().zip(&before[to..to + width]) {
                    *rate = rate.max(*further);
                }
            }
            for (id, trade) in trades.iter().filter(|_| ticks >= ticks_a_trade) {
                if let Some(at) = outlook.entry(id.exchange, trade.give()[0].0) {
                    rates[at] = rates[at].max(outlook.through(trade, ticks).0);
                }
            }
            outlook.rates.push(rates);
        }
        outlook
    }

    fn entry(&self, exchange: ExchangeId, good: GoodId) -> Option<usize> {
        Some(exchange.index() * self.goods.len() + self.column[good.index()]?)
    }

    fn rate(&self, ticks: usize, exchange: ExchangeId, good: GoodId) -> f64 {
        self.entry(exchange, good).map_or(self.values[good.index()], |at| self.rates[ticks][at])
    }

    /// The rate of a trade that takes one good, and the product to follow; the others keep their plain value.
    fn through(&self, trade: &Trade, ticks: usize) -> (f64, Option<GoodId>) {
        let (mut plain, mut followed) = (0.0, (0.0, None));
        for &(good, amount) in trade.get() {
            plain += roughly(amount) * self.values[good.index()];
            let more =
                roughly(amount) * (self.rate(ticks - self.ticks_a_trade, trade.to(), good) - self.values[good.index()]);
            if more > followed.0 {
                followed = (more, Some(good));
            }
        }
        (((plain + followed.0) / roughly(trade.give()[0].1)).min(HIGHEST_RATE), followed.1)
    }

    /// The ticks that are left in this much time, where a large order takes `pace`. The last may overrun.
    pub(super) fn ticks(&self, time_left: u64, pace: u64) -> usize {
        let ticks = (time_left.saturating_sub(1) + pace) * self.ticks_a_trade as u64 / pace;
        usize::try_from(ticks).unwrap_or(usize::MAX).min(self.rates.len() - 1)
    }

    /// What a state could come to be worth: a teddy takes one road, so only its most promising good is followed.
    pub(super) fn promise(&self, state: &State, ticks: usize) -> f64 {
        let rates = &self.rates[ticks][state.exchange.index() * self.goods.len()..];
        let more = self.goods.iter().zip(rates).filter(|(good, _)| state.wallet[good.index()] > 0);
        let more = more.map(|(good, rate)| roughly(state.wallet[good.index()]) * (rate - self.values[good.index()]));
        roughly(state.worth) + more.fold(0.0, f64::max)
    }

    /// The cycles on the best paths from the starting wallet, for a few lengths of game.
    pub(super) fn cycles(&self, world: &World) -> Vec<Vec<TradeId>> {
        let held = self.goods.iter().filter(|good| world.wallet()[good.index()] > 0).take(4);
        let starts =
            held.flat_map(|&good| (2..=6).rev().map(move |sixths| (good, (self.rates.len() - 1) * sixths / 6)));
        let mut cycles = Vec::new();
        for (mut good, mut ticks) in starts {
            let (mut here, mut path) = (world.start(), Vec::<(GoodId, TradeId)>::new());
            while let Some((id, next_good, ticks_left)) = self.best_step(world, here, good, ticks) {
                path.push((good, id));
                (here, good, ticks) = (world.trade(id).to(), next_good, ticks_left);
                if let Some(first) = path.iter().position(|&(held, step)| (held, step.exchange) == (good, here)) {
                    let cycle: Vec<TradeId> = path.drain(first..).map(|(_, step)| step).collect();
                    if !cycles.contains(&cycle) {
                        cycles.push(cycle);
                    }
                }
            }
        }
        cycles
    }

    fn best_step(
        &self,
        world: &World,
        here: ExchangeId,
        good: GoodId,
        ticks: usize,
    ) -> Option<(TradeId, GoodId, usize)> {
        let steps = world.trades_at(here).filter_map(|(id, trade)| match *trade.give() {
            [] if ticks > 0 && trade.to() != here => {
                Some((self.rate(ticks - 1, trade.to(), good), id, Some(good), ticks - 1))
            }
            [(taken, _)] if taken == good && ticks >= self.ticks_a_trade => {
                let (rate, product) = self.through(trade, ticks);
                Some((rate, id, product, ticks - self.ticks_a_trade))
            }
            _ => None,
        });
        // Among equals a trade is made now, rather than after a stroll.
        let (_, id, product, ticks) = steps.max_by(|a, b| a.0.total_cmp(&b.0).then(b.3.cmp(&a.3)))?;
        Some((id, product?, ticks))
    }
}
