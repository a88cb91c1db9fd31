//! A teddy, and the seats of a game.

use std::ops::{Index, IndexMut};

use super::ladder::Rungs;
use super::{Offence, Outcome};
use crate::market::world::ExchangeId;

/// More than the seats of any game, and a power of two, so that a remainder takes the place of a bounds check.
pub(super) const PLACES: usize = 32;

/// One seat of a game, as anyone may see it.
#[derive(Debug, Clone)]
pub struct Teddy {
    pub(super) wallet: Box<[u64]>,
    /// Where the goods of the wallet are in order of value. Kept only under the rule of theft.
    pub(super) rungs: Rungs,
    pub(super) clock: u64,
    pub(super) exchange: ExchangeId,
    pub(super) last: Option<Outcome>,
    pub(super) offence: Option<Box<Offence>>,
}

impl Teddy {
    /// An amount for each good; all 0 once it is evicted.
    #[must_use]
    #[inline(always)]
    pub fn wallet(&self) -> &[u64] {
        &self.wallet
    }

    /// The time of its next turn, or of its eviction. Swiper's is that of the turn being played.
    #[must_use]
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Where it stands. Swiper, who is everywhere, is given as where he last came.
    #[must_use]
    #[inline(always)]
    pub fn exchange(&self) -> ExchangeId {
        self.exchange
    }

    /// What became of its last turn, if it has had one.
    #[must_use]
    pub fn last(&self) -> Option<Outcome> {
        self.last
    }

    /// Why it was evicted, if it was.
    #[must_use]
    pub fn offence(&self) -> Option<&Offence> {
        self.offence.as_deref()
    }

    /// Requires a teddy of the same world.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.wallet.copy_from_slice(&other.wallet);
        self.rungs = other.rungs;
        self.clock = other.clock;
        self.exchange = other.exchange;
        self.last = other.last;
        self.offence.clone_from(&other.offence);
    }
}

/// The players by seat, then Swiper if he plays.
#[derive(Debug, Clone)]
pub(super) struct Teddies {
    places: [Teddy; PLACES],
    count: usize,
}

impl Teddies {
    /// Teddies with empty wallets, at the first exchange.
    pub(super) fn new(count: usize, goods: usize) -> Self {
        let teddy = |seat| Teddy {
            wallet: vec![0; if seat < count { goods } else { 0 }].into(),
            rungs: Rungs::default(),
            clock: 0,
            exchange: ExchangeId::new(0),
            last: None,
            offence: None,
        };
        Self { places: std::array::from_fn(teddy), count }
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Teddy] {
        &self.places[..self.count]
    }

    /// Requires two different seats.
    #[inline(always)]
    pub(super) fn pair_mut(&mut self, seats: [usize; 2]) -> [&mut Teddy; 2] {
        self.places.get_disjoint_mut(seats.map(|seat| seat % PLACES)).expect("the seats differ")
    }

    pub(super) fn all_mut(&mut self) -> &mut [Teddy] {
        &mut self.places[..self.count]
    }
}

impl Index<usize> for Teddies {
    type Output = Teddy;

    #[inline(always)]
    fn index(&self, seat: usize) -> &Teddy {
        debug_assert!(seat < self.count);
        &self.places[seat % PLACES]
    }
}

impl IndexMut<usize> for Teddies {
    #[inline(always)]
    fn index_mut(&mut self, seat: usize) -> &mut Teddy {
        debug_assert!(seat < self.count);
        &mut self.places[seat % PLACES]
    }
}
