//! Level 3: what is left of each good, and the values that follow from it.

use super::Rules;
use crate::market::world::{GoodId, Trade, World};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
struct Supply {
    total: u64,
    left: u64,
}

#[derive(Debug, Clone)]
pub(super) struct Stock {
    values: Vec<u64>,
    /// For each good; empty where scarcity is not in force.
    supplies: Vec<Option<Supply>>,
}

impl Stock {
    pub(super) fn new(world: &World, rules: Rules, seats: usize) -> Result<Self> {
        let exceeded = world.goods().iter().zip(world.wallet()).find_map(|(good, &held)| {
            good.supply
                .filter(|&supply| rules.has_scarcity() && held * seats as u64 > supply)
                .map(|supply| (good, held, supply))
        });
        if let Some((good, held, supply)) = exceeded {
            let wallets = if rules.has_theft() { "starting wallets (Swiper's is one)" } else { "starting wallets" };
            return Err(Error::input(format!(
                "{seats} {wallets} of {held} {} exceed its supply of {supply}: \
                 seat fewer teddies, give a smaller --wallet, or play at --level 2",
                good.name
            )));
        }
        Ok(Self { values: world.values(), supplies: Vec::new() })
    }

    /// Puts scarcity in force, as it stands when this many seats hold the starting wallet.
    pub(super) fn restart(&mut self, world: &World, seats: usize) {
        self.supplies.clear();
        for ((good, &held), value) in world.goods().iter().zip(world.wallet()).zip(&mut self.values) {
            *value = good.value;
            self.supplies.push(good.supply.map(|total| Supply { total, left: total - held * seats as u64 }));
        }
    }

    pub(super) fn values(&self) -> &[u64] {
        &self.values
    }

    pub(super) fn left(&self, good: GoodId) -> Option<u64> {
        Some(self.supplies.get(good.index()).copied()??.left)
    }

    /// How many times the supplies allow a trade.
    #[inline(always)]
    pub(super) fn most_times(&self, trade: &Trade) -> u64 {
        if self.supplies.is_empty() { u64::MAX } else { self.most_of_scarce(trade) }
    }

    #[inline(never)]
    fn most_of_scarce(&self, trade: &Trade) -> u64 {
        let taken = trade.changes().iter().filter(|&&(_, change)| change > 0);
        taken.filter_map(|&(good, change)| Some(self.left(good)? / change.unsigned_abs())).min().unwrap_or(u64::MAX)
    }

    /// Takes in an order that changes a good by `change`, made `times` times (0 if it was refused), and gives
    /// the good's new value if it moves.
    pub(super) fn react(&mut self, good: GoodId, change: i64, times: u64) -> Option<u64> {
        let (Supply { total, left }, value) = (self.supplies[good.index()].as_mut()?, &mut self.values[good.index()]);
        let before = *value;
        if change > 0 {
            *value += u64::from(10 * *left < *total);
            *left -= change.unsigned_abs() * times;
        } else {
            *value -= u64::from(10 * *left > 9 * *total && before > 2);
            *left += change.unsigned_abs() * times;
        }
        (*value != before).then_some(*value)
    }

    pub(super) fn take_back(&mut self, wallet: &[u64]) {
        for (supply, held) in self.supplies.iter_mut().zip(wallet) {
            if let Some(supply) = supply {
                supply.left += held;
            }
        }
    }
}
