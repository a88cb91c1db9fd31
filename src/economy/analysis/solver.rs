//! An economy as `lp` sees it: a row for each good, and a column for each trade.

use std::collections::HashMap;
use std::time::Duration;

use dashu_ratio::RBig;

use super::mix::Mix;
use crate::arena::batch;
use crate::arena::control::Deadline;
use crate::economy::bag::Bag;
use crate::economy::goods::GoodId;
use crate::economy::model::{Economy, TradeId};
use crate::lp::{self, Activity, ColumnId, Decision, Meter, Program, Row, Supply};
use crate::{Control, Result};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// With fewer questions, a copy of the program for a second thread costs more than it saves.
const QUESTIONS_WORTH_THREADS: usize = 256;

pub(super) const MONEY: Row = Row(0);

/// What a trade adds to each good or takes from it, in the order of rows, so with money first.
pub(super) type Change = Vec<(Row, RBig)>;

pub(super) fn row(good: GoodId) -> Row {
    Row(good.index())
}

pub(super) fn change_of(bag: Bag) -> Change {
    bag.into_iter().map(|(good, amount)| (row(good), amount)).collect()
}

/// Splits a change into its money and its goods.
pub(super) fn split_money(change: &[(Row, RBig)]) -> (&RBig, &[(Row, RBig)]) {
    const NONE: &RBig = &RBig::ZERO;
    match change {
        [(MONEY, money), goods @ ..] => (money, goods),
        goods => (NONE, goods),
    }
}

/// What other trades must supply for one with these changes to leave no good lower.
pub(super) fn needs(goods: &[(Row, RBig)]) -> Change {
    goods.iter().map(|(row, amount)| (*row, -amount)).collect()
}

/// One of these two exists among any trades.
pub(super) enum Found {
    Loop(Mix),
    /// By row. No trade gains at them, and each good that counts has one above 0.
    Prices(Vec<RBig>),
}

pub(super) struct Solver<'a> {
    pub(super) economy: &'a Economy,
    pub(super) control: &'a Control,
    pub(super) meter: Meter<'a>,
    deadline: Deadline<'a>,
    changes: Vec<Change>,
    /// By row: whether a loop that increases the good is an exploit.
    counted: Vec<bool>,
}

impl<'a> Solver<'a> {
    /// Starts the clock on the control's time limit.
    pub(super) fn new(economy: &'a Economy, control: &'a Control) -> Result<Self> {
        let deadline = control.deadline(DEFAULT_TIME_LIMIT);
        let mut counted = vec![false; economy.goods.bound()];
        for good in economy.goods.ids() {
            counted[good.index()] = economy.assumptions.counts(good);
        }
        let mut changes = Vec::with_capacity(economy.trade_count());
        for trade in &economy.trades {
            control.check_at(changes.len())?;
            changes.push(change_of(trade.change()));
        }
        Ok(Self { economy, control, meter: Meter::of_time(deadline), deadline, changes, counted })
    }

    /// The same, but that a loop which gains money counts whatever the user asked to gain.
    pub(super) fn counting_money(mut self) -> Self {
        self.counted[MONEY.0] = true;
        self
    }

    /// The error for work that the time limit has cut short.
    pub(super) fn out_of_time<T>(&self) -> Result<T> {
        Err(self.deadline.error())
    }

    pub(super) fn rows(&self) -> usize {
        self.counted.len()
    }

    pub(super) fn counts(&self, row: Row) -> bool {
        self.counted[row.0]
    }

    pub(super) fn change(&self, id: TradeId) -> &[(Row, RBig)] {
        &self.changes[id.0]
    }

    /// Money received less money paid.
    pub(super) fn money(&self, id: TradeId) -> &RBig {
        split_money(self.change(id)).0
    }

    pub(super) fn goods(&self, id: TradeId) -> &[(Row, RBig)] {
        split_money(self.change(id)).1
    }

    /// Whatever its file calls it, a trade that brings money is a sale to the analysis.
    pub(super) fn is_sale(&self, id: TradeId) -> bool {
        *self.money(id) > RBig::ZERO
    }

    /// A loop among these trades, or the proof that they hold none.
    pub(super) fn decide(&self, trades: &[TradeId]) -> Result<Found> {
        let columns: Vec<_> = trades.iter().map(|&id| self.change(id)).collect();
        Ok(match lp::decide(&columns, &self.counted, &self.meter)? {
            Decision::Loop(mix) => Found::Loop(Mix::of_columns(mix, trades)),
            Decision::Prices(prices) => Found::Prices(prices),
        })
    }

    /// A loop among these trades, if there is one, were some of them to have other changes.
    pub(super) fn loop_with(&self, trades: &[TradeId], altered: &HashMap<TradeId, Change>) -> Result<Option<Mix>> {
        let columns: Vec<_> = trades.iter().map(|id| altered.get(id).map_or(self.change(*id), Vec::as_slice)).collect();
        Ok(lp::find_loop(&columns, &self.counted, &self.meter)?.map(|mix| Mix::of_columns(mix, trades)))
    }

    /// A loop among these trades, if there is one, in time that does not grow with the goods that these trades do not name.
    pub(super) fn loop_among(&self, trades: &[TradeId]) -> Result<Option<Mix>> {
        if trades.len() > self.rows() / 16 {
            return self.loop_with(trades, &HashMap::new());
        }
        let named = trades.iter().flat_map(|&id| self.change(id));
        let mut rows: Vec<Row> = named.map(|&(row, _)| row).collect();
        rows.sort_unstable();
        rows.dedup();
        let renumbered = |(row, amount): &(Row, RBig)| (Row(rows.partition_point(|other| other < row)), amount.clone());
        let changes: Vec<Change> = trades.iter().map(|&id| self.change(id).iter().map(renumbered).collect()).collect();
        let columns: Vec<_> = changes.iter().map(Vec::as_slice).collect();
        let counted: Vec<bool> = rows.iter().map(|&row| self.counts(row)).collect();
        Ok(lp::find_loop(&columns, &counted, &self.meter)?.map(|mix| Mix::of_columns(mix, trades)))
    }

    /// Groups of these trades, in their order, such that each loop holds one that lies within a group. No trade may
    /// be a loop by itself.
    pub(super) fn tangles(&self, trades: &[TradeId]) -> Result<Vec<Vec<TradeId>>> {
        // Where only some goods count, a loop may go on from its ring to any trade that makes one of those.
        if !self.economy.assumptions.gain.is_empty() {
            return Ok(vec![trades.to_vec()]);
        }
        let columns: Vec<_> = trades.iter().map(|&id| self.change(id)).collect();
        let tangles = lp::tangles(self.rows(), &columns, &self.meter)?;
        Ok(tangles.into_iter().map(|tangle| tangle.into_iter().map(|at| trades[at.0]).collect()).collect())
    }

    /// A program that supplies goods for the least net money, from the trades that `is_allowed` accepts. Each trade is
    /// the column of its own number.
    pub(super) fn supplier(&self, is_allowed: impl Fn(TradeId) -> bool) -> Result<Program> {
        let activity = |id| Activity { cost: -self.money(id), change: self.goods(id).to_vec() };
        let mut program = self.program(self.economy.ids().map(activity))?;
        for id in self.economy.ids().filter(|&id| !is_allowed(id)) {
            program.set_enabled(ColumnId(id.0), false);
        }
        Ok(program)
    }

    /// A program with a row for each good.
    pub(super) fn program(&self, activities: impl Iterator<Item = Activity>) -> Result<Program> {
        Program::watched(self.rows(), activities, &self.meter)
    }

    /// Asks a program `count` independent questions, on all threads. `ask` must give the same for any history of the
    /// program, as a cost does and a mix does not.
    pub(super) fn ask_all<T: Send>(
        &self,
        program: &Program,
        count: usize,
        ask: impl Fn(&mut Program, usize, &Meter<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let control = if count < QUESTIONS_WORTH_THREADS { &self.control.quiet().threads(1) } else { self.control };
        let deadline = self.deadline;
        let start = || (program.clone(), Meter::of_time(deadline));
        batch::map_with(count, control, start, |(program, meter), index| ask(program, index, meter))
    }

    /// What a mix adds to each good or takes from it; a good that it leaves as it was may be there with 0.
    pub(super) fn net(&self, mix: &Mix) -> HashMap<Row, RBig> {
        let mut net = HashMap::<Row, RBig>::new();
        for (id, times) in &mix.0 {
            for (row, amount) in self.change(*id) {
                *net.entry(*row).or_default() += amount * times;
            }
        }
        net
    }

    pub(super) fn is_loop(&self, mix: &Mix) -> bool {
        let net = self.net(mix);
        net.values().all(|amount| *amount >= RBig::ZERO) && net.iter().any(|(&row, amount)| self.is_gain(row, amount))
    }

    pub(super) fn is_gain(&self, row: Row, amount: &RBig) -> bool {
        self.counts(row) && *amount > RBig::ZERO
    }

    /// Drops steps from a loop for as long as what is left is one.
    pub(super) fn without_needless_steps(&self, mut mix: Mix) -> Mix {
        let mut net = self.net(&mix);
        let mut gains = net.iter().filter(|&(&row, amount)| self.is_gain(row, amount)).count();
        loop {
            let mut needed = Vec::with_capacity(mix.0.len());
            let steps_before = mix.0.len();
            for (id, times) in mix.0 {
                let rest: Change =
                    self.change(id).iter().map(|(row, amount)| (*row, &net[row] - amount * &times)).collect();
                let lost = rest.iter().filter(|(row, _)| self.is_gain(*row, &net[row])).count();
                let gains_left = gains - lost + rest.iter().filter(|(row, left)| self.is_gain(*row, left)).count();
                if gains_left > 0 && rest.iter().all(|(_, left)| *left >= RBig::ZERO) {
                    net.extend(rest);
                    gains = gains_left;
                } else {
                    needed.push((id, times));
                }
            }
            mix = Mix(needed);
            if mix.0.len() == steps_before {
                return mix;
            }
        }
    }
}

/// The cost and the trades of a [`Solver::supplier`]'s answer; `None` if no supply is the cheapest.
pub(super) fn least(supply: Supply) -> Option<(RBig, Mix)> {
    match supply {
        Supply::Least { cost, mix } => {
            Some((cost, Mix(mix.into_iter().map(|(column, times)| (TradeId(column.0), times)).collect())))
        }
        Supply::Impossible | Supply::Unbounded => None,
    }
}

/// A ratio as answers show it. JSON has no infinity.
pub(super) fn ratio(exact: &RBig) -> f64 {
    exact.to_f64().value().clamp(f64::MIN, f64::MAX)
}
