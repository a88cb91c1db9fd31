//! What the reader knows of a person when it weighs a move that they might play next.
//!
//! Almost everything is told relative to that candidate move, so one small net scores all moves, and what it
//! learned of three moves carries over to five.

use super::history::Cue::{Move, Outcome, Reply, ReplyShift, Shift};
use super::history::{Context, History, Tally};
use crate::rps::players::echo::Echo;
use crate::rps::players::math::{outcome, points, real, step};

/// Where the person's moves are counted.
const CONTEXTS: [Context; 19] = [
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
/// Where the machine's moves are counted: people look for its habits too, and play against what they find.
const MACHINE_CONTEXTS: [Context; 5] = [
    (None, &[]),
    (Some(Reply(1)), &[]),
    (Some(Move(1)), &[]),
    (Some(Reply(1)), &[Outcome(1)]),
    (Some(Reply(1)), &[ReplyShift(1)]),
];
/// What is left after a round of a context's record of being right: a short memory and a long one.
const RECORD_DECAYS: [f32; 2] = [0.92, 0.99];
/// How many of the last rounds are shown as they were.
const LAGS: usize = 5;

/// How many numbers describe a candidate move: those of its habits, the machine's, the last rounds, repeats, and
/// the game as a whole.
pub(super) const FEATURES: usize = (CONTEXTS.len() * 3 + 6) + MACHINE_CONTEXTS.len() * 2 + (LAGS * 4 + 27) + 6 + 9;

/// A game so far.
pub(super) struct Memory<const N: usize> {
    history: History<N>,
    /// For each context, a long memory of the person's moves and a short one.
    habits: [[Tally<N>; 2]; CONTEXTS.len()],
    machine_habits: [Tally<N>; MACHINE_CONTEXTS.len()],
    /// For each length of memory and each context, how well it has foretold the person.
    records: [[f32; CONTEXTS.len()]; 2],
    /// Repeats in the person's moves, in whole rounds, and in the person's shifts.
    echoes: [Echo; 3],
    /// The machine's points lately.
    form: f32,
}

/// The features of each candidate, filled one after another. Each is scaled to be of about size 1.
struct Sheet<const N: usize> {
    rows: [[f32; FEATURES]; N],
    filled: usize,
}

impl<const N: usize> Sheet<N> {
    fn add(&mut self, feature: impl Fn(usize) -> f32) {
        for (candidate, row) in self.rows.iter_mut().enumerate() {
            row[self.filled] = feature(candidate);
        }
        self.filled += 1;
    }
}

impl<const N: usize> Memory<N> {
    pub(super) fn new() -> Self {
        Self {
            history: History::default(),
            habits: CONTEXTS.map(|context| [0.99, 0.75].map(|decay| Tally::new(context, decay))),
            machine_habits: MACHINE_CONTEXTS.map(|context| Tally::new(context, 0.9)),
            records: [[0.0; CONTEXTS.len()]; 2],
            echoes: Default::default(),
            form: 0.0,
        }
    }

    pub(super) fn observe(&mut self, person: usize, machine: usize) {
        for (context, tallies) in self.habits.iter_mut().enumerate() {
            let right = tallies[0].lean(&self.history, 2.0)[person];
            for (records, decay) in self.records.iter_mut().zip(RECORD_DECAYS) {
                records[context] = decay * records[context] + (1.0 - decay) * right;
            }
            for tally in tallies {
                tally.add(&self.history, person);
            }
        }
        for tally in &mut self.machine_habits {
            tally.add(&self.history, machine);
        }
        self.history.0.push([person, machine]);
        let symbols = [person, person * N + machine, self.history.read(Shift(1)).unwrap_or(N)];
        for (echo, symbol) in self.echoes.iter_mut().zip(symbols) {
            echo.push(symbol);
        }
        self.form = 0.9 * self.form + 0.1 * points::<N>(machine, person);
    }

    /// The features of each move that the person might play next.
    pub(super) fn features(&self) -> [[f32; FEATURES]; N] {
        let mut sheet = Sheet { rows: [[0.0; FEATURES]; N], filled: 0 };
        self.add_habits(&mut sheet);
        self.add_machine_habits(&mut sheet);
        self.add_last_rounds(&mut sheet);
        self.add_repeats(&mut sheet);
        self.add_game(&mut sheet);
        debug_assert_eq!(sheet.filled, FEATURES);
        sheet.rows
    }

    fn add_habits(&self, sheet: &mut Sheet<N>) {
        let leans =
            self.habits.each_ref().map(|[long, short]| [long.lean(&self.history, 4.0), short.lean(&self.history, 1.0)]);
        for ([long, short], record) in leans.iter().zip(self.records[0]) {
            sheet.add(|candidate| 3.0 * long[candidate]);
            sheet.add(|candidate| 2.0 * short[candidate]);
            sheet.add(|candidate| 15.0 * record * long[candidate]);
        }
        // What the contexts with the best records agree on, and how good the very best is.
        for records in self.records {
            let weights = records.map(|record| record.max(0.0) * record * record);
            let total = weights.iter().sum::<f32>() + 1e-5;
            for memory in 0..2 {
                let voted =
                    |candidate| leans.iter().zip(weights).map(move |(lean, weight)| weight * lean[memory][candidate]);
                sheet.add(|candidate: usize| 4.0 * voted(candidate).sum::<f32>() / total);
            }
            sheet.add(|_| 5.0 * records.into_iter().fold(0.0, f32::max));
        }
    }

    /// How likely a candidate is to draw, and to win, by the machine's habits.
    fn add_machine_habits(&self, sheet: &mut Sheet<N>) {
        for tally in &self.machine_habits {
            let lean = tally.lean(&self.history, 2.0);
            for wanted in [0, 1] {
                let against = |candidate| (0..N).filter(move |&reply| outcome::<N>(candidate, reply) == wanted);
                sheet.add(|candidate| 3.0 * against(candidate).map(|reply| lean[reply]).sum::<f32>());
            }
        }
    }

    /// Whether a candidate equals, beats or loses to each of the last moves.
    fn add_last_rounds(&self, sheet: &mut Sheet<N>) {
        let stance = |played, cue| self.history.read(cue).map(|earlier| outcome::<N>(played, earlier));
        for cue in (1..=LAGS).flat_map(|lag| [Move(lag), Reply(lag)]) {
            for wanted in [0, 1] {
                let is = |candidate, wanted| f32::from(stance(candidate, cue) == Some(wanted));
                sheet.add(|candidate| is(candidate, wanted) - is(candidate, 2));
            }
        }
        // The same after each outcome and each kind of shift, where most people's habits lie.
        let shift = self.history.read(Move(1)).and_then(|last| stance(last, Move(2)));
        let [last, before] = [1, 2].map(|lag| self.history.read(Outcome(lag)));
        for (cue, occasion) in [(Move(1), last), (Move(2), before), (Move(1), shift)] {
            for case in 0..9 {
                sheet.add(|candidate| f32::from(stance(candidate, cue).zip(occasion) == Some((case / 3, case % 3))));
            }
        }
    }

    /// Whether a candidate carries the longest repeat on, by its length and by how lately it began.
    fn add_repeats(&self, sheet: &mut Sheet<N>) {
        let read = |cue| self.history.read(cue);
        for (echo, of_shifts) in self.echoes.iter().zip([false, false, true]) {
            let (lag, length) = echo.longest(20).unwrap_or((1, 0));
            let foretold = |candidate| {
                let (now, then) = if of_shifts {
                    (read(Move(1)).map(|last| step::<N>(last, candidate)), read(Shift(lag)))
                } else {
                    (Some(candidate), read(Move(lag)))
                };
                f32::from(length > 0 && now == then)
            };
            sheet.add(|candidate| foretold(candidate) * f32::from(length) / 8.0);
            sheet.add(|candidate| foretold(candidate) * 2.0 / (1.0 + real(lag)).sqrt());
        }
    }

    fn add_game(&self, sheet: &mut Sheet<N>) {
        let rounds = &self.history.0;
        let early = 4.0 / (4.0 + real(rounds.len()));
        for classic in 0..3 {
            sheet.add(|candidate| f32::from(candidate == classic) * (0.2 + early));
        }
        // For how long the candidate has been shunned, or kept to.
        let recent = || rounds.iter().rev().take(10).map(|round| round[0]);
        sheet.add(|candidate| real(recent().take_while(|&played| played != candidate).count()) / 4.0);
        sheet.add(|candidate| real(recent().take_while(|&played| played == candidate).count()) / 4.0);
        for common in [early, f32::from(rounds.is_empty()), 2.0 * self.form, 1.0] {
            sheet.add(|_| common);
        }
    }
}
