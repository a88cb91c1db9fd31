//! Loops for a teddy to choose among.

use dashu_int::UBig;

use super::network::{Assumptions, Network};
use super::shorten::{any_loop, in_small_numbers};
use super::walk::{Walk, along, arranged};
use super::{best, distinct};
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
    let mut network = Network::new(world, &Assumptions::default());
    network.offers.retain(|offer| feasible.binary_search(&offer.id).is_ok());
    let mut walks: Vec<Walk> = Vec::new();
    for route in routes {
        let Ok(route) = route.iter().map(|id| feasible.binary_search(id)).collect::<Result<Vec<usize>, _>>() else {
            continue;
        };
        walks.extend(meter.attempt(WORK / 16, || on_route(&network, &route, meter))?.flatten());
    }
    let for_money =
        Network { counted: world.good_ids().map(|good| good == world.currency()).collect(), ..network.clone() };
    for network in [&network, &for_money] {
        let Some(Some(first)) = meter.attempt(WORK, || any_loop(network, &network.everything(), meter))? else { break };
        walks.extend(
            meter.attempt(WORK, || distinct::distinct(network, first, LOOPS, WORK, meter))?.into_iter().flatten(),
        );
    }
    if let Some(known) = walks.first() {
        walks.extend(meter.attempt(WORK, || best::best(&network, known, meter))?.map(|(walk, _)| walk));
    }
    let order = |(offer, times): &(usize, UBig)| {
        Some(Order {
            trade: network.offers[*offer].id,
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

fn on_route(network: &Network, route: &[usize], meter: &Meter<'_>) -> Result<Option<Walk>> {
    let mut offers = route.to_vec();
    offers.sort_unstable();
    offers.dedup();
    let Alternative::Mix(mix) = network.pool(&offers, meter)? else { return Ok(None) };
    let Some(walk) = along(network, route, &mix, meter)? else { return Ok(None) };
    Ok(Some(arranged(network, in_small_numbers(network, walk, |_| true, meter)?)))
}
