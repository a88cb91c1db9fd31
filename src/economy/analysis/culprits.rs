//! Finds the trades to blame, each with a loop, until the rest are proved to hold none.
//!
//! First come the loops with no sale, then each sale that gains alone, then whatever is left. In the first and the
//! last, trades are ranked, and a culprit is a trade that makes a loop with innocent trades of a lower rank. So the
//! culprits depend on the economy alone, and not on which loop the solver happens to find.

use dashu_ratio::RBig;

use super::lone_sales::LoneSales;
use super::mix::Mix;
use super::solver::{Found, MONEY, Solver, least, needs};
use super::verify;
use crate::Result;
use crate::economy::model::TradeId;
use crate::economy::trade::TradeKind;
use crate::lp::{Activity, ColumnId, Meter};

/// The work allowed, once the time is up, to find the steps of the sales that are known to gain.
const WORK_AFTER_THE_LIMIT: u64 = 50_000_000;

#[derive(Debug, Clone)]
pub(super) struct Blamed {
    pub(super) culprit: TradeId,
    /// A loop with no needless step.
    pub(super) mix: Mix,
    /// For a loop with no sale: what the culprit makes, over the least of that which brings its inputs back.
    pub(super) growth: Option<RBig>,
}

pub(super) struct Culprits {
    pub(super) blamed: Vec<Blamed>,
    /// Prices, by row, at which no other trade gains; `None` if the time ran out.
    pub(super) proof: Option<Vec<RBig>>,
    /// Kept for the headroom, where the search needed them.
    pub(super) lone_sales: Option<LoneSales>,
    /// By trade: whether it is a culprit, or was left out from the start.
    is_aside: Vec<bool>,
}

/// From the least likely to be at fault to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    GroupMember,
    Ordinary,
    FreePurchase,
    Sale,
}

fn rank(solver: &Solver<'_>, id: TradeId) -> (Suspicion, TradeId) {
    let suspicion = match solver.economy.trade(id).kind() {
        _ if solver.is_sale(id) => Suspicion::Sale,
        TradeKind::As => Suspicion::GroupMember,
        TradeKind::Purchase if solver.economy.trade(id).give.is_empty() => Suspicion::FreePurchase,
        _ => Suspicion::Ordinary,
    };
    (suspicion, id)
}

fn most_suspect(solver: &Solver<'_>, mix: &Mix) -> TradeId {
    mix.trades().max_by_key(|&id| rank(solver, id)).expect("a loop has a step")
}

impl Culprits {
    /// Searches all the trades. It is an error if the time runs out before a loop or a proof is known.
    pub(super) fn find(solver: &Solver<'_>) -> Result<Self> {
        Self::find_without(solver, vec![false; solver.economy.trade_count()])
    }

    /// The same, with some trades left out.
    pub(super) fn find_without(solver: &Solver<'_>, is_aside: Vec<bool>) -> Result<Self> {
        let mut culprits = Self { blamed: Vec::new(), proof: None, lone_sales: None, is_aside };
        let first = match solver.decide(&culprits.innocents())? {
            Found::Prices(prices) => return Ok(Self { proof: Some(prices), ..culprits }),
            Found::Loop(mix) => mix,
        };
        culprits.proof = solver.meter.attempt(u64::MAX, || culprits.search(solver))?;
        if culprits.blamed.is_empty() {
            let mix = solver.without_needless_steps(first);
            culprits.blame(solver, most_suspect(solver, &mix), mix);
        }
        Ok(culprits)
    }

    /// An error if the time ran out before all were found.
    pub(super) fn complete(self, solver: &Solver<'_>) -> Result<Self> {
        if self.proof.is_some() { Ok(self) } else { solver.out_of_time() }
    }

    pub(super) fn is_innocent(&self, id: TradeId) -> bool {
        !self.is_aside[id.0]
    }

    pub(super) fn innocents(&self) -> Vec<TradeId> {
        (0..self.is_aside.len()).map(TradeId).filter(|&id| self.is_innocent(id)).collect()
    }

    fn search(&mut self, solver: &Solver<'_>) -> Result<Vec<RBig>> {
        // With no sale, money that is spent never comes back.
        self.blame_loops(solver, |id| solver.money(id).is_zero())?;
        self.measure_growth(solver)?;
        self.blame_lone_sales(solver)?;
        let joint_from = self.blamed.len();
        let proof = match self.blame_loops(solver, |_| true)? {
            Some(proof) => proof,
            None => self.blame_loops(solver, |_| true)?.ok_or_else(|| verify::failed("a loop has no culprit"))?,
        };
        self.supply_at_best(solver, joint_from)?;
        Ok(proof)
    }

    fn blame(&mut self, solver: &Solver<'_>, culprit: TradeId, mix: Mix) {
        self.is_aside[culprit.0] = true;
        self.blamed.push(Blamed { culprit, mix: solver.without_needless_steps(mix), growth: None });
    }

    /// Blames trades until those that `is_suspect` accepts hold no loop. If they held none, returns the prices that
    /// prove it.
    fn blame_loops(&mut self, solver: &Solver<'_>, is_suspect: impl Fn(TradeId) -> bool) -> Result<Option<Vec<RBig>>> {
        let mut suspects = Vec::new();
        for (done, id) in self.innocents().into_iter().filter(|&id| is_suspect(id)).enumerate() {
            solver.meter.check_at(done)?;
            let alone = || Mix::default().and_once(id);
            if solver.change(id).iter().all(|(_, amount)| *amount > RBig::ZERO) && solver.is_loop(&alone()) {
                self.blame(solver, id, alone());
            } else {
                suspects.push(id);
            }
        }
        suspects.sort_by_cached_key(|&id| rank(solver, id));
        if let Found::Prices(prices) = solver.decide(&suspects)? {
            return Ok(Some(prices));
        }
        let from = self.blamed.len();
        for tangle in solver.tangles(&suspects)? {
            self.blame_within(solver, tangle)?;
        }
        self.blamed[from..].sort_by_cached_key(|blamed| rank(solver, blamed.culprit));
        Ok(None)
    }

    /// The same for one group of trades, which are in the order of their ranks.
    fn blame_within(&mut self, solver: &Solver<'_>, mut suspects: Vec<TradeId>) -> Result<()> {
        // Loops whose top trade is not yet known to be the culprit. Each lies wholly below the top of the one before.
        let mut pending: Vec<(TradeId, Mix)> = Vec::new();
        loop {
            let below = |top: TradeId| suspects.partition_point(|&id| rank(solver, id) < rank(solver, top));
            let end = pending.last().map_or(suspects.len(), |&(top, _)| below(top));
            if let Some(mix) = solver.loop_among(&suspects[..end])? {
                pending.push((most_suspect(solver, &mix), mix));
                continue;
            }
            let Some((culprit, mix)) = pending.pop() else { return Ok(()) };
            suspects.remove(end);
            pending.retain(|(_, other)| other.trades().all(|id| id != culprit));
            self.blame(solver, culprit, mix);
        }
    }

    /// Gives each culprit so far the loop that uses the least of its products to bring its inputs back.
    fn measure_growth(&mut self, solver: &Solver<'_>) -> Result<()> {
        if self.blamed.is_empty() {
            return Ok(());
        }
        let side = |id: TradeId, is_product: bool| -> Vec<_> {
            solver.change(id).iter().filter(|(_, amount)| (*amount > RBig::ZERO) == is_product).cloned().collect()
        };
        // A culprit's column stands for its products alone, and is the only thing that costs.
        let activity = |id: TradeId| {
            if self.is_innocent(id) {
                Activity { cost: RBig::ZERO, change: solver.goods(id).to_vec() }
            } else {
                Activity { cost: RBig::ONE, change: side(id, true) }
            }
        };
        let mut program = solver.program(solver.economy.ids().map(activity))?;
        for id in solver.economy.ids().filter(|&id| !self.is_innocent(id) || !solver.money(id).is_zero()) {
            program.set_enabled(ColumnId(id.0), false);
        }
        for blamed in &mut self.blamed {
            let (culprit, inputs) = (blamed.culprit, needs(&side(blamed.culprit, false)));
            if inputs.is_empty() {
                let trade = solver.economy.trade(culprit);
                let growths = trade.give.iter().map(|(good, given)| trade.get.amount(good) / given);
                blamed.growth = growths.max().filter(|growth| *growth > RBig::ONE);
                continue;
            }
            program.set_enabled(ColumnId(culprit.0), true);
            let supply = least(program.cheapest(&inputs, &solver.meter)?);
            program.set_enabled(ColumnId(culprit.0), false);
            let Some((share, mut mix)) = supply.filter(|(share, _)| !share.is_zero()) else { continue };
            mix.0.retain(|&(id, _)| id != culprit);
            blamed.growth = Some(RBig::ONE / share);
            blamed.prefer(solver, mix.and_once(culprit));
        }
        Ok(())
    }

    fn blame_lone_sales(&mut self, solver: &Solver<'_>) -> Result<()> {
        if !solver.counts(MONEY) {
            return Ok(());
        }
        let mut sales = LoneSales::price(solver, |id| self.is_innocent(id))?;
        let gaining = sales.costs.iter().filter(|(sale, cost)| cost < solver.money(*sale));
        let gaining: Vec<TradeId> = gaining.map(|&(sale, _)| sale).collect();
        let overtime = Meter::of_work(solver.control, WORK_AFTER_THE_LIMIT);
        let meter = if sales.is_complete { &solver.meter } else { &overtime };
        for sale in gaining {
            if let Some(mix) = sales.supplied(solver, sale, meter)? {
                self.blame(solver, sale, mix);
            }
        }
        if !sales.is_complete {
            return solver.out_of_time();
        }
        self.lone_sales = Some(sales);
        Ok(())
    }

    /// Gives each culprit from this position on its most gainful loop, with the help of any innocent sale.
    fn supply_at_best(&mut self, solver: &Solver<'_>, from: usize) -> Result<()> {
        if self.blamed.len() == from {
            return Ok(());
        }
        let mut supplier = solver.supplier(|id| self.is_innocent(id))?;
        for blamed in &mut self.blamed[from..] {
            let supply = least(supplier.cheapest(&needs(solver.goods(blamed.culprit)), &solver.meter)?);
            if let Some((_, mix)) = supply {
                blamed.prefer(solver, mix.and_once(blamed.culprit));
            }
        }
        Ok(())
    }
}

impl Blamed {
    /// Takes this mix for its loop, if it is one: it may gain nothing that counts.
    fn prefer(&mut self, solver: &Solver<'_>, mix: Mix) {
        if solver.is_loop(&mix) {
            self.mix = solver.without_needless_steps(mix);
        }
    }
}
