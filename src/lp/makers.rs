//! The cheapest maker of each row, in one pass: where the simplex method starts.
//!
//! This is Knuth's generalisation of Dijkstra's algorithm, in floating point. Where every recipe has one product it
//! gives the optimal basis, and the exact method has only to confirm it. Nothing rests on its being right.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Meter;
use super::fraction::Fraction;
use super::number::Number;
use super::simplex::Simplex;
use super::sparse::Lines;
use crate::Result;

/// A recipe that multiplies, such as a log to four planks, can lower a price after it has been passed on. Around a
/// ring that gains, that would never end.
const MOST_VISITS: u8 = 8;

/// A maker is replaced only by one that saves this share, so that rounding closes no ring that breaks even.
const LEAST_SAVING: f64 = 1e-9;

pub(super) struct Makers {
    /// For each row, what its maker pays for one; infinite if it has none.
    prices: Vec<f64>,
    of_rows: Vec<Option<usize>>,
    /// For each column, the row whose maker it is.
    products: Vec<Option<usize>>,
    /// How often each row's price has been passed on to the columns that take it.
    visits: Vec<u8>,
    /// Rows whose price is yet to be passed on, by the bits of that price.
    cheapest: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Makers {
    /// Starts from the columns that take nothing, and from the rows that have a price `given`, which get no maker.
    pub(super) fn find(
        rows: usize,
        columns: &Lines<f64>,
        cost: impl Fn(usize) -> f64,
        given: &[(usize, f64)],
        meter: &Meter<'_>,
    ) -> Result<Self> {
        meter.check()?;
        let inputs = |column: usize| columns[column].iter().filter(|(_, entry)| *entry < 0.0);
        let takers = (0..columns.len()).flat_map(|column| inputs(column).map(move |&(row, _)| (row, column, &())));
        let takers = Lines::gather(rows, takers);
        meter.check()?;
        let mut unpriced_inputs: Vec<usize> = (0..columns.len()).map(|column| inputs(column).count()).collect();
        let mut makers = Self {
            prices: vec![f64::INFINITY; rows],
            of_rows: vec![None; rows],
            products: vec![None; columns.len()],
            visits: vec![0; rows],
            cheapest: BinaryHeap::new(),
        };
        for &(row, price) in given {
            makers.set_price(row, price);
            makers.visits[row] = MOST_VISITS;
        }
        for column in (0..columns.len()).filter(|&column| unpriced_inputs[column] == 0) {
            makers.consider(column, &columns[column], cost(column));
        }
        let mut is_priced = vec![false; rows];
        while let Some(Reverse((price, row))) = makers.cheapest.pop() {
            if price != makers.prices[row].to_bits() {
                continue;
            }
            meter.spend(1 + takers[row].len())?;
            makers.visits[row] += 1;
            for &(column, ()) in &takers[row] {
                unpriced_inputs[column] -= usize::from(!is_priced[row]);
                if unpriced_inputs[column] == 0 {
                    makers.consider(column, &columns[column], cost(column));
                }
            }
            is_priced[row] = true;
        }
        Ok(makers)
    }

    fn set_price(&mut self, row: usize, price: f64) {
        self.prices[row] = price;
        self.cheapest.push(Reverse((price.to_bits(), row)));
    }

    /// Makes a column the maker of its main product, the one worth most, if it is cheaper than the last.
    fn consider(&mut self, column: usize, entries: &[(usize, f64)], cost: f64) {
        let own = self.products[column];
        let outputs = entries.iter().filter(|&&(row, entry)| entry > 0.0 && own.is_none_or(|own| own == row));
        let main = outputs.max_by_key(|&&(row, entry)| (self.prices[row] * entry).magnitude().to_bits());
        let Some(&(product, made)) = main.filter(|&&(row, _)| self.visits[row] < MOST_VISITS) else { return };
        let others = entries.iter().filter(|&&(row, _)| row != product && self.prices[row].is_finite());
        let price = others.fold(cost, |paid, &(row, entry)| paid - entry * self.prices[row]) / made;
        if price >= 0.0 && price < self.prices[product] * (1.0 - LEAST_SAVING) {
            if let Some(replaced) = self.of_rows[product].replace(column) {
                self.products[replaced] = None;
            }
            self.products[column] = Some(product);
            self.set_price(product, price.abs());
        }
    }

    /// The lowest price above 0, or 1 if that is lower.
    pub(super) fn lowest_price(&self) -> f64 {
        self.prices.iter().copied().filter(|&price| price > 0.0).fold(1.0, f64::min)
    }

    /// Has the simplex method start from the makers, with the surplus of each row that has none.
    pub(super) fn start(&self, simplex: &mut Simplex<Fraction>) {
        let basis = self.of_rows.iter().enumerate().map(|(row, maker)| maker.unwrap_or_else(|| simplex.surplus(row)));
        simplex.set_basis(&basis.collect::<Vec<_>>());
    }
}
