//! A game written out as text, a move a line.

use std::borrow::Cow;
use std::collections::HashMap;

use super::line::{ARROW_TAILS, Line, is_blank, split_number};
use super::{Game, Move};
use crate::input::counts::counted;
use crate::input::names;
use crate::{Diagnostic, Place, Result, Source};

/// A game whose states have names, and in which play cannot come back to a state. States may be shared.
///
/// As a [`Game`], its states are numbers: 0 is the start, and [`Tree::name`] names them.
///
/// ```
/// use outwit::search::{Tree, depth};
/// let tree = Tree::parse(&outwit::Source::new("game", "A -> B 3\nA -> C 1\nC -> D 5"))?;
/// let path: Vec<_> = depth(&tree)?.path.into_iter().map(|state| tree.name(state)).collect();
/// assert_eq!(path, ["A", "C", "D"]);
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tree {
    names: Vec<String>,
    /// Ordered by the state that they leave.
    edges: Vec<Edge>,
    /// Where each state's edges start, and then where the last one's end.
    first_edge: Vec<usize>,
    reached: Vec<bool>,
    warnings: Vec<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Edge {
    from: usize,
    step: Move<usize>,
    line: usize,
}

impl Tree {
    /// The text of [`Tree::example`].
    pub(crate) const EXAMPLE: &str = include_str!("example.txt");

    /// Reads lines such as `A -> B 3` or `A -> B: 3`. The points may be negative, or left out for 0. A name with spaces
    /// goes in double quotes, and `#` starts a comment. Play starts at the first state named.
    ///
    /// # Errors
    /// If a line is not a move or is ambiguous, there is no move, or a cycle can be reached from the start.
    pub fn parse<'a>(source: &'a Source) -> Result<Self> {
        let (mut names, mut edges) = (Vec::new(), Vec::new());
        let mut numbers: HashMap<Cow<'a, str>, usize> = HashMap::new();
        let mut number = |name: &'a str| {
            let is_key = name.bytes().all(|byte| byte.is_ascii_graphic() && !byte.is_ascii_uppercase());
            *numbers.entry(if is_key { name.into() } else { names::key(name).into() }).or_insert_with(|| {
                names.push(name.to_owned());
                names.len() - 1
            })
        };
        let (mut first_doubt, mut names_hold_numbers) = (None, false);
        let (mut first_long_arrow, mut names_end_like_arrows) = (None, false);
        let mut punctuated = Vec::new();
        for (line, text) in (1..).zip(source.text().lines()) {
            if !is_blank(text) {
                let written = Line::parse(text).map_err(|cause| source.error_on_line(line, cause))?;
                first_doubt = first_doubt.or_else(|| written.doubt().map(|cause| (line, cause)));
                names_hold_numbers |= split_number(written.from).is_some();
                first_long_arrow = first_long_arrow.or_else(|| written.arrow_doubt().map(|cause| (line, cause)));
                names_end_like_arrows |= written.to.ends_with(ARROW_TAILS);
                let (from, to) = (number(written.from), number(written.to));
                if written.unquoted_to().is_some_and(|name| name.ends_with('.') || name.contains(',')) {
                    punctuated.push((line, to));
                }
                edges.push(Edge { from, step: Move::new(to, written.points.unwrap_or(0)), line });
            }
        }
        // No points stand before an arrow, so `9:30 -> 9:45` shows that such words are this game's names.
        // Likewise `A -> B-` shows that `B-->C` leaves `B-`.
        let first_long_arrow = first_long_arrow.filter(|_| !names_end_like_arrows);
        if let Some((line, cause)) = first_long_arrow.or(first_doubt.filter(|_| !names_hold_numbers)) {
            return Err(source.error_on_line(line, cause));
        }
        if edges.is_empty() {
            return Err(source.error("there is no move: write one a line, as in A -> B 3"));
        }
        edges.sort_by_key(|edge| edge.from);
        let mut first_edge = vec![0; names.len() + 1];
        for edge in &edges {
            first_edge[edge.from + 1] += 1;
        }
        for state in 0..names.len() {
            first_edge[state + 1] += first_edge[state];
        }
        let mut tree = Self { names, edges, first_edge, reached: Vec::new(), warnings: Vec::new() };
        tree.reached = tree.reach(source)?;
        let is_state = |name: &str| numbers.contains_key(names::key(name).as_str());
        let doubts = [tree.unreached(), tree.misspelt_end(&punctuated, is_state)].into_iter().flatten();
        tree.warnings = doubts.map(|(line, doubt)| doubt.at(Place::in_file(source.name()).on_line(line))).collect();
        Ok(tree)
    }

    /// The signs that the text does not say what was meant, such as moves that play cannot reach.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A small game in which greedy goes wrong.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "the tests read the same text")]
    pub fn example() -> Self {
        Self::parse(&Source::new("the built-in game", Self::EXAMPLE)).expect("it is a valid game")
    }

    /// The states that play can reach, in the order in which they were first named.
    pub fn states(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|&state| self.reached[state])
    }

    /// The name of a state, as it was first spelled.
    ///
    /// # Panics
    /// If the state is not of this tree.
    #[must_use]
    pub fn name(&self, state: usize) -> &str {
        &self.names[state]
    }

    fn edges(&self, state: usize) -> &[Edge] {
        &self.edges[self.first_edge[state]..self.first_edge[state + 1]]
    }

    /// Which states play can reach; an error if it can reach a cycle.
    fn reach(&self, source: &Source) -> Result<Vec<bool>> {
        let mut reached = vec![false; self.names.len()];
        let mut on_line = reached.clone();
        (reached[0], on_line[0]) = (true, true);
        let mut line = vec![(0, self.edges(0).iter())];
        while let Some((state, edges)) = line.last_mut() {
            let Some(edge) = edges.next() else {
                on_line[*state] = false;
                line.pop();
                continue;
            };
            let to = edge.step.to;
            if on_line[to] {
                let cycle: Vec<_> = line.iter().map(|(state, _)| *state).skip_while(|&state| state != to).collect();
                return Err(source.error_on_line(edge.line, self.cycle_cause(&cycle)));
            }
            if !reached[to] {
                (reached[to], on_line[to]) = (true, true);
                line.push((to, self.edges(to).iter()));
            }
        }
        Ok(reached)
    }

    /// The first line with a move that play cannot reach, and what to say of it.
    fn unreached(&self) -> Option<(usize, Diagnostic)> {
        let lost = self.edges.iter().filter(|edge| !self.reached[edge.from]);
        let first = lost.clone().min_by_key(|edge| edge.line)?;
        let [start, state] = [0, first.from].map(|state| names::shortened(self.name(state)));
        let moves = counted(lost.count(), "move");
        let message =
            format!("play starts at \"{start}\" and cannot reach \"{state}\", which leaves out {moves} in all");
        Some((first.line, Diagnostic::doubt("unreached-move", message, "check how the states are spelled")))
    }

    /// Of these lines and the states that they lead to, the first where play ends at what looks like a list (`B,C`),
    /// or like another state with a stop after it (`B.`).
    fn misspelt_end(&self, moves: &[(usize, usize)], is_state: impl Fn(&str) -> bool) -> Option<(usize, Diagnostic)> {
        let is_end = |state: usize| self.edges(state).is_empty();
        let names_hold_commas = moves.iter().any(|&(_, to)| !is_end(to) && self.name(to).contains(','));
        let is_list = |name: &str| !names_hold_commas && name.contains(',') && !name.contains(['(', '[', '{']);
        let is_odd = |name: &str| is_list(name) || name.strip_suffix('.').is_some_and(&is_state);
        let &(line, to) = moves.iter().find(|&&(_, to)| is_end(to) && is_odd(self.name(to)))?;
        let message = format!("\"{}\" is read as a state of its own, where play ends", names::shortened(self.name(to)));
        let hint = "name one state after each arrow, in quotes if its punctuation is meant";
        Some((line, Diagnostic::doubt("punctuated-state", message, hint)))
    }

    fn cycle_cause(&self, cycle: &[usize]) -> String {
        const MOST_NAMED: usize = 12;
        let name = |&state: &usize| names::shortened(self.name(state));
        let mut shown: Vec<_> = cycle.iter().take(MOST_NAMED).map(name).collect();
        if cycle.len() > MOST_NAMED {
            shown.push(format!("({} more)", cycle.len() - MOST_NAMED).into());
        }
        shown.extend(cycle.first().map(name));
        format!("this move closes a cycle, {}, so play might never end: remove one of its moves", shown.join(" -> "))
    }
}

impl Game for Tree {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, state: &usize) -> impl IntoIterator<Item = Move<usize>> {
        self.edges(*state).iter().map(|edge| edge.step)
    }
}
