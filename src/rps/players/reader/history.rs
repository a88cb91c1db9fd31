//! The rounds of a game, and counts of what followed what.

use crate::rps::players::math::{lean, outcome, step};

/// Something about the last rounds that a habit may depend on. A number says how many rounds back.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    /// The person's move.
    Move(usize),
    /// The machine's move.
    Reply(usize),
    /// How the round ended.
    Outcome(usize),
    /// How the person's move differed from their move before it.
    Shift(usize),
    /// How the machine's move differed from its move before it.
    ReplyShift(usize),
}

/// Each round as [person, machine].
#[derive(Default)]
pub(super) struct History<const N: usize>(pub(super) Vec<[usize; 2]>);

impl<const N: usize> History<N> {
    /// A number below `N`, once the game is long enough to have it.
    pub(super) fn read(&self, cue: Cue) -> Option<usize> {
        let back = |lag| self.0.len().checked_sub(lag).map(|at| self.0[at]);
        Some(match cue {
            Cue::Move(lag) => back(lag)?[0],
            Cue::Reply(lag) => back(lag)?[1],
            Cue::Outcome(lag) => outcome::<N>(back(lag)?[0], back(lag)?[1]),
            Cue::Shift(lag) => step::<N>(back(lag + 1)?[0], back(lag)?[0]),
            Cue::ReplyShift(lag) => step::<N>(back(lag + 1)?[1], back(lag)?[1]),
        })
    }
}

/// What is counted: the next move as it is, or as a step from an earlier move, in each state of some cues.
pub(super) type Context = (Option<Cue>, &'static [Cue]);

/// Counts of the moves made in a context.
pub(super) struct Tally<const N: usize> {
    context: Context,
    /// What is left of a count each time that its state comes again.
    decay: f32,
    counts: Vec<[f32; N]>,
}

impl<const N: usize> Tally<N> {
    pub(super) fn new(context: Context, decay: f32) -> Self {
        Self { context, decay, counts: vec![[0.0; N]; context.1.iter().map(|_| N).product()] }
    }

    /// Counts a move that was made after this history.
    pub(super) fn add(&mut self, history: &History<N>, played: usize) {
        if let Some((state, base)) = self.locate(history) {
            self.counts[state] = self.counts[state].map(|count| count * self.decay);
            self.counts[state][step::<N>(base, played)] += 1.0;
        }
    }

    /// The [`lean`] towards each move after this history.
    pub(super) fn lean(&self, history: &History<N>, doubt: f32) -> [f32; N] {
        let Some((state, base)) = self.locate(history) else { return [0.0; N] };
        lean(&std::array::from_fn(|next| self.counts[state][step::<N>(base, next)]), doubt)
    }

    /// The state of the cues, and the move that steps are counted from.
    fn locate(&self, history: &History<N>) -> Option<(usize, usize)> {
        let (base, cues) = self.context;
        let state = cues.iter().try_fold(0, |state, &cue| Some(state * N + history.read(cue)?))?;
        Some((state, base.map_or(Some(0), |cue| history.read(cue))?))
    }
}
