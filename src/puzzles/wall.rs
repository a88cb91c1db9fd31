//! The least work to lay bricks in a wall.

use std::fmt;

use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::judge::{Numbers, check_count};
use crate::{Error, Result, Source};

/// To lift a kilogram by one row: 0.065 m × 10 m/s².
const MILLIJOULES_A_ROW: u128 = 650;

/// An exact amount of work. It is shown in joules with three decimals, and in JSON as a number with all its digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Work(u128);

impl Work {
    /// The work in thousandths of a joule.
    #[must_use]
    pub fn millijoules(self) -> u128 {
        self.0
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}

impl Serialize for Work {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.to_string();
        let digits = text.trim_end_matches('0');
        let padding = if digits.ends_with('.') { "0" } else { "" };
        RawValue::from_string(format!("{digits}{padding}")).map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// A wall that takes the least work.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wall {
    /// The work to lift every brick to its row.
    pub work: Work,
    /// The masses in each row, bottom row first.
    pub rows: Vec<Vec<u64>>,
}

impl Wall {
    /// The bricks laid in this order, whatever work that takes. Requires a `row` of 1 or more.
    pub(crate) fn in_order(row: u64, masses: &[u64]) -> Self {
        let rows: Vec<_> = masses.chunks(usize::try_from(row).unwrap_or(usize::MAX)).map(<[u64]>::to_vec).collect();
        let lifted = (0..).zip(&rows).flat_map(|(lift, row)| row.iter().map(move |&mass| lift * u128::from(mass)));
        Self { work: Work(MILLIJOULES_A_ROW * lifted.sum::<u128>()), rows }
    }
}

/// Lays bricks of these masses in kilograms, at most `row` in a row, heaviest first. No wall takes less work.
///
/// ```
/// let wall = outwit::puzzles::wall::solve(2, &[100, 10, 150])?;
/// assert_eq!(wall.work.to_string(), "6.500");
/// assert_eq!(wall.rows, [vec![150, 100], vec![10]]);
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If `row` is 0, or there are over a million masses.
pub fn solve(row: u64, masses: &[u64]) -> Result<Wall> {
    if row == 0 {
        return Err(Error::input("the row size is 0: it must be 1 or more"));
    }
    check_count(masses.len(), "masses")?;
    let mut masses = masses.to_vec();
    masses.sort_unstable_by(|a, b| b.cmp(a));
    Ok(Wall::in_order(row, &masses))
}

/// Solves the input of the puzzle's online judge: the row size, the count, then the masses.
///
/// ```
/// let input = outwit::Source::new("input", "2\n3\n100 10 150\n");
/// assert_eq!(outwit::puzzles::wall::judge(&input)?.work.to_string(), "6.500");
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// As [`solve`]; and if a number is not whole and 0 or more, or the count is not that of the masses.
pub fn judge(input: &Source) -> Result<Wall> {
    let mut numbers = Numbers::new(input);
    let (row, count) = (numbers.one("the row size")?, numbers.one("the count")?);
    solve(row, &numbers.rest(count, "masses")?)
}
