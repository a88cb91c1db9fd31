//! From any wallet to the stake of a loop, by best-first search.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};

use super::circuit::{Circuit, Leg};
use super::{Arrival, Solo, State, Trail, roughly};
use crate::market::game::Order;
use crate::market::world::World;

/// For each exchange, how many trades it is from a circuit.
pub(super) fn distances(world: &World, circuit: &Circuit) -> Vec<usize> {
    let mut behind = vec![Vec::new(); world.exchanges().len()];
    for (id, trade) in world.trades() {
        behind[trade.to().index()].push(id.exchange.index());
    }
    let far = world.exchanges().len();
    let mut distances = vec![far; far];
    let mut ring: Vec<usize> = circuit.legs.iter().map(|leg| leg.trade.exchange.index()).collect();
    for distance in 0..far {
        ring.retain(|&at| distances[at] > distance && std::mem::replace(&mut distances[at], distance) == far);
        ring = ring.iter().flat_map(|&at| &behind[at]).copied().collect();
    }
    distances
}

/// A number that two different states seldom share. When they do, one is passed over, which only narrows the search.
fn fingerprint(state: &State) -> u64 {
    let mix = |print: u64, held: &u64| (print.rotate_left(23) ^ held).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    state.wallet.iter().fold(state.exchange.index() as u64 * 0x1_0000_0001, mix)
}

fn lacking(leg: &Leg, state: &State) -> usize {
    leg.stake.iter().filter(|&&(good, amount)| state.wallet[good.index()] < amount).count()
}

/// The leg at which a state can join a circuit with most at stake, and the worth of that.
fn entrance(solo: &Solo<'_>, circuit: &Circuit, state: &State) -> Option<(f64, usize)> {
    let open = circuit.legs.iter().enumerate().filter(|&(at, leg)| {
        leg.trade.exchange == state.exchange && lacking(leg, state) == 0 && circuit.times(at, solo, state) > 0
    });
    let at_stake = |(at, leg): (usize, &Leg)| {
        let batch = leg.stake.iter().map(|&(good, amount)| state.wallet[good.index()] / amount).min().unwrap_or(1);
        let stake = leg.stake.iter().map(|&(good, amount)| roughly(amount) * roughly(solo.values[good.index()].max(1)));
        (roughly(batch) * stake.sum::<f64>(), at)
    };
    open.map(at_stake).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
}

/// Orders after which the circuit can be run, and the leg to begin with, if they are found within this work.
pub(super) fn gather(
    solo: &Solo<'_>,
    circuit: &Circuit,
    distances: &[usize],
    from: &State,
    work: usize,
) -> Option<(Vec<Order>, usize)> {
    if let Some((_, leg)) = entrance(solo, circuit, from) {
        return Some((Vec::new(), leg));
    }
    let needs: BTreeSet<_> = circuit.legs.iter().flat_map(|leg| &leg.stake).copied().collect();
    let (mut trail, mut seen) = (Trail::default(), HashSet::new());
    let mut states: Vec<(State, Arrival, usize)> = vec![(from.clone(), None, 0)];
    let mut frontier = BinaryHeap::from([Reverse((0, 0))]);
    let mut best: Option<(f64, Arrival, usize)> = None;
    let (mut spent, mut limit) = (0, work);
    while spent < limit
        && let Some(Reverse((_, next))) = frontier.pop()
    {
        let (state, arrival, depth) = states[next].clone();
        let point = trail.record(arrival);
        spent += solo.world.exchange(state.exchange).trades.len() / 4;
        for (id, trade, most) in solo.choices(&state).filter(|_| state.time < solo.max_time) {
            let enough = trade.get().iter().flat_map(|&(good, each)| {
                let short = needs.range((good, state.wallet[good.index()] + 1)..=(good, u64::MAX)).take(2);
                let held = state.wallet[good.index()];
                short.map(move |&(_, need)| (need - held).div_ceil(each))
            });
            let sizes: BTreeSet<u64> =
                enough.chain([most, most / 2, 1]).filter(|times| (1..=most).contains(times)).collect();
            for times in sizes.into_iter().rev() {
                let order = Order { trade: id, times };
                let after = solo.after(&state, order);
                spent += 8 + after.wallet.len() / 4 + circuit.legs.len() / 2;
                if !seen.insert(fingerprint(&after)) {
                    continue;
                }
                if let Some((at_stake, leg)) = entrance(solo, circuit, &after) {
                    // The first way found is seldom the richest, so the search goes on a little.
                    limit = limit.min(2 * spent + work / 32);
                    let merit = at_stake / roughly(10 + depth as u64);
                    if best.is_none_or(|(known, ..)| merit > known) {
                        best = Some((merit, Some((point, order)), leg));
                    }
                    continue;
                }
                let missing = circuit.legs.iter().map(|leg| lacking(leg, &after)).min().unwrap_or(0);
                frontier.push(Reverse((depth + 2 * (distances[after.exchange.index()] + missing), states.len())));
                states.push((after, Some((point, order)), depth + 1));
            }
        }
    }
    best.map(|(_, arrival, leg)| (trail.orders(arrival), leg))
}
