//! A mix as steps that a player can follow.

use std::collections::HashMap;

use dashu_base::UnsignedAbs;
use dashu_ratio::RBig;
use serde::Serialize;

use super::mix::Mix;
use crate::economy::bag::Bag;
use crate::economy::goods::GoodId;
use crate::economy::model::{Economy, TradeId};
use crate::economy::trade::{Trade, TradeKind};
use crate::{Amounts, Exact, Place, Whole};

/// A trade, and how many times it is made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The trade's key.
    pub key: String,
    /// At least 1.
    pub times: Whole,
    /// What kind of trade it is.
    pub kind: TradeKind,
    /// What the player hands over, each time.
    pub give: Amounts<Exact>,
    /// What the player receives, each time.
    pub get: Amounts<Exact>,
    /// The shop or the machine; `place` in JSON.
    #[serde(rename = "place", skip_serializing_if = "Option::is_none")]
    pub venue: Option<String>,
    /// Where the trade is written.
    #[serde(flatten)]
    pub written: Place,
}

/// A mix in whole numbers, and in an order in which each step follows those that supply it.
pub(super) struct Round(pub(super) Mix);

impl Round {
    /// The first step spends money if any does. `last` comes as late as it can.
    pub(super) fn new(economy: &Economy, mix: &Mix, last: Option<TradeId>) -> Self {
        let mut steps = mix.in_whole_numbers().0;
        steps.sort_by_key(|&(id, _)| (Some(id) != last, id));
        let trades: Vec<&Trade> = steps.iter().map(|&(id, _)| economy.trade(id)).collect();
        let mut order = suppliers_first(&trades);
        let spends = |&at: &usize| !trades[at].paid().is_zero();
        let takes_only_money = |at: &usize| spends(at) && trades[*at].give.goods().len() == 1;
        order.sort_by_key(|at| !takes_only_money(at));
        let first_to_spend = order.iter().position(spends).unwrap_or(0);
        order.rotate_left(first_to_spend);
        Self(Mix(order.into_iter().map(|at| steps[at].clone()).collect()))
    }

    pub(super) fn steps(&self, economy: &Economy) -> Vec<Step> {
        let step = |(id, times): &(TradeId, RBig)| {
            let trade = economy.trade(*id);
            Step {
                key: trade.key.clone(),
                times: Whole(times.numerator().unsigned_abs()),
                kind: trade.kind(),
                give: economy.named(&trade.give),
                get: economy.named(&trade.get),
                venue: trade.venue.clone(),
                written: trade.written.clone(),
            }
        };
        self.0.0.iter().map(step).collect()
    }

    /// What a player must hold at the start, and what they have gained or lost at the end.
    pub(super) fn stake_and_net(&self, economy: &Economy) -> (Bag, Bag) {
        let (mut held, mut stake) = (HashMap::<GoodId, RBig>::new(), HashMap::<GoodId, RBig>::new());
        for (id, times) in &self.0.0 {
            let trade = economy.trade(*id);
            for (good, given) in trade.give.iter() {
                // What a trade hands back, such as a tool, serves again the next time.
                let used_up = (given - trade.get.amount(good)).max(RBig::ZERO);
                let lacking = given + used_up * (times - RBig::ONE) - &*held.entry(good).or_default();
                if lacking > *stake.get(&good).unwrap_or(&RBig::ZERO) {
                    stake.insert(good, lacking);
                }
            }
            for (good, amount) in trade.change() {
                *held.entry(good).or_default() += amount * times;
            }
        }
        (stake.into_iter().collect(), held.into_iter().collect())
    }
}

/// The positions of the trades, each after those that make its inputs. A ring is cut after its earliest trade.
fn suppliers_first(trades: &[&Trade]) -> Vec<usize> {
    let mut makers = HashMap::<GoodId, Vec<usize>>::new();
    for (at, trade) in trades.iter().enumerate() {
        for good in trade.get.goods().filter(|&good| good != GoodId::MONEY) {
            makers.entry(good).or_default().push(at);
        }
    }
    let suppliers = |at: usize| trades[at].give.goods().filter_map(|good| makers.get(&good)).flatten().copied();
    let (mut order, mut is_reached) = (Vec::with_capacity(trades.len()), vec![false; trades.len()]);
    for start in 0..trades.len() {
        if std::mem::replace(&mut is_reached[start], true) {
            continue;
        }
        // A ring may have tens of thousands of steps, too many for the call stack.
        let mut path = vec![(start, suppliers(start))];
        while let Some((at, to_visit)) = path.last_mut() {
            if let Some(supplier) = to_visit.find(|&supplier| !is_reached[supplier]) {
                is_reached[supplier] = true;
                path.push((supplier, suppliers(supplier)));
            } else {
                order.push(*at);
                path.pop();
            }
        }
    }
    order
}
