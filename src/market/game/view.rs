//! What a strategy sees.

use super::{Action, Game, Order, Rules, Teddy};
use crate::input::counts::grouped;
use crate::market::world::{ExchangeId, GoodId, Trade, TradeId, World};
use crate::{Error, Result, Rng};

/// A game as one seat sees it: everything but the random draws to come, and read-only.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    seat: usize,
    me: &'a Teddy,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn new(game: &'a Game, seat: usize, me: &'a Teddy) -> Self {
        Self { game, seat, me }
    }

    /// The world it is played in.
    #[must_use]
    pub fn world(&self) -> &'a World {
        self.game.world()
    }

    /// The rules in force.
    #[must_use]
    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    /// The number of this seat.
    #[must_use]
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The teddy in this seat: its wallet, clock and exchange.
    #[must_use]
    #[inline(always)]
    pub fn me(&self) -> &'a Teddy {
        self.me
    }

    /// The other seats that are still in the game, Swiper last.
    pub fn rivals(&self) -> impl Iterator<Item = (usize, &'a Teddy)> + use<'a> {
        let own = self.seat;
        self.game.teddies().iter().enumerate().filter(move |(seat, teddy)| *seat != own && teddy.offence().is_none())
    }

    /// How many seats are players'; Swiper's comes after them.
    pub(in crate::market) fn players(&self) -> usize {
        self.game.players
    }

    /// A game that stands as this one does, but whose draws come from `rng`: nothing is learnt of the referee's.
    pub(in crate::market) fn imagined(&self, rng: &mut Rng) -> Game {
        let mut game = self.game.clone();
        self.imagine_in(&mut game, rng);
        game
    }

    /// This game as it stood before its first turn, with draws from `rng`.
    pub(in crate::market) fn opening(&self, rng: &mut Rng) -> Game {
        Game::new(self.world(), self.rules(), self.players(), Rng::new(rng.bits())).expect("this game began so")
    }

    /// [`Self::imagined`], in the memory of an earlier one.
    pub(in crate::market) fn imagine_in(&self, game: &mut Game, rng: &mut Rng) {
        game.reset_to(self.game, Rng::new(rng.bits()));
    }

    /// The value of each good now.
    #[must_use]
    pub fn values(&self) -> &'a [u64] {
        self.game.values()
    }

    /// What is left of a good; `None` if it has no supply, or scarcity is not in force.
    #[must_use]
    pub fn left(&self, good: GoodId) -> Option<u64> {
        self.game.left(good)
    }

    /// Whether any good has a supply in force.
    pub(in crate::market) fn has_supplies(&self) -> bool {
        self.game.stock.has_supplies()
    }

    /// The trades of the teddy's exchange.
    #[must_use]
    #[inline(always)]
    pub fn trades(&self) -> &'a [Trade] {
        &self.game.world.exchange(self.me.exchange).trades
    }

    /// Where a trade of the teddy's exchange would leave it, at this level.
    #[must_use]
    pub fn destination(&self, trade: &Trade) -> ExchangeId {
        if self.rules().has_travel() { trade.to() } else { self.me.exchange }
    }

    /// The largest order of a trade of this world that the referee would accept now; 0 if there is none.
    #[must_use]
    #[inline(always)]
    pub fn most_times(&self, trade: &Trade) -> u64 {
        self.game.stock.most_times(trade, &self.me.wallet)
    }

    /// The goods that the teddy holds or is offered, in the world's order.
    #[must_use]
    pub fn goods_at_hand(&self) -> Vec<GoodId> {
        let mut is_at_hand: Vec<bool> = self.me.wallet.iter().map(|&held| held > 0).collect();
        for (good, _) in self.trades().iter().flat_map(|trade| trade.give().iter().chain(trade.get())) {
            is_at_hand[good.index()] = true;
        }
        self.world().good_ids().filter(|good| is_at_hand[good.index()]).collect()
    }

    /// As [`Self::order`], for a person, whose slip should not be an offence.
    ///
    /// # Errors
    /// If the referee would evict the teddy for this order.
    pub fn payable_order(&self, index: usize, times: u64) -> Result<Action> {
        let trade = self.trades().get(index).ok_or_else(|| Error::input(format!("there is no trade {index} here")))?;
        let cause = match trade.payable(&self.me.wallet) {
            0 => format!("you cannot pay for trade {index}"),
            payable if payable < times => format!("you can pay for trade {index} at most ×{}", grouped(payable)),
            _ if times == 0 => "a trade is made at least once".to_owned(),
            _ => return Ok(self.order(index, times)),
        };
        Err(Error::input(cause))
    }

    /// The action that orders the trade with this index at the teddy's exchange.
    #[must_use]
    #[inline(always)]
    pub fn order(&self, index: usize, times: u64) -> Action {
        Action::Order(Order { trade: TradeId { exchange: self.me.exchange, index }, times })
    }
}
