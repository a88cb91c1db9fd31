//! Depth-first search.

use std::collections::HashMap;

use super::{Game, Move, Route, Score, endless};
use crate::Result;

/// The best way on from a state: its score, and the state that it goes to next.
type Onward<S> = Option<(Score, S)>;

enum Visit<S> {
    /// On the line of play being explored.
    Open,
    Done(Onward<S>),
}

/// A state on the line being explored. The stack is our own, so that a long game cannot overflow the thread's.
struct Frame<S> {
    state: S,
    /// Last first.
    untried: Vec<Move<S>>,
    best: Onward<S>,
}

/// The best route, found by going to the end of each line before the next. Remembers the best way on from each
/// state, and so follows each edge once.
///
/// ```
/// use outwit::search::{Tree, depth};
/// let route = depth(&Tree::example())?;
/// assert_eq!((route.points, route.moves(), route.edges), (13, 3, 14));
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If play can come back to a state.
pub fn depth<G: Game>(game: &G) -> Result<Route<G::State>> {
    let frame = |state: G::State| {
        let mut untried: Vec<_> = game.moves(&state).into_iter().collect();
        untried.reverse();
        untried.shrink_to_fit();
        Frame { state, untried, best: None }
    };
    let score = |onward: &Onward<G::State>| onward.as_ref().map_or_else(Score::default, |(score, _)| *score);
    let mut visits = HashMap::from([(game.start(), Visit::Open)]);
    let mut stack = vec![frame(game.start())];
    let (mut points, mut edges) = (0, 0);

    while let Some(mut top) = stack.pop() {
        let Some(step) = top.untried.pop() else {
            // The start is the last to be done.
            points = score(&top.best).points;
            visits.insert(top.state, Visit::Done(top.best));
            continue;
        };
        match visits.get(&step.to) {
            Some(Visit::Open) => return Err(endless()),
            Some(Visit::Done(onward)) => {
                edges += 1;
                let offer = score(onward).and_move(step.points);
                if top.best.is_none() || offer > score(&top.best) {
                    top.best = Some((offer, step.to));
                }
                stack.push(top);
            }
            None => {
                // The move is put back, to be scored when the state that it leads to is done.
                let below = frame(step.to.clone());
                visits.insert(step.to.clone(), Visit::Open);
                top.untried.push(step);
                stack.extend([top, below]);
            }
        }
    }

    let next = |state: &G::State| match visits.get(state) {
        Some(Visit::Done(Some((_, next)))) => Some(next.clone()),
        _ => None,
    };
    Ok(Route { path: std::iter::successors(Some(game.start()), next).collect(), points, edges })
}
