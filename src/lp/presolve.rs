//! Sets aside the columns that take from a row to which nothing adds: no mix can hold them.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::{Column, profit};

pub(super) struct Presolve {
    /// For each row, the columns that add to it.
    makers: Vec<Vec<usize>>,
    /// The rows that ran dry, in order, each with the columns that went with it.
    dry: Vec<(usize, Vec<usize>)>,
    dropped: Vec<bool>,
}

fn entry(column: &Column, row: usize) -> UBig {
    column.iter().find(|entry| entry.0 == row).map_or(UBig::ONE, |(_, entry)| entry.unsigned_abs())
}

impl Presolve {
    pub(super) fn new(columns: &[Column], rows: usize) -> Self {
        let (mut makers, mut takers) = (vec![Vec::new(); rows], vec![Vec::new(); rows]);
        for (index, column) in columns.iter().enumerate() {
            for (row, entry) in column {
                let side = if *entry > IBig::ZERO { &mut makers } else { &mut takers };
                side[*row].push(index);
            }
        }
        let mut makers_left: Vec<usize> = makers.iter().map(Vec::len).collect();
        let mut dry: Vec<_> = (0..rows).filter(|&row| makers_left[row] == 0).map(|row| (row, Vec::new())).collect();
        let mut dropped = vec![false; columns.len()];
        let mut next = 0;
        while let Some(&(row, _)) = dry.get(next) {
            for &taker in &takers[row] {
                if std::mem::replace(&mut dropped[taker], true) {
                    continue;
                }
                dry[next].1.push(taker);
                for &(made, _) in columns[taker].iter().filter(|(_, entry)| *entry > IBig::ZERO) {
                    makers_left[made] -= 1;
                    if makers_left[made] == 0 {
                        dry.push((made, Vec::new()));
                    }
                }
            }
            next += 1;
        }
        Self { makers, dry, dropped }
    }

    pub(super) fn kept(&self) -> Vec<usize> {
        (0..self.dropped.len()).filter(|&column| !self.dropped[column]).collect()
    }

    /// Turns prices at which no kept column gains into prices at which none does. Only dry rows change.
    pub(super) fn complete(&self, columns: &[Column], prices: &mut [UBig]) {
        for (row, takers) in self.dry.iter().rev() {
            for &taker in takers {
                if let Ok(gain) = UBig::try_from(profit(&columns[taker], prices)) {
                    let taken = entry(&columns[taker], *row);
                    prices[*row] += (gain + &taken - UBig::ONE) / taken;
                }
            }
        }
        // Raising each product to what it costs to make is not needed, but gives prices that a person expects.
        for &(row, _) in &self.dry {
            let room = |&maker: &usize| profit(&columns[maker], prices).unsigned_abs() / entry(&columns[maker], row);
            let room = self.makers[row].iter().map(room).min();
            prices[row] += room.unwrap_or_default();
        }
    }
}
