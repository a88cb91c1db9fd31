//! The five searches side by side on one tree.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use serde::Serialize;

use super::{Game, Route, Trace, Tree, Watch, beam, breadth, depth, greedy, random};
use crate::input::names;
use crate::{Control, Error, Result, Rng};

/// A way to search. Parses from its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// See [`breadth`].
    Breadth,
    /// See [`depth`].
    Depth,
    /// See [`random`].
    Random,
    /// See [`greedy`].
    Greedy,
    /// See [`beam`].
    Beam,
}

impl Method {
    const ALL: [Self; 5] = [Self::Breadth, Self::Depth, Self::Random, Self::Greedy, Self::Beam];

    fn name(self) -> &'static str {
        match self {
            Self::Breadth => "breadth",
            Self::Depth => "depth",
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Beam => "beam",
        }
    }

    /// Searches any game by this method, with the width and seed of `options`, until `control` cancels.
    ///
    /// # Errors
    /// If the width is 0, an exact method meets a cycle, or the search is cancelled.
    pub fn run<G: Game>(self, game: &G, options: &Options, control: &Control) -> Result<Route<G::State>> {
        self.watched(game, options, &mut Watch::new(control, false))
    }

    fn watched<G: Game>(self, game: &G, options: &Options, watch: &mut Watch<'_, G::State>) -> Result<Route<G::State>> {
        let width = NonZero::new(options.width).ok_or_else(|| Error::input("the beam's width must be 1 or more"))?;
        match self {
            Self::Breadth => breadth::watched(game, watch),
            Self::Depth => depth::watched(game, watch),
            Self::Random => random::watched(game, &mut Rng::new(options.seed), watch),
            Self::Greedy => greedy::watched(game, watch),
            Self::Beam => beam::watched(game, width, watch),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let method = Self::ALL.into_iter().find(|method| names::same(method.name(), text));
        method.ok_or_else(|| Error::input(names::unknown("method", text, Self::ALL.map(Self::name))))
    }
}

/// What [`compare`] runs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The one method to run; by default, all.
    pub method: Option<Method>,
    /// The width of the beam, 1 or more; by default, 2.
    pub width: usize,
    /// The seed of the random search; by default, 0.
    pub seed: u64,
    /// Whether each outcome has a [`Trace`]; by default, not.
    pub trace: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { method: None, width: 2, seed: 0, trace: false }
    }
}

/// What each method found in a tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// One outcome for each method that was run.
    pub methods: Vec<Outcome>,
    /// The tree that was searched. It is left out of the JSON.
    #[serde(skip)]
    pub tree: Tree,
}

/// What one method found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The method.
    pub method: Method,
    /// The names of the states, from the start to an ending.
    pub path: Vec<String>,
    /// The same states as [`Tree`] numbers them. They are left out of the JSON.
    #[serde(skip)]
    pub states: Vec<usize>,
    /// The points of the path.
    pub points: i128,
    /// The moves of the path.
    pub moves: usize,
    /// The edges that the search followed.
    pub edges: u64,
    /// The most states held at once. Breadth holds all that it has met; depth, its line of play and the frontier; the
    /// others, those that they chose. Depth's note of the result of each finished state, which only serves where
    /// states are shared, is not counted.
    pub peak: usize,
    /// Whether the method reaches every ending of every game, so that it cannot miss a solution.
    pub complete: bool,
    /// Whether the method finds the best route in every game.
    pub optimal: bool,
    /// Whether no route in this game is better than this one.
    pub best: bool,
    /// The width, for the beam.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    /// The seed, for the random search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The order of visits and the frontier, if [`Options::trace`] asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// Runs each method on a tree, and says which of them found the best route.
///
/// ```
/// use outwit::search::{Method, Options, Tree, compare};
/// let comparison = compare(Tree::example(), &Options::default())?;
/// assert!(comparison.methods.iter().any(|outcome| outcome.method == Method::Greedy && !outcome.best));
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If the width is 0.
pub fn compare(tree: Tree, options: &Options) -> Result<Comparison> {
    compare_with(tree, options, &Control::default())
}

/// As [`compare`], until `control` cancels.
///
/// # Errors
/// If the width is 0, or the search is cancelled.
pub fn compare_with(tree: Tree, options: &Options, control: &Control) -> Result<Comparison> {
    let mut depth_watch = Watch::new(control, options.trace);
    let best = Method::Depth.watched(&tree, options, &mut depth_watch)?;
    let mut methods = Vec::new();
    for method in Method::ALL.into_iter().filter(|&method| options.method.is_none_or(|only| only == method)) {
        let mut own_watch = Watch::new(control, options.trace);
        let (route, watch) = match method {
            Method::Depth => (best.clone(), &depth_watch),
            _ => (method.watched(&tree, options, &mut own_watch)?, &own_watch),
        };
        let exact = matches!(method, Method::Breadth | Method::Depth);
        methods.push(Outcome {
            method,
            path: route.path.iter().map(|&state| tree.name(state).to_owned()).collect(),
            points: route.points,
            moves: route.moves(),
            edges: route.edges,
            peak: watch.peak(),
            complete: exact,
            optimal: exact,
            best: (route.points, route.moves()) == (best.points, best.moves()),
            width: (method == Method::Beam).then_some(options.width),
            seed: (method == Method::Random).then_some(options.seed),
            trace: watch.trace(|&state| names::shortened(tree.name(state)).into_owned()),
            states: route.path,
        });
    }
    Ok(Comparison { methods, tree })
}
