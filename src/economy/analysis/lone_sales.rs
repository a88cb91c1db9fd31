//! Each sale with the cheapest way to supply it, when no other sale is made.

use dashu_ratio::RBig;

use super::mix::Mix;
use super::solver::{Solver, least, needs};
use crate::Result;
use crate::economy::model::TradeId;
use crate::lp::{Meter, Program};

pub(super) struct LoneSales {
    supplier: Program,
    /// The sales that can be supplied, each with the least net money that does it.
    pub(super) costs: Vec<(TradeId, RBig)>,
    /// False if the time ran out before every sale was priced.
    pub(super) is_complete: bool,
}

impl LoneSales {
    /// Prices the sales among the trades that `is_allowed` accepts.
    pub(super) fn price(solver: &Solver<'_>, is_allowed: impl Fn(TradeId) -> bool) -> Result<Self> {
        let supplier = solver.supplier(|id| is_allowed(id) && !solver.is_sale(id));
        let sales: Vec<TradeId> = solver.economy.ids().filter(|&id| is_allowed(id) && solver.is_sale(id)).collect();
        let goods: Vec<_> = sales.iter().map(|&sale| solver.goods(sale)).collect();
        let answers = solver.ask_all(&supplier, sales.len(), |supplier, at, meter| {
            meter.attempt(u64::MAX, || Ok(least(supplier.cheapest(&needs(goods[at]), meter)?).map(|(cost, _)| cost)))
        })?;
        let is_complete = answers.iter().all(Option::is_some);
        let costs = sales.into_iter().zip(answers).filter_map(|(sale, cost)| Some((sale, cost??))).collect();
        Ok(Self { supplier, costs, is_complete })
    }

    /// One sale and its cheapest supply.
    pub(super) fn supplied(&mut self, solver: &Solver<'_>, sale: TradeId, meter: &Meter<'_>) -> Result<Option<Mix>> {
        let supply = self.supplier.cheapest(&needs(solver.goods(sale)), meter)?;
        Ok(least(supply).map(|(_, mix)| mix.and_once(sale)))
    }
}
