//! The revised simplex method, for the least `cost·x` with `Ax - surplus = demand` and all of them at least 0.
//!
//! The *variables* are the columns of `A`, then the surplus of each row. A *basis* is as many of them as there are
//! rows. It sets a price on each row, at which its own variables break even. Any other variable has a *loss* at those
//! prices, which textbooks call its reduced cost; that of a surplus is the price of its row.
//!
//! [`primal`] pivots until no loss is below 0, which does not depend on the demand. [`dual`] then pivots until the
//! basis meets a demand, and keeps the losses so, ready for the next.

mod dual;
mod elimination;
mod factors;
mod primal;

use self::elimination::Elimination;
use self::factors::Factors;
use self::primal::Gainers;
use super::Meter;
use super::number::Number;
use super::sparse::{Accumulator, Lines, Vector};
use crate::Result;

/// After this many pivots in a row that go nowhere, Bland's rule takes over, which cannot cycle.
const MOST_STALLS: usize = 200;

/// How a solve ended. A mix is of columns, in their order, each with a weight above 0.
#[derive(Debug)]
pub(super) enum End<T> {
    Optimal(Vector<T>),
    Infeasible,
    /// A mix under which no row falls, and whose cost is below 0. The demand was not looked at.
    Unbounded(Vector<T>),
}

#[derive(Debug, Clone)]
pub(super) struct Simplex<T> {
    /// By variable, as are the next four.
    columns: Lines<T>,
    costs: Vec<T>,
    is_enabled: Vec<bool>,
    /// Where each is in the basis, if it is.
    places: Vec<Option<usize>>,
    /// They hold only while there are factors.
    losses: Vec<T>,
    rows: Lines<T>,
    /// The variable in each place.
    basis: Vec<usize>,
    /// `None` until the basis is first used.
    factors: Option<Factors<T>>,
    /// Variables that were disabled while in the basis.
    to_evict: Vec<usize>,
    gainers: Gainers,
    /// The value of the variable in each place.
    levels: Accumulator<T>,
    row_sum: Accumulator<T>,
}

/// A swap of one variable of the basis for another.
struct Pivot<T> {
    entering: usize,
    place: usize,
    /// The entering variable's column of the tableau: how fast each place's level falls as it rises.
    column: Vector<T>,
    /// The place's row of the tableau, for the variables outside the basis.
    row: Vector<T>,
}

fn entry_at<T>(vector: &[(usize, T)], index: usize) -> Option<&T> {
    vector.binary_search_by_key(&index, |entry| entry.0).ok().map(|at| &vector[at].1)
}

impl<T: Number> Simplex<T> {
    /// Starts from the basis of all surpluses.
    pub(super) fn new(rows: usize, mut columns: Lines<T>, mut costs: Vec<T>) -> Self {
        let first_surplus = columns.len();
        (0..rows).for_each(|row| columns.push([(row, T::whole(-1))]));
        let variables = columns.len();
        costs.resize(variables, T::default());
        Self {
            rows: columns.transposed(rows),
            columns,
            costs,
            is_enabled: vec![true; variables],
            places: (0..variables).map(|variable| variable.checked_sub(first_surplus)).collect(),
            losses: Vec::new(),
            basis: (first_surplus..variables).collect(),
            factors: None,
            to_evict: Vec::new(),
            gainers: Gainers::default(),
            levels: Accumulator::new(rows),
            row_sum: Accumulator::new(variables),
        }
    }

    /// The columns in floating point, with those that are disabled left empty.
    pub(super) fn rounded_columns(&self) -> Lines<f64> {
        let rounded = |column: usize| {
            let entries = self.columns[column].iter().map(|(row, entry)| (*row, entry.rounded()));
            entries.filter(move |(_, entry)| entry.is_normal() && self.is_enabled[column])
        };
        (0..self.surplus(0)).map(rounded).collect()
    }

    /// The same problem and basis in floating point.
    pub(super) fn rounded(&self) -> Simplex<f64> {
        let costs = self.costs.iter().map(T::rounded).collect();
        let mut rounded = Simplex::new(self.basis.len(), self.rounded_columns(), costs);
        rounded.is_enabled.clone_from(&self.is_enabled);
        rounded.set_basis(&self.basis);
        rounded
    }

    /// The same problem and basis with every cost 0.
    pub(super) fn without_costs(&self) -> Self {
        let mut free = Self { costs: vec![T::default(); self.costs.len()], ..self.clone() };
        free.set_basis(&self.basis);
        free
    }

    /// The variable that is the surplus of a row.
    pub(super) fn surplus(&self, row: usize) -> usize {
        self.columns.len() - self.basis.len() + row
    }

    pub(super) fn size(&self) -> usize {
        self.columns.entry_count()
    }

    pub(super) fn cost(&self, column: usize) -> &T {
        &self.costs[column]
    }

    /// The price of a row, after a solve.
    pub(super) fn price(&self, row: usize) -> &T {
        &self.losses[self.surplus(row)]
    }

    pub(super) fn basis(&self) -> &[usize] {
        &self.basis
    }

    /// Takes any distinct variables, one for each row. Those that cannot serve will give way to surpluses.
    pub(super) fn set_basis(&mut self, basis: &[usize]) {
        self.basis.copy_from_slice(basis);
        self.places.fill(None);
        for (place, &variable) in basis.iter().enumerate() {
            self.places[variable] = Some(place);
        }
        self.to_evict = basis.iter().copied().filter(|&variable| !self.is_enabled[variable]).collect();
        self.factors = None;
    }

    pub(super) fn set_enabled(&mut self, column: usize, is_enabled: bool) {
        self.is_enabled[column] = is_enabled;
        if !is_enabled {
            self.to_evict.push(column);
        } else if self.factors.is_some() {
            self.note_loss(column);
        }
    }

    pub(super) fn set_cost(&mut self, column: usize, cost: T) {
        if self.places[column].is_some() {
            self.factors = None;
        }
        if self.factors.is_some() {
            self.losses[column].subtract_product(&self.costs[column], &T::whole(1));
            self.losses[column].subtract_product(&cost, &T::whole(-1));
            self.note_loss(column);
        }
        self.costs[column] = cost;
    }

    /// Meets a demand, which names each row at most once, at least cost. After an error it can be called again.
    pub(super) fn solve(&mut self, demand: &[(usize, T)], meter: &Meter<'_>) -> Result<End<T>> {
        self.refresh(meter)?;
        self.evict_disabled(meter)?;
        match self.end_gains(meter)? {
            Some(ray) => Ok(End::Unbounded(ray)),
            None => self.meet(demand, meter),
        }
    }

    /// Factors the basis if that is due, and says whether it was.
    fn refresh(&mut self, meter: &Meter<'_>) -> Result<bool> {
        if self.factors.as_ref().is_some_and(|factors| !factors.is_worn()) {
            return Ok(false);
        }
        let are_losses_right = T::IS_EXACT && self.factors.is_some();
        let mut factors = self.factor(meter)?;
        if !are_losses_right {
            self.compute_losses(&mut factors, meter)?;
        }
        self.factors = Some(factors);
        Ok(true)
    }

    /// Where the basis is singular, surpluses take the places of the columns that depend on others.
    fn factor(&mut self, meter: &Meter<'_>) -> Result<Factors<T>> {
        loop {
            let before = meter.spent();
            let columns = self.basis.iter().map(|&variable| self.columns[variable].iter().cloned()).collect();
            let elimination = Elimination::of(&columns, meter)?;
            if elimination.pivots.len() == self.basis.len() {
                return Ok(Factors::new(elimination, usize::try_from(meter.spent() - before).unwrap_or(usize::MAX)));
            }
            let mut basis = self.basis.clone();
            let places = (0..basis.len()).filter(|&place| !elimination.is_column_done[place]);
            let rows = (0..basis.len()).filter(|&row| !elimination.is_row_done[row]);
            for (place, row) in places.zip(rows) {
                basis[place] = self.surplus(row);
            }
            self.set_basis(&basis);
        }
    }

    fn compute_losses(&mut self, factors: &mut Factors<T>, meter: &Meter<'_>) -> Result<()> {
        let costs = self.basis.iter().map(|&variable| self.costs[variable].clone()).enumerate();
        let costs: Vector<T> = costs.filter(|(_, cost)| !cost.is_zero()).collect();
        meter.check()?;
        let mut losses = self.costs.clone();
        for (row, price) in factors.solve_transposed(&costs, meter)? {
            meter.spend(price.work(self.rows[row].len()))?;
            for (variable, entry) in self.rows[row].iter().filter(|entry| self.places[entry.0].is_none()) {
                losses[*variable].subtract_product(entry, &price);
            }
        }
        for &variable in &self.basis {
            losses[variable] = T::default();
        }
        self.losses = losses;
        self.gainers.restart(self.losses.len());
        (0..self.losses.len()).for_each(|variable| self.note_loss(variable));
        Ok(())
    }

    fn factors(factors: &mut Option<Factors<T>>) -> &mut Factors<T> {
        factors.as_mut().expect("a solve begins by factoring the basis")
    }

    fn tableau_column(&mut self, variable: usize, meter: &Meter<'_>) -> Result<Vector<T>> {
        Self::factors(&mut self.factors).solve(&self.columns[variable], meter)
    }

    fn tableau_row(&mut self, place: usize, meter: &Meter<'_>) -> Result<Vector<T>> {
        self.row_sum.clear();
        for (row, weight) in Self::factors(&mut self.factors).solve_transposed(&[(place, T::whole(-1))], meter)? {
            meter.spend(weight.work(self.rows[row].len()))?;
            for (variable, entry) in self.rows[row].iter().filter(|entry| self.places[entry.0].is_none()) {
                self.row_sum.entry(*variable).subtract_product(entry, &weight);
            }
        }
        Ok(self.row_sum.drain())
    }

    /// Makes a pivot, unless rounding has spoilt it, and says whether it did.
    fn pivot(&mut self, Pivot { entering, place, column, row }: Pivot<T>, meter: &Meter<'_>) -> Result<bool> {
        let (Some(pivot), Some(twin)) = (entry_at(&column, place).cloned(), entry_at(&row, entering)) else {
            return Ok(false);
        };
        if !T::IS_EXACT && (pivot.rounded() - twin.rounded()).abs() > 1e-5 * pivot.rounded().abs() {
            return Ok(false);
        }
        let level = self.levels.get(place).over(&pivot);
        let rate = self.losses[entering].over(&pivot);
        meter.spend(level.work(column.len()) + rate.work(row.len()))?;

        self.levels.subtract_multiple(&column, &level);
        *self.levels.entry(place) = level;
        let leaving = std::mem::replace(&mut self.basis[place], entering);
        self.places[leaving] = None;
        self.places[entering] = Some(place);
        if self.losses[entering].is_negative() {
            self.gainers.update_weights(entering, leaving, &pivot, &row);
        }
        if !rate.is_zero() {
            for (variable, entry) in row.iter().filter(|entry| entry.0 != entering) {
                self.losses[*variable].subtract_product(entry, &rate);
                self.note_loss(*variable);
            }
        }
        self.losses[entering] = T::default();
        self.losses[leaving] = rate.negated();
        self.note_loss(leaving);
        Self::factors(&mut self.factors).swap(place, pivot, column);
        Ok(true)
    }

    /// Has the basis factored anew after a spoilt pivot. False if it just was, so that floats can get no further.
    fn distrust_factors(&mut self) -> bool {
        self.factors.take_if(|factors| factors.swap_count() > 0).is_some()
    }

    /// The columns among some weights, which are by place.
    fn mix(&self, weights: impl IntoIterator<Item = (usize, T)>) -> Vector<T> {
        let weights = weights.into_iter().map(|(place, weight)| (self.basis[place], weight));
        let mut mix: Vector<T> = weights.filter(|&(variable, _)| variable < self.surplus(0)).collect();
        mix.sort_unstable_by_key(|entry| entry.0);
        mix
    }
}
