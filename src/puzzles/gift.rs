//! The fairest way to share the price of a gift among people with different budgets.

use serde::Serialize;

use super::judge::{Numbers, check_count};
use crate::{Result, Source};

/// Who pays what.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gift {
    /// The shares, in the order of the budgets; `None` if the budgets do not reach the price.
    pub shares: Option<Vec<u64>>,
    /// The price.
    pub price: u64,
    /// The budgets, as given.
    pub budgets: Vec<u64>,
}

impl Gift {
    /// The answer as the puzzle's online judge wants it: the shares ascending, one a line, or `IMPOSSIBLE`.
    #[must_use]
    pub fn judge_output(&self) -> String {
        let Some(mut shares) = self.shares.clone() else { return "IMPOSSIBLE\n".to_owned() };
        shares.sort_unstable();
        shares.iter().map(|share| share.to_string() + "\n").collect()
    }
}

/// Whole shares within the budgets: the largest as small as can be, then the next, and so on. The odd coins fall to
/// the largest budgets, and among equals to the later.
///
/// ```
/// use outwit::puzzles::gift;
/// assert_eq!(gift::solve(100, &[100, 3, 100])?.shares, Some(vec![48, 3, 49]));
/// assert_eq!(gift::solve(100, &[20, 20, 40])?.shares, None);
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If there are over a million budgets.
pub fn solve(price: u64, budgets: &[u64]) -> Result<Gift> {
    check_count(budgets.len(), "budgets")?;
    let mut poorest_first: Vec<(u64, usize)> = budgets.iter().copied().zip(0..).collect();
    poorest_first.sort_unstable();
    let (mut shares, mut owed) = (vec![0; budgets.len()], price);
    for ((budget, person), payers) in poorest_first.into_iter().zip((1..=budgets.len() as u64).rev()) {
        shares[person] = budget.min(owed / payers);
        owed -= shares[person];
    }
    Ok(Gift { shares: (owed == 0).then_some(shares), price, budgets: budgets.to_vec() })
}

/// Solves the input of the puzzle's online judge: the count, the price, then the budgets.
///
/// ```
/// let input = outwit::Source::new("input", "3\n100\n100\n1\n60\n");
/// assert_eq!(outwit::puzzles::gift::judge(&input)?.judge_output(), "1\n49\n50\n");
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// As [`solve`]; and if a number is not whole and 0 or more, or the count is not that of the budgets.
pub fn judge(input: &Source) -> Result<Gift> {
    let mut numbers = Numbers::new(input);
    let (count, price) = (numbers.one("the count")?, numbers.one("the price")?);
    solve(price, &numbers.rest(count, "budgets")?)
}
