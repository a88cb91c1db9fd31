//! [`decide`](super::decide) in whole numbers, for a few columns out of a large world.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use foldhash::HashMap;

use super::decide::{Outcome, outcome};
use super::fraction::Fraction;
use super::sparse::Lines;
use super::{ColumnId, Meter, Row, weights};
use crate::Result;

/// The entries that are not 0, each row at most once.
pub(crate) type Column = Vec<(usize, IBig)>;

/// Columns by their position, each with a weight above 0.
pub(crate) type Mix = Vec<(usize, UBig)>;

/// A [`Decision`](super::Decision) in whole numbers.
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
        // Where every row up to this one has a price, there is no need to search.
        if let Some((_, price)) = self.of_rows.get(row).filter(|(own, _)| *own == row) {
            return price;
        }
        self.of_rows.binary_search_by_key(&row, |&(row, _)| row).map_or(ZERO, |at| &self.of_rows[at].1)
    }

    pub(crate) fn profit(&self, column: &Column) -> IBig {
        column.iter().map(|(row, entry)| entry * self.of(*row)).sum()
    }
}

/// Numbers the rows that some columns name from 0, in the order in which they come.
#[derive(Default)]
pub(crate) struct Numbering {
    numbers: HashMap<usize, usize>,
    rows: Vec<usize>,
}

impl Numbering {
    pub(crate) fn of(&mut self, row: usize) -> usize {
        *self.numbers.entry(row).or_insert_with(|| {
            self.rows.push(row);
            self.rows.len() - 1
        })
    }

    /// A column as a [`Program`](super::Program) takes it.
    pub(crate) fn change(&mut self, column: &Column) -> Vec<(Row, RBig)> {
        column.iter().map(|(row, entry)| (Row(self.of(*row)), entry.clone().into())).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }
}

/// Numbers that are at least 0, multiplied by the least that makes them all whole; and that multiplier.
fn made_whole(numbers: Vec<(usize, RBig)>, meter: &Meter<'_>) -> Result<(Vec<(usize, UBig)>, UBig)> {
    let mut unit = UBig::ONE;
    for (_, number) in numbers.iter().filter(|(_, number)| !number.denominator().is_one()) {
        meter.spend(unit.as_words().len())?;
        unit = number.denominator() / (&unit).gcd(number.denominator()) * unit;
    }
    let whole =
        |(index, number): (usize, RBig)| (index, &unit / number.denominator() * number.numerator().unsigned_abs());
    Ok((numbers.into_iter().map(whole).collect(), unit))
}

/// What some weights above 0 must be multiplied by to be the least whole numbers. There must be one.
pub(crate) fn whole_factor<'a>(weights: impl Iterator<Item = &'a RBig>) -> RBig {
    let (mut multiple, mut divisor) = (UBig::ONE, UBig::ZERO);
    for weight in weights {
        multiple = weight.denominator() / (&multiple).gcd(weight.denominator()) * multiple;
        divisor = divisor.gcd(weight.numerator());
    }
    RBig::from_parts(multiple.into(), divisor)
}

/// The least whole weights in these proportions.
pub(crate) fn in_lowest_terms(weights: Vec<(ColumnId, RBig)>, meter: &Meter<'_>) -> Result<Mix> {
    if weights.is_empty() {
        return Ok(Vec::new());
    }
    let factor = whole_factor(weights.iter().map(|(_, weight)| weight));
    let fractions = weights.iter().filter(|(_, weight)| !weight.is_int()).count();
    meter.spend(fractions * factor.numerator().as_sign_words().1.len())?;
    let whole = |weight: RBig| (weight * &factor).into_parts().0.unsigned_abs();
    Ok(weights.into_iter().map(|(column, weight)| (column.0, whole(weight))).collect())
}

/// Finds the mix or the prices. Rows may be any numbers; the work depends on those that the columns name.
pub(crate) fn solve<'a>(
    columns: impl IntoIterator<Item = &'a Column>,
    is_counted: impl Fn(usize) -> bool,
    meter: &Meter<'_>,
) -> Result<Alternative> {
    let mut numbering = Numbering::default();
    let mut renumbered = Lines::default();
    for column in columns {
        renumbered.push(column.iter().map(|(row, entry)| (numbering.of(*row), Fraction::from(entry))));
    }
    let counted: Vec<bool> = numbering.rows.iter().map(|&row| is_counted(row)).collect();
    Ok(match outcome(renumbered, &counted, meter)? {
        Outcome::Loop(mix) => Alternative::Mix(in_lowest_terms(weights(mix), meter)?),
        Outcome::Prices(prices) => {
            let prices = numbering.rows.into_iter().zip(prices.into_iter().map(RBig::from)).collect();
            let (mut of_rows, unit) = made_whole(prices, meter)?;
            of_rows.sort_unstable_by_key(|&(row, _)| row);
            Alternative::Prices(Prices { of_rows, unit })
        }
    })
}
