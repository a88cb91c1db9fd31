//! What the search for loops answers.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::UBig;
use serde::Serialize;

use super::best::yield_of;
use super::decide::Proof;
use super::mend::{BreakEven, break_even};
use super::network::{Assumptions, Network};
use super::walk::{Ledger, Walk};
use crate::Whole;
use crate::arena::stats::ratio;
use crate::lp::{Meter, Prices};
use crate::market::Amounts;
use crate::market::world::{GoodId, TradeId, World};
use crate::{Error, ErrorKind, Result};

/// The work allowed for the break-even amounts of one loop; steps past it go without.
const MEND_WORK: u64 = 2_000_000;

/// Loops, or the proof that there is none.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Empty if there is none.
    pub loops: Vec<Loop>,
    /// If there is no loop, the steps of the proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Vec<ProofStep>>,
    /// If one list of prices proves it, that list, rounded; in the currency, unless the list prices it at 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fair_prices: Option<Amounts<f64>>,
    /// How the question was narrowed.
    pub assumed: Assumed,
    /// If the best loop was asked for and there is one, the least upper bound on yields.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yield_bound: Option<YieldBound>,
    /// If all loops were asked for, trades that leave none once they are ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remove: Option<Vec<TradeAddress>>,
    /// How many trades the world has.
    pub trades: usize,
    /// How many were examined: all but the unreachable and the ignored.
    pub examined: usize,
    /// How many are at exchanges that cannot be reached from the start.
    pub unreachable: usize,
    /// Reasons to doubt that the world says what its designer means, and parts left undone for lack of time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The least upper bound on the yields of loops. In JSON it is a number or null.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(untagged)]
pub enum YieldBound {
    /// No loop yields more.
    Finite(f64),
    /// Something is had for nothing, so no yield is the best.
    Infinite,
}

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

/// Prices at which no trade that is left in a group of exchanges gains.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProofStep {
    /// One exchange of the group.
    pub exchange: String,
    /// Whole numbers as digits; a good that is left out has price 0.
    pub prices: Amounts<String>,
}

/// How a designer narrowed the question, in the world's file and in the query together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Assumed {
    /// Goods erased from every trade.
    pub free: Vec<String>,
    /// Trades turned into plain travel.
    pub ignored: Vec<TradeAddress>,
    /// The goods of which a loop must gain one; empty if any will do.
    pub gain: Vec<String>,
}

/// A trade by its exchange's name and its index.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TradeAddress {
    /// Its id in the world.
    #[serde(skip)]
    pub id: TradeId,
    /// The name of its exchange.
    pub exchange: String,
    /// Its index there.
    pub trade: usize,
}

impl Answer {
    /// The check behind `--fail-on-loop`.
    ///
    /// # Errors
    /// Of kind [`ErrorKind::Check`] if there is a loop, or if some trades are unreachable, and so were not
    /// examined, and that is not allowed.
    pub fn all_clear(&self, allow_unreachable: bool) -> Result<()> {
        let cause = match self.unreachable {
            _ if !self.loops.is_empty() => "the world has a positive loop".to_owned(),
            unreachable @ 1.. if !allow_unreachable => format!(
                "{unreachable} of {} trades are unreachable, and were not examined: join them up, or pass --allow-unreachable",
                self.trades
            ),
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Check, cause))
    }

    /// An answer that says nothing yet but what was asked.
    pub(super) fn new(world: &World, network: &Network, assumed: &Assumptions) -> Self {
        let names = |goods: &std::collections::BTreeSet<GoodId>| {
            goods.iter().map(|&good| world.good(good).name.clone()).collect()
        };
        let trades = world.trade_count();
        Self {
            loops: Vec::new(),
            proof: None,
            fair_prices: None,
            assumed: Assumed {
                free: names(&assumed.free),
                ignored: assumed.ignored.iter().map(|&id| TradeAddress::new(world, id)).collect(),
                gain: names(&assumed.gain),
            },
            yield_bound: None,
            remove: None,
            trades,
            examined: network.offers.iter().filter(|offer| !assumed.ignored.contains(&offer.id)).count(),
            unreachable: trades - network.offers.len(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn with_proof(self, world: &World, proof: &Proof) -> Self {
        let step = |(exchange, prices): &(_, Prices)| {
            let common = priced(world, prices).fold(UBig::ZERO, |common, (_, price)| common.gcd(price));
            let digits = priced(world, prices).map(|(good, price)| (good, (price / &common).to_string()));
            ProofStep { exchange: world.exchange(*exchange).name.clone(), prices: Amounts::of(world, digits) }
        };
        let rounded = |prices: &Prices| {
            let unit =
                Some(prices.of(world.currency().index())).filter(|price| !price.is_zero()).unwrap_or(&prices.unit);
            Amounts::of(
                world,
                priced(world, prices).map(|(good, price)| (good, ratio(price.clone().into(), unit.clone()))),
            )
        };
        Self {
            proof: Some(proof.steps.iter().map(step).collect()),
            fair_prices: proof.fair.as_ref().map(rounded),
            ..self
        }
    }
}

/// The goods whose price is not 0.
fn priced<'a>(world: &World, prices: &'a Prices) -> impl Iterator<Item = (GoodId, &'a UBig)> + use<'a> {
    let goods = world.goods().len();
    prices
        .of_rows
        .iter()
        .filter(move |(row, price)| *row < goods && !price.is_zero())
        .map(|(row, price)| (GoodId::new(*row), price))
}

impl TradeAddress {
    pub(super) fn new(world: &World, id: TradeId) -> Self {
        Self { id, exchange: world.exchange(id.exchange).name.clone(), trade: id.index }
    }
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

impl Loop {
    pub(super) fn new(
        world: &World,
        network: &Network,
        assumed: &Assumptions,
        walk: &Walk,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let step = |(offer, times): &(usize, UBig)| {
            let id = network.offers[*offer].id;
            let trade = world.trade(id);
            let side = |side: &[(GoodId, u64)]| {
                let kept =
                    side.iter().filter(|(good, _)| !assumed.free.contains(good) && !assumed.ignored.contains(&id));
                Amounts::of(world, kept.map(|&(good, amount)| (good, Whole(times * amount))))
            };
            Step {
                trade: TradeName::new(world, id),
                times: Whole(times.clone()),
                times_as_written: (trade.scale() > 1).then(|| Whole(times * trade.scale())),
                give: side(trade.give()),
                get: side(trade.get()),
                to: world.exchange(trade.to()).name.clone(),
                break_even: None,
            }
        };
        let mut steps: Vec<Step> = walk.iter().map(step).collect();
        meter.attempt(MEND_WORK, || {
            for (step, &(offer, _)) in steps.iter_mut().zip(walk) {
                step.break_even = break_even(world, network, walk, offer, meter)?;
            }
            Ok(())
        })?;
        let stake = Ledger::of(network, walk).stake;
        let gain = network.net(walk).into_iter().map(|(good, gain)| (GoodId::new(good), Whole(gain.unsigned_abs())));
        Ok(Self {
            steps,
            gain: Amounts::of(world, gain),
            r#yield: yield_of(network, walk).map(|exact| exact.to_f64().value()),
            affordable: stake.iter().all(|(&good, amount)| *amount <= UBig::from(network.wallet[good])),
            stake: Amounts::of(world, stake.into_iter().map(|(good, amount)| (GoodId::new(good), Whole(amount)))),
        })
    }
}
