//! `champion`, made to beat programs.
//!
//! Some 180 hints forecast the next round (`experts`). Votes over several horizons (`vote`) and mixers that learn
//! at several speeds (`mixer`) each turn them into advice, and one more mixer weighs the advice. While its plans
//! would lose it plays at random, which nothing can beat, and goes on learning.

mod experts;
mod mixer;
mod vote;

use experts::{Experts, Hint};
use mixer::{Mixer, Pace};
use vote::Vote;

use super::Strategy;
use super::math::{highest, points, values};
use crate::Rng;
use crate::rps::{Move, Round};

/// Each vote's decay, and whether it is unforgiving.
const VOTES: [(f32, bool); 6] = [(1.0, false), (0.99, false), (0.96, false), (0.9, false), (0.75, false), (0.95, true)];
const MIXERS: [Pace; 3] = [
    Pace { rate: 0.01, forgetting: 0.0005, boost: 40.0, sees_picks: false },
    Pace { rate: 0.0225, forgetting: 0.033, boost: 40.0, sees_picks: false },
    Pace { rate: 0.007, forgetting: 0.008, boost: 40.0, sees_picks: true },
];
const JUDGE: Pace = Pace { rate: 0.017, forgetting: 0.0017, boost: 0.0, sees_picks: false };

/// What is left of the form after a round, and the form below which it plays at random.
const FORM_DECAY: f32 = 0.97;
const WORST_FORM: f32 = -8.0;
/// Each point by which its plans are in the red, past some slack, raises that bar. So an opponent who sees through
/// every plan wins some 50 points, and no more.
const SLACK: f32 = 10.0;
const CAUTION: f32 = 0.4;
/// The most credit that a winning run leaves, so that a turn of the tide is soon felt.
const MOST_CREDIT: f32 = 30.0;

pub(super) struct Champion<const N: usize> {
    experts: Experts<N>,
    hints: Vec<Hint<N>>,
    votes: [Vote<N>; VOTES.len()],
    mixers: [Mixer<N>; MIXERS.len()],
    judge: Mixer<N>,
    /// The move that it thinks best for the coming round, whether it plays it or not.
    plan: usize,
    /// What its plans have scored lately.
    form: f32,
    /// What the plans that it did play have scored.
    ledger: f32,
}

impl<const N: usize> Champion<N> {
    pub(super) fn new() -> Self {
        Self {
            experts: Experts::default(),
            hints: Vec::new(),
            votes: VOTES.map(|(decay, is_unforgiving)| Vote::new(decay, is_unforgiving)),
            mixers: MIXERS.map(Mixer::new),
            judge: Mixer::new(JUDGE),
            plan: 0,
            form: 0.0,
            ledger: 0.0,
        }
    }

    fn trusts_plan(&self) -> bool {
        self.form >= WORST_FORM + CAUTION * (-self.ledger - SLACK).max(0.0)
    }
}

impl<const N: usize> Strategy for Champion<N> {
    fn choose(&mut self, rng: &mut Rng) -> Move {
        self.hints.clear();
        self.experts.hint(&mut self.hints);
        let random = rng.index(N);
        let reply = |chances: [f32; N]| Hint { pick: highest(&values(&chances), random), lean: values(&chances) };
        let voted = self.votes.iter_mut().map(|vote| vote.advise(&self.hints));
        let mixed = self.mixers.iter_mut().map(|mixer| reply(mixer.forecast(&self.hints)));
        self.plan = reply(self.judge.forecast(&voted.chain(mixed).collect::<Vec<_>>())).pick;
        Move::at(if self.trusts_plan() { self.plan } else { random })
    }

    fn observe(&mut self, round: Round) {
        let opponent = round.opponent.index();
        for vote in &mut self.votes {
            vote.learn(&self.hints, opponent);
        }
        for mixer in self.mixers.iter_mut().chain([&mut self.judge]) {
            mixer.learn(opponent);
        }
        let points = points::<N>(self.plan, opponent);
        if self.trusts_plan() {
            self.ledger = (self.ledger + points).min(MOST_CREDIT);
        }
        self.form = self.form * FORM_DECAY + points;
        self.experts.observe([round.own.index(), opponent]);
    }
}
