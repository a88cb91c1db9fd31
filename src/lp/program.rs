//! The cheapest way to meet a demand, asked again and again of the same activities.

use dashu_ratio::RBig;

use super::fraction::Fraction;
use super::makers::Makers;
use super::number::Number;
use super::simplex::{End, Simplex};
use super::sparse::{Lines, Vector};
use super::{ColumnId, Meter, Row, fractions, guide, weights};
use crate::Result;

/// Something that can be done any number of times.
#[derive(Debug, Clone)]
pub(crate) struct Activity {
    /// Of any sign.
    pub(crate) cost: RBig,
    /// Each row at most once.
    pub(crate) change: Vec<(Row, RBig)>,
}

/// The answer to [`Program::cheapest`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Supply {
    /// The mix is a basic solution, in the order of columns, with weights above 0.
    Least { cost: RBig, mix: Vec<(ColumnId, RBig)> },
    /// No mix meets the demand.
    Impossible,
    /// Some do, at a cost as far below 0 as one likes.
    Unbounded,
}

/// Activities, and the basis that answered the last question, from which the next one starts.
///
/// A question's cost does not depend on what was asked before. Where several mixes have that cost, the mix may.
#[derive(Debug, Clone)]
pub(crate) struct Program {
    simplex: Simplex<Fraction>,
    has_started: bool,
}

impl Program {
    pub(crate) fn new(rows: usize, activities: Vec<Activity>) -> Self {
        let columns = activities.iter().map(|activity| fractions(&activity.change)).collect();
        let costs = activities.into_iter().map(|activity| activity.cost.into()).collect();
        Self { simplex: Simplex::new(rows, columns, costs), has_started: false }
    }

    /// As [`Self::new`], for activities so many that the caller may cancel while they are made.
    pub(crate) fn watched(rows: usize, activities: impl Iterator<Item = Activity>, meter: &Meter<'_>) -> Result<Self> {
        let (mut columns, mut costs) = (Lines::default(), Vec::new());
        for Activity { cost, change } in activities {
            meter.check_at(costs.len())?;
            columns.push(fractions(&change));
            costs.push(cost.into());
        }
        let simplex = Simplex::new(rows, columns, costs);
        meter.check()?;
        Ok(Self { simplex, has_started: false })
    }

    /// Whether mixes may use a column. At first they may use all.
    pub(crate) fn set_enabled(&mut self, column: ColumnId, is_enabled: bool) {
        self.simplex.set_enabled(column.0, is_enabled);
    }

    pub(crate) fn set_cost(&mut self, column: ColumnId, cost: RBig) {
        self.simplex.set_cost(column.0, cost.into());
    }

    /// The least cost of a mix whose change is at least the demand, which names each row at most once. A row that
    /// is not named has a demand of 0, and a demand below 0 is stock in hand.
    ///
    /// # Errors
    /// Only the meter's. The program can still be asked afterwards.
    pub(crate) fn cheapest(&mut self, demand: &[(Row, RBig)], meter: &Meter<'_>) -> Result<Supply> {
        let demand: Vector<Fraction> = fractions(demand).collect();
        Ok(match self.solve(&demand, meter)? {
            End::Optimal(mix) => {
                let mut income = Fraction::default();
                for (column, weight) in &mix {
                    income.subtract_product(self.simplex.cost(*column), weight);
                }
                Supply::Least { cost: income.negated().into(), mix: weights(mix) }
            }
            End::Unbounded(_) if self.can_meet(&demand, meter)? => Supply::Unbounded,
            End::Unbounded(_) | End::Infeasible => Supply::Impossible,
        })
    }

    /// For each demand, a cost that no supply of it is below, for the work of adding it up at the present prices.
    /// Where every recipe has one product it is mostly the least cost. `None` if a loop makes a profit.
    ///
    /// # Errors
    /// As for [`Self::cheapest`].
    pub(crate) fn lower_bounds(
        &mut self,
        demands: &[Vec<(Row, RBig)>],
        meter: &Meter<'_>,
    ) -> Result<Option<Vec<RBig>>> {
        if self.profitable_loop(meter)?.is_some() {
            return Ok(None);
        }
        let bound = |demand: &Vec<(Row, RBig)>| {
            let mut income = Fraction::default();
            for (row, amount) in fractions(demand) {
                income.subtract_product(self.simplex.price(row), &amount);
            }
            meter.spend(income.work(demand.len()))?;
            Ok(income.negated().into())
        };
        demands.iter().map(bound).collect::<Result<_>>().map(Some)
    }

    /// A mix under which no row falls and whose cost is below 0, if there is one. It is an extreme ray.
    ///
    /// # Errors
    /// As for [`Self::cheapest`].
    pub(crate) fn profitable_loop(&mut self, meter: &Meter<'_>) -> Result<Option<Vec<(ColumnId, RBig)>>> {
        Ok(match self.solve(&[], meter)? {
            End::Unbounded(mix) => Some(weights(mix)),
            End::Optimal(_) | End::Infeasible => None,
        })
    }

    fn solve(&mut self, demand: &[(usize, Fraction)], meter: &Meter<'_>) -> Result<End<Fraction>> {
        if !self.has_started {
            let simplex = &self.simplex;
            let cost = |column| simplex.cost(column).rounded();
            Makers::find(simplex.basis().len(), &simplex.rounded_columns(), cost, &[], meter)?.start(&mut self.simplex);
            self.has_started = true;
        }
        guide::solve(&mut self.simplex, demand, meter)
    }

    fn can_meet(&self, demand: &[(usize, Fraction)], meter: &Meter<'_>) -> Result<bool> {
        if demand.iter().all(|(_, amount)| amount.is_negative()) {
            return Ok(true);
        }
        Ok(matches!(guide::solve(&mut self.simplex.without_costs(), demand, meter)?, End::Optimal(_)))
    }
}
