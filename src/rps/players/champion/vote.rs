//! A vote among the hints, weighted by how well each has done lately.

use super::experts::Hint;
use crate::rps::players::math::{highest, lean, points, turn};

/// How sharply the vote favours the leaders.
const SHARPNESS: f32 = 2.7;

/// Keeps the score that each hint would have made with each rotation of its pick: playing it, playing what beats
/// it, and so on round the circle. That is how an opponent who thinks one step further is second-guessed.
pub(super) struct Vote<const N: usize> {
    /// What is left of a score after a round.
    decay: f32,
    /// Whether one loss wipes a score out, which follows a sudden change at once.
    is_unforgiving: bool,
    scores: Vec<[f32; N]>,
}

impl<const N: usize> Vote<N> {
    pub(super) fn new(decay: f32, is_unforgiving: bool) -> Self {
        Self { decay, is_unforgiving, scores: Vec::new() }
    }

    /// The move to play.
    pub(super) fn advise(&mut self, hints: &[Hint<N>]) -> Hint<N> {
        self.scores.resize(hints.len(), [0.0; N]);
        let top = self.scores.as_flattened().iter().fold(f32::MIN, |top, &score| if score > top { score } else { top });
        // A longer memory spreads the scores wider by chance alone, so a gap counts for less.
        let scale = SHARPNESS * (1.003 - self.decay).sqrt() / 8.0;
        let mut votes = [0.0; N];
        for (scores, hint) in self.scores.iter().zip(hints) {
            for (by, score) in scores.iter().enumerate() {
                // The eighth power stands in for an exponential.
                let root = (1.0 + (score - top) * scale).max(0.0);
                votes[turn::<N>(hint.pick, by)] += (0..3).fold(root, |power, _| power * power);
            }
        }
        Hint { pick: highest(&votes, 0), lean: lean(&votes, 0.0) }
    }

    pub(super) fn learn(&mut self, hints: &[Hint<N>], opponent: usize) {
        let gains: [[f32; N]; N] =
            std::array::from_fn(|pick| std::array::from_fn(|by| points::<N>(turn::<N>(pick, by), opponent)));
        for (scores, hint) in self.scores.iter_mut().zip(hints) {
            for (score, gain) in scores.iter_mut().zip(gains[hint.pick]) {
                *score = if self.is_unforgiving && gain < 0.0 { 0.0 } else { *score * self.decay + gain };
            }
        }
    }
}
