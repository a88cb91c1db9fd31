//! Chooses a loop by trying several, and runs it turn by turn from whatever the wallet holds.

use std::sync::Arc;

use super::circuit::Circuit;
use super::gather::{distances, gather};
use super::outlook::Outlook;
use super::{Plan, Solo, State, greedy};
use crate::lp::Meter;
use crate::market::game::Order;
use crate::market::loops;
use crate::{Control, Result};

/// The work allowed for finding a way to a loop: before a batch, and again in a game.
const FIRST_GATHER_WORK: usize = 200_000;
const LATER_GATHER_WORK: usize = 4000;
const BALANCE_WORK: u64 = 500_000;

/// Loops are compared over a game of at most this length.
const TRIAL_TIME: u64 = 3000;

/// No turn takes longer.
const LONGEST_TURN: u64 = 51;

/// A teddy on its way round a loop, or to it.
#[derive(Debug, Clone)]
pub(in crate::market) struct Runner {
    circuit: Arc<Circuit>,
    distances: Arc<[usize]>,
    /// The orders that gather the stake, last first.
    errand: Vec<Order>,
    /// The leg to make once the errand is done; `None` while the teddy is off the loop.
    leg: Option<usize>,
    /// After a search for a way back has failed: when to search again, and how long the wait was.
    rest: (u64, u64),
    /// How many more times it may search for a way back. Only look-aheads, which must be cheap, are short of these.
    searches_left: u32,
}

impl Runner {
    /// The loop that ends richest from this state, of those that it can start.
    pub(super) fn best(solo: &Solo<'_>, from: &State, outlook: &Outlook, control: &Control) -> Result<Option<Self>> {
        let (trial, meter) = (solo.within(from, TRIAL_TIME), Meter::of_work(control, u64::MAX));
        let mut best: Option<(u128, Self)> = None;
        for orders in loops::playable(solo.world, &outlook.cycles(solo.world), &meter)? {
            let whole = Circuit::whole(solo.world, &orders);
            let balanced = meter.attempt(BALANCE_WORK, || whole.balanced(solo.world, &meter))?.flatten();
            let distances: Arc<[usize]> = distances(solo.world, &whole).into();
            for circuit in [Some(whole), balanced].into_iter().flatten() {
                control.check()?;
                let Some((mut errand, leg)) = gather(&trial, &circuit, &distances, from, FIRST_GATHER_WORK) else {
                    break;
                };
                errand.reverse();
                let runner = Self {
                    circuit: circuit.into(),
                    distances: distances.clone(),
                    errand,
                    leg: Some(leg),
                    rest: (0, 1),
                    searches_left: u32::MAX,
                };
                let worth = runner.plan(&trial, from).worth;
                if worth > best.as_ref().map_or(from.worth, |best| best.0) {
                    best = Some((worth, runner));
                }
            }
        }
        Ok(best.map(|(_, runner)| runner))
    }

    /// How it would play on, alone.
    pub(in crate::market) fn plan(&self, solo: &Solo<'_>, from: &State) -> Plan {
        let mut runner = self.clone();
        solo.play(from, |state| runner.next(solo, state))
    }

    /// The same loop, for a look ahead by a teddy that has been elsewhere.
    pub(super) fn lost(&self) -> Self {
        Self { errand: Vec::new(), leg: None, searches_left: 2, ..self.clone() }
    }

    /// The next order of the loop; or, where that is blocked or has no time left to pay off, the greediest.
    pub(in crate::market) fn next(&mut self, solo: &Solo<'_>, state: &State) -> Option<Order> {
        let greediest = || greedy::best_order(solo.choices(state), solo.values);
        let Some(order) = self.step(solo, state) else { return greediest() };
        let ahead = self.errand.len() + 2 * self.circuit.legs.len();
        if solo.max_time - state.time > LONGEST_TURN * ahead as u64 {
            return Some(order);
        }
        let (mut runner, mut left, cash_in) = (Self { searches_left: 0, ..self.clone() }, ahead, greediest());
        let going_on = solo.play(&solo.after(state, order), |state| {
            left = left.checked_sub(1)?;
            runner.step(solo, state)
        });
        let stopping =
            cash_in.map_or(state.worth, |order| solo.worth_after(state, solo.world.trade(order.trade), order.times));
        // With time for more laps, only a loop that has stopped paying is given up.
        let has_time = left == 0 && going_on.worth > state.worth;
        if has_time || going_on.worth > stopping {
            return Some(order);
        }
        (self.errand, self.leg) = (Vec::new(), None);
        cash_in
    }

    fn step(&mut self, solo: &Solo<'_>, state: &State) -> Option<Order> {
        if let Some(order) = self.follow(solo, state) {
            return Some(order);
        }
        (self.errand, self.leg) = (Vec::new(), None);
        if state.time < self.rest.0 {
            return None;
        }
        self.searches_left = self.searches_left.checked_sub(1)?;
        let Some((errand, leg)) = gather(solo, &self.circuit, &self.distances, state, LATER_GATHER_WORK) else {
            self.rest = (state.time + self.rest.1, 2 * self.rest.1);
            return None;
        };
        (self.errand, self.leg, self.rest) = (errand.into_iter().rev().collect(), Some(leg), (0, 1));
        self.follow(solo, state)
    }

    fn follow(&mut self, solo: &Solo<'_>, state: &State) -> Option<Order> {
        if let Some(order) = self.errand.pop() {
            return solo.clipped(state, order);
        }
        // A leg that cannot be made is passed over, so long as the next is at the same exchange.
        let (legs, first) = (&self.circuit.legs, self.leg?);
        let here = (first..legs.len()).chain(0..first).take_while(|&leg| legs[leg].trade.exchange == state.exchange);
        let (leg, times) = here.map(|leg| (leg, self.circuit.times(leg, solo, state))).find(|&(_, times)| times > 0)?;
        self.leg = Some((leg + 1) % legs.len());
        Some(Order { trade: legs[leg].trade, times })
    }
}
