//! A way to play on that can be changed a little at a time: some orders, and then a habit.

use crate::Rng;
use crate::market::game::{Action, Order, Outcome, View};
use crate::market::solo::{Solo, State, roughly};
use crate::market::strategy::Strategy;
use crate::market::strategy::greedy::{Greedy, choices};
use crate::market::strategy::positional;
use crate::market::strategy::random::Random;
use crate::market::world::{GoodId, Trade, TradeId, held};

/// Weighing a trade against the others of its exchange takes as long as this many looks at one.
const WEIGHING_WORK: usize = 2;

/// An order that is sized when its turn comes, so that it outlives a theft or a rival's purchase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Step {
    pub(super) trade: TradeId,
    /// The part of what the wallet can pay for.
    pub(super) share: f64,
    pub(super) most: u64,
}

impl Step {
    /// The step that gives this order from this wallet.
    fn of(order: Order, trade: &Trade, wallet: &[u64]) -> Self {
        let payable = trade.most_times(wallet);
        // A power of two is the largest order for its time, and one more would cost a time unit.
        if order.times.is_power_of_two() && order.times < payable {
            return Self { trade: order.trade, share: 1.0, most: order.times };
        }
        Self { trade: order.trade, share: roughly(order.times) / roughly(payable), most: u64::MAX }
    }

    /// Its order, unless none would be accepted.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is at most the ceiling")]
    fn order(self, trade: &Trade, wallet: &[u64], accepted: u64) -> Option<Order> {
        let wanted = (self.share * roughly(trade.most_times(wallet)) + 0.5) as u64;
        (accepted > 0).then(|| Order { trade: self.trade, times: wanted.min(self.most).clamp(1, accepted) })
    }

    /// Makes it in a market that stands still, if it can be made, and returns its order.
    pub(super) fn place(self, solo: &Solo<'_>, state: &mut State) -> Option<Order> {
        if self.trade.exchange != state.exchange {
            return None;
        }
        let trade = solo.world.trade(self.trade);
        let order = self.order(trade, &state.wallet, solo.most_times(trade, &state.wallet))?;
        solo.make(state, order);
        Some(order)
    }
}

/// A simple way to choose an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    Wait,
    Greedy,
    Positional,
    Random,
}

/// Steps to make in turn, leaving out those that are blocked, and what to do after them.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Script {
    /// Until this time it passes.
    pub(super) start: u64,
    /// Until this time it lives by theft: it sells its dearest good, so as to have little to lose, or else passes.
    pub(super) lurks_until: u64,
    pub(super) steps: Vec<Step>,
    /// A good whose value to raise, by asking for more than is left. That comes before the habit.
    pub(super) raise: Option<GoodId>,
    pub(super) habit: Habit,
}

impl Script {
    pub(super) fn of_habit(habit: Habit) -> Self {
        Self { start: 0, lurks_until: 0, steps: Vec::new(), raise: None, habit }
    }

    pub(super) fn starting_at(&self, start: u64) -> Self {
        Self { start, ..self.clone() }
    }

    /// Requires orders that would be accepted in turn.
    pub(super) fn of_orders(solo: &Solo<'_>, from: &State, orders: &[Order], habit: Habit) -> Self {
        let (mut state, mut script) = (from.clone(), Self::of_habit(habit));
        for &order in orders {
            script.steps.push(Step::of(order, solo.world.trade(order.trade), &state.wallet));
            solo.make(&mut state, order);
        }
        script
    }

    pub(super) fn actor<'a>(&'a self, policy: &'a [Option<usize>]) -> Actor<'a> {
        let Self { start, lurks_until, ref steps, raise, habit } = *self;
        Actor { start, lurks_until, steps, raise, habit, policy, last_asked: 0, trades_seen: 0 }
    }
}

/// A teddy on its way through a script.
pub(super) struct Actor<'a> {
    start: u64,
    lurks_until: u64,
    /// Those still to make.
    pub(super) steps: &'a [Step],
    raise: Option<GoodId>,
    habit: Habit,
    policy: &'a [Option<usize>],
    /// The index of the trade that raised the good last time, which is tried first.
    last_asked: usize,
    /// The work that it has done.
    pub(super) trades_seen: usize,
}

impl Actor<'_> {
    /// Whether it would look at every trade, though the last look found nothing.
    pub(super) fn is_idle(&self, view: View<'_>) -> bool {
        let has_passed =
            view.me().last() == Some(Outcome::Pass) && view.me().clock() > self.start.max(self.lurks_until);
        has_passed && self.steps.is_empty() && self.habit != Habit::Random
    }

    #[inline]
    pub(super) fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        let now = view.me().clock();
        if now < self.start {
            return Action::Pass;
        }
        if now < self.lurks_until {
            return self.sell_loot(view).map_or(Action::Pass, Action::Order);
        }
        if let Some(order) = self.next_step(view) {
            return Action::Order(order);
        }
        if let Some(action) = self.raise.and_then(|good| self.ask_for(good, view)) {
            return action;
        }
        match self.habit {
            Habit::Wait => Action::Pass,
            Habit::Random => Random.decide(view, rng),
            Habit::Greedy => {
                self.trades_seen += WEIGHING_WORK * view.trades().len();
                Greedy.decide(view, rng)
            }
            Habit::Positional => positional::by_policy(self.policy, view).unwrap_or_else(|| {
                self.trades_seen += WEIGHING_WORK * view.trades().len();
                positional::off_policy(view)
            }),
        }
    }

    /// The order that gains most, or loses least, by turning the teddy's dearest good into cheaper ones.
    fn sell_loot(&mut self, view: View<'_>) -> Option<Order> {
        self.trades_seen += view.values().len() + WEIGHING_WORK * view.trades().len();
        let value = |good: GoodId| view.values()[good.index()];
        let dearest = held(view.me().wallet()).map(|(good, _)| good).max_by_key(|&good| value(good))?;
        let is_sale = |trade: &Trade| {
            takes(trade, dearest) && trade.changes().iter().all(|&(good, by)| by < 0 || value(good) < value(dearest))
        };
        let sales = choices(view).filter(|&(_, trade, most)| most > 0 && is_sale(trade));
        let (trade, _, times) = sales.max_by_key(|(_, trade, _)| trade.gain(view.values()))?;
        Some(Order { trade, times })
    }

    fn next_step(&mut self, view: View<'_>) -> Option<Order> {
        while let Some((step, rest)) = self.steps.split_first() {
            self.steps = rest;
            if step.trade.exchange == view.me().exchange() {
                self.trades_seen += 2;
                let trade = &view.trades()[step.trade.index];
                if let Some(order) = step.order(trade, view.me().wallet(), view.most_times(trade)) {
                    return Some(order);
                }
            }
        }
        None
    }

    /// An order for the good that the teddy can pay for and that will be refused, so that it costs nothing.
    fn ask_for(&mut self, good: GoodId, view: View<'_>) -> Option<Action> {
        let trades = view.trades();
        for index in (self.last_asked..trades.len()).chain(0..self.last_asked.min(trades.len())) {
            self.trades_seen += 1;
            let trade = &trades[index];
            if trade.is_payable(view.me().wallet()) && adds(trade, good) {
                let accepted = view.most_times(trade);
                if accepted < trade.payable(view.me().wallet()) {
                    self.last_asked = index;
                    return Some(view.order(index, accepted + 1));
                }
            }
        }
        None
    }
}

/// Whether a trade adds to the holding of a good.
pub(super) fn adds(trade: &Trade, good: GoodId) -> bool {
    trade.changes().iter().any(|&(changed, change)| changed == good && change > 0)
}

/// Whether a trade lowers the holding of a good.
fn takes(trade: &Trade, good: GoodId) -> bool {
    trade.changes().iter().any(|&(changed, change)| changed == good && change < 0)
}
