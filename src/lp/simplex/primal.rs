//! The primal simplex method: finds prices at which no variable gains, or a mix that gains without end.
//!
//! Which of them exists does not depend on the demand. So the method takes a demand that suits it: one that the
//! basis at hand meets with every level above 0.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::{MOST_STALLS, Pivot, Simplex};
use crate::Result;
use crate::lp::Meter;
use crate::lp::number::Number;
use crate::lp::sparse::Vector;

/// Past this weight the estimates of lengths have drifted too far, and start again.
const HEAVIEST_WEIGHT: f64 = 1e30;

/// The variables whose loss is below 0, by how steeply they gain (Harris's Devex rule).
#[derive(Debug, Clone, Default)]
pub(super) struct Gainers {
    /// For each variable, an estimate of the squared length of its column of the tableau.
    weights: Vec<f64>,
    /// Variables by their steepness, as the bits of a float. An item is out of date if that has changed.
    steepest: BinaryHeap<(u64, Reverse<usize>)>,
}

impl Gainers {
    pub(super) fn restart(&mut self, variables: usize) {
        self.weights.resize(variables, 1.0);
        self.steepest.clear();
    }

    /// Follows a pivot on this entry of this row of the tableau.
    pub(super) fn update_weights<T: Number>(&mut self, entering: usize, leaving: usize, pivot: &T, row: &[(usize, T)]) {
        let bounded = |weight: f64| if weight < HEAVIEST_WEIGHT { weight.max(1.0) } else { 1.0 };
        let scale = self.weights[entering] / (pivot.magnitude() * pivot.magnitude());
        for (variable, entry) in row {
            let entry = entry.magnitude();
            self.weights[*variable] = bounded(self.weights[*variable].max(entry * entry * scale));
        }
        self.weights[leaving] = bounded(scale);
    }
}

impl<T: Number> Simplex<T> {
    fn steepness(&self, variable: usize) -> Option<u64> {
        (self.losses[variable].is_negative() && self.is_enabled[variable]).then(|| {
            let gain = self.losses[variable].magnitude();
            (gain * gain / self.gainers.weights[variable]).to_bits()
        })
    }

    /// To be called whenever a variable's loss or weight has changed.
    pub(super) fn note_loss(&mut self, variable: usize) {
        if let Some(steepness) = self.steepness(variable) {
            self.gainers.steepest.push((steepness, Reverse(variable)));
        }
    }

    fn steepest_gainer(&mut self) -> Option<usize> {
        if self.gainers.steepest.len() > 4 * self.losses.len() {
            self.gainers.steepest.clear();
            (0..self.losses.len()).for_each(|variable| self.note_loss(variable));
        }
        while let Some(&(steepness, Reverse(variable))) = self.gainers.steepest.peek() {
            if self.steepness(variable) == Some(steepness) {
                return Some(variable);
            }
            self.gainers.steepest.pop();
        }
        None
    }

    /// Pivots until no variable gains, or returns a mix that gains without end.
    pub(super) fn end_gains(&mut self, meter: &Meter<'_>) -> Result<Option<Vector<T>>> {
        self.levels.clear();
        let mut has_level = BTreeSet::new();
        let mut stalls = 0;
        loop {
            self.refresh(meter)?;
            let Some(mut entering) = self.steepest_gainer() else { return Ok(None) };
            if stalls > MOST_STALLS {
                meter.spend(entering / 8)?;
                entering = (0..entering).find(|&variable| self.steepness(variable).is_some()).unwrap_or(entering);
            }
            let column = self.tableau_column(entering, meter)?;
            // A level is chosen when it is first needed. Unequal levels make ties rare.
            for &(place, _) in &column {
                if self.levels.get(place).is_zero() && has_level.insert(place) {
                    *self.levels.entry(place) = T::whole(1000 + i32::from((place * 7919 % 251).to_le_bytes()[0]));
                }
            }
            let Some(place) = self.first_to_run_out(&column) else {
                let mut ray = self.mix(column.iter().map(|(place, entry)| (*place, entry.negated())));
                if entering < self.surplus(0) {
                    ray.insert(ray.partition_point(|entry| entry.0 < entering), (entering, T::whole(1)));
                }
                return Ok(Some(ray));
            };
            stalls = if self.levels.get(place).is_positive() { 0 } else { stalls + 1 };
            let row = self.tableau_row(place, meter)?;
            if !self.pivot(Pivot { entering, place, column, row }, meter)? && !self.distrust_factors() {
                // Floats cannot tell what this variable does; the exact method will.
                self.losses[entering] = T::default();
            }
        }
    }

    /// The place whose level first falls to 0 as a variable with this column rises.
    fn first_to_run_out(&self, column: &[(usize, T)]) -> Option<usize> {
        let falling = column.iter().filter(|(_, entry)| entry.is_positive());
        let rooms = falling.map(|(place, entry)| (self.levels.get(*place).over(entry), *place));
        let first = rooms.min_by(|a, b| a.0.compare(&b.0).then_with(|| self.basis[a.1].cmp(&self.basis[b.1])));
        first.map(|(_, place)| place)
    }
}
