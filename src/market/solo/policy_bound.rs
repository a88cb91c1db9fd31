//! An upper bound on what a positional policy can still make.
//!
//! No holding is negative, so at any prices at or above the values, the final wallet is worth at most the present
//! one plus the gains of the best walk, affordable or not. Raising the prices of the goods that such a walk runs
//! out of makes the bound tight (Lagrangian relaxation).

use crate::market::world::{ExchangeId, Trade, World};

/// Prices are kept in this many parts of the currency.
pub(super) const PARTS: u64 = 1024;
const HIGHEST_PRICE: u64 = 1 << 60;

/// The work allowed for one table, and for each round of price changes, in trades looked at.
const TABLE_WORK: usize = 2_000_000;
const ROUND_WORK: usize = 200_000;
const ROUNDS: u32 = 48;

pub(super) struct Bound {
    pub(super) prices: Vec<u64>,
    /// `best[k][exchange]`: the most that a walk of up to `k` trades from there gains at the prices.
    best: Vec<Vec<i128>>,
    /// No walk gains more than `.1` from `.0` more trades past the end of the table.
    pace: (u64, i128),
}

impl Bound {
    /// `trades` holds, for each exchange, those that a teddy might ever make.
    pub(super) fn new(world: &World, trades: &[Vec<(usize, &Trade)>], max_time: u64) -> Self {
        let floors: Vec<u64> = world.goods().iter().map(|good| good.value * PARTS).collect();
        let (mut prices, mut best) = (floors.clone(), (i128::MAX, floors.clone()));
        for round in 0..ROUNDS {
            let bound = Self::at(prices, trades, max_time, ROUND_WORK);
            let total = bound.priced(world.wallet()).saturating_add(bound.to_come(world.start(), max_time));
            if total < best.0 {
                best = (total, bound.prices.clone());
            }
            let left = bound.left_at_the_end(world, trades, max_time);
            prices = bound.prices;
            for ((price, floor), left) in prices.iter_mut().zip(&floors).zip(left) {
                let step = (*price).max(PARTS) / u64::from(2 + round * round / 24);
                *price = if left < 0 {
                    (*price + step).min(HIGHEST_PRICE)
                } else {
                    price.saturating_sub(step / 4).max(*floor)
                };
            }
        }
        Self::at(best.1, trades, max_time, TABLE_WORK)
    }

    fn at(prices: Vec<u64>, trades: &[Vec<(usize, &Trade)>], max_time: u64, work: usize) -> Self {
        let edge = |&(_, trade): &(usize, &Trade)| (trade.gain(&prices), trade.to().index());
        let edges: Vec<Vec<(i128, usize)>> = trades.iter().map(|offered| offered.iter().map(edge).collect()).collect();
        let size = trades.len() + trades.iter().map(Vec::len).sum::<usize>();
        let depth = (work / size).clamp(8, work / 2000).min(usize::try_from(max_time).unwrap_or(usize::MAX));
        let mut best = vec![vec![0; trades.len()]];
        for steps in 0..depth {
            let from = |edges: &Vec<(i128, usize)>| {
                edges.iter().map(|&(gain, to)| gain.saturating_add(best[steps][to])).fold(0, i128::max)
            };
            best.push(edges.iter().map(from).collect());
        }
        // If no entry rose by more than some amount over the last stretch, none does over any later stretch.
        let stretch = depth.div_ceil(2);
        let rise = best[depth].iter().zip(&best[depth - stretch]).map(|(late, early)| late - early).max().unwrap_or(0);
        Self { prices, best, pace: (stretch.max(1) as u64, rise) }
    }

    pub(super) fn priced(&self, wallet: &[u64]) -> i128 {
        wallet.iter().zip(&self.prices).map(|(&held, &price)| i128::from(held) * i128::from(price)).sum()
    }

    /// The most that this many more trades can gain at the prices.
    pub(super) fn to_come(&self, exchange: ExchangeId, steps: u64) -> i128 {
        let stretches = steps.saturating_sub(self.best.len() as u64 - 1).div_ceil(self.pace.0);
        let within = usize::try_from(steps - stretches * self.pace.0).unwrap_or(0);
        self.best[within][exchange.index()].saturating_add(self.pace.1.saturating_mul(stretches.into()))
    }

    /// Roughly the wallet that the best walk would end with, were holdings allowed to be negative.
    fn left_at_the_end(&self, world: &World, trades: &[Vec<(usize, &Trade)>], max_time: u64) -> Vec<i128> {
        let depth = self.best.len() - 1;
        let mut left: Vec<i128> = world.wallet().iter().map(|&held| held.into()).collect();
        let mut here = world.start().index();
        for steps in (0..depth).rev() {
            let leads_on = |trade: &&Trade| {
                trade.gain(&self.prices).saturating_add(self.best[steps][trade.to().index()])
                    == self.best[steps + 1][here]
            };
            let Some(trade) = trades[here].iter().map(|&(_, trade)| trade).find(leads_on) else { break };
            for &(good, change) in trade.changes() {
                left[good.index()] += i128::from(change) * i128::from(max_time / depth as u64);
            }
            here = trade.to().index();
        }
        left
    }
}
