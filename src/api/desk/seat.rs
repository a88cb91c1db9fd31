//! `page.market.sit`: a game in which a person has seat 0. The request holds all their moves so far.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::kept_for;
use super::market::Watched;
use crate::api::Reply;
use crate::api::call::Call;
use crate::api::market::games::Seats;
use crate::api::market::worlds::Reading;
use crate::input::counts::grouped;
use crate::market::{Action, Batch, Event, Game, GoodId, Player, Seat, Strategy, Trade, TradeId, View};
use crate::report::{self, Chronicle};
use crate::{Control, Error, Result, Rng};

const PERSON: usize = 0;

/// Of the events since the person's last move, so many of the latest are told.
const MOST_NEWS: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "expected a trade and its times, or a time to pass")]
enum Move {
    Order { trade: usize, times: u64 },
    Pass { pass: u64 },
}

#[derive(Deserialize)]
pub(super) struct Moves {
    moves: Vec<Move>,
}

/// The game, by all its arguments but the moves.
#[derive(Default)]
pub(super) struct Kept(Option<(String, Sitting)>);

/// Holds the person's seat, and is never asked.
struct Vacant;

impl Strategy for Vacant {
    fn decide(&mut self, _: View<'_>, _: &mut Rng) -> Action {
        Action::Pass
    }
}

struct Sitting {
    game: Game,
    seats: Vec<Seat>,
    played: Vec<Move>,
    is_over: bool,
    record: Record,
    warnings: Vec<String>,
}

/// What is kept of the events.
struct Record {
    labels: Vec<String>,
    chronicle: Chronicle,
    news: VecDeque<(u64, String)>,
    /// How many events are no longer among the news.
    untold: u64,
}

impl Record {
    fn note(&mut self, game: &Game, event: Event<'_>) {
        self.chronicle.record(game, event);
        if matches!(event, Event::Pass { .. }) {
            return;
        }
        if self.news.len() == MOST_NEWS {
            self.news.pop_front();
            self.untold += 1;
        }
        self.news.push_back((game.time(), report::story(game, event, &self.labels)));
    }
}

#[derive(Serialize)]
struct Seated<'a> {
    #[serde(flatten)]
    watched: Watched,
    news: &'a VecDeque<(u64, String)>,
    untold: u64,
    /// None once the game is over.
    turn: Option<Position>,
}

impl Kept {
    pub(super) fn sit(&mut self, call: &Call<'_>, (reading, seats, moves): (Reading, Seats, Moves)) -> Result<Reply> {
        let reply = self.play(call, &reading, &seats, &moves.moves);
        if reply.is_err() {
            // The game may have stopped in the middle of a move.
            self.0 = None;
        }
        reply
    }

    fn play(&mut self, call: &Call<'_>, reading: &Reading, seats: &Seats, moves: &[Move]) -> Result<Reply> {
        self.0.take_if(|(_, sitting)| !moves.starts_with(&sitting.played));
        let key = format!("{} {}", call.seed(), call.arguments_but("moves"));
        let sitting = kept_for(&mut self.0, key, |_| Sitting::new(call, reading, seats))?;
        for &next in &moves[sitting.played.len()..] {
            sitting.play(next, &call.control())?;
        }
        call.warn(&sitting.warnings);
        let Sitting { game, record, is_over, .. } = sitting;
        Reply::plain(&Seated {
            watched: Watched::new(&record.chronicle, game, &game.ending(&record.labels))?,
            news: &record.news,
            untold: record.untold,
            turn: (!*is_over).then(|| Position::new(game.view(PERSON))),
        })
    }
}

impl Sitting {
    /// The game at the person's first turn.
    fn new(call: &Call<'_>, reading: &Reading, seats: &Seats) -> Result<Self> {
        let world = reading.open(call)?;
        let mut options = seats.options(call, &world)?;
        options.players.insert(PERSON, Player::custom("you", || Vacant));
        options.teddies = Some(options.players.len());
        let batch = Batch::new(&world, &options, &call.control())?;
        let (game, mut seats) = batch.set_up(0)?;
        for (number, seat) in seats.iter_mut().enumerate() {
            seat.strategy.start(game.view(number), &mut seat.rng)?;
        }
        let labels: Vec<String> = batch.seating(0).into_iter().map(str::to_owned).collect();
        let mut chronicle = Chronicle::new(&labels, options.seed);
        chronicle.begin(&game);
        let record = Record { labels, chronicle, news: VecDeque::new(), untold: 0 };
        let warnings = call.take_warnings();
        let mut sitting = Self { game, seats, played: Vec::new(), is_over: false, record, warnings };
        sitting.play_until(0, None, &call.control())?;
        Ok(sitting)
    }

    fn play(&mut self, next: Move, control: &Control) -> Result<()> {
        if self.is_over {
            return Err(Error::input("the game is over"));
        }
        let view = self.game.view(PERSON);
        let (action, time) = match next {
            Move::Order { trade, times } => (view.payable_order(trade, times)?, 1),
            Move::Pass { pass } => (Action::Pass, pass),
        };
        self.record.news.clear();
        self.record.untold = 0;
        self.played.push(next);
        self.play_until(view.me().clock().saturating_add(time), Some(action), control)
    }

    /// Plays up to the person's first turn from this time on. Before it they take `action`, and then pass.
    fn play_until(&mut self, time: u64, mut action: Option<Action>, control: &Control) -> Result<()> {
        let mut observe = |game: &Game, event: Event<'_>| self.record.note(game, event);
        while let Some(turn) = self.game.next_turn(&mut observe) {
            let decided = if turn.seat() != PERSON {
                let Seat { strategy, rng } = &mut self.seats[turn.seat()];
                strategy.decide(turn.view(), rng)
            } else if action.is_some() || turn.view().me().clock() < time {
                action.take().unwrap_or(Action::Pass)
            } else {
                return Ok(());
            };
            turn.play(decided, &mut observe);
            control.check()?;
        }
        self.is_over = true;
        Ok(())
    }
}

/// What the person sees on their turn.
#[derive(Serialize)]
struct Position {
    time: u64,
    at: String,
    goods: Vec<Holding>,
    offers: Vec<Offer>,
}

#[derive(Serialize)]
struct Holding {
    name: String,
    held: String,
    value: String,
    left: Option<String>,
}

#[derive(Serialize)]
struct Offer {
    name: Option<String>,
    terms: String,
    to: usize,
    leads_to: String,
    /// The largest order that the wallet pays for; none if it costs nothing.
    payable: Option<u64>,
    /// The largest that the referee would not refuse.
    most: u64,
}

impl Position {
    fn new(view: View<'_>) -> Self {
        let (world, me) = (view.world(), view.me());
        let holding = |good: GoodId| Holding {
            name: world.good(good).name.clone(),
            held: grouped(me.wallet()[good.index()]),
            value: grouped(view.values()[good.index()]),
            left: view.left(good).map(grouped),
        };
        let offer = |(index, trade): (usize, &Trade)| Offer {
            name: trade.name().map(str::to_owned),
            terms: world.tell_trade(TradeId { exchange: me.exchange(), index }, 1),
            to: view.destination(trade).index(),
            leads_to: world.exchange(view.destination(trade)).name.clone(),
            payable: Some(trade.payable(me.wallet())).filter(|&times| times < u64::MAX),
            most: view.most_times(trade),
        };
        Self {
            time: me.clock(),
            at: world.exchange(me.exchange()).name.clone(),
            goods: view.goods_at_hand().into_iter().map(holding).collect(),
            offers: view.trades().iter().enumerate().map(offer).collect(),
        }
    }
}
