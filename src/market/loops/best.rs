//! The loop of the best yield.
//!
//! Within a sustainable region, a mix can be made so many times that the walk which joins it up weighs as little
//! as one likes. The least upper bound on yields is therefore the best yield of a mix, which is found exactly.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::decide::sustainable_regions;
use super::economy::{Economy, MARK, renumbered};
use super::shorten::{any_loop, in_small_numbers, trimmed};
use super::walk::{self, Walk, arranged};
use crate::Result;
use crate::lp::{self, Alternative, Column, Meter, Mix};

/// Value gained over value paid; `None` if nothing is paid.
pub(super) fn yield_of(economy: &Economy, mix: &Mix) -> Option<RBig> {
    let (mut gained, mut paid) = (IBig::ZERO, UBig::ZERO);
    for (deal, times) in mix {
        let (gain, pay) = economy.gained_and_paid(*deal);
        gained += gain * times;
        paid += pay * times;
    }
    (!paid.is_zero()).then(|| RBig::from_parts(gained, paid))
}

/// A loop within 1% of the least upper bound on yields, and that bound; `None` where yields have no bound.
/// `known` is any loop, and is kept if it is good enough.
pub(super) fn best(economy: &Economy, known: &Walk, meter: &Meter<'_>) -> Result<(Walk, Option<RBig>)> {
    let unpaid: Vec<usize> =
        economy.everything().into_iter().filter(|&deal| economy.deals[deal].give.is_empty()).collect();
    if let Some(walk) = any_loop(economy, &unpaid, meter)? {
        return Ok((arranged(economy, trimmed(economy, walk, &unpaid, meter)?), None));
    }
    let mut leader: Option<(Option<RBig>, Mix, Vec<usize>)> = None;
    for region in sustainable_regions(economy, meter)? {
        let Alternative::Mix(gaining) = economy.pool(&region, meter)? else { continue };
        let best = best_mix(economy, &region, gaining.clone(), meter)?;
        let bound = yield_of(economy, &best);
        let beats = |(other, ..): &(Option<RBig>, _, _)| other.is_some() && (bound.is_none() || bound > *other);
        if leader.as_ref().is_none_or(beats) {
            // With `--gain` the best mix may gain only goods that do not count; a little of the other mends that.
            let mix =
                if economy.is_positive(&best) { best } else { diluted(economy, gaining, &best, bound.as_ref(), 2) };
            leader = Some((bound, mix, region));
        }
    }
    let (bound, mix, region) = leader.ok_or_else(super::internal_error)?;
    let is_close = |walk: &Walk| bound.is_some() && is_within(economy, walk, bound.as_ref(), 9);
    if is_close(known) {
        return Ok((known.clone(), bound));
    }
    let walk = walk::close(economy, &mix, &region, meter)?.ok_or_else(super::internal_error)?;
    let walk = diluted(economy, walk, &mix, bound.as_ref(), 5);
    Ok((arranged(economy, in_small_numbers(economy, walk, is_close, meter)?), bound))
}

/// Whether a yield is within so many thousandths of the bound; with no bound, whether it is at least 100.
fn is_within(economy: &Economy, mix: &Mix, bound: Option<&RBig>, thousandths: u16) -> bool {
    let least = bound.map_or(RBig::from(100), |bound| bound * UBig::from(1000 - thousandths) / UBig::from(1000u16));
    yield_of(economy, mix).is_none_or(|reached| reached >= least)
}

/// `base` with enough of `strong` added to come near the bound, which `strong` is nearer still.
fn diluted(economy: &Economy, mut base: Mix, strong: &Mix, bound: Option<&RBig>, thousandths: u16) -> Mix {
    let absent: Vec<usize> =
        strong.iter().map(|step| step.0).filter(|&deal| base.iter().all(|step| step.0 != deal)).collect();
    base.extend(absent.into_iter().map(|deal| (deal, UBig::ZERO)));
    let mut doublings = 0;
    // Without a bound, `strong` may itself be only just over the mark, so the mark is not insisted on.
    while doublings == 0 || !is_within(economy, &base, bound, thousandths) && (bound.is_some() || doublings < 200) {
        walk::add(&mut base, strong.iter().map(|(deal, times)| (*deal, times << doublings)));
        doublings += 1;
    }
    base
}

/// Asks for a mix that beats the last by a margin, which shrinks each time there is none, down to nothing.
fn best_mix(economy: &Economy, region: &[usize], mut best: Mix, meter: &Meter<'_>) -> Result<Mix> {
    // A gift would let yields double for ever.
    if let Some(&gift) =
        region.iter().find(|&&deal| economy.deals[deal].give.is_empty() && !economy.deals[deal].change.is_empty())
    {
        return Ok(vec![(gift, UBig::ONE)]);
    }
    let values: Vec<(IBig, UBig)> = region.iter().map(|&deal| economy.gained_and_paid(deal)).collect();
    let mut margins = [1000u16, 250, 60, 15, 4, 0].into_iter().peekable();
    while let (Some(&margin), Some(reached)) = (margins.peek(), yield_of(economy, &best)) {
        let target = reached * UBig::from(1000 + margin) / UBig::from(1000u16);
        let marked = |(&deal, (gained, paid)): (&usize, &(IBig, UBig))| -> Column {
            let excess = gained * target.denominator() - paid * target.numerator();
            economy.deals[deal].change.iter().cloned().chain((!excess.is_zero()).then_some((MARK, excess))).collect()
        };
        let columns: Vec<Column> = region.iter().zip(&values).map(marked).collect();
        match renumbered(lp::solve(&columns, |row| u64::from(row == MARK), meter)?, region) {
            Alternative::Mix(better) => best = better,
            Alternative::Prices(_) => drop(margins.next()),
        }
    }
    Ok(best)
}
