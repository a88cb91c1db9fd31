//! Decides whether there is a loop.
//!
//! In a strongly connected region, pooling the trades gives prices, which settle it, or a mix that gains. The mix
//! is a loop if the trades that join it up can be paid for. If some cannot be, prices show that; they are dropped,
//! and what remains is grouped and examined again. Each set of prices is a step of the proof.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;

use super::economy::{Economy, MARK, renumbered};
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
    fn add(&mut self, economy: &Economy, region: &[usize], prices: &Prices) -> Vec<Vec<usize>> {
        let goods = |deals: &[usize]| -> BTreeSet<usize> {
            deals.iter().flat_map(|&deal| &economy.deals[deal].change).map(|&(good, _)| good).collect()
        };
        let of_rows = goods(region).into_iter().map(|good| (good, prices.of(good).clone())).collect();
        self.steps.push((economy.deals[region[0]].id.exchange, Prices { of_rows, unit: prices.unit.clone() }));
        let even: Vec<usize> =
            region.iter().copied().filter(|&deal| prices.profit(&economy.deals[deal].change).is_zero()).collect();
        let is_settled = goods(&even).into_iter().all(|good| !economy.counted[good] || !prices.of(good).is_zero());
        if is_settled { Vec::new() } else { economy.regions(&even) }
    }
}

/// A loop among these deals, not yet a short one, or the proof that they hold none.
pub(super) fn decide(economy: &Economy, deals: &[usize], meter: &Meter<'_>) -> Result<Decision> {
    meter.spend(4 * deals.len())?;
    let mut open = economy.regions(deals);
    let mut proof = Proof::default();
    let mut pooled = match economy.pool(deals, meter)? {
        Alternative::Prices(fair) => {
            for region in open {
                proof.add(economy, &region, &fair);
            }
            return Ok(Decision::None(Proof { fair: Some(fair), ..proof }));
        }
        mix @ Alternative::Mix(_) => matches!(&open[..], [only] if only.len() == deals.len()).then_some(mix),
    };
    open.reverse();
    while let Some(region) = open.pop() {
        let prices = match pooled.take().map_or_else(|| economy.pool(&region, meter), Ok)? {
            Alternative::Prices(prices) => prices,
            Alternative::Mix(mix) => match walk::close(economy, &mix, &region, meter)? {
                Some(walk) => return Ok(Decision::Loop(walk)),
                // Had every deal been sustainable, the mix would have closed.
                None => unsustainable(economy, &region, meter)?.ok_or_else(super::internal_error)?,
            },
        };
        open.extend(proof.add(economy, &region, &prices));
    }
    Ok(Decision::None(proof))
}

/// The regions within which every mix can be joined up into a walk. Every loop lies in one of them.
pub(super) fn sustainable_regions(economy: &Economy, meter: &Meter<'_>) -> Result<Vec<Vec<usize>>> {
    let (mut open, mut done) = (economy.regions(&economy.everything()), Vec::new());
    while let Some(region) = open.pop() {
        let exchanges =
            |deals: &[usize]| deals.iter().map(|&deal| economy.deals[deal].id.exchange).collect::<BTreeSet<_>>().len();
        let roads: Vec<usize> = region.iter().copied().filter(|&deal| economy.deals[deal].costs_nothing()).collect();
        let size = exchanges(&region);
        let is_free_to_roam = size == 1 || economy.regions(&roads).iter().any(|roads| exchanges(roads) == size);
        match if is_free_to_roam { None } else { unsustainable(economy, &region, meter)? } {
            Some(prices) => open.extend(Proof::default().add(economy, &region, &prices)),
            None => done.push(region),
        }
    }
    Ok(done)
}

/// A deal is *sustainable* if it is part of a mix under which no good falls. Returns prices at which no deal gains
/// and each that is not sustainable loses, or `None` if all are.
fn unsustainable(economy: &Economy, region: &[usize], meter: &Meter<'_>) -> Result<Option<Prices>> {
    let mut takers = BTreeMap::<usize, Vec<usize>>::new();
    for &deal in region {
        economy.deals[deal].takes().for_each(|good| takers.entry(good).or_default().push(deal));
    }
    // Goods that a mix increases can be had in any amount, so they stop being constraints.
    let (mut sustained, mut plentiful) = (BTreeSet::new(), BTreeSet::new());
    let mut to_try = region.to_vec();
    loop {
        while let Some(deal) = to_try.pop() {
            if economy.deals[deal].takes().all(|good| plentiful.contains(&good)) {
                sustained.insert(deal);
                let fresh = economy.deals[deal].makes().filter(|&good| plentiful.insert(good));
                to_try.extend(fresh.filter_map(|good| takers.get(&good)).flatten());
            }
        }
        if sustained.len() == region.len() {
            return Ok(None);
        }
        let marked = |deal: &usize| -> Column {
            let scarce = economy.deals[*deal].change.iter().filter(|(good, _)| !plentiful.contains(good)).cloned();
            scarce.chain((!sustained.contains(deal)).then_some((MARK, IBig::ONE))).collect()
        };
        let columns: Vec<Column> = region.iter().map(marked).collect();
        match renumbered(lp::solve(&columns, |row| u64::from(row == MARK), meter)?, region) {
            Alternative::Prices(prices) => return Ok(Some(prices)),
            Alternative::Mix(mix) => {
                sustained.extend(mix.iter().map(|&(deal, _)| deal));
                let fresh = economy.net(&mix).into_keys().filter(|&good| plentiful.insert(good));
                to_try.extend(fresh.filter_map(|good| takers.get(&good)).flatten());
            }
        }
    }
}
