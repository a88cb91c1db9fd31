//! Makes a loop one that a person can act out: few steps, each made few times.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::decide::{Decision, decide};
use super::network::Network;
use super::walk::{Walk, trades_of};
use crate::Result;
use crate::lp::Meter;
use crate::market::world::ExchangeId;

/// The work allowed for trimming one loop, and for searching the neighbourhoods of a map.
const TRIM_WORK: u64 = 1_000_000;
const NEIGHBOURHOOD_WORK: u64 = 6_000_000;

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

/// Looks for a shorter loop among few exchanges at a time. Pooling takes no notice of distance, so on a map its
/// loop may buy and sell at opposite ends.
pub(super) fn nearby(network: &Network, mut best: Walk, allowed: &[usize], meter: &Meter<'_>) -> Result<Walk> {
    let mut offered = BTreeMap::<ExchangeId, Vec<usize>>::new();
    let mut between = HashMap::<(ExchangeId, ExchangeId), Vec<usize>>::new();
    for &offer in allowed {
        let (from, to) = (network.offers[offer].id.exchange, network.offers[offer].to);
        offered.entry(from).or_default().push(offer);
        between.entry((from, to)).or_default().push(offer);
    }
    if offered.len() == 1 {
        return Ok(best);
    }
    let neighbours = |at: ExchangeId| offered.get(&at).into_iter().flatten().map(|&offer| network.offers[offer].to);
    let ball = |centre: ExchangeId, size: usize| {
        let (mut ball, mut next) = (vec![centre], 0);
        while next < ball.len() && ball.len() < size {
            for to in neighbours(ball[next]) {
                if ball.len() < size && !ball.contains(&to) {
                    ball.push(to);
                }
            }
            next += 1;
        }
        ball
    };
    let singles = offered.keys().map(|&at| vec![at]);
    let two_way =
        |at| neighbours(at).filter(move |&to| at < to).collect::<BTreeSet<_>>().into_iter().map(move |to| vec![at, to]);
    let pairs = offered.keys().flat_map(|&at| two_way(at)).filter(|pair| between.contains_key(&(pair[1], pair[0])));
    let sizes = [5, 13, 32].into_iter().filter(|&size| size < offered.len());
    let balls = sizes.flat_map(|size| offered.keys().map(move |&at| (at, size))).map(|(at, size)| ball(at, size));
    meter.attempt(NEIGHBOURHOOD_WORK, || {
        for places in singles.chain(pairs).chain(balls) {
            if best.len() <= SHORT.min(2 * places.len()) {
                break;
            }
            meter.spend(places.len() * places.len())?;
            let ends = places.iter().flat_map(|&from| places.iter().map(move |&to| (from, to)));
            let offers: Vec<usize> = ends.filter_map(|ends| between.get(&ends)).flatten().copied().collect();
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

/// The same route with the smallest numbers found that `is_good` accepts, as it must accept the walk itself.
pub(super) fn in_small_numbers(
    network: &Network,
    walk: Walk,
    is_good: impl Fn(&Walk) -> bool,
    meter: &Meter<'_>,
) -> Result<Walk> {
    let largest = walk.iter().map(|(_, times)| times).max().cloned().unwrap_or(UBig::ONE);
    let counted_gains: Vec<usize> = network.net(&walk).into_keys().filter(|&good| network.counted[good]).collect();
    // The step that makes most of each good is the one to raise when it runs short.
    let mut makers = BTreeMap::<usize, (IBig, usize, UBig)>::new();
    for (at, (offer, times)) in walk.iter().enumerate() {
        for (good, change) in network.offers[*offer].change.iter().filter(|(_, change)| *change > IBig::ZERO) {
            let maker = (change * times, at, change.unsigned_abs());
            makers.entry(*good).and_modify(|known| *known = maker.clone().max(known.clone())).or_insert(maker);
        }
    }
    let repaired = |mut small: Walk| -> Result<Option<Walk>> {
        for _ in 0..200 {
            meter.spend(8 * small.len())?;
            let net = network.net(&small);
            let mut short: Vec<(usize, UBig)> =
                net.iter().filter(|(_, by)| **by < IBig::ZERO).map(|(&good, by)| (good, by.unsigned_abs())).collect();
            if short.is_empty() {
                if net.keys().any(|&good| network.counted[good]) {
                    return Ok(Some(small));
                }
                short.extend(counted_gains.first().map(|&good| (good, UBig::ONE)));
            }
            let mut raises = BTreeMap::<usize, UBig>::new();
            for (good, lack) in short {
                let Some((_, at, made)) = makers.get(&good) else { return Ok(None) };
                let raise = raises.entry(*at).or_default();
                *raise = ((lack + made - UBig::ONE) / made).max(raise.clone());
            }
            for (at, raise) in raises {
                small[at].1 += raise;
            }
        }
        Ok(None)
    };
    let found = meter.attempt(TRIM_WORK, || {
        // First the least numbers that work at all, then ever finer copies of the walk's proportions.
        for bits in 0..largest.bit_len() {
            let scaled = walk.iter().map(|(offer, times)| (*offer, ((times << bits) / &largest).max(UBig::ONE)));
            if let Some(small) =
                repaired(scaled.collect())?.filter(|small| total_times(small) < total_times(&walk) && is_good(small))
            {
                return Ok(Some(small));
            }
        }
        Ok(None)
    })?;
    Ok(found.flatten().unwrap_or(walk))
}
