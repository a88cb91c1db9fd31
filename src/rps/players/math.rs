//! Arithmetic for the players that learn. Moves are numbers below `N` here, in the order of `Move::index`.
//!
//! Only operations that IEEE 754 defines to the last bit are used, never the platform's `exp` or `ln`, so that
//! a seed gives the same moves on any machine.

/// How far `to` lies after `from` on the circle of `N` moves.
pub(super) const fn step<const N: usize>(from: usize, to: usize) -> usize {
    if to >= from { to - from } else { to + N - from }
}

/// The move that lies `by` after `from`.
pub(super) const fn turn<const N: usize>(from: usize, by: usize) -> usize {
    if from + by < N { from + by } else { from + by - N }
}

/// 0 if `own` draws with `other`, 1 if it wins, 2 if it loses.
pub(super) const fn outcome<const N: usize>(own: usize, other: usize) -> usize {
    match step::<N>(other, own) {
        0 => 0,
        step => 2 - step % 2,
    }
}

/// What `own` scores against `other`.
pub(super) const fn points<const N: usize>(own: usize, other: usize) -> f32 {
    [0.0, 1.0, -1.0][outcome::<N>(own, other)]
}

/// What each move is expected to score against moves of these weights.
pub(super) fn values<const N: usize>(weights: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|own| (0..N).map(|other| weights[other] * points::<N>(own, other)).sum())
}

/// The place of the highest number; among equals, the first from `start` on, round the circle.
pub(super) fn highest<const N: usize>(numbers: &[f32; N], start: usize) -> usize {
    (1..N).map(|by| turn::<N>(start, by)).fold(start, |best, at| if numbers[at] > numbers[best] { at } else { best })
}

/// How far each count's share is above an even one, shrunk towards 0 as if `doubt` even counts were added.
pub(super) fn lean<const N: usize>(counts: &[f32; N], doubt: f32) -> [f32; N] {
    let total: f32 = counts.iter().sum();
    counts.map(|count| (count - total / real(N)) / (total + doubt))
}

/// The [`lean`] of a choice among the highest numbers; nothing if all are equal.
pub(super) fn leaders<const N: usize>(numbers: &[f32; N]) -> [f32; N] {
    let top = numbers[highest(numbers, 0)];
    lean(&numbers.map(|number| f32::from(number >= top)), 0.0)
}

/// Turns scores into chances that sum to 1.
pub(super) fn softmax<const N: usize>(scores: [f32; N]) -> [f32; N] {
    let top = scores[highest(&scores, 0)];
    let weights = scores.map(|score| exp(score - top));
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// e^x for x ≤ 0, to about four digits: a short series for e^(x/64), squared six times.
fn exp(x: f32) -> f32 {
    let small = x.max(-20.0) / 64.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0 + small / 24.0)));
    (0..6).fold(root, |power, _| power * power)
}

/// A count as a number to compute with. Rounding above 2^24 does no harm to a weight.
#[expect(clippy::cast_precision_loss)]
pub(super) const fn real(count: usize) -> f32 {
    count as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rps::Variant;

    #[test]
    fn exp_is_close_to_the_real_one() {
        for tenth in 0..100 {
            let x = -real(tenth) / 10.0;
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-3, "{x}");
        }
    }

    #[test]
    fn the_circle_scores_as_the_rules_do() {
        fn check<const N: usize>(variant: Variant) {
            for &own in variant.moves() {
                for &other in variant.moves() {
                    assert_eq!([0, 1, -1][outcome::<N>(own.index(), other.index())], own.points_against(other));
                }
            }
        }
        check::<3>(Variant::Classic);
        check::<5>(Variant::Spock);
    }
}
