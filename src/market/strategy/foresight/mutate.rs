//! Small random changes to a script, made where the teddy would then stand if it were alone.

use super::script::{Habit, Script, Step, adds};
use crate::Rng;
use crate::market::solo::{Solo, State, roughly};
use crate::market::world::{GoodId, TradeId};

/// Makes variants of scripts that start from one state.
pub(super) struct Mutator<'a> {
    pub(super) solo: &'a Solo<'a>,
    pub(super) from: &'a State,
    /// The goods with a supply in force.
    pub(super) scarce: Vec<GoodId>,
    /// Whether a script may raise a value by orders that are meant to be refused, and wait before it acts.
    pub(super) is_cunning: bool,
    pub(super) work: usize,
}

impl Mutator<'_> {
    pub(super) fn variant(&mut self, script: &Script, rng: &mut Rng) -> Script {
        let mut script = script.clone();
        let len = script.steps.len();
        // The next steps matter most: later ones will be thought over again.
        let reach = [1, 3, 8, 24, len][rng.index(5)].min(len);
        let at = rng.index(reach + 1);
        self.work += 20 + len / 4;
        match rng.index(12) {
            0 | 1 if at < len => script.steps[at] = resized(script.steps[at], rng),
            2 if at < len => {
                script.steps.drain(at..len.min(at + 1 + rng.index(3)));
            }
            3 if at < len => {
                let lap = self.lap(&script.steps[at..]).repeat(1 + rng.index(3));
                script.steps.splice(at..at, lap);
            }
            4 | 5 if at < len => {
                let mut state = self.after(&script.steps[..at]);
                let detour: Vec<Step> = (0..=rng.index(3)).map_while(|_| self.wander(&mut state, rng)).collect();
                script.steps.splice(at..at + rng.index(2), detour);
            }
            6 => {
                script.steps.truncate(if rng.chance(0.5) { at } else { len });
                script.habit = [Habit::Wait, Habit::Greedy, Habit::Positional][rng.index(3)];
                let state = self.after(&script.steps);
                script.raise = self.target(&state, rng).filter(|_| self.is_cunning);
            }
            _ => {
                let kept = if rng.chance(0.25) { len } else { at };
                script.steps.truncate(kept);
                self.add_ending(&mut script, rng);
            }
        }
        script
    }

    /// A good to corner: half of the time any scarce one, and otherwise one of the units that the teddy holds.
    fn target(&self, state: &State, rng: &mut Rng) -> Option<GoodId> {
        let held = |good: &GoodId| state.wallet[good.index()];
        let units = self.scarce.iter().map(held).fold(0, u64::saturating_add);
        if units == 0 || rng.chance(0.5) {
            return self.scarce.get(rng.index(self.scarce.len())).copied();
        }
        let mut unit = rng.below(units);
        for good in &self.scarce {
            if unit < held(good) {
                return Some(*good);
            }
            unit -= held(good);
        }
        None
    }

    /// The first steps, up to where they come back to their exchange.
    fn lap<'s>(&self, steps: &'s [Step]) -> &'s [Step] {
        let back = steps.iter().position(|step| self.solo.world.trade(step.trade).to() == steps[0].trade.exchange);
        &steps[..=back.unwrap_or(0)]
    }

    fn after(&mut self, steps: &[Step]) -> State {
        let mut state = self.from.clone();
        for step in steps {
            step.place(self.solo, &mut state);
        }
        self.work += 4 * steps.len() + state.wallet.len() / 4;
        state
    }

    /// Makes a random step, if any can be made.
    fn wander(&mut self, state: &mut State, rng: &mut Rng) -> Option<Step> {
        let trades = &self.solo.world.exchange(state.exchange).trades;
        for _ in 0..3 * trades.len() {
            self.work += 2;
            let index = rng.index(trades.len());
            if trades[index].is_payable(&state.wallet) {
                self.work += 8;
                let whole = Step { trade: TradeId { exchange: state.exchange, index }, share: 1.0, most: u64::MAX };
                let step = if rng.chance(0.4) { whole } else { resized(whole, rng) };
                if step.place(self.solo, state).is_some() {
                    return Some(step);
                }
            }
        }
        None
    }

    /// Adds steps that gain worth or, more often, corner a good: the best of some random walks, each of which
    /// branches off from the best so far.
    fn add_ending(&mut self, script: &mut Script, rng: &mut Rng) {
        let start = self.after(&script.steps);
        let target = self.target(&start, rng).filter(|_| rng.chance(0.9));
        let (mut best, mut best_promise) = (Vec::<(Step, State)>::new(), f64::NEG_INFINITY);
        if rng.chance(0.5) {
            best_promise = self.promise(&start, target);
        }
        for _ in 0..[1, 6, 24, 60][rng.index(4)] {
            let kept = rng.index(best.len() + 1);
            let mut state = best[..kept].last().map_or(&start, |(_, state)| state).clone();
            let (mut walk, mut better) = (Vec::new(), 0);
            for _ in 0..=rng.index(6) {
                let Some(step) = self.wander(&mut state, rng) else { break };
                walk.push((step, state.clone()));
                let promise = self.promise(&state, target);
                if promise > best_promise {
                    best_promise = promise;
                    better = walk.len();
                }
            }
            if better > 0 {
                best.truncate(kept);
                best.extend(walk.drain(..better));
            }
        }
        script.steps.extend(best.into_iter().map(|(step, _)| step));
        script.raise = target.filter(|_| self.is_cunning);
        script.habit = if rng.chance(0.3) { Habit::Greedy } else { Habit::Wait };
    }

    /// A rough final worth, if the target's value rises for the rest of the game. It rises by 1 a time unit where
    /// the teddy can ask for it and be refused, and is guessed to rise more slowly elsewhere.
    fn promise(&mut self, state: &State, target: Option<GoodId>) -> f64 {
        self.work += 10 + state.wallet.len() / 4;
        let Some(good) = target.filter(|good| state.wallet[good.index()] > 0) else { return roughly(state.worth) };
        let trades = &self.solo.world.exchange(state.exchange).trades;
        let mut rise: f64 = 0.2;
        if self.is_cunning {
            self.work += trades.len();
            for trade in trades.iter().filter(|trade| trade.is_payable(&state.wallet) && adds(trade, good)) {
                let is_refused = self.solo.most_times(trade, &state.wallet) < trade.payable(&state.wallet);
                rise = rise.max(if is_refused { 1.0 } else { 0.5 });
            }
        }
        let time_left = self.solo.max_time.saturating_sub(state.time);
        roughly(state.worth) + rise * roughly(time_left) * roughly(state.wallet[good.index()])
    }
}

fn resized(step: Step, rng: &mut Rng) -> Step {
    let part = roughly(1 + rng.below(64)) / 64.0;
    let (share, most) = match rng.index(6) {
        0 => (1.0, u64::MAX),
        1 => (part, u64::MAX),
        // Nearly all, which leaves enough to ask again.
        2 => (1.0 - part / 8.0, u64::MAX),
        3 => ((step.share * (0.75 + part / 2.0)).min(1.0), step.most),
        4 => (1.0, 1 << rng.below(10)),
        _ => (1.0, 1),
    };
    Step { share, most, ..step }
}
