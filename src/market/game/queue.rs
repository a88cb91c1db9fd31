//! The brief's priority queue of teddies: the lowest clock first, and among equals a fixed order.
//!
//! A turn takes at most 51 time units, so all clocks fit on a wheel of 64 slots. A slot is a set of teddies as
//! bits, and every operation is a few instructions with no loop.

use super::rules::MOST_TEDDIES;
use crate::Rng;

#[derive(Debug, Clone)]
pub(super) struct Queue {
    /// For each time modulo 64, a bit for the rank of each teddy that waits for it.
    slots: [u32; 64],
    /// A bit for each slot that is not empty.
    occupied: u64,
    /// No teddy waits for an earlier time, or for one 64 or more later.
    now: u64,
    seat_of_rank: [u8; 32],
    bit_of_seat: [u32; 32],
}

#[inline(always)]
fn slot(time: u64) -> usize {
    (time % 64) as usize
}

impl Queue {
    /// A queue of all the seats at time 0, whose order among equals is drawn.
    pub(super) fn new(seats: usize, rng: &mut Rng) -> Self {
        debug_assert!(seats <= MOST_TEDDIES);
        let mut queue = Self { slots: [0; 64], occupied: 0, now: 0, seat_of_rank: [0; 32], bit_of_seat: [0; 32] };
        queue.seat_of_rank.iter_mut().zip(0..).for_each(|(place, seat)| *place = seat);
        rng.shuffle(&mut queue.seat_of_rank[..seats]);
        for rank in 0..seats {
            let seat = queue.seat_of_rank[rank].into();
            queue.bit_of_seat[seat] = 1 << rank;
            queue.push(seat, 0);
        }
        queue
    }

    /// Requires `time` to be at most 63 after that of the last teddy taken out, and not before it.
    #[inline(always)]
    pub(super) fn push(&mut self, seat: usize, time: u64) {
        debug_assert!((self.now..self.now + 64).contains(&time));
        self.slots[slot(time)] |= self.bit_of_seat[seat % 32];
        self.occupied |= 1 << slot(time);
    }

    /// The lowest clock, unless the queue is empty.
    #[inline(always)]
    pub(super) fn time(&self) -> Option<u64> {
        let ahead = self.occupied.rotate_right((self.now % 64) as u32);
        (ahead != 0).then(|| self.now + u64::from(ahead.trailing_zeros()))
    }

    /// The teddy that plays next, and its clock.
    #[inline(always)]
    pub(super) fn top(&self) -> Option<(usize, u64)> {
        let time = self.time()?;
        Some((self.seat_of_rank[self.slots[slot(time)].trailing_zeros() as usize % 32].into(), time))
    }

    /// Takes out the teddy that plays next.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        let (seat, time) = self.top()?;
        let waiting = self.slots[slot(time)];
        self.leave(time, waiting & (waiting - 1));
        Some(seat)
    }

    /// Takes out a teddy, whose clock `time` must be the lowest.
    pub(super) fn remove(&mut self, seat: usize, time: u64) {
        self.leave(time, self.slots[slot(time)] & !self.bit_of_seat[seat]);
    }

    #[inline(always)]
    fn leave(&mut self, time: u64, waiting: u32) {
        self.now = time;
        self.slots[slot(time)] = waiting;
        self.occupied &= !(u64::from(waiting == 0) << slot(time));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn behaves_as_a_sorted_set() {
        let mut rng = Rng::new(3);
        for seats in 1..=MOST_TEDDIES {
            let mut queue = Queue::new(seats, &mut rng);
            let ranks = queue.bit_of_seat;
            let mut model: BTreeSet<_> = (0..seats).map(|seat| (0, ranks[seat], seat)).collect();
            while let Some((time, rank, seat)) = model.pop_first() {
                assert_eq!(queue.top(), Some((seat, time)));
                assert_eq!(queue.pop(), Some(seat));
                if time < 3000 {
                    let later = time + [1, 1, 2, 1 + rng.below(51)][rng.index(4)];
                    queue.push(seat, later);
                    model.insert((later, rank, seat));
                }
            }
            assert_eq!(queue.pop(), None);
        }
    }
}
