//! What is still to be ruled out before a tiling is proven best.
//!
//! A square as tall as the rectangle's short side can be slid to one end. So any tiling is some such full squares
//! beside a core that has none, and each number of full squares needs a core of some least size.

use std::ops::RangeInclusive;

use crate::puzzles::gcd;

pub(super) struct Bounds {
    /// For each number of full squares, from 0, the fewest squares that the core might have.
    least_core: Vec<usize>,
}

impl Bounds {
    pub(super) fn new(long: u32, short: u32) -> Self {
        let core = |full: u32| match long - full * short {
            0 => 0,
            length => by_length(length, short).max(by_spanning_trees(length, short)),
        };
        Self { least_core: (0..=long / short).map(core).collect() }
    }

    /// Notes that no core of `rooms` squares or fewer improves on the best tiling.
    pub(super) fn rule_out(&mut self, rooms: usize) {
        for least in self.least_core.iter_mut().filter(|least| **least > 0) {
            *least = (*least).max(rooms + 1);
        }
    }

    /// No tiling has fewer squares than this, given one that has `best`.
    pub(super) fn at_least(&self, best: usize) -> usize {
        self.least_core.iter().enumerate().map(|(full, core)| full + core).fold(best, usize::min)
    }

    /// The sizes of the cores that might still beat a tiling of `best` squares; `None` when it is proven best.
    pub(super) fn open(&self, best: usize) -> Option<RangeInclusive<usize>> {
        let open = || self.least_core.iter().enumerate().filter(|&(full, core)| full + core < best);
        Some(open().map(|(_, &core)| core).min()?..=open().map(|(full, _)| best - 1 - full).max()?)
    }
}

/// A line across a core meets two squares or more, so the sum of 1 / side along it is at least 4 / `short`. Summed
/// over the core's length, that counts each square once.
fn by_length(length: u32, short: u32) -> usize {
    (4 * length).div_ceil(short) as usize
}

/// In lowest terms, the two sides add up to a divisor of the number of spanning trees of the tiling's network, closed
/// by one more edge. Each tree is a choice among those n + 1 edges, all of the same size.
fn by_spanning_trees(length: u32, short: u32) -> usize {
    let (length, short) = (u64::from(length), u64::from(short));
    let sum = (length + short) / gcd(length, short);
    let most_choices = |edges: u64| (0..edges / 2).fold(1, |choices, taken| choices * (edges - taken) / (taken + 1));
    1 + (2..u64::MAX).take_while(|&edges| most_choices(edges) < sum).count()
}
