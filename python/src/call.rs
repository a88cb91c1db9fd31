//! One call from Python: the host that it gives the library, and how it is stopped.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use outwit::api::Host;
use outwit::{Control, Error, ErrorKind, Files, Result, Rng, market, rps};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::players::Guest;

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(40);
/// That of the command line's main thread.
const STACK: usize = 8 << 20;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first Python exception of a call, which cancels it.
#[derive(Clone, Default)]
pub(crate) struct Stop(Arc<OnceLock<PyErr>>);

impl Stop {
    pub(crate) fn is_set(&self) -> bool {
        self.0.get().is_some()
    }

    /// Runs Python code, unless the call is stopped. An exception stops it.
    pub(crate) fn attempt<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.is_set() {
            return None;
        }
        Python::attach(code).map_err(|error| self.0.set(error)).ok()
    }
}

pub(crate) struct Call {
    players: Vec<Arc<Py<PyAny>>>,
    stop: Stop,
}

impl Host for Call {
    fn files(&self, names: &[String]) -> Result<Files> {
        Ok(Files::on_disk(names))
    }

    fn control(&self) -> Control {
        let stop = self.stop.clone();
        if self.players.is_empty() {
            return Control::default().cancel_when(move || stop.is_set());
        }
        let looked = Mutex::new(Instant::now());
        Control::default().threads(1).cancel_when(move || {
            if lock(&looked).elapsed() > PATIENCE {
                *lock(&looked) = Instant::now();
                stop.attempt(check_signals);
            }
            stop.is_set()
        })
    }

    fn fresh_seed(&self) -> u64 {
        Rng::fresh_seed()
    }

    fn on_disk(&self, name: &str) -> Result<PathBuf> {
        Ok(name.into())
    }

    fn market_guest(&self, name: &str, index: usize) -> Result<market::Player> {
        let (start, stop) = (self.player(index)?, self.stop.clone());
        Ok(market::Player::custom(name, move || Guest::new(&start, &stop)))
    }

    fn rps_guest(&self, name: &str, index: usize) -> Result<rps::Entrant> {
        let (start, stop) = (self.player(index)?, self.stop.clone());
        Ok(rps::Entrant::new(name, move || Ok(Box::new(Guest::new(&start, &stop)))))
    }

    fn allow_programs(&self) -> Result<()> {
        Ok(())
    }
}

impl Call {
    pub(crate) fn new(players: Vec<Py<PyAny>>) -> Self {
        Self { players: players.into_iter().map(Arc::new).collect(), stop: Stop::default() }
    }

    fn player(&self, index: usize) -> Result<Arc<Py<PyAny>>> {
        self.players.get(index).cloned().ok_or_else(|| Error::input("a Python player is missing"))
    }

    /// Does the work without the interpreter's lock, until it ends or Python raises an exception.
    ///
    /// Only the main thread hears Ctrl-C, so it listens while another works. Python players stay on the caller's
    /// thread, where they hear it themselves, and where a debugger finds them.
    pub(crate) fn watch<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
        let result = py.detach(|| if self.players.is_empty() { self.listen_during(work) } else { Ok(work()) })?;
        self.conclude(py, result)
    }

    fn listen_during<T: Send>(&self, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                let _working = working;
                work()
            })?;
            while ended.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.stop.attempt(check_signals);
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// The exception that stopped the call, if one did; else the result, with its error as Python's.
    pub(crate) fn conclude<T>(&self, py: Python<'_>, result: Result<T>) -> PyResult<T> {
        if let Some(exception) = self.stop.0.get() {
            return Err(exception.clone_ref(py));
        }
        result.or_else(|error| {
            let class = match error.kind() {
                ErrorKind::Io => "FileError",
                ErrorKind::Check => "CheckError",
                ErrorKind::TimeLimit => return Err(PyTimeoutError::new_err(error.to_string())),
                _ => return Err(PyValueError::new_err(error.to_string())),
            };
            Err(PyErr::from_value(py.import("outwit._core")?.call_method1(class, (error.to_string(),))?))
        })
    }
}

fn check_signals(py: Python<'_>) -> PyResult<()> {
    py.check_signals()
}

pub(crate) fn encode(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|why| Error::input(format!("cannot write JSON: {why}")))
}
