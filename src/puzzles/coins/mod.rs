//! Paying an amount with the fewest coins, and whether greedy does.

mod canonical;
mod fewest;
mod system;
mod ways;

use std::collections::BTreeMap;

use serde::Serialize;

pub use self::system::System;
use crate::input::number::limit;
use crate::{Control, Error, Result};

/// The largest amount.
const MAX_AMOUNT: u64 = 10u64.pow(18);
/// The largest amount whose ways are counted.
pub const MAX_COUNTED: u64 = 10u64.pow(6);
/// The most ways that are listed.
pub const MAX_LISTED: usize = 10_000;
/// The largest amount in a table.
const MAX_TABLE: u64 = 10u64.pow(7);

/// One way to pay an amount.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Payment {
    /// How many coins it takes.
    pub count: u64,
    /// How many of each coin that it uses.
    pub coins: BTreeMap<u64, u64>,
}

impl Payment {
    /// From how many are used of each coin of the system, in its order.
    fn new(system: &System, counts: &[u64]) -> Self {
        let used = system.coins().iter().copied().zip(counts.iter().copied()).filter(|&(_, count)| count > 0);
        Self { count: counts.iter().sum(), coins: used.collect() }
    }
}

/// What else [`solve`] works out.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether to list the ways; by default, not.
    pub list: bool,
}

/// How an amount can be paid, and how good greedy is with these coins.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The amount.
    pub amount: u64,
    /// The coins, largest first.
    pub system: System,
    /// What taking the largest coin that fits gives; `None` if that leaves something unpaid.
    pub greedy: Option<Payment>,
    /// A payment with the fewest coins; `None` if the amount cannot be paid.
    pub best: Option<Payment>,
    /// The number of ways to pay, in decimal digits; `None` for an amount over [`MAX_COUNTED`].
    pub ways: Option<String>,
    /// Whether every whole amount can be paid.
    pub pays_everything: bool,
    /// Whether greedy is best for every amount that can be paid.
    pub canonical: bool,
    /// The least amount that greedy pays with too many coins, or fails to pay though it can be paid.
    pub counterexample: Option<u64>,
    /// The first [`MAX_LISTED`] ways, those with the most large coins first, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<Vec<Payment>>,
    /// Whether that list holds every way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list_complete: Option<bool>,
}

/// Takes the largest coin that fits until none does; `None` if that leaves something unpaid.
///
/// ```
/// use outwit::puzzles::coins::{System, greedy};
/// assert_eq!(greedy(48, &System::british()).unwrap().coins, [(30, 1), (12, 1), (6, 1)].into());
/// ```
#[must_use]
pub fn greedy(amount: u64, system: &System) -> Option<Payment> {
    let (counts, unpaid) = greedy_counts(amount, system.coins());
    (unpaid == 0).then(|| Payment::new(system, &counts))
}

/// How many of each coin greedy takes, and what it leaves unpaid.
fn greedy_counts(mut amount: u64, coins: &[u64]) -> (Vec<u64>, u64) {
    let mut counts = Vec::with_capacity(coins.len());
    for coin in coins {
        counts.push(amount / coin);
        amount %= coin;
    }
    (counts, amount)
}

/// Pays an amount greedily and with the fewest coins, counts the ways, and judges the system.
///
/// ```
/// use outwit::puzzles::coins::{Options, System, solve};
/// let change = solve(48, &System::british(), &Options::default())?;
/// assert_eq!(change.best.unwrap().coins, [(24, 2)].into());
/// assert_eq!((change.ways.unwrap().as_str(), change.counterexample), ("311", Some(48)));
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If the amount is over 10^18, or both it and the product of the two largest coins are over 10^7.
pub fn solve(amount: u64, system: &System, options: &Options) -> Result<Change> {
    solve_with(amount, system, options, &Control::default())
}

/// As [`solve`], until `control` cancels.
///
/// # Errors
/// As [`solve`]; and if it is cancelled.
pub fn solve_with(amount: u64, system: &System, options: &Options, control: &Control) -> Result<Change> {
    if amount > MAX_AMOUNT {
        return Err(Error::input(format!("the amount {amount} is too large: the limit is {}", limit(MAX_AMOUNT))));
    }
    if amount.min(system.horizon()) > MAX_TABLE {
        return Err(Error::input(format!(
            "the amount or the product of the two largest coins must be at most {}, but they are {amount} and {}",
            limit(MAX_TABLE),
            system.horizon()
        )));
    }
    let counterexample = canonical::counterexample(system, control)?;
    let mut list = options.list.then(|| ways::list(amount, system, MAX_LISTED + 1, control)).transpose()?;
    let list_complete = list.as_ref().map(|list| list.len() <= MAX_LISTED);
    if let Some(list) = &mut list {
        list.truncate(MAX_LISTED);
    }
    Ok(Change {
        amount,
        system: system.clone(),
        greedy: greedy(amount, system),
        best: fewest::pay(amount, system, control)?,
        ways: (amount <= MAX_COUNTED)
            .then(|| ways::count(amount, system, control))
            .transpose()?
            .map(|ways| ways.to_string()),
        pays_everything: system.coins().contains(&1),
        canonical: counterexample.is_none(),
        counterexample,
        list,
        list_complete,
    })
}

/// A coin, or an amount within a table, as an index.
#[expect(clippy::cast_possible_truncation, reason = "at most 10^7")]
fn index(amount: u64) -> usize {
    amount as usize
}
