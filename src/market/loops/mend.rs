//! The amount at which a step of a loop would make it only break even.

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::Serialize;

use super::network::Network;
use super::typeable;
use super::walk::{Walk, trades_of};
use crate::Result;
use crate::lp::{self, Activity, Alternative, Column, Meter, Numbering, Program, Row, Supply};
use crate::market::world::{CEILING, GoodId, World};

/// The amount of one good, in the file's own units, at which a loop no longer gains.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BreakEven {
    /// Which side of the trade to change.
    pub side: Side,
    /// Which good.
    pub good: String,
    /// The least to give, or the most to get.
    pub amount: f64,
}

/// A side of a trade.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// What the teddy pays.
    Give,
    /// What it receives.
    Get,
}

/// The change to one amount of an offer, the currency's for choice, after which the trades of the walk hold no
/// loop in any proportions. `None` if no such change is enough.
pub(super) fn break_even(
    world: &World,
    network: &Network,
    walk: &Walk,
    offer: usize,
    meter: &Meter<'_>,
) -> Result<Option<BreakEven>> {
    let amounts = amounts_to_change(world, network, offer);
    if amounts.is_empty() {
        return Ok(None);
    }
    meter.spend(4 * walk.len())?;
    let trades = trades_of(network, walk);
    let others: Vec<usize> = trades.iter().copied().filter(|&other| other != offer).collect();
    if matches!(network.pool(&others, meter)?, Alternative::Mix(_)) {
        return Ok(None);
    }
    // Where the file has decimals, the answer goes to a hundredth.
    let scale = world.trade(network.offers[offer].id).scale();
    let has_decimals = trades.iter().any(|&other| world.trade(network.offers[other].id).scale() > 1);
    let fineness = if has_decimals { 100 / scale.gcd(100) } else { 1 };
    let change: Column = network.offers[offer].change.iter().map(|(good, by)| (*good, by * fineness)).collect();

    for (side, good, amount) in amounts {
        let Some(cut) = least_cut(network, &others, &change, good.index(), meter)? else { continue };
        let amount = UBig::from(amount) * fineness;
        let mended = match side {
            Side::Get if cut < amount => amount - cut,
            Side::Give if &amount + &cut <= UBig::from(CEILING) * fineness => amount + cut,
            _ => continue,
        };
        let exact = RBig::from_parts(mended.into(), UBig::from(scale) * fineness);
        let amount = match side {
            Side::Give => typeable::at_least(&exact),
            Side::Get => typeable::at_most(&exact),
        };
        return Ok(Some(BreakEven { side, good: world.good(good).name.clone(), amount }));
    }
    Ok(None)
}

/// The amounts of an offer that matter: the currency's first, then what it gets, then the largest.
fn amounts_to_change(world: &World, network: &Network, offer: usize) -> Vec<(Side, GoodId, u64)> {
    let trade = world.trade(network.offers[offer].id);
    let sides = [(Side::Get, trade.get()), (Side::Give, trade.give())].into_iter();
    let mut amounts: Vec<(Side, GoodId, u64)> =
        sides.flat_map(|(side, goods)| goods.iter().map(move |&(good, amount)| (side, good, amount))).collect();
    amounts.retain(|&(_, good, _)| network.offers[offer].change.iter().any(|entry| entry.0 == good.index()));
    amounts
        .sort_by_key(|&(side, good, amount)| (good != world.currency(), side == Side::Give, std::cmp::Reverse(amount)));
    amounts
}

/// The least whole amount to take from a change's entry for a good, so that it makes no loop with these other offers,
/// which hold none alone.
fn least_cut(
    network: &Network,
    others: &[usize],
    change: &Column,
    good: usize,
    meter: &Meter<'_>,
) -> Result<Option<UBig>> {
    let Some(surplus) = most_surplus(network, others, change, good, meter)? else { return Ok(None) };
    let Ok(cut) = UBig::try_from(surplus.floor()) else { return Ok(None) };
    if !surplus.is_int() {
        return Ok(Some(cut + UBig::ONE));
    }
    // With exactly its surplus cut the loop can still be run, and may gain some other good.
    let mut mended = change.clone();
    for (_, by) in mended.iter_mut().filter(|entry| entry.0 == good) {
        *by -= &cut;
    }
    mended.retain(|(_, by)| !by.is_zero());
    let columns = others.iter().map(|&other| &network.offers[other].change).chain([&mended]);
    Ok(Some(match lp::solve(columns, |good| network.counted[good], meter)? {
        Alternative::Prices(_) => cut,
        Alternative::Mix(_) => cut + UBig::ONE,
    }))
}

/// The most of a good that can be left over from making a change once and the other offers at will, with no good
/// falling. `None` if there is no most.
fn most_surplus(
    network: &Network,
    others: &[usize],
    change: &Column,
    good: usize,
    meter: &Meter<'_>,
) -> Result<Option<RBig>> {
    let mut rows = Numbering::default();
    let demand: Vec<(Row, RBig)> = rows.change(change).into_iter().map(|(row, by)| (row, -by)).collect();
    let mut activities = vec![Activity { cost: RBig::NEG_ONE, change: vec![(Row(rows.of(good)), RBig::NEG_ONE)] }];
    for &other in others {
        activities.push(Activity { cost: RBig::ZERO, change: rows.change(&network.offers[other].change) });
    }
    Ok(match Program::new(rows.len(), activities).cheapest(&demand, meter)? {
        Supply::Least { cost, .. } => Some(-cost),
        Supply::Impossible | Supply::Unbounded => None,
    })
}
