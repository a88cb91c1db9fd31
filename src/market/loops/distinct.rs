//! A list of loops that differ in their trades.

use std::collections::{BTreeSet, VecDeque};

use super::network::Network;
use super::shorten::{any_loop, in_small_numbers, nearby, total_times, trimmed};
use super::walk::{Walk, arranged, culprit, trades_of};
use crate::Result;
use crate::lp::Meter;

/// Any other loop lacks one of a known loop's trades, so the search goes on with each of them banned in turn.
#[derive(Default)]
struct Search {
    found: Vec<Walk>,
    /// The trades of each loop found.
    known: BTreeSet<BTreeSet<usize>>,
    /// Sets of offers to do without, yet to be tried.
    bans: VecDeque<BTreeSet<usize>>,
    ever_queued: BTreeSet<BTreeSet<usize>>,
}

impl Search {
    /// Shortens and keeps a loop that was found among the offers that are not banned.
    fn add(&mut self, network: &Network, walk: Walk, banned: &BTreeSet<usize>, meter: &Meter<'_>) -> Result<()> {
        let allowed = all_but(network, banned);
        let walk = nearby(network, trimmed(network, walk, &allowed, meter)?, &allowed, meter)?;
        let trades = trades_of(network, &walk);
        let culprit = culprit(network, &walk);
        for &offer in &trades {
            let ban: BTreeSet<usize> = banned.iter().copied().chain([offer]).collect();
            if !self.ever_queued.insert(ban.clone()) {
                continue;
            }
            // Banning the culprits first reaches unrelated loops soonest.
            if Some(offer) == culprit {
                self.bans.push_front(ban);
            } else {
                self.bans.push_back(ban);
            }
        }
        if self.known.insert(trades) {
            self.found.push(walk);
        }
        Ok(())
    }
}

fn all_but(network: &Network, banned: &BTreeSet<usize>) -> Vec<usize> {
    (0..network.offers.len()).filter(|offer| !banned.contains(offer)).collect()
}

/// Up to `limit` loops that differ in their trades, shortest first, as far as this much more work goes.
pub(super) fn distinct(
    network: &Network,
    first: Walk,
    limit: usize,
    work: u64,
    meter: &Meter<'_>,
) -> Result<Vec<Walk>> {
    let mut search = Search::default();
    search.add(network, first, &BTreeSet::new(), meter)?;
    meter.attempt(work, || {
        while search.found.len() < limit
            && let Some(banned) = search.bans.pop_front()
        {
            if let Some(walk) = any_loop(network, &all_but(network, &banned), meter)? {
                search.add(network, walk, &banned, meter)?;
            }
        }
        Ok(())
    })?;
    let tidy = |walk| Ok(arranged(network, in_small_numbers(network, walk, |_| true, meter)?));
    let mut found = search.found.into_iter().map(tidy).collect::<Result<Vec<_>>>()?;
    found.sort_by_cached_key(|walk| (walk.len(), total_times(walk)));
    Ok(found)
}
