//! `loop`: the brief's last achievement.

use std::sync::Arc;

use super::Strategy;
use super::coping::Course;
use super::foresight::HORIZON;
use crate::market::game::{Action, Order, View};
use crate::market::solo::Solo;
use crate::market::solo::plan::Homework;
use crate::market::solo::runner::Runner;
use crate::{Result, Rng};

/// Gathers the stake of a positive loop, then runs it in batches as large as the wallet and the supplies allow.
pub(super) struct Looper {
    homework: Arc<Homework>,
    at_the_start: Runner,
    runner: Runner,
    /// Alone in a market that stands still, a teddy with nothing to do will never have anything.
    is_done: bool,
}

impl Looper {
    pub(super) fn new(homework: Arc<Homework>, runner: &Runner) -> Self {
        Self { homework, at_the_start: runner.clone(), runner: runner.clone(), is_done: false }
    }
}

impl Strategy for Looper {
    fn start(&mut self, _: View<'_>, _: &mut Rng) -> Result<()> {
        (self.runner, self.is_done) = (self.at_the_start.clone(), false);
        Ok(())
    }

    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        if self.is_done {
            return Action::Pass;
        }
        let (solo, state) = Solo::seen(&self.homework.world, view);
        let order = self.runner.next(&solo, &state);
        self.is_done = order.is_none() && !view.rules().has_scarcity();
        order.map_or(Action::Pass, Action::Order)
    }
}

impl Course for Looper {
    fn orders_ahead(&self, view: View<'_>) -> Vec<Order> {
        let (solo, state) = Solo::seen(&self.homework.world, view);
        self.runner.plan(&solo.within(&state, HORIZON), &state).orders
    }
}
