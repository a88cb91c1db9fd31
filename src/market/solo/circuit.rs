//! A loop, with the rule that sizes each of its orders from the wallet at hand.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::{IBig, UBig};

use super::{Solo, State, roughly};
use crate::Result;
use crate::arena::stats::ratio;
use crate::lp::{self, Alternative, Column, Meter};
use crate::market::game::Order;
use crate::market::stake::Ledger;
use crate::market::world::{GoodId, TradeId, World};

/// Growth is searched for in this many parts of the stake.
const GROWTH_PARTS: u64 = 256;
const LONGEST_BALANCED: usize = 48;

#[derive(Debug, Clone)]
pub(super) struct Circuit {
    pub(super) legs: Vec<Leg>,
    /// Whether batches are whole multiples of the loop. That never loses by rounding, but may leave wealth idle.
    is_whole: bool,
    /// The most of each good that a batch of 1 holds at any point.
    peaks: Vec<(GoodId, f64)>,
    /// The goods that only a top-up makes. No other leg outruns them, so that money is left to buy more.
    tools: Vec<GoodId>,
}

#[derive(Debug, Clone)]
pub(super) struct Leg {
    pub(super) trade: TradeId,
    /// The least wallet that can run the loop from here.
    pub(super) stake: Vec<(GoodId, u64)>,
    /// How many times a batch of 1 makes it, and what that batch holds before.
    times: f64,
    holdings: Vec<(GoodId, f64)>,
    /// Whether it only tops the stake up, and so may be left out of a small batch.
    is_top_up: bool,
}

/// The least wallet that can place these orders in turn.
fn stake<'a>(world: &World, orders: impl Iterator<Item = &'a Order>) -> Vec<(GoodId, u64)> {
    let mut ledger = Ledger::default();
    for order in orders {
        let trade = world.trade(order.trade);
        let give: Vec<_> = trade.give().iter().map(|&(good, amount)| (good.index(), amount)).collect();
        let change: Vec<_> = trade.changes().iter().map(|&(good, change)| (good.index(), change.into())).collect();
        ledger.enter(&give, &change, &order.times.into());
    }
    ledger.stake.iter().map(|(&good, amount)| (GoodId::new(good), amount.try_into().unwrap_or(u64::MAX))).collect()
}

impl Circuit {
    fn new(world: &World, legs: Vec<Leg>, is_whole: bool) -> Self {
        let mut peaks = BTreeMap::<GoodId, f64>::new();
        for leg in &legs {
            let received =
                world.trade(leg.trade).get().iter().map(|&(good, amount)| (good, roughly(amount) * leg.times));
            for (good, amount) in leg.holdings.iter().copied().chain(received) {
                let peak = peaks.entry(good).or_default();
                *peak = peak.max(amount);
            }
        }
        let top_ups = legs.iter().filter(|leg| leg.is_top_up);
        let tools = top_ups.flat_map(|leg| world.trade(leg.trade).get()).map(|&(good, _)| good).collect();
        Self { legs, is_whole, peaks: peaks.into_iter().collect(), tools }
    }

    /// Runs a positive loop in whole multiples.
    pub(super) fn whole(world: &World, orders: &[Order]) -> Self {
        let leg = |(at, order): (usize, &Order)| {
            let stake = stake(world, orders[at..].iter().chain(&orders[..at]));
            let holdings = stake.iter().map(|&(good, amount)| (good, roughly(amount))).collect();
            Leg { trade: order.trade, times: roughly(order.times), holdings, stake, is_top_up: false }
        };
        Self::new(world, orders.iter().enumerate().map(leg).collect(), true)
    }

    /// The same route in the proportions under which its whole stake grows fastest (von Neumann's balanced
    /// growth). Where the loop does not itself increase a good of its stake, a tool say, a purchase of it is added.
    pub(super) fn balanced(&self, world: &World, meter: &Meter<'_>) -> Result<Option<Self>> {
        let route = self.with_purchases(world);
        if route.len() > LONGEST_BALANCED {
            return Ok(None);
        }
        let goods: BTreeSet<GoodId> =
            route.iter().flat_map(|leg| world.trade(leg.trade).give()).map(|&(good, _)| good).collect();
        let (mut slow, mut fast, mut best) = (GROWTH_PARTS, GROWTH_PARTS << 12, None);
        while fast > slow + 1 + (slow - GROWTH_PARTS) / 16 {
            let growth = (slow * fast).isqrt().max(slow + 1);
            match proportions(world, &route, &goods, growth, meter)? {
                Some(found) => (slow, best) = (growth, Some(found)),
                None => fast = growth,
            }
        }
        let Some(weights) = best else { return Ok(None) };
        let mut held: BTreeMap<GoodId, f64> =
            goods.iter().copied().zip(weights[route.len()..].iter().copied()).collect();
        let leg = |(leg, &times): (Leg, &f64)| {
            let holdings =
                held.iter().map(|(&good, &amount)| (good, amount)).filter(|&(_, amount)| amount > 1e-12).collect();
            for &(good, change) in world.trade(leg.trade).changes() {
                *held.entry(good).or_default() +=
                    roughly(change.unsigned_abs()) * if change > 0 { times } else { -times };
            }
            Leg { times, holdings, ..leg }
        };
        Ok(Some(Self::new(world, route.into_iter().zip(&weights).map(leg).collect(), false)))
    }

    /// The legs, and before the first that needs a good which none makes, a trade there that buys it.
    fn with_purchases(&self, world: &World) -> Vec<Leg> {
        let changes = self.legs.iter().flat_map(|leg| world.trade(leg.trade).changes());
        let mut made: BTreeSet<GoodId> = changes.filter(|&&(_, change)| change > 0).map(|&(good, _)| good).collect();
        let mut route = Vec::new();
        for leg in &self.legs {
            for &(good, _) in &self.legs[0].stake {
                let here = leg.trade.exchange;
                let sells_it = world.trades_at(here).find(|(_, trade)| {
                    let is_paid_for = trade.give().iter().all(|(price, _)| made.contains(price));
                    !made.contains(&good)
                        && trade.to() == here
                        && is_paid_for
                        && trade.get().iter().any(|got| got.0 == good)
                });
                if let Some((trade, _)) = sells_it {
                    made.insert(good);
                    route.push(Leg { trade, is_top_up: true, ..leg.clone() });
                }
            }
            route.push(leg.clone());
        }
        route
    }

    /// How many times to make a leg now, so that the rest of the lap is left its share; 0 if it cannot be made.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the cast saturates, and is then clipped"
    )]
    pub(super) fn times(&self, leg: usize, solo: &Solo<'_>, state: &State) -> u64 {
        let (first, leg) = (&self.legs[0], &self.legs[leg]);
        let trade = solo.world.trade(leg.trade);
        let is_paid = |good: GoodId| trade.give().iter().any(|paid| paid.0 == good);
        let is_limit = |good: GoodId| self.is_whole || is_paid(good) || !leg.is_top_up && self.tools.contains(&good);
        let limits = leg.holdings.iter().filter(|&&(good, _)| is_limit(good));
        let mut batch =
            limits.map(|&(good, amount)| roughly(state.wallet[good.index()]) / amount).fold(f64::INFINITY, f64::min);
        // Money goes in only as far as the supplies down the road allow; what is under way is seen through.
        if first.stake.iter().any(|&(good, _)| is_paid(good)) {
            batch = self.peaks.iter().map(|&(good, peak)| roughly(solo.cap(good.index())) / peak).fold(batch, f64::min);
        }
        let batch = if self.is_whole { batch.floor() } else { batch * (1.0 + 1e-9) };
        let wanted = if trade.give().is_empty() && !self.is_whole { u64::MAX } else { (batch * leg.times) as u64 };
        let is_optional = leg.is_top_up || leg.times == 0.0 && trade.to() == leg.trade.exchange;
        wanted.max(u64::from(!is_optional)).min(solo.most_times(trade, &state.wallet))
    }
}

/// Weights for each leg, then for the stake of each good, under which a lap multiplies that stake by `growth`
/// parts, if there are any.
fn proportions(
    world: &World,
    route: &[Leg],
    goods: &BTreeSet<GoodId>,
    growth: u64,
    meter: &Meter<'_>,
) -> Result<Option<Vec<f64>>> {
    const HAS_STAKE: usize = usize::MAX;
    // A row for each good that a leg pays, which it must hold by then, and for each good at the end of the lap.
    let row = |leg: usize, good: GoodId| leg * world.goods().len() + good.index();
    let payers = |good: GoodId| {
        (0..route.len()).filter(move |&leg| world.trade(route[leg].trade).give().iter().any(|paid| paid.0 == good))
    };
    let leg_column = |(at, leg): (usize, &Leg)| -> Column {
        let trade = world.trade(leg.trade);
        let paid = trade.give().iter().map(|&(good, amount)| (row(at, good), -IBig::from(amount)));
        let later = trade.changes().iter().flat_map(|&(good, change)| {
            let rows =
                payers(good).filter(move |&payer| payer > at).map(move |payer| (row(payer, good), change.into()));
            rows.chain([(row(route.len(), good), IBig::from(change) * GROWTH_PARTS)])
        });
        paid.chain(later).collect()
    };
    let stake_column = |&good: &GoodId| -> Column {
        let at_the_end = (row(route.len(), good), -IBig::from(growth - GROWTH_PARTS));
        payers(good).map(|payer| (row(payer, good), IBig::ONE)).chain([at_the_end, (HAS_STAKE, IBig::ONE)]).collect()
    };
    let columns: Vec<Column> = route.iter().enumerate().map(leg_column).chain(goods.iter().map(stake_column)).collect();
    let Alternative::Mix(mix) = lp::solve(&columns, |row| row == HAS_STAKE, meter)? else { return Ok(None) };
    let total: UBig = mix.iter().map(|(_, weight)| weight).sum();
    let mut weights = vec![0.0; columns.len()];
    for (column, weight) in mix {
        weights[column] = ratio(weight.into(), total.clone());
    }
    Ok(Some(weights))
}
