//! The arithmetic of a trade, laid out for the referee's inner loop.
//!
//! A turn is a few dozen instructions, so one mispredicted branch or one division doubles its cost. Short lists
//! are therefore padded to a fixed length, and amounts are divided by multiplying.

use super::{CEILING, GoodId};

/// What a trade asks of a wallet and does to it.
#[derive(Debug, Clone, PartialEq)]
#[repr(C)]
pub(super) struct Terms {
    costs: Portions,
    /// The changes that add to a holding.
    gains: Portions,
    /// 1 for a trade that changes no amount, and the ceiling for any other.
    limit: u64,
    /// Padded with zeros.
    changes: Padded<(GoodId, i64), 3>,
}

impl Terms {
    pub(super) fn new(give: &[(GoodId, u64)], changes: &[(GoodId, i64)]) -> Self {
        let gains = changes.iter().filter(|&&(_, change)| change > 0);
        Self {
            costs: Portions::new(give.iter().copied()),
            gains: Portions::new(gains.map(|&(good, change)| (good, change.unsigned_abs()))),
            limit: if changes.is_empty() { 1 } else { CEILING },
            changes: Padded::new(changes, (GoodId::new(0), 0)),
        }
    }

    /// Whether [`Self::payable`] is above 0, known sooner.
    #[inline(always)]
    pub(super) fn is_payable(&self, wallet: &[u64]) -> bool {
        let mut is_payable = true;
        self.costs.list.for_each(|cost| is_payable &= wallet[cost.good.index()] >= cost.amount);
        is_payable
    }

    #[inline(always)]
    pub(super) fn payable(&self, wallet: &[u64]) -> u64 {
        self.costs.times_in(|good| wallet[good.index()])
    }

    /// The largest order that passes neither the ceiling nor what is `left` of a good.
    #[inline(always)]
    pub(super) fn room(&self, wallet: &[u64], left: impl Fn(GoodId) -> u64) -> u64 {
        self.gains.times_in(|good| (CEILING - wallet[good.index()]).min(left(good))).min(self.limit)
    }

    #[inline(always)]
    pub(super) fn for_each_change(&self, mut visit: impl FnMut(GoodId, i64)) {
        self.changes.for_each(
            #[inline(always)]
            |(good, change)| visit(good, change),
        );
    }
}

/// The amounts of some goods that one trade takes up.
#[derive(Debug, Clone, PartialEq)]
#[repr(C)]
struct Portions {
    /// Padded with repeats, which do not change a minimum, or with zeros if there is nothing to repeat.
    list: Padded<Portion, 2>,
    /// `u64::MAX` if there are none, since nothing fits without end; else 0.
    fewest_times: u64,
}

impl Portions {
    fn new(amounts: impl Iterator<Item = (GoodId, u64)>) -> Self {
        let portions: Vec<Portion> = amounts.map(|(good, amount)| Portion::new(good, amount)).collect();
        let zero = Portion { amount: 0, multiplier: 0, shift: 0, good: GoodId::new(0) };
        Self {
            list: Padded::new(&portions, portions.first().copied().unwrap_or(zero)),
            fewest_times: if portions.is_empty() { u64::MAX } else { 0 },
        }
    }

    /// How many times they all fit in what there is of each good, which must be at most the ceiling.
    #[inline(always)]
    fn times_in(&self, there_is: impl Fn(GoodId) -> u64) -> u64 {
        let mut times = u64::MAX;
        self.list.for_each(|portion| times = times.min(portion.times_in(there_is(portion.good))));
        times | self.fewest_times
    }
}

/// An amount of a good, with the multiplier and shift that divide by it (Granlund and Montgomery, 1994).
#[derive(Debug, Clone, Copy, PartialEq)]
struct Portion {
    amount: u64,
    multiplier: u64,
    shift: u32,
    good: GoodId,
}

impl Portion {
    /// Holdings are below 2^50, so a multiplier of 51 bits divides them exactly.
    const BITS: u32 = 50;

    #[expect(clippy::cast_possible_truncation, reason = "the quotient has at most 52 bits")]
    fn new(good: GoodId, amount: u64) -> Self {
        let shift = amount.next_power_of_two().ilog2();
        Self { amount, multiplier: (1u128 << (Self::BITS + shift)).div_ceil(amount.into()) as u64, shift, good }
    }

    #[inline(always)]
    fn times_in(self, total: u64) -> u64 {
        ((u128::from(total << (64 - Self::BITS)) * u128::from(self.multiplier)) >> 64) as u64 >> self.shift
    }
}

/// A list whose first `N` items are visited without a branch.
#[derive(Debug, Clone, PartialEq)]
#[repr(C)]
struct Padded<T, const N: usize> {
    head: [T; N],
    tail: Box<[T]>,
}

impl<T: Copy, const N: usize> Padded<T, N> {
    fn new(items: &[T], padding: T) -> Self {
        let head = std::array::from_fn(|index| items.get(index).copied().unwrap_or(padding));
        Self { head, tail: items.get(N..).unwrap_or(&[]).into() }
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(T)) {
        for &item in &self.head {
            visit(item);
        }
        if !self.tail.is_empty() {
            seldom();
            for &item in &self.tail {
                visit(item);
            }
        }
    }
}

/// Marks a branch as rare. The compiler would take a loop in it for hot, and give it the registers of the whole turn.
#[cold]
#[inline]
fn seldom() {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn multiplying_divides_exactly() {
        let mut rng = Rng::new(1);
        for _ in 0..100_000 {
            let size = CEILING >> rng.below(50);
            let amount = 1 + rng.below(size);
            let multiple = rng.below(CEILING / amount + 1) * amount;
            for held in [0, multiple.saturating_sub(1), multiple, CEILING / amount * amount - 1, CEILING] {
                assert_eq!(Portion::new(GoodId::new(0), amount).times_in(held), held / amount);
            }
        }
    }
}
