//! Greedy search.

use super::{Game, Route, play};

/// Always takes the move that scores most now, the first of equals. Follows one edge a move, and may miss the best.
///
/// ```
/// use outwit::search::{Tree, greedy};
/// assert_eq!(greedy(&Tree::example()).points, 9);
/// ```
pub fn greedy<G: Game>(game: &G) -> Route<G::State> {
    play(game, |state| game.moves(state).into_iter().min_by_key(|step| std::cmp::Reverse(step.points)))
}
