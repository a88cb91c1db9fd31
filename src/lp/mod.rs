//! Exact linear programming. Knows no game.
//!
//! A column says how much of each row it makes, or takes if the entry is below 0; a mix is columns with weights.
//! [`decide`] finds a mix under which no row falls and one rises, or prices that prove that there is none. A
//! [`Program`] finds the cheapest mix that meets a demand, and keeps its basis for the next question.
//!
//! Floating point only suggests a basis, which the exact simplex method confirms or repairs. Both do the same on
//! every machine, and count the same work on their [`Meter`].

mod components;
mod decide;
mod fraction;
mod guide;
mod makers;
mod meter;
mod number;
mod program;
mod simplex;
mod sparse;
#[cfg(test)]
mod tests;
mod whole;

use dashu_ratio::RBig;

pub(crate) use self::decide::{Decision, decide, find_loop, tangles};
use self::fraction::Fraction;
pub(crate) use self::meter::Meter;
pub(crate) use self::program::{Activity, Program, Supply};
pub(crate) use self::whole::{Alternative, Column, Mix, Numbering, Prices, in_lowest_terms, solve, whole_factor};

/// A row, by its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Row(pub(crate) usize);

/// A column, by its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ColumnId(pub(crate) usize);

fn fractions(entries: &[(Row, RBig)]) -> impl Iterator<Item = (usize, Fraction)> {
    entries.iter().filter(|(_, entry)| !entry.is_zero()).map(|(row, entry)| (row.0, entry.into()))
}

fn weights(mix: Vec<(usize, Fraction)>) -> Vec<(ColumnId, RBig)> {
    mix.into_iter().map(|(column, weight)| (ColumnId(column), weight.into())).collect()
}
