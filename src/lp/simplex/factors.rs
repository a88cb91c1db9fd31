//! A basis `B` in a form that solves equations: `B = LU` as it was last factored, then each swap of a column since.
//!
//! A *place* is a column of `B`, and a *step* is a pivot of the elimination. A solve visits only the steps that its
//! right-hand side leads to, so a question about one corner of an economy costs nothing for the rest.

use super::elimination::Elimination;
use crate::Result;
use crate::lp::Meter;
use crate::lp::number::Number;
use crate::lp::sparse::{Accumulator, Lines, Vector};

/// Factoring is mostly moving entries about, so it takes about this many times the work that it counts.
const FACTORING_OVERHEAD: usize = 16;

#[derive(Debug, Clone)]
pub(super) struct Factors<T> {
    /// The row, place and value of each step's pivot.
    pivots: Vec<(usize, usize, T)>,
    step_of_row: Vec<usize>,
    step_of_place: Vec<usize>,
    /// The triangles without their diagonals, indexed by step both ways.
    lower_columns: Lines<T>,
    lower_rows: Lines<T>,
    upper_columns: Lines<T>,
    upper_rows: Lines<T>,
    /// For each swap, the place, and the entry there of the new column, solved with the basis before.
    swaps: Vec<(usize, T)>,
    /// The other entries of that solved column.
    swapped_columns: Lines<T>,
    /// The work that the swaps may still add to solves before factoring anew would have been cheaper.
    work_until_worn: usize,
    sum: Accumulator<T>,
}

impl<T: Number> Factors<T> {
    /// From a complete elimination, which took this much work.
    pub(super) fn new(elimination: Elimination<T>, work: usize) -> Self {
        let Elimination { pivots, mut lower, mut upper, .. } = elimination;
        let size = pivots.len();
        let mut step_of_row = vec![0; size];
        let mut step_of_place = vec![0; size];
        for (step, &(row, place, _)) in pivots.iter().enumerate() {
            step_of_row[row] = step;
            step_of_place[place] = step;
        }
        lower.renumber(&step_of_row);
        upper.renumber(&step_of_place);
        Self {
            pivots,
            step_of_row,
            step_of_place,
            lower_rows: lower.transposed(size),
            lower_columns: lower,
            upper_columns: upper.transposed(size),
            upper_rows: upper,
            swaps: Vec::new(),
            swapped_columns: Lines::default(),
            work_until_worn: work.saturating_mul(FACTORING_OVERHEAD),
            sum: Accumulator::new(size),
        }
    }

    pub(super) fn is_worn(&self) -> bool {
        self.work_until_worn == 0
    }

    pub(super) fn swap_count(&self) -> usize {
        self.swaps.len()
    }

    /// Puts a new column in a place, given the column as [`Self::solve`] returned it and its entry there.
    pub(super) fn swap(&mut self, place: usize, pivot: T, solved: Vector<T>) {
        self.swaps.push((place, pivot));
        self.swapped_columns.push(solved.into_iter().filter(|entry| entry.0 != place));
    }

    fn wear(&mut self, work: usize, meter: &Meter<'_>) -> Result<()> {
        self.work_until_worn = self.work_until_worn.saturating_sub(work);
        meter.spend(work)
    }

    /// The `x`, by place, for which `Bx` is this column.
    pub(super) fn solve(&mut self, column: &[(usize, T)], meter: &Meter<'_>) -> Result<Vector<T>> {
        self.sum.clear();
        for (row, entry) in column {
            *self.sum.entry(self.step_of_row[*row]) = entry.clone();
        }
        let mut solved = Vec::new();
        while let Some((step, value)) = self.sum.pop_first() {
            meter.spend(value.work(self.lower_columns[step].len()))?;
            self.sum.subtract_multiple(&self.lower_columns[step], &value);
            solved.push((step, value));
        }
        self.sum.fill(&mut solved);
        while let Some((step, value)) = self.sum.pop_last() {
            let (_, place, pivot) = &self.pivots[step];
            let value = value.over(pivot);
            meter.spend(value.work(self.upper_columns[step].len()))?;
            self.sum.subtract_multiple(&self.upper_columns[step], &value);
            solved.push((*place, value));
        }
        self.sum.fill(&mut solved);
        for swap in 0..self.swaps.len() {
            let (place, pivot) = &self.swaps[swap];
            if !self.sum.get(*place).is_zero() {
                let value = self.sum.get(*place).over(pivot);
                let work = value.work(self.swapped_columns[swap].len());
                self.sum.subtract_multiple(&self.swapped_columns[swap], &value);
                *self.sum.entry(*place) = value;
                self.wear(work, meter)?;
            }
        }
        self.wear(self.swaps.len() / 8, meter)?;
        Ok(self.sum.drain())
    }

    /// The `y`, by row, for which `yB` is this vector, by place.
    pub(super) fn solve_transposed(&mut self, vector: &[(usize, T)], meter: &Meter<'_>) -> Result<Vector<T>> {
        self.sum.clear();
        for (place, entry) in vector {
            *self.sum.entry(*place) = entry.clone();
        }
        for swap in (0..self.swaps.len()).rev() {
            let (place, pivot) = &self.swaps[swap];
            let mut value = self.sum.get(*place).clone();
            let operations = self.sum.subtract_dot_from(&mut value, &self.swapped_columns[swap]);
            let work = value.work(operations) + self.swapped_columns[swap].len() / 8;
            if operations > 0 || !value.is_zero() {
                *self.sum.entry(*place) = value.over(pivot);
            }
            self.wear(work, meter)?;
        }
        let mut solved = self.sum.drain();
        for (index, _) in &mut solved {
            *index = self.step_of_place[*index];
        }
        self.sum.fill(&mut solved);
        while let Some((step, value)) = self.sum.pop_first() {
            let value = value.over(&self.pivots[step].2);
            meter.spend(value.work(self.upper_rows[step].len()))?;
            self.sum.subtract_multiple(&self.upper_rows[step], &value);
            solved.push((step, value));
        }
        self.sum.fill(&mut solved);
        while let Some((step, value)) = self.sum.pop_last() {
            meter.spend(value.work(self.lower_rows[step].len()))?;
            self.sum.subtract_multiple(&self.lower_rows[step], &value);
            solved.push((self.pivots[step].0, value));
        }
        Ok(solved)
    }
}
