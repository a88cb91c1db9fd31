//! The cheapest way to meet a demand, and whether a loop exists, on fractions.

use std::collections::BTreeSet;

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Alternative, Column, Meter, solve};
use crate::Result;

/// A row, by its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Row(pub(crate) usize);

/// A column, by its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ColumnId(pub(crate) usize);

/// Something that can be done any number of times.
#[derive(Debug, Clone)]
pub(crate) struct Activity {
    /// Of any sign.
    pub(crate) cost: RBig,
    /// Each row at most once, and no zeros.
    pub(crate) change: Vec<(Row, RBig)>,
}

/// The answer to [`Program::cheapest`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Supply {
    /// The mix is a basic solution, with weights above 0.
    Least {
        cost: RBig,
        mix: Vec<(ColumnId, RBig)>,
    },
    Impossible,
    Unbounded,
}

/// The answer to [`decide`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Decision {
    /// A mix under which no row falls and a counted one rises.
    Loop(Vec<(ColumnId, RBig)>),
    /// For every row, at least 0, and above 0 if it is counted. No column gains at them.
    Prices(Vec<RBig>),
}

/// Activities, of which many questions can be asked.
#[derive(Debug, Clone)]
pub(crate) struct Program {
    activities: Vec<Activity>,
    enabled: Vec<bool>,
    makers: Vec<Vec<usize>>,
}

/// The column in whole numbers, and what it was multiplied by.
fn whole(entries: &[(Row, RBig)]) -> (Column, UBig) {
    let denominators = entries.iter().map(|(_, entry)| entry.denominator());
    let unit = denominators.fold(UBig::ONE, |unit, denominator| denominator / (&unit).gcd(denominator) * unit);
    let scaled = |(row, entry): &(Row, RBig)| (row.0, entry.numerator() * IBig::from(&unit / entry.denominator()));
    (entries.iter().filter(|(_, entry)| !entry.is_zero()).map(scaled).collect(), unit)
}

/// Finds a loop among the columns, or the prices that prove that there is none.
pub(crate) fn decide(rows: usize, columns: &[&[(Row, RBig)]], counted: &[bool], meter: &Meter<'_>) -> Result<Decision> {
    let (columns, units): (Vec<Column>, Vec<UBig>) = columns.iter().map(|column| whole(column)).unzip();
    Ok(match solve(&columns, |row| u64::from(counted[row]), meter)? {
        Alternative::Mix(mix) => {
            Decision::Loop(mix.into_iter().map(|(at, times)| (ColumnId(at), RBig::from(times * &units[at]))).collect())
        }
        Alternative::Prices(found) => {
            let mut prices = vec![RBig::ONE; rows];
            for (row, price) in found.of_rows {
                prices[row] = RBig::from_parts(price.into(), found.unit.clone());
            }
            Decision::Prices(prices)
        }
    })
}

impl Program {
    pub(crate) fn new(rows: usize, activities: Vec<Activity>) -> Self {
        let mut makers = vec![Vec::new(); rows];
        for (column, activity) in activities.iter().enumerate() {
            for (row, _) in activity.change.iter().filter(|(_, entry)| *entry > RBig::ZERO) {
                makers[row.0].push(column);
            }
        }
        Self { enabled: vec![true; activities.len()], activities, makers }
    }

    pub(crate) fn set_enabled(&mut self, column: ColumnId, enabled: bool) {
        self.enabled[column.0] = enabled;
    }

    pub(crate) fn set_cost(&mut self, column: ColumnId, cost: RBig) {
        self.activities[column.0].cost = cost;
    }

    /// The enabled columns that earn, or that help to supply the demand or one of those.
    fn relevant(&self, demand: &[(Row, RBig)]) -> BTreeSet<usize> {
        let earners = (0..self.activities.len()).filter(|&column| self.activities[column].cost < RBig::ZERO);
        let wanted = demand.iter().filter(|(_, amount)| *amount > RBig::ZERO);
        let mut open: Vec<usize> = earners.chain(wanted.flat_map(|(row, _)| self.makers[row.0].clone())).collect();
        let mut found = BTreeSet::new();
        while let Some(column) = open.pop() {
            if self.enabled[column] && found.insert(column) {
                let inputs = self.activities[column].change.iter().filter(|(_, entry)| *entry < RBig::ZERO);
                open.extend(inputs.flat_map(|(row, _)| &self.makers[row.0]));
            }
        }
        found
    }

    /// The least cost of a mix whose change is at least the demand. A row that is not named has a demand of 0.
    pub(crate) fn cheapest(&mut self, demand: &[(Row, RBig)], meter: &Meter<'_>) -> Result<Supply> {
        let relevant = Vec::from_iter(self.relevant(demand));
        let budget = Row(self.makers.len());
        let mut best = Supply::Impossible;
        // First any supply, then one that leaves something of the last one's cost, until there is none.
        loop {
            let (allowance, share) = match &best {
                Supply::Least { cost, .. } => (cost.clone(), RBig::ONE),
                _ => (RBig::ONE, RBig::ZERO),
            };
            let charged = |&column: &usize| {
                let Activity { cost, change } = &self.activities[column];
                change.iter().cloned().chain([(budget, -cost * &share)]).collect::<Vec<_>>()
            };
            let delivery = demand.iter().map(|(row, amount)| (*row, -amount)).chain([(budget, allowance)]).collect();
            let columns = relevant.iter().map(charged).chain([delivery]);
            let (columns, units): (Vec<Column>, Vec<UBig>) = columns.map(|column| whole(&column)).unzip();
            let Alternative::Mix(mut mix) = solve(&columns, |row| u64::from(row == budget.0), meter)? else {
                return Ok(best);
            };
            let Some((last, times)) = mix.pop_if(|(at, _)| *at == relevant.len()) else { return Ok(Supply::Unbounded) };
            let deliveries = RBig::from(times * &units[last]);
            let weighed =
                |(at, times): (usize, UBig)| (ColumnId(relevant[at]), RBig::from(times * &units[at]) / &deliveries);
            let mix: Vec<_> = mix.into_iter().map(weighed).collect();
            let cost =
                mix.iter().fold(RBig::ZERO, |sum, (column, times)| sum + &self.activities[column.0].cost * times);
            best = Supply::Least { cost, mix };
        }
    }
}
