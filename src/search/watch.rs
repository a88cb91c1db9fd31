//! What a search shows of itself as it goes: its memory, its order of visits and its frontier.

use serde::Serialize;

use crate::{Control, Result};

/// The most visits in a [`Trace`].
pub const MAX_TRACED: usize = 1000;
/// The most states listed in the frontier of a [`Visit`].
pub const MAX_FRONTIER: usize = 50;
/// The visits between two checks for cancellation.
const CHECK_EVERY: u64 = 1024;

/// The order in which a search visited the states.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The first [`MAX_TRACED`] visits. Names are cut after 60 characters.
    pub visits: Vec<Visit>,
    /// Whether those are all the visits.
    pub complete: bool,
}

/// One step of a search: it takes a state, and looks at its moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Visit<S = String> {
    /// The state visited.
    pub state: S,
    /// The first [`MAX_FRONTIER`] states that then wait for a visit, the next first.
    pub frontier: Vec<S>,
    /// Whether no other state waits.
    pub frontier_complete: bool,
    /// The states then held, as [`Outcome::peak`](super::Outcome::peak) counts them.
    pub held: usize,
}

/// Follows one search, and stops it when the caller asks.
pub(super) struct Watch<'a, S> {
    control: &'a Control,
    most_traced: usize,
    traced: Vec<Visit<S>>,
    visits: u64,
    peak: usize,
}

impl<'a, S: Clone> Watch<'a, S> {
    pub(super) fn new(control: &'a Control, trace: bool) -> Self {
        Self { control, most_traced: if trace { MAX_TRACED } else { 0 }, traced: Vec::new(), visits: 0, peak: 0 }
    }

    /// Notes a visit. `frontier` is only called if the visit is traced.
    pub(super) fn visit<'s, I: IntoIterator<Item = &'s S>>(
        &mut self,
        state: &S,
        held: usize,
        frontier: impl FnOnce() -> I,
    ) -> Result<()>
    where
        S: 's,
    {
        let is_traced = self.traced.len() < self.most_traced;
        if is_traced || self.visits.is_multiple_of(CHECK_EVERY) {
            self.control.check()?;
        }
        self.visits += 1;
        self.peak = self.peak.max(held);
        if is_traced {
            let mut waiting = frontier().into_iter();
            let frontier = waiting.by_ref().take(MAX_FRONTIER).cloned().collect();
            let frontier_complete = waiting.next().is_none();
            self.traced.push(Visit { state: state.clone(), frontier, frontier_complete, held });
        }
        Ok(())
    }

    pub(super) fn peak(&self) -> usize {
        self.peak
    }

    /// The trace, if one was asked for.
    pub(super) fn trace(&self, name: impl Fn(&S) -> String) -> Option<Trace> {
        let named = |visit: &Visit<S>| Visit {
            state: name(&visit.state),
            frontier: visit.frontier.iter().map(&name).collect(),
            frontier_complete: visit.frontier_complete,
            held: visit.held,
        };
        let complete = self.visits == self.traced.len() as u64;
        (self.most_traced > 0).then(|| Trace { visits: self.traced.iter().map(named).collect(), complete })
    }
}

/// Runs a search whose only error is cancellation, with nothing that could cancel it.
pub(super) fn to_the_end<S: Clone, T>(search: impl FnOnce(&mut Watch<'_, S>) -> Result<T>) -> T {
    search(&mut Watch::new(&Control::default(), false)).expect("the default control never cancels")
}
