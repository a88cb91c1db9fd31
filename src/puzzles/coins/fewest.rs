//! The fewest coins for an amount.

use super::{Payment, System, index};
use crate::{Control, Result};

/// In a table, an amount that cannot be paid. One more than it does not overflow.
pub(super) const UNPAYABLE: u32 = u32::MAX - 1;

/// The fewest coins for each amount up to `most`.
pub(super) fn table(most: u64, coins: &[u64], control: &Control) -> Result<Vec<u32>> {
    let mut fewest = vec![UNPAYABLE; index(most) + 1];
    fewest[0] = 0;
    for &coin in coins {
        control.check()?;
        // Blocks as long as the coin do not depend on themselves, so the inner loop runs on vectors.
        let mut blocks = fewest.chunks_mut(index(coin));
        let Some(mut before) = blocks.next() else { continue };
        for block in blocks {
            for (here, there) in block.iter_mut().zip(&*before) {
                *here = (*here).min(there + 1);
            }
            before = block;
        }
    }
    Ok(fewest)
}

/// A payment with the fewest coins; of several, the one with the most large coins.
pub(super) fn pay(amount: u64, system: &System, control: &Control) -> Result<Option<Payment>> {
    let coins = system.coins();
    // Among any n smaller coins, where n is the largest coin, some add up to a multiple of n, and fewer coins of n
    // would pay that. So smaller coins pay less than the horizon, and largest coins pay whatever is above it.
    let mut counts = vec![0; coins.len()];
    counts[0] = amount.saturating_sub(system.horizon()).div_ceil(coins[0]);
    let rest = amount - counts[0] * coins[0];

    let fewest = table(rest, coins, control)?;
    let mut rest = index(rest);
    for (count, coin) in counts.iter_mut().zip(coins.iter().map(|&coin| index(coin))) {
        while rest >= coin && fewest[rest - coin] + 1 == fewest[rest] {
            *count += 1;
            rest -= coin;
        }
    }
    Ok((rest == 0).then(|| Payment::new(system, &counts)))
}
