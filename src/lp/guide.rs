//! A floating-point guess at where the exact method should start. Nothing rests on it being right.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution, Variable};

use super::cheapest::rounded;
use super::{Column, Meter};
use crate::Result;

/// A basis to start from: these columns in, and as many of these rows out as they allow.
#[derive(Default)]
pub(super) struct Guess {
    pub(super) columns: Vec<usize>,
    pub(super) rows: Vec<bool>,
}

/// The columns that break even at the least prices, or, if there seem to be no prices, those of a mix.
pub(super) fn guess(columns: &[Column], kept: &[usize], floors: &[u64], meter: &Meter<'_>) -> Result<Guess> {
    meter.spend(floors.len() * kept.len())?;
    let scaled = |&column: &usize| {
        let entries = rounded(&columns[column]);
        let largest = entries.iter().fold(1.0, |largest, (_, entry)| entry.abs().max(largest));
        entries.into_iter().map(|(row, entry)| (row, entry / largest)).collect::<Vec<_>>()
    };
    let scaled: Vec<_> = kept.iter().map(scaled).collect();
    let floor = |row: usize| dashu_int::UBig::from(floors[row]).to_f64().value();

    let mut prices = Problem::new(OptimizationDirection::Minimize);
    let price: Vec<_> = (0..floors.len()).map(|row| prices.add_var(1.0, (floor(row), f64::INFINITY))).collect();
    let no_gain = |column: &Vec<(usize, f64)>| {
        let terms: Vec<_> = column.iter().map(|&(row, entry)| (price[row], entry)).collect();
        prices.add_constraint(terms, ComparisonOp::Le, 0.0)
    };
    let no_gain: Vec<_> = scaled.iter().map(no_gain).collect();
    if let Some(found) = solved(prices, meter) {
        let binding = kept.iter().zip(no_gain).filter(|&(_, rule)| found.dual(rule).is_some_and(|dual| dual != 0.0));
        let rows = (0..floors.len()).map(|row| found.var_value(price[row]) > floor(row) * (1.0 + 1e-9)).collect();
        return Ok(Guess { columns: binding.map(|(&column, _)| column).collect(), rows });
    }

    let mut mix = Problem::new(OptimizationDirection::Maximize);
    let (mut net, mut weights) = (vec![Vec::new(); floors.len()], Vec::new());
    for column in &scaled {
        let weight = mix.add_var(column.iter().map(|&(row, entry)| entry * floor(row)).sum(), (0.0, f64::INFINITY));
        for &(row, entry) in column {
            net[row].push((weight, entry));
        }
        weights.push((weight, 1.0));
    }
    for terms in &net {
        mix.add_constraint(terms.clone(), ComparisonOp::Ge, 0.0);
    }
    mix.add_constraint(weights.clone(), ComparisonOp::Le, 1e6);
    let Some(found) = solved(mix, meter) else { return Ok(Guess::default()) };
    let used = kept.iter().zip(weights).filter(|(_, (weight, _))| found.var_value(*weight) > 0.0);
    let is_used_up = |terms: &Vec<(Variable, f64)>| {
        let flows = || terms.iter().map(|&(weight, entry)| found.var_value(weight) * entry);
        flows().sum::<f64>() <= 1e-9 * flows().map(f64::abs).sum::<f64>()
    };
    Ok(Guess { columns: used.map(|(&column, _)| column).collect(), rows: net.iter().map(is_used_up).collect() })
}

fn solved(mut problem: Problem, meter: &Meter<'_>) -> Option<Solution> {
    if let Some(left) = meter.time_left() {
        problem.set_time_limit(left);
    }
    problem.solve().ok()?.into_solution().ok()
}
