//! An economy's infinite-money loop, or the proof that it has none.
//!
//! ```
//! use outwit::market::World;
//! use outwit::market::loops::{Query, find};
//! use outwit::{Control, Source};
//!
//! let world = World::parse(&Source::new("shop.csv", "item,buy,sell\nWhistle,30,70"))?;
//! let answer = find(&world, &Query::default(), &Control::default())?;
//! assert_eq!(answer.loops[0].gain.to_string(), "40 Honey");
//! # Ok::<(), outwit::Error>(())
//! ```

mod answer;
mod best;
mod check;
mod decide;
mod distinct;
mod doubts;
mod mend;
mod network;
mod opening;
mod playable;
mod removal;
mod shorten;
mod steps;
mod typeable;
mod verify;
mod walk;

use std::time::Duration;

pub use self::answer::{Answer, Assumed, ProofStep, TradeAddress, YieldBound};
pub use self::check::{Finding, FindingKind, Review, check};
use self::decide::{Decision, decide};
pub use self::mend::{BreakEven, Side};
use self::network::{Assumptions, Network};
pub(super) use self::playable::playable;
pub use self::steps::{Loop, Step, TradeName};
pub use self::verify::{Verdict, verify};
use super::world::World;
pub use crate::input::whole::Whole;
use crate::lp::Meter;
use crate::{Control, Error, ErrorKind, Result, Source};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// How many loops are compared to show a short one, and the work allowed for those after the first.
const SHORTLIST: usize = 12;
const SHORTLIST_WORK: u64 = 1_500_000;

/// The work allowed for each loop of a list.
const WORK_A_LISTED_LOOP: u64 = 5_000_000;

/// What to look for, and what to leave out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// Show a loop whose yield is within 1% of the best, rather than a short one, and the bound.
    pub best: bool,
    /// Show distinct loops, and trades whose removal leaves none.
    pub all: bool,
    /// With `all`, the most loops to show; 20 by default.
    pub limit: usize,
    /// Goods to erase from every trade, besides those that the world marks `free`.
    pub free: Vec<String>,
    /// Trades to turn into plain travel, besides those marked `intended`, as [`World::find_trade`] names them.
    pub ignore: Vec<String>,
    /// If not empty, only loops that increase one of these goods count.
    pub gain: Vec<String>,
}

impl Default for Query {
    fn default() -> Self {
        Self { best: false, all: false, limit: 20, free: Vec::new(), ignore: Vec::new(), gain: Vec::new() }
    }
}

impl Query {
    fn assumptions(&self, world: &World) -> Result<Assumptions> {
        let goods = |names: &[String]| names.iter().map(|name| world.find_good(name)).collect::<Result<_>>();
        let ignored = self.ignore.iter().map(|name| world.find_trade(name)).collect::<Result<_>>()?;
        let mut assumed = Assumptions { free: goods(&self.free)?, ignored, gain: goods(&self.gain)? };
        assumed.free.extend(world.good_ids().filter(|&good| world.good(good).free));
        assumed.ignored.extend(world.trades().filter(|(_, trade)| trade.is_intended()).map(|(id, _)| id));
        if let Some(&both) = assumed.gain.intersection(&assumed.free).next() {
            return Err(Error::input(format!(
                "{} is free, so no loop can gain it: ask for another good",
                world.good(both).name
            )));
        }
        if self.limit == 0 {
            return Err(Error::input("the limit must be at least 1 loop"));
        }
        Ok(assumed)
    }
}

/// Finds a loop or proves that there is none, in exact arithmetic. The answer has passed [`verify`].
///
/// If the time limit (60 s by default) passes once a loop is known, that loop is the answer, with a warning that
/// says what is left undone.
///
/// # Errors
/// If the query names an unknown good or trade; if the time limit passes with no answer; if the caller cancels.
pub fn find(world: &World, query: &Query, control: &Control) -> Result<Answer> {
    let meter = &Meter::of_time(control.deadline(DEFAULT_TIME_LIMIT));
    let assumed = query.assumptions(world)?;
    let network = &Network::new(world, &assumed);
    control.check()?;
    let mut answer = Answer::new(world, network, &assumed);
    for doubt in doubts::all(world, &assumed) {
        answer.warn(doubt);
    }
    answer.remove = query.all.then(Vec::new);
    let first = match decide(network, &network.everything(), meter)? {
        Decision::None(proof) => {
            control.check()?;
            let answer = answer.with_proof(world, &proof);
            control.check()?;
            return verified(world, answer);
        }
        Decision::Loop(walk) => walk,
    };

    let shown = if query.all { query.limit } else { 1 };
    let work = if query.all { WORK_A_LISTED_LOOP.saturating_mul(shown as u64) } else { SHORTLIST_WORK };
    // One more than is shown tells whether the list is cut.
    let mut walks = distinct::distinct(network, first, shown.saturating_add(1).max(SHORTLIST), work, meter)?;
    if query.best {
        match meter.attempt(u64::MAX, || best::best(network, &walks[0], meter))? {
            Some((best, bound)) => {
                walks.retain(|other| walk::trades_of(network, other) != walk::trades_of(network, &best));
                walks.insert(0, best);
                answer.yield_bound =
                    Some(bound.map_or(YieldBound::Infinite, |bound| YieldBound::Finite(bound.to_f64().value())));
            }
            None => {
                answer.warn_of_time("the time ran out: this loop is not proven the best, and there is no bound");
            }
        }
    }
    answer.more_loops = query.all && walks.len() > shown;
    answer.loops =
        walks.iter().take(shown).map(|walk| Loop::new(world, network, &assumed, walk, meter)).collect::<Result<_>>()?;
    if query.all {
        add_removal(world, network, assumed, &mut answer, meter)?;
    }
    verified(world, answer)
}

fn add_removal(
    world: &World,
    network: &Network,
    mut assumed: Assumptions,
    answer: &mut Answer,
    meter: &Meter<'_>,
) -> Result<()> {
    let Some(removal) = meter.attempt(u64::MAX, || removal::removal(network, meter))? else {
        answer.remove = None;
        answer.warn_of_time("the time ran out before the trades to remove were found");
        return Ok(());
    };
    if !removal.is_minimal {
        answer.warn_of_time("the time ran out: removing these trades leaves no loop, but some may be needless");
    }
    let removed = removal.offers.iter().map(|&offer| network.offers[offer].id);
    answer.remove = Some(removed.clone().map(|id| TradeAddress::new(world, id)).collect());
    assumed.ignored.extend(removed);
    verified(world, Answer::new(world, network, &assumed).with_proof(world, &removal.proof)).map(drop)
}

/// Checks the very text that a user would be given.
fn verified(world: &World, answer: Answer) -> Result<Answer> {
    let json = serde_json::to_string(&answer).map_err(|_| internal_error())?;
    match verify(world, &Source::new("answer", json))? {
        Verdict { valid: true, .. } => Ok(answer),
        Verdict { reason, .. } => Err(Error::new(ErrorKind::Check, format!("{}: {reason}", internal_error()))),
    }
}

fn internal_error() -> Error {
    Error::new(
        ErrorKind::Check,
        "outwit's own answer fails its check, which is a bug: please report it with this world",
    )
}
