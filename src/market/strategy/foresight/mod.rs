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
use self::playout::Judge;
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

/// About the work of the plan for a teddy alone that comes before each search.
const PLAN_WORK: usize = 100_000;

/// A lead, as a playout gives it, of half as much again as the best rival has.
const FAR_AHEAD: f64 = 0.2;

/// How hard a strategy thinks, and of what.
#[derive(Debug, Clone, Copy)]
pub(super) struct Temper {
    /// For a game, in trades looked at.
    pub(super) work: usize,
    /// One search takes this part of the work that is left.
    pub(super) parts: usize,
    pub(super) scenarios: usize,
    /// Whether it places orders that are meant to be refused, to raise a value, and waits or steals among thieves.
    pub(super) is_cunning: bool,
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

    /// The same, but a rival is taken for `random` until it shows otherwise.
    pub(super) fn expecting_chance(mut self) -> Self {
        for model in &mut self.models {
            model.is_doubted = !model.is_random();
        }
        self
    }

    /// The simple ones, and the plays of `positional`, `loop` and `planner`.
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
        let held_back = if self.bides_its_time(view) { held_for_the_end(view) } else { 0 };
        let allowed = (self.temper.work as u64 / HORIZON).saturating_mul(time - held_back);
        usize::try_from(allowed).unwrap_or(usize::MAX).saturating_sub(self.spent)
    }

    fn bides_its_time(&self, view: View<'_>) -> bool {
        self.temper.is_cunning && view.rules().has_theft()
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
        let Self { repertoire, rivals, scratch, .. } = self;
        let mut judge = Judge { view, repertoire, rivals, scenarios: Vec::new(), scratch, horizon: HORIZON, work: 0 };
        judge.scenarios = (0..count).map(|_| judge.scenario(rng)).collect();
        judge
    }

    /// Whether a script leads by more than this in every playout.
    fn always_leads(&mut self, script: &Script, by: f64, view: View<'_>, rng: &mut Rng) -> bool {
        let (count, mut judge) = (self.temper.scenarios, self.judge(0, view, rng));
        let leads = (0..count).all(|_| judge.lead(script, &judge.scenario(rng)) > by);
        let work = judge.work;
        self.spent += work;
        leads
    }

    fn script_ahead(&self) -> Script {
        Script { steps: self.script.steps[self.done..].to_vec(), ..self.script }
    }

    /// Whether these orders, which would be accepted if the market stood still, win in every playout.
    pub(super) fn would_win(&mut self, orders: &[Order], view: View<'_>, rng: &mut Rng) -> bool {
        let (solo, from) = Solo::seen(&self.repertoire.homework.world, view);
        let script = Script::of_orders(&solo, &from, orders, Habit::Wait);
        self.always_leads(&script, 0.0, view, rng)
    }

    /// Whether the script wins every playout by far.
    pub(super) fn is_far_ahead(&mut self, view: View<'_>, rng: &mut Rng) -> bool {
        self.always_leads(&self.script_ahead(), FAR_AHEAD, view, rng)
    }

    /// How many of so many fresh playouts the script wins.
    pub(super) fn wins(&mut self, playouts: usize, view: View<'_>, rng: &mut Rng) -> usize {
        let (script, mut judge) = (self.script_ahead(), self.judge(0, view, rng));
        let wins = (0..playouts).filter(|_| judge.lead(&script, &judge.scenario(rng)) > 0.0).count();
        let work = judge.work;
        self.spent += work;
        wins
    }

    /// The time until which the script only passes.
    pub(super) fn start(&self) -> u64 {
        self.script.start
    }

    /// Looks for a better script. It starts from the one it has, the repertoire, and a `plan` for a teddy alone.
    pub(super) fn think(&mut self, plan: &[Order], view: View<'_>, rng: &mut Rng) {
        // The first order often decides the game, and is placed when least is known of the rivals.
        let weight = if self.turns > 1 {
            1
        } else if view.rules().has_theft() {
            2
        } else {
            3
        };
        // What is held back cannot be spent yet, so a search takes more of the rest.
        let parts = if self.bides_its_time(view) { self.temper.parts * 3 / 4 } else { self.temper.parts };
        let work = weight * self.work_left(view) / parts;
        let repertoire = self.repertoire.clone();
        let (solo, from) = Solo::seen(&repertoire.homework.world, view);
        let scarce: Vec<_> = view.world().good_ids().filter(|&good| view.left(good).is_some()).collect();
        let mutator = Mutator { solo: &solo, from: &from, scarce, is_cunning: self.temper.is_cunning, work: 0 };
        let current = self.script_ahead();
        let mut known = vec![Script::of_orders(&solo, &from, plan, Habit::Wait)];
        known.extend(repertoire.models.iter().filter_map(|model| model.script_from(from.time)));

        let mut search = Search { judge: self.judge(weight * self.temper.scenarios, view, rng), mutator };
        let script = search.best(current, known, work, rng);
        let work = search.work() + PLAN_WORK;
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
        view.me().clock() >= self.script.start.max(self.script.lurks_until)
            && self.script.steps.get(self.done).is_some_and(|step| {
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

/// The time whose work is held back among thieves. There the end of a game matters as much as its opening, and more
/// where a hoard can grow dear, since it counts only for whoever holds it last.
fn held_for_the_end(view: View<'_>) -> u64 {
    let length = view.rules().max_time().min(HORIZON);
    let to_come = length.saturating_sub(view.me().clock());
    if view.has_supplies() { (2 * to_come).min(length * 7 / 10) } else { to_come * 9 / 20 }
}
