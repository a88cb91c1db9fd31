//! More than one loop: a list of distinct ones, and the trades whose removal leaves none.

use std::collections::{BTreeSet, VecDeque};

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::decide::{Decision, Proof, decide};
use super::economy::{Deal, Economy};
use super::shorten::{any_loop, in_small_numbers, nearby, total_times, trimmed};
use super::walk::{Walk, arranged, substance};
use crate::Result;
use crate::lp::Meter;

/// Past this many removals one by one, every trade that gains value is removed, and the needless put back.
const MOST_SINGLE_REMOVALS: usize = 100;

/// The trade of a loop that gains most for what it pays: the likeliest mistake.
fn culprit(economy: &Economy, walk: &Walk) -> Option<usize> {
    substance(economy, walk).into_iter().max_by_key(|&deal| {
        let (gained, paid) = economy.gained_and_paid(deal);
        RBig::from_parts(gained, paid.max(1u8.into()))
    })
}

/// Up to `limit` loops that differ in their trades, shortest first, as far as this much more work goes.
pub(super) fn distinct(
    economy: &Economy,
    first: Walk,
    limit: usize,
    work: u64,
    meter: &Meter<'_>,
) -> Result<Vec<Walk>> {
    let everything = economy.everything();
    let first = nearby(economy, trimmed(economy, first, &everything, meter)?, &everything, meter)?;
    let (mut found, mut known, mut tried) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut bans = VecDeque::new();
    let mut take = |walk: Walk, banned: &BTreeSet<usize>, bans: &mut VecDeque<BTreeSet<usize>>| {
        // Any other loop lacks one of this one's trades. Banning the culprits first reaches unrelated loops soonest.
        let (trades, culprit) = (substance(economy, &walk), culprit(economy, &walk));
        for &deal in &trades {
            let ban: BTreeSet<usize> = banned.iter().copied().chain([deal]).collect();
            match (tried.insert(ban.clone()), Some(deal) == culprit) {
                (true, true) => bans.push_front(ban),
                (true, false) => bans.push_back(ban),
                (false, _) => {}
            }
        }
        if known.insert(trades) {
            found.push(walk);
        }
        found.len()
    };
    let mut count = take(first, &BTreeSet::new(), &mut bans);
    meter.attempt(work, || {
        while count < limit
            && let Some(banned) = bans.pop_front()
        {
            let allowed: Vec<usize> = everything.iter().copied().filter(|deal| !banned.contains(deal)).collect();
            if let Some(walk) = any_loop(economy, &allowed, meter)? {
                count = take(
                    nearby(economy, trimmed(economy, walk, &allowed, meter)?, &allowed, meter)?,
                    &banned,
                    &mut bans,
                );
            }
        }
        Ok(())
    })?;
    let tidy = |walk| Ok(arranged(economy, in_small_numbers(economy, walk, |_| true, meter)?));
    let mut found = found.into_iter().map(tidy).collect::<Result<Vec<_>>>()?;
    found.sort_by_cached_key(|walk| (walk.len(), total_times(walk)));
    Ok(found)
}

/// Trades that, turned into plain travel, leave no loop.
pub(super) struct Removal {
    pub(super) deals: BTreeSet<usize>,
    /// That there is no loop without them.
    pub(super) proof: Proof,
    /// Whether there was time to show that each is needed.
    pub(super) is_minimal: bool,
}

pub(super) fn removal(whole: &Economy, meter: &Meter<'_>) -> Result<Removal> {
    let (mut economy, everything) = (whole.clone(), whole.everything());
    let blank = |deal: usize| Deal { give: Vec::new(), change: Vec::new(), ..whole.deals[deal].clone() };
    let mut deals = BTreeSet::new();
    let proof = loop {
        let culprits: Vec<usize> = match decide(&economy, &everything, meter)? {
            Decision::None(proof) => break proof,
            Decision::Loop(walk) if deals.len() < MOST_SINGLE_REMOVALS => Vec::from_iter(culprit(&economy, &walk)),
            Decision::Loop(_) => {
                everything.iter().copied().filter(|&deal| economy.gained_and_paid(deal).0 > IBig::ZERO).collect()
            }
        };
        for deal in culprits {
            economy.deals[deal] = blank(deal);
            deals.insert(deal);
        }
    };
    let mut removal = Removal { deals, proof, is_minimal: false };
    meter.attempt(u64::MAX, || {
        // Putting a trade back may close a road, and so make another removal needless: go round until none is.
        let mut unsure: Vec<usize> = removal.deals.iter().copied().collect();
        let mut witnessed = Vec::<(usize, Walk)>::new();
        while let Some(deal) = unsure.pop() {
            economy.deals[deal] = whole.deals[deal].clone();
            match decide(&economy, &everything, meter)? {
                Decision::None(proof) => {
                    removal.deals.remove(&deal);
                    removal.proof = proof;
                    let used_it = |(_, walk): &mut (usize, Walk)| walk.iter().any(|step| step.0 == deal);
                    unsure.extend(witnessed.extract_if(.., used_it).map(|(needed, _)| needed));
                }
                Decision::Loop(walk) => {
                    economy.deals[deal] = blank(deal);
                    witnessed.push((deal, walk));
                }
            }
        }
        removal.is_minimal = true;
        Ok(())
    })?;
    Ok(removal)
}
