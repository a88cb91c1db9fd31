//! The step at which a loop is best begun: one that spends money.

use dashu_int::UBig;

use super::network::Network;
use super::walk::{Walk, ledger_of};

/// Each opening that is tried costs a pass over the walk.
const MOST_TRIED: usize = 64;

/// The same loop, begun where money is spent, unless the starting wallet could then no longer pay its stake.
pub(super) fn begun_with_money(network: &Network, walk: &Walk) -> Walk {
    let spends = |step: usize, good: usize| network.offers[walk[step].0].takes().any(|taken| taken == good);
    // In a loop that never spends the currency, what it gains serves as its money.
    let mut candidates = std::iter::once(network.currency).chain(network.net(walk).into_keys());
    let Some(money) = candidates.find(|&good| (0..walk.len()).any(|step| spends(step, good))) else {
        return walk.clone();
    };
    if spends(0, money) {
        return walk.clone();
    }
    let purchases = (0..walk.len()).filter(|&step| spends(step, money)).take(MOST_TRIED);
    let openings = purchases.map(|first| Walk([&walk[first..], &walk[..first]].concat()));
    let easiest = openings.min_by_key(|opening| {
        let mut stake = ledger_of(network, opening).stake;
        let of_money = stake.remove(&money);
        (stake.len(), of_money)
    });
    easiest.filter(|opening| is_affordable(network, opening) || !is_affordable(network, walk)).unwrap_or(walk.clone())
}

/// Whether the starting wallet covers the stake.
pub(super) fn is_affordable(network: &Network, walk: &Walk) -> bool {
    ledger_of(network, walk).stake.iter().all(|(&good, amount)| *amount <= UBig::from(network.wallet[good]))
}
