//! Play with nobody else in the way: the searches behind the strategies that think.
//!
//! Every search is limited by work done, so its result is the same on every machine.

mod beam;
mod circuit;
mod exhaustive;
mod gather;
pub(super) mod greedy;
mod outlook;
pub(super) mod plan;
pub(super) mod policy;
mod policy_bound;
pub(super) mod runner;
pub(super) mod shelter;
pub(super) mod solve;

use super::game::{Order, View, make_order};
use super::world::{CEILING, ExchangeId, Trade, TradeId, World, worth};

/// A market that stands still: values do not move, and nobody robs or competes.
#[derive(Debug, Clone)]
pub(super) struct Solo<'a> {
    pub(super) world: &'a World,
    pub(super) max_time: u64,
    values: &'a [u64],
    /// For each good, the most that the teddy can come to hold; empty if only the ceiling limits it.
    caps: Vec<u64>,
}

/// Where a teddy is in a [`Solo`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct State {
    pub(super) wallet: Vec<u64>,
    pub(super) worth: u128,
    pub(super) exchange: ExchangeId,
    pub(super) time: u64,
}

impl State {
    /// Becomes a copy of a state of the same world, without allocating.
    fn set_to(&mut self, other: &Self) {
        self.wallet.copy_from_slice(&other.wallet);
        (self.worth, self.exchange, self.time) = (other.worth, other.exchange, other.time);
    }
}

/// Orders to place one after another, and the worth that they end with.
#[derive(Debug, Clone)]
pub(super) struct Plan {
    pub(super) orders: Vec<Order>,
    pub(super) worth: u128,
}

impl<'a> Solo<'a> {
    /// The market as a teddy sees it now. `world` is the game's, without its travel at level 0.
    pub(super) fn seen(world: &'a World, view: View<'a>) -> (Self, State) {
        let (me, values) = (view.me(), view.values());
        let cap = |(good, &held)| view.left(good).map_or(CEILING, |left| left + held);
        let caps =
            if view.rules().has_scarcity() { world.good_ids().zip(me.wallet()).map(cap).collect() } else { Vec::new() };
        let state = State {
            wallet: me.wallet().to_vec(),
            worth: worth(me.wallet(), values),
            exchange: me.exchange(),
            time: me.clock(),
        };
        (Self { world, max_time: view.rules().max_time(), values, caps }, state)
    }

    /// The same market, ending at most this long after a state.
    pub(super) fn within(&self, state: &State, time: u64) -> Self {
        Self { max_time: self.max_time.min(state.time + time), ..self.clone() }
    }

    fn cap(&self, good: usize) -> u64 {
        self.caps.get(good).copied().unwrap_or(CEILING)
    }

    /// The largest order of a trade that would be accepted.
    pub(super) fn most_times(&self, trade: &Trade, wallet: &[u64]) -> u64 {
        if !trade.is_payable(wallet) {
            return 0;
        }
        trade.most_times_within(wallet, |good| self.cap(good.index()) - wallet[good.index()])
    }

    /// The trades that can be made in a state, each with its largest order.
    fn choices<'s>(&'s self, state: &'s State) -> impl Iterator<Item = (TradeId, &'a Trade, u64)> + 's {
        let with_most = |(id, trade)| (id, trade, self.most_times(trade, &state.wallet));
        self.world.trades_at(state.exchange).map(with_most).filter(|&(_, _, most)| most > 0)
    }

    /// As much of an order as would be accepted, if that is any.
    pub(super) fn clipped(&self, state: &State, order: Order) -> Option<Order> {
        let times = order.times.min(self.most_times(self.world.trade(order.trade), &state.wallet));
        (order.trade.exchange == state.exchange && times > 0).then_some(Order { times, ..order })
    }

    fn worth_after(&self, state: &State, trade: &Trade, times: u64) -> u128 {
        state.worth.saturating_add_signed(trade.gain(self.values) * i128::from(times))
    }

    /// Requires an order that would be accepted.
    pub(super) fn make(&self, state: &mut State, order: Order) {
        let trade = self.world.trade(order.trade);
        state.worth = self.worth_after(state, trade, order.times);
        state.exchange = make_order(trade, order.times, &mut state.wallet, &mut state.time);
    }

    fn after(&self, state: &State, order: Order) -> State {
        let mut next = state.clone();
        self.make(&mut next, order);
        next
    }

    /// Plays the orders that `next` gives until it has none or time is up, and keeps those up to the best worth.
    fn play(&self, from: &State, mut next: impl FnMut(&State) -> Option<Order>) -> Plan {
        let (mut state, mut orders, mut best) = (from.clone(), Vec::new(), (from.worth, 0));
        while state.time < self.max_time
            && let Some(order) = next(&state)
        {
            self.make(&mut state, order);
            orders.push(order);
            if state.worth > best.0 {
                best = (state.worth, orders.len());
            }
        }
        orders.truncate(best.1);
        Plan { orders, worth: best.0 }
    }
}

/// The orders that led to the states of a search, as a tree.
#[derive(Default)]
struct Trail(Vec<(Option<usize>, Order)>);

/// How a state was reached: by this order, after those that end at this point of the [`Trail`].
type Arrival = Option<(Option<usize>, Order)>;

impl Trail {
    /// Records an arrival, and returns its point.
    fn record(&mut self, arrival: Arrival) -> Option<usize> {
        self.0.push(arrival?);
        Some(self.0.len() - 1)
    }

    fn orders(&self, arrival: Arrival) -> Vec<Order> {
        let back = std::iter::successors(arrival, |&(before, _)| before.map(|point| self.0[point]));
        let mut orders: Vec<Order> = back.map(|(_, order)| order).collect();
        orders.reverse();
        orders
    }
}

/// Amounts as floats, for estimates that only steer a search.
#[expect(clippy::cast_precision_loss, reason = "no result rests on an estimate")]
#[inline]
pub(super) fn roughly(amount: impl Into<u128>) -> f64 {
    let amount = amount.into();
    // Converting 128 bits is a slow call, and nearly every amount fits in fewer.
    i64::try_from(amount).map_or_else(|_| amount as f64, |small| small as f64)
}
