//! All that the thinking strategies work out before a game, each part only if it is asked for.

use std::sync::OnceLock;

use super::outlook::Outlook;
use super::policy::Policy;
use super::runner::Runner;
use super::{Plan, Solo, State, beam, exhaustive};
use crate::market::game::{Game, Order};
use crate::market::world::{TradeId, World};
use crate::{Control, Error, Result};

const LONGEST_PLAN: u64 = 1_000_000;

/// The work allowed for the beam before a batch, and again in a game.
const FIRST_BEAM_WORK: usize = 100_000_000;
const LATER_BEAM_WORK: usize = 20_000;

/// The work allowed for trying every plan: in a game short enough to hope for it, and in any other.
const SHORT_GAME: (u64, usize) = (16, 150_000_000);
const LONG_GAME_WORK: usize = 2_000_000;

/// A plan made during a game looks this far ahead.
const REPLAN_TIME: u64 = 2000;

/// What depends only on the world and the rules. It is worked out once for a batch.
#[derive(Debug)]
pub(in crate::market) struct Homework {
    /// The game before its first turn.
    opening: Game,
    /// Its world, where at level 0 no trade leads anywhere.
    pub(in crate::market) world: World,
    policy: OnceLock<Policy>,
    outlook: OnceLock<Outlook>,
    runner: OnceLock<Option<Runner>>,
    plan: OnceLock<(Plan, bool)>,
}

fn once<T>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(done) => Ok(done),
        None => work().map(|done| cell.get_or_init(|| done)),
    }
}

impl Homework {
    pub(in crate::market) fn new(opening: &Game) -> Self {
        let world =
            if opening.rules().has_travel() { opening.world().clone() } else { opening.world().without_travel() };
        let (policy, outlook, runner, plan) = Default::default();
        Self { opening: opening.clone(), world, policy, outlook, runner, plan }
    }

    pub(in crate::market) fn solo(&self) -> (Solo<'_>, State) {
        Solo::seen(&self.world, self.opening.view(0))
    }

    fn outlook(&self) -> &Outlook {
        self.outlook.get_or_init(|| Outlook::new(&self.world))
    }

    pub(in crate::market) fn policy(&self, control: &Control) -> Result<&Policy> {
        once(&self.policy, || Policy::best(&self.world, self.opening.rules().max_time(), control))
    }

    /// The best loop that the starting wallet can get to, if there is one.
    pub(in crate::market) fn runner(&self, control: &Control) -> Result<Option<&Runner>> {
        let (solo, from) = self.solo();
        Ok(once(&self.runner, || Runner::best(&solo, &from, self.outlook(), control))?.as_ref())
    }

    /// Whether the game is short enough for a plan of all of it.
    pub(in crate::market) fn can_plan(&self) -> bool {
        self.opening.rules().max_time() <= LONGEST_PLAN
    }

    /// The best plan found, and whether none is better. It starts from the plays of the policy and of the loop,
    /// so it is never worse than they are.
    pub(in crate::market) fn plan(&self, control: &Control) -> Result<&(Plan, bool)> {
        once(&self.plan, || {
            let (solo, from) = self.solo();
            if !self.can_plan() {
                return Err(Error::input(format!(
                    "a plan of {} time units is too long: the limit is 10^6",
                    solo.max_time
                )));
            }
            let work = if solo.max_time <= SHORT_GAME.0 { SHORT_GAME.1 } else { LONG_GAME_WORK };
            let (tried, is_best) = exhaustive::search(&solo, &from, work);
            if is_best {
                return Ok((tried, true));
            }
            let policy = &self.policy(control)?.trades;
            let positional = solo.play(&from, |state| {
                let trade = TradeId { exchange: state.exchange, index: policy[state.exchange.index()]? };
                solo.clipped(state, Order { trade, times: 1 })
            });
            let looping = self.runner(control)?.map(|runner| runner.plan(&solo, &from));
            let known = [Some(tried), Some(positional), looping].into_iter().flatten().collect();
            let plan = beam::improve(&solo, &from, self.outlook(), known, FIRST_BEAM_WORK);
            control.check().map(|()| (plan, false))
        })
    }

    /// A plan for a teddy whose game has departed from the `old` one.
    pub(in crate::market) fn plan_again(&self, solo: &Solo<'_>, from: &State, old: &[Order]) -> Plan {
        let (solo, mut old) = (solo.within(from, REPLAN_TIME), old.iter());
        let going_on = solo.play(from, |state| solo.clipped(state, *old.next()?));
        let looping = self.runner.get().and_then(Option::as_ref).map(|runner| runner.lost().plan(&solo, from));
        beam::improve(&solo, from, self.outlook(), std::iter::once(going_on).chain(looping).collect(), LATER_BEAM_WORK)
    }
}
