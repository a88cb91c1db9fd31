//! Gaussian elimination on a sparse square matrix, in an order that keeps it sparse.
//!
//! An economy's basis is triangular but for its rings and by-products. Rows and columns with a single entry are
//! therefore taken first, with no arithmetic, and only the *kernel* that they leave is eliminated.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Result;
use crate::lp::Meter;
use crate::lp::number::Number;
use crate::lp::sparse::{Accumulator, Lines, Vector};

/// A float is a pivot only if it is at least this share of the largest in its column.
const LEAST_PIVOT_SHARE: f64 = 0.01;

/// The factors `L` and `U`, by the rows and columns of the matrix.
pub(super) struct Elimination<T> {
    /// The row, column and value of each pivot, in order. There are too few if the matrix is singular.
    pub(super) pivots: Vec<(usize, usize, T)>,
    /// For each pivot, the multiples of its row that were taken from later rows.
    pub(super) lower: Lines<T>,
    /// For each pivot, the rest of its row.
    pub(super) upper: Lines<T>,
    pub(super) is_row_done: Vec<bool>,
    pub(super) is_column_done: Vec<bool>,
}

impl<T: Number> Elimination<T> {
    pub(super) fn of(columns: &Lines<T>, meter: &Meter<'_>) -> Result<Self> {
        let size = columns.len();
        let rows = columns.transposed(size);
        let mut elimination = Self {
            pivots: Vec::with_capacity(size),
            lower: Lines::default(),
            upper: Lines::default(),
            is_row_done: vec![false; size],
            is_column_done: vec![false; size],
        };
        meter.spend(T::default().work(size + columns.entry_count()))?;
        elimination.take_lone_columns(columns, &rows);
        meter.check()?;
        elimination.take_lone_rows(columns, &rows);
        meter.check()?;
        if elimination.pivots.len() < size {
            Kernel::new(&rows, &elimination).eliminate(&mut elimination, meter)?;
        }
        Ok(elimination)
    }

    fn finish(&mut self, row: usize, column: usize, pivot: T) {
        self.is_row_done[row] = true;
        self.is_column_done[column] = true;
        self.pivots.push((row, column, pivot));
    }

    fn take_lone_columns(&mut self, columns: &Lines<T>, rows: &Lines<T>) {
        let mut counts: Vec<usize> = columns.iter().map(<[_]>::len).collect();
        let mut lone: Vec<usize> = (0..counts.len()).filter(|&column| counts[column] == 1).collect();
        while let Some(column) = lone.pop() {
            let Some((row, pivot)) = columns[column].iter().find(|(row, _)| !self.is_row_done[*row]) else { continue };
            self.finish(*row, column, pivot.clone());
            let rest = rows[*row].iter().filter(|(other, _)| !self.is_column_done[*other]);
            for &(other, _) in rest.clone() {
                counts[other] -= 1;
                if counts[other] == 1 {
                    lone.push(other);
                }
            }
            self.upper.push(rest.cloned());
            self.lower.push([]);
        }
    }

    fn take_lone_rows(&mut self, columns: &Lines<T>, rows: &Lines<T>) {
        // A row that is left has all its entries left: a lone column had none but in rows that were done.
        let mut counts: Vec<usize> = rows.iter().map(<[_]>::len).collect();
        let mut lone: Vec<usize> =
            (0..counts.len()).filter(|&row| counts[row] == 1 && !self.is_row_done[row]).collect();
        while let Some(row) = lone.pop() {
            let Some((column, pivot)) = rows[row].iter().find(|(at, _)| !self.is_column_done[*at]) else { continue };
            self.finish(row, *column, pivot.clone());
            let rest = columns[*column].iter().filter(|(other, _)| !self.is_row_done[*other]);
            for &(other, _) in rest.clone() {
                counts[other] -= 1;
                if counts[other] == 1 {
                    lone.push(other);
                }
            }
            self.lower.push(rest.map(|(other, entry)| (*other, entry.over(pivot))));
            self.upper.push([]);
        }
    }
}

/// What is still to be eliminated.
struct Kernel<T> {
    /// Each in the order of columns. A row that is done is empty.
    rows: Vec<Vector<T>>,
    /// For each column, the rows that have had an entry in it.
    holders: Vec<Vec<usize>>,
    /// For each column, how many have one now.
    counts: Vec<usize>,
    /// Columns by their count. An item is out of date if that count has changed.
    sparsest: BinaryHeap<Reverse<(usize, usize)>>,
}

impl<T: Number> Kernel<T> {
    fn new(all_rows: &Lines<T>, done: &Elimination<T>) -> Self {
        let mut rows = vec![Vec::new(); all_rows.len()];
        let mut holders = vec![Vec::new(); all_rows.len()];
        for row in (0..rows.len()).filter(|&row| !done.is_row_done[row]) {
            rows[row].extend(all_rows[row].iter().filter(|(column, _)| !done.is_column_done[*column]).cloned());
            for (column, _) in &rows[row] {
                holders[*column].push(row);
            }
        }
        let counts: Vec<usize> = holders.iter().map(Vec::len).collect();
        let sparsest = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0).map(Reverse).collect();
        Self { rows, holders, counts, sparsest }
    }

    fn eliminate(mut self, done: &mut Elimination<T>, meter: &Meter<'_>) -> Result<()> {
        let mut sum = Accumulator::new(self.rows.len());
        while let Some(Reverse((count, column))) = self.sparsest.pop() {
            if count != self.counts[column] {
                continue;
            }
            let mut entries = self.take_column(column);
            let Some(best) = self.choose_pivot(&entries) else { continue };
            let (row, pivot) = entries.swap_remove(best);
            let rest = std::mem::take(&mut self.rows[row]);
            for (other, entry) in &mut entries {
                *entry = entry.over(&pivot);
                meter.spend(entry.work(rest.len() + self.rows[*other].len() / 4))?;
                self.subtract_from_row(*other, &rest, entry, &mut sum);
            }
            for &(other, _) in &rest {
                self.counts[other] -= 1;
                self.sparsest.push(Reverse((self.counts[other], other)));
            }
            done.finish(row, column, pivot);
            done.lower.push(entries);
            done.upper.push(rest);
        }
        Ok(())
    }

    fn take_column(&mut self, column: usize) -> Vector<T> {
        self.counts[column] = 0;
        let holders = std::mem::take(&mut self.holders[column]);
        let take_entry = |row: usize| {
            let at = self.rows[row].binary_search_by_key(&column, |entry| entry.0).ok()?;
            Some((row, self.rows[row].remove(at).1))
        };
        holders.into_iter().filter_map(take_entry).collect()
    }

    /// The entry of the shortest row, among those that are safe to divide by.
    fn choose_pivot(&self, entries: &[(usize, T)]) -> Option<usize> {
        let largest = entries.iter().map(|(_, entry)| entry.magnitude()).fold(0.0, f64::max);
        let is_safe = |at: &usize| T::IS_EXACT || entries[*at].1.magnitude() >= LEAST_PIVOT_SHARE * largest;
        (0..entries.len()).filter(is_safe).min_by_key(|&at| self.rows[entries[at].0].len())
    }

    fn subtract_from_row(&mut self, row: usize, other: &[(usize, T)], factor: &T, sum: &mut Accumulator<T>) {
        if other.is_empty() {
            return;
        }
        for (column, entry) in self.rows[row].drain(..) {
            *sum.entry(column) = entry;
        }
        for (column, entry) in other {
            let own = sum.entry(*column);
            if own.is_zero() {
                self.counts[*column] += 1;
                self.holders[*column].push(row);
            }
            own.subtract_product(entry, factor);
            if own.is_zero() {
                self.counts[*column] -= 1;
            }
        }
        self.rows[row].extend(std::iter::from_fn(|| sum.pop_first()));
    }
}
