//! Where a teddy can get to.

use super::{ExchangeId, Good, Trade, TradeId, World};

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

/// The trades, in order, that some chain of trades leads to from the starting wallet, whatever the amounts.
/// `is_at_hand` names goods to take as held besides.
pub(crate) fn feasible_trades(world: &World, is_at_hand: impl Fn(&Good) -> bool) -> Vec<TradeId> {
    let mut had: Vec<bool> =
        world.goods().iter().zip(world.wallet()).map(|(good, &held)| held > 0 || is_at_hand(good)).collect();
    let mut visited = vec![false; world.exchanges().len()];
    visited[world.start().index()] = true;
    // A trade waits on the first good that it lacks.
    let mut waiting = vec![Vec::new(); had.len()];
    let (mut to_try, mut feasible) = (world.trades_at(world.start()).collect::<Vec<_>>(), Vec::new());
    while let Some((id, trade)) = to_try.pop() {
        if let Some((lacking, _)) = trade.give().iter().find(|(good, _)| !had[good.index()]) {
            waiting[lacking.index()].push((id, trade));
            continue;
        }
        feasible.push(id);
        for (good, _) in trade.get() {
            had[good.index()] = true;
            to_try.append(&mut waiting[good.index()]);
        }
        if !std::mem::replace(&mut visited[trade.to().index()], true) {
            to_try.extend(world.trades_at(trade.to()));
        }
    }
    feasible.sort_unstable();
    feasible
}

impl Trade {
    /// Whether it is a road that joins the shops of a sheet with no map, which has a name and is written nowhere.
    pub(crate) fn is_invented(&self) -> bool {
        self.is_travel() && self.name().is_some() && self.origin().is_none()
    }
}

impl World {
    /// The world as level 0 plays it: every trade stays where it is.
    pub(crate) fn without_travel(&self) -> Self {
        let mut exchanges = self.exchanges.to_vec();
        for (exchange, id) in exchanges.iter_mut().zip(self.exchange_ids()) {
            for trade in &mut exchange.trades {
                trade.to = id;
            }
        }
        Self { exchanges: exchanges.into(), ..self.clone() }
    }
}
