//! Beam search.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::num::NonZero;

use super::watch::{Watch, to_the_end};
use super::{Game, Route, Score};
use crate::Result;

struct Step<S> {
    state: S,
    score: Score,
    /// The step before, as an index into the steps kept.
    from: Option<usize>,
}

/// Advances a move at a time, keeping only the `width` distinct states with the most points so far plus
/// [`Game::estimate`]. Follows at most `width` edges a move, and may miss the best.
///
/// With no estimate, a width of 1 is [`greedy`](super::greedy). A width that holds every state is exact.
///
/// ```
/// use outwit::search::{Tree, beam};
/// use std::num::NonZero;
/// let points = |width| beam(&Tree::example(), NonZero::new(width).unwrap()).points;
/// assert_eq!([points(1), points(2), points(4)], [9, 11, 13]);
/// ```
pub fn beam<G: Game>(game: &G, width: NonZero<usize>) -> Route<G::State> {
    to_the_end(|watch| watched(game, width, watch))
}

pub(super) fn watched<G: Game>(
    game: &G,
    width: NonZero<usize>,
    watch: &mut Watch<'_, G::State>,
) -> Result<Route<G::State>> {
    let mut kept = vec![Step { state: game.start(), score: Score::default(), from: None }];
    let mut best_end: Option<usize> = None;
    let mut candidates = Vec::new();
    let mut index = 0;
    while let Some(Step { state, score, .. }) = kept.get(index) {
        let before = candidates.len();
        for step in game.moves(state) {
            candidates.push(Step { state: step.to, score: score.and_move(step.points), from: Some(index) });
        }
        if candidates.len() == before && best_end.is_none_or(|end| *score > kept[end].score) {
            best_end = Some(index);
        }
        let ends_level = index + 1 == kept.len();
        if ends_level {
            candidates.sort_by_cached_key(|step| Reverse(step.score.points.saturating_add(game.estimate(&step.state))));
            let mut seen = HashSet::new();
            kept.extend(candidates.drain(..).filter(|step| seen.insert(step.state.clone())).take(width.get()));
        }
        watch.visit(&kept[index].state, kept.len(), || kept[index + 1..].iter().map(|step| &step.state))?;
        index += 1;
    }
    let steps = std::iter::successors(best_end, |&index| kept[index].from);
    let mut path: Vec<_> = steps.map(|index| kept[index].state.clone()).collect();
    path.reverse();
    Ok(Route { path, points: best_end.map_or(0, |end| kept[end].score.points), edges: kept.len() as u64 - 1 })
}
