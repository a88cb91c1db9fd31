//! Seeded random streams that are the same on every machine and in every release.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A stream of random numbers (xoshiro256++). Not for secrets.
///
/// ```
/// let (mut a, mut b) = (outwit::Rng::stream(7, 3), outwit::Rng::stream(7, 3));
/// assert_eq!(a.below(1000), b.below(1000));
/// ```
#[derive(Debug, Clone)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream of a seed.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Stream number `index` of a seed. Streams are independent, so a batch can be cut anywhere.
    #[must_use]
    pub fn stream(seed: u64, index: u64) -> Self {
        let mix = |word| SplitMix64::seed_from_u64(word).next_u64();
        Self::new(mix(mix(seed) ^ index))
    }

    /// A seed that differs from run to run, and is short enough to type again.
    #[must_use]
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(0u8) % 1_000_000_000
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number from 0 to `bound` − 1, and 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        // Lemire's method: multiply, and draw again in the rare case that would bias the result.
        let (whole, fraction) = self.scaled(bound);
        if fraction >= bound { whole } else { self.unbiased(bound, whole, fraction) }
    }

    /// A draw from 0 to `bound`, as its whole part and its fraction.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the halves of a 128-bit product")]
    fn scaled(&mut self, bound: u64) -> (u64, u64) {
        let product = u128::from(self.bits()) * u128::from(bound);
        ((product >> 64) as u64, product as u64)
    }

    #[cold]
    fn unbiased(&mut self, bound: u64, mut whole: u64, mut fraction: u64) -> u64 {
        while fraction < bound.wrapping_neg() % bound {
            (whole, fraction) = self.scaled(bound);
        }
        whole
    }

    /// A uniform index into `len` items, and 0 if there are none.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the result is below a `usize`")]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// True with this probability: never at 0 or less, always at 1 or more.
    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "53 bits fit exactly")]
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.bits() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    /// Puts the items in a uniform order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_are_pinned() {
        let mut rng = Rng::stream(7, 3);
        let mut items = [0, 1, 2, 3, 4];
        rng.shuffle(&mut items);
        insta::assert_snapshot!(format!("{items:?} {} {}", rng.below(1000), rng.bits()), @"[3, 1, 0, 4, 2] 712 281823303632137225");
    }

    #[test]
    fn a_huge_bound_is_not_biased() {
        // Without the second draw, multiples of 3 would come half of the time.
        let mut rng = Rng::new(1);
        let multiples = (0..9000).filter(|_| rng.below(3 << 62).is_multiple_of(3)).count();
        assert!((2800..3200).contains(&multiples), "{multiples}");
    }
}
