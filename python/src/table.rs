//! A market game whose open seats are played from outside, a turn at a time.

use std::sync::Mutex;

use outwit::api::{self, Host, Seating};
use outwit::market::{Batch, Game, Options, Seat, World};
use outwit::{Error, Result};
use pyo3::prelude::*;

use crate::call::{Call, encode, lock};
use crate::players::{Choice, Snapshot, action, open_seat, snapshot};

#[pyclass(module = "outwit._native")]
pub(crate) struct Table {
    call: Call,
    world: World,
    options: Options,
    batch: Batch,
    is_open: Vec<bool>,
    warnings: Vec<String>,
    number: u64,
    game: Game,
    seats: Mutex<Vec<Seat>>,
}

#[pymethods]
impl Table {
    /// Takes the arguments of `market.play`, and whether each player's seat is open.
    #[new]
    fn new(py: Python<'_>, arguments: &str, players: Vec<Py<PyAny>>, is_open: Vec<bool>) -> PyResult<Self> {
        let call = Call::new(players);
        let (Seating { world, options, warnings, .. }, batch, (game, seats)) = call.watch(py, || {
            let mut seating = api::seating(arguments, &call)?;
            for (player, _) in seating.options.players.iter_mut().zip(&is_open).filter(|(_, is_open)| **is_open) {
                *player = open_seat();
            }
            let batch = Batch::new(&seating.world, &seating.options, &call.control())?;
            let first = batch.set_up(0)?;
            Ok((seating, batch, first))
        })?;
        Ok(Self { call, world, options, batch, is_open, warnings, number: 0, game, seats: Mutex::new(seats) })
    }

    /// The world in JSON, how many teddies there are with Swiper, and the warnings.
    fn describe(&self, py: Python<'_>) -> PyResult<(String, usize, Vec<String>)> {
        Ok((self.call.conclude(py, encode(&self.world))?, self.game.teddies().len(), self.warnings.clone()))
    }

    /// Starts a game of a seed's batch, or of the last seed's.
    fn start(&mut self, py: Python<'_>, seed: Option<u64>, number: u64) -> PyResult<()> {
        if let Some(seed) = seed.filter(|&seed| seed != self.options.seed) {
            self.options.seed = seed;
            self.batch = self.call.watch(py, || Batch::new(&self.world, &self.options, &self.call.control()))?;
        }
        let started = self.batch.set_up(number).and_then(|(game, mut seats)| {
            for (index, seat) in seats.iter_mut().enumerate() {
                seat.strategy.start(game.view(index), &mut seat.rng)?;
            }
            Ok((game, Mutex::new(seats)))
        });
        (self.game, self.seats) = self.call.conclude(py, started)?;
        self.number = number;
        Ok(())
    }

    /// Plays the other seats up to an open one's turn, and returns that seat; `None` once the game is over.
    fn advance(&mut self, py: Python<'_>) -> PyResult<Option<usize>> {
        let mut seats = lock(&self.seats);
        while let Some(turn) = self.game.next_turn(&mut |_, _| {}) {
            if self.is_open[turn.seat()] {
                return Ok(Some(turn.seat()));
            }
            let Seat { strategy, rng, .. } = &mut seats[turn.seat()];
            let action = strategy.decide(turn.view(), rng);
            self.call.conclude(py, Ok(()))?;
            turn.play(action, &mut |_, _| {});
            py.check_signals()?;
        }
        for seat in seats.iter_mut() {
            seat.strategy.end(&|| self.game.ending(&self.batch.seating(self.number)));
        }
        Ok(None)
    }

    /// Plays the turn that `advance` stopped at, and returns its outcome.
    fn play(&mut self, choice: Choice) -> Option<&'static str> {
        let turn = self.game.next_turn(&mut |_, _| {})?;
        let action = action(turn.view(), choice);
        Some(turn.play(action, &mut |_, _| {}).name())
    }

    fn view(&self, py: Python<'_>, seat: usize) -> PyResult<Snapshot> {
        let seen: Result<_> = (seat < self.is_open.len())
            .then(|| snapshot(self.game.view(seat)))
            .ok_or_else(|| Error::input(format!("there is no seat {seat}")));
        self.call.conclude(py, seen)
    }

    /// What each seat's wallet is worth now.
    fn worths(&self) -> Vec<u128> {
        (0..self.is_open.len()).map(|seat| self.game.worth(seat)).collect()
    }

    /// The ranking as it stands, in JSON.
    fn ending(&self, py: Python<'_>) -> PyResult<String> {
        self.call.conclude(py, encode(&self.game.ending(&self.batch.seating(self.number))))
    }
}
