//! Where a teddy can get to.

use super::{ExchangeId, Trade, World};

/// The exchanges that the trades which `usable` accepts lead to from the start, nearest first.
pub(crate) fn flood(world: &World, usable: impl Fn(&Trade) -> bool) -> Vec<ExchangeId> {
    let mut seen = vec![false; world.exchanges().len()];
    seen[world.start().index()] = true;
    let mut found = vec![world.start()];
    let mut next = 0;
    while let Some(&exchange) = found.get(next) {
        next += 1;
        for trade in &world.exchange(exchange).trades {
            if !seen[trade.to().index()] && usable(trade) {
                seen[trade.to().index()] = true;
                found.push(trade.to());
            }
        }
    }
    found
}
