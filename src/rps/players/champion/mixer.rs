//! Logistic regression from all hints to the opponent's next move, learned as the game goes.

use super::experts::Hint;
use crate::rps::players::math::{leaders, softmax, turn};

/// How a mixer learns.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) rate: f32,
    /// The share of each weight that is forgotten in a round.
    pub(super) forgetting: f32,
    /// How much faster a weight learns for being large already. Few hints matter against any one opponent, and
    /// this finds those few without waiting for the noise of the others to settle.
    pub(super) boost: f32,
    /// Whether it sees only which moves each hint puts first, as suits an opponent who acts on a single guess.
    pub(super) sees_picks: bool,
}

/// The size past which a weight is boosted no further.
const BOOSTED_UP_TO: f32 = 2.5;

pub(super) struct Mixer<const N: usize> {
    pace: Pace,
    /// For each hint, a weight for each rotation of it.
    weights: Vec<[f32; N]>,
    inputs: Vec<[f32; N]>,
    chances: [f32; N],
    rounds: f32,
}

impl<const N: usize> Mixer<N> {
    pub(super) fn new(pace: Pace) -> Self {
        Self { pace, weights: Vec::new(), inputs: Vec::new(), chances: [0.0; N], rounds: 0.0 }
    }

    /// The chance of each move of the opponent's.
    pub(super) fn forecast(&mut self, hints: &[Hint<N>]) -> [f32; N] {
        let input = |hint: &Hint<N>| if self.pace.sees_picks { leaders(&hint.lean) } else { hint.lean };
        self.inputs.clear();
        self.inputs.extend(hints.iter().map(input));
        self.weights.resize(hints.len(), [0.0; N]);
        let mut scores = [0.0; N];
        for (weights, inputs) in self.weights.iter().zip(&self.inputs) {
            for (by, weight) in weights.iter().enumerate() {
                for (at, input) in inputs.iter().enumerate() {
                    scores[turn::<N>(at, by)] += weight * input;
                }
            }
        }
        self.chances = softmax(scores);
        self.chances
    }

    pub(super) fn learn(&mut self, opponent: usize) {
        let Pace { rate, forgetting, boost, .. } = self.pace;
        self.rounds += 1.0;
        // A little faster at first, when there is most to learn.
        let rate = rate * (1.0 + 13.0 / (30.0 + self.rounds));
        let errors: [f32; N] = std::array::from_fn(|at| rate * (f32::from(at == opponent) - self.chances[at]));
        for (weights, inputs) in self.weights.iter_mut().zip(&self.inputs) {
            for (by, weight) in weights.iter_mut().enumerate() {
                let slope: f32 = (0..N).map(|at| errors[turn::<N>(at, by)] * inputs[at]).sum();
                *weight = *weight * (1.0 - forgetting) + slope * (1.0 + boost * weight.abs().min(BOOSTED_UP_TO));
            }
        }
    }
}
