//! A loop, as an answer tells it.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use serde::Serialize;

use super::best::yield_of;
use super::mend::{BreakEven, break_even};
use super::network::{Assumptions, Network};
use super::opening::{begun_with_money, is_affordable};
use super::walk::{Walk, ledger_of};
use crate::lp::Meter;
use crate::market::Amounts;
use crate::market::world::{GoodId, TradeId, World};
use crate::{Result, Whole};

/// The work allowed for the break-even amounts of one loop; steps past it go without.
const MEND_WORK: u64 = 2_000_000;

/// A closed walk of trades after which no good has decreased and one has increased.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Loop {
    /// In order; the last leads back to the first.
    pub steps: Vec<Step>,
    /// What one round adds to the wallet.
    pub gain: Amounts<Whole>,
    /// The least wallet that can run it once.
    pub stake: Amounts<Whole>,
    /// Value gained over value paid; `None`, and null in JSON, if it pays nothing.
    pub r#yield: Option<f64>,
    /// Whether the starting wallet covers the stake.
    pub affordable: bool,
    /// For how many of the last trades no break-even was looked for, since that would have taken too long.
    #[serde(skip_serializing_if = "is_zero")]
    pub break_evens_left_out: usize,
}

/// One trade of a loop.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The trade.
    #[serde(flatten)]
    pub trade: TradeName,
    /// How many times it is made, in its whole form.
    pub times: Whole,
    /// How many times that is in the file's own units, where the trade has decimals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times_as_written: Option<Whole>,
    /// What all those times pay, under the assumptions.
    pub give: Amounts<Whole>,
    /// What they receive.
    pub get: Amounts<Whole>,
    /// The exchange that it leads to.
    pub to: String,
    /// The change to this trade that would end the loop, if one amount is enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub break_even: Option<BreakEven>,
    /// Whether it is a road that no file holds, added to join the shops of a sheet.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub invented: bool,
}

/// A trade, as a person would look for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TradeName {
    /// Its id in the world.
    #[serde(skip)]
    pub id: TradeId,
    /// The name of its exchange.
    pub exchange: String,
    /// Its index there.
    pub trade: usize,
    /// Its own name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The file in which it is written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Its line, or row, there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl TradeName {
    fn new(world: &World, id: TradeId) -> Self {
        let trade = world.trade(id);
        Self {
            id,
            exchange: world.exchange(id.exchange).name.clone(),
            trade: id.index,
            name: trade.name().map(str::to_owned),
            file: trade.origin().map(|origin| origin.file.to_string()),
            line: trade.origin().map(|origin| origin.line),
        }
    }
}

impl Step {
    fn new(world: &World, assumed: &Assumptions, id: TradeId, times: &UBig) -> Self {
        let trade = world.trade(id);
        let side = |side: &[(GoodId, u64)]| {
            let kept = side.iter().filter(|(good, _)| !assumed.free.contains(good) && !assumed.ignored.contains(&id));
            Amounts::of(world, kept.map(|&(good, amount)| (good, Whole(times * amount))))
        };
        Self {
            trade: TradeName::new(world, id),
            times: Whole(times.clone()),
            times_as_written: (trade.scale() > 1).then(|| Whole(times * trade.scale())),
            give: side(trade.give()),
            get: side(trade.get()),
            to: world.exchange(trade.to()).name.clone(),
            break_even: None,
            invented: trade.is_invented(),
        }
    }

    pub(crate) fn is_travel(&self) -> bool {
        self.give.is_empty() && self.get.is_empty()
    }
}

impl Loop {
    pub(super) fn new(
        world: &World,
        network: &Network,
        assumed: &Assumptions,
        walk: &Walk,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let walk = &begun_with_money(network, walk);
        let mut steps: Vec<Step> =
            walk.iter().map(|(offer, times)| Step::new(world, assumed, network.offers[*offer].id, times)).collect();
        let mut worked_out = 0;
        meter.attempt(MEND_WORK, || {
            for (step, &(offer, _)) in steps.iter_mut().zip(walk) {
                step.break_even = break_even(world, network, walk, offer, meter)?;
                worked_out += 1;
            }
            Ok(())
        })?;
        let gain = network.net(walk).into_iter().map(|(good, gain)| (GoodId::new(good), Whole(gain.unsigned_abs())));
        let stake = ledger_of(network, walk).stake.into_iter().map(|(good, amount)| (GoodId::new(good), Whole(amount)));
        Ok(Self {
            break_evens_left_out: steps[worked_out..].iter().filter(|step| !step.is_travel()).count(),
            steps,
            gain: Amounts::of(world, gain),
            stake: Amounts::of(world, stake),
            r#yield: yield_of(network, walk).map(|exact| exact.to_f64().value()),
            affordable: is_affordable(network, walk),
        })
    }
}
