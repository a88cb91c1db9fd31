//! The brief's priority queue of teddies: the lowest clock first, and among equals a fixed order.
//!
//! A turn takes at most 51 time units, so all clocks fit on a wheel of 64 slots. A slot is a set of teddies as
//! bits, and every operation is a few instructions with no loop.

use super::group::Group;
use super::rules::MOST_TEDDIES;
use super::teddy::PLACES;
use crate::Rng;

#[derive(Debug, Clone)]
pub(super) struct Queue {
    /// For each time modulo 64, two bits for each teddy that waits for it: that of its rank in the low half, and
    /// that of its seat in the high half.
    slots: [u64; 64],
    /// A bit for each slot that is not empty.
    occupied: u64,
    /// No teddy waits for an earlier time, or for one 64 or more later.
    now: u64,
    seat_of_rank: [u8; PLACES],
    bits_of_seat: [u64; PLACES],
}

#[inline(always)]
fn slot(time: u64) -> usize {
    (time % 64) as usize
}

impl Queue {
    /// An empty queue at the time `now`, for this many seats, whose order among equals is drawn.
    pub(super) fn new(seats: usize, now: u64, rng: &mut Rng) -> Self {
        debug_assert!(seats <= MOST_TEDDIES);
        let mut seat_of_rank = [0; PLACES];
        seat_of_rank.iter_mut().zip(0..).for_each(|(place, seat)| *place = seat);
        rng.shuffle(&mut seat_of_rank[..seats]);
        Self::in_order(seat_of_rank, seats, now)
    }

    /// An empty queue whose order among equals is this one's, sorted by a key.
    pub(super) fn sorted_by<K: Ord>(&self, seats: usize, key: impl Fn(usize) -> K) -> Self {
        let mut seat_of_rank = self.seat_of_rank;
        seat_of_rank[..seats].sort_by_key(|&seat| key(seat.into()));
        Self::in_order(seat_of_rank, seats, self.now)
    }

    fn in_order(seat_of_rank: [u8; PLACES], seats: usize, now: u64) -> Self {
        let mut queue = Self { slots: [0; 64], occupied: 0, now, seat_of_rank, bits_of_seat: [0; PLACES] };
        for rank in 0..seats {
            let seat = usize::from(queue.seat_of_rank[rank]);
            queue.bits_of_seat[seat] = 1 << rank | 1 << (PLACES + seat);
        }
        queue
    }

    /// Requires `time` to be at most 63 after that of the last teddy taken out, and not before it.
    #[inline(always)]
    pub(super) fn push(&mut self, seat: usize, time: u64) {
        debug_assert!((self.now..self.now + 64).contains(&time));
        self.slots[slot(time)] |= self.bits_of_seat[seat % PLACES];
        self.occupied |= 1 << slot(time);
    }

    /// The teddy that plays next, and its clock.
    #[inline(always)]
    pub(super) fn top(&self) -> Option<(usize, u64)> {
        let ahead = self.occupied.rotate_right((self.now % 64) as u32);
        if ahead == 0 {
            return None;
        }
        let time = self.now + u64::from(ahead.trailing_zeros());
        Some((self.seat_of_rank[self.slots[slot(time)].trailing_zeros() as usize % PLACES].into(), time))
    }

    /// The teddies that wait for the lowest clock, `time`.
    #[inline(always)]
    pub(super) fn due(&self, time: u64) -> Group {
        Group::from_bits((self.slots[slot(time)] >> 32) as u32)
    }

    /// Takes out a teddy, whose clock `time` must be the lowest.
    #[inline(always)]
    pub(super) fn remove(&mut self, seat: usize, time: u64) {
        self.leave(time, self.slots[slot(time)] ^ self.bits_of_seat[seat % PLACES]);
    }

    /// Takes out the teddy that plays next, at `time`, without waiting to look up its seat. It drops the seats' bits,
    /// so a queue that is popped cannot be asked who is [`due`](Self::due), nor to [`remove`](Self::remove) a teddy.
    #[inline(always)]
    pub(super) fn pop(&mut self, time: u64) {
        let ranks = self.slots[slot(time)] % (1 << PLACES);
        self.leave(time, ranks & ranks.wrapping_sub(1));
    }

    #[inline(always)]
    fn leave(&mut self, time: u64, waiting: u64) {
        self.now = time;
        self.slots[slot(time)] = waiting;
        self.occupied ^= u64::from(waiting == 0) << slot(time);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn sorting_keeps_the_drawn_order_among_equal_keys() {
        let order = |mut queue: Queue| -> Vec<usize> {
            (0..7).for_each(|seat| queue.push(seat, 5));
            std::iter::from_fn(|| queue.top().inspect(|&(_, time)| queue.pop(time))).map(|(seat, _)| seat).collect()
        };
        let drawn = Queue::new(7, 5, &mut Rng::new(3));
        let sorted = drawn.sorted_by(7, |seat| seat % 2);
        let (even, odd): (Vec<_>, Vec<_>) = order(drawn).into_iter().partition(|seat| seat % 2 == 0);
        assert_eq!(order(sorted), [even, odd].concat());
    }

    #[test]
    fn behaves_as_a_sorted_set() {
        let mut rng = Rng::new(3);
        for seats in 1..=MOST_TEDDIES {
            let mut queue = Queue::new(seats, 0, &mut rng);
            (0..seats).for_each(|seat| queue.push(seat, 0));
            let ranks = queue.bits_of_seat.map(u64::trailing_zeros);
            let mut model: BTreeSet<_> = (0..seats).map(|seat| (0, ranks[seat], seat)).collect();
            while let Some((time, rank, seat)) = model.pop_first() {
                assert_eq!(queue.top(), Some((seat, time)));
                if seats % 2 == 0 {
                    queue.remove(seat, time);
                } else {
                    queue.pop(time);
                }
                if time < 3000 {
                    let later = time + [1, 1, 2, 1 + rng.below(51)][rng.index(4)];
                    queue.push(seat, later);
                    model.insert((later, rank, seat));
                }
            }
            assert_eq!(queue.top(), None);
        }
    }
}
