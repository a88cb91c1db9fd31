//! A guess at a small set of columns that holds a mix: each row's cheapest maker.
//!
//! Let every row cost 1, and lower each cost to what its cheapest maker pays for it, again and again. Around a mix
//! that gains, costs fall for ever. This finds long chains of recipes, which floating-point simplex loses in noise.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::UBig;

use super::{Column, Meter, Mix};
use crate::Result;

/// A cost stops falling here, short of where floats give out.
const LOWEST_COST: f64 = 1e-250;

/// Weights that have not settled after this many rounds belong to a chain that gains too little.
const MOST_ROUNDS: usize = 3000;

/// Rows, each with the position of its maker among those of a [`Costs`].
pub(super) type Chain = Vec<(usize, usize)>;

pub(super) struct Costs {
    /// The columns in question, each with its entries as floats.
    columns: Vec<(usize, Vec<(usize, f64)>)>,
    of_rows: Vec<f64>,
    /// For each row, the position in `columns` of the one that last lowered its cost.
    makers: Vec<Option<usize>>,
}

pub(super) fn rounded(column: &Column) -> Vec<(usize, f64)> {
    column.iter().map(|(row, entry)| (*row, entry.to_f64().value())).collect()
}

impl Costs {
    pub(super) fn new(columns: &[Column], kept: &[usize], rows: usize) -> Self {
        let columns = kept.iter().map(|&column| (column, rounded(&columns[column]))).collect();
        Self { columns, of_rows: vec![1.0; rows], makers: vec![None; rows] }
    }

    pub(super) fn lower(&mut self, rounds: usize, meter: &Meter<'_>) -> Result<()> {
        for _ in 0..rounds {
            meter.spend(self.columns.len())?;
            for (at, (_, entries)) in self.columns.iter().enumerate() {
                let paid: f64 = entries.iter().map(|&(row, entry)| self.of_rows[row] * (-entry).max(0.0)).sum();
                for &(row, made) in entries.iter().filter(|&&(_, entry)| entry > 0.0) {
                    let cost = (paid / made).max(LOWEST_COST);
                    if cost < self.of_rows[row] * (1.0 - 1e-12) {
                        (self.of_rows[row], self.makers[row]) = (cost, Some(at));
                    }
                }
            }
        }
        Ok(())
    }

    /// The makers of the cheapest row that counts and of all that goes into it, among rows for which none is missing.
    pub(super) fn chain(&self, floors: &[u64]) -> Chain {
        let inputs = |at: usize| self.columns[at].1.iter().filter(|&&(_, entry)| entry < 0.0).map(|&(row, _)| row);
        let mut users = vec![Vec::new(); floors.len()];
        for (row, maker) in self.makers.iter().enumerate() {
            maker.iter().flat_map(|&at| inputs(at)).for_each(|input| users[input].push(row));
        }
        let mut makers = self.makers.clone();
        let mut unmade: Vec<usize> = (0..floors.len()).filter(|&row| makers[row].is_none()).collect();
        while let Some(row) = unmade.pop() {
            unmade.extend(users[row].iter().filter(|&&user| makers[user].take().is_some()));
        }
        let counted = (0..floors.len()).filter(|&row| floors[row] > 0 && makers[row].is_some());
        let mut needed = Vec::from_iter(counted.min_by(|&a, &b| self.of_rows[a].total_cmp(&self.of_rows[b])));
        let mut chain = Vec::new();
        while let Some(row) = needed.pop() {
            if let Some(at) = makers[row].take() {
                chain.push((row, at));
                needed.extend(inputs(at));
            }
        }
        chain
    }

    /// The columns of a chain.
    pub(super) fn columns_of(&self, chain: &Chain) -> Vec<usize> {
        chain.iter().map(|&(_, at)| self.columns[at].0).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Weights that make a unit of a chain's first row, and a little more of each other than is used. Only sums and
    /// products of positive floats go into them, so they are accurate however unequal. They have yet to be checked.
    pub(super) fn weights(&self, chain: &Chain, meter: &Meter<'_>) -> Result<Option<Mix>> {
        const SPARE: f64 = 1e-6;
        let mut weights = BTreeMap::<usize, f64>::new();
        for _ in 0..MOST_ROUNDS {
            meter.spend(8 * chain.len())?;
            let mut used = vec![0.0; self.of_rows.len()];
            used[chain[0].0] = 1.0;
            for (&at, weight) in &weights {
                for &(row, entry) in &self.columns[at].1 {
                    used[row] += weight * (-entry).max(0.0);
                }
            }
            let mut is_settled = true;
            for &(row, at) in chain {
                let made: f64 = self.columns[at].1.iter().filter(|entry| entry.0 == row).map(|entry| entry.1).sum();
                let weight = weights.entry(at).or_default();
                is_settled &= *weight * made >= used[row] * (1.0 + SPARE / 2.0);
                *weight = weight.max(used[row] * (1.0 + SPARE) / made);
            }
            if is_settled {
                let unit = weights.values().fold(f64::INFINITY, |least, &weight| least.min(weight)) * SPARE / 16.0;
                let whole = |(&at, weight): (&usize, &f64)| {
                    Some((self.columns[at].0, UBig::try_from((weight / unit).ceil()).ok()?))
                };
                return Ok(weights.iter().map(whole).collect());
            }
        }
        Ok(None)
    }
}
