//! `frequency` and `markov`: the best reply to what the opponent has played most.

use super::Strategy;
use crate::Rng;
use crate::rps::{Move, Round, Variant};

pub(super) struct Counter {
    variant: Variant,
    /// Whether the counts are kept apart by the opponent's move before.
    is_chained: bool,
    /// The row of `counts` that holds now: 0, or 1 plus the opponent's last move.
    context: usize,
    counts: [[i64; 5]; 6],
}

impl Counter {
    /// Counts all of the opponent's moves together.
    pub(super) fn frequency(variant: Variant) -> Self {
        Self { variant, is_chained: false, context: 0, counts: [[0; 5]; 6] }
    }

    /// Counts what the opponent has played after each of its moves.
    pub(super) fn markov(variant: Variant) -> Self {
        Self { is_chained: true, ..Self::frequency(variant) }
    }
}

impl Strategy for Counter {
    fn choose(&mut self, rng: &mut Rng) -> Move {
        let (moves, counts) = (self.variant.moves(), self.counts[self.context]);
        let value = |own: Move| -> i64 {
            moves.iter().map(|&other| counts[other.index()] * i64::from(own.points_against(other))).sum()
        };
        let top = moves.iter().map(|&own| value(own)).max();
        let best: Vec<Move> = moves.iter().copied().filter(|&own| Some(value(own)) == top).collect();
        best[rng.index(best.len())]
    }

    fn observe(&mut self, round: Round) {
        self.counts[self.context][round.opponent.index()] += 1;
        if self.is_chained {
            self.context = 1 + round.opponent.index();
        }
    }
}
