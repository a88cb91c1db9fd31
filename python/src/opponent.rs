//! A rock-paper-scissors player that Python plays against, a round at a time.

use std::sync::Mutex;

use outwit::api;
use outwit::rps::{Entrant, Session, Setup, Variant};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::call::{Call, Listener, Memory, exception, lock};

#[pyclass(frozen, module = "outwit._native")]
pub(crate) struct Opponent {
    entrant: Entrant,
    variant: Variant,
    session: Mutex<Option<Session>>,
}

#[pymethods]
impl Opponent {
    /// Takes the arguments of `rps.play`, but for the moves.
    #[new]
    fn new(py: Python<'_>, arguments: &str, files: Memory) -> PyResult<Self> {
        let call = Call::new(Vec::new(), files);
        let (entrant, variant) = call.watch(py, || api::opponent(arguments, &call))?;
        Ok(Self { entrant, variant, session: Mutex::default() })
    }

    /// The text of its rules, if it is a program.
    fn program(&self) -> Option<String> {
        self.entrant.as_program().map(ToString::to_string)
    }

    fn start(&self, py: Python<'_>, rounds: u32, seed: u64) -> PyResult<()> {
        py.detach(|| {
            let mut session = lock(&self.session);
            *session = None;
            *session = Some(Session::new(&self.entrant, Setup::new(self.variant, rounds, seed)).map_err(exception)?);
            Ok(())
        })
    }

    /// Its answers to these moves, each by its index in the variant. They stop where it gave the game up.
    fn play(&self, py: Python<'_>, moves: Vec<usize>) -> PyResult<Vec<usize>> {
        py.detach(|| {
            let (mut session, mut listener) = (lock(&self.session), Listener::new());
            let session = session.as_mut().ok_or_else(|| PyRuntimeError::new_err("no game is under way"))?;
            let (known, mut answers) = (self.variant.moves(), Vec::new());
            for index in moves {
                if session.is_over() {
                    break;
                }
                let own = known.get(index).ok_or_else(|| PyValueError::new_err(format!("there is no move {index}")))?;
                let answer = session.play(*own).map_err(exception)?.opponent;
                answers.extend(known.iter().position(|&one| one == answer));
                listener.listen()?;
            }
            Ok(answers)
        })
    }

    /// Why it gave the game up, if it did.
    fn fault(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| lock(&self.session).as_ref()?.summary().fault.map(|fault| fault.detail))
    }

    /// Ends the game, and with it any bot.
    fn close(&self, py: Python<'_>) {
        py.detach(|| *lock(&self.session) = None);
    }
}
