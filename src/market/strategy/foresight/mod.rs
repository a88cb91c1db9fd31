//! Looks ahead in a game with rivals: a search among scripts, each scored by playing it out.
//!
//! It sees what any strategy sees. Its draws are its own, and it is limited by work, never by the clock.

mod mutate;
mod playout;
mod rivals;
mod script;
mod search;

use std::sync::Arc;

use self::mutate::Mutator;
use self::playout::{Judge, Scenario};
use self::rivals::{Model, Rivals};
use self::script::{Habit, Script};
use self::search::Search;
use crate::market::game::{Action, Game, Order, View};
use crate::market::solo::Solo;
use crate::market::solo::plan::Homework;
use crate::{Control, Result, Rng};

/// A playout looks at most this far ahead, and a game of this length has the work of one [`Temper`].
pub(super) const HORIZON: u64 = 1000;

/// However long a game is, it has the work of at most this many.
const MOST_HORIZONS: u64 = 10;

/// Rivals are watched on each of this many first turns, and then on one turn in `WATCH_EVERY`.
const TURNS_WATCHED: u64 = 40;
const WATCH_EVERY: u64 = 16;

/// How hard a strategy thinks, and of what.
#[derive(Debug, Clone, Copy)]
pub(super) struct Temper {
    /// For a game, in trades looked at.
    pub(super) work: usize,
    /// One search takes this part of the work that is left.
    pub(super) parts: usize,
    pub(super) scenarios: usize,
    /// Whether it places orders that are meant to be refused, to raise a value.
    pub(super) may_raise: bool,
}

/// The known ways to play, as models of rivals and as first scripts. They are worked out once for a batch.
#[derive(Debug)]
pub(super) struct Repertoire {
    homework: Arc<Homework>,
    /// Empty if `positional` is not among them, which then only makes single trades that gain.
    policy: Vec<Option<usize>>,
    models: Vec<Model>,
}

impl Repertoire {
    /// `random`, `greedy` and standing still, which need no thought beforehand.
    pub(super) fn simple(homework: &Arc<Homework>) -> Self {
        let (solo, from) = homework.solo();
        let model = |habit| Model::new(Script::of_habit(habit), &solo, &from);
        let models = [Habit::Random, Habit::Greedy, Habit::Wait].map(model).into();
        Self { homework: homework.clone(), policy: Vec::new(), models }
    }

    /// Those, and the plays of `positional`, `loop` and `planner`.
    pub(super) fn full(homework: &Arc<Homework>, control: &Control) -> Result<Self> {
        let (mut repertoire, (solo, from)) = (Self::simple(homework), homework.solo());
        repertoire.policy.clone_from(&homework.policy(control)?.trades);
        let mut scripts = vec![Script::of_habit(Habit::Positional)];
        if let Some(runner) = homework.runner(control)? {
            let orders = runner.plan(&solo.within(&from, 2 * HORIZON), &from).orders;
            scripts.push(Script::of_orders(&solo, &from, &orders, Habit::Greedy));
        }
        if homework.can_plan() {
            scripts.push(Script::of_orders(&solo, &from, &homework.plan(control)?.0.orders, Habit::Wait));
        }
        repertoire.models.extend(scripts.into_iter().map(|script| Model::new(script, &solo, &from)));
        Ok(repertoire)
    }
}

/// What a teddy has learnt and decided in one game.
pub(super) struct Foresight {
    repertoire: Arc<Repertoire>,
    temper: Temper,
    rivals: Rivals,
    scratch: Game,
    /// What it does next, and how many of the steps are done.
    script: Script,
    done: usize,
    turns: u64,
    spent: usize,
}

impl Foresight {
    pub(super) fn new(repertoire: Arc<Repertoire>, temper: Temper, view: View<'_>, rng: &mut Rng) -> Self {
        let (rivals, scratch) = (Rivals::new(view, &repertoire.models, rng), view.imagined(rng));
        Self {
            repertoire,
            temper,
            rivals,
            scratch,
            script: Script::of_habit(Habit::Greedy),
            done: 0,
            turns: 0,
            spent: 0,
        }
    }

    /// The work that is left. A short game has less, and a long one gets more as it goes on, up to a limit.
    fn work_left(&self, view: View<'_>) -> usize {
        let time =
            view.rules().max_time().min(HORIZON.max(view.me().clock() + HORIZON / 4)).min(MOST_HORIZONS * HORIZON);
        let allowed = (self.temper.work as u64 / HORIZON).saturating_mul(time);
        usize::try_from(allowed).unwrap_or(usize::MAX).saturating_sub(self.spent)
    }

    pub(super) fn can_think(&self, view: View<'_>) -> bool {
        self.work_left(view) > 0
    }

    /// Learns from what the rivals have done. To be called on every turn.
    pub(super) fn watch(&mut self, view: View<'_>, rng: &mut Rng) {
        self.turns += 1;
        if !self.can_think(view) {
            return;
        }
        if self.turns <= TURNS_WATCHED || self.turns % WATCH_EVERY == 1 {
            let Repertoire { models, policy, .. } = &*self.repertoire;
            self.spent += self.rivals.watch(view, models, policy, &mut self.scratch, rng);
        } else if self.turns.is_multiple_of(WATCH_EVERY) {
            self.rivals.look(view, rng);
        }
    }

    fn judge<'a>(&'a mut self, count: usize, view: View<'a>, rng: &mut Rng) -> Judge<'a> {
        let Repertoire { models, policy, .. } = &*self.repertoire;
        let mut scenarios = Vec::new();
        for _ in 0..count {
            let models = (0..view.players()).map(|seat| &models[self.rivals.draw(seat, rng)]).collect();
            scenarios.push(Scenario { seed: rng.bits(), models });
        }
        Judge { view, policy, scenarios, scratch: &mut self.scratch, horizon: HORIZON, work: 0 }
    }

    /// Whether these orders, which would be accepted if the market stood still, win in every playout.
    pub(super) fn would_win(&mut self, orders: &[Order], view: View<'_>, rng: &mut Rng) -> bool {
        let repertoire = self.repertoire.clone();
        let (solo, from) = Solo::seen(&repertoire.homework.world, view);
        let mut judge = self.judge(self.temper.scenarios, view, rng);
        let wins = judge.score(Script::of_orders(&solo, &from, orders, Habit::Wait)).always_wins();
        let work = judge.work;
        self.spent += work;
        wins
    }

    /// Looks for a better script. It starts from the one it has, the repertoire, and a `plan` for a teddy alone.
    pub(super) fn think(&mut self, plan: &[Order], view: View<'_>, rng: &mut Rng) {
        // The first order often decides the game, and is placed when least is known of the rivals.
        let weight = if self.turns == 1 { 2 } else { 1 };
        let work = weight * self.work_left(view) / self.temper.parts;
        let repertoire = self.repertoire.clone();
        let (solo, from) = Solo::seen(&repertoire.homework.world, view);
        let scarce: Vec<_> = view.world().good_ids().filter(|&good| view.left(good).is_some()).collect();
        let mutator = Mutator { solo: &solo, from: &from, scarce, may_raise: self.temper.may_raise, work: 0 };
        let mut current = self.script.clone();
        current.steps.drain(..self.done);
        let mut known = vec![Script::of_orders(&solo, &from, plan, Habit::Wait)];
        known.extend(repertoire.models.iter().filter_map(|model| model.script_from(from.time)));

        let mut search = Search { judge: self.judge(weight * self.temper.scenarios, view, rng), mutator };
        let script = search.best(current, known, work, rng);
        let work = search.work();
        self.spent += work;
        self.script = script;
        self.done = 0;
    }

    /// The orders that the script would place if the market stood still.
    pub(super) fn orders_ahead(&self, view: View<'_>) -> Vec<Order> {
        let (solo, mut state) = Solo::seen(&self.repertoire.homework.world, view);
        self.script.steps[self.done..].iter().filter_map(|step| step.place(&solo, &mut state)).collect()
    }

    /// Whether the script's next step cannot be made.
    pub(super) fn is_blocked(&self, view: View<'_>) -> bool {
        self.script.steps.get(self.done).is_some_and(|step| {
            step.trade.exchange != view.me().exchange() || view.most_times(view.world().trade(step.trade)) == 0
        })
    }

    /// The script's action.
    pub(super) fn act(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        let mut actor = self.script.actor(&self.repertoire.policy);
        actor.steps = &actor.steps[self.done..];
        let action = actor.decide(view, rng);
        self.done = self.script.steps.len() - actor.steps.len();
        action
    }
}
