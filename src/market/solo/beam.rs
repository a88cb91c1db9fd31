//! Beam search over orders: of the states reached at each time, only the most promising are played on.

use std::collections::BTreeMap;

use super::outlook::Outlook;
use super::{Arrival, Plan, Solo, State, Trail};
use crate::market::game::{Order, time_cost};

/// The width is set so that the work lasts a game of at most this length.
const LONGEST_SPREAD: u64 = 2000;
const WIDEST: usize = 400;

/// The states at one time, best first.
struct Layer {
    /// How far the outlook sees from here.
    ticks: usize,
    /// Each with its promise. They are boxed because most of the search's time would go to shifting them.
    states: Vec<(f64, Box<Reached>)>,
}

struct Reached {
    state: State,
    arrival: Arrival,
}

impl Reached {
    fn boxed(state: &State, arrival: Arrival) -> Box<Self> {
        Box::new(Self { state: state.clone(), arrival })
    }
}

/// The best plan found within this work. It is at least as good as each of `known`, from any point of which it
/// may branch off.
pub(super) fn improve(solo: &Solo<'_>, from: &State, outlook: &Outlook, known: Vec<Plan>, work: usize) -> Plan {
    let cost_of_state = 8 + from.wallet.len();
    let trades_here = solo.world.trade_count().div_ceil(solo.world.exchanges().len());
    let spread = usize::try_from((solo.max_time - from.time).clamp(1, LONGEST_SPREAD)).unwrap_or(usize::MAX);
    let width = (work / (spread * cost_of_state * (2 + trades_here))).clamp(1, WIDEST);

    let (mut trail, mut layers) = (Trail::default(), BTreeMap::<u64, Layer>::new());
    layers.insert(from.time, Layer { ticks: 0, states: vec![(0.0, Reached::boxed(from, None))] });
    let ticks = |state: &State| outlook.ticks(solo.max_time - state.time, u64::from(state.worth.max(16).ilog2() - 2));
    let mut spent = 0;
    for plan in &known {
        let (mut state, mut point) = (from.clone(), None);
        for &order in plan.orders.iter().take(work / (8 * cost_of_state)) {
            solo.make(&mut state, order);
            if state.time < solo.max_time {
                let layer =
                    layers.entry(state.time).or_insert_with(|| Layer { ticks: ticks(&state), states: Vec::new() });
                layer.states.insert(0, (f64::INFINITY, Reached::boxed(&state, Some((point, order)))));
            }
            point = trail.record(Some((point, order)));
        }
    }

    let (mut best, mut after) = ((from.worth, None), from.clone());
    while spent < work
        && let Some((_, layer)) = layers.pop_first()
    {
        for (_, reached) in layer.states {
            let Reached { state, arrival } = *reached;
            let point = trail.record(arrival);
            spent += solo.world.exchange(state.exchange).trades.len();
            for (id, _, most) in solo.choices(&state) {
                for times in sizes(most) {
                    let order = Order { trade: id, times };
                    after.set_to(&state);
                    solo.make(&mut after, order);
                    spent += cost_of_state / 2;
                    if after.worth > best.0 {
                        best = (after.worth, Some((point, order)));
                    }
                    if after.time < solo.max_time {
                        let layer = layers
                            .entry(after.time)
                            .or_insert_with(|| Layer { ticks: ticks(&after), states: Vec::new() });
                        layer.offer(
                            outlook.promise(&after, layer.ticks),
                            &after,
                            Some((point, order)),
                            width + known.len(),
                        );
                    }
                }
            }
        }
    }
    let found = Plan { orders: trail.orders(best.1), worth: best.0 };
    known.into_iter().fold(found, |best, plan| if plan.worth > best.worth { plan } else { best })
}

/// The sizes worth trying: everything, the most for one time unit less, a part kept for other ingredients, and 1.
fn sizes(most: u64) -> impl Iterator<Item = u64> {
    let sizes = [most, 1 << (time_cost(most).saturating_sub(2)), most / 3, 1];
    (0..sizes.len()).filter(move |&at| sizes[at] > 0 && !sizes[..at].contains(&sizes[at])).map(move |at| sizes[at])
}

impl Layer {
    #[expect(clippy::float_cmp, reason = "equal states get the very same promise")]
    fn offer(&mut self, promise: f64, state: &State, arrival: Arrival, width: usize) {
        let is_full = self.states.len() >= width;
        if is_full && self.states.last().is_some_and(|worst| worst.0 >= promise) {
            return;
        }
        let place = self.states.partition_point(|kept| kept.0 >= promise);
        if self.states[..place].iter().rev().take_while(|kept| kept.0 == promise).any(|kept| kept.1.state == *state) {
            return;
        }
        let reached = match self.states.pop_if(|_| is_full) {
            Some((_, mut worst)) => {
                worst.state.set_to(state);
                worst.arrival = arrival;
                worst
            }
            None => Reached::boxed(state, arrival),
        };
        self.states.insert(place, (promise, reached));
    }
}
