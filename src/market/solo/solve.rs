//! The best policy or plan for a teddy alone, as an answer for a person.

use std::str::FromStr;

use dashu_int::IBig;
use dashu_ratio::RBig;
use serde::Serialize;

use super::plan::Homework;
use crate::input::names;
use crate::lp::{Activity, Meter, Program, Row, Supply};
use crate::market::Amounts;
use crate::market::game::{Action, Game, Order, Rules};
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

/// The best play found for a teddy alone.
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

impl Solution {
    /// A policy's trades in the order of play, until it stops or comes back to an exchange. A plan has none. Requires
    /// the world that was solved.
    #[must_use]
    pub fn policy_route(&self, world: &World) -> Vec<TradeId> {
        let mut trades: Vec<_> = self.policy.iter().flat_map(Amounts::iter).map(|(_, index)| *index).collect();
        let (mut route, mut exchange) = (Vec::new(), world.start());
        while let Some(index) = trades.get_mut(exchange.index()).and_then(Option::take) {
            let id = TradeId { exchange, index };
            route.push(id);
            exchange = world.trade(id).to();
        }
        route
    }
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

/// Searches for the best play of a game of this length, at level 2. The search is limited by work, so the answer is the same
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
    solve_under(world, strategy, Rules::new(2, max_time)?, control)
}

/// [`solve`] at level 2 or 3. At level 3 a plan keeps within the supplies, and the value is the one that the referee
/// gives, with the values that the orders have moved. The search does not try to move them, as `champion` does.
///
/// # Errors
/// As [`solve`]; and at any other level, or if the starting wallet exceeds a supply in force.
pub fn solve_under(world: &World, strategy: Solver, rules: Rules, control: &Control) -> Result<Solution> {
    if !matches!(rules.level(), 2 | 3) {
        return Err(Error::input(format!("solve plays alone at level 2 or 3, not at level {}", rules.level())));
    }
    let opening = Game::new(world, rules, 1, Rng::new(0))?;
    let homework = Homework::new(&opening);
    let supplies: u128 =
        world.good_ids().filter_map(|good| opening.left(good).and(world.good(good).supply)).map(u128::from).sum();
    // A value rises by at most 1 a time unit. What a search proves at still values does not hold where they move.
    let loose_bound = || Ok::<_, Error>(any_plan_bound(world, control)? + supplies * u128::from(rules.max_time()));
    let (value, bound, policy, orders) = match strategy {
        Solver::Positional => {
            let policy = homework.policy(control)?;
            let (value, bound) = if supplies > 0 {
                (policy_value(opening, &policy.trades, control)?, loose_bound()?)
            } else if policy.bound > policy.value {
                (policy.value, policy.bound.min(loose_bound()?))
            } else {
                (policy.value, policy.bound)
            };
            let names = world.exchanges().iter().map(|exchange| exchange.name.clone());
            (value, bound, Some(Amounts::named(names.zip(policy.trades.iter().copied()))), None)
        }
        Solver::Planner => {
            let (plan, is_best) = homework.plan(control)?;
            let (value, orders) = refereed(opening, &plan.orders);
            (value, if *is_best && supplies == 0 { value } else { loose_bound()? }, None, Some(orders))
        }
    };
    Ok(Solution { strategy, value, optimal: value == bound, bound, policy, orders })
}

/// What a teddy alone ends with, if it follows a policy until that is blocked.
fn policy_value(mut game: Game, policy: &[Option<usize>], control: &Control) -> Result<u128> {
    while let Some(turn) = game.next_turn(&mut |_, _| {}) {
        let view = turn.view();
        let index = policy[view.me().exchange().index()].filter(|&index| view.most_times(&view.trades()[index]) > 0);
        let Some(index) = index else { break };
        turn.order(index, |_| 1, &mut |_, _| {});
        control.check()?;
    }
    Ok(game.worth(0))
}

/// The highest worth that the referee gives a teddy alone along a plan, and the orders that lead to it.
fn refereed(mut game: Game, plan: &[Order]) -> (u128, Vec<PlannedOrder>) {
    let (mut orders, mut best, mut kept) = (Vec::new(), game.worth(0), 0);
    for &order in plan {
        let Some(turn) = game.next_turn(&mut |_, _| {}) else { break };
        turn.play(Action::Order(order), &mut |_, _| {});
        let (id, value) = (order.trade, game.worth(0));
        let exchange = game.world().exchange(id.exchange).name.clone();
        orders.push(PlannedOrder { id, time: game.time(), exchange, trade: id.index, times: order.times, value });
        if value > best {
            best = value;
            kept = orders.len();
        }
    }
    orders.truncate(kept);
    (best, orders)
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
