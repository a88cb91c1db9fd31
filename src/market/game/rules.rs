//! Which rules are in force, and for how long.

use crate::market::world::{ExchangeId, Trade};
use crate::{Error, Result};

/// The most players that a game seats.
pub const MOST_TEDDIES: usize = 20;

const MOST_TIME: u64 = 1_000_000_000;

/// The level of a game and its length. By default, level 5 and 1000 time units.
///
/// Level 1 adds travel, 3 scarcity and moving values, 4 theft and Swiper; 2 and 5 add strategies, not rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    level: u8,
    max_time: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { level: 5, max_time: 1000 }
    }
}

impl Rules {
    /// The rules of a level, where no turn starts at or after `max_time`.
    ///
    /// # Errors
    /// If the level is over 5, or the time over 10^9.
    pub fn new(level: u8, max_time: u64) -> Result<Self> {
        if level > 5 {
            return Err(Error::input(format!("there is no level {level}: levels go from 0 to 5")));
        }
        if max_time > MOST_TIME {
            return Err(Error::input(format!("a game of {max_time} time units is too long: the limit is 10^9")));
        }
        Ok(Self { level, max_time })
    }

    /// The level, from 0 to 5.
    #[must_use]
    pub fn level(self) -> u8 {
        self.level
    }

    /// No turn starts at or after this time.
    #[must_use]
    #[inline]
    pub fn max_time(self) -> u64 {
        self.max_time
    }

    /// Whether a trade moves the teddy to its `to`.
    #[must_use]
    #[inline]
    pub fn has_travel(self) -> bool {
        self.level >= 1
    }

    /// Whether supplies are limited and values move.
    #[must_use]
    #[inline]
    pub fn has_scarcity(self) -> bool {
        self.level >= 3
    }

    /// Whether teddies who meet rob each other, and Swiper plays.
    #[must_use]
    #[inline]
    pub fn has_theft(self) -> bool {
        self.level >= 4
    }
}

/// The time that an order takes when it is made: 1 + ⌈log₂ `times`⌉, and 1 for 0.
///
/// ```
/// assert_eq!([1, 2, 3, 4, 5].map(outwit::market::time_cost), [1, 2, 3, 3, 4]);
/// ```
#[must_use]
#[inline]
pub fn time_cost(times: u64) -> u64 {
    u64::from(65 - times.saturating_sub(1).leading_zeros())
}

/// Makes an order that would be accepted, and returns where it leads.
#[inline(always)]
pub(in crate::market) fn make_order(trade: &Trade, times: u64, wallet: &mut [u64], clock: &mut u64) -> ExchangeId {
    trade.apply(wallet, times);
    *clock += time_cost(times);
    trade.to()
}
