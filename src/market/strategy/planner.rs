//! `planner`: follows the best plan that it can find, and plans again when the game departs from it.

use std::sync::Arc;

use super::Strategy;
use super::coping::Course;
use crate::market::game::{Action, Order, View};
use crate::market::solo::plan::Homework;
use crate::market::solo::{Solo, State};
use crate::{Result, Rng};

/// Small departures, such as a unit stolen, are borne for this many turns before it plans again.
const PATIENCE: u32 = 12;

pub(super) struct Planner {
    homework: Arc<Homework>,
    first_plan: Arc<[Order]>,
    plan: Arc<[Order]>,
    next: usize,
    /// Where the plan would have the teddy now; `None` before its first order.
    expected: Option<State>,
    turns_astray: u32,
}

impl Planner {
    pub(super) fn new(homework: Arc<Homework>, plan: &[Order]) -> Self {
        let plan: Arc<[Order]> = plan.into();
        Self { homework, first_plan: plan.clone(), plan, next: 0, expected: None, turns_astray: 0 }
    }
}

impl Strategy for Planner {
    fn start(&mut self, _: View<'_>, _: &mut Rng) -> Result<()> {
        (self.plan, self.next, self.expected, self.turns_astray) = (self.first_plan.clone(), 0, None, 0);
        Ok(())
    }

    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        let is_over = self.next >= self.plan.len();
        if is_over && !view.rules().has_scarcity() {
            return Action::Pass;
        }
        let (solo, mut state) = Solo::seen(&self.homework.world, view);
        if is_over || self.turns_astray > 0 || self.expected.as_ref().is_some_and(|expected| *expected != state) {
            self.turns_astray += 1;
        }
        let is_blocked =
            |&order: &Order| solo.clipped(&state, order).is_none_or(|made| made.times < order.times - order.times / 4);
        if self.turns_astray > PATIENCE || self.plan.get(self.next).is_some_and(is_blocked) {
            self.plan = self.homework.plan_again(&solo, &state, &self.plan[self.next..]).orders.into();
            (self.next, self.turns_astray) = (0, 0);
        }
        let Some(order) = self.plan.get(self.next).and_then(|&order| solo.clipped(&state, order)) else {
            return Action::Pass;
        };
        solo.make(&mut state, order);
        (self.next, self.expected) = (self.next + 1, Some(state));
        Action::Order(order)
    }
}

impl Course for Planner {
    fn orders_ahead(&self, view: View<'_>) -> Vec<Order> {
        let (solo, state) = Solo::seen(&self.homework.world, view);
        self.homework.plan_again(&solo, &state, &self.plan[self.next..]).orders
    }
}
