//! Decides whether there is a loop.
//!
//! In a strongly connected region, pooling the trades gives prices, which settle it, or a mix that gains. The mix
//! is a loop if the trades that join it up can be paid for. If some cannot be, prices show that; they are dropped,
//! and what remains is grouped and examined again. Each set of prices is a step of the proof.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;

use super::network::{MARK, Network, renumbered};
use super::walk::{self, Walk};
use crate::Result;
use crate::lp::{self, Alternative, Column, Meter, Prices};
use crate::market::world::ExchangeId;

pub(super) enum Decision {
    Loop(Walk),
    None(Proof),
}

#[derive(Default)]
pub(super) struct Proof {
    /// Each names a region by one of its exchanges.
    pub(super) steps: Vec<(ExchangeId, Prices)>,
    /// One list at which no trade at all gains, if there is one.
    pub(super) fair: Option<Prices>,
}

impl Proof {
    /// Adds a step, and returns the regions that it leaves open.
    fn add(&mut self, network: &Network, region: &[usize], prices: &Prices) -> Vec<Vec<usize>> {
        let goods_of = |&offer: &usize| network.offers[offer].change.iter().map(|&(good, _)| good);
        let mut goods: Vec<usize> = region.iter().flat_map(goods_of).collect();
        goods.sort_unstable();
        goods.dedup();
        let of_rows = goods.into_iter().map(|good| (good, prices.of(good).clone())).collect();
        self.steps.push((network.offers[region[0]].id.exchange, Prices { of_rows, unit: prices.unit.clone() }));
        let even: Vec<usize> =
            region.iter().copied().filter(|&offer| prices.profit(&network.offers[offer].change).is_zero()).collect();
        let is_settled =
            even.iter().flat_map(goods_of).all(|good| !network.counted[good] || !prices.of(good).is_zero());
        if is_settled { Vec::new() } else { network.regions(&even) }
    }
}

/// A loop among these offers, not yet a short one, or the proof that they hold none.
pub(super) fn decide(network: &Network, offers: &[usize], meter: &Meter<'_>) -> Result<Decision> {
    meter.spend(4 * offers.len())?;
    let mut open = network.regions(offers);
    let mut proof = Proof::default();
    let mut pooled = match network.pool(offers, meter)? {
        Alternative::Prices(fair) => {
            for region in open {
                proof.add(network, &region, &fair);
            }
            return Ok(Decision::None(Proof { fair: Some(fair), ..proof }));
        }
        mix @ Alternative::Mix(_) => matches!(&open[..], [only] if only.len() == offers.len()).then_some(mix),
    };
    open.reverse();
    while let Some(region) = open.pop() {
        let prices = match pooled.take().map_or_else(|| network.pool(&region, meter), Ok)? {
            Alternative::Prices(prices) => prices,
            Alternative::Mix(mix) => match walk::close(network, &mix, &region, meter)? {
                Some(walk) => return Ok(Decision::Loop(walk)),
                // Had every offer been sustainable, the mix would have closed.
                None => unsustainable(network, &region, meter)?.ok_or_else(super::internal_error)?,
            },
        };
        open.extend(proof.add(network, &region, &prices));
    }
    Ok(Decision::None(proof))
}

/// The regions within which every mix can be joined up into a walk. Every loop lies in one of them.
pub(super) fn sustainable_regions(network: &Network, meter: &Meter<'_>) -> Result<Vec<Vec<usize>>> {
    let mut open = network.regions(&network.everything());
    let mut done = Vec::new();
    while let Some(region) = open.pop() {
        let exchanges = |offers: &[usize]| {
            offers.iter().map(|&offer| network.offers[offer].id.exchange).collect::<BTreeSet<_>>().len()
        };
        let roads: Vec<usize> = region.iter().copied().filter(|&offer| network.offers[offer].costs_nothing()).collect();
        let size = exchanges(&region);
        let is_free_to_roam = size == 1 || network.regions(&roads).iter().any(|roads| exchanges(roads) == size);
        match if is_free_to_roam { None } else { unsustainable(network, &region, meter)? } {
            Some(prices) => open.extend(Proof::default().add(network, &region, &prices)),
            None => done.push(region),
        }
    }
    Ok(done)
}

/// An offer is *sustainable* if it is part of a mix under which no good falls. Returns prices at which no offer gains
/// and each that is not sustainable loses, or `None` if all are.
fn unsustainable(network: &Network, region: &[usize], meter: &Meter<'_>) -> Result<Option<Prices>> {
    let mut takers = BTreeMap::<usize, Vec<usize>>::new();
    for &offer in region {
        network.offers[offer].takes().for_each(|good| takers.entry(good).or_default().push(offer));
    }
    // Goods that a mix increases can be had in any amount, so they stop being constraints.
    let (mut sustained, mut plentiful) = (BTreeSet::new(), BTreeSet::new());
    let mut to_try = region.to_vec();
    loop {
        while let Some(offer) = to_try.pop() {
            if network.offers[offer].takes().all(|good| plentiful.contains(&good)) {
                sustained.insert(offer);
                for good in network.offers[offer].makes() {
                    plentiful.insert(good);
                    to_try.extend(takers.remove(&good).unwrap_or_default());
                }
            }
        }
        if sustained.len() == region.len() {
            return Ok(None);
        }
        let marked = |offer: &usize| -> Column {
            let scarce = network.offers[*offer].change.iter().filter(|(good, _)| !plentiful.contains(good)).cloned();
            scarce.chain((!sustained.contains(offer)).then_some((MARK, IBig::ONE))).collect()
        };
        let columns: Vec<Column> = region.iter().map(marked).collect();
        match renumbered(lp::solve(&columns, |row| row == MARK, meter)?, region) {
            Alternative::Prices(prices) => return Ok(Some(prices)),
            Alternative::Mix(mix) => {
                sustained.extend(mix.iter().map(|&(offer, _)| offer));
                for good in network.net(&mix).into_keys() {
                    plentiful.insert(good);
                    to_try.extend(takers.remove(&good).unwrap_or_default());
                }
            }
        }
    }
}
