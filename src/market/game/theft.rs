//! Level 4: teddies who meet rob each other, and Swiper meets them all.

use super::group::Group;
use super::ladder::End;
use super::{Event, Game};
use crate::market::world::{CEILING, GoodId};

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
            // The commonest case, with nothing to look up.
            let (_, swiper_first) = self.draw(1);
            self.meet(next, Group::default().with(next), swiper_first, observe);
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
        let swiper = self.players;
        self.teddies[swiper].clock = self.time;
        self.teddies[swiper].exchange = self.teddies[seat].exchange;
        let mut victims = group.without(seat);
        if swiper_first {
            self.rob_each(swiper, group, observe);
        } else {
            victims = victims.with(swiper);
        }
        self.rob_each(seat, victims, observe);
    }

    #[inline(always)]
    fn rob_each(&mut self, thief: usize, victims: Group, observe: &mut impl FnMut(&Self, Event<'_>)) {
        for victim in victims.seats() {
            if let Some((took, gave)) = self.loot(thief, victim) {
                self.swap(thief, victim, took, gave);
                observe(self, Event::Theft { thief, victim, took, gave });
            }
        }
    }

    /// What a thief would take and give, if anything would happen.
    #[inline(always)]
    pub(super) fn loot(&mut self, thief: usize, victim: usize) -> Option<(GoodId, GoodId)> {
        let took = self.held_nearest(victim, End::Dearest)?;
        let gave = self.held_nearest(thief, End::Cheapest)?;
        let has_room = |seat: usize, good: GoodId| self.teddies[seat].wallet[good.index()] < CEILING;
        (took != gave && has_room(thief, took) && has_room(victim, gave)).then_some((took, gave))
    }

    #[inline(always)]
    fn held_nearest(&mut self, seat: usize, end: End) -> Option<GoodId> {
        let teddy = &mut self.teddies[seat];
        let guess = self.ladder.guess(teddy, end);
        if teddy.wallet[guess.index()] > 0 {
            return Some(guess);
        }
        if teddy.rungs.is_empty() { None } else { self.ladder.search(teddy, end) }
    }

    #[inline(always)]
    fn swap(&mut self, thief: usize, victim: usize, took: GoodId, gave: GoodId) {
        for (seat, lost, won) in [(victim, took, gave), (thief, gave, took)] {
            let teddy = &mut self.teddies[seat];
            teddy.wallet[won.index()] += 1;
            teddy.wallet[lost.index()] -= 1;
            teddy.rungs = self.ladder.marked(teddy.rungs, self.ladder.rungs(lost), teddy.wallet[lost.index()]);
            teddy.rungs.add(self.ladder.rungs(won));
        }
    }
}
