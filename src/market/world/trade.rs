//! One trade, and the rules that depend on it and a wallet alone.

use std::sync::Arc;

use super::terms::Terms;
use super::{ExchangeId, GoodId};

/// The place in a file where a trade is written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The name of the file.
    pub file: Arc<str>,
    /// The line, from 1.
    pub line: usize,
}

/// Goods paid for goods received, and a way to another exchange.
///
/// Methods that take a wallet require an amount, at most the [`CEILING`](super::CEILING), for each good of the
/// trade's world.
#[derive(Debug, Clone, PartialEq)]
#[repr(C, align(64))] // What a turn reads comes first, in as few cache lines as can be.
pub struct Trade {
    terms: Terms,
    pub(super) to: ExchangeId,
    give: Box<[(GoodId, u64)]>,
    get: Box<[(GoodId, u64)]>,
    changes: Box<[(GoodId, i64)]>,
    pub(super) name: Option<Box<str>>,
    pub(super) origin: Option<Origin>,
    pub(super) scale: u64,
    pub(super) intended: bool,
}

impl Trade {
    /// Requires amounts from 1 to the ceiling, and each good at most once a side.
    pub(super) fn new(give: Vec<(GoodId, u64)>, get: Vec<(GoodId, u64)>, to: ExchangeId) -> Self {
        let paid = give.iter().map(|&(good, amount)| (good, -amount.cast_signed()));
        let mut changes: Vec<_> = paid.chain(get.iter().map(|&(good, amount)| (good, amount.cast_signed()))).collect();
        changes.sort_unstable();
        changes.dedup_by(|(good, received), (paid_good, change)| {
            let is_on_both_sides = good == paid_good;
            if is_on_both_sides {
                *change += *received;
            }
            is_on_both_sides
        });
        changes.retain(|&(_, change)| change != 0);
        let terms = Terms::new(&give, &changes);
        Self {
            terms,
            to,
            give: give.into(),
            get: get.into(),
            changes: changes.into(),
            name: None,
            origin: None,
            scale: 1,
            intended: false,
        }
    }

    /// Its name, which other trades may share.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What the teddy pays.
    #[must_use]
    pub fn give(&self) -> &[(GoodId, u64)] {
        &self.give
    }

    /// What the teddy receives.
    #[must_use]
    pub fn get(&self) -> &[(GoodId, u64)] {
        &self.get
    }

    /// What it adds to a wallet, in the world's order of goods, without zeros.
    #[must_use]
    pub fn changes(&self) -> &[(GoodId, i64)] {
        &self.changes
    }

    /// Where the teddy stands afterwards, from level 1 on.
    #[must_use]
    #[inline(always)]
    pub fn to(&self) -> ExchangeId {
        self.to
    }

    /// Whether the designer means it to be a source of wealth, which the search for loops then leaves out.
    #[must_use]
    pub fn is_intended(&self) -> bool {
        self.intended
    }

    /// What the amounts in the file were multiplied by to make them whole; 1 if they were.
    #[must_use]
    pub fn scale(&self) -> u64 {
        self.scale
    }

    /// Where it is written, if it was read from a file.
    #[must_use]
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub(crate) fn is_travel(&self) -> bool {
        self.give.is_empty() && self.get.is_empty()
    }

    pub(crate) fn changes_wallet(&self) -> bool {
        !self.changes.is_empty()
    }

    pub(crate) fn has_catalyst(&self) -> bool {
        self.changes.len() < self.give.len() + self.get.len()
    }

    /// Whether the wallet can pay for it once.
    #[must_use]
    #[inline(always)]
    pub fn is_payable(&self, wallet: &[u64]) -> bool {
        self.terms.is_payable(wallet)
    }

    /// How many times the wallet can pay for it up front; `u64::MAX` if it costs nothing.
    #[must_use]
    #[inline(always)]
    pub fn payable(&self, wallet: &[u64]) -> u64 {
        self.terms.payable(wallet)
    }

    /// The largest order that the wallet can pay for and hold, whatever the supplies; 0 if there is none.
    #[must_use]
    #[inline(always)]
    pub fn most_times(&self, wallet: &[u64]) -> u64 {
        self.most_times_within(wallet, |_| u64::MAX)
    }

    /// The largest order that would be accepted, given what is `left` of each good; 0 if there is none.
    #[inline(always)]
    pub(crate) fn most_times_within(&self, wallet: &[u64], left: impl Fn(GoodId) -> u64) -> u64 {
        match self.terms.room(wallet, left) {
            0 => 0,
            room => room.min(self.payable(wallet)),
        }
    }

    /// Requires `times` to be at most [`Self::most_times`].
    #[inline(always)]
    pub(crate) fn apply(&self, wallet: &mut [u64], times: u64) {
        self.for_each_change(|good, change| {
            let held = &mut wallet[good.index()];
            *held = held.wrapping_add_signed(change * times.cast_signed());
        });
    }

    /// Visits the [`Self::changes`] in order, and perhaps some changes of 0 too, which is faster than a loop.
    #[inline(always)]
    pub(crate) fn for_each_change(&self, visit: impl FnMut(GoodId, i64)) {
        self.terms.for_each_change(visit);
    }

    /// What making it once adds to a wallet's worth at these values.
    pub(crate) fn gain(&self, values: &[u64]) -> i128 {
        self.changes.iter().map(|&(good, change)| i128::from(change) * i128::from(values[good.index()])).sum()
    }
}
