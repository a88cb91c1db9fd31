//! The wall and the gift by searches that rule out no way in advance, to set beside the greedy answers.

use super::gift::Gift;
use super::wall::Wall;

pub(crate) const MOST_BRICKS: usize = 16;
pub(crate) const MOST_GIVERS: usize = 12;
pub(crate) const HIGHEST_PRICE: usize = 1000;

/// The best of all orders of laying; `None` for over [`MOST_BRICKS`]. Requires a `row` of 1 or more.
pub(crate) fn wall(row: u64, masses: &[u64]) -> Option<Wall> {
    if masses.len() > MOST_BRICKS {
        return None;
    }
    // For each set of bricks that is laid first: the least mass times height, and the brick to lay last.
    let mut best = vec![(0, 0)];
    for set in 1..1_usize << masses.len() {
        let height = u128::from(u64::from(set.count_ones() - 1) / row);
        let bricks = (0..masses.len()).filter(|brick| set & (1 << brick) != 0);
        let least = bricks.map(|last| (best[set ^ (1 << last)].0 + height * u128::from(masses[last]), last)).min()?;
        best.push(least);
    }
    let (mut order, mut set) = (Vec::new(), best.len() - 1);
    while set != 0 {
        let (_, last) = best[set];
        order.push(masses[last]);
        set ^= 1 << last;
    }
    order.reverse();
    Some(Wall::in_order(row, &order))
}

/// The fairest of all sharings, which is the one with the least sum of squares; `None` for over [`MOST_GIVERS`] or a
/// price over [`HIGHEST_PRICE`].
pub(crate) fn gift(price: u64, budgets: &[u64]) -> Option<Gift> {
    let owed = usize::try_from(price).ok().filter(|&owed| owed <= HIGHEST_PRICE && budgets.len() <= MOST_GIVERS)?;
    // For each sum that the people so far can pay: the least sum of squares, and the shares.
    let mut best: Vec<(usize, Vec<u64>)> = vec![(0, Vec::new())];
    for &budget in budgets {
        let most = usize::try_from(budget).map_or(owed, |budget| budget.min(owed));
        let paying = |sum: usize| {
            let shares = sum.saturating_sub(best.len() - 1)..=most.min(sum);
            let (squares, share) = shares.map(|share| (best[sum - share].0 + share * share, share)).min()?;
            Some((squares, [&best[sum - share].1[..], &[share as u64]].concat()))
        };
        best = (0..=owed).map_while(paying).collect();
    }
    Some(Gift { shares: best.into_iter().nth(owed).map(|(_, shares)| shares), price, budgets: budgets.to_vec() })
}

#[cfg(test)]
mod tests {
    use crate::Rng;
    use crate::puzzles::{gift, wall};

    #[test]
    fn the_searches_agree_with_greedy() {
        let mut rng = Rng::new(1);
        let sorted = |gift: gift::Gift| gift.judge_output();
        for _ in 0..300 {
            let numbers: Vec<u64> = (0..rng.index(8)).map(|_| rng.bits() % 20).collect();
            let (row, price) = (1 + rng.bits() % 4, rng.bits() % 60);
            assert_eq!(super::wall(row, &numbers).unwrap().work, wall::solve(row, &numbers).unwrap().work);
            assert_eq!(sorted(super::gift(price, &numbers).unwrap()), sorted(gift::solve(price, &numbers).unwrap()));
        }
    }
}
