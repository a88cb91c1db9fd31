//! How `loop` and `planner`, which think as if they were alone, cope with rivals, thieves and supplies that run out.

use std::sync::Arc;

use super::Strategy;
use super::foresight::{Foresight, Repertoire, Temper};
use crate::market::game::{Action, Order, Outcome, View};
use crate::{Result, Rng};

const TEMPER: Temper = Temper { work: 5_000_000, parts: 4, scenarios: 3, is_cunning: false };

/// The course is reviewed after its first order, and whenever the game is twice as old, within these bounds;
/// sooner if it has nothing to do.
const SHORTEST_WAIT: u64 = 4;
const LONGEST_WAIT: u64 = 200;

/// A strategy that can tell how it would play on.
pub(super) trait Course: Strategy {
    /// Its next orders, if the market stood still.
    fn orders_ahead(&self, view: View<'_>) -> Vec<Order>;
}

/// Keeps to a course while that has something to do and wins its playouts. Otherwise it searches a little for other
/// work, and does that until the next review.
pub(super) struct Coping<C> {
    course: C,
    repertoire: Arc<Repertoire>,
    foresight: Option<Foresight>,
    reviewed_at: u64,
    is_off_course: bool,
}

impl<C> Coping<C> {
    pub(super) fn new(course: C, repertoire: Repertoire) -> Self {
        Self {
            course,
            repertoire: repertoire.expecting_chance().into(),
            foresight: None,
            reviewed_at: 0,
            is_off_course: false,
        }
    }
}

impl<C: Course> Strategy for Coping<C> {
    fn start(&mut self, view: View<'_>, rng: &mut Rng) -> Result<()> {
        self.foresight = None;
        self.reviewed_at = 0;
        self.is_off_course = false;
        self.course.start(view, rng)
    }

    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        if !view.rules().has_scarcity() || view.rivals().next().is_none() {
            return self.course.decide(view, rng);
        }
        let foresight =
            self.foresight.get_or_insert_with(|| Foresight::new(self.repertoire.clone(), TEMPER, view, rng));
        foresight.watch(view, rng);
        let now = view.me().clock();
        let is_stuck =
            if self.is_off_course { foresight.is_blocked(view) } else { view.me().last() == Some(Outcome::Pass) };
        let wait = self.reviewed_at.clamp(SHORTEST_WAIT, LONGEST_WAIT);
        // A first order can decide who corners a good. Before it, one rival can be guessed at, but not a whole table.
        let opens_a_duel = now == 0 && view.players() == 2;
        let is_due = opens_a_duel || now >= self.reviewed_at + if is_stuck { wait / 4 } else { wait };
        if is_due && foresight.can_think(view) {
            let orders = self.course.orders_ahead(view);
            self.is_off_course = orders.is_empty() || !foresight.would_win(&orders, view, rng);
            if self.is_off_course {
                foresight.think(&orders, view, rng);
            }
            self.reviewed_at = now;
        }
        if self.is_off_course { foresight.act(view, rng) } else { self.course.decide(view, rng) }
    }
}
