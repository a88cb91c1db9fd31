//! The referee. Batches, logged games, replays and outside programs all step this one.

mod event;
mod group;
mod ladder;
pub(super) mod log;
mod queue;
mod ranking;
pub(super) mod replay;
mod rules;
mod scarcity;
mod teddy;
mod theft;
mod turn;
mod view;

pub use self::event::{Action, Event, Offence, Order, Outcome};
use self::group::Group;
use self::ladder::Ladder;
use self::queue::Queue;
pub(crate) use self::ranking::SWIPER;
pub use self::ranking::{Ending, Eviction, Standing};
pub(super) use self::rules::make_order;
pub use self::rules::{MOST_TEDDIES, Rules, time_cost};
use self::scarcity::Stock;
use self::teddy::Teddies;
pub use self::teddy::Teddy;
pub use self::turn::Turn;
pub use self::view::View;
use super::world::{GoodId, World, worth};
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
    teddies: Teddies,
    stock: Stock,
    /// The goods in order of value, and the players at each exchange. Kept only under the rule of theft.
    ladder: Ladder,
    present: Box<[Group]>,
    /// The players who still have a turn to play, but for the one `playing`.
    queue: Queue,
    playing: Option<usize>,
    time: u64,
    turns: u64,
    rng: Rng,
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
        let stock = Stock::new(world, rules, seats)?;
        let ladder = Ladder::new(stock.values());
        let mut teddies = Teddies::new(seats, world.goods().len());
        for teddy in teddies.all_mut() {
            teddy.wallet.copy_from_slice(world.wallet());
            teddy.rungs = ladder.rungs_of(&teddy.wallet);
            teddy.exchange = world.start();
        }
        let mut present: Box<[Group]> = world.exchange_ids().map(|_| Group::default()).collect();
        present[world.start().index()] = (0..players).fold(Group::default(), Group::with);
        let queue = Queue::new(0, 0, &mut rng);
        let mut game = Self {
            world: world.clone(),
            rules,
            players,
            teddies,
            stock,
            ladder,
            present,
            queue,
            playing: None,
            time: 0,
            turns: 0,
            rng: rng.clone(),
        };
        game.draw_from(rng);
        Ok(game)
    }

    /// Makes this game stand as another of the same world, rules and seats does, in the memory that it has. Nothing
    /// is taken of the other's draws: ties and thefts are drawn from `rng`.
    pub(crate) fn reset_to(&mut self, other: &Self, rng: Rng) {
        for teddy in self.teddies.all() {
            self.present[teddy.exchange.index()] = Group::default();
        }
        for (own, teddy) in self.teddies.all_mut().iter_mut().zip(other.teddies.all()) {
            own.copy_from(teddy);
            self.present[teddy.exchange.index()] = other.present[teddy.exchange.index()];
        }
        if self.rules.has_scarcity() {
            self.stock.copy_from(&other.stock);
            self.ladder.copy_from(&other.ladder);
        }
        self.playing = other.playing;
        self.time = other.time;
        self.turns = other.turns;
        self.draw_from(rng);
    }

    /// Queues the players in an order drawn from `rng`, which is then kept for the thefts.
    fn draw_from(&mut self, mut rng: Rng) {
        self.queue = Queue::new(self.players, self.time, &mut rng);
        self.rng = rng;
        self.requeue_all();
    }

    /// Among equal clocks, lets the players with the lowest key play first.
    pub(crate) fn break_ties_by<K: Ord>(&mut self, key: impl Fn(usize) -> K) {
        self.queue = self.queue.sorted_by(self.players, key);
        self.requeue_all();
    }

    fn requeue_all(&mut self) {
        for seat in 0..self.players {
            if self.playing != Some(seat) && self.teddies[seat].offence.is_none() {
                self.requeue(seat);
            }
        }
    }

    /// Takes every other player out of the queue, to see what this one would do by itself.
    pub(crate) fn leave_alone(&mut self, seat: usize) {
        self.playing = None;
        self.queue = Queue::new(self.players, self.time, &mut self.rng);
        self.requeue(seat);
    }

    #[inline(always)]
    fn requeue(&mut self, seat: usize) {
        let clock = self.teddies[seat].clock;
        if clock < self.rules.max_time() {
            self.queue.push(seat, clock);
        }
    }

    /// The world it is played in.
    #[must_use]
    #[inline]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The rules in force.
    #[must_use]
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The players by seat, then Swiper if he plays.
    #[must_use]
    pub fn teddies(&self) -> &[Teddy] {
        self.teddies.all()
    }

    /// Swiper's seat, if he plays.
    #[must_use]
    pub fn swiper(&self) -> Option<usize> {
        self.rules.has_theft().then_some(self.players)
    }

    /// The value of each good now.
    #[must_use]
    #[inline]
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
        worth(&self.teddies()[seat].wallet, self.values())
    }

    /// The time at which the latest turn began.
    #[must_use]
    #[inline]
    pub fn time(&self) -> u64 {
        self.time
    }

    /// How many turns have been played: trades, passes, refusals and evictions.
    #[must_use]
    #[inline]
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The game as a seat, which must exist, sees it.
    #[must_use]
    #[inline(always)]
    pub fn view(&self, seat: usize) -> View<'_> {
        View::new(self, seat, &self.teddies()[seat])
    }

    /// Begins the next turn, with its thefts; `None` once the game is over.
    #[inline(always)]
    pub fn next_turn(&mut self, observe: &mut impl FnMut(&Self, Event<'_>)) -> Option<Turn<'_>> {
        match self.playing {
            Some(seat) => Some(Turn::new(self, seat, self.rules)),
            None => self.begin_turn(self.rules, observe),
        }
    }

    /// Requires that no turn is under way, and the game's own rules. What the compiler knows of them, it can leave
    /// out of the turn.
    #[inline(always)]
    pub(super) fn begin_turn(&mut self, rules: Rules, observe: &mut impl FnMut(&Self, Event<'_>)) -> Option<Turn<'_>> {
        debug_assert!(self.playing.is_none());
        let (next, time) = self.queue.top()?;
        self.time = time;
        if rules.has_theft() {
            let seat = self.draw_and_rob(next, observe);
            return Some(self.turn_of(seat, rules));
        }
        self.queue.pop(time);
        self.playing = Some(next);
        Some(Turn::new(self, next, rules))
    }

    /// Requires a seat whose clock is the game's time.
    #[inline(always)]
    fn turn_of(&mut self, seat: usize, rules: Rules) -> Turn<'_> {
        self.queue.remove(seat, self.time);
        self.playing = Some(seat);
        Turn::new(self, seat, rules)
    }
}
