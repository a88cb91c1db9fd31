//! The least amount on which greedy goes wrong.

use super::fewest::{self, UNPAYABLE};
use super::{System, greedy_counts, index};
use crate::{Control, Result};

pub(super) fn counterexample(system: &System, control: &Control) -> Result<Option<u64>> {
    let coins = system.coins();
    if coins.contains(&1) { Ok(by_pearson(coins)) } else { by_table(coins, control) }
}

/// Pearson's test, in n³ steps for n coins. The best payment of the least counterexample starts as greedy's payment
/// of one less than some coin, has one more of some later coin, and has nothing smaller.
fn by_pearson(coins: &[u64]) -> Option<u64> {
    let mut candidates = Vec::new();
    for (larger, coin) in coins.iter().enumerate() {
        let (counts, _) = greedy_counts(coin - 1, coins);
        let (mut amount, mut count) = (0, 0);
        for (coin, taken) in coins.iter().zip(counts).skip(larger + 1) {
            (amount, count) = (amount + taken * coin, count + taken);
            candidates.push((amount + coin, count + 1));
        }
    }
    let beats_greedy = |&(amount, count): &(u64, u64)| count < greedy_counts(amount, coins).0.iter().sum();
    candidates.into_iter().filter(beats_greedy).map(|(amount, _)| amount).min()
}

/// Tries each amount below the sum of the two largest coins. From there on, if greedy was right so far, a best payment
/// less any one coin can start with the largest coin, so greedy stays right (Kozen and Zaks).
fn by_table(coins: &[u64], control: &Control) -> Result<Option<u64>> {
    let bound = coins.iter().take(2).sum();
    let fewest = fewest::table(bound, coins, control)?;
    let mut fitting = coins.iter().rev().peekable();
    let mut largest = None;
    Ok((1..bound).find(|&amount| {
        largest = fitting.next_if(|&&coin| coin == amount).or(largest);
        // Greedy is right on every smaller amount, so only its first coin needs checking.
        let best = fewest[index(amount)];
        best != UNPAYABLE && largest.is_some_and(|coin| fewest[index(amount - coin)] + 1 != best)
    }))
}
