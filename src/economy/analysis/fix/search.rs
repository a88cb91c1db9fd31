//! Finds new prices that end every profit, none of which could be a step nearer its old value.
//!
//! Prices are taken out until the rest hold no loop. Each is then put back at the nearest value that makes none with
//! those before it. Later ones only add trades, so no earlier one could have been nearer.

use std::collections::HashMap;

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::Side;
use super::prices::{Price, repriced};
use crate::Result;
use crate::economy::analysis::culprits::{Blamed, Culprits};
use crate::economy::analysis::solver::{Change, MONEY, Solver, change_of, least, needs, split_money};
use crate::economy::analysis::verify;
use crate::economy::model::TradeId;
use crate::lp::{ColumnId, Program};

/// A buying price that still gains after this many doublings is not what its loop rests on.
const MOST_DOUBLINGS: usize = 128;

pub(super) struct Mended {
    /// Positions among the prices, each with its new value.
    pub(super) values: Vec<(usize, RBig)>,
    /// The loops that no price mends.
    pub(super) unfixed: Vec<Blamed>,
    /// The trades that are proved to hold no loop at the new prices, and those of them that changed.
    pub(super) clean: Vec<TradeId>,
    pub(super) altered: HashMap<TradeId, Change>,
}

/// How to judge a price at which a loop breaks even in money: it is an exploit still if it leaves goods over.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ties {
    /// By the one cheapest supply at hand, which is quick and nearly always right.
    ByOneSupply,
    /// By a search of the whole economy.
    ByProof,
}

pub(super) fn mend(solver: &Solver<'_>, prices: &[Price<'_>], side: Side) -> Result<Mended> {
    let taken_out = TakenOut::until_clean(solver, prices)?;
    for ties in [Ties::ByOneSupply, Ties::ByProof] {
        let mended = Mender::new(solver, &taken_out, ties)?.put_back(prices, &taken_out, side)?;
        if solver.loop_with(&mended.clean, &mended.altered)?.is_none() {
            return Ok(mended);
        }
    }
    Err(verify::failed("the new prices leave a loop"))
}

struct TakenOut {
    /// Positions among the prices, each with a loop that it is to end.
    prices: Vec<(usize, Blamed)>,
    unfixed: Vec<Blamed>,
    /// By trade.
    is_aside: Vec<bool>,
}

impl TakenOut {
    fn until_clean(solver: &Solver<'_>, prices: &[Price<'_>]) -> Result<Self> {
        let price_of: HashMap<TradeId, usize> =
            prices.iter().enumerate().flat_map(|(at, price)| price.trades.iter().map(move |&id| (id, at))).collect();
        let is_aside = vec![false; solver.economy.trade_count()];
        let mut out = Self { prices: Vec::new(), unfixed: Vec::new(), is_aside };
        loop {
            let culprits = Culprits::find_without(solver, out.is_aside.clone())?.complete(solver)?;
            if culprits.blamed.is_empty() {
                return Ok(out);
            }
            for blamed in culprits.blamed {
                if blamed.mix.trades().any(|id| out.is_aside[id.0]) {
                    continue;
                }
                // The culprit's own price if it has one, else the one at which the most money changes hands.
                let weight = |(id, times): &&(TradeId, RBig)| {
                    let trade = solver.economy.trade(*id);
                    (*id == blamed.culprit, (trade.paid() + trade.received()) * times)
                };
                let priced = blamed.mix.0.iter().filter(|(id, _)| price_of.contains_key(id)).max_by_key(weight);
                if let Some(at) = priced.map(|(id, _)| price_of[id]) {
                    for id in &prices[at].trades {
                        out.is_aside[id.0] = true;
                    }
                    out.prices.push((at, blamed));
                } else {
                    out.is_aside[blamed.culprit.0] = true;
                    out.unfixed.push(blamed);
                }
            }
        }
    }
}

struct Mender<'a> {
    solver: &'a Solver<'a>,
    supplier: Program,
    ties: Ties,
    mended: Mended,
}

impl<'a> Mender<'a> {
    fn new(solver: &'a Solver<'a>, taken_out: &TakenOut, ties: Ties) -> Result<Self> {
        let is_clean = |id: TradeId| !taken_out.is_aside[id.0];
        let mended = Mended {
            values: Vec::new(),
            unfixed: taken_out.unfixed.clone(),
            clean: solver.economy.ids().filter(|&id| is_clean(id)).collect(),
            altered: HashMap::new(),
        };
        Ok(Self { solver, supplier: solver.supplier(is_clean)?, ties, mended })
    }

    fn put_back(mut self, prices: &[Price<'_>], taken_out: &TakenOut, side: Side) -> Result<Mended> {
        for (at, blamed) in &taken_out.prices {
            let price = &prices[*at];
            let Some(value) = self.nearest_safe_value(price, side)? else {
                self.mended.unfixed.push(blamed.clone());
                continue;
            };
            for &id in &price.trades {
                self.admit(id, self.change_at(id, &value));
            }
            if value != price.written.value {
                self.mended.values.push((*at, value));
            }
        }
        Ok(self.mended)
    }

    /// Bisects over whole numbers of steps.
    fn nearest_safe_value(&mut self, price: &Price<'_>, side: Side) -> Result<Option<RBig>> {
        let (old, step) = (&price.written.value, price.step());
        if self.is_safe(price, old)? {
            return Ok(Some(old.clone()));
        }
        let (mut gaining, candidates): (IBig, Vec<IBig>) = match side {
            Side::Sell => ((old / &step).ceil(), vec![IBig::ZERO]),
            Side::Buy => {
                let steps = (old / &step).floor();
                (steps.clone(), (0..MOST_DOUBLINGS).map(|doublings| (&steps + IBig::ONE) << doublings).collect())
            }
        };
        for mut safe in candidates {
            if !self.is_safe(price, &(&step * &safe))? {
                continue;
            }
            loop {
                let middle: IBig = (&safe + &gaining) / 2;
                if middle == safe || middle == gaining {
                    return Ok(Some(step * safe));
                }
                if self.is_safe(price, &(&step * &middle))? {
                    safe = middle;
                } else {
                    gaining = middle;
                }
            }
        }
        Ok(None)
    }

    /// Whether the trades of a price make no loop at this value, with each other or with those that are in already.
    fn is_safe(&mut self, price: &Price<'_>, value: &RBig) -> Result<bool> {
        let admitted_before = self.mended.clean.len();
        let mut is_safe = true;
        for (position, &id) in price.trades.iter().enumerate() {
            let change = self.change_at(id, value);
            is_safe = !self.makes_a_loop(id, &change)?;
            if !is_safe || position + 1 == price.trades.len() {
                break;
            }
            self.admit(id, change);
        }
        for id in self.mended.clean.split_off(admitted_before) {
            self.supplier.set_enabled(ColumnId(id.0), false);
        }
        Ok(is_safe)
    }

    fn makes_a_loop(&mut self, id: TradeId, change: &Change) -> Result<bool> {
        let (money, goods) = split_money(change);
        let Some((cost, supply)) = least(self.supplier.cheapest(&needs(goods), &self.solver.meter)?) else {
            return Ok(false);
        };
        if *money != cost {
            return Ok(*money > cost);
        }
        if self.ties == Ties::ByProof {
            self.mended.altered.insert(id, change.clone());
            let trades = [&self.mended.clean[..], &[id]].concat();
            return Ok(self.solver.loop_with(&trades, &self.mended.altered)?.is_some());
        }
        let mut net = self.solver.net(&supply);
        for (row, amount) in goods {
            *net.entry(*row).or_default() += amount;
        }
        Ok(net.iter().any(|(&row, amount)| row != MONEY && self.solver.is_gain(row, amount)))
    }

    fn change_at(&self, id: TradeId, value: &RBig) -> Change {
        let economy = self.solver.economy;
        let written = repriced(economy.as_written(id), value);
        change_of(economy.assumptions.apply(&written).unwrap_or(written).change())
    }

    fn admit(&mut self, id: TradeId, change: Change) {
        let (money, goods) = split_money(&change);
        // Under rounding, a new price can make another size of order the best, and the column keeps the old size.
        let size = goods.first().zip(self.solver.goods(id).first()).map_or(RBig::ONE, |(new, old)| &new.1 / &old.1);
        self.supplier.set_cost(ColumnId(id.0), -money / size);
        self.supplier.set_enabled(ColumnId(id.0), true);
        self.mended.clean.push(id);
        self.mended.altered.insert(id, change);
    }
}
