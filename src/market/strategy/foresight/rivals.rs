//! How each rival seems to play, judged by which known way to play would have left it where it is.

use std::cmp::Ordering;

use super::HORIZON;
use super::playout::{TURN_WORK, setting_up};
use super::script::{Actor, Habit, Script};
use crate::Rng;
use crate::market::game::{Game, Teddy, View};
use crate::market::solo::{Solo, State};

/// What a wrong forecast counts against a model. `random` makes none, and counts half of it every time.
const MISS: u32 = 4;

/// A way in which a rival may play, from the start of a game.
#[derive(Debug)]
pub(super) struct Model {
    script: Script,
    /// When each step is made by a teddy alone.
    times: Vec<u64>,
    /// Whether it is believed only once there is evidence for it.
    pub(super) is_doubted: bool,
}

impl Model {
    pub(super) fn new(script: Script, solo: &Solo<'_>, from: &State) -> Self {
        let (mut state, mut times) = (from.clone(), Vec::new());
        for step in &script.steps {
            times.push(state.time);
            step.place(solo, &mut state);
        }
        // Few players never move.
        Self { is_doubted: script == Script::of_habit(Habit::Wait), script, times }
    }

    fn first_step(&self, clock: u64) -> usize {
        self.times.partition_point(|&time| time < clock)
    }

    /// How it plays on from this time.
    pub(super) fn actor<'a>(&'a self, clock: u64, policy: &'a [Option<usize>]) -> Actor<'a> {
        let mut actor = self.script.actor(policy);
        actor.steps = &actor.steps[self.first_step(clock)..];
        actor
    }

    /// Its script from this time on, for longer than a playout looks; `None` if it is chance.
    pub(super) fn script_from(&self, clock: u64) -> Option<Script> {
        let steps = self.script.steps[self.first_step(clock)..self.first_step(clock + 2 * HORIZON)].to_vec();
        (!self.is_random()).then(|| Script { steps, ..Script::of_habit(self.script.habit) })
    }

    pub(super) fn is_random(&self) -> bool {
        self.script.habit == Habit::Random
    }
}

/// The evidence so far.
pub(super) struct Rivals {
    /// The game at the last look.
    before: Game,
    /// For each player, what counts against each model.
    misses: Vec<Vec<u32>>,
    /// For each player, whether it plays before or after the teddy when their clocks are equal.
    precedence: Vec<Ordering>,
}

impl Rivals {
    /// Requires the view of the teddy's first turn. Those who have played by then are judged from the opening.
    pub(super) fn new(view: View<'_>, models: &[Model], rng: &mut Rng) -> Self {
        let misses = vec![models.iter().map(|model| u32::from(model.is_doubted)).collect(); view.players()];
        let mut precedence = vec![Ordering::Equal; view.players()];
        // Among thieves, who plays first at an exchange is drawn anew each time.
        if !view.rules().has_theft() {
            for (seat, rival) in view.rivals() {
                precedence[seat] = if rival.last().is_some() { Ordering::Less } else { Ordering::Greater };
            }
        }
        Self { before: view.opening(rng), misses, precedence }
    }

    /// Sets up a game that stands as this one does, and that breaks ties as this one was seen to.
    pub(super) fn imagine_in(&self, view: View<'_>, game: &mut Game, rng: &mut Rng) {
        view.imagine_in(game, rng);
        game.break_ties_by(|seat| self.precedence[seat]);
    }

    /// Holds each model's forecast from the last look against what each rival has done. Returns the work done.
    pub(super) fn watch(
        &mut self,
        view: View<'_>,
        models: &[Model],
        policy: &[Option<usize>],
        scratch: &mut Game,
        rng: &mut Rng,
    ) -> usize {
        let mut work = 0;
        for (seat, now) in view.rivals().filter(|&(seat, _)| seat < view.players()) {
            let since = self.before.teddies()[seat].clock();
            if since == now.clock() {
                continue;
            }
            let mut misses = Vec::with_capacity(models.len());
            for model in models {
                if model.is_random() {
                    misses.push(MISS / 2);
                    continue;
                }
                let mut actor = model.actor(since, policy);
                scratch.reset_to(&self.before, Rng::new(rng.bits()));
                scratch.leave_alone(seat);
                while scratch.teddies()[seat].clock() < now.clock()
                    && let Some(turn) = scratch.next_turn(&mut |_, _| {})
                {
                    let action = actor.decide(turn.view(), rng);
                    turn.play(action, &mut |_, _| {});
                    work += TURN_WORK;
                }
                work += setting_up(view) + actor.trades_seen;
                misses.push(if is_like(&scratch.teddies()[seat], now, now.clock() - since) { 0 } else { MISS });
            }
            // Where every forecast holds, the rival had no choice, and that says nothing against chance.
            if misses.contains(&MISS) {
                self.misses[seat].iter_mut().zip(misses).for_each(|(total, miss)| *total += miss);
            }
        }
        self.look(view, rng);
        work
    }

    /// Takes the game as it stands as the start of the next forecasts.
    pub(super) fn look(&mut self, view: View<'_>, rng: &mut Rng) {
        view.imagine_in(&mut self.before, rng);
    }

    /// One of the models that fit a player best.
    pub(super) fn draw(&self, seat: usize, rng: &mut Rng) -> usize {
        let misses = &self.misses[seat];
        let fewest = misses.iter().min();
        let best: Vec<usize> = (0..misses.len()).filter(|&model| Some(&misses[model]) == fewest).collect();
        best[rng.index(best.len())]
    }
}

/// Whether a forecast came true, but for what thefts in this much time can do.
fn is_like(forecast: &Teddy, seen: &Teddy, time: u64) -> bool {
    let is_near = |(&forecast, &seen): (&u64, &u64)| forecast.abs_diff(seen) <= 2 + time + seen / 8;
    (forecast.exchange(), forecast.clock(), forecast.last()) == (seen.exchange(), seen.clock(), seen.last())
        && forecast.wallet().iter().zip(seen.wallet()).all(is_near)
}
