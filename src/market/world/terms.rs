//! The arithmetic of a trade, laid out for the referee's inner loop.
//!
//! A turn is a few dozen instructions, so one mispredicted branch or one division doubles its cost. Short lists
//! are therefore padded to a fixed length, and amounts are divided by multiplying.

use super::{CEILING, GoodId};

/// What a trade asks of a wallet and does to it.
#[derive(Debug, Clone, PartialEq)]
#[repr(C)]
pub(super) struct Terms {
    /// Padded with repeats, which do not change a minimum.
    costs: Padded<Cost, 2>,
    is_gift: bool,
    /// No wallet can take more of this trade in one order. Up to it, no product overflows.
    limit: u64,
    /// Padded with zeros.
    changes: Padded<(GoodId, i64), 3>,
}

impl Terms {
    pub(super) fn new(give: &[(GoodId, u64)], changes: &[(GoodId, i64)]) -> Self {
        let costs: Vec<Cost> = give.iter().map(|&(good, amount)| Cost::new(good, amount)).collect();
        let any_good = GoodId::new(0);
        Self {
            costs: Padded::new(&costs, costs.first().copied().unwrap_or(Cost::new(any_good, 1))),
            is_gift: give.is_empty(),
            limit: changes.iter().map(|(_, change)| CEILING / change.unsigned_abs()).min().unwrap_or(1),
            changes: Padded::new(changes, (any_good, 0)),
        }
    }

    /// Whether [`Self::payable`] is above 0, known sooner.
    #[inline(always)]
    pub(super) fn is_payable(&self, wallet: &[u64]) -> bool {
        let mut is_payable = true;
        self.costs.for_each(|cost| is_payable &= wallet[cost.good.index()] >= cost.amount);
        is_payable | self.is_gift
    }

    #[inline(always)]
    pub(super) fn payable(&self, wallet: &[u64]) -> u64 {
        let mut times = u64::MAX;
        self.costs.for_each(|cost| times = times.min(cost.times_in(wallet)));
        if self.is_gift { u64::MAX } else { times }
    }

    /// Whether an order that the wallet can pay for keeps every holding under the ceiling.
    #[inline(always)]
    pub(super) fn fits(&self, wallet: &[u64], times: u64) -> bool {
        let mut highest = 0;
        self.changes.for_each(|(good, change)| highest = highest.max(after(wallet[good.index()], change, times)));
        times <= self.limit && highest <= CEILING
    }

    #[inline(always)]
    pub(super) fn most_times(&self, wallet: &[u64]) -> u64 {
        let times = self.payable(wallet).min(self.limit);
        if self.fits(wallet, times) { times } else { self.room(wallet) }
    }

    #[cold]
    fn room(&self, wallet: &[u64]) -> u64 {
        let mut times = self.limit;
        self.changes.for_each(|(good, change)| {
            if change > 0 {
                times = times.min((CEILING - wallet[good.index()]) / change.unsigned_abs());
            }
        });
        times
    }

    #[inline(always)]
    pub(super) fn apply(&self, wallet: &mut [u64], times: u64) {
        self.changes.for_each(|(good, change)| wallet[good.index()] = after(wallet[good.index()], change, times));
    }
}

/// A holding after an order. Exact wherever the order can be paid for and is within the limit.
#[inline(always)]
fn after(held: u64, change: i64, times: u64) -> u64 {
    held.wrapping_add(change.cast_unsigned().wrapping_mul(times))
}

/// An amount to pay, with the multiplier and shift that divide by it (Granlund and Montgomery, 1994).
#[derive(Debug, Clone, Copy, PartialEq)]
struct Cost {
    amount: u64,
    multiplier: u64,
    shift: u32,
    good: GoodId,
}

impl Cost {
    /// Holdings are below 2^50, so a multiplier of 51 bits divides them exactly.
    const BITS: u32 = 50;

    #[expect(clippy::cast_possible_truncation, reason = "the quotient has at most 52 bits")]
    fn new(good: GoodId, amount: u64) -> Self {
        let shift = amount.next_power_of_two().ilog2();
        Self { amount, multiplier: (1u128 << (Self::BITS + shift)).div_ceil(amount.into()) as u64, shift, good }
    }

    #[inline(always)]
    fn times_in(self, wallet: &[u64]) -> u64 {
        let held = wallet[self.good.index()] << (64 - Self::BITS);
        ((u128::from(held) * u128::from(self.multiplier)) >> 64) as u64 >> self.shift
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
        for &item in &self.tail {
            visit(item);
        }
    }
}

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
                assert_eq!(Cost::new(GoodId::new(0), amount).times_in(&[held]), held / amount);
            }
        }
    }
}
