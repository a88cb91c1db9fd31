//! `items`: what each good costs and is worth.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use serde::Serialize;

use super::culprits::Culprits;
use super::solver::{Solver, least, ratio, row};
use super::steps::{Round, Step};
use crate::economy::bag::Bag;
use crate::economy::goods::GoodId;
use crate::economy::model::{Economy, Reading};
use crate::lp::{Meter, Program};
use crate::{Control, Exact, Result};

/// Goods with their values, once the culprits of exploits are set aside.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Items {
    /// In the order of their names.
    pub items: Vec<Item>,
    /// The keys of the culprits, which play no part in the values.
    pub culprits: Vec<String>,
    /// What was read, doubted and assumed.
    #[serde(flatten)]
    pub reading: Reading,
}

/// One good, in money for one unit. One price at a time, players may be paid anything under the cost, or charged
/// anything over the worth.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// Its name.
    pub good: String,
    /// The least net money that gets one; none if nothing does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// The most net money that one brings.
    pub worth: f64,
    /// The lowest price at which a shop sells it alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buy: Option<f64>,
    /// The highest price that a shop pays for it alone, a culprit's included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sell: Option<f64>,
    /// Whether it stands for any of several goods, as a tag or fuel does.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_group: bool,
    /// From [`Economy::item`]: how to get it for its cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_route: Option<Route>,
    /// From [`Economy::item`]: how to turn it into its worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worth_route: Option<Route>,
}

/// Steps that get a good, or that turn it into money.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// How many of the good the steps are for.
    pub units: Exact,
    /// In an order that can be played.
    pub steps: Vec<Step>,
}

#[derive(Default)]
struct Listed {
    buy: Option<RBig>,
    sell: Option<RBig>,
}

impl Economy {
    /// Values every good that a trade changes.
    ///
    /// # Errors
    /// If there is no currency, the time limit (60 s by default) passes, or the caller cancels.
    pub fn items(&self, control: &Control) -> Result<Items> {
        self.value(self.listed_prices(), control).map(|(items, ..)| items)
    }

    /// Values one good, named in any spelling, and gives both its routes.
    ///
    /// # Errors
    /// As [`Economy::items`], and if there is no such good.
    pub fn item(&self, name: &str, control: &Control) -> Result<Items> {
        let good = self.goods.find(name)?;
        let listed = self.listed_prices().remove(&good).unwrap_or_default();
        let (mut items, solver, mut supplier) = self.value([(good, listed)].into(), control)?;
        for item in &mut items.items {
            item.cost_route = route(&solver, &mut supplier, good, RBig::ONE)?;
            item.worth_route = route(&solver, &mut supplier, good, RBig::NEG_ONE)?;
        }
        Ok(items)
    }

    fn value<'a>(
        &'a self,
        goods: BTreeMap<GoodId, Listed>,
        control: &'a Control,
    ) -> Result<(Items, Solver<'a>, Program)> {
        self.require_prices()?;
        let solver = Solver::new(self, control)?.counting_money();
        let culprits = Culprits::find(&solver)?.complete(&solver)?;
        let supplier = solver.supplier(|id| culprits.is_innocent(id))?;
        let (goods, groups) = (Vec::from_iter(goods), self.groups());
        // All the costs and then all the worths, as questions of a kind have answers alike.
        let ask = |demand: RBig| {
            solver
                .ask_all(&supplier, goods.len(), |supplier, at, meter| net_cost(supplier, goods[at].0, &demand, meter))
        };
        let (costs, losses) = (ask(RBig::ONE)?, ask(RBig::NEG_ONE)?);
        let item = |(at, (good, listed)): (usize, &(GoodId, Listed))| Item {
            good: self.goods.name(*good).to_owned(),
            cost: costs[at].as_ref().map(ratio),
            worth: losses[at].as_ref().map_or(0.0, |loss| ratio(&-loss)),
            buy: listed.buy.as_ref().map(ratio),
            sell: listed.sell.as_ref().map(ratio),
            is_group: groups.contains(good),
            cost_route: None,
            worth_route: None,
        };
        let mut items: Vec<Item> = goods.iter().enumerate().map(item).collect();
        items.sort_by_cached_key(|item| item.good.to_lowercase());
        let culprits = culprits.blamed.iter().map(|blamed| self.trade(blamed.culprit).key.clone()).collect();
        Ok((Items { items, culprits, reading: self.reading.clone() }, solver, supplier))
    }

    /// Every good that a trade changes, with its best prices among the trades of that good for money alone.
    fn listed_prices(&self) -> BTreeMap<GoodId, Listed> {
        let mut listed = BTreeMap::<GoodId, Listed>::new();
        for trade in &self.trades {
            for good in trade.change().goods() {
                listed.entry(good).or_default();
            }
            if let Some((good, price)) = unit_price(&trade.get, &trade.give) {
                let lowest = &mut listed.entry(good).or_default().buy;
                *lowest = lowest.take().into_iter().chain([price]).min();
            }
            if let Some((good, price)) = unit_price(&trade.give, &trade.get) {
                let highest = &mut listed.entry(good).or_default().sell;
                *highest = highest.take().max(Some(price));
            }
        }
        listed
    }
}

/// The good and its price each, if `wares` is one good and `payment` is money alone.
fn unit_price(wares: &Bag, payment: &Bag) -> Option<(GoodId, RBig)> {
    let (good, amount) = wares.iter().next().filter(|&(good, _)| good != GoodId::MONEY && wares.goods().len() == 1)?;
    payment.goods().all(|good| good == GoodId::MONEY).then(|| (good, payment.amount(GoodId::MONEY) / amount))
}

/// The least net money that leaves this much more of a good; a negative demand is a good in hand.
fn net_cost(supplier: &mut Program, good: GoodId, demand: &RBig, meter: &Meter<'_>) -> Result<Option<RBig>> {
    if good == GoodId::MONEY {
        return Ok(Some(demand.clone()));
    }
    Ok(least(supplier.cheapest(&[(row(good), demand.clone())], meter)?).map(|(cost, _)| cost))
}

fn route(solver: &Solver<'_>, supplier: &mut Program, good: GoodId, demand: RBig) -> Result<Option<Route>> {
    let Some((_, mix)) = least(supplier.cheapest(&[(row(good), demand)], &solver.meter)?) else { return Ok(None) };
    if mix.0.is_empty() {
        return Ok(None);
    }
    let steps = Round::new(solver.economy, &mix, None).steps(solver.economy);
    Ok(Some(Route { units: Exact(mix.whole_factor()), steps }))
}
