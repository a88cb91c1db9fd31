//! `single`: the fair opponent of `positional`, which also trades one unit a turn.

use super::Strategy;
use super::random::draw_trade;
use crate::Rng;
use crate::market::game::{Action, View};

/// Draws a trade of its exchange and makes it once; passes if it cannot pay for it.
pub(super) struct Single;

impl Strategy for Single {
    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action {
        draw_trade(view, rng).map_or(Action::Pass, |index| view.order(index, 1))
    }
}
