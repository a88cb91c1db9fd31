//! How far an assumption can go before the innocent trades hold a loop.

use std::collections::HashMap;

use dashu_ratio::RBig;

use super::solver::{Solver, change_of};
use crate::Result;
use crate::economy::assumptions::Assumptions;
use crate::economy::model::TradeId;
use crate::economy::trade::TradeKind;

/// The highest productivity that is tried, in percent, where the game sets no limit.
const MOST_PRODUCTIVITY: u32 = 1000;

pub(super) struct Margins<'a> {
    pub(super) solver: &'a Solver<'a>,
    pub(super) innocents: Vec<TradeId>,
}

impl Margins<'_> {
    /// The discount or bonus that the best multiple allows, or a lower one, to a thousandth, where prices that are
    /// rounded or are not in money gain sooner. `assume` adds a share to the assumptions in force.
    pub(super) fn confirmed(&self, share: RBig, assume: fn(&Assumptions, &RBig) -> Assumptions) -> Result<RBig> {
        let assumptions = &self.solver.economy.assumptions;
        let just_under = &share * (RBig::ONE - RBig::ONE / RBig::from(1_000_000_000));
        if !self.has_odd_prices() || self.is_clean(&assume(assumptions, &just_under))? {
            return Ok(share);
        }
        let in_steps = |thousandths: u32| RBig::from(thousandths) / RBig::from(1000);
        let too_much = u32::try_from((share * RBig::from(1000)).ceil()).unwrap_or(u32::MAX);
        self.highest_clean(0, too_much, |thousandths| assume(assumptions, &in_steps(thousandths))).map(in_steps)
    }

    fn has_odd_prices(&self) -> bool {
        let economy = self.solver.economy;
        let is_odd = |&id: &TradeId| {
            let trade = economy.as_written(id);
            let is_barter = match trade.kind() {
                TradeKind::Purchase => trade.paid().is_zero(),
                TradeKind::Sale => trade.received().is_zero(),
                TradeKind::Recipe | TradeKind::As => false,
            };
            is_barter || trade.rounding.is_some()
        };
        economy.assumptions.round.is_some() || self.innocents.iter().any(is_odd)
    }

    /// The most productivity, to a percentage point; `None` if no recipe allows any.
    pub(super) fn productivity(&self) -> Result<Option<f64>> {
        let economy = self.solver.economy;
        let percent = |share: &RBig| u32::try_from((share * RBig::from(100)).floor()).unwrap_or(u32::MAX);
        let limit_of = |&id: &TradeId| {
            let most = economy.trade(id).productivity.as_ref()?.most.as_ref();
            Some(most.map_or(MOST_PRODUCTIVITY, percent))
        };
        let Some(most) = self.innocents.iter().filter_map(limit_of).max() else { return Ok(None) };
        let assume = |percent: u32| Assumptions {
            productivity: RBig::from(percent) / RBig::from(100),
            ..economy.assumptions.clone()
        };
        let in_force = percent(&economy.assumptions.productivity).min(most);
        Ok(Some(f64::from(self.highest_clean(in_force, most.saturating_add(1), assume)?) / 100.0))
    }

    /// Bisects, as more of an assumption never takes a loop away.
    fn highest_clean(&self, mut clean: u32, mut too_much: u32, assume: impl Fn(u32) -> Assumptions) -> Result<u32> {
        while too_much - clean > 1 {
            let middle = clean + (too_much - clean) / 2;
            if self.is_clean(&assume(middle))? {
                clean = middle;
            } else {
                too_much = middle;
            }
        }
        Ok(clean)
    }

    fn is_clean(&self, assumptions: &Assumptions) -> Result<bool> {
        let mut altered = HashMap::new();
        for (done, &id) in self.innocents.iter().enumerate() {
            self.solver.meter.check_at(done)?;
            let assumed = assumptions.apply(self.solver.economy.as_written(id));
            altered.extend(assumed.map(|trade| (id, change_of(trade.change()))));
        }
        Ok(self.solver.loop_with(&self.innocents, &altered)?.is_none())
    }
}
