//! Python callables in a seat. Each is called at the start of a game, and returns the callable that plays it.

use std::sync::Arc;

use outwit::market::{Action, Offence, Outcome, Strategy, Teddy, View};
use outwit::rps::{Move, Player, Round, Setup, Variant};
use outwit::{Fault, FaultKind, Result, Rng};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::call::{Stop, encode};

/// A teddy's seat, clock, exchange, wallet and last outcome.
type Seen = (usize, u64, usize, Vec<u64>, Option<&'static str>);

/// A seat's view: itself and then its rivals, the values, what is left, and the largest order of each trade here.
pub(crate) type Snapshot = (Vec<Seen>, Vec<u64>, Vec<Option<u64>>, Vec<u64>);

pub(crate) fn snapshot(view: View<'_>) -> Snapshot {
    let seen = |(seat, teddy): (usize, &Teddy)| {
        (seat, teddy.clock(), teddy.exchange().index(), teddy.wallet().to_vec(), teddy.last().map(Outcome::name))
    };
    (
        [(view.seat(), view.me())].into_iter().chain(view.rivals()).map(seen).collect(),
        view.values().to_vec(),
        view.world().good_ids().map(|good| view.left(good)).collect(),
        view.trades().iter().map(|trade| view.most_times(trade)).collect(),
    )
}

/// A trade's index and how many times, or nothing for a pass.
pub(crate) type Choice = Option<(usize, u64)>;

pub(crate) fn action(view: View<'_>, choice: Choice) -> Action {
    choice.map_or(Action::Pass, |(trade, times)| view.order(trade, times))
}

/// The seed of a Python player's own draws: 32 bits, as a bot has.
pub(crate) fn seed_of(rng: &mut Rng) -> u64 {
    rng.bits() >> 32
}

/// A Python player of either game.
pub(crate) struct Guest {
    start: Arc<Py<PyAny>>,
    play: Option<Py<PyAny>>,
    stop: Stop,
    variant: Variant,
}

impl Guest {
    pub(crate) fn new(start: &Arc<Py<PyAny>>, stop: &Stop) -> Self {
        Self { start: Arc::clone(start), play: None, stop: stop.clone(), variant: Variant::default() }
    }
}

impl Strategy for Guest {
    fn start(&mut self, view: View<'_>, rng: &mut Rng) -> Result<()> {
        // The first game of a thread brings the world, which is too large to send each time.
        let world = self.play.is_none().then(|| encode(view.world())).transpose()?;
        let setup = (world, view.rules().level(), view.rules().max_time(), seed_of(rng));
        self.play = self.stop.attempt(|py| self.start.call1(py, setup));
        Ok(())
    }

    fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
        let ask = |play: &Py<PyAny>| self.stop.attempt(|py| play.bind(py).call1(snapshot(view))?.extract::<Choice>());
        self.play.as_ref().and_then(ask).map_or(Action::Forfeit(Offence::Nonsense), |choice| action(view, choice))
    }
}

impl Player for Guest {
    fn start(&mut self, setup: &Setup) {
        let moves: Vec<_> = setup.variant.moves().iter().map(|one| one.name()).collect();
        self.variant = setup.variant;
        self.play = self.stop.attempt(|py| self.start.call1(py, (moves, setup.rounds, setup.seed)));
    }

    fn play(&mut self, last: Option<Round>) -> Result<Move, Fault> {
        let last = last.map(|round| (round.own.name(), round.opponent.name()));
        let ask = |play: &Py<PyAny>| {
            self.stop.attempt(|py| {
                let answer: String = play.bind(py).call1((last,))?.extract()?;
                self.variant.parse_move(&answer).map_err(|error| PyValueError::new_err(error.to_string()))
            })
        };
        self.play.as_ref().and_then(ask).ok_or_else(|| Fault::new(FaultKind::Failed, "it raised an exception"))
    }
}
