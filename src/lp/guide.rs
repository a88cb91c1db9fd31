//! Lets floating point find the basis where exact pivots would be slow. Every answer is the exact method's.

use super::Meter;
use super::fraction::Fraction;
use super::number::Number;
use super::simplex::{End, Simplex};
use super::sparse::Vector;
use crate::Result;

/// The work that exact pivots may take, for each entry of the matrix: about what a turn to floats and back costs.
const UNGUIDED_WORK_PER_ENTRY: u64 = 16;
const LEAST_UNGUIDED_WORK: u64 = 10_000;

/// Floats may go round in circles, so their work is limited too, to this times the entries and the rows.
const GUIDE_WORK_PER_ENTRY_AND_ROW: u64 = 16;

pub(super) fn solve(
    exact: &mut Simplex<Fraction>,
    demand: &[(usize, Fraction)],
    meter: &Meter<'_>,
) -> Result<End<Fraction>> {
    let entries = exact.size() as u64;
    let unguided_work = LEAST_UNGUIDED_WORK + UNGUIDED_WORK_PER_ENTRY * entries;
    if let Some(end) = meter.attempt(unguided_work, || exact.solve(demand, meter))? {
        return Ok(end);
    }
    meter.spend(exact.size())?;
    let mut guide = exact.rounded();
    let rounded: Vector<f64> = demand.iter().map(|(row, amount)| (*row, amount.rounded())).collect();
    let guide_work = GUIDE_WORK_PER_ENTRY_AND_ROW * entries * exact.basis().len() as u64;
    meter.attempt(guide_work, || guide.solve(&rounded, meter))?;
    exact.set_basis(guide.basis());
    exact.solve(demand, meter)
}
