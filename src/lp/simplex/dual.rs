//! The dual simplex method: from prices at which nothing gains, finds the basis that meets a demand.

use std::cmp::Ordering;

use super::{End, MOST_STALLS, Pivot, Simplex};
use crate::Result;
use crate::lp::Meter;
use crate::lp::number::Number;

impl<T: Number> Simplex<T> {
    pub(super) fn meet(&mut self, demand: &[(usize, T)], meter: &Meter<'_>) -> Result<End<T>> {
        self.compute_levels(demand, meter)?;
        let mut stalls = 0;
        loop {
            let is_cycling = stalls > MOST_STALLS;
            let Some(place) = self.shortfall(is_cycling) else {
                let levels = self.levels.drain();
                return Ok(End::Optimal(self.mix(levels)));
            };
            let row = self.tableau_row(place, meter)?;
            let Some(entering) = self.first_to_break_even(&row, Ordering::Less, is_cycling) else {
                return Ok(End::Infeasible);
            };
            stalls = if self.losses[entering].is_positive() { 0 } else { stalls + 1 };
            let column = self.tableau_column(entering, meter)?;
            if !self.pivot(Pivot { entering, place, column, row }, meter)? && !self.distrust_factors() {
                return Ok(End::Infeasible);
            }
            if self.refresh(meter)? && !T::IS_EXACT {
                self.compute_levels(demand, meter)?;
            }
        }
    }

    /// Swaps the disabled variables out of the basis, in such a way that no loss falls below 0.
    pub(super) fn evict_disabled(&mut self, meter: &Meter<'_>) -> Result<()> {
        self.levels.clear();
        while let Some(&variable) = self.to_evict.last() {
            if let Some(place) = self.places[variable].filter(|_| !self.is_enabled[variable]) {
                let row = self.tableau_row(place, meter)?;
                let entering = self.first_to_break_even(&row, Ordering::Greater, false);
                if let Some(entering) = entering.or_else(|| self.first_to_break_even(&row, Ordering::Less, false)) {
                    let column = self.tableau_column(entering, meter)?;
                    self.pivot(Pivot { entering, place, column, row }, meter)?;
                }
            }
            self.to_evict.pop();
            self.refresh(meter)?;
        }
        Ok(())
    }

    fn compute_levels(&mut self, demand: &[(usize, T)], meter: &Meter<'_>) -> Result<()> {
        let mut levels = Self::factors(&mut self.factors).solve(demand, meter)?;
        self.levels.clear();
        self.levels.fill(&mut levels);
        Ok(())
    }

    /// A place whose level is below 0: the lowest, or by Bland's rule that of the first variable.
    fn shortfall(&self, is_cycling: bool) -> Option<usize> {
        let short = self.levels.iter().filter(|(_, level)| level.is_negative());
        let chosen = if is_cycling {
            short.min_by_key(|&(place, _)| self.basis[place])
        } else {
            short.max_by_key(|(_, level)| level.magnitude().to_bits())
        };
        chosen.map(|(place, _)| place)
    }

    /// Among the variables with an entry of this sign in a row of the tableau, the one whose loss first reaches 0
    /// as the prices move. Ties go to the largest entry, or by Bland's rule to the first variable.
    fn first_to_break_even(&self, row: &[(usize, T)], sign: Ordering, is_cycling: bool) -> Option<usize> {
        let able = row.iter().filter(|(variable, entry)| entry.sign() == sign && self.is_enabled[*variable]);
        let distances = able.map(|(variable, entry)| {
            let distance = self.losses[*variable].over(entry);
            (if sign.is_lt() { distance.negated() } else { distance }, *variable, entry)
        });
        let larger = |a: &T, b: &T| if is_cycling { Ordering::Equal } else { b.magnitude().total_cmp(&a.magnitude()) };
        let first = distances.min_by(|a, b| a.0.compare(&b.0).then_with(|| larger(a.2, b.2)));
        first.map(|(_, variable, _)| variable)
    }
}
