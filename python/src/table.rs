//! A market game whose open seats are played from Python, a turn at a time.

use std::sync::{Arc, Mutex};

use outwit::api::{self, Host, Seating};
use outwit::market::{Action, Batch, Game, Player, Seat, Strategy, View};
use outwit::{Result, Rng};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::call::{Call, Listener, Memory, encode, exception, lock};
use crate::encoder::{Encoded, Encoder};
use crate::players::{Choice, Snapshot, action, seed_of, snapshot};

/// Holds an open seat, and is never asked.
struct Absent;

impl Strategy for Absent {
    fn decide(&mut self, _: View<'_>, _: &mut Rng) -> Action {
        Action::Pass
    }
}

/// What all games at a table, and all its copies, share.
struct Setting {
    batch: Batch,
    is_open: Vec<bool>,
    world: String,
    warnings: Vec<String>,
}

#[pyclass(module = "outwit._native")]
pub(crate) struct Table {
    setting: Arc<Setting>,
    /// The batch of the last seed, and the number of the game in it.
    batch: Batch,
    number: u64,
    game: Game,
    /// Empty before a game starts, and once the table is closed.
    seats: Mutex<Vec<Seat>>,
}

#[pymethods]
impl Table {
    /// Takes the arguments of `market.play`, and for each player its label if the seat is open.
    #[new]
    fn new(py: Python<'_>, arguments: &str, files: Memory, open: Vec<Option<String>>) -> PyResult<Self> {
        let call = Call::new(Vec::new(), files);
        call.watch(py, || {
            let Seating { world, mut options, warnings, .. } = api::seating(arguments, &call)?;
            for (player, label) in options.players.iter_mut().zip(&open) {
                if let Some(label) = label {
                    *player = Player::custom(label, || Absent);
                }
            }
            let batch = Batch::new(&world, &options, &call.control())?;
            // This also tells now of a bot that cannot be started.
            let (game, _) = batch.set_up(0)?;
            let is_open = open.iter().map(Option::is_some).collect();
            let setting = Arc::new(Setting { batch: batch.clone(), is_open, world: encode(&world)?, warnings });
            Ok(Self { setting, batch, number: 0, game, seats: Mutex::default() })
        })
    }

    /// Another table, with no game under way, whose strategies need not prepare again.
    fn twin(&self) -> Self {
        let (setting, game) = (Arc::clone(&self.setting), self.game.clone());
        Self { setting, batch: self.batch.clone(), number: self.number, game, seats: Mutex::default() }
    }

    /// The world in JSON, how many teddies there are with Swiper, and the warnings.
    fn describe(&self) -> (&str, usize, Vec<String>) {
        (&self.setting.world, self.game.teddies().len(), self.setting.warnings.clone())
    }

    /// Starts a game of a seed's batch, and returns the seed of each open seat's own draws.
    fn start(&mut self, py: Python<'_>, seed: u64, number: u64) -> PyResult<Vec<Option<u64>>> {
        py.detach(|| self.set_up(seed, number)).map_err(exception)
    }

    /// Plays the other seats up to an open one's turn, and returns that seat; `None` once the game is over.
    fn advance(&mut self, py: Python<'_>) -> PyResult<Option<usize>> {
        match self.game.next_turn(&mut |_, _| {}).map(|turn| turn.seat()) {
            Some(seat) if self.setting.is_open[seat] => Ok(Some(seat)),
            _ => py.detach(|| self.play_others()),
        }
    }

    /// Plays the turn that `advance` stopped at.
    fn play(&mut self, choice: Choice) {
        if let Some(turn) = self.game.next_turn(&mut |_, _| {}) {
            let action = action(turn.view(), choice);
            turn.play(action, &mut |_, _| {});
        }
    }

    /// Plays the open seats' choices again from the start of a game, and the other seats' turns around them.
    fn replay(&mut self, py: Python<'_>, choices: Vec<Choice>) -> PyResult<()> {
        py.detach(|| {
            for choice in choices {
                self.play_others()?;
                self.play(choice);
            }
            self.play_others().map(drop)
        })
    }

    /// Ends the other seats' strategies, and with them any bot.
    fn close(&self, py: Python<'_>) {
        py.detach(|| lock(&self.seats).clear());
    }

    fn view(&self, seat: usize) -> PyResult<Snapshot> {
        if seat >= self.setting.is_open.len() {
            return Err(PyValueError::new_err(format!("there is no seat {seat}")));
        }
        Ok(snapshot(self.game.view(seat)))
    }

    /// The seat's view, encoded without a detour through Python's lists.
    fn observe<'py>(&self, py: Python<'py>, seat: usize, encoder: &Encoder) -> PyResult<Encoded<'py>> {
        encoder.arrays(py, &self.view(seat)?)
    }

    /// What each seat's wallet is worth now.
    fn worths(&self) -> Vec<u128> {
        (0..self.setting.is_open.len()).map(|seat| self.game.worth(seat)).collect()
    }

    /// The ranking as it stands, in JSON.
    fn ending(&self) -> PyResult<String> {
        encode(&self.game.ending(&self.batch.seating(self.number))).map_err(exception)
    }
}

impl Table {
    fn set_up(&mut self, seed: u64, number: u64) -> Result<Vec<Option<u64>>> {
        lock(&self.seats).clear();
        let batch = self.setting.batch.with_seed(seed);
        let (game, mut seats) = batch.set_up(number)?;
        let mut seeds = Vec::new();
        for (index, seat) in seats.iter_mut().enumerate() {
            seat.strategy.start(game.view(index), &mut seat.rng)?;
            seeds.push(self.setting.is_open[index].then(|| seed_of(&mut seat.rng)));
        }
        self.batch = batch;
        self.number = number;
        self.game = game;
        self.seats = Mutex::new(seats);
        Ok(seeds)
    }

    fn play_others(&mut self) -> PyResult<Option<usize>> {
        let (mut seats, mut listener) = (lock(&self.seats), Listener::new());
        while let Some(turn) = self.game.next_turn(&mut |_, _| {}) {
            if self.setting.is_open[turn.seat()] {
                return Ok(Some(turn.seat()));
            }
            let Some(Seat { strategy, rng, .. }) = seats.get_mut(turn.seat()) else {
                return Err(PyRuntimeError::new_err("no game is under way: call reset()"));
            };
            let action = strategy.decide(turn.view(), rng);
            turn.play(action, &mut |_, _| {});
            listener.listen()?;
        }
        for seat in seats.iter_mut() {
            seat.strategy.end(&|| self.game.ending(&self.batch.seating(self.number)));
        }
        Ok(None)
    }
}
