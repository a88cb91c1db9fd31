//! The referee. Batches, logged games, replays and outside programs all step this one.

mod event;
pub(super) mod log;
mod queue;
mod ranking;
pub(super) mod replay;
mod rules;
mod scarcity;
mod teddy;
mod theft;
mod view;

pub use self::event::{Action, Event, Offence, Order, Outcome};
use self::queue::Queue;
pub(crate) use self::ranking::SWIPER;
pub use self::ranking::{Ending, Eviction, Standing};
pub use self::rules::{MOST_TEDDIES, Rules, time_cost};
use self::scarcity::Stock;
pub use self::teddy::Teddy;
pub use self::view::View;
use super::world::{GoodId, Trade, World, worth};
use crate::{Error, Result, Rng};

/// A game under way, stepped from outside. Only the referee changes anything.
///
/// Each step takes an observer, which is told every [`Event`] with the game as it then stands; one that does
/// nothing costs nothing.
///
/// ```
/// use outwit::Rng;
/// use outwit::market::{Game, Rules, World};
///
/// let mut game = Game::new(&World::built_in("sicily")?, Rules::new(0, 3)?, 1, Rng::new(7))?;
/// while let Some(turn) = game.next_turn(&mut |_, _| {}) {
///     let buy_a_wrench = turn.view().order(0, 1);
///     turn.play(buy_a_wrench, &mut |_, event| println!("{event:?}"));
/// }
/// assert_eq!(game.teddies()[0].wallet()[..2], [988, 3]);
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game {
    world: World,
    rules: Rules,
    players: usize,
    /// The players by seat, then Swiper if he plays.
    teddies: Vec<Teddy>,
    stock: Stock,
    /// The players who still have a turn to play, but for the one `playing`.
    queue: Queue,
    playing: Option<usize>,
    time: u64,
    turns: u64,
    rng: Rng,
}

/// A teddy's turn, whose thefts are done. If it is dropped, [`Game::next_turn`] gives it again.
#[derive(Debug)]
pub struct Turn<'a> {
    game: &'a mut Game,
    seat: usize,
}

impl Game {
    /// A game for this many players, whose ties and thefts are drawn from `rng`.
    ///
    /// # Errors
    /// If there are not 1 to 20 players, or, under scarcity, their starting wallets exceed a supply.
    pub fn new(world: &World, rules: Rules, players: usize, mut rng: Rng) -> Result<Self> {
        if !(1..=MOST_TEDDIES).contains(&players) {
            return Err(Error::input(format!("a game seats 1 to {MOST_TEDDIES} teddies, not {players}")));
        }
        let seats = players + usize::from(rules.has_theft());
        let teddy =
            Teddy { wallet: world.wallet().to_vec(), clock: 0, exchange: world.start(), last: None, offence: None };
        let mut game = Self {
            world: world.clone(),
            rules,
            players,
            teddies: vec![teddy; seats],
            stock: Stock::new(world, rules, seats)?,
            queue: Queue::new(0, &mut rng),
            playing: None,
            time: 0,
            turns: 0,
            rng: rng.clone(),
        };
        game.restart(rng);
        Ok(game)
    }

    /// Makes this a new game, in the memory of the last.
    pub(crate) fn restart(&mut self, mut rng: Rng) {
        for teddy in &mut self.teddies {
            teddy.wallet.copy_from_slice(self.world.wallet());
            (teddy.clock, teddy.exchange, teddy.last, teddy.offence) = (0, self.world.start(), None, None);
        }
        if self.rules.has_scarcity() {
            self.stock.restart(&self.world, self.teddies.len());
        }
        self.queue = Queue::new(if self.rules.max_time() > 0 { self.players } else { 0 }, &mut rng);
        (self.playing, self.time, self.turns, self.rng) = (None, 0, 0, rng);
    }

    /// The world it is played in.
    #[must_use]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The rules in force.
    #[must_use]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The players by seat, then Swiper if he plays.
    #[must_use]
    pub fn teddies(&self) -> &[Teddy] {
        &self.teddies
    }

    /// Swiper's seat, if he plays.
    #[must_use]
    pub fn swiper(&self) -> Option<usize> {
        self.rules.has_theft().then_some(self.players)
    }

    /// The value of each good now.
    #[must_use]
    pub fn values(&self) -> &[u64] {
        self.stock.values()
    }

    /// What is left of a good; `None` if it has no supply, or scarcity is not in force.
    #[must_use]
    pub fn left(&self, good: GoodId) -> Option<u64> {
        self.stock.left(good)
    }

    /// What the wallet of a seat, which must exist, is worth now.
    #[must_use]
    pub fn worth(&self, seat: usize) -> u128 {
        worth(&self.teddies[seat].wallet, self.values())
    }

    /// The time at which the latest turn began.
    #[must_use]
    pub fn time(&self) -> u64 {
        self.time
    }

    /// How many turns have been played: trades, passes, refusals and evictions.
    #[must_use]
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The game as a seat, which must exist, sees it.
    #[must_use]
    #[inline(always)]
    pub fn view(&self, seat: usize) -> View<'_> {
        View::new(self, seat)
    }

    /// Begins the next turn, with its thefts; `None` once the game is over.
    #[inline(always)]
    pub fn next_turn(&mut self, observe: &mut impl FnMut(&Self, Event<'_>)) -> Option<Turn<'_>> {
        let seat = match self.playing {
            Some(seat) => seat,
            None if self.rules.has_theft() => self.draw_and_rob(observe)?,
            None => self.queue.pop()?,
        };
        Some(self.turn_of(seat))
    }

    /// Requires the seat to be out of the queue.
    #[inline(always)]
    fn turn_of(&mut self, seat: usize) -> Turn<'_> {
        (self.playing, self.time) = (Some(seat), self.teddies[seat].clock);
        Turn { game: self, seat }
    }

    /// Plays up to `turns` turns of one seat in a row, unobserved, and tells whether it has more to play.
    ///
    /// Below level 3 no teddy touches another, so if no strategy looks at its rivals either, the order of turns
    /// cannot change the result. Requires that, and that every seat is played in this way.
    /// `decide` sees the trades of the teddy's exchange and its wallet, and may order one of them.
    pub(crate) fn play_apart(
        &mut self,
        seat: usize,
        turns: u64,
        rng: &mut Rng,
        decide: impl for<'a> Fn(&'a [Trade], &[u64], &mut Rng) -> Option<(&'a Trade, u64)>,
    ) -> bool {
        debug_assert!(!self.rules.has_scarcity());
        self.turns += self.teddies[seat].play_on(self.world.exchanges(), self.rules, turns, rng, decide);
        if self.teddies[seat].last == Some(Outcome::Evicted) {
            self.evict(seat, &Offence::CannotPay, &[], &mut |_, _| {});
            return false;
        }
        self.teddies[seat].clock < self.rules.max_time()
    }

    #[inline(always)]
    fn act(&mut self, seat: usize, action: Action, observe: &mut impl FnMut(&Self, Event<'_>)) -> Outcome {
        self.turns += 1;
        let order = match action {
            Action::Pass => None,
            Action::Order(order) => Some(order),
            Action::Orders(orders) if orders.len() <= 1 => orders.first().copied(),
            Action::Orders(orders) => return self.evict(seat, &Offence::SeveralOrders, &orders, observe),
            Action::Forfeit(offence) => return self.evict(seat, &offence, &[], observe),
        };
        match order {
            Some(order) => self.order(seat, order, observe),
            None => self.pass(seat, observe),
        }
    }

    #[inline(always)]
    fn pass(&mut self, seat: usize, observe: &mut impl FnMut(&Self, Event<'_>)) -> Outcome {
        self.teddies[seat].pass();
        observe(self, Event::Pass { teddy: seat });
        Outcome::Pass
    }

    #[inline(always)]
    fn order(&mut self, seat: usize, order: Order, observe: &mut impl FnMut(&Self, Event<'_>)) -> Outcome {
        let Order { trade: id, times } = order;
        let teddy = &mut self.teddies[seat];
        let offered = self.world.exchange(teddy.exchange).trades.get(id.index);
        let Some(trade) = offered.filter(|_| id.exchange == teddy.exchange) else {
            return self.evict(seat, &Offence::TradeElsewhere, &[order], observe);
        };
        let outcome = teddy.submit(trade, times, self.stock.most_times(trade), self.rules);
        if outcome == Outcome::Evicted {
            let offence = if times == 0 { Offence::Nonsense } else { Offence::CannotPay };
            return self.evict(seat, &offence, &[order], observe);
        }
        let is_made = outcome == Outcome::Trade;
        observe(
            self,
            if is_made { Event::Trade { teddy: seat, order } } else { Event::Refused { teddy: seat, order } },
        );
        if self.rules.has_scarcity() {
            self.move_stock(order, is_made, observe);
        }
        outcome
    }

    #[inline(never)]
    fn move_stock(&mut self, order: Order, is_made: bool, observe: &mut impl FnMut(&Self, Event<'_>)) {
        for &(good, change) in self.world.trade(order.trade).changes() {
            if let Some(value) = self.stock.react(good, change, if is_made { order.times } else { 0 }) {
                observe(self, Event::Price { good, value });
            }
        }
    }

    #[cold]
    fn evict(
        &mut self,
        seat: usize,
        offence: &Offence,
        orders: &[Order],
        observe: &mut impl FnMut(&Self, Event<'_>),
    ) -> Outcome {
        let teddy = &mut self.teddies[seat];
        self.stock.take_back(&teddy.wallet);
        teddy.wallet.fill(0);
        (teddy.last, teddy.offence) = (Some(Outcome::Evicted), Some(offence.clone()));
        observe(self, Event::Evicted { teddy: seat, offence, orders });
        Outcome::Evicted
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
        self.game.view(self.seat)
    }

    /// Ends the turn with this action, which is made, refused or punished.
    #[inline(always)]
    pub fn play(self, action: Action, observe: &mut impl FnMut(&Game, Event<'_>)) -> Outcome {
        let Self { game, seat } = self;
        game.playing = None;
        let outcome = game.act(seat, action, observe);
        let clock = game.teddies[seat].clock;
        if outcome != Outcome::Evicted && clock < game.rules.max_time() {
            game.queue.push(seat, clock);
        }
        outcome
    }
}
