//! The best policy or plan for a teddy alone, as an answer for a person.

use std::str::FromStr;

use dashu_int::IBig;
use dashu_ratio::RBig;
use serde::Serialize;

use super::plan::Homework;
use crate::input::names;
use crate::lp::{Activity, Meter, Program, Row, Supply};
use crate::market::Amounts;
use crate::market::game::{Game, Rules};
use crate::market::world::{CEILING, TradeId, World, map, worth};
use crate::{Control, Error, Result, Rng};

/// The work allowed for finding prices that bound a plan.
const BOUND_WORK: u64 = 30_000_000;

/// What [`solve`] looks for. It parses from `positional` or `planner`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Solver {
    /// One trade, or none, for each exchange, made once a turn.
    Positional,
    /// Any orders, of any size.
    #[default]
    Planner,
}

impl FromStr for Solver {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*names::key(text) {
            "positional" => Ok(Self::Positional),
            "planner" => Ok(Self::Planner),
            _ => Err(Error::input(names::unknown("strategy to solve for", text, ["positional", "planner"]))),
        }
    }
}

/// The best play found for a teddy alone, at level 2.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// What was looked for.
    pub strategy: Solver,
    /// What the wallet is worth at the end.
    pub value: u128,
    /// Whether no policy, or no plan, is better.
    pub optimal: bool,
    /// No policy, or no plan, is worth more.
    pub bound: u128,
    /// For a policy: each exchange's name, with the index of its trade if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<Amounts<Option<usize>>>,
    /// For a plan: its orders, after which the teddy passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<Vec<PlannedOrder>>,
}

/// One order of a plan.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlannedOrder {
    /// The trade's id in the world.
    #[serde(skip)]
    pub id: TradeId,
    /// When it is placed.
    pub time: u64,
    /// The name of the exchange where the teddy then stands.
    pub exchange: String,
    /// The index of the trade there.
    pub trade: usize,
    /// How many times it is made.
    pub times: u64,
    /// What the wallet is worth after it.
    pub value: u128,
}

/// Searches for the best play of a game of this length. The search is limited by work, so the answer is the same
/// on every machine; it says whether it is proven best.
///
/// ```
/// use outwit::market::{Solver, World, solve};
///
/// let best = solve(&World::built_in("sicily")?, Solver::Positional, 1000, &outwit::Control::default())?;
/// assert!(best.optimal && best.value > 1000);
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If the game is over 10^9 time units, or 10^6 for a plan; or if the caller cancels.
pub fn solve(world: &World, strategy: Solver, max_time: u64, control: &Control) -> Result<Solution> {
    let homework = Homework::new(&Game::new(world, Rules::new(2, max_time)?, 1, Rng::new(0))?);
    let (value, bound, policy, orders) = match strategy {
        Solver::Positional => {
            let policy = homework.policy(control)?;
            let named =
                world.exchanges().iter().map(|exchange| exchange.name.clone()).zip(policy.trades.iter().copied());
            let bound = if policy.bound > policy.value {
                policy.bound.min(any_plan_bound(world, control)?)
            } else {
                policy.bound
            };
            (policy.value, bound, Some(Amounts::named(named)), None)
        }
        Solver::Planner => {
            let ((plan, is_best), (solo, mut state)) = (homework.plan(control)?, homework.solo());
            let orders = plan.orders.iter().map(|&order| {
                let (id, time) = (order.trade, state.time);
                solo.make(&mut state, order);
                let exchange = world.exchange(id.exchange).name.clone();
                PlannedOrder { id, time, exchange, trade: id.index, times: order.times, value: state.worth }
            });
            (
                plan.worth,
                if *is_best { plan.worth } else { any_plan_bound(world, control)? },
                None,
                Some(orders.collect()),
            )
        }
    };
    Ok(Solution { strategy, value, optimal: value == bound, bound, policy, orders })
}

/// The most that the starting wallet could become with no travel and trades in any fractions. If a mix gains, wealth
/// can compound, and the bound is a wallet at the ceiling in every good that can be had.
fn any_plan_bound(world: &World, control: &Control) -> Result<u128> {
    let (values, trades) = (world.values(), map::feasible_trades(world, |_| false));
    let mut fullest = world.wallet().to_vec();
    for (good, _) in trades.iter().flat_map(|&id| world.trade(id).get()) {
        fullest[good.index()] = CEILING;
    }
    let fullest = worth(&fullest, &values);
    let activity = |&id: &TradeId| {
        let changes = world.trade(id).changes();
        let gain: IBig = changes.iter().map(|&(good, change)| IBig::from(change) * values[good.index()]).sum();
        let change = changes.iter().map(|&(good, change)| (Row(good.index()), change.into())).collect();
        Activity { cost: (-gain).into(), change }
    };
    let mut program = Program::new(values.len(), trades.iter().map(activity).collect());
    let stock: Vec<_> = world.wallet().iter().enumerate().map(|(good, &held)| (Row(good), -RBig::from(held))).collect();
    let meter = Meter::of_work(control, u64::MAX);
    let Some(Supply::Least { cost, .. }) = meter.attempt(BOUND_WORK, || program.cheapest(&stock, &meter))? else {
        return Ok(fullest);
    };
    let richest = (-cost).floor() + worth(world.wallet(), &values);
    Ok(u128::try_from(richest).map_or(fullest, |richest| richest.min(fullest)))
}
