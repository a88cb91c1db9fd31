//! Each sale with the cheapest way to supply it, when no other sale is made.

use dashu_ratio::RBig;

use super::mix::Mix;
use super::solver::{Solver, least, needs};
use crate::Result;
use crate::economy::model::TradeId;
use crate::lp::{Meter, Program};

pub(super) struct LoneSales {
    supplier: Program,
    /// The sales that may be supplied, each with the least net money that does it. For a sale that cannot gain this
    /// is only a lower bound, which is far quicker to find.
    pub(super) costs: Vec<(TradeId, RBig)>,
    /// False if the time ran out before every sale was priced.
    pub(super) is_complete: bool,
}

impl LoneSales {
    /// Prices the sales among the trades that `is_allowed` accepts.
    pub(super) fn price(solver: &Solver<'_>, is_allowed: impl Fn(TradeId) -> bool) -> Result<Self> {
        let mut supplier = solver.supplier(|id| is_allowed(id) && !solver.is_sale(id))?;
        let sales: Vec<TradeId> = solver.economy.ids().filter(|&id| is_allowed(id) && solver.is_sale(id)).collect();
        let demands: Vec<_> = sales.iter().map(|&sale| needs(solver.goods(sale))).collect();
        solver.meter.check()?;
        let bounds = supplier.lower_bounds(&demands, &solver.meter)?.expect("without a sale, no loop brings money");
        solver.meter.check()?;
        let may_gain: Vec<usize> = (0..sales.len()).filter(|&at| bounds[at] < *solver.money(sales[at])).collect();
        let answers = solver.ask_all(&supplier, may_gain.len(), |supplier, at, meter| {
            meter.attempt(u64::MAX, || {
                Ok(least(supplier.cheapest(&demands[may_gain[at]], meter)?).map(|(cost, _)| cost))
            })
        })?;
        let is_complete = answers.iter().all(Option::is_some);
        let mut costs: Vec<Option<RBig>> = bounds.into_iter().map(Some).collect();
        for (at, cost) in may_gain.into_iter().zip(answers) {
            costs[at] = cost.flatten();
        }
        let costs = sales.into_iter().zip(costs).filter_map(|(sale, cost)| Some((sale, cost?))).collect();
        Ok(Self { supplier, costs, is_complete })
    }

    /// The least net money that supplies a sale, if any does.
    pub(super) fn exact_cost(&mut self, solver: &Solver<'_>, sale: TradeId) -> Result<Option<RBig>> {
        Ok(least(self.supplier.cheapest(&needs(solver.goods(sale)), &solver.meter)?).map(|(cost, _)| cost))
    }

    /// One sale and its cheapest supply.
    pub(super) fn supplied(&mut self, solver: &Solver<'_>, sale: TradeId, meter: &Meter<'_>) -> Result<Option<Mix>> {
        let supply = self.supplier.cheapest(&needs(solver.goods(sale)), meter)?;
        Ok(least(supply).map(|(_, mix)| mix.and_once(sale)))
    }
}
