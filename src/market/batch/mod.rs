//! Games by number: game `i` of a batch depends on its seed and on `i` alone.

mod spread;
mod table;
mod totals;

use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use self::table::Table;
pub use self::totals::{EvictionCount, Simulation, StrategyResult, Totals};
use super::game::log::Log;
use super::game::{Ending, Event, Game, MOST_TEDDIES, Rules, SWIPER};
use super::strategy::{Player, Preparation, Strategy};
use super::world::World;
use crate::arena::batch;
use crate::{BotLimits, Control, Error, Result, Rng};

/// Who plays, and under which rules.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The level and the length of each game.
    pub rules: Rules,
    /// The seed of every draw.
    pub seed: u64,
    /// Dealt to the seats in turn; if there are more of them than seats, each game draws who sits. With none,
    /// the level's own line-up is dealt.
    pub players: Vec<Player>,
    /// How many seats. By default one for each player, up to 20, or 2 if none is named.
    pub teddies: Option<usize>,
    /// How long an outside program may take over an answer; 2 s by default.
    pub move_time: Option<Duration>,
    /// How long it may take over its first answer; 10 s by default.
    pub start_time: Option<Duration>,
}

/// An endless series of games, each known by its number. Any of them can be played alone, and any range in
/// parallel, with the same result on every machine.
///
/// ```
/// use outwit::Control;
/// use outwit::market::{Batch, Options, World};
///
/// let control = Control::default();
/// let batch = Batch::new(&World::built_in("sicily")?, &Options::default(), &control)?;
/// let mut totals = batch.run(0..6, &control)?;
/// totals.merge(&batch.run(6..10, &control)?)?;
/// assert_eq!(totals.summary(), batch.simulate(10, &control)?);
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Batch {
    /// A game that nobody has played yet.
    opening: Game,
    seed: u64,
    seats: usize,
    /// At least one for each seat.
    entrants: Vec<Player>,
    preparation: Preparation,
}

/// What is drawn for one game before it begins.
struct Deal {
    /// The entrant in each seat.
    seating: Vec<usize>,
    /// The source of each seat's own stream, and then the referee's.
    rng: Rng,
}

impl Batch {
    /// Checks the options, and does the work that the strategies need once for all games.
    ///
    /// # Errors
    /// If there are not 1 to 20 seats, the starting wallets exceed a supply, a player is labelled `swiper`, or
    /// the caller cancels.
    pub fn new(world: &World, options: &Options, control: &Control) -> Result<Self> {
        let Options { rules, seed, ref players, teddies, move_time, start_time } = *options;
        let seats = teddies.unwrap_or(if players.is_empty() { 2 } else { players.len().min(MOST_TEDDIES) });
        let opening = Game::new(world, rules, seats, Rng::new(seed))?;
        if players.iter().any(|player| player.label() == SWIPER) {
            return Err(Error::input(format!("the label \"{SWIPER}\" is Swiper's own: choose another")));
        }
        let dealt = if players.is_empty() { Player::defaults(rules)? } else { players.clone() };
        let entrants: Vec<Player> = dealt.iter().cycle().take(seats.max(players.len())).cloned().collect();
        let usual = BotLimits::default();
        let limits = BotLimits {
            move_time: move_time.unwrap_or(usual.move_time),
            start_time: start_time.unwrap_or(usual.start_time),
        };
        let preparation = Preparation::new(&opening, &entrants, limits, control)?;
        Ok(Self { opening, seed, seats, entrants, preparation })
    }

    fn deal(&self, game: u64) -> Deal {
        let mut rng = Rng::stream(self.seed, game);
        let mut seating: Vec<usize> = (0..self.entrants.len()).collect();
        if seating.len() > self.seats {
            rng.shuffle(&mut seating);
            seating.truncate(self.seats);
        }
        Deal { seating, rng }
    }

    /// The seed of every draw.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The games of another seed, with the strategies' preparation kept.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The label of the player in each seat of a game.
    #[must_use]
    pub fn seating(&self, game: u64) -> Vec<&str> {
        self.labels(&self.deal(game).seating)
    }

    /// Whether one of the players, under any label, plays the built-in strategy of this name.
    #[must_use]
    pub fn has_strategy(&self, name: &str) -> bool {
        self.entrants.iter().any(|player| player.plays(name))
    }

    fn labels(&self, seating: &[usize]) -> Vec<&str> {
        seating.iter().map(|&entrant| self.entrants[entrant].label()).collect()
    }

    /// A game to step from outside, with the strategy and the stream of each seat. Calling
    /// [`Strategy::start`] on each, and then [`Strategy::decide`] on its turns, gives the game that
    /// [`Self::play`] gives.
    ///
    /// # Errors
    /// If an outside program cannot be started.
    pub fn set_up(&self, game: u64) -> Result<(Game, Vec<Seat>)> {
        let Deal { seating, mut rng } = self.deal(game);
        let seat = |&entrant: &usize| {
            Ok(Seat { strategy: self.entrants[entrant].strategy(&self.preparation)?, rng: Rng::new(rng.bits()) })
        };
        let seats = seating.iter().map(seat).collect::<Result<_>>()?;
        let mut game = self.opening.clone();
        game.reset_to(&self.opening, rng);
        Ok((game, seats))
    }

    /// Plays one game.
    ///
    /// # Errors
    /// If an outside program cannot be started, or the caller cancels.
    pub fn play(&self, game: u64, control: &Control) -> Result<Ending> {
        self.watch(game, control, |_, _| Ok(()))
    }

    /// Plays one game, and tells `observe` each event with the game as it then stands.
    ///
    /// # Errors
    /// As [`Self::play`], and the first error of `observe`, which ends the game.
    pub fn watch(
        &self,
        game: u64,
        control: &Control,
        mut observe: impl FnMut(&Game, Event<'_>) -> Result<()>,
    ) -> Result<Ending> {
        let watched = RefCell::new(Ok(()));
        let mut observe = |game: &Game, event: Event<'_>| {
            if watched.borrow().is_ok() {
                *watched.borrow_mut() = observe(game, event);
            }
        };
        let mut table = Table::new(self)?;
        let seating = table.play(game, &mut observe, || watched.borrow().clone().and(control.check()))?;
        watched.into_inner().map(|()| table.game().ending(&self.labels(&seating)))
    }

    /// Creates the log of a game, with its `start` event, to be fed from [`Self::watch`].
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn log(&self, game: u64, path: impl AsRef<Path>) -> Result<Log> {
        Log::create(path.as_ref(), self.opening.world(), self.opening.rules(), &self.seating(game), (self.seed, game))
    }

    /// Plays a range of games on the control's threads, in memory that does not grow with their number.
    ///
    /// # Errors
    /// If an outside program cannot be started, or the caller cancels.
    pub fn run(&self, games: Range<u64>, control: &Control) -> Result<Totals> {
        self.run_telling(games, control, &|_, _| {})
    }

    /// [`Self::run`], which also shows `tell` each game as it ended, with its number, in no set order.
    pub(crate) fn run_telling(
        &self,
        games: Range<u64>,
        control: &Control,
        tell: &(dyn Fn(u64, &Game) + Sync),
    ) -> Result<Totals> {
        let swiper = self.opening.swiper().map(|_| SWIPER);
        let (empty, row_of) = Totals::new(self.seed, self.entrants.iter().map(Player::label).chain(swiper));
        let shares = batch::share(games, control, |share| {
            let (mut table, mut totals) = (Table::new(self)?, empty.clone());
            for number in share {
                let mut rows = table.play(number, &mut |_, _| {}, || control.check())?;
                self.report_faults(table.game(), &rows, control);
                rows.extend(swiper.map(|_| self.entrants.len()));
                for entrant in &mut rows {
                    *entrant = row_of[*entrant];
                }
                totals.add(number, table.game(), &rows);
                tell(number, table.game());
            }
            Ok(totals)
        })?;
        shares.iter().try_fold(empty, |mut totals, share| totals.merge(share).map(|()| totals))
    }

    /// Tells of the players that a fault, such as a late answer, has put out of this game.
    fn report_faults(&self, game: &Game, seating: &[usize], control: &Control) {
        for (teddy, &entrant) in game.teddies().iter().zip(seating) {
            if let Some((offence, detail)) = teddy.offence().and_then(|offence| Some((offence, offence.detail()?))) {
                control.report_fault(self.entrants[entrant].label(), format_args!("{offence}: {detail}"));
            }
        }
    }

    /// Plays games 0 to `games` − 1, and sums them up.
    ///
    /// # Errors
    /// As [`Self::run`], and if `games` is 0.
    pub fn simulate(&self, games: u64, control: &Control) -> Result<Simulation> {
        self.simulate_from(0, games, control)
    }

    /// [`Self::simulate`], beginning with the game of number `first`.
    ///
    /// # Errors
    /// As [`Self::simulate`], and if the last game's number would pass 2^64 − 2.
    pub fn simulate_from(&self, first: u64, games: u64, control: &Control) -> Result<Simulation> {
        let end =
            first.checked_add(games).ok_or_else(|| Error::input("too many games: their numbers end at 2^64 − 2"))?;
        if games == 0 {
            return Err(Error::input("a simulation needs at least 1 game"));
        }
        Ok(self.run(first..end, control)?.summary())
    }
}

/// A strategy with its own stream of random numbers, from [`Batch::set_up`].
#[non_exhaustive]
pub struct Seat {
    /// Who plays.
    pub strategy: Box<dyn Strategy>,
    /// What it draws from.
    pub rng: Rng,
}
