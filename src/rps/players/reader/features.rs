//! What the reader knows of a person when it weighs a move that they might play next.
//!
//! Almost everything is told relative to that candidate move, so one small net scores all moves, and what it
//! learned of three moves carries over to five.

use crate::rps::players::echo::Echo;
use crate::rps::players::math::{lean, outcome, real, step};

/// Something about the last rounds that a habit may depend on. A number says how many rounds back.
#[derive(Clone, Copy)]
enum Cue {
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
use Cue::{Move, Outcome, Reply, ReplyShift, Shift};

/// What is counted: the next move as it is, or as a step from an earlier move, in each state of some cues.
const CONTEXTS: [(Option<Cue>, &[Cue]); 19] = [
    (None, &[]),
    (None, &[Move(1)]),
    (None, &[Reply(1)]),
    (None, &[Move(1), Reply(1)]),
    (None, &[Move(1), Move(2)]),
    (None, &[Move(1), Move(2), Move(3)]),
    (None, &[Move(1), Move(2), Reply(1)]),
    (Some(Move(1)), &[]),
    (Some(Move(1)), &[Outcome(1)]),
    (Some(Move(1)), &[Shift(1)]),
    (Some(Move(1)), &[Shift(1), Outcome(1)]),
    (Some(Move(1)), &[Shift(1), Shift(2)]),
    (Some(Move(1)), &[Outcome(1), Outcome(2)]),
    (Some(Move(1)), &[Shift(1), Outcome(1), Outcome(2)]),
    (Some(Move(1)), &[Shift(1), Shift(2), Shift(3)]),
    (Some(Move(2)), &[]),
    (Some(Reply(1)), &[]),
    (Some(Reply(1)), &[ReplyShift(1)]),
    (Some(Reply(2)), &[]),
];
/// What is left of a count each time that its context comes again: a long memory and a short one.
const DECAYS: [f32; 2] = [0.99, 0.75];
/// What is left of a context's record of being right, after a round.
const RECORD_DECAY: f32 = 0.92;
/// How many of the last rounds are shown as they were.
const LAGS: usize = 5;

/// How many numbers describe a candidate move.
pub(super) const FEATURES: usize = CONTEXTS.len() * 3 + LAGS * 4 + 3 * 2 + 12;

/// A game so far, from the machine's side.
pub(super) struct Memory<const N: usize> {
    /// Each round as [person, machine].
    history: Vec<[usize; 2]>,
    /// For each context, state of its cues and decay, the counts of what followed.
    counts: [Vec<[[f32; N]; 2]>; CONTEXTS.len()],
    /// For each context, how well it has foretold the person lately.
    records: [f32; CONTEXTS.len()],
    /// Repeats in the person's moves, in whole rounds, and in the person's shifts.
    echoes: [Echo; 3],
    /// The machine's points lately.
    form: f32,
    /// How often each move was the machine's, lately.
    replies: [f32; N],
}

impl<const N: usize> Memory<N> {
    pub(super) fn new() -> Self {
        Self {
            history: Vec::new(),
            counts: CONTEXTS.map(|(_, cues)| vec![[[0.0; N]; 2]; cues.iter().map(|_| N).product()]),
            records: [0.0; CONTEXTS.len()],
            echoes: Default::default(),
            form: 0.0,
            replies: [0.0; N],
        }
    }

    pub(super) fn observe(&mut self, person: usize, machine: usize) {
        for context in 0..CONTEXTS.len() {
            let Some((state, base)) = self.locate(context) else { continue };
            let (counts, seen) = (&mut self.counts[context][state], step::<N>(base, person));
            let right = lean(&counts[0], 2.0)[seen];
            self.records[context] = RECORD_DECAY * self.records[context] + (1.0 - RECORD_DECAY) * right;
            for (row, decay) in counts.iter_mut().zip(DECAYS) {
                *row = row.map(|count| count * decay);
                row[seen] += 1.0;
            }
        }
        self.history.push([person, machine]);
        let symbols = [person, person * N + machine, self.read(Shift(1)).unwrap_or(N)];
        for (echo, symbol) in self.echoes.iter_mut().zip(symbols) {
            echo.push(symbol);
        }
        self.form = 0.9 * self.form + 0.1 * [0.0, 1.0, -1.0][outcome::<N>(machine, person)];
        self.replies = self.replies.map(|count| count * 0.8);
        self.replies[machine] += 1.0;
    }

    /// The features of each move that the person might play next.
    pub(super) fn features(&self) -> [[f32; FEATURES]; N] {
        let mut features = [[0.0; FEATURES]; N];
        let mut filled = 0;
        let mut add = |feature: &dyn Fn(usize) -> f32| {
            for (candidate, row) in features.iter_mut().enumerate() {
                row[filled] = feature(candidate);
            }
            filled += 1;
        };
        let stance = |candidate, cue, wanted| {
            f32::from(self.read(cue).is_some_and(|earlier| outcome::<N>(candidate, earlier) == wanted))
        };

        for context in 0..CONTEXTS.len() {
            let (counts, base) =
                self.locate(context).map_or(([[0.0; N]; 2], 0), |(at, base)| (self.counts[context][at], base));
            let (long, short) = (lean(&counts[0], 4.0), lean(&counts[1], 1.0));
            add(&|candidate| 3.0 * long[step::<N>(base, candidate)]);
            add(&|candidate| 2.0 * short[step::<N>(base, candidate)]);
            add(&|candidate| 15.0 * self.records[context] * long[step::<N>(base, candidate)]);
        }
        for lag in 1..=LAGS {
            for cue in [Move(lag), Reply(lag)] {
                add(&|candidate| stance(candidate, cue, 0) - stance(candidate, cue, 2));
                add(&|candidate| stance(candidate, cue, 1) - stance(candidate, cue, 2));
            }
        }
        for (echo, of_shifts) in self.echoes.iter().zip([false, false, true]) {
            let (lag, length) = echo.longest(20).unwrap_or((1, 0));
            let foretold = |candidate| {
                let (now, then) = if of_shifts {
                    (self.read(Move(1)).map(|last| step::<N>(last, candidate)), self.read(Shift(lag)))
                } else {
                    (Some(candidate), self.read(Move(lag)))
                };
                f32::from(length > 0 && now == then)
            };
            add(&|candidate| foretold(candidate) * f32::from(length) / 8.0);
            add(&|candidate| foretold(candidate) * 2.0 / (1.0 + real(lag)).sqrt());
        }

        let early = 4.0 / (4.0 + real(self.history.len()));
        for classic in 0..3 {
            add(&|candidate| f32::from(candidate == classic) * (0.2 + early));
        }
        add(&|_| early);
        add(&|_| f32::from(self.history.is_empty()));
        add(&|_| 2.0 * self.form);
        let recent = || self.history.iter().rev().take(10).map(|round| round[0]);
        add(&|candidate| real(recent().take_while(|&played| played != candidate).count()) / 4.0);
        add(&|candidate| real(recent().take_while(|&played| played == candidate).count()) / 4.0);
        let replies = lean(&self.replies, 1.0);
        for wanted in [0, 1] {
            let against = |candidate| (0..N).filter(move |&reply| outcome::<N>(candidate, reply) == wanted);
            add(&|candidate| 2.0 * against(candidate).map(|reply| replies[reply]).sum::<f32>());
        }
        add(&|_| 5.0 * self.records.iter().copied().fold(0.0, f32::max));
        add(&|_| 1.0);
        debug_assert_eq!(filled, FEATURES);
        features
    }

    /// The state of a context's cues and the move that it counts from, once the game is long enough to have them.
    fn locate(&self, context: usize) -> Option<(usize, usize)> {
        let (base, cues) = CONTEXTS[context];
        let state = cues.iter().try_fold(0, |state, &cue| Some(state * N + self.read(cue)?))?;
        Some((state, base.map_or(Some(0), |cue| self.read(cue))?))
    }

    fn read(&self, cue: Cue) -> Option<usize> {
        let back = |lag| self.history.len().checked_sub(lag).map(|at| self.history[at]);
        Some(match cue {
            Move(lag) => back(lag)?[0],
            Reply(lag) => back(lag)?[1],
            Outcome(lag) => outcome::<N>(back(lag)?[0], back(lag)?[1]),
            Shift(lag) => step::<N>(back(lag + 1)?[0], back(lag)?[0]),
            ReplyShift(lag) => step::<N>(back(lag + 1)?[1], back(lag)?[1]),
        })
    }
}
