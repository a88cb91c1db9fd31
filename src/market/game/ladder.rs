//! The goods in order of value, so that a thief finds a wallet's dearest and cheapest good by a scan of bits.
//!
//! Each of the two orders is cut into 32 rungs, and a teddy has a bit for each rung where it may hold a good. With up
//! to 32 goods a rung is one good, and the bits are exact. With more, a bit stays set until a search finds that its
//! rung is bare.

use super::teddy::Teddy;
use crate::market::world::{GoodId, Trade, held};

const RUNGS: usize = 32;

/// An order of the goods. Among equal values, both follow the world's order.
#[derive(Debug, Clone, Copy)]
pub(super) enum End {
    Dearest,
    Cheapest,
}

impl End {
    const BOTH: [Self; 2] = [Self::Dearest, Self::Cheapest];

    /// Goods are sorted by this.
    #[inline(always)]
    fn key(self, good: GoodId, values: &[u64]) -> (u64, GoodId) {
        match self {
            Self::Dearest => (u64::MAX - values[good.index()], good),
            Self::Cheapest => (values[good.index()], good),
        }
    }

    fn bit(self, rung: usize) -> u64 {
        1 << (self as usize * RUNGS + rung)
    }
}

/// A set of rungs: those from the dearest end in the low half, and those from the cheapest in the high half.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rungs(u64);

impl Rungs {
    /// The first rung from an end, or `RUNGS` if there is none.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "it takes a half")]
    fn first(self, end: End) -> usize {
        ((self.0 >> (end as usize * RUNGS)) as u32).trailing_zeros() as usize
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Where a good is in the two orders.
#[derive(Debug, Clone, Copy, Default)]
struct Place {
    rungs: Rungs,
    ranks: [usize; 2],
}

/// A good, with the two rungs that it is on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Placed {
    pub(super) good: GoodId,
    pub(super) rungs: Rungs,
}

#[derive(Debug, Clone)]
pub(super) struct Ladder {
    /// From each end, all the goods.
    orders: [Box<[GoodId]>; 2],
    /// From each end, the first good of each rung. The entry after the last is any good.
    heads: [[Placed; RUNGS + 1]; 2],
    /// For each good.
    places: Box<[Place]>,
    goods_a_rung: usize,
    /// All ones if a rung is one good, so that a wallet that runs out of it has left the rung; else 0.
    exact: u64,
}

impl Ladder {
    pub(super) fn new(values: &[u64]) -> Self {
        let orders = End::BOTH.map(|end| {
            let mut order: Box<[GoodId]> = (0..values.len()).map(GoodId::new).collect();
            order.sort_unstable_by_key(|&good| end.key(good, values));
            order
        });
        let goods_a_rung = values.len().div_ceil(RUNGS);
        let mut ladder = Self {
            orders,
            heads: [[Placed { good: GoodId::new(0), rungs: Rungs::default() }; RUNGS + 1]; 2],
            places: vec![Place::default(); values.len()].into(),
            goods_a_rung,
            exact: if goods_a_rung == 1 { u64::MAX } else { 0 },
        };
        for end in End::BOTH {
            for (rank, good) in ladder.orders[end as usize].iter().enumerate() {
                ladder.places[good.index()].ranks[end as usize] = rank;
            }
        }
        for good in (0..values.len()).map(GoodId::new) {
            for end in End::BOTH {
                ladder.put(good, end, ladder.places[good.index()].ranks[end as usize]);
            }
        }
        ladder
    }

    /// Requires a ladder of the same world.
    pub(super) fn copy_from(&mut self, other: &Self) {
        for (own, order) in self.orders.iter_mut().zip(&other.orders) {
            own.copy_from_slice(order);
        }
        self.heads = other.heads;
        self.places.copy_from_slice(&other.places);
    }

    fn put(&mut self, good: GoodId, end: End, rank: usize) {
        let (place, rung) = (&mut self.places[good.index()], rank / self.goods_a_rung);
        place.rungs.0 &= !end.bit(place.ranks[end as usize] / self.goods_a_rung);
        place.rungs.0 |= end.bit(rung);
        place.ranks[end as usize] = rank;
        self.orders[end as usize][rank] = good;
        for (heads, rank) in self.heads.iter_mut().zip(place.ranks) {
            if rank.is_multiple_of(self.goods_a_rung) {
                heads[rank / self.goods_a_rung] = Placed { good, rungs: place.rungs };
            }
        }
    }

    pub(super) fn rungs_of(&self, wallet: &[u64]) -> Rungs {
        Rungs(held(wallet).fold(0, |rungs, (good, _)| rungs | self.rungs(good).0))
    }

    /// The two rungs that a good is on.
    #[inline(always)]
    pub(super) fn rungs(&self, good: GoodId) -> Rungs {
        self.places[good.index()].rungs
    }

    /// A teddy's rungs, after a trade has changed its wallet.
    #[inline(always)]
    pub(super) fn after(&self, trade: &Trade, teddy: &Teddy) -> Rungs {
        let mut rungs = teddy.rungs;
        trade.for_each_change(|good, _| rungs = self.marked(rungs, self.rungs(good), teddy.wallet[good.index()]));
        rungs
    }

    /// A teddy's rungs, after its holding of the good `on` these has come to this `amount`.
    #[inline(always)]
    pub(super) fn marked(&self, rungs: Rungs, on: Rungs, amount: u64) -> Rungs {
        Rungs(std::hint::select_unpredictable(amount > 0, rungs.0 | on.0, rungs.0 & !(on.0 & self.exact)))
    }

    /// The good nearest an end that a teddy may hold. If it holds that good, it holds none nearer.
    #[inline(always)]
    pub(super) fn guess(&self, teddy: &Teddy, end: End) -> Placed {
        self.heads[end as usize][teddy.rungs.first(end)]
    }

    /// The good nearest an end that a teddy holds.
    #[cold]
    pub(super) fn search(&self, teddy: &mut Teddy, end: End) -> Option<Placed> {
        loop {
            let rung = teddy.rungs.first(end);
            let goods = self.orders[end as usize].get(rung * self.goods_a_rung..).filter(|_| rung < RUNGS)?;
            if let Some(&good) = goods.iter().take(self.goods_a_rung).find(|good| teddy.wallet[good.index()] > 0) {
                return Some(Placed { good, rungs: self.rungs(good) });
            }
            teddy.rungs.0 &= !end.bit(rung);
        }
    }

    /// Whether a good whose value has moved by 1 was or is level with another, so that it may be out of order.
    #[inline(always)]
    pub(super) fn is_crowded(&self, good: GoodId, values: &[u64]) -> bool {
        let (order, value) = (&self.orders[End::Cheapest as usize], values[good.index()]);
        let rank = self.places[good.index()].ranks[End::Cheapest as usize];
        order.get(rank.wrapping_sub(1)).is_some_and(|below| values[below.index()] + 1 >= value)
            || order.get(rank + 1).is_some_and(|above| values[above.index()] <= value + 1)
    }

    /// Puts a good whose value has moved back in order.
    #[inline(never)]
    pub(super) fn reorder(&mut self, good: GoodId, values: &[u64], teddies: &mut [Teddy]) {
        for end in End::BOTH {
            while let Some(neighbour) = self.passed_by(good, end, values) {
                self.swap([good, neighbour], end, teddies);
            }
        }
    }

    /// A neighbour of a good that is on the wrong side of it.
    #[inline(always)]
    fn passed_by(&self, good: GoodId, end: End, values: &[u64]) -> Option<GoodId> {
        let (order, rank) = (&self.orders[end as usize], self.places[good.index()].ranks[end as usize]);
        let key = end.key(good, values);
        let before = order.get(rank.wrapping_sub(1)).filter(|&&before| end.key(before, values) > key);
        before.or_else(|| order.get(rank + 1).filter(|&&after| end.key(after, values) < key)).copied()
    }

    #[inline(never)]
    fn swap(&mut self, goods: [GoodId; 2], end: End, teddies: &mut [Teddy]) {
        let ranks = goods.map(|good| self.places[good.index()].ranks[end as usize]);
        self.put(goods[0], end, ranks[1]);
        self.put(goods[1], end, ranks[0]);
        if ranks[0] / self.goods_a_rung == ranks[1] / self.goods_a_rung {
            return;
        }
        for teddy in teddies {
            for good in goods {
                teddy.rungs = self.marked(teddy.rungs, self.rungs(good), teddy.wallet[good.index()]);
            }
        }
    }
}
