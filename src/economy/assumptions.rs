//! What the user assumes of every trade: free goods, discounts, bonuses, productivity, rounding and the price of time.

use std::borrow::Cow;
use std::collections::BTreeSet;

use dashu_ratio::RBig;

use super::bag::Bag;
use super::goods::{GoodId, Goods};
use super::options::Options;
use super::rounding;
use super::trade::{Rounding, Trade, TradeKind};
use crate::{Error, Exact, Result};

/// [`Options`], checked against an economy's goods. A share of 0 changes nothing.
#[derive(Debug, Clone, Default)]
pub(super) struct Assumptions {
    pub(super) free: BTreeSet<GoodId>,
    /// Empty where every good counts.
    pub(super) gain: BTreeSet<GoodId>,
    pub(super) discount: RBig,
    pub(super) sell_bonus: RBig,
    pub(super) productivity: RBig,
    pub(super) round: Option<Rounding>,
    pub(super) max_rate: RBig,
    /// What an export's trades were charged for their time before it was written.
    pub(super) exported_rate: RBig,
}

impl Assumptions {
    /// `free` and `gain` are what the files say; the options add to the first, and replace the second.
    pub(super) fn new(options: &Options, goods: &Goods, free: &[GoodId], gain: &[GoodId]) -> Result<Self> {
        let find = |names: &[String]| names.iter().map(|name| goods.find(name)).collect::<Result<BTreeSet<_>>>();
        let mut assumptions = Self {
            free: find(&options.free)?,
            gain: find(&options.gain)?,
            discount: share_of_a_price("discount", options.discount.as_ref())?,
            sell_bonus: not_negative("sell bonus", options.sell_bonus.as_ref())?,
            productivity: not_negative("productivity", options.productivity.as_ref())?,
            round: options.round,
            max_rate: not_negative("rate", options.max_rate.as_ref())?,
            exported_rate: RBig::ZERO,
        };
        assumptions.free.extend(free.iter().map(|&good| goods.resolve(good)));
        if assumptions.gain.is_empty() {
            assumptions.gain.extend(gain.iter().map(|&good| goods.resolve(good)));
        }
        if let Some(&both) = assumptions.gain.intersection(&assumptions.free).next() {
            let cause = format!("{} is free, so no loop can gain it", goods.name(both));
            return Err(Error::input(cause).with_hint("ask for another good"));
        }
        Ok(assumptions)
    }

    /// Whether a loop that increases this good is an exploit.
    pub(super) fn counts(&self, good: GoodId) -> bool {
        self.gain.is_empty() || self.gain.contains(&good)
    }

    /// The money that each unit of a trade's time costs it.
    pub(super) fn charged_rate(&self) -> RBig {
        &self.max_rate + &self.exported_rate
    }

    /// The same, with a further discount off what is left to pay.
    pub(super) fn with_further_discount(&self, further: &RBig) -> Self {
        Self { discount: RBig::ONE - (RBig::ONE - &self.discount) * (RBig::ONE - further), ..self.clone() }
    }

    /// The same, with a further bonus on what is paid already.
    pub(super) fn with_further_bonus(&self, further: &RBig) -> Self {
        Self { sell_bonus: (RBig::ONE + &self.sell_bonus) * (RBig::ONE + further) - RBig::ONE, ..self.clone() }
    }

    /// The trade under these assumptions; `None` if they leave it as it is.
    pub(super) fn apply(&self, written: &Trade) -> Option<Trade> {
        let mut trade = Cow::Borrowed(written);
        self.raise_yield(&mut trade);
        self.change_price(&mut trade);
        if let Some(rounding) = written.rounding.or(self.round) {
            rounding::apply(trade.to_mut(), rounding);
        }
        self.charge_time(&mut trade);
        self.erase_free_goods(&mut trade);
        match trade {
            Cow::Owned(trade) => Some(trade),
            Cow::Borrowed(_) => None,
        }
    }

    fn raise_yield(&self, trade: &mut Cow<'_, Trade>) {
        let Some(allowed) = trade.productivity.as_ref().filter(|_| !self.productivity.is_zero()) else { return };
        let share = allowed.most.as_ref().map_or(&self.productivity, |most| most.min(&self.productivity));
        let extra = allowed.boosted.times(share);
        trade.to_mut().get = trade.get.clone().into_iter().chain(extra).collect();
    }

    fn change_price(&self, trade: &mut Cow<'_, Trade>) {
        match trade.kind() {
            TradeKind::Purchase if !self.discount.is_zero() => {
                trade.to_mut().give = scale_price(&trade.give, &(RBig::ONE - &self.discount));
            }
            TradeKind::Sale if !self.sell_bonus.is_zero() => {
                trade.to_mut().get = scale_price(&trade.get, &(RBig::ONE + &self.sell_bonus));
            }
            _ => {}
        }
    }

    fn charge_time(&self, trade: &mut Cow<'_, Trade>) {
        if let Some(time) = trade.time.as_ref().filter(|_| !self.max_rate.is_zero()) {
            let charge = time * &self.max_rate;
            trade.to_mut().give.add(GoodId::MONEY, charge);
        }
    }

    fn erase_free_goods(&self, trade: &mut Cow<'_, Trade>) {
        if trade.give.goods().chain(trade.get.goods()).any(|good| self.free.contains(&good)) {
            let erased = |bag: Bag| bag.into_iter().filter(|(good, _)| !self.free.contains(good)).collect();
            let trade = trade.to_mut();
            trade.give = erased(std::mem::take(&mut trade.give));
            trade.get = erased(std::mem::take(&mut trade.get));
        }
    }
}

/// Scales the money of a price or, where it has none, its goods.
fn scale_price(price: &Bag, factor: &RBig) -> Bag {
    let money = price.amount(GoodId::MONEY);
    if money.is_zero() { price.times(factor) } else { price.with(GoodId::MONEY, money * factor) }
}

fn not_negative(what: &str, value: Option<&Exact>) -> Result<RBig> {
    match value {
        Some(value) if value.0 < RBig::ZERO => {
            Err(Error::input(format!("the {what} is {value}, and must be 0 or more")))
        }
        _ => Ok(value.map_or(RBig::ZERO, |value| value.0.clone())),
    }
}

/// A discount or a margin, which cannot take off more than the whole price.
pub(super) fn share_of_a_price(what: &str, value: Option<&Exact>) -> Result<RBig> {
    let share = not_negative(what, value)?;
    if share > RBig::ONE {
        let cause = format!("the {what} is {}%, and must be at most 100%", Exact(share * RBig::from(100)));
        return Err(Error::input(cause).with_hint("write it as 20% or as 0.2"));
    }
    Ok(share)
}
