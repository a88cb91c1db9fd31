//! What a strategy may do, and what the referee says happened.

use std::fmt;

use crate::Fault;
use crate::market::world::{GoodId, TradeId};

/// A trade, made a number of times at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Order {
    /// The trade, which must be at the teddy's exchange.
    pub trade: TradeId,
    /// How many times, from 1.
    pub times: u64,
}

/// What a strategy answers on its turn.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Waits for one time unit.
    Pass,
    /// Places one order.
    Order(Order),
    /// Places a list of orders, as an outside program does: none is a pass, and more than one an offence.
    Orders(Vec<Order>),
    /// Leaves the game, for a fault that the referee cannot see itself, such as an answer that came late.
    Forfeit(Offence),
}

/// Why a teddy is evicted. Its `Display` form is the `reason` of logs and tournaments.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offence {
    /// It placed more than one order in a turn.
    SeveralOrders,
    /// It ordered more than its wallet can pay for up front.
    CannotPay,
    /// It named a trade that is not at its exchange.
    TradeElsewhere,
    /// Its answer meant nothing, such as an order for 0 times.
    Nonsense,
    /// Another fault.
    Fault {
        /// A few words that are the same each time it happens.
        reason: Box<str>,
        /// What happened this time, for the strategy's author; may be empty.
        detail: Box<str>,
    },
}

impl Offence {
    /// An [`Offence::Fault`].
    #[must_use]
    pub fn fault(reason: &str, detail: &str) -> Self {
        Self::Fault { reason: reason.into(), detail: detail.into() }
    }

    /// What is known beyond the reason, if anything.
    #[must_use]
    pub fn detail(&self) -> Option<&str> {
        match self {
            Self::Fault { detail, .. } if !detail.is_empty() => Some(detail),
            _ => None,
        }
    }
}

impl From<Fault> for Offence {
    fn from(fault: Fault) -> Self {
        Self::fault(fault.kind.name(), &fault.detail)
    }
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SeveralOrders => "several orders",
            Self::CannotPay => "cannot pay",
            Self::TradeElsewhere => "trade elsewhere",
            Self::Nonsense => "nonsense",
            Self::Fault { reason, .. } => reason,
        })
    }
}

/// What became of a teddy's turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Its order was made.
    Trade,
    /// It waited.
    Pass,
    /// Its order would have passed the ceiling or a supply.
    Refused,
    /// It broke a rule, and is out of the game.
    Evicted,
}

impl Outcome {
    /// The name of its event in a log: `trade`, `pass`, `refused` or `evicted`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Trade => "trade",
            Self::Pass => "pass",
            Self::Refused => "refused",
            Self::Evicted => "evicted",
        }
    }
}

/// Something that happened in a game, at [`Game::time`](super::Game::time). Teddies are seat numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Event<'a> {
    /// The `thief` `took` a unit from the `victim`, and `gave` it one of another good.
    Theft { thief: usize, victim: usize, took: GoodId, gave: GoodId },
    /// The `teddy`'s `order` was made.
    Trade { teddy: usize, order: Order },
    /// The `teddy`'s `order` was refused.
    Refused { teddy: usize, order: Order },
    /// The order before moved the `good` to this `value`.
    Price { good: GoodId, value: u64 },
    /// The `teddy` waited.
    Pass { teddy: usize },
    /// The `teddy` is out for this `offence`, having placed these `orders`.
    Evicted { teddy: usize, offence: &'a Offence, orders: &'a [Order] },
}
