//! Exact linear programming, for one question. Knows no game.
//!
//! Given columns `A` and floors `f ≥ 0`, exactly one of these exists (Farkas's lemma), and [`solve`] finds it:
//! a mix `x ≥ 0` with `Ax ≥ 0` and `f·Ax > 0`, or prices `p ≥ f` with `pA ≤ 0`.

mod cheapest;
mod guide;
mod meter;
mod presolve;
mod program;
mod simplex;

use std::collections::HashMap;

use dashu_int::{IBig, UBig};

use self::cheapest::Costs;
use self::guide::Guess;
pub(crate) use self::meter::Meter;
use self::presolve::Presolve;
pub(crate) use self::program::{Activity, ColumnId, Decision, Program, Row, Supply, decide};
use self::simplex::End;
use crate::Result;

/// Nearly every economy is settled in less. Past this, the exact method starts again from guesses.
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
    Ok(match settle(&columns, &presolve.kept(), &floors, meter)? {
        End::Unbounded(mix) => Alternative::Mix(mix),
        End::Optimal { mut prices, unit } => {
            presolve.complete(&columns, &mut prices);
            let mut of_rows: Vec<_> = rows.into_iter().zip(prices).collect();
            of_rows.sort_unstable_by_key(|&(row, _)| row);
            Alternative::Prices(Prices { of_rows, unit })
        }
    })
}

/// Runs the exact method: on everything, then on likely chains alone, then from a likely basis.
fn settle(columns: &[Column], kept: &[usize], floors: &[u64], meter: &Meter<'_>) -> Result<End> {
    let unguided = |among: &[usize]| {
        meter.attempt(UNGUIDED_WORK, || simplex::solve(columns, among, floors, &Guess::default(), meter))
    };
    if let Some(end) = unguided(kept)? {
        return Ok(end);
    }
    let (mut costs, mut tried) = (Costs::new(columns, kept, floors.len()), Vec::new());
    for rounds in [2, 2, 4, 8, 16, 32, 64, 128] {
        costs.lower(rounds, meter)?;
        let chain = costs.chain(floors);
        if chain.is_empty() || chain == tried {
            continue;
        }
        if let Some(mix) = costs.weights(&chain, meter)?.filter(|mix| gains(columns, mix, floors)) {
            return Ok(End::Unbounded(mix));
        }
        if let Some(mix @ End::Unbounded(_)) = unguided(&costs.columns_of(&chain))? {
            return Ok(mix);
        }
        tried = chain;
    }
    simplex::solve(columns, kept, floors, &guide::guess(columns, kept, floors, meter)?, meter)
}

/// Whether, exactly, no row falls under a mix and one with a floor rises.
fn gains(columns: &[Column], mix: &Mix, floors: &[u64]) -> bool {
    let mut net = vec![IBig::ZERO; floors.len()];
    for (column, weight) in mix {
        for (row, entry) in &columns[*column] {
            net[*row] += entry * weight;
        }
    }
    net.iter().all(|net| *net >= IBig::ZERO) && net.iter().zip(floors).any(|(net, &floor)| floor > 0 && !net.is_zero())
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
                    assert!(gains(&columns, &mix, &(0..rows).map(floor).collect::<Vec<_>>()));
                    mixes += 1;
                }
            }
        }
        assert!((500..2500).contains(&mixes), "{mixes}");
    }

    /// A web of recipes that each return `factor` percent of what they pay, at hidden prices.
    fn web(rng: &mut Rng, rows: usize, factor: u64) -> Vec<Column> {
        let prices: Vec<u64> = (0..rows).map(|_| 1 + rng.below(1 << 20)).collect();
        let recipe = |made: usize| -> Column {
            let mut inputs = std::collections::BTreeMap::from([((made + 1) % rows, 1)]);
            inputs.extend(
                [0; 2].map(|_| (rng.index(rows), 1 + rng.below(9))).into_iter().filter(|input| input.0 != made),
            );
            let paid: u64 = inputs.iter().map(|(&row, amount)| prices[row] * amount).sum();
            let taken = inputs.into_iter().map(|(row, amount)| (row, -IBig::from(amount * prices[made] * 100)));
            taken.chain([(made, IBig::from(paid * factor))]).collect()
        };
        (0..rows).map(recipe).collect()
    }

    #[test]
    fn guesses_lead_to_the_same_answer_as_the_exact_method_alone() {
        let (mut rng, control) = (Rng::new(2), Control::default());
        let (meter, all, floors) = (Meter::of_work(&control, u64::MAX), (0..30).collect::<Vec<_>>(), [1; 30]);
        for factor in [80, 99, 100, 101, 130] {
            let columns = web(&mut rng, 30, factor);
            let mut costs = Costs::new(&columns, &all, 30);
            costs.lower(500, &meter).unwrap();
            let chain = costs.chain(&floors);
            let weights = if chain.is_empty() { None } else { costs.weights(&chain, &meter).unwrap() };
            assert_eq!(weights.is_some_and(|mix| gains(&columns, &mix, &floors)), factor > 100, "{factor}");
            let wrong = Guess { columns: (0..30).step_by(2).collect(), rows: vec![true; 30] };
            for guess in [Guess::default(), guide::guess(&columns, &all, &floors, &meter).unwrap(), wrong] {
                match simplex::solve(&columns, &all, &floors, &guess, &meter).unwrap() {
                    End::Unbounded(mix) => assert!(factor > 100 && gains(&columns, &mix, &floors)),
                    End::Optimal { prices, .. } => {
                        assert!(prices.iter().all(|price| !price.is_zero()));
                        assert!(factor <= 100 && columns.iter().all(|column| profit(column, &prices) <= IBig::ZERO));
                    }
                }
            }
        }
    }
}
