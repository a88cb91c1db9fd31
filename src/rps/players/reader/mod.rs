//! `reader`, made to predict people.
//!
//! It counts what the person, and it, have done in some twenty contexts. A small net, fitted beforehand on other people,
//! turns those counts and the last rounds into the chance of each move, and the reader plays the best reply. The
//! net goes on learning during the game, so that it comes to fit people unlike those that it was fitted on.

mod features;
pub(in crate::rps) mod fit;
mod history;
mod net;

use std::sync::LazyLock;

use features::{FEATURES, Memory};
use net::{Forecast, Net};

use super::Strategy;
use super::math::{highest, values};
use crate::Rng;
use crate::rps::{Move, Round};

/// How fast the net learns during a game.
const RATE: f32 = 0.004;

static PRIOR: LazyLock<Net> =
    LazyLock::new(|| Net::parse(include_str!("prior.txt")).expect("the prior was fitted to these features"));

pub(super) struct Reader<const N: usize> {
    net: Net,
    memory: Memory<N>,
    /// What it made of the coming round.
    expected: Option<([[f32; FEATURES]; N], Forecast<N>)>,
}

impl<const N: usize> Reader<N> {
    pub(super) fn shipped() -> Self {
        Self::new(&PRIOR)
    }

    fn new(prior: &Net) -> Self {
        Self { net: prior.clone(), memory: Memory::new(), expected: None }
    }
}

impl<const N: usize> Strategy for Reader<N> {
    fn choose(&mut self, rng: &mut Rng) -> Move {
        let features = self.memory.features();
        let forecast = self.net.forecast(&features);
        let best = highest(&values(&forecast.chances), rng.index(N));
        self.expected = Some((features, forecast));
        Move::at(best)
    }

    fn observe(&mut self, round: Round) {
        let person = round.opponent.index();
        if let Some((features, forecast)) = self.expected.take() {
            let slopes = self.net.slopes(&forecast, person);
            self.net.ascend(&features, &forecast, &slopes, RATE);
        }
        self.memory.observe(person, round.own.index());
    }
}
