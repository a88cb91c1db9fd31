//! Sets of seats, as bits.

use super::MOST_TEDDIES;

/// A set of seats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Group(u32);

/// A group of players is looked up in two halves of this many seats.
const HALF: usize = MOST_TEDDIES.div_ceil(2);

/// For each set of the seats of a half: how many it has, and then each of them, in four bits each from the lowest.
/// Not every processor has an instruction that counts bits, and a loop would end where it cannot be foreseen.
static LISTS: [u64; 1 << HALF] = {
    let mut lists = [0; 1 << HALF];
    let mut set: usize = 1;
    while set < lists.len() {
        let rest = lists[set & (set - 1)];
        lists[set] = (rest >> 4) << 8 | (set.trailing_zeros() as u64) << 4 | set.count_ones() as u64;
        set += 1;
    }
    lists
};

impl Group {
    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(super) fn with(self, seat: usize) -> Self {
        Self(self.0 | 1 << seat)
    }

    #[inline(always)]
    pub(super) fn without(self, seat: usize) -> Self {
        Self(self.0 & !(1 << seat))
    }

    #[inline(always)]
    pub(super) fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    #[inline(always)]
    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    fn lists(self) -> [u64; 2] {
        [self.0, self.0 >> HALF].map(|half| LISTS[half as usize % LISTS.len()])
    }

    /// Requires a group of players.
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        let [low, high] = self.lists();
        (low % 16) as usize + (high % 16) as usize
    }

    /// Requires a group of more than `index` players.
    #[inline(always)]
    pub(super) fn nth(self, index: usize) -> usize {
        let [low, high] = self.lists();
        let item = |list: u64, index: usize| ((list >> (4 * (index % 16)) >> 4) % 16) as usize;
        let lower = (low % 16) as usize;
        std::hint::select_unpredictable(index < lower, item(low, index), HALF + item(high, index.wrapping_sub(lower)))
    }

    /// In order.
    #[inline(always)]
    pub(super) fn seats(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let seat = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(seat)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_a_loop() {
        for group in (0..1 << MOST_TEDDIES).step_by(37).map(Group) {
            assert!((0..group.len()).map(|index| group.nth(index)).eq(group.seats()), "{group:?}");
        }
    }
}
