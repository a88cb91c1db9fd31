//! Keeps wealth from thieves. A theft takes one unit, the dearest, so many cheap units are safer than a few dear ones.

use super::{Solo, State, roughly};
use crate::market::game::{Action, Order};

/// A teddy that stands still loses about this many units in a time unit. The last `GRACE` time units count as safe.
const THEFT_RATE: f64 = 0.3;
const GRACE: u64 = 8;

/// It looks this many orders ahead, or as many as the work allows. Work is counted in trades and goods looked at.
const DEPTH: usize = 4;
const WORK: usize = 40_000;

/// What each order must add to the safe worth, in Honey, so that of two like runs the shorter wins.
const TOLL: f64 = 3.0;

/// What a run of orders must add to be worth starting. It falls to nothing over the last thefts of the game.
const LEAST_GAIN: f64 = 20.0;
const LAST_THEFTS: f64 = 10.0;

/// The first order of the short run that leaves most once the thieves have had their share, or a pass if none gains
/// enough. A teddy that `has_just_traded` goes on for any gain. `None` if the world is too large to look one order ahead.
pub(in crate::market) fn action(solo: &Solo<'_>, from: &State, has_just_traded: bool) -> Option<Action> {
    let mut shelter = Shelter::new(solo, from);
    let (worth, order) = (1..=DEPTH).map_while(|depth| shelter.best(from, depth)).last()?;
    let least_gain = if has_just_traded { 0.0 } else { LEAST_GAIN * (shelter.thefts_to_come / LAST_THEFTS).min(1.0) };
    Some(order.filter(|_| worth > shelter.safe_worth(from) + least_gain).map_or(Action::Pass, Action::Order))
}

struct Shelter<'a> {
    solo: &'a Solo<'a>,
    /// Each good's index and value, dearest first.
    goods: Vec<(usize, f64)>,
    thefts_to_come: f64,
    work_left: usize,
}

impl<'a> Shelter<'a> {
    fn new(solo: &'a Solo<'a>, from: &State) -> Self {
        let mut goods: Vec<(usize, f64)> = solo.values.iter().copied().map(roughly).enumerate().collect();
        goods.sort_by(|a, b| b.1.total_cmp(&a.1));
        let thefts_to_come = THEFT_RATE * roughly(solo.max_time.saturating_sub(from.time + GRACE));
        Self { solo, goods, thefts_to_come, work_left: WORK }
    }

    /// What a wallet is worth after the thefts to come. Each leaves a unit worth 1 in place of the dearest.
    fn safe_worth(&self, state: &State) -> f64 {
        let (mut thefts, mut worth) = (self.thefts_to_come, 0.0);
        for &(good, value) in &self.goods {
            let held = roughly(state.wallet[good]);
            let stolen = held.min(thefts);
            thefts -= stolen;
            worth += (held - stolen) * value + stolen;
        }
        worth
    }

    /// The best safe worth within this many orders, less their tolls, and the first of them. `None` if the work ran out.
    fn best(&mut self, state: &State, depth: usize) -> Option<(f64, Option<Order>)> {
        self.work_left = self.work_left.checked_sub(self.goods.len())?;
        let mut best = (self.safe_worth(state), None);
        if depth == 0 || state.time >= self.solo.max_time {
            return Some(best);
        }
        let solo = self.solo;
        self.work_left = self.work_left.checked_sub(solo.world.trades_at(state.exchange).count())?;
        let mut next = state.clone();
        for (trade, _, most) in solo.choices(state) {
            // A single unit serves to get somewhere else, so it is not tried as the last order.
            let single = (depth > 1 && most > 1).then_some(1);
            for order in single.into_iter().chain([most]).map(|times| Order { trade, times }) {
                next.set_to(state);
                solo.make(&mut next, order);
                let worth = self.best(&next, depth - 1)?.0 - TOLL;
                if worth > best.0 {
                    best = (worth, Some(order));
                }
            }
        }
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::market::{Game, Rules, World};
    use crate::{Rng, Source};

    /// Gems sell at a loss, and only at the exchange next door.
    fn world(gems: u64, other_goods: usize) -> World {
        let mut goods = String::new();
        for good in 0..other_goods {
            write!(goods, r#", {{ name = "Good {good}", value = 1 }}"#).unwrap();
        }
        let text = format!(
            r#"goods = [{{ name = "Gem", value = 50 }}{goods}]
            wallet = {{ Honey = 1000, Gem = {gems} }}
            exchanges = [
                {{ name = "A", trades = [{{ to = "A" }}, {{ to = "A" }}, {{ to = "A" }}, {{ to = "B" }}] }},
                {{ name = "B", trades = [{{ give = {{ Gem = 1 }}, get = {{ Honey = 40 }} }}] }},
            ]"#
        );
        World::parse(&Source::new("world.toml", text)).unwrap()
    }

    /// The times of each order that a teddy alone places, until it passes.
    fn run(world: &World, max_time: u64) -> Option<Vec<u64>> {
        let game = Game::new(world, Rules::new(3, max_time).unwrap(), 1, Rng::new(1)).unwrap();
        let (solo, mut state) = Solo::seen(world, game.view(0));
        let mut times = Vec::new();
        while let Action::Order(order) = action(&solo, &state, !times.is_empty())? {
            solo.make(&mut state, order);
            times.push(order.times);
        }
        Some(times)
    }

    #[test]
    fn it_walks_to_sell_at_a_loss_what_thieves_would_take() {
        assert_eq!(run(&world(20, 0), 1000), Some(vec![1, 20]));
    }

    #[test]
    fn it_keeps_what_thieves_have_no_time_to_take() {
        assert_eq!(run(&world(20, 0), 8), Some(vec![]));
        assert_eq!(run(&world(5000, 0), 1000), Some(vec![]));
    }

    #[test]
    fn it_has_no_answer_where_one_order_is_too_much_work() {
        assert_eq!(run(&world(20, WORK / 4), 1000), None);
    }
}
