//! `check`: every exploit, the proof that there is no other, and the headroom.

use std::str::FromStr;

use dashu_ratio::RBig;

use super::answer::{Answer, Headroom, Verdict};
use super::baseline::Baseline;
use super::culprits::Culprits;
use super::exploit::{Exploit, ExploitKind};
use super::solver::{Solver, ratio};
use super::{almost_free, headroom, verify};
use crate::economy::goods::GoodId;
use crate::economy::model::Economy;
use crate::economy::trade::TradeKind;
use crate::input::names;
use crate::{Amounts, Control, Diagnostic, Error, Exact, Result};

/// What makes one profit worse than another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sort {
    /// Money received over money paid.
    #[default]
    Multiple,
    /// Money gained by one sale.
    Gain,
    /// Money gained in a unit of time. A loop that takes no time is the worst.
    Rate,
}

impl FromStr for Sort {
    type Err = Error;

    /// Reads `multiple`, `gain` or `rate`, in any letter case. Anything else is an error.
    fn from_str(text: &str) -> Result<Self> {
        names::choose("order", text, &[("multiple", Self::Multiple), ("gain", Self::Gain), ("rate", Self::Rate)])
            .map_err(Error::input)
    }
}

/// How to list exploits.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The order of profits.
    pub sort: Sort,
    /// The exploits to accept.
    pub baseline: Baseline,
}

impl Economy {
    /// Lists all that is wrong, once, and proves in exact arithmetic that nothing else is.
    ///
    /// If the time limit (60 s by default) passes once the verdict is known, a note says what is left out.
    ///
    /// # Errors
    /// If the time limit passes with no verdict, or the caller cancels.
    pub fn check(&self, options: &CheckOptions, control: &Control) -> Result<Answer> {
        let solver = &Solver::new(self, control)?;
        let mut culprits = Culprits::find(solver)?;
        let mut exploits = Vec::new();
        for blamed in &culprits.blamed {
            control.check()?;
            exploits.push(Exploit::new(self, blamed));
        }
        let mut answer = Answer {
            verdict: Verdict::Exploits,
            exploits,
            proof: culprits.proof.take().map(|prices| self.proof(prices)),
            accepted: Vec::new(),
            headroom: Headroom::default(),
            trades: self.trades.iter().filter(|trade| trade.kind() != TradeKind::As).count(),
            reading: self.reading.clone(),
        };
        control.check()?;
        sort(&mut answer.exploits, options.sort);
        options.baseline.apply(&mut answer);
        if answer.exploits.is_empty() {
            if answer.proof.is_none() {
                return solver.out_of_time();
            }
            answer.verdict = if answer.reading.doubts.is_empty() { Verdict::Clean } else { Verdict::Unsure };
        }
        verify::verify(self, &answer, control)?;
        if let Some(left_out) = add_headroom(solver, &mut culprits, &mut answer)? {
            let note = Diagnostic::note("time-limit", format!("the time ran out: {left_out}"));
            answer.reading.notes.push(note.with_hint("allow more with --time-limit"));
        }
        Ok(answer)
    }

    /// The prices by name, in money where that has a price.
    fn proof(&self, mut prices: Vec<RBig>) -> Amounts<Exact> {
        let unit = Some(prices[GoodId::MONEY.index()].clone()).filter(|money| !money.is_zero()).unwrap_or(RBig::ONE);
        let goods = self.goods.ids().filter(|&good| good != GoodId::MONEY || self.reading.currency.is_some());
        let mut price = |good: GoodId| Exact(std::mem::take(&mut prices[good.index()]) / &unit);
        Amounts::named(goods.map(|good| (self.goods.name(good).to_owned(), price(good))))
    }
}

/// Returns what the time limit left out, if anything.
fn add_headroom(solver: &Solver<'_>, culprits: &mut Culprits, answer: &mut Answer) -> Result<Option<&'static str>> {
    if answer.proof.is_none() {
        return Ok(Some("there may be more exploits than these, and there is no headroom"));
    }
    let measured = solver.meter.attempt(u64::MAX, || {
        headroom::measure(solver, culprits, &mut answer.headroom)?;
        almost_free::note(solver, &culprits.innocents(), &mut answer.reading.notes)
    })?;
    Ok(measured.is_none().then_some("the verdict is proved, but the headroom is not all there"))
}

fn sort(exploits: &mut [Exploit], by: Sort) {
    let group = |exploit: &Exploit| match exploit.kind {
        ExploitKind::Duplication if exploit.received.0.is_zero() => 0,
        ExploitKind::Profit => 1,
        ExploitKind::Duplication => 2,
    };
    let badness = |exploit: &Exploit| {
        let figure = match by {
            _ if exploit.kind == ExploitKind::Duplication => exploit.growth,
            Sort::Multiple => exploit.multiple,
            Sort::Gain => Some(ratio(&exploit.profit_each())),
            Sort::Rate => exploit.rate,
        };
        // No figure is negative, so their bits are in their order. One that is missing has no bound.
        [figure, exploit.multiple].map(|figure| figure.unwrap_or(f64::INFINITY).to_bits())
    };
    exploits.sort_by_cached_key(|exploit| (group(exploit), std::cmp::Reverse(badness(exploit))));
}
