//! The loop of the best yield.
//!
//! Within a sustainable region, a mix can be made so many times that the walk which joins it up weighs as little
//! as one likes. The least upper bound on yields is therefore the best yield of a mix, which is found exactly.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::decide::sustainable_regions;
use super::network::{MARK, Network};
use super::shorten::{any_loop, in_small_numbers, trimmed};
use super::walk::{self, Walk, arranged};
use crate::Result;
use crate::lp::{self, Alternative, Meter, Mix, Numbering, Program, Row, Supply};

/// Value gained over value paid; `None` if nothing is paid.
pub(super) fn yield_of(network: &Network, mix: &[(usize, UBig)]) -> Option<RBig> {
    let (mut gained, mut paid) = (IBig::ZERO, UBig::ZERO);
    for (offer, times) in mix {
        let (gain, pay) = network.gained_and_paid(*offer);
        gained += gain * times;
        paid += pay * times;
    }
    (!paid.is_zero()).then(|| RBig::from_parts(gained, paid))
}

/// The region of the best yield so far.
struct Leader {
    /// `None` if its yields have no bound.
    bound: Option<RBig>,
    mix: Mix,
    region: Vec<usize>,
}

/// A loop within 1% of the least upper bound on yields, and that bound; `None` where yields have no bound.
/// `known` is any loop, and is kept if it is good enough.
pub(super) fn best(network: &Network, known: &Walk, meter: &Meter<'_>) -> Result<(Walk, Option<RBig>)> {
    let unpaid: Vec<usize> =
        network.everything().into_iter().filter(|&offer| network.offers[offer].give.is_empty()).collect();
    if let Some(walk) = any_loop(network, &unpaid, meter)? {
        return Ok((arranged(network, trimmed(network, walk, &unpaid, meter)?), None));
    }
    let mut leader: Option<Leader> = None;
    for region in sustainable_regions(network, meter)? {
        let Alternative::Mix(gaining) = network.pool(&region, meter)? else { continue };
        let best = best_mix(network, &region, meter)?;
        let bound = yield_of(network, &best);
        if leader.as_ref().is_none_or(|leader| leader.bound.is_some() && (bound.is_none() || bound > leader.bound)) {
            // With `--gain` the best mix may gain only goods that do not count; a little of the other mends that.
            let mix = if network.is_positive(&best) {
                best
            } else {
                with_more_laps(network, gaining, &best, bound.as_ref(), 2)
            };
            leader = Some(Leader { bound, mix, region });
        }
    }
    let Leader { bound, mix, region } = leader.ok_or_else(super::internal_error)?;
    let is_close = |walk: &Walk| bound.is_some() && is_within(network, walk, bound.as_ref(), 9);
    if is_close(known) {
        return Ok((known.clone(), bound));
    }
    let walk = walk::close(network, &mix, &region, meter)?.ok_or_else(super::internal_error)?;
    let walk = Walk(with_more_laps(network, walk.0, &mix, bound.as_ref(), 5));
    Ok((arranged(network, in_small_numbers(network, walk, is_close, meter)?), bound))
}

/// Whether a yield is within so many thousandths of the bound; with no bound, whether it is at least 100.
fn is_within(network: &Network, mix: &[(usize, UBig)], bound: Option<&RBig>, thousandths: u16) -> bool {
    let least = bound.map_or(RBig::from(100), |bound| bound * UBig::from(1000 - thousandths) / UBig::from(1000u16));
    yield_of(network, mix).is_none_or(|reached| reached >= least)
}

/// Adds laps of a mix of high yield to `base`, doubling them until the sum is within so many thousandths of the bound.
fn with_more_laps(network: &Network, mut base: Mix, strong: &Mix, bound: Option<&RBig>, thousandths: u16) -> Mix {
    let absent: Vec<usize> =
        strong.iter().map(|step| step.0).filter(|&offer| base.iter().all(|step| step.0 != offer)).collect();
    base.extend(absent.into_iter().map(|offer| (offer, UBig::ZERO)));
    let mut doublings = 0;
    // Without a bound, `strong` may itself be only just over the mark, so the mark is not insisted on.
    while doublings == 0 || !is_within(network, &base, bound, thousandths) && (bound.is_some() || doublings < 200) {
        walk::add(&mut base, strong.iter().map(|(offer, times)| (*offer, times << doublings)));
        doublings += 1;
    }
    base
}

/// The mix that gains most value for one unit of value paid, in a region where some mix gains.
fn best_mix(network: &Network, region: &[usize], meter: &Meter<'_>) -> Result<Mix> {
    // A gift's yield has no bound.
    let is_gift =
        |offer: &&usize| network.offers[**offer].give.is_empty() && !network.offers[**offer].change.is_empty();
    if let Some(&gift) = region.iter().find(is_gift) {
        return Ok(vec![(gift, UBig::ONE)]);
    }
    let mut rows = Numbering::default();
    let budget = Row(rows.of(MARK));
    let mut activities = Vec::new();
    for &offer in region {
        let mut activity = network.activity(offer, &mut rows);
        activity.change.push((budget, -RBig::from(network.gained_and_paid(offer).1)));
        activities.push(activity);
    }
    let Supply::Least { mix, .. } = Program::new(rows.len(), activities).cheapest(&[(budget, RBig::NEG_ONE)], meter)?
    else {
        return Err(super::internal_error());
    };
    Ok(lp::in_lowest_terms(mix, meter)?.into_iter().map(|(at, times)| (region[at], times)).collect())
}
