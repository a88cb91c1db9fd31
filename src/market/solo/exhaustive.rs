//! Every plan, for games small enough: each trade in each size, from each state at the earliest time it is reached.

use std::collections::{BTreeMap, HashMap};

use super::{Arrival, Plan, Solo, State, Trail};
use crate::market::game::Order;

/// The best plan found within this work, and whether no plan is better.
pub(super) fn search(solo: &Solo<'_>, from: &State, work: usize) -> (Plan, bool) {
    let (mut trail, mut earliest) = (Trail::default(), HashMap::new());
    let mut layers = BTreeMap::<u64, Vec<(State, Arrival)>>::new();
    layers.extend((from.time < solo.max_time).then(|| (from.time, vec![(from.clone(), None)])));
    let (mut best, mut spent) = ((from.worth, None), 0);
    let mut finish_from = |state: &State, point: Option<usize>| {
        // A last order gains in proportion to its size, so only the largest matters.
        for (id, trade, most) in solo.choices(state) {
            let worth = solo.worth_after(state, trade, most);
            if worth > best.0 {
                best = (worth, Some((point, Order { trade: id, times: most })));
            }
        }
        best.1.is_some_and(|(last, _)| last == point)
    };
    let is_complete = 'search: loop {
        let Some((_, layer)) = layers.pop_first() else { break true };
        for (state, arrival) in layer {
            // A teddy can wait, so a state reached sooner has all the chances of this one.
            if earliest.get(&(state.exchange, state.wallet.clone())).is_some_and(|&time| time < state.time) {
                continue;
            }
            let point = trail.record(arrival);
            finish_from(&state, point);
            // The largest order after which there is still a turn.
            let largest = (solo.max_time - state.time).checked_sub(2).map_or(0, |doublings| 1 << doublings.min(60));
            for (id, _, most) in solo.choices(&state) {
                for times in 1..=most.min(largest) {
                    let order = Order { trade: id, times };
                    let after = solo.after(&state, order);
                    spent += 8 + after.wallet.len() + solo.world.exchange(after.exchange).trades.len();
                    if spent > work {
                        break 'search false;
                    }
                    if after.time + 1 == solo.max_time {
                        // Most states have one turn left, and need not be kept.
                        if !finish_from(&after, trail.record(Some((point, order)))) {
                            trail.0.pop();
                        }
                        continue;
                    }
                    let known = earliest.entry((after.exchange, after.wallet.clone())).or_insert(u64::MAX);
                    if after.time < *known {
                        *known = after.time;
                        spent += 40 + 2 * after.wallet.len();
                        layers.entry(after.time).or_default().push((after, Some((point, order))));
                    }
                }
            }
        }
    };
    (Plan { orders: trail.orders(best.1), worth: best.0 }, is_complete)
}
