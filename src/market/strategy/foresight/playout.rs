//! Scores a script by playing it out, under the real referee, against models of the rivals.

use super::Repertoire;
use super::rivals::{Model, Rivals};
use super::script::{Actor, Script};
use crate::Rng;
use crate::market::game::{Game, Outcome, View};
use crate::market::solo::roughly;
use crate::market::world;

/// Work is counted in trades looked at. A turn, a theft and a trade made each take about as long as this many.
pub(super) const TURN_WORK: usize = 6;
const THEFT_WORK: usize = 2;
const TRADE_WORK: usize = 5;

/// A teddy that found nothing to do looks again only once in this many time units.
const IDLE_TIME: u64 = 4;

/// A script is given up once it is this far behind the best, in merit.
const SLACK: f64 = 0.1;

/// Thieves wear a hoard down, so among them a rise in value is counted on for no longer than this.
const HOARDS_LIFE: u64 = 300;

/// The merit of being ahead at all.
const WIN: f64 = 0.04;

/// The work of copying a game.
pub(super) fn setting_up(view: View<'_>) -> usize {
    60 + view.values().len() * (view.players() + 8) / 8
}

/// One way for the game to go on. All scripts meet the same ones, so that luck cancels out between them.
pub(super) struct Scenario<'a> {
    seed: u64,
    /// For each player; the teddy's own is not used.
    models: Vec<&'a Model>,
}

/// A script with its lead in each scenario.
#[derive(Clone)]
pub(super) struct Scored {
    pub(super) script: Script,
    leads: Vec<f64>,
}

impl Scored {
    pub(super) fn merit(&self) -> f64 {
        self.leads.iter().copied().map(merit).sum()
    }
}

/// What a lead is worth. Only the first place counts, so a step near 0 matters most, and the least lead is a win.
pub(super) fn merit(lead: f64) -> f64 {
    let win = if lead == 0.0 { 0.0 } else { WIN.copysign(lead) };
    lead + lead / (lead.abs() + 0.05) / 2.0 + win
}

/// Plays scripts out from one position.
pub(super) struct Judge<'a> {
    pub(super) view: View<'a>,
    pub(super) repertoire: &'a Repertoire,
    pub(super) rivals: &'a Rivals,
    /// Those that [`Self::score`] and [`Self::challenge`] use.
    pub(super) scenarios: Vec<Scenario<'a>>,
    pub(super) scratch: &'a mut Game,
    /// How far ahead it plays. After that it takes values to go on rising as they did in the last third.
    pub(super) horizon: u64,
    pub(super) work: usize,
}

impl<'a> Judge<'a> {
    pub(super) fn scenario(&self, rng: &mut Rng) -> Scenario<'a> {
        let model = |seat| &self.repertoire.models[self.rivals.draw(seat, rng)];
        Scenario { models: (0..self.view.players()).map(model).collect(), seed: rng.bits() }
    }

    pub(super) fn score(&mut self, script: Script) -> Scored {
        let scenarios = std::mem::take(&mut self.scenarios);
        let leads = scenarios.iter().map(|scenario| self.lead(&script, scenario)).collect();
        self.scenarios = scenarios;
        Scored { script, leads }
    }

    /// Replaces the best script if this one does as well. It is dropped as soon as it is clearly behind.
    pub(super) fn challenge(&mut self, best: &mut Scored, script: Script) {
        if script == best.script {
            return;
        }
        let (scenarios, mut leads, mut ahead) = (std::mem::take(&mut self.scenarios), Vec::new(), 0.0);
        for (scenario, &known) in scenarios.iter().zip(&best.leads) {
            let lead = self.lead(&script, scenario);
            ahead += merit(lead) - merit(known);
            // The same lead most often means the same play, and then the shorter script is kept.
            let is_needless = ahead == 0.0 && !leads.is_empty() && script.steps.len() >= best.script.steps.len();
            if ahead < -SLACK || is_needless {
                break;
            }
            leads.push(lead);
        }
        if leads.len() == scenarios.len() && ahead >= 0.0 {
            *best = Scored { script, leads };
        }
        self.scenarios = scenarios;
    }

    /// The teddy's worth less the best rival's, over their sum, from −1 to 1.
    pub(super) fn lead(&mut self, script: &Script, Scenario { seed, models }: &Scenario<'_>) -> f64 {
        let (view, policy) = (self.view, &self.repertoire.policy);
        let mut rng = Rng::new(*seed);
        self.rivals.imagine_in(view, self.scratch, &mut rng);
        let mut seats: Vec<(Actor<'_>, Rng)> = Vec::with_capacity(models.len());
        for (seat, (model, teddy)) in models.iter().zip(self.scratch.teddies()).enumerate() {
            let actor = if seat == view.seat() { script.actor(policy) } else { model.actor(teddy.clock(), policy) };
            seats.push((actor, Rng::new(rng.bits())));
        }

        let (end, window) = (view.me().clock() + self.horizon, self.horizon / 3);
        let mut work = play_until(self.scratch, &mut seats, end - window);
        let earlier = self.scratch.values().to_vec();
        work += play_until(self.scratch, &mut seats, end);
        self.work += work + 2 * setting_up(view) + seats.iter().map(|(actor, _)| actor.trades_seen).sum::<usize>();

        let lasting = if view.rules().has_theft() { HOARDS_LIFE } else { u64::MAX };
        let windows_left = roughly(view.rules().max_time().saturating_sub(end).min(lasting)) / roughly(window.max(1));
        let at_the_end =
            |(&now, earlier): (&u64, u64)| roughly(now) + windows_left * roughly(now.saturating_sub(earlier));
        let values: Vec<f64> = self.scratch.values().iter().zip(earlier).map(at_the_end).collect();
        let worth = |seat: usize| -> f64 {
            self.scratch.teddies()[seat].wallet().iter().zip(&values).map(|(&held, value)| roughly(held) * value).sum()
        };
        // A teddy alone measures itself against what it has now.
        let rival = view.rivals().map(|(seat, _)| worth(seat)).reduce(f64::max);
        let rival = rival.unwrap_or_else(|| roughly(world::worth(view.me().wallet(), view.values())));
        let own = worth(view.seat());
        (own - rival) / (own + rival + 1.0)
    }
}

/// Plays the turns that begin before this time, and returns the work done.
fn play_until(game: &mut Game, seats: &mut [(Actor<'_>, Rng)], time: u64) -> usize {
    let (mut thefts, mut turns, mut trades) = (0, 0, 0);
    while let Some(turn) = game.next_turn(&mut |_, _| thefts += 1) {
        let (view, (actor, rng)) = (turn.view(), &mut seats[turn.seat()]);
        let clock = view.me().clock();
        if clock >= time {
            break;
        }
        turns += 1;
        if actor.is_idle(view) && !clock.is_multiple_of(IDLE_TIME) {
            turn.pass(&mut |_, _| {});
        } else {
            let action = actor.decide(view, rng);
            trades += usize::from(turn.play(action, &mut |_, _| {}) == Outcome::Trade);
        }
    }
    turns * TURN_WORK + thefts * THEFT_WORK + trades * TRADE_WORK
}
