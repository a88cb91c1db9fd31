//! The forecasts that the champion draws on. Each is made twice: of the opponent's next move, and of the
//! champion's own, as an opponent who studies it would make it.

use std::collections::HashMap;

use crate::rps::players::echo::Echo;
use crate::rps::players::math::{highest, leaders, lean, real, step};

/// What a forecaster has to say about the next round.
#[derive(Clone, Copy)]
pub(super) struct Hint<const N: usize> {
    /// The move it points at. What follows from that (play it, beat it, beat what beats it) is learned.
    pub(super) pick: usize,
    /// How much likelier than chance it finds each move.
    pub(super) lean: [f32; N],
}

impl<const N: usize> Hint<N> {
    pub(super) fn at(pick: usize, strength: f32) -> Self {
        let lean = std::array::from_fn(|at| strength * (f32::from(at == pick) - 1.0 / real(N)));
        Self { pick, lean }
    }
}

/// A context is so many of the champion's last moves and so many of the opponent's.
const CONTEXTS: [(usize, usize); 17] = [
    (0, 0),
    (1, 0),
    (0, 1),
    (1, 1),
    (2, 0),
    (0, 2),
    (2, 2),
    (3, 0),
    (0, 3),
    (3, 3),
    (4, 0),
    (0, 4),
    (2, 1),
    (1, 2),
    (5, 0),
    (0, 5),
    (4, 4),
];
/// In so many of those, the rarest move is a hint too: some players even their counts out to look random.
const SHORT_CONTEXTS: usize = 6;
/// Contexts with all moves told relative to the last, so that what is learned of one holds for its rotations.
const RELATIVE_CONTEXTS: [(usize, usize); 7] = [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 2), (3, 3)];
/// What is left of a count each time that its context comes again.
const DECAYS: [f32; 3] = [1.0, 0.92, 0.6];
/// How many even counts are added to each context, so that one sighting is not taken for a law.
const DOUBT: f32 = 0.5;
/// The longest repeats worth telling apart.
const REPEAT_CAPS: [u8; 2] = [6, 30];
/// How many of the last rounds are hints by themselves.
const LAGS: usize = 4;

/// Decayed counts of what followed a context: by side (own, opponent), decay and move.
type Counts<const N: usize> = [[[f32; N]; DECAYS.len()]; 2];

#[derive(Default)]
pub(super) struct Experts<const N: usize> {
    /// Each round as [own, opponent].
    history: Vec<[usize; 2]>,
    counts: HashMap<usize, Counts<N>>,
    /// The keys of the contexts that hold now, each with the move that its counts are relative to.
    current: Vec<(usize, usize)>,
    /// Repeats in the champion's moves, in the opponent's, and in both.
    echoes: [Echo; 3],
}

impl<const N: usize> Experts<N> {
    pub(super) fn observe(&mut self, round: [usize; 2]) {
        for &(key, base) in &self.current {
            let counts = self.counts.entry(key).or_insert([[[0.0; N]; DECAYS.len()]; 2]);
            for (side, played) in counts.iter_mut().zip(round) {
                for (row, decay) in side.iter_mut().zip(DECAYS) {
                    *row = row.map(|count| count * decay);
                    row[step::<N>(base, played)] += 1.0;
                }
            }
        }
        for (echo, symbol) in self.echoes.iter_mut().zip([round[0], round[1], round[0] * N + round[1]]) {
            echo.push(symbol);
        }
        self.history.push(round);
    }

    /// Appends every hint about the next round: as many each time, in the same order.
    pub(super) fn hint(&mut self, hints: &mut Vec<Hint<N>>) {
        self.find_contexts();
        for (context, &(key, base)) in self.current.iter().enumerate() {
            let counts = self.counts.get(&key).unwrap_or(&[[[0.0; N]; DECAYS.len()]; 2]);
            for side in counts {
                let rows = side.map(|row| std::array::from_fn(|at| row[step::<N>(base, at)]));
                hints.extend(rows.iter().map(|row| Hint { pick: highest(row, base), lean: lean(row, DOUBT) }));
                if context < SHORT_CONTEXTS {
                    let rarity = rows[0].map(|count| -count);
                    hints.push(Hint { pick: highest(&rarity, base), lean: leaders(&rarity).map(|lean| lean / 2.0) });
                }
            }
        }
        for echo in &self.echoes {
            for cap in REPEAT_CAPS {
                let (lag, strength) = echo.longest(cap).map_or((1, 0.0), |(lag, _)| (lag, 1.0));
                hints.extend(self.back(lag).map(|played| Hint::at(played, strength)));
            }
        }
        for lag in 1..=LAGS {
            hints.extend(self.back(lag).map(|played| Hint::at(played, 1.0)));
        }
        hints.push(Hint::at(0, 1.0));
    }

    /// The round `lag` before the next; before the game began, all rounds count as rock against rock.
    fn back(&self, lag: usize) -> [usize; 2] {
        self.history.len().checked_sub(lag).map_or([0, 0], |at| self.history[at])
    }

    fn find_contexts(&mut self) {
        self.current.clear();
        let absolute = CONTEXTS.map(|context| (context, 0));
        let relative = RELATIVE_CONTEXTS.map(|context| (context, self.back(1)[usize::from(context.1 > 0)]));
        for (number, ((own, opponent), base)) in absolute.into_iter().chain(relative).enumerate() {
            let moves = (1..=own).map(|lag| self.back(lag)[0]).chain((1..=opponent).map(|lag| self.back(lag)[1]));
            let key = moves.fold(0, |key, played| key * N + step::<N>(base, played));
            self.current.push((key * (CONTEXTS.len() + RELATIVE_CONTEXTS.len()) + number, base));
        }
    }
}
