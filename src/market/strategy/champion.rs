//! `champion`: plays to finish first, with supplies, moving values, thieves and rivals.

use std::sync::Arc;

use super::Strategy;
use super::foresight::{Foresight, HORIZON, Repertoire, Temper};
use crate::market::game::{Action, Outcome, View};
use crate::market::solo::plan::Homework;
use crate::market::solo::{Solo, shelter};
use crate::{Result, Rng};

const TEMPER: Temper = Temper { work: 50_000_000, parts: 7, scenarios: 6, is_cunning: true };

/// It thinks again after this long at the latest.
const LONGEST_WAIT: u64 = 150;

/// Until this time it knows too little of its rivals to trust a lead.
const OPENING: u64 = 20;

/// Where thieves fight over supplies, a script is trusted if it wins `TRUSTED_WINS` of `TRIALS` fresh playouts.
const TRUSTED_WINS: usize = 7;
const TRIALS: usize = 10;

/// With no more time left than this, thieves can undo little: a new script needs no trial, and shelter misses no turn.
const ENDING: u64 = 30;

/// Follows the script that did best in playouts against models of its rivals, and thinks again now and then. While even
/// that script is not trusted, it keeps its wealth in [`shelter`].
pub(super) struct Champion {
    homework: Arc<Homework>,
    repertoire: Arc<Repertoire>,
    foresight: Option<Foresight>,
    /// When it last thought.
    thought_at: Option<u64>,
    takes_shelter: bool,
}

impl Champion {
    pub(super) fn new(homework: Arc<Homework>, repertoire: Arc<Repertoire>) -> Self {
        Self { homework, repertoire, foresight: None, thought_at: None, takes_shelter: false }
    }
}

impl Strategy for Champion {
    fn start(&mut self, _: View<'_>, _: &mut Rng) -> Result<()> {
        self.foresight = None;
        self.thought_at = None;
        self.takes_shelter = false;
        Ok(())
    }

    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        let foresight =
            self.foresight.get_or_insert_with(|| Foresight::new(self.repertoire.clone(), TEMPER, view, rng));
        foresight.watch(view, rng);
        let now = view.me().clock();
        let is_due = self.thought_at.is_none_or(|then| now >= then + wait_after(then, foresight, view));
        if is_due && foresight.can_think(view) {
            self.takes_shelter = false;
            if now <= OPENING || !foresight.is_far_ahead(view, rng) {
                let (solo, state) = Solo::seen(&self.homework.world, view);
                let plan = self.homework.plan_again(&solo, &state, &foresight.orders_ahead(view));
                foresight.think(&plan.orders, view, rng);
                // On worlds without supplies, shelter wins fewer games than the doubted script does.
                self.takes_shelter = view.rules().has_theft()
                    && view.has_supplies()
                    && (ENDING + 1..=HORIZON).contains(&time_left(view))
                    && foresight.wins(TRIALS, view, rng) < TRUSTED_WINS;
            }
            self.thought_at = Some(now);
        }
        let sheltered = if self.takes_shelter { in_shelter(&self.homework, view) } else { None };
        self.takes_shelter = sheltered.is_some();
        sheltered.unwrap_or_else(|| foresight.act(view, rng))
    }
}

fn in_shelter(homework: &Homework, view: View<'_>) -> Option<Action> {
    let has_just_traded = view.me().last() == Some(Outcome::Trade);
    // Loot comes in slowly, so looking at every other turn saves half the work.
    if !has_just_traded && !view.me().clock().is_multiple_of(2) && time_left(view) > ENDING {
        return Some(Action::Pass);
    }
    let (solo, state) = Solo::seen(&homework.world, view);
    shelter::action(&solo, &state, has_just_traded)
}

fn time_left(view: View<'_>) -> u64 {
    view.rules().max_time().saturating_sub(view.me().clock())
}

/// How long after a thought the next is due. Waits grow with the age of the game. Among thieves, where a thought costs
/// more, they grow faster, but shrink again around a late start and towards the end.
fn wait_after(then: u64, foresight: &Foresight, view: View<'_>) -> u64 {
    let wait = if view.rules().has_theft() {
        let start = foresight.start();
        let wait =
            if start > then { (2 * then).max(4).min(start - then) } else { (then - start).max(10).min(then.max(4)) };
        wait.min((view.rules().max_time() - then) / 3)
    } else {
        then / 2
    };
    wait.clamp(2, LONGEST_WAIT) / if foresight.is_blocked(view) { 4 } else { 1 }
}
