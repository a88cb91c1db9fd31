//! Greedy search.

use super::watch::{Watch, to_the_end};
use super::{Game, Route, play};
use crate::Result;

/// Always takes the move that scores most now, the first of equals. Follows one edge a move, and may miss the best.
///
/// ```
/// use outwit::search::{Tree, greedy};
/// assert_eq!(greedy(&Tree::example()).points, 9);
/// ```
pub fn greedy<G: Game>(game: &G) -> Route<G::State> {
    to_the_end(|watch| watched(game, watch))
}

pub(super) fn watched<G: Game>(game: &G, watch: &mut Watch<'_, G::State>) -> Result<Route<G::State>> {
    play(game, watch, |state| game.moves(state).into_iter().min_by_key(|step| std::cmp::Reverse(step.points)))
}
