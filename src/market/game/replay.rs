//! Referees a log again.
//!
//! The draws are read from the log and not from its seed, so a log written by another program can be checked.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, Read};
use std::path::Path;

use super::log::{FORMAT, Line};
use super::{Action, Ending, Event, Game, MOST_TEDDIES, Offence, Order, Outcome, Rules};
use crate::input::document::{self, Fields, Node};
use crate::input::{exact, format, names, source};
use crate::market::world::{self, ExchangeId, GoodId, TradeId};
use crate::{Control, Error, ErrorKind, Result, Rng, Source};

/// The first line holds a whole world; past this, the file is not a log.
const LONGEST_LINE: u64 = 256 << 20;

/// Referees the log in a file, or on standard input for `-`, a line at a time, and returns its end.
///
/// # Errors
/// [`ErrorKind::Check`] at the first event that breaks a rule, or if the log stops before the game does.
/// [`ErrorKind::Input`] if a line is not an event, or the format is newer than this release.
pub fn replay(path: impl AsRef<Path>, control: &Control) -> Result<Ending> {
    let (file, bytes) = source::open(path.as_ref())?;
    replay_stream(&file, bytes, control)
}

/// As [`replay`], of a log that messages call `file`.
pub(crate) fn replay_stream(file: &str, bytes: impl Read, control: &Control) -> Result<Ending> {
    watch_log(file, bytes, control, &mut |_, _, _| {}).map(|(_, ending)| ending)
}

/// Is told each event of a log, with the labels of the players and the game as it then stands.
type Observer<'a> = &'a mut dyn FnMut(&[String], &Game, Event<'_>);

/// As [`replay_stream`], but with an observer; it returns the game too.
pub(crate) fn watch_log(
    file: &str,
    bytes: impl Read,
    control: &Control,
    observe: Observer<'_>,
) -> Result<(Game, Ending)> {
    let mut reader = source::stream_text(bytes);
    let (mut referee, mut ending): (Option<Referee>, _) = (None, None);
    for number in 1.. {
        control.check()?;
        let mut bytes = Vec::new();
        let read = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        if read.map_err(|why| Error::io("read", Path::new(file), &why))? == 0 {
            break;
        }
        let line = Source::decode_or_guess(file, &bytes).map_err(|error| error.at(file, number))?;
        if line.text().trim().is_empty() {
            continue;
        }
        let mut take = || {
            let event = document::parse_json(&line, line.text())?;
            match &mut referee {
                None => referee = Some(Referee::new(&line, event.open_fields()?)?),
                Some(_) if ending.is_some() => return Err(broken("the game has ended already")),
                Some(referee) => ending = referee.take(event.open_fields()?, observe)?,
            }
            Ok(())
        };
        take().map_err(|error| error.at(file, number))?;
    }
    let game = referee.ok_or_else(|| Error::input("the file is empty").in_file(file))?.game;
    let unended = || broken(format!("the log has no end: it stops after {} lawful turns", game.turns)).in_file(file);
    ending.ok_or_else(unended).map(|ending| (game, ending))
}

fn broken(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Check, cause)
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(broken(cause())) }
}

fn number(event: Fields<'_, '_>, key: &str) -> Result<u64> {
    event.required(key)?.whole(u64::MAX)
}

fn index(event: Fields<'_, '_>, key: &str) -> Result<usize> {
    Ok(usize::try_from(number(event, key)?).unwrap_or(usize::MAX))
}

struct Referee {
    game: Game,
    players: Vec<String>,
    /// The thefts told since the last turn, with their times.
    thefts: Vec<(u64, Event<'static>)>,
    /// The prices that the last order moved, and that the log has yet to tell.
    prices: VecDeque<Event<'static>>,
    /// For each seat, a bit for each that it has played before when they were tied.
    goes_before: [u32; MOST_TEDDIES],
}

impl Referee {
    fn new(line: &Source, start: Fields<'_, '_>) -> Result<Self> {
        if start.required("event")?.text()? != "start" {
            return Err(Error::input("a log begins with a start event"));
        }
        format::require(start.required("format")?, FORMAT)?;
        let world = world::from_node(line, start.required("world")?, &Control::default())?;
        let level = u8::try_from(number(start, "level")?).unwrap_or(u8::MAX);
        let players = start.required("players")?.list()?.iter().map(|player| player.text().map(str::to_owned));
        let players = players.collect::<Result<Vec<_>>>()?;
        let game = Game::new(&world, Rules::new(level, number(start, "max_time")?)?, players.len(), Rng::new(0))?;
        Ok(Self { game, players, thefts: Vec::new(), prices: VecDeque::new(), goes_before: [0; MOST_TEDDIES] })
    }

    /// Takes one event, and returns the ending if it is the last.
    fn take(&mut self, event: Fields<'_, '_>, observe: Observer<'_>) -> Result<Option<Ending>> {
        let kind = event.required("event")?.text()?;
        if let Some(due) = self.prices.pop_front() {
            let told = kind == "price"
                && number(event, "time")? == self.game.time
                && due == Event::Price { good: self.good(event.required("good")?)?, value: number(event, "value")? };
            return require(told, || format!("the rules give {} here", self.spelled(due))).map(|()| None);
        }
        match kind {
            "price" => return Err(broken("no order moves a value here")),
            "theft" => {
                require(self.game.rules.has_theft(), || "there is no theft at this level".into())?;
                require(self.thefts.len() < 2 * MOST_TEDDIES, || "too many thefts before one turn".into())?;
                let (took, gave) = (self.good(event.required("took")?)?, self.good(event.required("gave")?)?);
                let theft = Event::Theft { thief: index(event, "thief")?, victim: index(event, "victim")?, took, gave };
                self.thefts.push((number(event, "time")?, theft));
            }
            "trade" | "refused" | "pass" | "evicted" => self.turn(kind, event, observe)?,
            "end" => return self.end(event).map(Some),
            _ => {
                let known = ["theft", "trade", "price", "refused", "pass", "evicted", "end"];
                return Err(Error::input(names::unknown("event", kind, known)));
            }
        }
        Ok(None)
    }

    fn good(&self, name: &Node<'_>) -> Result<GoodId> {
        self.game.world.find_good(name.text()?).map_err(|error| broken(error.cause()))
    }

    fn spelled(&self, event: Event<'_>) -> String {
        serde_json::to_string(&Line::of(&self.game, event)).unwrap_or_default()
    }

    fn turn(&mut self, kind: &str, event: Fields<'_, '_>, observe: Observer<'_>) -> Result<()> {
        let (seat, time) = (index(event, "teddy")?, number(event, "time")?);
        let (next, now) = self.game.queue.top().ok_or_else(|| broken("a turn after the end of the game"))?;
        self.game.time = now;
        let is_due = |seat: usize| self.game.teddies[seat].clock == now && self.game.teddies[seat].offence.is_none();
        require(seat < self.game.players && time == now && is_due(seat), || {
            format!("teddy {seat} plays out of turn at time {time}: teddy {next} is due at time {now}")
        })?;
        if self.game.rules.has_theft() {
            self.settle_thefts(seat, observe)?;
        } else {
            for other in (0..self.game.players).filter(|&other| other != seat && is_due(other)) {
                require(self.goes_before[other] >> seat & 1 == 0, || {
                    format!("teddy {seat} plays out of turn: in this game's ties, teddy {other} goes before it")
                })?;
                self.goes_before[seat] |= 1 << other;
            }
        }
        let action = self.action(kind, event, self.game.teddies[seat].exchange)?;
        let prices = &mut self.prices;
        let outcome = self.game.turn_of(seat, self.game.rules).play(action, &mut |game, event| {
            observe(&self.players, game, event);
            if let Event::Price { good, value } = event {
                prices.push_back(Event::Price { good, value });
            }
        });
        require(outcome.name() == kind, || match (outcome, self.game.teddies[seat].offence()) {
            (_, Some(offence)) => format!("teddy {seat} should be evicted for this order: {offence}"),
            (Outcome::Refused, _) => "this order should be refused".to_owned(),
            _ => "this order is lawful, and should be made".to_owned(),
        })
    }

    fn action(&self, kind: &str, event: Fields<'_, '_>, here: ExchangeId) -> Result<Action> {
        let order = |order: Fields<'_, '_>, exchange| -> Result<Order> {
            Ok(Order { trade: TradeId { exchange, index: index(order, "trade")? }, times: number(order, "times")? })
        };
        let placed = |node: &Node<'_>| {
            let fields = node.open_fields()?;
            let nowhere = ExchangeId::new(self.game.world.exchanges().len());
            let named = fields.get("exchange").map(Node::text).transpose()?;
            order(fields, named.map_or(here, |name| self.game.world.find_exchange(name).unwrap_or(nowhere)))
        };
        Ok(match (kind, event.list("orders")?) {
            ("pass", _) => Action::Pass,
            ("evicted", []) => {
                let detail = event.get("detail").map_or(Ok(""), Node::text)?;
                Action::Forfeit(Offence::fault(event.required("reason")?.text()?, detail))
            }
            ("evicted", orders) => Action::Orders(orders.iter().map(placed).collect::<Result<_>>()?),
            _ => Action::Order(order(event, here)?),
        })
    }

    /// Works out the draw from the thefts told, and checks that it gives just those.
    fn settle_thefts(&mut self, seat: usize, observe: Observer<'_>) -> Result<()> {
        let (told, swiper, group) = (std::mem::take(&mut self.thefts), self.game.players, self.game.group_of(seat));
        let swiper_first = match (told.first(), told.last()) {
            (Some(&(_, Event::Theft { thief, .. })), _) if thief == swiper => true,
            (_, Some(&(_, Event::Theft { victim, .. }))) if victim == swiper => false,
            _ => group.seats().all(|victim| self.game.loot(swiper, victim).is_none()),
        };
        let mut due = Vec::new();
        self.game.meet(seat, group, swiper_first, &mut |game, event| {
            observe(&self.players, game, event);
            if let Event::Theft { thief, victim, took, gave } = event {
                due.push((game.time, Event::Theft { thief, victim, took, gave }));
            }
        });
        require(due == told, || {
            let due: Vec<String> = due.iter().map(|&(_, theft)| self.spelled(theft)).collect();
            format!("no draw gives the thefts before this turn: the nearest gives [{}]", due.join(", "))
        })
    }

    fn end(&self, event: Fields<'_, '_>) -> Result<Ending> {
        require(self.thefts.is_empty(), || "a theft with no turn after it".into())?;
        require(self.game.queue.top().is_none(), || "the game ends early: a teddy still has a turn".into())?;
        let ending = self.game.ending(&self.players);
        require(number(event, "turns")? == ending.turns, || format!("{} turns were played", ending.turns))?;
        let rows = event.required("ranking")?.list()?.iter().map(Node::open_fields).collect::<Result<Vec<_>>>()?;
        require(rows.len() == ending.ranking.len(), || format!("{} teddies should be ranked", ending.ranking.len()))?;
        for due in &ending.ranking {
            let wrong = || format!("the ranking should hold {}", serde_json::to_string(due).unwrap_or_default());
            let row = *rows.iter().find(|row| index(**row, "teddy") == Ok(due.teddy)).ok_or_else(|| broken(wrong()))?;
            let mut wallet = BTreeMap::new();
            for (good, amount) in row.required("wallet")?.entries()? {
                wallet.insert(self.good(good)?, amount.whole(u64::MAX)?);
            }
            let agrees = index(row, "rank")? == due.rank
                && exact::as_written(row.required("value")?.digits()?) == Ok(due.value.into())
                && wallet
                    .into_iter()
                    .filter(|&(_, amount)| amount > 0)
                    .eq(world::held(&self.game.teddies[due.teddy].wallet));
            require(agrees, wrong)?;
        }
        Ok(ending)
    }
}
