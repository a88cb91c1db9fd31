//! Hill climbing among scripts.

use super::HORIZON;
use super::mutate::Mutator;
use super::playout::{Judge, Scored};
use super::script::Script;
use crate::Rng;

/// Where supplies are in force, the search uses playouts of this length, which are enough to corner a good.
const SHORT_HORIZON: u64 = 90;

/// What they find is then checked by some long playouts, in which another script must do better by a margin.
struct Check {
    playouts: usize,
    margin: f64,
}

/// Without thieves the short playouts, which are many, are mostly right. With them, a small hoard is in time stolen.
const CHECK: Check = Check { playouts: 3, margin: 0.3 };
const CHECK_AMONG_THIEVES: Check = Check { playouts: 6, margin: 0.0 };

pub(super) struct Search<'a> {
    pub(super) judge: Judge<'a>,
    pub(super) mutator: Mutator<'a>,
}

impl Search<'_> {
    pub(super) fn work(&self) -> usize {
        self.judge.work + self.mutator.work
    }

    /// The best script found with about this much work, from the `current` one and some `known` ones.
    pub(super) fn best(&mut self, current: Script, mut known: Vec<Script>, work: usize, rng: &mut Rng) -> Script {
        if self.mutator.scarce.is_empty() {
            let mut best = self.judge.score(current);
            self.try_each(&mut best, known, 0.0);
            self.climb(&mut best, work, rng);
            return best.script;
        }
        let found = self.best_in_the_short_run(&current, &known, work * 3 / 4, rng);
        let check = if self.judge.view.rules().has_theft() { CHECK_AMONG_THIEVES } else { CHECK };
        self.judge.horizon = HORIZON;
        self.judge.scenarios.truncate(check.playouts);
        let mut best = self.judge.score(found.clone());
        known.insert(0, current);
        self.try_each(&mut best, known, check.margin);
        if best.script != found {
            self.climb(&mut best, work, rng);
        }
        best.script
    }

    fn best_in_the_short_run(&mut self, current: &Script, known: &[Script], work: usize, rng: &mut Rng) -> Script {
        self.judge.horizon = SHORT_HORIZON;
        let mut best = self.judge.score(current.clone());
        self.try_each(&mut best, known.iter().cloned(), 0.0);
        // The script that it has may be a hill that is hard to leave, so another is climbed first.
        let mut other = self.judge.score(known[rng.index(known.len())].clone());
        self.climb(&mut other, work / 3, rng);
        self.try_each(&mut best, [other.script], 0.0);
        self.climb(&mut best, work, rng);
        best.script
    }

    fn try_each(&mut self, best: &mut Scored, scripts: impl IntoIterator<Item = Script>, margin: f64) {
        for script in scripts {
            self.judge.challenge(best, script, margin);
        }
    }

    /// Tries variants of the best script until the work done in all reaches the limit.
    fn climb(&mut self, best: &mut Scored, limit: usize, rng: &mut Rng) {
        while self.work() < limit {
            let variant = self.mutator.variant(&best.script, rng);
            self.judge.challenge(best, variant, 0.0);
        }
    }
}
