//! Breadth-first search.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::{Game, Move, Route, Score, Watch, endless};
use crate::{Control, Result};

struct Node<S> {
    state: S,
    /// Its moves, as a range of the list of all moves.
    moves: std::ops::Range<usize>,
    /// The moves into it that are not yet scored.
    waiting: usize,
    /// The best way here so far, and the node that it came from.
    best: Option<(Score, usize)>,
}

/// The best route, found level by level. Follows each edge once, and holds every state and edge in memory.
///
/// ```
/// use outwit::search::{Tree, breadth};
/// let route = breadth(&Tree::example())?;
/// assert_eq!((route.points, route.moves(), route.edges), (13, 3, 14));
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If play can come back to a state.
pub fn breadth<G: Game>(game: &G) -> Result<Route<G::State>> {
    watched(game, &mut Watch::new(&Control::default(), false))
}

pub(super) fn watched<G: Game>(game: &G, watch: &mut Watch<'_, G::State>) -> Result<Route<G::State>> {
    let Explored { mut nodes, moves } = explore(game, watch)?;
    let score = |node: &Node<_>| node.best.map_or_else(Score::default, |(score, _)| score);

    // A state may be reached at several depths, so it passes its score on only once every way into it is scored.
    let mut ready: VecDeque<usize> = (nodes[0].waiting == 0).then_some(0).into_iter().collect();
    while let Some(from) = ready.pop_front() {
        for step in &moves[nodes[from].moves.clone()] {
            let offer = score(&nodes[from]).and_move(step.points);
            let node = &mut nodes[step.to];
            if node.best.is_none_or(|(best, _)| offer > best) {
                node.best = Some((offer, from));
            }
            node.waiting -= 1;
            if node.waiting == 0 {
                ready.push_back(step.to);
            }
        }
    }
    if nodes.iter().any(|node| node.waiting > 0) {
        return Err(endless());
    }

    let end = nodes.iter().filter(|node| node.moves.is_empty()).min_by_key(|node| Reverse(score(node)));
    let back = std::iter::successors(end, |node| node.best.map(|(_, from)| &nodes[from]));
    let mut path: Vec<_> = back.map(|node| node.state.clone()).collect();
    path.reverse();
    Ok(Route { path, points: end.map_or(0, |end| score(end).points), edges: moves.len() as u64 })
}

/// Every state in the order in which it is first met, and every move.
struct Explored<S> {
    nodes: Vec<Node<S>>,
    moves: Vec<Move<usize>>,
}

fn explore<G: Game>(game: &G, watch: &mut Watch<'_, G::State>) -> Result<Explored<G::State>> {
    let node = |state| Node { state, moves: 0..0, waiting: 0, best: None };
    let mut numbers = HashMap::from([(game.start(), 0)]);
    let (mut nodes, mut moves) = (vec![node(game.start())], Vec::new());
    let mut from = 0;
    while let Some(state) = nodes.get(from).map(|node| node.state.clone()) {
        let first = moves.len();
        for step in game.moves(&state) {
            let to = *numbers.entry(step.to).or_insert_with_key(|state| {
                nodes.push(node(state.clone()));
                nodes.len() - 1
            });
            nodes[to].waiting += 1;
            moves.push(Move::new(to, step.points));
        }
        nodes[from].moves = first..moves.len();
        from += 1;
        watch.visit(&state, nodes.len(), || nodes[from..].iter().map(|node| &node.state))?;
    }
    Ok(Explored { nodes, moves })
}
