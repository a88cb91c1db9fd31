//! A game's tree, once for each method, with the path that it chose.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use serde::Serialize;

use super::Report;
use super::chart::{colour, drawing, px};
use super::numbers::number;
use super::text::{clipped, row, some, table};
use crate::input::counts::counted;
use crate::input::names;
use crate::search::{Comparison, Game, Outcome, Tree};

const MOST_STATES: usize = 40;
const MOST_COLUMNS: usize = 9;
/// Of a larger game, only the paths are drawn, and so many states of each.
const LONGEST_PATH: usize = 12;
const WIDTH: f64 = 260.0;
const LAYER: f64 = 54.0;

/// The tree with each method's path, and what each cost.
#[must_use]
pub fn search(comparison: &Comparison) -> Report {
    let Comparison { methods, tree, .. } = comparison;
    let score =
        |outcome: &Outcome| format!("{} in {}", counted(outcome.points, "point"), counted(outcome.moves, "move"));
    let headline = match methods.iter().find(|outcome| outcome.best) {
        Some(best) => format!("The best is {}", score(best)),
        None => format!("Found {}, which is not the best", methods.first().map(score).unwrap_or_default()),
    };
    let whole = (tree.states().count() <= MOST_STATES).then(|| Layout::new(tree, &tree.states().collect()));
    let whole = whole.filter(|layout| layout.columns <= MOST_COLUMNS);
    let is_whole = whole.is_some();
    let paths = methods.iter().flat_map(|outcome| outcome.states.iter().copied().take(LONGEST_PATH));
    let layout = whole.unwrap_or_else(|| Layout::new(tree, &paths.collect()));
    let name = |outcome: &Outcome| outcome.width.map_or(outcome.method.to_string(), |width| format!("beam of {width}"));
    let yes = |holds| if holds { "yes" } else { "no" };
    let rows = methods.iter().map(|outcome| {
        let path = some(outcome.path.iter().map(|state| clipped(state, 30)), LONGEST_PATH, " → ");
        let (edges, peak) = (number(outcome.edges as f64), number(outcome.peak as f64));
        row![name(outcome), edges, peak, yes(outcome.complete), yes(outcome.optimal), path]
    });
    let body = html! {
        p.note {
            "Each move shows its points."
            @if !is_whole {
                " The game is large, so only the methods' paths are drawn, up to " (LONGEST_PATH) " states of each."
            }
        }
        .panels style="--least:240px" { @for outcome in methods { div class=(colour(usize::from(!outcome.best))) {
            h3 { (name(outcome)) }
            p.note { (score(outcome)) @if outcome.best { ": the best" } @else { ": not the best" } }
            (layout.draw(tree, outcome))
        } } }
        h2 { "What each method costs and promises" }
        (table(["Method", ">Edges", ">Peak of states held", "Complete", "Optimal", "Path"], rows))
    };
    Report::new("Tree search", headline, methods.iter().find_map(|outcome| outcome.seed), body)
}

/// A whole game in layers, for a screen that draws it.
#[derive(Serialize)]
pub(crate) struct Diagram {
    columns: usize,
    states: BTreeMap<usize, Spot>,
    /// From a state, to a state, with the points in words.
    moves: Vec<(usize, usize, String)>,
}

#[derive(Serialize)]
struct Spot {
    /// As a trace spells it.
    name: String,
    column: f64,
    layer: usize,
}

/// `None` if the game has over 100 states.
pub(crate) fn diagram(tree: &Tree) -> Option<Diagram> {
    const MOST_IN_A_DIAGRAM: usize = 100;
    let layout = (tree.states().count() <= MOST_IN_A_DIAGRAM).then(|| Layout::new(tree, &tree.states().collect()))?;
    let spot = |(&state, &column): (&usize, &f64)| {
        (state, Spot { name: names::shortened(tree.name(state)).into_owned(), column, layer: layout.layer[&state] })
    };
    Some(Diagram {
        columns: layout.columns,
        states: layout.column.iter().map(spot).collect(),
        moves: layout.moves.iter().map(|(&(from, to), &points)| (from, to, number(points as f64))).collect(),
    })
}

/// Some states of a game in layers, so that every move goes down.
#[derive(Default)]
struct Layout {
    /// The points of the best move from one state to another.
    moves: BTreeMap<(usize, usize), i64>,
    layer: BTreeMap<usize, usize>,
    column: BTreeMap<usize, f64>,
    columns: usize,
}

impl Layout {
    /// Requires few states, each reached from the start through the others.
    fn new(tree: &Tree, states: &BTreeSet<usize>) -> Self {
        let mut layout = Self { layer: states.iter().map(|&state| (state, 0)).collect(), ..Self::default() };
        for &from in states {
            for step in tree.moves(&from).into_iter().filter(|step| states.contains(&step.to)) {
                let points = layout.moves.entry((from, step.to)).or_insert(step.points);
                *points = step.points.max(*points);
            }
        }
        for (from, to) in states.iter().flat_map(|_| layout.moves.keys()) {
            layout.layer.insert(*to, layout.layer[to].max(layout.layer[from] + 1));
        }
        layout.place(tree.start());
        layout
    }

    /// Gives each ending a column, and sets a state over the middle of those that it is the first to reach.
    fn place(&mut self, state: usize) -> f64 {
        let next: Vec<_> = self.moves.range((state, 0)..(state + 1, 0)).map(|(&(_, to), _)| to).collect();
        let mut below = Vec::new();
        for to in next {
            if !self.column.contains_key(&to) {
                below.push(self.place(to));
            }
        }
        self.columns += usize::from(below.is_empty());
        let column = below.first().zip(below.last()).map_or(self.columns as f64 - 0.5, |(a, b)| a.midpoint(*b));
        self.column.insert(state, column);
        column
    }

    fn draw(&self, tree: &Tree, outcome: &Outcome) -> Markup {
        let gap = WIDTH / self.columns as f64;
        let spot = |state: usize| (gap * self.column[&state], 14.0 + LAYER * self.layer[&state] as f64);
        let letters = (32 / self.columns).clamp(3, 16);
        let path = &outcome.states[..outcome.states.len().min(MOST_STATES + LONGEST_PATH)];
        let content = html! {
            @for (&(from, to), &points) in &self.moves {
                @let (a, b) = (spot(from), spot(to));
                // A move that skips a layer swerves round the states in it.
                @let swerve = if self.layer[&to] > self.layer[&from] + 1 { 30.0 } else { 0.0 };
                @let (x, y) = (a.0.midpoint(b.0) + swerve, a.1.midpoint(b.1));
                path.edge.on[path.windows(2).any(|pair| pair == [from, to])]
                    d={ "M" (px(a.0)) " " (px(a.1)) "Q" (px(x + swerve)) " " (px(y)) " " (px(b.0)) " " (px(b.1)) } {}
                text.middle.soft.halo x=(px(x)) y=(px(y + 4.0)) { (number(points as f64)) }
            }
            @for &state in self.column.keys() { g {
                @let ((x, y), name) = (spot(state), clipped(tree.name(state), letters));
                @let width = (8.0 + 7.0 * name.chars().count() as f64).max(24.0);
                title { (clipped(tree.name(state), 80)) }
                rect.box.on[path.contains(&state)] x=(px(x - width / 2.0)) y=(px(y - 12.0))
                    width=(px(width)) height="24" rx="12" {}
                text.middle x=(px(x)) y=(px(y + 4.0)) { (name) }
            } }
        };
        let layers = self.layer.values().max().copied().unwrap_or(0);
        drawing(&format!("The path of {}", outcome.method), [WIDTH, 28.0 + LAYER * layers as f64], 1.2, &content)
    }
}
