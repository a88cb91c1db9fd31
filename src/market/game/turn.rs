//! A turn: a pass, or an order that is made, refused or punished.

use super::ladder::Rungs;
use super::{Action, Event, Game, Offence, Order, Outcome, Rules, View, make_order};
use crate::market::world::TradeId;

/// A teddy's turn, whose thefts are done. If it is dropped, [`Game::next_turn`] gives it again.
#[derive(Debug)]
pub struct Turn<'a> {
    game: &'a mut Game,
    seat: usize,
    rules: Rules,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub(super) fn new(game: &'a mut Game, seat: usize, rules: Rules) -> Self {
        Self { game, seat, rules }
    }
}

impl Turn<'_> {
    /// The seat whose turn it is.
    #[must_use]
    #[inline(always)]
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// What that seat sees.
    #[must_use]
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View::new(self.game, self.seat, &self.game.teddies[self.seat])
    }

    /// Ends the turn with this action, which is made, refused or punished.
    #[inline(always)]
    pub fn play(self, action: Action, observe: &mut impl FnMut(&Game, Event<'_>)) -> Outcome {
        let order = match action {
            Action::Pass => None,
            Action::Order(order) => Some(order),
            Action::Orders(orders) if orders.len() <= 1 => orders.first().copied(),
            Action::Orders(orders) => return self.evict(&Offence::SeveralOrders, &orders, observe),
            Action::Forfeit(offence) => return self.evict(&offence, &[], observe),
        };
        let Some(order) = order else { return self.pass(observe) };
        let view = self.view();
        let offered = view.trades().get(order.trade.index).filter(|_| order.trade.exchange == view.me().exchange);
        let offence = match offered {
            None => Offence::TradeElsewhere,
            Some(_) if order.times == 0 => Offence::Nonsense,
            Some(trade) if order.times > trade.payable(view.me().wallet()) => Offence::CannotPay,
            Some(_) => return self.order(order.trade.index, |_| order.times, observe),
        };
        self.evict(&offence, &[order], observe)
    }

    #[inline(always)]
    pub(in crate::market) fn pass(mut self, observe: &mut impl FnMut(&Game, Event<'_>)) -> Outcome {
        self.game.teddies[self.seat].clock = self.game.time + 1;
        self.close(Outcome::Pass);
        observe(self.game, Event::Pass { teddy: self.seat });
        Outcome::Pass
    }

    /// Orders a trade of the teddy's exchange. `size` is told the largest order that would be accepted, and must
    /// give a number of times, from 1, that the teddy can pay for.
    #[inline(always)]
    pub(in crate::market) fn order(
        mut self,
        index: usize,
        size: impl FnOnce(u64) -> u64,
        observe: &mut impl FnMut(&Game, Event<'_>),
    ) -> Outcome {
        let (seat, rules) = (self.seat, self.rules);
        let Game { world, teddies, stock, ladder, present, time, .. } = &mut *self.game;
        let teddy = &mut teddies[seat];
        let id = TradeId { exchange: teddy.exchange, index };
        let trade = world.trade(id);
        let is_limited = rules.has_scarcity() && stock.has_supplies();
        let most = if is_limited { stock.most_times(trade, &teddy.wallet) } else { trade.most_times(&teddy.wallet) };
        let order = Order { trade: id, times: size(most) };
        debug_assert!((1..=trade.payable(&teddy.wallet)).contains(&order.times));
        let (outcome, event) = if order.times > most {
            teddy.clock = *time + 1;
            (Outcome::Refused, Event::Refused { teddy: seat, order })
        } else {
            let to = make_order(trade, order.times, &mut teddy.wallet, &mut teddy.clock);
            if rules.has_theft() {
                let from = teddy.exchange.index();
                present[from] = present[from].without(seat);
                present[to.index()] = present[to.index()].with(seat);
                teddy.rungs = ladder.after(trade, teddy);
            }
            if rules.has_travel() {
                teddy.exchange = to;
            }
            if is_limited {
                stock.hand_out(trade, order.times);
            }
            (Outcome::Trade, Event::Trade { teddy: seat, order })
        };
        self.close(outcome);
        observe(self.game, event);
        if is_limited {
            self.game.move_values(order.trade, if outcome == Outcome::Trade { order.times } else { 0 }, observe);
        }
        outcome
    }

    #[cold]
    fn evict(mut self, offence: &Offence, orders: &[Order], observe: &mut impl FnMut(&Game, Event<'_>)) -> Outcome {
        let teddy = &mut self.game.teddies[self.seat];
        self.game.stock.take_back(&teddy.wallet);
        teddy.wallet.fill(0);
        teddy.rungs = Rungs::default();
        teddy.offence = Some(offence.clone().into());
        self.close(Outcome::Evicted);
        observe(self.game, Event::Evicted { teddy: self.seat, offence, orders });
        Outcome::Evicted
    }

    #[inline(always)]
    fn close(&mut self, outcome: Outcome) {
        self.game.playing = None;
        self.game.turns += 1;
        self.game.teddies[self.seat].last = Some(outcome);
        if outcome != Outcome::Evicted {
            self.game.requeue(self.seat);
        }
    }
}

impl Game {
    /// Moves the values of the goods that an order names, by what was left before it was `made` this many times.
    #[inline(always)]
    fn move_values(&mut self, id: TradeId, made: u64, observe: &mut impl FnMut(&Self, Event<'_>)) {
        for &(good, change) in self.world.trade(id).changes() {
            let Some(value) = self.stock.reprice(good, change, made) else { continue };
            if self.rules.has_theft() && self.ladder.is_crowded(good, self.stock.values()) {
                self.ladder.reorder(good, self.stock.values(), self.teddies.all_mut());
            }
            observe(self, Event::Price { good, value });
        }
    }
}
