//! Trades whose removal leaves no loop.

use std::collections::BTreeMap;

use super::decide::{Decision, Proof, decide};
use super::network::Network;
use super::walk::{self, Walk, culprit};
use crate::Result;
use crate::lp::{self, ColumnId, Meter, Mix, Numbering, Program};

/// Trades that, turned into plain travel, leave no loop.
pub(super) struct Removal {
    /// In order.
    pub(super) offers: Vec<usize>,
    /// That there is no loop without them.
    pub(super) proof: Proof,
    /// Whether there was time to show that each is needed.
    pub(super) is_minimal: bool,
}

pub(super) fn removal(whole: &Network, meter: &Meter<'_>) -> Result<Removal> {
    let mut search = Search { whole, rest: whole.clone(), removed: BTreeMap::new() };
    let everything = whole.everything();
    for region in whole.regions(&everything) {
        search.remove_from_pool(&region, meter)?;
    }
    let mut proof = loop {
        match decide(&search.rest, &everything, meter)? {
            Decision::None(proof) => break proof,
            Decision::Loop(walk) => search.remove_culprit(walk)?,
        };
    };
    let is_minimal = meter.attempt(u64::MAX, || search.put_back_needless(&mut proof, meter))?.is_some();
    Ok(Removal { offers: search.removed.into_keys().collect(), proof, is_minimal })
}

struct Search<'a> {
    whole: &'a Network,
    /// The same, with the offers that are removed turned into plain travel.
    rest: Network,
    /// Each with a loop that its removal ended.
    removed: BTreeMap<usize, Walk>,
}

impl Search<'_> {
    fn remove(&mut self, offer: usize) {
        self.rest.offers[offer].give.clear();
        self.rest.offers[offer].change.clear();
    }

    fn remove_culprit(&mut self, walk: Walk) -> Result<usize> {
        let offer = culprit(&self.rest, &walk).ok_or_else(super::internal_error)?;
        self.remove(offer);
        self.removed.insert(offer, walk);
        Ok(offer)
    }

    /// Ends a region's loops for as long as pooling its offers finds them. One program serves for them all, so each
    /// costs a few pivots, not a whole decision.
    fn remove_from_pool(&mut self, region: &[usize], meter: &Meter<'_>) -> Result<()> {
        let mut rows = Numbering::default();
        let activities = region.iter().map(|&offer| self.rest.activity(offer, &mut rows)).collect();
        let mut program = Program::new(rows.len(), activities);
        let roads: Vec<usize> = region.iter().copied().filter(|&offer| !self.rest.offers[offer].stays()).collect();
        while let Some(mix) = program.profitable_loop(meter)? {
            let mix: Mix =
                lp::in_lowest_terms(mix, meter)?.into_iter().map(|(at, times)| (region[at], times)).collect();
            if !self.rest.is_positive(&mix) {
                break;
            }
            // With no roads there is nothing to pay for, so the rest of the region need not be looked through.
            let allowed = if roads.is_empty() { &roads } else { region };
            let Some(walk) = walk::close(&self.rest, &mix, allowed, meter)? else { break };
            let offer = self.remove_culprit(walk)?;
            program.set_enabled(ColumnId(region.partition_point(|&other| other < offer)), false);
        }
        Ok(())
    }

    /// Putting a trade back may close a road, and so make another removal needless: this goes round until none is.
    fn put_back_needless(&mut self, proof: &mut Proof, meter: &Meter<'_>) -> Result<()> {
        let everything = self.whole.everything();
        loop {
            let count = self.removed.len();
            for offer in self.removed.keys().rev().copied().collect::<Vec<_>>() {
                self.rest.offers[offer] = self.whole.offers[offer].clone();
                if !self.rest.is_positive(&self.removed[&offer]) {
                    match decide(&self.rest, &everything, meter)? {
                        Decision::Loop(walk) => self.removed.insert(offer, walk),
                        Decision::None(without) => {
                            *proof = without;
                            self.removed.remove(&offer);
                            continue;
                        }
                    };
                }
                self.remove(offer);
            }
            if self.removed.len() == count {
                return Ok(());
            }
        }
    }
}
