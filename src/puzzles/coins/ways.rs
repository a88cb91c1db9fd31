//! Counting and listing the ways to pay an amount.

use dashu_int::UBig;

use super::{Payment, System, index};
use crate::puzzles::gcd;
use crate::{Control, Result};

pub(super) fn count(amount: u64, system: &System, control: &Control) -> Result<UBig> {
    let mut ways = vec![UBig::ZERO; index(amount) + 1];
    ways[0] = UBig::ONE;
    for coin in system.coins().iter().map(|&coin| index(coin)) {
        control.check()?;
        for total in coin..ways.len() {
            let (below, here) = ways.split_at_mut(total);
            here[0] += &below[total - coin];
        }
    }
    Ok(ways.swap_remove(index(amount)))
}

/// The first `most` ways, those with the most large coins first.
pub(super) fn list(amount: u64, system: &System, most: usize, control: &Control) -> Result<Vec<Payment>> {
    let mut lister = Lister::new(amount, system, most, control)?;
    if lister.can_pay(amount, 0) {
        lister.extend(amount, &mut Vec::new())?;
    }
    Ok(lister.ways)
}

/// Knows which amounts the smaller coins can pay, so that the listing never enters a dead end.
struct Lister<'a> {
    system: &'a System,
    control: &'a Control,
    /// For each amount up to the horizon, how many of the largest coins it can do without; `None` if it cannot be paid.
    spare: Vec<Option<u8>>,
    /// The common divisor of the coins from each place on. Above the horizon they pay all its multiples.
    divisors: Vec<u64>,
    most: usize,
    ways: Vec<Payment>,
}

impl<'a> Lister<'a> {
    #[expect(clippy::cast_possible_truncation, reason = "there are at most 100 coins")]
    fn new(amount: u64, system: &'a System, most: usize, control: &'a Control) -> Result<Self> {
        let coins = system.coins();
        let mut spare = vec![None; index(amount.min(system.horizon())) + 1];
        spare[0] = Some(u8::MAX);
        for (place, &coin) in coins.iter().enumerate().rev() {
            control.check()?;
            for total in index(coin)..spare.len() {
                if spare[total].is_none() && spare[total - index(coin)].is_some() {
                    spare[total] = Some(place as u8);
                }
            }
        }
        let divisors = (0..coins.len()).map(|place| coins[place..].iter().copied().fold(0, gcd)).collect();
        Ok(Self { system, control, spare, divisors, most, ways: Vec::new() })
    }

    /// Whether the coins from `place` on can pay `amount`.
    fn can_pay(&self, amount: u64, place: usize) -> bool {
        match usize::try_from(amount).ok().and_then(|amount| self.spare.get(amount)) {
            Some(spare) => spare.is_some_and(|spare| usize::from(spare) >= place),
            None => self.divisors.get(place).is_some_and(|&divisor| amount.is_multiple_of(divisor)),
        }
    }

    /// Lists the ways that start with `counts` and pay `amount` more, which the remaining coins can.
    fn extend(&mut self, amount: u64, counts: &mut Vec<u64>) -> Result<()> {
        let (place, coins) = (counts.len(), self.system.coins());
        if amount == 0 {
            self.ways.push(Payment::new(self.system, counts));
            return self.control.check();
        }
        let largest = amount / coins[place];
        let least = if place + 1 == coins.len() { largest } else { 0 };
        for count in (least..=largest).rev() {
            if self.ways.len() == self.most {
                break;
            }
            let rest = amount - count * coins[place];
            if self.can_pay(rest, place + 1) {
                counts.push(count);
                self.extend(rest, counts)?;
                counts.pop();
            }
        }
        Ok(())
    }
}
