//! `champion`: plays to finish first, with supplies, moving values, thieves and rivals.

use std::sync::Arc;

use super::Strategy;
use super::foresight::{Foresight, Repertoire, Temper};
use crate::market::game::{Action, View};
use crate::market::solo::Solo;
use crate::market::solo::plan::Homework;
use crate::{Result, Rng};

const TEMPER: Temper = Temper { work: 50_000_000, parts: 7, scenarios: 6, is_cunning: true };

/// It thinks again after this long at the latest.
const LONGEST_WAIT: u64 = 150;

/// Until this time it knows too little of its rivals to trust a lead.
const OPENING: u64 = 20;

/// Follows the script that did best in playouts against models of its rivals, and thinks again now and then.
pub(super) struct Champion {
    homework: Arc<Homework>,
    repertoire: Arc<Repertoire>,
    foresight: Option<Foresight>,
    /// When it last thought.
    thought_at: Option<u64>,
}

impl Champion {
    pub(super) fn new(homework: Arc<Homework>, repertoire: Arc<Repertoire>) -> Self {
        Self { homework, repertoire, foresight: None, thought_at: None }
    }
}

impl Strategy for Champion {
    fn start(&mut self, _: View<'_>, _: &mut Rng) -> Result<()> {
        self.foresight = None;
        self.thought_at = None;
        Ok(())
    }

    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        let foresight =
            self.foresight.get_or_insert_with(|| Foresight::new(self.repertoire.clone(), TEMPER, view, rng));
        foresight.watch(view, rng);
        let now = view.me().clock();
        let is_due = self.thought_at.is_none_or(|then| now >= then + wait_after(then, foresight, view));
        if is_due && foresight.can_think(view) {
            if now <= OPENING || !foresight.is_far_ahead(view, rng) {
                let (solo, state) = Solo::seen(&self.homework.world, view);
                let plan = self.homework.plan_again(&solo, &state, &foresight.orders_ahead(view));
                foresight.think(&plan.orders, view, rng);
            }
            self.thought_at = Some(now);
        }
        foresight.act(view, rng)
    }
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
