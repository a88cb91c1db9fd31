//! Level 4: teddies who meet rob each other, and Swiper meets them all.

use super::{Event, Game};
use crate::market::world::{CEILING, GoodId};

/// A set of seats.
#[derive(Debug, Clone, Copy)]
pub(super) struct Group(u32);

impl Group {
    pub(super) fn seats(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let seat = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(seat)
        })
    }
}

impl Game {
    /// The players who have this one's clock and stand at its exchange, itself included.
    pub(super) fn group_of(&self, seat: usize) -> Group {
        let (clock, exchange) = (self.teddies[seat].clock, self.teddies[seat].exchange);
        Group(self.teddies[..self.players].iter().enumerate().fold(0, |group, (other, teddy)| {
            let meets = teddy.clock == clock && teddy.exchange == exchange && teddy.offence.is_none();
            group | u32::from(meets) << other
        }))
    }

    /// Draws who plays next, and carries out the thefts before that turn.
    #[inline(never)]
    pub(super) fn draw_and_rob(&mut self, observe: &mut impl FnMut(&Self, Event<'_>)) -> Option<usize> {
        let (next, _) = self.queue.top()?;
        let group = self.group_of(next);
        let size = group.0.count_ones() as usize;
        let first = self.rng.index(size + 1);
        let swiper_first = first == size;
        let drawn = if swiper_first { self.rng.index(size) } else { first };
        let seat = group.seats().nth(drawn)?;
        self.meet(seat, group, swiper_first, observe);
        Some(seat)
    }

    /// Takes the teddy drawn out of the queue. It robs its group and Swiper, unless Swiper was drawn first and
    /// robs them all.
    pub(super) fn meet(
        &mut self,
        seat: usize,
        group: Group,
        swiper_first: bool,
        observe: &mut impl FnMut(&Self, Event<'_>),
    ) {
        let swiper = self.players;
        self.time = self.teddies[seat].clock;
        self.queue.remove(seat, self.time);
        (self.teddies[swiper].clock, self.teddies[swiper].exchange) = (self.time, self.teddies[seat].exchange);
        let mut victims = Group(group.0 & !(1 << seat));
        if swiper_first {
            group.seats().for_each(|victim| self.rob(swiper, victim, observe));
        } else {
            victims.0 |= 1 << swiper;
        }
        victims.seats().for_each(|victim| self.rob(seat, victim, observe));
    }

    /// What a thief would take and give, if anything would happen.
    pub(super) fn loot(&self, thief: usize, victim: usize) -> Option<(GoodId, GoodId)> {
        let (thief, victim) = (&self.teddies[thief].wallet, &self.teddies[victim].wallet);
        // No value is near `u64::MAX`, so these keys leave 0 for a good that is not held.
        let took = first_best(victim, self.values(), |value| value + 1)?;
        let gave = first_best(thief, self.values(), |value| u64::MAX - value)?;
        (took != gave && thief[took] < CEILING && victim[gave] < CEILING)
            .then(|| (GoodId::new(took), GoodId::new(gave)))
    }

    fn rob(&mut self, thief: usize, victim: usize, observe: &mut impl FnMut(&Self, Event<'_>)) {
        let Some((took, gave)) = self.loot(thief, victim) else { return };
        for (good, from, to) in [(took, victim, thief), (gave, thief, victim)] {
            self.teddies[from].wallet[good.index()] -= 1;
            self.teddies[to].wallet[good.index()] += 1;
        }
        observe(self, Event::Theft { thief, victim, took, gave });
    }
}

/// The first good held whose value has the highest key, which is above 0.
fn first_best(wallet: &[u64], values: &[u64], key: impl Fn(u64) -> u64) -> Option<usize> {
    const BLOCK: usize = 32;
    let (mut best, mut best_key) = (0, 0);
    for (block, (wallet, values)) in wallet.chunks(BLOCK).zip(values.chunks(BLOCK)).enumerate() {
        // In a world of thousands of goods a wallet is nearly all zeros.
        if wallet.len() == BLOCK && wallet.iter().fold(0, |any, held| any | held) == 0 {
            continue;
        }
        for (offset, (&held, &value)) in wallet.iter().zip(values).enumerate() {
            let key = std::hint::select_unpredictable(held > 0, key(value), 0);
            best = std::hint::select_unpredictable(key > best_key, block * BLOCK + offset, best);
            best_key = best_key.max(key);
        }
    }
    (best_key > 0).then_some(best)
}
