//! From a mix of trades to a closed walk that makes them all.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};
use std::ops::Deref;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::network::{MARK, Network, Offer, renumbered};
use crate::Result;
use crate::lp::{self, Alternative, Column, Meter, Mix};
use crate::market::stake::Ledger;
use crate::market::world::ExchangeId;

/// Past this many steps, a walk is not worth the cubic work of putting in its best order.
const MOST_ARRANGED: usize = 64;

/// Offers in order, each leading to the next and the last to the first, with how many times each is made.
/// It is a mix too, if an offer that comes twice is counted twice.
#[derive(Debug, Clone)]
pub(super) struct Walk(pub(super) Mix);

impl Deref for Walk {
    type Target = [(usize, UBig)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Walk {
    type Item = &'a (usize, UBig);
    type IntoIter = std::slice::Iter<'a, (usize, UBig)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// The offers of a walk that change a wallet: what makes it one loop and not another.
pub(super) fn trades_of(network: &Network, walk: &Walk) -> BTreeSet<usize> {
    walk.iter().map(|&(offer, _)| offer).filter(|&offer| !network.offers[offer].change.is_empty()).collect()
}

/// The trade of a loop that gains most for what it pays: the likeliest mistake.
pub(super) fn culprit(network: &Network, walk: &Walk) -> Option<usize> {
    trades_of(network, walk).into_iter().max_by_key(|&offer| {
        let (gained, paid) = network.gained_and_paid(offer);
        RBig::from_parts(gained, paid.max(UBig::ONE))
    })
}

/// Joins a positive mix up into a loop by the `allowed` offers, which are strongly connected and include it.
/// `None` only if an offer on the way is not sustainable among them.
pub(super) fn close(network: &Network, mix: &Mix, allowed: &[usize], meter: &Meter<'_>) -> Result<Option<Walk>> {
    let mut wanted: Vec<usize> =
        in_order_of_use(network, mix.clone(), &mut Ledger::default()).iter().map(|step| step.0).collect();
    let mut roads = HashMap::<ExchangeId, Vec<usize>>::new();
    for &offer in allowed.iter().filter(|&&offer| !network.offers[offer].stays()) {
        roads.entry(network.offers[offer].id.exchange).or_default().push(offer);
    }
    loop {
        let Some(route) = tour(network, &wanted, &roads, meter)? else { return Ok(None) };
        let own: BTreeSet<usize> = route.iter().copied().collect();
        if let Some(walk) = along(network, &route, mix, meter)? {
            return Ok(Some(walk));
        }
        // The way round needs goods that the route does not make, so it must take in their makers too.
        let Some(funding) = fund(network, &route, allowed, meter)? else { return Ok(None) };
        let known: BTreeSet<usize> = wanted.iter().copied().collect();
        let funders = funding.into_iter().map(|(offer, _)| offer).filter(|&offer| offer != MARK);
        wanted.extend(funders.chain(own).filter(|offer| !known.contains(offer)).collect::<BTreeSet<_>>());
    }
}

/// How many times to make each step of a closed route, given a positive mix of its offers; `None` if its other
/// steps cannot be paid for.
pub(super) fn along(network: &Network, route: &[usize], mix: &Mix, meter: &Meter<'_>) -> Result<Option<Walk>> {
    let own: Vec<usize> = route.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
    let mut walk: Mix = route.iter().map(|&offer| (offer, UBig::ONE)).collect();
    let joins: Mix = {
        // Every step but the first of each offer of the mix.
        let mut unmet: BTreeSet<usize> = mix.iter().map(|&(offer, _)| offer).collect();
        let mut joins = Vec::new();
        for step in &walk {
            if !unmet.remove(&step.0) {
                joins.push(step.clone());
            }
        }
        joins
    };
    // Most often the joins cost nothing, or only what the mix gains, so that enough of the mix pays for them.
    let gain = network.net(mix);
    let owed = network.net(&joins).into_iter().filter(|(_, change)| *change < IBig::ZERO);
    let laps = owed.map(|(good, owed)| Some(owed.unsigned_abs() / gain.get(&good)?.unsigned_abs() + UBig::ONE));
    if let Some(laps) = laps.collect::<Option<Vec<_>>>() {
        let laps = laps.into_iter().max().unwrap_or(UBig::ONE);
        add(&mut walk, mix.iter().map(|(offer, times)| (*offer, times * &laps - UBig::ONE)));
        return Ok(Some(Walk(walk)));
    }
    let Some(mut funding) = fund(network, route, &own, meter)? else { return Ok(None) };
    let (_, laps) = funding.pop().ok_or_else(super::internal_error)?;
    for (_, times) in walk.iter_mut().filter(|(offer, _)| !network.offers[*offer].change.is_empty()) {
        times.clone_from(&laps);
    }
    add(&mut walk, funding.into_iter().chain(mix.iter().cloned()));
    Ok(Some(Walk(walk)))
}

/// Adds to the first step of each of these offers.
pub(super) fn add(walk: &mut Mix, more: impl Iterator<Item = (usize, UBig)>) {
    let first: HashMap<usize, usize> = walk.iter().enumerate().rev().map(|(at, &(offer, _))| (offer, at)).collect();
    for (offer, times) in more {
        walk[first[&offer]].1 += times;
    }
}

/// A mix of `offers` that pays for some laps of a route. The laps come last in it, as [`MARK`].
fn fund(network: &Network, route: &[usize], offers: &[usize], meter: &Meter<'_>) -> Result<Option<Mix>> {
    let once: Mix = route.iter().map(|&offer| (offer, UBig::ONE)).collect();
    let lap: Column = network.net(&once).into_iter().chain([(MARK, IBig::ONE)]).collect();
    let columns = offers.iter().map(|&offer| &network.offers[offer].change).chain([&lap]);
    Ok(match renumbered(lp::solve(columns, |row| row == MARK, meter)?, offers) {
        Alternative::Mix(mix) => Some(mix),
        Alternative::Prices(_) => None,
    })
}

/// A closed route through the wanted offers: each time, the nearest one, and the earliest among equals.
fn tour(
    network: &Network,
    wanted: &[usize],
    roads: &HashMap<ExchangeId, Vec<usize>>,
    meter: &Meter<'_>,
) -> Result<Option<Vec<usize>>> {
    let at_hand: BTreeSet<usize> = wanted.iter().flat_map(|&offer| network.offers[offer].makes()).collect();
    // A road is a step; one that must be paid for is worse, and far worse if the payment has to be fetched.
    let toll = |road: &Offer| 2 + road.takes().map(|good| if at_hand.contains(&good) { 1 } else { 20 }).sum::<usize>();
    let mut pending = BTreeMap::<ExchangeId, Vec<(usize, usize)>>::new();
    for (rank, &offer) in wanted.iter().enumerate().rev() {
        pending.entry(network.offers[offer].id.exchange).or_default().push((rank, offer));
    }
    let home = network.offers[wanted[0]].id.exchange;
    let mut route = Vec::new();
    let mut here = home;
    loop {
        let rank_at = |at| {
            if pending.is_empty() { (at == home).then_some(0) } else { pending.get(&at)?.last().map(|next| next.0) }
        };
        let mut came_by = HashMap::from([(here, (0, None))]);
        let mut frontier = BinaryHeap::from([Reverse((0, rank_at(here).unwrap_or(usize::MAX), here))]);
        let goal = loop {
            let Some(Reverse((distance, rank, at))) = frontier.pop() else { return Ok(None) };
            if rank != usize::MAX {
                break at;
            }
            let ways = roads.get(&at).filter(|_| came_by[&at].0 == distance).map_or(&[][..], Vec::as_slice);
            meter.spend(1 + 2 * ways.len())?;
            for &way in ways {
                let (to, further) = (network.offers[way].to, distance + toll(&network.offers[way]));
                if came_by.get(&to).is_none_or(|known| further < known.0) {
                    came_by.insert(to, (further, Some(way)));
                    frontier.push(Reverse((further, rank_at(to).unwrap_or(usize::MAX), to)));
                }
            }
        };
        let back = std::iter::successors(came_by[&goal].1, |&way| came_by[&network.offers[way].id.exchange].1);
        route.extend(back.collect::<Vec<_>>().into_iter().rev());
        let Some(mut offers) = pending.remove(&goal) else { return Ok(Some(route)) };
        // All that can be done without leaving, then one offer that leaves.
        route.extend(offers.iter().rev().map(|next| next.1).filter(|&offer| network.offers[offer].stays()));
        offers.retain(|&(_, offer)| !network.offers[offer].stays());
        let leaving = offers.pop().map(|(_, offer)| offer);
        here = leaving.map_or(goal, |offer| network.offers[offer].to);
        route.extend(leaving);
        if !offers.is_empty() {
            pending.insert(goal, offers);
        }
    }
}

/// The ledger after the steps of a walk.
pub(super) fn ledger_of(network: &Network, walk: &[(usize, UBig)]) -> Ledger {
    let mut ledger = Ledger::default();
    for step in walk {
        enter(network, step, &mut ledger);
    }
    ledger
}

fn enter(network: &Network, (offer, times): &(usize, UBig), ledger: &mut Ledger) {
    ledger.enter(&network.offers[*offer].give, &network.offers[*offer].change, times);
}

/// How hard some goods are to bring: first the kinds that the starting wallet lacks, then their value.
fn burden<'a>(network: &Network, goods: impl Iterator<Item = (&'a usize, &'a UBig)>) -> (usize, UBig) {
    goods.fold((0, UBig::ZERO), |(foreign, value), (&good, amount)| {
        (
            foreign + usize::from(network.wallet[good] == 0 && good != network.currency),
            value + amount * network.weights[good],
        )
    })
}

/// Steps in the order in which each needs least brought from outside.
fn in_order_of_use(network: &Network, mut steps: Mix, ledger: &mut Ledger) -> Mix {
    let mut ordered = Vec::new();
    while !steps.is_empty() {
        let need = |&at: &usize| {
            let (offer, times) = &steps[at];
            burden(network, ledger.lacking(&network.offers[*offer].give, times).iter().map(|(good, lack)| (good, lack)))
        };
        let next = steps.remove((0..steps.len().min(MOST_ARRANGED)).min_by_key(need).unwrap_or(0));
        enter(network, &next, ledger);
        ordered.push(next);
    }
    ordered
}

/// The same loop, begun and ordered so that its stake is the easiest to bring.
pub(super) fn arranged(network: &Network, walk: Walk) -> Walk {
    if walk.len() > MOST_ARRANGED {
        return walk;
    }
    let from = |first: usize| {
        let mut steps = vec![walk[first].clone()];
        let mut ledger = ledger_of(network, &steps);
        let rest = [&walk[first + 1..], &walk[..first]].concat();
        for visit in rest.chunk_by(|a, b| network.offers[a.0].stays() && network.offers[b.0].stays()) {
            steps.extend(in_order_of_use(network, visit.to_vec(), &mut ledger));
        }
        let is_idle = network.offers[walk[first].0].change.is_empty();
        ((burden(network, ledger.stake.iter()), is_idle), steps)
    };
    (0..walk.len()).map(from).min_by(|a, b| a.0.cmp(&b.0)).map_or(walk, |(_, steps)| Walk(steps))
}
