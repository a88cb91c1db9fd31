//! What is kept of a game in order to draw it.

use std::collections::BTreeMap;

use super::layout::Traffic;
use crate::Rng;
use crate::market::{Ending, Event, ExchangeId, Game, GoodId, Order, Outcome};

const MOST_FRAMES: usize = 4096;
/// Frames times teddies. It keeps the page of a full table small.
const MOST_STATES: usize = 40_000;
const MOST_MOVING_GOODS: usize = 256;

/// Watches a game for [`game`](super::game). However long the game, it keeps a few thousand evenly spaced turns.
///
/// ```
/// use outwit::market::{Batch, Options, ReadOptions, World};
/// use outwit::{Control, report};
///
/// let (control, mut options) = (Control::default(), Options::default());
/// options.players = vec!["greedy".parse()?, "random".parse()?];
/// let batch = Batch::new(&World::open(&["sicily"], &ReadOptions::default())?, &options, &control)?;
/// let mut chronicle = report::Chronicle::new(&batch.seating(0), options.seed);
/// let ending = batch.watch(0, &control, |game, event| Ok(chronicle.record(game, event)))?;
/// assert!(report::game(&chronicle, &ending).html().contains("Wealth"));
/// # Ok::<(), outwit::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Chronicle {
    pub(super) labels: Vec<String>,
    pub(super) seed: u64,
    /// The game before its first turn, once an event has come.
    pub(super) opening: Option<Game>,
    pub(super) roads: Traffic,
    /// One turn in this many is kept.
    pub(super) stride: u64,
    frames: Vec<Frame>,
    /// Those since the last turn.
    thefts: Vec<Theft>,
    /// Its wealth is brought up to date only when it is kept, since that is slow.
    now: Frame,
}

/// The state after a turn.
#[derive(Debug, Clone, Default)]
pub(super) struct Frame {
    pub(super) turn: u64,
    pub(super) time: u64,
    /// Who played, with what outcome and which order.
    pub(super) deed: Option<(usize, Outcome, Option<Order>)>,
    /// Those that came just before.
    pub(super) thefts: Vec<Theft>,
    /// Where each teddy is, unless it is evicted.
    pub(super) places: Vec<Option<ExchangeId>>,
    pub(super) wealth: Vec<f64>,
    /// The values that have moved since the start.
    pub(super) values: BTreeMap<GoodId, u64>,
}

#[derive(Debug, Clone)]
pub(super) struct Theft {
    pub(super) thief: usize,
    pub(super) victim: usize,
    pub(super) took: GoodId,
    pub(super) gave: GoodId,
}

impl Frame {
    /// Where the teddy who placed an order went from and to.
    pub(super) fn road(&self) -> Option<(ExchangeId, ExchangeId)> {
        let (seat, _, order) = self.deed?;
        Some((order?.trade.exchange, self.places[seat]?))
    }
}

impl Chronicle {
    /// Starts before a game, given the label of each player's seat and the seed to show.
    #[must_use]
    pub fn new(labels: &[impl AsRef<str>], seed: u64) -> Self {
        let labels = labels.iter().map(|label| label.as_ref().to_owned()).collect();
        Self {
            labels,
            seed,
            opening: None,
            roads: BTreeMap::new(),
            stride: 1,
            frames: Vec::new(),
            thefts: Vec::new(),
            now: Frame::default(),
        }
    }

    /// Notes an event. Requires that it is given every event of one game, in order.
    pub fn record(&mut self, game: &Game, event: Event<'_>) {
        self.begin(game);
        let deed = match event {
            Event::Trade { teddy, order } => {
                *self.roads.entry((order.trade.exchange, game.teddies()[teddy].exchange())).or_default() += 1;
                (teddy, Outcome::Trade, Some(order))
            }
            Event::Refused { teddy, order } => (teddy, Outcome::Refused, Some(order)),
            Event::Pass { teddy } => (teddy, Outcome::Pass, None),
            Event::Evicted { teddy, .. } => (teddy, Outcome::Evicted, None),
            Event::Price { good, value } => {
                if self.now.values.len() < MOST_MOVING_GOODS || self.now.values.contains_key(&good) {
                    self.now.values.insert(good, value);
                }
                return self.follow(game);
            }
            Event::Theft { thief, victim, took, gave } => return self.thefts.push(Theft { thief, victim, took, gave }),
        };
        (self.now.turn, self.now.time, self.now.deed) = (self.now.turn + 1, game.time(), Some(deed));
        self.now.thefts = std::mem::take(&mut self.thefts);
        self.follow(game);
    }

    /// Notes how the game stood before its first turn, unless that is done.
    pub(crate) fn begin(&mut self, game: &Game) {
        if self.frames.is_empty() {
            let players = game.swiper().unwrap_or(game.teddies().len());
            let opening = Game::new(game.world(), game.rules(), players, Rng::new(0)).unwrap_or_else(|_| game.clone());
            self.follow(&opening);
            self.opening = Some(opening);
        }
    }

    fn follow(&mut self, game: &Game) {
        self.now.places.clear();
        self.now.places.extend(game.teddies().iter().map(|teddy| teddy.offence().is_none().then(|| teddy.exchange())));
        if !self.now.turn.is_multiple_of(self.stride) {
            return;
        }
        self.now.wealth = (0..game.teddies().len()).map(|seat| game.worth(seat) as f64).collect();
        // Values move after the trade, and belong to its frame.
        self.frames.pop_if(|last| last.turn == self.now.turn);
        self.frames.push(self.now.clone());
        if self.frames.len() > MOST_FRAMES.min(MOST_STATES / game.teddies().len()) {
            self.stride *= 2;
            self.frames.retain(|frame| frame.turn.is_multiple_of(self.stride));
        }
    }

    /// The frames kept, and that of the last turn.
    pub(super) fn frames(&self, ending: &Ending) -> Vec<Frame> {
        let value = |seat| ending.ranking.iter().find(|row| row.teddy == seat).map_or(0.0, |row| row.value as f64);
        let last = Frame { wealth: (0..self.now.places.len()).map(value).collect(), ..self.now.clone() };
        self.frames.iter().filter(|frame| frame.turn < self.now.turn).cloned().chain([last]).collect()
    }

    pub(super) fn label(&self, seat: usize) -> &str {
        self.labels.get(seat).map_or("Swiper", String::as_str)
    }

    /// Each teddy has its own colour while there are enough; then each label has.
    pub(super) fn colour(&self, seat: usize) -> usize {
        if self.has_own_colours() {
            return seat;
        }
        let first = |seat| (0..seat).find(|&other| self.label(other) == self.label(seat)).unwrap_or(seat);
        (0..first(seat)).filter(|&other| first(other) == other).count()
    }

    pub(super) fn has_own_colours(&self) -> bool {
        self.now.places.len() <= super::chart::COLOURS
    }
}
