//! What the search for loops answers.

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::Serialize;

use super::decide::Proof;
use super::network::{Assumptions, Network};
use super::steps::Loop;
use crate::arena::stats::ratio;
use crate::lp::Prices;
use crate::market::Amounts;
use crate::market::world::{GoodId, TradeId, World};
use crate::{Diagnostic, Error, ErrorKind, Exact, Place, Result};

/// Loops, or the proof that there is none.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Empty if there is none.
    pub loops: Vec<Loop>,
    /// Whether all loops were asked for, and more were found than the limit lets it list.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub more_loops: bool,
    /// If there is no loop, the steps of the proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Vec<ProofStep>>,
    /// If one list of prices proves it, that list, rounded; in the currency, unless the list prices it at 0.
    /// It is one proof of many, and does not say what the goods are worth.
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
    /// How many trades the world has, with the roads that were invented to join the shops of a sheet.
    pub trades: usize,
    /// How many were examined: all but the unreachable and the ignored.
    pub examined: usize,
    /// How many are at exchanges that cannot be reached from the start.
    pub unreachable: usize,
    /// The [`diagnostics`](Self::diagnostics) as text, which begin with [`World::warnings`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The world's own, then other reasons to doubt that it says what its designer means, and parts left undone for
    /// lack of time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip)]
    pub(crate) reading: Reading,
}

/// What the words of an answer need to know of the world's files. Invented roads are not counted here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) trades: usize,
    pub(crate) examined: usize,
    pub(crate) has_doubts: bool,
    pub(crate) is_sheet_without_map: bool,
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
    #[serde(skip)]
    pub(crate) written: WrittenTrade,
}

/// A trade as its designer knows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct WrittenTrade {
    /// As `--ignore` takes it.
    pub(crate) label: String,
    /// What it pays and receives, in the file's own units.
    pub(crate) terms: String,
    pub(crate) place: Option<Place>,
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
                self.reading.trades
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
        let examined = || network.offers.iter().filter(|offer| !assumed.ignored.contains(&offer.id));
        Self {
            loops: Vec::new(),
            more_loops: false,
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
            examined: examined().count(),
            unreachable: trades - network.offers.len(),
            warnings: world.warnings().to_vec(),
            diagnostics: world.diagnostics().to_vec(),
            reading: Reading {
                trades: world.written_trade_count(),
                examined: examined().filter(|offer| !world.trade(offer.id).is_invented()).count(),
                has_doubts: world.doubts().next().is_some(),
                is_sheet_without_map: world.is_sheet_without_map,
            },
        }
    }

    pub(super) fn warn(&mut self, diagnostic: Diagnostic) {
        self.warnings.push(diagnostic.to_string());
        self.diagnostics.push(diagnostic);
    }

    /// Says what was left undone when the time ran out.
    pub(super) fn warn_of_time(&mut self, message: &str) {
        self.warn(Diagnostic::note("time-limit", message).with_hint("raise --time-limit"));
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
        let exchange = world.exchange(id.exchange).name.clone();
        Self { id, exchange, trade: id.index, written: WrittenTrade::new(world, id) }
    }
}

impl WrittenTrade {
    fn new(world: &World, id: TradeId) -> Self {
        let trade = world.trade(id);
        let unscaled = |amount: u64| Exact(RBig::from_parts(amount.into(), trade.scale().into()));
        let side =
            |side: &[(GoodId, u64)]| world.tell_amounts(side.iter().map(|&(good, amount)| (good, unscaled(amount))));
        Self {
            label: world.label(id),
            terms: format!("{} → {}", side(trade.give()), side(trade.get())),
            place: trade.origin().map(|origin| Place::in_file(origin.file.clone()).on_line(origin.line)),
        }
    }
}
