//! Five ways to search a one-player game, over one small trait.
//!
//! [`breadth`] and [`depth`] are exact. [`random`], [`greedy`] and [`beam`] look at less of the game, and may miss
//! its best route. Each counts the edges that it follows. A [`Tree`] is a game written out move by move, and
//! [`compare`] runs all five on one.
//!
//! ```
//! use outwit::search::{self, Game, Move};
//!
//! /// Eat a bar of chocolate: one piece scores 2, and three at once score 7.
//! struct Bar(u32);
//!
//! impl Game for Bar {
//!     type State = u32;
//!
//!     fn start(&self) -> u32 {
//!         self.0
//!     }
//!
//!     fn moves(&self, &left: &u32) -> impl IntoIterator<Item = Move<u32>> {
//!         [(1, 2), (3, 7)].into_iter().filter_map(move |(bite, points)| Some(Move::new(left.checked_sub(bite)?, points)))
//!     }
//! }
//!
//! assert_eq!(search::depth(&Bar(10))?.points, 23);
//! # Ok::<(), outwit::Error>(())
//! ```

mod beam;
mod breadth;
mod compare;
mod depth;
mod greedy;
mod line;
mod random;
mod tree;
mod watch;

use std::cmp::Reverse;
use std::hash::Hash;

pub use beam::beam;
pub use breadth::breadth;
pub use compare::{Comparison, Method, Options, Outcome, compare, compare_with};
pub use depth::depth;
pub use greedy::greedy;
pub use random::random;
pub use tree::Tree;
pub use watch::{MAX_FRONTIER, MAX_TRACED, Trace, Visit};

use self::watch::Watch;
use crate::{Error, Result};

/// A one-player game, whose states are made as they are needed. Play ends at a state with no move.
///
/// Every line of play must end. The best route has the most points, and then the fewest moves.
pub trait Game {
    /// A situation. Equal states have the same moves, so the searches treat them as one.
    type State: Clone + Eq + Hash;

    /// Where play starts.
    fn start(&self) -> Self::State;

    /// The moves from a state, always in the same order.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = Move<Self::State>>;

    /// A guess at the points still to be won from a state. Only [`beam`] asks for it.
    fn estimate(&self, _state: &Self::State) -> i128 {
        0
    }
}

/// One move of a [`Game`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move<S> {
    /// The state that it leads to.
    pub to: S,
    /// What it scores.
    pub points: i64,
}

impl<S> Move<S> {
    /// A move to `to` that scores `points`.
    pub fn new(to: S, points: i64) -> Self {
        Self { to, points }
    }
}

/// The line of play that a search chose.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<S> {
    /// The states, from the start to one with no move.
    pub path: Vec<S>,
    /// The points of its moves together.
    pub points: i128,
    /// The edges that the search followed to find it, on the path or off it.
    pub edges: u64,
}

impl<S> Route<S> {
    /// How many moves it takes.
    #[must_use]
    pub fn moves(&self) -> usize {
        self.path.len().saturating_sub(1)
    }
}

/// The worth of a line of play: the greater is the better.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    points: i128,
    moves: Reverse<usize>,
}

impl Score {
    fn and_move(self, points: i64) -> Self {
        Self { points: self.points + i128::from(points), moves: Reverse(self.moves.0 + 1) }
    }
}

/// Plays one game, each move picked by `choose`, which gives `None` only where there is no move.
fn play<G: Game>(
    game: &G,
    watch: &mut Watch<'_, G::State>,
    mut choose: impl FnMut(&G::State) -> Option<Move<G::State>>,
) -> Result<Route<G::State>> {
    let mut route = Route { path: vec![game.start()], points: 0, edges: 0 };
    while let Some(state) = route.path.last() {
        let step = choose(state);
        watch.visit(state, route.path.len() + usize::from(step.is_some()), || step.iter().map(|step| &step.to))?;
        let Some(step) = step else { break };
        route.path.push(step.to);
        route.points += i128::from(step.points);
        route.edges += 1;
    }
    Ok(route)
}

fn endless() -> Error {
    Error::input("the game has a cycle, so play might never end")
}
