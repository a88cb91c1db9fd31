//! Who won.

use serde::Serialize;

use super::Game;
use crate::market::Amounts;
use crate::market::world::held;

/// What Swiper is called where players go by their strategy.
pub(crate) const SWIPER: &str = "swiper";

/// How a game ended. In JSON it is the `end` event of a log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename = "end")]
#[non_exhaustive]
pub struct Ending {
    /// How many turns were played.
    pub turns: u64,
    /// The teddies still in the game, Swiper too, best first and then by seat.
    pub ranking: Vec<Standing>,
    /// The teddies that were evicted, by seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evicted: Vec<Eviction>,
}

/// One teddy's place at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its seat.
    pub teddy: usize,
    /// From 1; equal values share a rank.
    pub rank: usize,
    /// Its player's label, or `swiper`.
    pub strategy: String,
    /// What its wallet is worth at the values in force at the end.
    pub value: u128,
    /// What it holds.
    pub wallet: Amounts,
}

/// A teddy that did not finish.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Eviction {
    /// Its seat.
    pub teddy: usize,
    /// Its player's label.
    pub strategy: String,
    /// When it was evicted.
    pub time: u64,
    /// Why.
    pub reason: String,
    /// What happened, where that is known: what a bot sent, or how it exited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Game {
    /// The ranking as it stands. `labels` names the players by seat; one that is missing is left empty.
    #[must_use]
    pub fn ending(&self, labels: &[impl AsRef<str>]) -> Ending {
        let mut ending = Ending { turns: self.turns, ranking: Vec::new(), evicted: Vec::new() };
        for (teddy, state) in self.teddies().iter().enumerate() {
            let label = if teddy == self.players { SWIPER } else { labels.get(teddy).map_or("", AsRef::as_ref) };
            let strategy = label.to_owned();
            if let Some(offence) = &state.offence {
                let (reason, detail) = (offence.to_string(), offence.detail().map(str::to_owned));
                ending.evicted.push(Eviction { teddy, strategy, time: state.clock, reason, detail });
            } else {
                let wallet = Amounts::of(&self.world, held(&state.wallet));
                ending.ranking.push(Standing { teddy, rank: 0, strategy, value: self.worth(teddy), wallet });
            }
        }
        ending.ranking.sort_by_key(|standing| std::cmp::Reverse(standing.value));
        let mut rank = 1;
        for equals in ending.ranking.chunk_by_mut(|a, b| a.value == b.value) {
            for standing in &mut *equals {
                standing.rank = rank;
            }
            rank += equals.len();
        }
        ending
    }
}
