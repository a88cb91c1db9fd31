//! Checks an answer in whole numbers. It shares no code with the solver, so one fault cannot fool both.

mod loops;
mod proof;

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::{IBig, UBig};
use serde::Serialize;

use crate::input::document::{self, Fields, Node};
use crate::input::exact;
use crate::market::world::{GoodId, TradeId, World};
use crate::{Error, Result, Source};

/// Whether an answer shows what it claims.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every loop is one, or, with no loop, the proof is complete; and no other claim is plainly false.
    pub valid: bool,
    /// What was shown, under which assumptions, and what was not checked; or the first fault.
    pub reason: String,
    /// The fields of a valid answer that only a solver could confirm, such as `yield_bound`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<String>,
}

/// Checks the JSON of an [`Answer`](super::Answer) against a world, under the assumptions that it repeats and those
/// that the world states.
///
/// # Errors
/// If the text is not a JSON object with a list of `loops`. Any other fault makes the answer invalid.
pub fn verify(world: &World, answer: &Source) -> Result<Verdict> {
    let root = document::parse_json(answer, answer.text())?;
    let answer = root.open_fields()?;
    let loops = answer.required("loops")?.list()?;
    let verdict = Checker::new(world, answer).and_then(|checker| checker.verdict(answer, loops));
    Ok(verdict.unwrap_or_else(|fault| Verdict {
        valid: false,
        reason: fault.cause().to_owned(),
        unchecked: Vec::new(),
    }))
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::input(fault())) }
}

/// A whole number of any length; `12.0` is one.
fn whole(node: &Node<'_>) -> Result<UBig> {
    let digits = node.digits()?;
    let with_decimals = || {
        let number = exact::as_written(digits).ok().filter(dashu_ratio::RBig::is_int)?;
        UBig::try_from(number.floor()).ok()
    };
    digits.parse().ok().or_else(with_decimals).ok_or_else(|| node.error("expected a whole number, 0 or more"))
}

/// A number that is told rounded.
fn rounded(node: &Node<'_>) -> Result<f64> {
    node.digits()?.parse().ok().filter(|number: &f64| !number.is_nan()).ok_or_else(|| node.error("expected a number"))
}

fn has_break_even(claim: &Node<'_>) -> bool {
    let steps = claim.open_fields().and_then(|claim| claim.list("steps")).unwrap_or_default();
    steps.iter().any(|step| step.open_fields().is_ok_and(|step| step.get("break_even").is_some()))
}

struct Checker<'a> {
    world: &'a World,
    free: BTreeSet<GoodId>,
    ignored: BTreeSet<TradeId>,
    gain: BTreeSet<GoodId>,
    /// In order.
    reachable: Vec<TradeId>,
}

impl<'a> Checker<'a> {
    fn new(world: &'a World, answer: Fields<'_, '_>) -> Result<Self> {
        let mut checker = Self {
            world,
            free: world.good_ids().filter(|&good| world.good(good).free).collect(),
            ignored: world.trades().filter(|(_, trade)| trade.is_intended()).map(|(id, _)| id).collect(),
            gain: BTreeSet::new(),
            reachable: Vec::new(),
        };
        if let Some(assumed) = answer.get("assumed").map(Node::open_fields).transpose()? {
            for (key, goods) in [("free", &mut checker.free), ("gain", &mut checker.gain)] {
                for name in assumed.list(key)? {
                    goods.insert(world.find_good(name.text()?)?);
                }
            }
            for trade in assumed.list("ignored")? {
                let id = checker.trade(trade.open_fields()?)?;
                checker.ignored.insert(id);
            }
        }
        let (mut seen, mut to_visit) = (BTreeSet::from([world.start()]), vec![world.start()]);
        while let Some(exchange) = to_visit.pop() {
            for (id, trade) in world.trades_at(exchange) {
                checker.reachable.push(id);
                if seen.insert(trade.to()) {
                    to_visit.push(trade.to());
                }
            }
        }
        checker.reachable.sort_unstable();
        Ok(checker)
    }

    /// A valid verdict, or the first fault as an error.
    fn verdict(&self, answer: Fields<'_, '_>, loops: &[Node<'_>]) -> Result<Verdict> {
        let bound = answer.get("yield_bound").map(rounded).transpose()?;
        let removed = answer.list("remove")?.iter().map(|trade| self.trade(trade.open_fields()?));
        let removed = removed.collect::<Result<BTreeSet<_>>>()?;
        for claim in loops {
            let trades = self.check_loop(claim.open_fields()?, bound)?;
            require(answer.get("remove").is_none() || !trades.is_disjoint(&removed), || {
                "a loop is left without the trades to remove".into()
            })?;
        }
        if loops.is_empty() {
            self.check_proof(answer.required("proof")?.list()?)?;
        }
        let mut are_prices_unchecked = false;
        if let Some(prices) = answer.get("fair_prices") {
            require(loops.is_empty(), || "there can be no fair_prices where there is a loop".into())?;
            are_prices_unchecked = !self.check_rounded_prices(prices)?;
        }
        let claims = [
            // A bound of null claims that there is none.
            ("yield_bound", answer.has("yield_bound")),
            ("remove", !removed.is_empty()),
            ("break_even", loops.iter().any(has_break_even)),
            ("fair_prices", are_prices_unchecked),
        ];
        let unchecked: Vec<String> =
            claims.into_iter().filter(|(_, is_unchecked)| *is_unchecked).map(|(field, _)| field.to_owned()).collect();
        Ok(Verdict { valid: true, reason: self.reason(!loops.is_empty(), &unchecked), unchecked })
    }

    fn reason(&self, has_loop: bool, unchecked: &[String]) -> String {
        let mut parts =
            vec![if has_loop { "there is a positive loop" } else { "there is no positive loop" }.to_owned()];
        let counts = [
            ("free goods assumed", self.free.len()),
            ("ignored trades assumed", self.ignored.len()),
            ("goods to gain assumed", self.gain.len()),
            ("trades that cannot be reached", self.world.trade_count() - self.reachable.len()),
        ];
        parts.extend(counts.iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what}: {count}")));
        if !unchecked.is_empty() {
            parts.push(format!("not checked: {}", unchecked.join(", ")));
        }
        parts.join("; ")
    }

    fn trade(&self, named: Fields<'_, '_>) -> Result<TradeId> {
        let exchange = self.world.find_exchange(named.required("exchange")?.text()?)?;
        let id = TradeId { exchange, index: usize::try_from(whole(named.required("trade")?)?).unwrap_or(usize::MAX) };
        require(id.index < self.world.exchange(exchange).trades.len(), || {
            format!("there is no trade {}", self.world.address(id))
        })?;
        Ok(id)
    }

    fn counts(&self, good: GoodId) -> bool {
        self.gain.is_empty() || self.gain.contains(&good)
    }

    /// What a trade gives and gets under the assumptions.
    fn sides(&self, id: TradeId) -> [impl Iterator<Item = (GoodId, u64)> + Clone; 2] {
        let trade = self.world.trade(id);
        let is_kept = move |(good, _): &(GoodId, u64)| !self.ignored.contains(&id) && !self.free.contains(good);
        [trade.give(), trade.get()].map(|side| side.iter().copied().filter(is_kept))
    }

    fn amounts(&self, node: &Node<'_>) -> Result<BTreeMap<GoodId, IBig>> {
        let mut amounts = BTreeMap::new();
        for (good, amount) in node.entries()? {
            let is_new = amounts.insert(self.world.find_good(good.text()?)?, IBig::from(whole(amount)?)).is_none();
            require(is_new, || "a good is listed twice".into())?;
        }
        amounts.retain(|_, amount| !amount.is_zero());
        Ok(amounts)
    }
}
