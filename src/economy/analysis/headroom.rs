//! How near the innocent trades come to an exploit.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use dashu_ratio::RBig;

use super::answer::{Headroom, NearMiss, RankMargin};
use super::culprits::Culprits;
use super::lone_sales::LoneSales;
use super::solver::{Change, Found, MONEY, Solver, change_of, least, ratio};
use super::steps::Round;
use crate::Result;
use crate::economy::assumptions::Assumptions;
use crate::economy::draft::Rank;
use crate::economy::model::TradeId;
use crate::lp::{self, Activity, Decision, Program, Row};

const NEAR_MISSES: usize = 10;

/// The highest productivity that is tried, in percent, where the game sets no limit.
const MOST_PRODUCTIVITY: u32 = 1000;

/// Fills in the figures one by one, so that those before a time limit are kept.
pub(super) fn measure(solver: &Solver<'_>, culprits: &mut Culprits, headroom: &mut Headroom) -> Result<()> {
    let economy = solver.economy;
    if economy.reading.currency.is_some() && solver.counts(MONEY) {
        if let Some(best) = best_multiple(solver, culprits)? {
            headroom.best_multiple = Some(ratio(&best));
            headroom.safe_discount = Some(ratio(&(RBig::ONE - &best)));
            headroom.safe_sell_bonus = (!best.is_zero()).then(|| ratio(&(RBig::ONE / &best - RBig::ONE)));
            headroom.ranks = economy.ranks.iter().map(|rank| rank_margin(rank, &best)).collect();
        }
        headroom.near_misses = near_misses(solver, culprits)?;
    }
    headroom.safe_productivity = safe_productivity(solver, &culprits.innocents())?;
    Ok(())
}

/// One over the least money paid by a mix that receives 1 and loses no good.
fn best_multiple(solver: &Solver<'_>, culprits: &Culprits) -> Result<Option<RBig>> {
    let innocents = culprits.innocents();
    let activity = |&id: &TradeId| {
        let trade = solver.economy.trade(id);
        Activity { cost: trade.paid().clone(), change: with_money(trade.received(), solver.goods(id)) }
    };
    let mut program = Program::new(solver.rows(), innocents.iter().map(activity).collect());
    if let Some((paid, _)) = least(program.cheapest(&[(MONEY, RBig::ONE)], &solver.meter)?) {
        return Ok(Some(RBig::ONE / paid));
    }
    Ok(can_spend(solver, &innocents)?.then_some(RBig::ZERO))
}

/// Whether some mix pays money and loses no other good.
fn can_spend(solver: &Solver<'_>, trades: &[TradeId]) -> Result<bool> {
    let column = |&id: &TradeId| with_money(solver.economy.trade(id).paid(), solver.goods(id));
    let columns: Vec<Change> = trades.iter().map(column).collect();
    let counted: Vec<bool> = (0..solver.rows()).map(|row| row == MONEY.0).collect();
    let columns: Vec<_> = columns.iter().map(Vec::as_slice).collect();
    Ok(matches!(lp::decide(solver.rows(), &columns, &counted, &solver.meter)?, Decision::Loop(_)))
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

/// Bisects over whole percentages, as more productivity never takes a loop away.
fn safe_productivity(solver: &Solver<'_>, innocents: &[TradeId]) -> Result<Option<f64>> {
    let economy = solver.economy;
    let percent = |share: &RBig| u32::try_from((share * RBig::from(100)).floor()).unwrap_or(u32::MAX);
    let limit_of = |&id: &TradeId| {
        let most = economy.trade(id).productivity.as_ref()?.most.as_ref();
        Some(most.map_or(MOST_PRODUCTIVITY, percent))
    };
    let Some(most) = innocents.iter().filter_map(limit_of).max() else { return Ok(None) };
    let mut safe = percent(&economy.assumptions.productivity).min(most);
    let mut too_much = most.saturating_add(1);
    while too_much - safe > 1 {
        let middle = safe + (too_much - safe) / 2;
        match solver.decide_with(innocents, &changes_at_productivity(solver, middle))? {
            Found::Prices(_) => safe = middle,
            Found::Loop(_) => too_much = middle,
        }
    }
    Ok(Some(f64::from(safe) / 100.0))
}

fn changes_at_productivity(solver: &Solver<'_>, percent: u32) -> HashMap<TradeId, Change> {
    let economy = solver.economy;
    let assumptions =
        Assumptions { productivity: RBig::from(percent) / RBig::from(100), ..economy.assumptions.clone() };
    let productive = economy.ids().filter(|&id| economy.trade(id).productivity.is_some());
    productive.filter_map(|id| Some((id, change_of(assumptions.apply(economy.as_written(id))?.change())))).collect()
}
