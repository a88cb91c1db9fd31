//! Loops for a teddy to choose among.

use dashu_int::UBig;

use super::economy::{Assumptions, Economy};
use super::shorten::{any_loop, in_small_numbers};
use super::walk::{Walk, along, arranged};
use super::{best, several};
use crate::Result;
use crate::lp::{Alternative, Meter};
use crate::market::game::Order;
use crate::market::world::{CEILING, TradeId, World, map};

/// How many loops each search gives, and the work that it is allowed.
const LOOPS: usize = 6;
const WORK: u64 = 8_000_000;

const LONGEST: usize = 200;

/// Positive loops among the trades that the starting wallet might lead to: those of `routes` that are loops,
/// short ones that gain the currency, short ones that gain anything, and the one of best yield.
pub(in crate::market) fn playable(
    world: &World,
    routes: &[Vec<TradeId>],
    meter: &Meter<'_>,
) -> Result<Vec<Vec<Order>>> {
    let feasible = map::feasible_trades(world, |_| false);
    let mut economy = Economy::new(world, &Assumptions::default());
    economy.deals.retain(|deal| feasible.binary_search(&deal.id).is_ok());
    let mut walks: Vec<Walk> = Vec::new();
    for route in routes {
        let Ok(route) = route.iter().map(|id| feasible.binary_search(id)).collect::<Result<Vec<usize>, _>>() else {
            continue;
        };
        walks.extend(meter.attempt(WORK / 16, || on_route(&economy, &route, meter))?.flatten());
    }
    let for_money =
        Economy { counted: world.good_ids().map(|good| good == world.currency()).collect(), ..economy.clone() };
    for economy in [&economy, &for_money] {
        let Some(Some(first)) = meter.attempt(WORK, || any_loop(economy, &economy.everything(), meter))? else { break };
        walks.extend(
            meter.attempt(WORK, || several::distinct(economy, first, LOOPS, WORK, meter))?.into_iter().flatten(),
        );
    }
    if let Some(known) = walks.first() {
        walks.extend(meter.attempt(WORK, || best::best(&economy, known, meter))?.map(|(walk, _)| walk));
    }
    let order = |(deal, times): &(usize, UBig)| {
        Some(Order {
            trade: economy.deals[*deal].id,
            times: u64::try_from(times).ok().filter(|&times| times <= CEILING)?,
        })
    };
    let mut loops = Vec::new();
    for orders in walks.iter().filter(|walk| walk.len() <= LONGEST).filter_map(|walk| walk.iter().map(order).collect())
    {
        if !loops.contains(&orders) {
            loops.push(orders);
        }
    }
    Ok(loops)
}

fn on_route(economy: &Economy, route: &[usize], meter: &Meter<'_>) -> Result<Option<Walk>> {
    let mut deals = route.to_vec();
    deals.sort_unstable();
    deals.dedup();
    let Alternative::Mix(mix) = economy.pool(&deals, meter)? else { return Ok(None) };
    let Some(walk) = along(economy, route, &mix, meter)? else { return Ok(None) };
    Ok(Some(arranged(economy, in_small_numbers(economy, walk, |_| true, meter)?)))
}
