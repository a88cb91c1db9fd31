//! Scores a script by playing it out, under the real referee, against models of the rivals.

use super::rivals::Model;
use super::script::{Actor, Script};
use crate::Rng;
use crate::market::game::{Game, View};
use crate::market::solo::roughly;
use crate::market::world;

/// Work is counted in trades looked at. A turn takes about as long as this many, and a theft as that many.
pub(super) const TURN_WORK: usize = 6;
const THEFT_WORK: usize = 2;

/// A teddy that found nothing to do looks again only once in this many time units.
const IDLE_TIME: u64 = 4;

/// A script is given up once it is this far behind the best, in merit.
const SLACK: f64 = 0.1;

/// The work of copying a game.
pub(super) fn setting_up(view: View<'_>) -> usize {
    60 + view.values().len() * (view.players() + 8) / 8
}

/// One way for the game to go on. All scripts meet the same ones, so that luck cancels out between them.
pub(super) struct Scenario<'a> {
    pub(super) seed: u64,
    /// For each player; the teddy's own is not used.
    pub(super) models: Vec<&'a Model>,
}

/// A script with its lead in each scenario.
#[derive(Clone)]
pub(super) struct Scored {
    pub(super) script: Script,
    leads: Vec<f64>,
}

impl Scored {
    pub(super) fn always_wins(&self) -> bool {
        self.leads.iter().all(|&lead| lead > 0.0)
    }
}

/// What a lead is worth. Only the first place counts, so a step near 0 matters most.
fn merit(lead: f64) -> f64 {
    lead + lead / (lead.abs() + 0.05) / 2.0
}

/// Plays scripts out from one position.
pub(super) struct Judge<'a> {
    pub(super) view: View<'a>,
    pub(super) policy: &'a [Option<usize>],
    pub(super) scenarios: Vec<Scenario<'a>>,
    pub(super) scratch: &'a mut Game,
    /// How far ahead it plays. After that it takes values to go on rising as they did in the last third.
    pub(super) horizon: u64,
    pub(super) work: usize,
}

impl Judge<'_> {
    pub(super) fn score(&mut self, script: Script) -> Scored {
        let leads = (0..self.scenarios.len()).map(|scenario| self.lead(&script, scenario)).collect();
        Scored { script, leads }
    }

    /// Replaces the best script if this one does better, by this margin in all. It is dropped as soon as it is clearly behind.
    pub(super) fn challenge(&mut self, best: &mut Scored, script: Script, margin: f64) {
        if script == best.script {
            return;
        }
        let (mut leads, mut ahead) = (Vec::new(), 0.0);
        for (scenario, &known) in best.leads.iter().enumerate() {
            let lead = self.lead(&script, scenario);
            ahead += merit(lead) - merit(known);
            leads.push(lead);
            // The same lead most often means the same play, and then the shorter script is kept.
            let is_needless = ahead == 0.0 && scenario > 0 && script.steps.len() >= best.script.steps.len();
            if ahead < -SLACK || is_needless {
                return;
            }
        }
        if ahead >= margin {
            *best = Scored { script, leads };
        }
    }

    /// The teddy's worth less the best rival's, over their sum, from −1 to 1.
    fn lead(&mut self, script: &Script, scenario: usize) -> f64 {
        let (view, Scenario { seed, models }) = (self.view, &self.scenarios[scenario]);
        let mut rng = Rng::new(*seed);
        view.imagine_in(self.scratch, &mut rng);
        let mut seats: Vec<(Actor<'_>, Rng)> = Vec::with_capacity(models.len());
        for (seat, (model, teddy)) in models.iter().zip(self.scratch.teddies()).enumerate() {
            let actor =
                if seat == view.seat() { script.actor(self.policy) } else { model.actor(teddy.clock(), self.policy) };
            seats.push((actor, Rng::new(rng.bits())));
        }

        let (end, window) = (view.me().clock() + self.horizon, self.horizon / 3);
        let mut work = play_until(self.scratch, &mut seats, end - window);
        let earlier = self.scratch.values().to_vec();
        work += play_until(self.scratch, &mut seats, end);
        self.work += work + 2 * setting_up(view) + seats.iter().map(|(actor, _)| actor.trades_seen).sum::<usize>();

        let windows_left = roughly(view.rules().max_time().saturating_sub(end)) / roughly(window.max(1));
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
    let (mut thefts, mut turns) = (0, 0);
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
            turn.play(action, &mut |_, _| {});
        }
    }
    turns * TURN_WORK + thefts * THEFT_WORK
}
