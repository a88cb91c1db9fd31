//! A teddy, and the rules of a turn as far as they concern it alone.

use super::{Offence, Outcome, Rules, time_cost};
use crate::Rng;
use crate::market::world::{Exchange, ExchangeId, Trade};

/// One seat of a game, as anyone may see it.
#[derive(Debug, Clone)]
pub struct Teddy {
    pub(super) wallet: Vec<u64>,
    pub(super) clock: u64,
    pub(super) exchange: ExchangeId,
    pub(super) last: Option<Outcome>,
    pub(super) offence: Option<Offence>,
}

impl Teddy {
    /// An amount for each good; all 0 once it is evicted.
    #[must_use]
    #[inline(always)]
    pub fn wallet(&self) -> &[u64] {
        &self.wallet
    }

    /// The time of its next turn, or of its eviction. Swiper's is that of the turn being played.
    #[must_use]
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Where it stands. Swiper, who is everywhere, is given as where he last came.
    #[must_use]
    #[inline(always)]
    pub fn exchange(&self) -> ExchangeId {
        self.exchange
    }

    /// What became of its last turn, if it has had one.
    #[must_use]
    pub fn last(&self) -> Option<Outcome> {
        self.last
    }

    /// Why it was evicted, if it was.
    #[must_use]
    pub fn offence(&self) -> Option<&Offence> {
        self.offence.as_ref()
    }

    #[inline(always)]
    pub(super) fn pass(&mut self) {
        (self.clock, self.last) = (self.clock + 1, Some(Outcome::Pass));
    }

    /// Judges an order for a trade of its exchange, which the supplies allow `room` times, and makes or refuses it.
    /// For an offence it returns [`Outcome::Evicted`], and leaves the eviction to the game.
    #[inline(always)]
    pub(super) fn submit(&mut self, trade: &Trade, times: u64, room: u64, rules: Rules) -> Outcome {
        let (time, outcome) = if times == 0 || times > trade.payable(&self.wallet) {
            (0, Outcome::Evicted)
        } else if times <= room && trade.fits(&self.wallet, times) {
            trade.apply(&mut self.wallet, times);
            if rules.has_travel() {
                self.exchange = trade.to();
            }
            (time_cost(times), Outcome::Trade)
        } else {
            (1, Outcome::Refused)
        };
        (self.clock, self.last) = (self.clock + time, Some(outcome));
        outcome
    }

    /// Plays up to `turns` turns in a row without scarcity, and returns how many it played. It is a function of its
    /// own so that the compiler knows that its arguments do not overlap, and can keep them in registers.
    #[inline(never)]
    pub(super) fn play_on(
        &mut self,
        exchanges: &[Exchange],
        rules: Rules,
        turns: u64,
        rng: &mut Rng,
        decide: impl for<'a> Fn(&'a [Trade], &[u64], &mut Rng) -> Option<(&'a Trade, u64)>,
    ) -> u64 {
        let mut played = 0;
        while played < turns && self.clock < rules.max_time() {
            played += 1;
            match decide(&exchanges[self.exchange.index()].trades, &self.wallet, rng) {
                Some((trade, times)) if self.submit(trade, times, u64::MAX, rules) == Outcome::Evicted => break,
                Some(_) => {}
                None => self.pass(),
            }
        }
        played
    }
}
