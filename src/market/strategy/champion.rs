//! `champion`: plays to finish first, with supplies, moving values, thieves and rivals.

use std::sync::Arc;

use super::Strategy;
use super::foresight::{Foresight, Repertoire, Temper};
use crate::market::game::{Action, View};
use crate::market::solo::Solo;
use crate::market::solo::plan::Homework;
use crate::{Result, Rng};

const TEMPER: Temper = Temper { work: 70_000_000, parts: 7, scenarios: 6, may_raise: true };

/// It thinks again when the game is half as old again, or after this long.
const LONGEST_WAIT: u64 = 150;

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
        let is_due = self.thought_at.is_none_or(|then| {
            let wait = (then / 2).clamp(2, LONGEST_WAIT);
            now >= then + if foresight.is_blocked(view) { wait / 4 } else { wait }
        });
        if is_due && foresight.can_think(view) {
            let (solo, state) = Solo::seen(&self.homework.world, view);
            let plan = self.homework.plan_again(&solo, &state, &foresight.orders_ahead(view));
            foresight.think(&plan.orders, view, rng);
            self.thought_at = Some(now);
        }
        foresight.act(view, rng)
    }
}
