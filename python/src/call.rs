//! One call from Python: the host that it gives the library, and how it is stopped.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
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

/// Files that Python holds, such as data frames, by the names that the arguments call them.
pub(crate) type Memory = HashMap<String, Vec<u8>>;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first Python exception of a call, which cancels it.
#[derive(Clone, Default)]
pub(crate) struct Stop(Arc<OnceLock<PyErr>>);

impl Stop {
    fn is_set(&self) -> bool {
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

/// Looks for Ctrl-C now and then, for work that has let go of the interpreter's lock on the caller's thread.
pub(crate) struct Listener(Instant);

impl Listener {
    pub(crate) fn new() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn listen(&mut self) -> PyResult<()> {
        if self.0.elapsed() < PATIENCE {
            return Ok(());
        }
        self.0 = Instant::now();
        Python::attach(check_signals)
    }
}

/// It serves one call and no more, as a stop is for good.
#[derive(Default)]
pub(crate) struct Call {
    players: Vec<Arc<Py<PyAny>>>,
    memory: Memory,
    stop: Stop,
    asked_of_disk: Mutex<BTreeSet<String>>,
    has_effects: AtomicBool,
}

impl Host for Call {
    fn files(&self, names: &[String]) -> Result<Files> {
        let mut files = Files::default();
        for name in names {
            if let Some(bytes) = self.memory.get(name) {
                files = files.with_bytes(name, &bytes[..]);
            } else {
                lock(&self.asked_of_disk).insert(name.clone());
                files = files.with_path(name);
            }
        }
        Ok(files)
    }

    fn control(&self) -> Control {
        let stop = self.stop.clone();
        let control = Control::default().on_first_fault(move |fault| {
            stop.attempt(|py| py.import("outwit._core")?.call_method1("warn", ([fault], 1)).map(drop));
        });
        let stop = self.stop.clone();
        if self.players.is_empty() {
            return control.cancel_when(move || stop.is_set());
        }
        let listener = Mutex::new(Listener::new());
        control.threads(1).cancel_when(move || {
            if let Err(interrupt) = lock(&listener).listen() {
                stop.0.get_or_init(|| interrupt);
            }
            stop.is_set()
        })
    }

    fn fresh_seed(&self) -> u64 {
        Rng::fresh_seed()
    }

    fn on_disk(&self, name: &str) -> Result<PathBuf> {
        self.has_effects.store(true, Relaxed);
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
        self.has_effects.store(true, Relaxed);
        Ok(())
    }
}

impl Call {
    pub(crate) fn new(players: Vec<Py<PyAny>>, memory: Memory) -> Self {
        Self { players: players.into_iter().map(Arc::new).collect(), memory, ..Self::default() }
    }

    fn player(&self, index: usize) -> Result<Arc<Py<PyAny>>> {
        self.players.get(index).cloned().ok_or_else(|| Error::input("a Python player is missing"))
    }

    /// The paths that the result depends on. `None` if to repeat the call would write, or run another's code.
    pub(crate) fn inputs(&self) -> Option<Vec<String>> {
        let is_repeatable = self.players.is_empty() && !self.has_effects.load(Relaxed);
        is_repeatable.then(|| lock(&self.asked_of_disk).iter().cloned().collect())
    }

    /// Does the work without the interpreter's lock, until it ends or Python raises an exception.
    ///
    /// Only the main thread hears Ctrl-C, so it listens while another works. Python players stay on the caller's
    /// thread, where they hear it themselves, and where a debugger finds them.
    pub(crate) fn watch<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
        let result = py.detach(|| if self.players.is_empty() { self.listen_during(work) } else { Ok(work()) })?;
        match self.stop.0.get() {
            Some(exception) => Err(exception.clone_ref(py)),
            None => result.map_err(exception),
        }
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
}

/// The library's error as Python's.
pub(crate) fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    let raise = |made: PyResult<Bound<'_, PyAny>>| made.map_or_else(|failure| failure, PyErr::from_value);
    match error.kind() {
        ErrorKind::Io => Python::attach(|py| {
            let file = error.path().map(|path| path.to_string_lossy()).or(error.file().map(Into::into));
            let arguments = (message, error.os_code(), file);
            raise(py.import("outwit._errors").and_then(|errors| errors.call_method1("file_error", arguments)))
        }),
        ErrorKind::Check => Python::attach(|py| {
            raise(py.import("outwit._errors").and_then(|errors| errors.call_method1("CheckError", (message,))))
        }),
        ErrorKind::TimeLimit => PyTimeoutError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

fn check_signals(py: Python<'_>) -> PyResult<()> {
    py.check_signals()
}

pub(crate) fn encode(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|why| Error::input(format!("cannot write JSON: {why}")))
}
