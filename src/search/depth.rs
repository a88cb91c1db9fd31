//! Depth-first search.

use std::collections::{HashMap, HashSet};

use super::{Game, Move, Route, Score, Watch, endless};
use crate::{Control, Result};

/// The best way on from a state: its score, and the state that it goes to next.
type Onward<S> = Option<(Score, S)>;

enum Progress<S> {
    /// Met, and not yet visited.
    Waiting,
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
    watched(game, &mut Watch::new(&Control::default(), false))
}

pub(super) fn watched<G: Game>(game: &G, watch: &mut Watch<'_, G::State>) -> Result<Route<G::State>> {
    let mut walk = Walk { progress: HashMap::new(), line: Vec::new(), done: 0 };
    walk.enter(game, &game.start(), watch)?;
    let (mut points, mut edges) = (0, 0);

    while let Some(mut top) = walk.line.pop() {
        let Some(step) = top.untried.pop() else {
            // The start is the last to be done.
            points = score(&top.best).points;
            walk.progress.insert(top.state, Progress::Done(top.best));
            walk.done += 1;
            continue;
        };
        match &walk.progress[&step.to] {
            Progress::Open => return Err(endless()),
            Progress::Done(onward) => {
                edges += 1;
                let offer = score(onward).and_move(step.points);
                if top.best.is_none() || offer > score(&top.best) {
                    top.best = Some((offer, step.to));
                }
                walk.line.push(top);
            }
            Progress::Waiting => {
                // The move is put back, to be scored when the state that it leads to is done.
                let below = step.to.clone();
                top.untried.push(step);
                walk.line.push(top);
                walk.enter(game, &below, watch)?;
            }
        }
    }

    let next = |state: &G::State| match walk.progress.get(state) {
        Some(Progress::Done(Some((_, next)))) => Some(next.clone()),
        _ => None,
    };
    Ok(Route { path: std::iter::successors(Some(game.start()), next).collect(), points, edges })
}

#[expect(clippy::ref_option, reason = "the option is what `Onward` stands for")]
fn score<S>(onward: &Onward<S>) -> Score {
    onward.as_ref().map_or_else(Score::default, |(score, _)| *score)
}

struct Walk<S> {
    /// Of every state met.
    progress: HashMap<S, Progress<S>>,
    /// From the start to the state being explored.
    line: Vec<Frame<S>>,
    /// How many states are done.
    done: usize,
}

impl<S: Clone + Eq + std::hash::Hash> Walk<S> {
    fn enter(&mut self, game: &impl Game<State = S>, state: &S, watch: &mut Watch<'_, S>) -> Result<()> {
        let mut untried: Vec<_> = game.moves(state).into_iter().collect();
        untried.reverse();
        untried.shrink_to_fit();
        self.progress.insert(state.clone(), Progress::Open);
        for step in &untried {
            self.progress.entry(step.to.clone()).or_insert(Progress::Waiting);
        }
        self.line.push(Frame { state: state.clone(), untried, best: None });
        watch.visit(state, self.progress.len() - self.done, || self.frontier())
    }

    /// The states that wait, the next first.
    fn frontier(&self) -> impl Iterator<Item = &S> {
        let mut listed = HashSet::new();
        let ahead = self.line.iter().rev().flat_map(|frame| frame.untried.iter().rev()).map(|step| &step.to);
        ahead.filter(move |&state| matches!(self.progress[state], Progress::Waiting) && listed.insert(state))
    }
}
