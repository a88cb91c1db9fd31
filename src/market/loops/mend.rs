//! The amount at which a step of a loop would make it only break even.

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};

use super::answer::{BreakEven, Side};
use super::economy::Economy;
use super::walk::{Walk, substance};
use crate::Result;
use crate::arena::stats::ratio;
use crate::lp::{self, Alternative, Column, Meter};
use crate::market::world::{CEILING, GoodId, World};

/// The change to one amount of a deal, the currency's for choice, after which the trades of the walk hold no
/// loop in any proportions. `None` if no such change is enough.
pub(super) fn break_even(
    world: &World,
    economy: &Economy,
    walk: &Walk,
    deal: usize,
    meter: &Meter<'_>,
) -> Result<Option<BreakEven>> {
    let (trade, others) = (world.trade(economy.deals[deal].id), substance(economy, walk));
    // Where the file has decimals, the answer goes to a hundredth.
    let has_decimals = others.iter().any(|&other| world.trade(economy.deals[other].id).scale() > 1);
    let fineness = if has_decimals { 100 / trade.scale().gcd(100) } else { 1 };
    let is_at_stake = |good: GoodId| economy.deals[deal].change.iter().any(|entry| entry.0 == good.index());
    let sides = [(Side::Get, trade.get()), (Side::Give, trade.give())].into_iter();
    let mut amounts: Vec<(Side, GoodId, u64)> =
        sides.flat_map(|(side, goods)| goods.iter().map(move |&(good, amount)| (side, good, amount))).collect();
    amounts.retain(|&(_, good, _)| is_at_stake(good));
    amounts
        .sort_by_key(|&(side, good, amount)| (good != world.currency(), side == Side::Give, std::cmp::Reverse(amount)));

    for (side, good, amount) in amounts {
        let amount = u128::from(amount) * u128::from(fineness);
        // Taking `cut` less or paying `cut` more both lower the change by `cut`.
        let is_enough = |cut: u128| -> Result<bool> {
            let changed =
                |(row, change): &(usize, IBig)| (*row, change * fineness - if *row == good.index() { cut } else { 0 });
            let mended: Column =
                economy.deals[deal].change.iter().map(changed).filter(|(_, change)| !change.is_zero()).collect();
            let columns =
                others.iter().map(|&other| if other == deal { &mended } else { &economy.deals[other].change });
            Ok(matches!(lp::solve(columns, |row| economy.floor(row), meter)?, Alternative::Prices(_)))
        };
        let most = if side == Side::Get { amount - 1 } else { u128::from(CEILING) * u128::from(fineness) - amount };
        if most == 0 || !is_enough(most)? {
            continue;
        }
        let (mut too_little, mut enough) = (0, most);
        while enough - too_little > 1 {
            // Most answers are near, so the search doubles before it halves.
            let cut = u128::midpoint(too_little, enough).min(2 * too_little + 1);
            *(if is_enough(cut)? { &mut enough } else { &mut too_little }) = cut;
        }
        let mended = if side == Side::Get { amount - enough } else { amount + enough };
        let amount = ratio(mended.into(), UBig::from(trade.scale()) * fineness);
        return Ok(Some(BreakEven { side, good: world.good(good).name.clone(), amount }));
    }
    Ok(None)
}
