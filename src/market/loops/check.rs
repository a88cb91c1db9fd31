//! A designer's review of a world.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Answer, Loop, Query, doubts, find};
use crate::input::counts::counted;
use crate::input::names::listed;
use crate::market::world::{ExchangeId, GoodId, Trade, World, map};
use crate::{Control, Diagnostic, ErrorKind, Result};

/// The sizes of a world, and what looks wrong in it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// How many goods it has.
    pub goods: usize,
    /// How many exchanges.
    pub exchanges: usize,
    /// How many trades, with the roads that were invented to join the shops of a sheet.
    pub trades: usize,
    /// At most one of each kind.
    pub findings: Vec<Finding>,
    /// The loop, or the proof that there is none; absent if the time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// How many trades, without invented roads.
    #[serde(skip)]
    pub(crate) written_trades: usize,
}

/// Something in a world that its designer may not have meant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Which kind.
    pub kind: FindingKind,
    /// What was found, with the first few items.
    pub message: String,
    /// What to do about it.
    pub advice: String,
    /// All the exchanges, goods, trades or doubts concerned.
    pub items: Vec<String>,
    #[serde(skip)]
    diagnostic: Diagnostic,
}

/// The kinds of [`Finding`]. In JSON they are in snake case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// The starting wallet pays for no trade.
    NoFirstTrade,
    /// No trades lead from the start to these exchanges.
    UnreachableExchanges,
    /// No trade leads out of these exchanges.
    DeadEnds,
    /// No trades lead from the starting wallet to these goods.
    UnobtainableGoods,
    /// These trades give something for nothing.
    FreeGifts,
    /// These pairs of goods have nearly one name.
    LikelyTypos,
    /// These trades make a positive loop.
    PositiveLoop,
    /// The search for a loop ran out of time.
    LoopsUndecided,
    /// These parts of the files were not understood.
    Doubts,
}

impl Finding {
    /// The message and the advice as data.
    #[must_use]
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    fn new(kind: FindingKind, diagnostic: Diagnostic, items: Vec<String>) -> Self {
        let (message, advice) = (diagnostic.message.clone(), diagnostic.hint.clone().unwrap_or_default());
        Self { kind, message, advice, items, diagnostic }
    }

    /// A finding whose message ends with the first few items; none if there is no item.
    fn listing(kind: FindingKind, mut diagnostic: Diagnostic, items: impl IntoIterator<Item = String>) -> Option<Self> {
        let items: Vec<String> = items.into_iter().collect();
        diagnostic.message = format!("{}: {}", diagnostic.message, listed(items.iter().cloned()));
        (!items.is_empty()).then(|| Self::new(kind, diagnostic, items))
    }
}

/// Reviews a world. The search for a loop has the control's time limit, 60 s by default.
///
/// # Errors
/// If the caller cancels.
pub fn check(world: &World, control: &Control) -> Result<Review> {
    let reachable: BTreeSet<ExchangeId> = map::flood(world, |_| true).into_iter().collect();
    let mut findings = vec![
        doubts_of_reading(world),
        no_first_trade(world),
        unreachable_exchanges(world, &reachable),
        dead_ends(world, &reachable),
        unobtainable_goods(world),
        free_gifts(world),
        likely_typos(world),
    ];
    let answer = match find(world, &Query::default(), control) {
        Ok(answer) => {
            findings.push(answer.loops.first().and_then(|found| positive_loop(world, found)));
            Some(answer)
        }
        Err(error) if error.kind() == ErrorKind::TimeLimit => {
            let diagnostic = Diagnostic::finding("loops-undecided", "loops", "do not take this as an all-clear");
            findings.push(Finding::listing(FindingKind::LoopsUndecided, diagnostic, [error.cause().to_owned()]));
            None
        }
        Err(error) => return Err(error),
    };
    Ok(Review {
        goods: world.goods().len(),
        exchanges: world.exchanges().len(),
        trades: world.trade_count(),
        findings: findings.into_iter().flatten().collect(),
        answer,
        written_trades: world.written_trade_count(),
    })
}

fn doubts_of_reading(world: &World) -> Option<Finding> {
    let doubts: Vec<String> = world.doubts().map(Diagnostic::to_string).collect();
    let message = format!("{} about what was read could hide a loop", counted(doubts.len(), "doubt"));
    let diagnostic = Diagnostic::finding("doubts", message, "settle each before you trust an all-clear");
    (!doubts.is_empty()).then(|| Finding::new(FindingKind::Doubts, diagnostic, doubts))
}

fn no_first_trade(world: &World) -> Option<Finding> {
    let start = world.exchange(world.start()).name.clone();
    world.no_first_trade(true).map(|diagnostic| Finding::new(FindingKind::NoFirstTrade, diagnostic, vec![start]))
}

fn unreachable_exchanges(world: &World, reachable: &BTreeSet<ExchangeId>) -> Option<Finding> {
    let names = world.exchange_ids().filter(|at| !reachable.contains(at)).map(|at| world.exchange(at).name.clone());
    let advice = "add a trade whose `to` leads there; until then, their trades are not examined for loops";
    let diagnostic = Diagnostic::finding("unreachable-exchanges", "exchanges that cannot be reached", advice);
    Finding::listing(FindingKind::UnreachableExchanges, diagnostic, names)
}

fn dead_ends(world: &World, reachable: &BTreeSet<ExchangeId>) -> Option<Finding> {
    // The only exchange of a world needs no way out, so long as it has a trade.
    let is_dead_end = |&&at: &&ExchangeId| {
        let trades = &world.exchange(at).trades;
        trades.iter().all(|trade| trade.to() == at) && (trades.is_empty() || reachable.len() > 1)
    };
    let names = reachable.iter().filter(is_dead_end).map(|&at| world.exchange(at).name.clone());
    let advice = "add a way out, if only plain travel";
    let diagnostic = Diagnostic::finding("dead-ends", "dead ends, which no trade leaves", advice);
    Finding::listing(FindingKind::DeadEnds, diagnostic, names)
}

fn unobtainable_goods(world: &World) -> Option<Finding> {
    let mut obtainable: Vec<bool> =
        world.goods().iter().zip(world.wallet()).map(|(good, &held)| good.free || held > 0).collect();
    for id in map::feasible_trades(world, |good| good.free) {
        for (good, _) in world.trade(id).get() {
            obtainable[good.index()] = true;
        }
    }
    // Every world has a currency, even one that never speaks of it.
    let mut traded = world.trades().flat_map(|(_, trade)| trade.give().iter().chain(trade.get()));
    let is_currency_traded = traded.any(|&(good, _)| good == world.currency());
    let is_missing = |good: &GoodId| !obtainable[good.index()] && (*good != world.currency() || is_currency_traded);
    let names = world.good_ids().filter(is_missing).map(|good| world.good(good).name.clone());
    let advice = "add a trade that makes them from what can be had, put them in the wallet, or mark raw goods as free";
    let diagnostic = Diagnostic::finding("unobtainable-goods", "goods that can never be obtained", advice);
    Finding::listing(FindingKind::UnobtainableGoods, diagnostic, names)
}

fn free_gifts(world: &World) -> Option<Finding> {
    let is_gift = |trade: &Trade| {
        trade.changes().iter().all(|&(_, change)| change > 0)
            && trade.changes().iter().any(|&(good, _)| !world.good(good).free)
    };
    let gifts = world.trades().filter(|(_, trade)| !trade.is_intended() && is_gift(trade));
    let advice = "give each a cost, or mark it intended";
    let diagnostic = Diagnostic::finding("free-gifts", "free gifts, which use nothing up", advice);
    Finding::listing(FindingKind::FreeGifts, diagnostic, gifts.map(|(id, _)| world.label(id)))
}

fn likely_typos(world: &World) -> Option<Finding> {
    let pairs = doubts::typos(world).into_iter().map(|(a, b)| format!("\"{a}\" and \"{b}\""));
    let advice = "if a pair is one good, spell it one way";
    let diagnostic = Diagnostic::finding("likely-typos", "goods with nearly one name", advice);
    Finding::listing(FindingKind::LikelyTypos, diagnostic, pairs)
}

fn positive_loop(world: &World, found: &Loop) -> Option<Finding> {
    let trades = found.steps.iter().filter(|step| !step.invented).map(|step| world.label(step.trade.id));
    let message = format!("a positive loop gains {} a round", found.gain);
    let advice = "`outwit market loops` shows it step by step, with the amounts that would end it";
    Finding::listing(FindingKind::PositiveLoop, Diagnostic::finding("positive-loop", message, advice), trades)
}
