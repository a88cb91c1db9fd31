//! Random search.

use super::watch::{Watch, to_the_end};
use super::{Game, Route, play};
use crate::{Result, Rng};

/// Plays one game, in which each move is drawn uniformly. Follows one edge a move, and may miss the best.
///
/// ```
/// use outwit::search::{Tree, random};
/// let route = random(&Tree::example(), &mut outwit::Rng::new(1));
/// assert_eq!(route.edges, route.moves() as u64);
/// ```
pub fn random<G: Game>(game: &G, rng: &mut Rng) -> Route<G::State> {
    to_the_end(|watch| watched(game, rng, watch))
}

pub(super) fn watched<G: Game>(game: &G, rng: &mut Rng, watch: &mut Watch<'_, G::State>) -> Result<Route<G::State>> {
    play(game, watch, |state| {
        let mut moves: Vec<_> = game.moves(state).into_iter().collect();
        (!moves.is_empty()).then(|| moves.swap_remove(rng.index(moves.len())))
    })
}
