//! Level 4: teddies who meet rob each other, and Swiper meets them all.

use super::group::Group;
use super::ladder::{End, Placed};
use super::{Event, Game};
use crate::market::world::CEILING;

impl Game {
    /// The players who are due now at this one's exchange, itself included.
    #[inline(always)]
    pub(super) fn group_of(&self, seat: usize) -> Group {
        self.queue.due(self.time).among(self.present[self.teddies[seat].exchange.index()])
    }

    /// Draws who of the `next` teddy's group plays, and carries out the thefts before that turn.
    #[inline(always)]
    pub(super) fn draw_and_rob(&mut self, next: usize, observe: &mut impl FnMut(&Self, Event<'_>)) -> usize {
        let group = self.group_of(next);
        if !group.has_several() {
            // The commonest case, and a short form of `meet`: one of the two robs the other.
            let (_, swiper_first) = self.draw(1);
            let swiper = self.bring_swiper(next);
            let thief = std::hint::select_unpredictable(swiper_first, swiper, next);
            self.rob(thief, swiper + next - thief, observe);
            return next;
        }
        let (index, swiper_first) = self.draw(group.len());
        let seat = group.nth(index);
        self.meet(seat, group, swiper_first, observe);
        seat
    }

    /// Which of a group of this size plays, and whether Swiper was drawn before it.
    #[inline(always)]
    fn draw(&mut self, size: usize) -> (usize, bool) {
        match self.rng.index(size + 1) {
            index if index < size => (index, false),
            _ => (self.rng.index(size), true),
        }
    }

    /// The teddy drawn robs the rest of its group, and then Swiper, unless he was drawn first and robs them all.
    #[inline(always)]
    pub(super) fn meet(
        &mut self,
        seat: usize,
        group: Group,
        swiper_first: bool,
        observe: &mut impl FnMut(&Self, Event<'_>),
    ) {
        let swiper = self.bring_swiper(seat);
        let mut victims = group.without(seat);
        if swiper_first {
            for victim in group.seats() {
                self.rob(swiper, victim, observe);
            }
        } else {
            victims = victims.with(swiper);
        }
        for victim in victims.seats() {
            self.rob(seat, victim, observe);
        }
    }

    /// Gives Swiper the time and place of a teddy, and returns his seat.
    #[inline(always)]
    fn bring_swiper(&mut self, seat: usize) -> usize {
        let swiper = self.players;
        self.teddies[swiper].clock = self.time;
        self.teddies[swiper].exchange = self.teddies[seat].exchange;
        swiper
    }

    /// What a thief would take and give, if anything would happen.
    #[inline(always)]
    pub(super) fn loot(&mut self, thief: usize, victim: usize) -> Option<[Placed; 2]> {
        let [thief, victim] = self.teddies.pair_mut([thief, victim]);
        let (mut took, mut gave) = (self.ladder.guess(victim, End::Dearest), self.ladder.guess(thief, End::Cheapest));
        if victim.wallet[took.good.index()] == 0 || thief.wallet[gave.good.index()] == 0 {
            if victim.rungs.is_empty() || thief.rungs.is_empty() {
                return None;
            }
            took = self.ladder.search(victim, End::Dearest)?;
            gave = self.ladder.search(thief, End::Cheapest)?;
        }
        let has_room = thief.wallet[took.good.index()].max(victim.wallet[gave.good.index()]) < CEILING;
        (took.good != gave.good && has_room).then_some([took, gave])
    }

    #[inline(always)]
    fn rob(&mut self, thief: usize, victim: usize, observe: &mut impl FnMut(&Self, Event<'_>)) {
        let Some([took, gave]) = self.loot(thief, victim) else { return };
        let [robber, robbed] = self.teddies.pair_mut([thief, victim]);
        // With both slices in hand, the compiler need not read them again after each change.
        let (thiefs_wallet, victims_wallet) = (&mut *robber.wallet, &mut *robbed.wallet);
        let (robber_keeps, robbed_keeps) = (swap(thiefs_wallet, gave, took), swap(victims_wallet, took, gave));
        robber.rungs = self.ladder.marked(robber.rungs, gave.rungs, robber_keeps).with(took.rungs);
        robbed.rungs = self.ladder.marked(robbed.rungs, took.rungs, robbed_keeps).with(gave.rungs);
        observe(self, Event::Theft { thief, victim, took: took.good, gave: gave.good });
    }
}

/// Swaps a unit of one good for a unit of another, and returns what is left of the first.
#[inline(always)]
fn swap(wallet: &mut [u64], lost: Placed, won: Placed) -> u64 {
    let (kept, grown) = (wallet[lost.good.index()] - 1, wallet[won.good.index()] + 1);
    wallet[lost.good.index()] = kept;
    wallet[won.good.index()] = grown;
    kept
}
