//! The best positional policy: one trade, or none, for each exchange.
//!
//! A policy's play is a path that stops or runs into a cycle, and a cycle is valued at once, whatever the length of
//! the game. A beam over such paths finds a good one; branch and bound then tries to rule out the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::policy_bound::{Bound, PARTS};
use crate::market::world::{CEILING, ExchangeId, Trade, TradeId, World, map, worth};
use crate::{Control, Result};

/// The work allowed for each of the two searches, in trades looked at.
const BEAM_WORK: usize = 3_000_000;
const PROOF_WORK: usize = 12_000_000;

/// The beam stays at an exchange for this many lengths of path.
const BEAM_VISITS: usize = 10;

/// Branch and bound recurses, so it gives up its proof on longer paths than this.
const LONGEST_PROVEN: usize = 1000;

#[derive(Debug, Clone)]
pub(in crate::market) struct Policy {
    /// For each exchange, the index of its trade.
    pub(in crate::market) trades: Vec<Option<usize>>,
    pub(in crate::market) value: u128,
    /// No policy is worth more; it is the value itself if this one is proven best.
    pub(in crate::market) bound: u128,
}

/// A path that has met no exchange twice, and the wallet after it.
#[derive(Clone)]
struct Path {
    steps: Vec<TradeId>,
    end: ExchangeId,
    wallet: Vec<u64>,
    worth: i128,
    /// The wallet at the bound's prices.
    priced: i128,
}

struct Search<'a> {
    world: &'a World,
    max_time: u64,
    values: Vec<u64>,
    /// For each exchange, the trades that might ever be made, with their indices.
    trades: Vec<Vec<(usize, &'a Trade)>>,
    bound: Bound,
    best: (i128, Vec<TradeId>),
    work: usize,
    /// For each good, its change over a lap and so far in it; all 0 between uses.
    scratch: Vec<(i128, i128)>,
}

impl Policy {
    pub(in crate::market) fn best(world: &World, max_time: u64, control: &Control) -> Result<Self> {
        let mut trades = vec![Vec::new(); world.exchanges().len()];
        for id in map::feasible_trades(world, |_| false) {
            trades[id.exchange.index()].push((id.index, world.trade(id)));
        }
        let (values, bound) = (world.values(), Bound::new(world, &trades, max_time));
        let (wallet, opening) = (world.wallet().to_vec(), worth(world.wallet(), &values).cast_signed());
        let mut path =
            Path { steps: Vec::new(), end: world.start(), worth: opening, priced: bound.priced(&wallet), wallet };
        let scratch = vec![(0, 0); values.len()];
        let mut search =
            Search { world, max_time, values, trades, bound, best: (opening, Vec::new()), work: 0, scratch };

        let highest = search.promise(path.priced, path.end, 0);
        search.beam(path.clone(), control)?;
        search.work = 0;
        let is_proven = search.branch(&mut path);
        control.check()?;
        let mut trades = vec![None; world.exchanges().len()];
        for step in &search.best.1 {
            trades[step.exchange.index()] = Some(step.index);
        }
        let value = search.best.0.unsigned_abs();
        Ok(Self { trades, value, bound: if is_proven { value } else { highest.unsigned_abs() } })
    }
}

impl<'a> Search<'a> {
    /// The most that a policy can be worth which begins with a path of this many steps.
    fn promise(&self, priced: i128, end: ExchangeId, steps: usize) -> i128 {
        priced.saturating_add(self.bound.to_come(end, self.max_time - steps as u64)) / i128::from(PARTS)
    }

    /// Tries each next step of a path, as the last or as the one that closes a cycle. Returns those that lead
    /// somewhere new and could still beat the best, each with its promise.
    fn extend(&mut self, path: &Path) -> Vec<(i128, TradeId)> {
        let mut onward = Vec::new();
        if path.steps.len() as u64 == self.max_time {
            return onward;
        }
        self.work += 4 + self.trades[path.end.index()].len();
        for at in 0..self.trades[path.end.index()].len() {
            let (index, trade) = self.trades[path.end.index()][at];
            if !trade.is_payable(&path.wallet) || trade.most_times(&path.wallet) == 0 {
                continue;
            }
            let promise = self.promise(path.priced + trade.gain(&self.bound.prices), trade.to(), path.steps.len() + 1);
            if promise <= self.best.0 {
                continue;
            }
            self.work += 2 + path.steps.len() / 4;
            let step = TradeId { exchange: path.end, index };
            let met = path.steps.iter().chain([&step]).position(|earlier| earlier.exchange == trade.to());
            let value = path.worth
                + match met {
                    Some(first) => self.gain_of_cycling(path, step, first),
                    None => trade.gain(&self.values),
                };
            if value > self.best.0 {
                self.best = (value, path.steps.iter().copied().chain([step]).collect());
            }
            onward.extend(met.is_none().then_some((promise, step)));
        }
        onward
    }

    /// What the rest of the game gains, if `closing` leads back to the step at `first`.
    fn gain_of_cycling(&mut self, path: &Path, closing: TradeId, first: usize) -> i128 {
        let world = self.world;
        let lap = || std::iter::once(closing).chain(path.steps[first..].iter().copied()).map(|step| world.trade(step));
        let length = (path.steps.len() - first + 1) as i128;
        self.work += 6 * (path.steps.len() - first + 1);
        for &(good, change) in lap().flat_map(Trade::changes) {
            self.scratch[good.index()].0 += i128::from(change);
        }
        // Holdings move by the same amount each lap, so each limit on them is first broken at a known step.
        let mut made = i128::from(self.max_time) - path.steps.len() as i128;
        for (position, trade) in (0..).zip(lap()) {
            let mut keep = |margin: i128, loss_a_lap: i128| match margin {
                ..0 => made = made.min(position),
                _ if loss_a_lap > 0 => made = made.min((margin / loss_a_lap + 1) * length + position),
                _ => {}
            };
            for &(good, amount) in trade.give() {
                let (a_lap, so_far) = self.scratch[good.index()];
                keep(i128::from(path.wallet[good.index()]) + so_far - i128::from(amount), -a_lap);
            }
            for &(good, change) in trade.changes() {
                let (a_lap, so_far) = &mut self.scratch[good.index()];
                *so_far += i128::from(change);
                keep(i128::from(CEILING - path.wallet[good.index()]) - *so_far, *a_lap);
            }
        }
        for &(good, _) in lap().flat_map(Trade::changes) {
            self.scratch[good.index()] = (0, 0);
        }
        let gains = || (0..).zip(lap()).map(|(position, trade)| (position, trade.gain(&self.values)));
        let (a_lap, last_lap) = gains().fold((0, 0), |(all, some), (position, gain)| {
            (all + gain, some + if position < made % length { gain } else { 0 })
        });
        made / length * a_lap + last_lap
    }

    /// Moves a path on by a step, or back by its last with a `direction` of −1.
    fn shift(&self, path: &mut Path, step: TradeId, direction: i64) {
        let trade: &'a Trade = self.world.trade(step);
        for &(good, change) in trade.changes() {
            path.wallet[good.index()] = path.wallet[good.index()].saturating_add_signed(direction * change);
        }
        path.worth += i128::from(direction) * trade.gain(&self.values);
        path.priced += i128::from(direction) * trade.gain(&self.bound.prices);
        if direction > 0 {
            path.steps.push(step);
            path.end = trade.to();
        } else {
            path.steps.pop();
            path.end = step.exchange;
        }
    }

    /// Keeps the most promising paths of each length to each exchange, so that a map is covered to its far end.
    fn beam(&mut self, start: Path, control: &Control) -> Result<()> {
        let size = self.trades.iter().map(|offered| offered.len() + self.values.len() / 8 + 8).sum::<usize>();
        let width = (BEAM_WORK / (BEAM_VISITS * size)).clamp(1, 64);
        let (mut layer, mut visits) = (vec![start], vec![0; self.trades.len()]);
        while !layer.is_empty() && self.work < 4 * BEAM_WORK {
            control.check()?;
            let mut next = BTreeMap::<usize, Vec<(Reverse<i128>, usize, TradeId)>>::new();
            for (parent, path) in layer.iter().enumerate() {
                for (promise, step) in self.extend(path) {
                    next.entry(self.world.trade(step).to().index()).or_default().push((Reverse(promise), parent, step));
                }
            }
            let mut kept = Vec::new();
            for (end, mut arrivals) in next {
                visits[end] += 1;
                arrivals.sort_unstable();
                for &(_, parent, step) in arrivals.iter().take(if visits[end] <= BEAM_VISITS { width } else { 0 }) {
                    let mut path = layer[parent].clone();
                    self.work += (path.wallet.len() + path.steps.len()) / 8;
                    self.shift(&mut path, step, 1);
                    kept.push(path);
                }
            }
            layer = kept;
        }
        Ok(())
    }

    /// Tries every policy that begins with a path and could beat the best; false if it gave up.
    fn branch(&mut self, path: &mut Path) -> bool {
        if self.work > PROOF_WORK || path.steps.len() > LONGEST_PROVEN {
            return false;
        }
        let mut onward = self.extend(path);
        onward.sort_unstable_by_key(|&(promise, step)| (Reverse(promise), step));
        onward.into_iter().all(|(promise, step)| {
            if promise <= self.best.0 {
                return true;
            }
            self.shift(path, step, 1);
            let is_done = self.branch(path);
            self.shift(path, step, -1);
            is_done
        })
    }
}
