//! Level 3: what is left of each good, and the values that follow from it.

use super::Rules;
use crate::market::world::{Good, GoodId, Trade, World};
use crate::{Error, Result};

/// The supply of a good that has none: far more than all wallets can hold.
const ENDLESS: u64 = 1 << 62;

#[derive(Debug, Clone, Copy)]
struct Supply {
    left: u64,
    /// With less than this left, which is 10% of the supply, asking for the good raises its value.
    rare_below: u64,
    /// With more than this left, which is 90%, selling it lowers its value.
    plentiful_above: u64,
}

impl Supply {
    fn new(supply: Option<u64>, held: u64) -> Self {
        match supply {
            Some(total) => Self { left: total - held, rare_below: total.div_ceil(10), plentiful_above: 9 * total / 10 },
            None => Self { left: ENDLESS, rare_below: 0, plentiful_above: u64::MAX },
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Stock {
    values: Box<[u64]>,
    supplies: Box<[Supply]>,
    has_supplies: bool,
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
        let supply = |(good, &held): (&Good, &u64)| {
            Supply::new(good.supply.filter(|_| rules.has_scarcity()), held * seats as u64)
        };
        let supplies = world.goods().iter().zip(world.wallet()).map(supply).collect();
        let has_supplies = rules.has_scarcity() && world.goods().iter().any(|good| good.supply.is_some());
        Ok(Self { values: world.values().into(), supplies, has_supplies })
    }

    /// Requires a stock of the same world.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.values.copy_from_slice(&other.values);
        self.supplies.copy_from_slice(&other.supplies);
    }

    #[inline(always)]
    pub(super) fn values(&self) -> &[u64] {
        &self.values
    }

    /// What is left of a good that has a supply in force.
    pub(super) fn left(&self, good: GoodId) -> Option<u64> {
        self.supplies.get(good.index()).filter(|supply| supply.plentiful_above < ENDLESS).map(|supply| supply.left)
    }

    /// The largest order of a trade that would be accepted from this wallet.
    #[inline(always)]
    pub(super) fn most_times(&self, trade: &Trade, wallet: &[u64]) -> u64 {
        trade.most_times_within(wallet, |good| self.supplies[good.index()].left)
    }

    /// Whether any good has a supply in force. If none has, no order needs to be entered here.
    #[inline(always)]
    pub(super) fn has_supplies(&self) -> bool {
        self.has_supplies
    }

    /// Takes in an order that asked to change a holding and was `made` this many times, perhaps 0. Gives the good's
    /// new value if it moves, which depends on what was left before the order.
    #[inline(always)]
    pub(super) fn reprice(&mut self, good: GoodId, change: i64, made: u64) -> Option<u64> {
        let Supply { left, rare_below, plentiful_above } = self.supplies[good.index()];
        let left = left.wrapping_add_signed(change * made.cast_signed());
        if (rare_below..=plentiful_above).contains(&left) {
            return None;
        }
        let value = &mut self.values[good.index()];
        if change > 0 && left < rare_below {
            *value += 1;
        } else if change < 0 && left > plentiful_above && *value > 2 {
            *value -= 1;
        } else {
            return None;
        }
        Some(*value)
    }

    /// Takes in an order that was made.
    #[inline(always)]
    pub(super) fn hand_out(&mut self, trade: &Trade, times: u64) {
        let supplies = &mut *self.supplies;
        trade.for_each_change(|good, change| {
            let left = &mut supplies[good.index()].left;
            *left = left.wrapping_add_signed(-change * times.cast_signed());
        });
    }

    pub(super) fn take_back(&mut self, wallet: &[u64]) {
        for (supply, held) in self.supplies.iter_mut().zip(wallet) {
            supply.left += held;
        }
    }
}
