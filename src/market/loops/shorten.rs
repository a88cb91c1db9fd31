//! Makes a loop one that a person can act out: few steps, each made few times.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::decide::{Decision, decide};
use super::network::Network;
use super::walk::{Walk, trades_of};
use crate::Result;
use crate::lp::{Meter, Mix};
use crate::market::world::ExchangeId;

/// The work allowed for trimming one loop, and for searching the neighbourhoods of a map.
const TRIM_WORK: u64 = 1_000_000;
const NEIGHBOURHOOD_WORK: u64 = 6_000_000;

/// A shortage may go round a loop for ever, so a repair gives up after this many rounds.
const MOST_REPAIRS: usize = 200;

/// A loop across exchanges can hardly be shorter: buy, go, sell, come back.
const SHORT: usize = 4;

pub(super) fn any_loop(network: &Network, offers: &[usize], meter: &Meter<'_>) -> Result<Option<Walk>> {
    Ok(match decide(network, offers, meter)? {
        Decision::Loop(walk) => Some(walk),
        Decision::None(_) => None,
    })
}

/// Drops trades from a loop for as long as the rest, with free roads among `allowed`, hold a shorter one.
pub(super) fn trimmed(network: &Network, mut walk: Walk, allowed: &[usize], meter: &Meter<'_>) -> Result<Walk> {
    meter.attempt(TRIM_WORK, || {
        let mut tried = BTreeSet::new();
        while let Some(&dropped) = trades_of(network, &walk).difference(&tried).next() {
            tried.insert(dropped);
            let own: BTreeSet<usize> = walk.iter().map(|&(offer, _)| offer).collect();
            let visited: BTreeSet<ExchangeId> = own.iter().map(|&offer| network.offers[offer].to).collect();
            let is_road =
                |offer: usize| network.offers[offer].change.is_empty() && visited.contains(&network.offers[offer].to);
            let rest: Vec<usize> = allowed
                .iter()
                .copied()
                .filter(|&offer| offer != dropped && (is_road(offer) || own.contains(&offer)))
                .collect();
            meter.spend(allowed.len() / 4)?;
            if let Some(shorter) = any_loop(network, &rest, meter)?.filter(|other| other.len() <= walk.len()) {
                walk = shorter;
            }
        }
        Ok(())
    })?;
    Ok(walk)
}

/// Some offers, by where they are made and where they lead.
struct Map<'a> {
    network: &'a Network,
    offered: BTreeMap<ExchangeId, Vec<usize>>,
    between: HashMap<(ExchangeId, ExchangeId), Vec<usize>>,
}

impl<'a> Map<'a> {
    fn new(network: &'a Network, offers: &[usize]) -> Self {
        let mut map = Self { network, offered: BTreeMap::new(), between: HashMap::new() };
        for &offer in offers {
            let from = network.offers[offer].id.exchange;
            map.offered.entry(from).or_default().push(offer);
            map.between.entry((from, network.offers[offer].to)).or_default().push(offer);
        }
        map
    }

    fn neighbours(&self, at: ExchangeId) -> impl Iterator<Item = ExchangeId> {
        self.offered.get(&at).into_iter().flatten().map(|&offer| self.network.offers[offer].to)
    }

    /// The pairs of this exchange and a later one with a road each way.
    fn pairs(&self, at: ExchangeId) -> impl Iterator<Item = Vec<ExchangeId>> {
        let later = self.neighbours(at).filter(|&to| at < to && self.between.contains_key(&(to, at)));
        later.collect::<BTreeSet<_>>().into_iter().map(move |to| vec![at, to])
    }

    /// So many exchanges, those fewest steps from the centre.
    fn ball(&self, centre: ExchangeId, size: usize) -> Vec<ExchangeId> {
        let mut ball = vec![centre];
        let mut next = 0;
        while next < ball.len() && ball.len() < size {
            for to in self.neighbours(ball[next]) {
                if ball.len() < size && !ball.contains(&to) {
                    ball.push(to);
                }
            }
            next += 1;
        }
        ball
    }

    /// Sets of exchanges that lie close together, the smallest first.
    fn neighbourhoods(&self) -> impl Iterator<Item = Vec<ExchangeId>> {
        let exchanges = || self.offered.keys().copied();
        let sizes = [5, 13, 32].into_iter().filter(|&size| size < self.offered.len());
        let balls = sizes.flat_map(move |size| exchanges().map(move |at| self.ball(at, size)));
        exchanges().map(|at| vec![at]).chain(exchanges().flat_map(|at| self.pairs(at))).chain(balls)
    }

    fn offers_among(&self, places: &[ExchangeId]) -> Vec<usize> {
        let ends = places.iter().flat_map(|&from| places.iter().map(move |&to| (from, to)));
        ends.filter_map(|ends| self.between.get(&ends)).flatten().copied().collect()
    }
}

/// Looks for a shorter loop among few exchanges at a time. Pooling takes no notice of distance, so on a map its
/// loop may buy and sell at opposite ends.
pub(super) fn nearby(network: &Network, mut best: Walk, allowed: &[usize], meter: &Meter<'_>) -> Result<Walk> {
    let map = Map::new(network, allowed);
    if map.offered.len() == 1 {
        return Ok(best);
    }
    meter.attempt(NEIGHBOURHOOD_WORK, || {
        for places in map.neighbourhoods() {
            if best.len() <= SHORT.min(2 * places.len()) {
                break;
            }
            meter.spend(places.len() * places.len())?;
            let offers = map.offers_among(&places);
            if let Some(walk) = any_loop(network, &offers, meter)? {
                let walk = trimmed(network, walk, &offers, meter)?;
                if walk.len() < best.len() {
                    best = walk;
                }
            }
        }
        Ok(())
    })?;
    Ok(best)
}

pub(super) fn total_times(walk: &Walk) -> UBig {
    walk.iter().map(|(_, times)| times).sum()
}

/// Raises the numbers of a scaled-down copy of a loop until it is a loop again.
struct Repair<'a> {
    network: &'a Network,
    /// For each good, the step that makes most of it: how much in all, its position, and how much each time.
    makers: BTreeMap<usize, (IBig, usize, UBig)>,
    /// A good that counts, and that the loop gains.
    gained: Option<usize>,
}

impl<'a> Repair<'a> {
    fn new(network: &'a Network, walk: &Walk) -> Self {
        let mut makers = BTreeMap::<usize, (IBig, usize, UBig)>::new();
        for (at, (offer, times)) in walk.iter().enumerate() {
            for (good, change) in network.offers[*offer].change.iter().filter(|(_, change)| *change > IBig::ZERO) {
                let maker = (change * times, at, change.unsigned_abs());
                if makers.get(good).is_none_or(|known| maker > *known) {
                    makers.insert(*good, maker);
                }
            }
        }
        Self { network, makers, gained: network.net(walk).into_keys().find(|&good| network.counted[good]) }
    }

    fn apply(&self, mut small: Mix, meter: &Meter<'_>) -> Result<Option<Walk>> {
        for _ in 0..MOST_REPAIRS {
            meter.spend(8 * small.len())?;
            let net = self.network.net(&small);
            let mut short: Vec<(usize, UBig)> =
                net.iter().filter(|(_, by)| **by < IBig::ZERO).map(|(&good, by)| (good, by.unsigned_abs())).collect();
            if short.is_empty() {
                if net.keys().any(|&good| self.network.counted[good]) {
                    return Ok(Some(Walk(small)));
                }
                short.extend(self.gained.map(|good| (good, UBig::ONE)));
            }
            let mut raises = BTreeMap::<usize, UBig>::new();
            for (good, lack) in short {
                let Some((_, at, made)) = self.makers.get(&good) else { return Ok(None) };
                let raise = raises.entry(*at).or_default();
                *raise = ((lack + made - UBig::ONE) / made).max(raise.clone());
            }
            for (at, raise) in raises {
                small[at].1 += raise;
            }
        }
        Ok(None)
    }
}

/// The same route with the smallest numbers found that `is_good` accepts, as it must accept the walk itself.
pub(super) fn in_small_numbers(
    network: &Network,
    walk: Walk,
    is_good: impl Fn(&Walk) -> bool,
    meter: &Meter<'_>,
) -> Result<Walk> {
    let largest = walk.iter().map(|(_, times)| times).max().cloned().unwrap_or(UBig::ONE);
    let repair = Repair::new(network, &walk);
    let found = meter.attempt(TRIM_WORK, || {
        // First the least numbers that work at all, then ever finer copies of the walk's proportions.
        for bits in 0..largest.bit_len() {
            let scaled = walk.iter().map(|(offer, times)| (*offer, ((times << bits) / &largest).max(UBig::ONE)));
            let small = repair.apply(scaled.collect(), meter)?;
            if let Some(small) = small.filter(|small| total_times(small) < total_times(&walk) && is_good(small)) {
                return Ok(Some(small));
            }
        }
        Ok(None)
    })?;
    Ok(found.flatten().unwrap_or(walk))
}
