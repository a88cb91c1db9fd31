//! Rings of recipes that multiply a good at the cost only of things that nothing makes or sells.
//!
//! Such a ring is no loop in the files, but it is one in the game if those things lie about, as rubble or water do.

use std::collections::{BTreeSet, HashMap};

use dashu_ratio::RBig;

use super::mix::Mix;
use super::solver::{Change, Solver, row};
use crate::economy::model::TradeId;
use crate::input::names;
use crate::{Diagnostic, Result};

const MOST_NOTES: usize = 5;

/// Adds a note for each of the first few such rings among trades that hold no loop.
pub(super) fn note(solver: &Solver<'_>, innocents: &[TradeId], notes: &mut Vec<Diagnostic>) -> Result<()> {
    let economy = solver.economy;
    solver.meter.check()?;
    let mut is_made = vec![false; solver.rows()];
    for (row, _) in economy.ids().flat_map(|id| solver.change(id)).filter(|(_, amount)| *amount > RBig::ZERO) {
        is_made[row.0] = true;
    }
    // A recipe that takes only raw things, or those and fuel, would be a gift and not part of a ring.
    let groups = economy.groups();
    let takes_a_product = |id: TradeId| {
        let inputs = || economy.trade(id).give.goods();
        inputs().all(|good| is_made[good.index()])
            || inputs().any(|good| is_made[good.index()] && !groups.contains(&good))
    };
    solver.meter.check()?;
    let mut recipes: Vec<TradeId> =
        innocents.iter().copied().filter(|&id| solver.money(id).is_zero() && takes_a_product(id)).collect();
    solver.meter.check()?;
    let without_raw_things = |&id: &TradeId| {
        let rest: Change = solver.change(id).iter().filter(|(row, _)| is_made[row.0]).cloned().collect();
        (rest.len() < solver.change(id).len()).then_some((id, rest))
    };
    let cheaper: HashMap<TradeId, Change> = recipes.iter().filter_map(without_raw_things).collect();
    for _ in 0..MOST_NOTES.min(cheaper.len()) {
        let Some(ring) = solver.loop_with(&recipes, &cheaper)? else { break };
        let Some(needs_raw_things) = ring.trades().filter(|id| cheaper.contains_key(id)).max() else { break };
        notes.push(describe(solver, &ring, needs_raw_things));
        recipes.retain(|&id| id != needs_raw_things);
    }
    Ok(())
}

fn describe(solver: &Solver<'_>, ring: &Mix, blamed: TradeId) -> Diagnostic {
    let (economy, net) = (solver.economy, solver.net(ring));
    let trades = || ring.trades().map(|id| economy.trade(id));
    let goods: BTreeSet<_> = trades().flat_map(|trade| trade.give.goods().chain(trade.get.goods())).collect();
    let names_where = |is_wanted: fn(&RBig) -> bool| -> Vec<String> {
        let wanted = goods.iter().filter(|&&good| net.get(&row(good)).is_some_and(is_wanted));
        wanted.map(|&good| economy.goods.name(good).to_owned()).collect()
    };
    let (raw, multiplied) = (names_where(|net| *net < RBig::ZERO), names_where(|net| *net > RBig::ZERO));
    let message = format!(
        "were {} free, {} would multiply, through {}",
        names::listed(raw.iter().cloned()),
        names::listed(multiplied.into_iter()),
        names::listed(trades().map(|trade| trade.key.clone())),
    );
    let hint = "if players get that for next to nothing, say so with --free GOOD";
    Diagnostic::note("almost-free", message)
        .with_hint(hint)
        .about(raw.join(", "))
        .at(economy.trade(blamed).written.clone())
}
