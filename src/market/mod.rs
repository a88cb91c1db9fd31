//! The market game, *Atomic Teddy Investors*, and the analysis of any game's economy.
//!
//! A [`World`] holds goods and exchanges. A [`Game`] referees teddies who trade in it, each with a [`Strategy`];
//! a [`Batch`] plays games by number, one at a time or by the million; [`replay`] referees a log again.

#![allow(clippy::inline_always, reason = "measured: a turn is twice as fast when it is compiled as one piece")]

mod batch;
pub mod course;
mod game;
pub mod loops;
mod queue;
mod solo;
mod stake;
mod strategy;
mod world;

pub use crate::input::amounts::Amounts;
pub use batch::{Batch, EvictionCount, Options, Seat, Simulation, StrategyResult, Totals};
pub use game::log::Log;
pub use game::replay::replay;
pub(crate) use game::replay::{replay_stream, watch_log};
pub use game::{
    Action, Ending, Event, Eviction, Game, MOST_TEDDIES, Offence, Order, Outcome, Rules, Standing, Teddy, Turn, View,
    time_cost,
};
pub use queue::Queue;
pub use solo::solve::{PlannedOrder, Solution, Solver, solve, solve_under};
pub use strategy::{Player, Strategy};
pub use world::{
    CEILING, Exchange, ExchangeId, Format, Good, GoodId, Origin, ReadOptions, Shape, Trade, TradeId, World,
};
