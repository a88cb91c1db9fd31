//! How near the innocent trades come to an exploit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_ratio::RBig;

use super::answer::{Headroom, NearMiss, RankMargin};
use super::culprits::Culprits;
use super::lone_sales::LoneSales;
use super::margins::Margins;
use super::solver::{Change, MONEY, Solver, least, ratio};
use super::steps::Round;
use crate::Result;
use crate::economy::assumptions::Assumptions;
use crate::economy::draft::Rank;
use crate::economy::model::TradeId;
use crate::lp::{self, Activity, Row};

const NEAR_MISSES: usize = 10;

/// Fills in the figures one by one, so that those before a time limit are kept.
pub(super) fn measure(solver: &Solver<'_>, culprits: &mut Culprits, headroom: &mut Headroom) -> Result<()> {
    let economy = solver.economy;
    let margins = Margins { solver, innocents: culprits.innocents() };
    if economy.reading.currency.is_some() && solver.counts(MONEY) {
        if let Some(best) = best_multiple(solver, &margins.innocents)? {
            headroom.best_multiple = Some(ratio(&best));
            let discount = margins.confirmed(RBig::ONE - &best, Assumptions::with_further_discount)?;
            headroom.safe_discount = Some(ratio(&discount));
            if !best.is_zero() {
                let bonus = margins.confirmed(RBig::ONE / &best - RBig::ONE, Assumptions::with_further_bonus)?;
                headroom.safe_sell_bonus = Some(ratio(&bonus));
            }
            headroom.ranks = economy.ranks.iter().map(|rank| rank_margin(rank, &best)).collect();
        }
        headroom.near_misses = near_misses(solver, culprits)?;
    }
    headroom.safe_productivity = margins.productivity()?;
    Ok(())
}

/// One over the least money paid by a mix that receives 1 and loses no good.
fn best_multiple(solver: &Solver<'_>, innocents: &[TradeId]) -> Result<Option<RBig>> {
    let activity = |&id: &TradeId| {
        let trade = solver.economy.trade(id);
        Activity { cost: trade.paid().clone(), change: with_money(trade.received(), solver.goods(id)) }
    };
    let mut program = solver.program(innocents.iter().map(activity))?;
    if let Some((paid, _)) = least(program.cheapest(&[(MONEY, RBig::ONE)], &solver.meter)?) {
        return Ok(Some(RBig::ONE / paid));
    }
    Ok(can_spend(solver, innocents)?.then_some(RBig::ZERO))
}

/// Whether some mix pays money and loses no other good.
fn can_spend(solver: &Solver<'_>, trades: &[TradeId]) -> Result<bool> {
    let column = |&id: &TradeId| with_money(solver.economy.trade(id).paid(), solver.goods(id));
    let columns: Vec<Change> = trades.iter().map(column).collect();
    let counted: Vec<bool> = (0..solver.rows()).map(|row| row == MONEY.0).collect();
    let columns: Vec<_> = columns.iter().map(Vec::as_slice).collect();
    Ok(lp::find_loop(&columns, &counted, &solver.meter)?.is_some())
}

fn with_money(money: &RBig, goods: &[(Row, RBig)]) -> Change {
    (!money.is_zero()).then(|| (MONEY, money.clone())).into_iter().chain(goods.iter().cloned()).collect()
}

fn rank_margin(rank: &Rank, best_multiple: &RBig) -> RankMargin {
    RankMargin {
        name: rank.name.clone(),
        buying: ratio(&rank.buying),
        selling: ratio(&rank.selling),
        is_safe: !rank.buying.is_zero() && best_multiple * &rank.selling <= rank.buying,
        written: rank.written.clone(),
    }
}

fn near_misses(solver: &Solver<'_>, culprits: &mut Culprits) -> Result<Vec<NearMiss>> {
    let economy = solver.economy;
    let mut sales = match culprits.lone_sales.take() {
        Some(sales) => sales,
        None => LoneSales::price(solver, |id| culprits.is_innocent(id))?,
    };
    if !sales.is_complete {
        return solver.out_of_time();
    }
    let multiple = |sale: TradeId, cost: &RBig| economy.trade(sale).received() / (cost + economy.trade(sale).paid());
    let innocent = sales.costs.iter().filter(|&&(sale, _)| culprits.is_innocent(sale));
    let mut closest: BinaryHeap<_> = innocent.map(|(sale, cost)| (multiple(*sale, cost), Reverse(*sale))).collect();
    solver.meter.check()?;
    let mut misses = Vec::new();
    while misses.len() < NEAR_MISSES
        && let Some((at_most, Reverse(sale))) = closest.pop()
    {
        let Some(cost) = sales.exact_cost(solver, sale)? else { continue };
        let multiple = multiple(sale, &cost);
        if multiple < at_most {
            closest.push((multiple, Reverse(sale)));
            continue;
        }
        let Some(mix) = sales.supplied(solver, sale, &solver.meter)? else { continue };
        let (trade, steps) = (economy.trade(sale), Round::new(economy, &mix, Some(sale)).steps(economy));
        misses.push(NearMiss {
            key: trade.key.clone(),
            written: trade.written.clone(),
            multiple: ratio(&multiple),
            steps,
        });
    }
    Ok(misses)
}
