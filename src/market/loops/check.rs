//! A designer's review of a world.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Answer, Query, doubts, find};
use crate::input::names::listed;
use crate::market::world::{ExchangeId, TradeId, World, map};
use crate::{Control, ErrorKind, Result};

/// The sizes of a world, and what looks wrong in it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// How many goods it has.
    pub goods: usize,
    /// How many exchanges.
    pub exchanges: usize,
    /// How many trades.
    pub trades: usize,
    /// At most one of each kind.
    pub findings: Vec<Finding>,
    /// The loop, or the proof that there is none; absent if the time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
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
    /// All the exchanges, goods or trades concerned.
    pub items: Vec<String>,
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
}

/// Reviews a world. The search for a loop has the control's time limit, 60 s by default.
///
/// # Errors
/// If the caller cancels.
pub fn check(world: &World, control: &Control) -> Result<Review> {
    let mut findings = Vec::new();
    let mut add = |kind, what: &str, items: Vec<String>, advice: &str| {
        if !items.is_empty() {
            let message = format!("{what}: {}", listed(items.iter().cloned()));
            findings.push(Finding { kind, message, advice: advice.to_owned(), items });
        }
    };
    let place = |at: ExchangeId| world.exchange(at).name.clone();
    let label = |id: TradeId| {
        world.trade(id).name().map_or_else(|| world.address(id), |name| format!("{}/{name}", place(id.exchange)))
    };
    let reachable: BTreeSet<ExchangeId> = map::flood(world, |_| true).into_iter().collect();

    if let Some(warning) = world.idle_warning(true) {
        let mend = warning.find("try --wallet").map_or("change the starting wallet", |at| &warning[at..]);
        let advice = format!("add a trade that the starting wallet can pay for, or {mend}");
        add(
            FindingKind::NoFirstTrade,
            "no first trade is affordable at the start",
            vec![place(world.start())],
            &advice,
        );
    }
    let unreachable = world.exchange_ids().filter(|at| !reachable.contains(at)).map(place).collect();
    let advice = "add a trade whose `to` leads there; until then, their trades are not examined for loops";
    add(FindingKind::UnreachableExchanges, "exchanges that cannot be reached", unreachable, advice);

    let is_dead_end = |&at: &ExchangeId| {
        let trades = &world.exchange(at).trades;
        trades.iter().all(|trade| trade.to() == at) && (trades.is_empty() || reachable.len() > 1)
    };
    let dead_ends = reachable.iter().copied().filter(is_dead_end).map(place).collect();
    add(FindingKind::DeadEnds, "dead ends, which no trade leaves", dead_ends, "add a way out, if only plain travel");

    let mut obtainable: Vec<bool> =
        world.goods().iter().zip(world.wallet()).map(|(good, &held)| good.free || held > 0).collect();
    for (good, _) in map::feasible_trades(world, |good| good.free).into_iter().flat_map(|id| world.trade(id).get()) {
        obtainable[good.index()] = true;
    }
    let is_traded = world
        .trades()
        .flat_map(|(_, trade)| trade.give().iter().chain(trade.get()))
        .map(|&(good, _)| good)
        .collect::<BTreeSet<_>>();
    let missing = world
        .good_ids()
        .filter(|good| !obtainable[good.index()] && (*good != world.currency() || is_traded.contains(good)));
    let advice = "add a trade that makes them from what can be had, put them in the wallet, or mark raw goods as free";
    add(
        FindingKind::UnobtainableGoods,
        "goods that can never be obtained",
        missing.map(|good| world.good(good).name.clone()).collect(),
        advice,
    );

    let gifts = world.trades().filter(|(_, trade)| !trade.is_intended() && trade.changes_wallet());
    let gifts = gifts.filter(|(_, trade)| trade.changes().iter().all(|&(_, change)| change > 0));
    let gifts = gifts.filter(|(_, trade)| trade.changes().iter().any(|&(good, _)| !world.good(good).free));
    let advice = "give each a cost, or mark it intended";
    add(FindingKind::FreeGifts, "free gifts, which use nothing up", gifts.map(|(id, _)| label(id)).collect(), advice);

    let typos = doubts::typos(world).into_iter().map(|(a, b)| format!("\"{a}\" and \"{b}\"")).collect();
    add(FindingKind::LikelyTypos, "goods with nearly one name", typos, "if a pair is one good, spell it one way");

    let answer = match find(world, &Query::default(), control) {
        Err(error) if error.kind() == ErrorKind::TimeLimit => {
            add(
                FindingKind::LoopsUndecided,
                "loops",
                vec![error.cause().to_owned()],
                "do not take this as an all-clear",
            );
            None
        }
        answer => Some(answer?),
    };
    if let Some(found) = answer.as_ref().and_then(|answer| answer.loops.first()) {
        let advice = "`outwit market loops` shows it step by step, with the amounts that would end it";
        let what = format!("a positive loop gains {} a round", found.gain);
        add(FindingKind::PositiveLoop, &what, found.steps.iter().map(|step| label(step.trade.id)).collect(), advice);
    }
    Ok(Review {
        goods: world.goods().len(),
        exchanges: world.exchanges().len(),
        trades: world.trade_count(),
        findings,
        answer,
    })
}
