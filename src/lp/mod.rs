//! Exact linear programming, for one question. Knows no game.
//!
//! Given columns `A` and floors `f ≥ 0`, exactly one of these exists (Farkas's lemma), and [`solve`] finds it:
//! a mix `x ≥ 0` with `Ax ≥ 0` and `f·Ax > 0`, or prices `p ≥ f` with `pA ≤ 0`.

mod guide;
mod meter;
mod presolve;
mod simplex;

use std::collections::HashMap;

use dashu_int::{IBig, UBig};

use self::guide::Guess;
pub(crate) use self::meter::Meter;
use self::presolve::Presolve;
use crate::Result;

/// Nearly every economy is settled in less. Past this, the exact method starts again from a floating-point guess.
const UNGUIDED_WORK: u64 = 4_000_000;

/// The entries that are not 0, each row at most once.
pub(crate) type Column = Vec<(usize, IBig)>;

/// Columns by their position, each with a weight above 0.
pub(crate) type Mix = Vec<(usize, UBig)>;

#[derive(Debug)]
pub(crate) enum Alternative {
    Mix(Mix),
    Prices(Prices),
}

#[derive(Debug, Clone)]
pub(crate) struct Prices {
    /// For each row that a column names, in the order of rows.
    pub(crate) of_rows: Vec<(usize, UBig)>,
    /// What the prices were multiplied by to make them whole.
    pub(crate) unit: UBig,
}

impl Prices {
    pub(crate) fn of(&self, row: usize) -> &UBig {
        const ZERO: &UBig = &UBig::ZERO;
        self.of_rows.binary_search_by_key(&row, |&(row, _)| row).map_or(ZERO, |at| &self.of_rows[at].1)
    }

    pub(crate) fn profit(&self, column: &Column) -> IBig {
        column.iter().map(|(row, entry)| entry * self.of(*row)).sum()
    }
}

/// Finds the mix or the prices. Rows may be any numbers; the work depends on those that the columns name.
pub(crate) fn solve<'a>(
    columns: impl IntoIterator<Item = &'a Column>,
    floor: impl Fn(usize) -> u64,
    meter: &Meter<'_>,
) -> Result<Alternative> {
    let (mut rows, mut position) = (Vec::new(), HashMap::new());
    let mut renumber = |(row, entry): &(usize, IBig)| {
        let local = *position.entry(*row).or_insert_with(|| {
            rows.push(*row);
            rows.len() - 1
        });
        (local, entry.clone())
    };
    let columns: Vec<Column> = columns.into_iter().map(|column| column.iter().map(&mut renumber).collect()).collect();
    meter.spend(20 + columns.iter().map(Vec::len).sum::<usize>())?;
    let floors: Vec<u64> = rows.iter().map(|&row| floor(row)).collect();
    let presolve = Presolve::new(&columns, rows.len());
    let kept = presolve.kept();
    let from = |guess: &Guess| simplex::solve(&columns, &kept, &floors, guess, meter);
    let end = match meter.attempt(UNGUIDED_WORK, || from(&Guess::default()))? {
        Some(end) => end,
        None => from(&guide::guess(&columns, &kept, &floors, meter)?)?,
    };
    Ok(match end {
        simplex::End::Unbounded(mix) => Alternative::Mix(mix),
        simplex::End::Optimal { mut prices, unit } => {
            presolve.complete(&columns, &mut prices);
            let mut of_rows: Vec<_> = rows.into_iter().zip(prices).collect();
            of_rows.sort_unstable_by_key(|&(row, _)| row);
            Alternative::Prices(Prices { of_rows, unit })
        }
    })
}

fn profit(column: &Column, prices: &[UBig]) -> IBig {
    column.iter().map(|(row, entry)| entry * &prices[*row]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Control, Rng};

    #[test]
    fn either_answer_is_a_certificate() {
        let (mut rng, control, mut mixes) = (Rng::new(1), Control::default(), 0);
        for case in 0..3000 {
            let (rows, spread) = (1 + rng.index(7), [2, 5, 1000][case % 3]);
            let mut column = |_| -> Column {
                let entry = |row| (row, IBig::from(rng.below(2 * spread)) - spread, rng.chance(0.6));
                (0..rows)
                    .map(entry)
                    .filter(|(_, entry, kept)| *kept && !entry.is_zero())
                    .map(|(row, entry, _)| (row, entry))
                    .collect()
            };
            let columns: Vec<Column> = (0..=case % 11).map(&mut column).collect();
            let floor = |row: usize| u64::from(case % 2 == 0 || row == 0);
            match solve(&columns, floor, &Meter::of_work(&control, u64::MAX)).unwrap() {
                Alternative::Prices(prices) => {
                    assert!(prices.of_rows.iter().all(|(row, price)| *price >= &prices.unit * floor(*row)));
                    assert!(columns.iter().all(|column| prices.profit(column) <= IBig::ZERO));
                }
                Alternative::Mix(mix) => {
                    let mut net = vec![IBig::ZERO; rows];
                    for (column, weight) in mix {
                        for (row, entry) in &columns[column] {
                            net[*row] += entry * &weight;
                        }
                    }
                    assert!(net.iter().all(|net| *net >= IBig::ZERO));
                    assert!((0..rows).any(|row| floor(row) > 0 && net[row] > IBig::ZERO));
                    mixes += 1;
                }
            }
        }
        assert!((500..2500).contains(&mixes), "{mixes}");
    }
}
