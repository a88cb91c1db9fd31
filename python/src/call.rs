//! One call from Python: its arguments, how it is stopped, and its reply.

use std::collections::HashMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use outwit::report::Report;
use outwit::{Control, Error, ErrorKind, Result, Rng, Source};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(40);
/// That of the command line's main thread.
const STACK: usize = 8 << 20;

pub(crate) type Json = Box<RawValue>;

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
    arguments: HashMap<String, Json>,
    players: Vec<Arc<Py<PyAny>>>,
    pub(crate) stop: Stop,
    seed: OnceLock<u64>,
    warnings: Mutex<Vec<String>>,
}

impl Call {
    pub(crate) fn new(arguments: &str, players: Vec<Py<PyAny>>) -> PyResult<Self> {
        Ok(Self {
            arguments: serde_json::from_str(arguments).map_err(|why| PyValueError::new_err(why.to_string()))?,
            players: players.into_iter().map(Arc::new).collect(),
            stop: Stop::default(),
            seed: OnceLock::new(),
            warnings: Mutex::default(),
        })
    }

    /// An argument. One that is absent reads as `None`.
    pub(crate) fn get<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        decode(key, self.arguments.get(key).map_or("null", |json| json.get()))
    }

    /// Overwrites a default with an argument, unless that is `None`.
    pub(crate) fn set<T: DeserializeOwned>(&self, key: &str, field: &mut T) -> Result<()> {
        if let Some(value) = self.get(key)? {
            *field = value;
        }
        Ok(())
    }

    /// An argument that may be a list, one item, or `None`.
    pub(crate) fn list<T: DeserializeOwned>(&self, key: &str) -> Result<Vec<T>> {
        if self.arguments.get(key).is_some_and(|json| json.get().starts_with('[')) {
            return self.get(key);
        }
        Ok(self.get::<Option<T>>(key)?.into_iter().collect())
    }

    /// An argument that is a name, read as the command line reads it.
    pub(crate) fn parsed<T: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<T>> {
        self.get::<Option<String>>(key)?.map(|text| text.parse()).transpose()
    }

    pub(crate) fn seconds(&self, key: &str) -> Result<Option<Duration>> {
        let wrong = |_| Error::input(format!("invalid value for {key}: expected a number of seconds, 0 or more"));
        self.get::<Option<f64>>(key)?.map(|seconds| Duration::try_from_secs_f64(seconds).map_err(wrong)).transpose()
    }

    /// An argument that is a file's path, or the dict that the file would hold.
    pub(crate) fn source(&self, key: &str) -> Result<Option<Source>> {
        match self.arguments.get(key).map(|json| json.get()) {
            Some(text) if text.starts_with('{') => Ok(Some(Source::new(format!("<{key}>"), text))),
            _ => self.get::<Option<PathBuf>>(key)?.map(Source::read).transpose(),
        }
    }

    /// The seed given, or a fresh one.
    pub(crate) fn seed(&self) -> Result<u64> {
        let given: Option<u64> = self.get("seed")?;
        Ok(*self.seed.get_or_init(|| given.unwrap_or_else(Rng::fresh_seed)))
    }

    pub(crate) fn player(&self, place: usize) -> Result<Arc<Py<PyAny>>> {
        self.players.get(place).cloned().ok_or_else(|| Error::input("a Python player is missing"))
    }

    pub(crate) fn warn(&self, warnings: impl IntoIterator<Item = impl ToString>) {
        lock(&self.warnings).extend(warnings.into_iter().map(|warning| warning.to_string()));
    }

    pub(crate) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }

    /// The threads and the time limit asked for, and the way to stop.
    pub(crate) fn control(&self) -> Result<Control> {
        let threads: Option<usize> = self.get("threads")?;
        if threads == Some(0) {
            return Err(Error::input("invalid value for threads: expected 1 or more"));
        }
        let stop = self.stop.clone();
        let control = if self.players.is_empty() {
            Control::default().threads(threads.unwrap_or(0)).cancel_when(move || stop.is_set())
        } else {
            let looked = Mutex::new(Instant::now());
            Control::default().threads(1).cancel_when(move || {
                if lock(&looked).elapsed() > PATIENCE {
                    *lock(&looked) = Instant::now();
                    stop.attempt(check_signals);
                }
                stop.is_set()
            })
        };
        Ok(self.seconds("time_limit")?.into_iter().fold(control, Control::time_limit))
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

    pub(crate) fn reply(&self, Answer { json, picture }: Answer) -> Reply {
        Reply { json, seed: self.seed.get().copied(), warnings: self.take_warnings(), picture }
    }
}

fn check_signals(py: Python<'_>) -> PyResult<()> {
    py.check_signals()
}

/// Reads (a part of) the argument `key`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(key: &str, json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|why| {
        let why = why.to_string();
        let why = why.rsplit_once(" at line ").map_or(&*why, |(cause, _)| cause);
        let (found, expected) = why.rsplit_once(", expected ").unwrap_or((why, ""));
        let cause = match expected {
            "u8" | "u32" | "u64" | "usize" => {
                let most = match expected {
                    "u8" => u8::MAX.into(),
                    "u32" => u32::MAX.into(),
                    _ => u64::MAX,
                };
                let found = found.split_once(": ").map_or(found, |(_, found)| found);
                format!("expected a whole number from 0 to {most}, not {found}")
            }
            _ => why.replace("f64", "a number"),
        };
        Error::input(format!("invalid value for {key}: {cause}"))
    })
}

pub(crate) fn encode(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|why| Error::input(format!("cannot write JSON: {why}")))
}

type Picture = Box<dyn Fn() -> Report + Send + Sync>;

/// A command's result: what `--json` prints, and a way to draw it if there is one.
pub(crate) struct Answer {
    json: String,
    picture: Option<Picture>,
}

impl Answer {
    pub(crate) fn plain(result: &impl Serialize) -> Result<Self> {
        Ok(Self { json: encode(result)?, picture: None })
    }

    /// The picture is drawn only if it is asked for.
    pub(crate) fn drawn<T: Serialize + Send + Sync + 'static>(
        result: T,
        draw: impl Fn(&T) -> Report + Send + Sync + 'static,
    ) -> Result<Self> {
        Ok(Self { json: encode(&result)?, picture: Some(Box::new(move || draw(&result))) })
    }

    /// How work can be cut up: into `count` units, given these arguments, which need no file of this machine.
    pub(crate) fn plan(count: u64, arguments: &[(&str, String)]) -> Self {
        let arguments: Vec<_> = arguments.iter().map(|(key, json)| format!("\"{key}\":{json}")).collect();
        Self { json: format!("[{count},{{{}}}]", arguments.join(",")), picture: None }
    }
}

/// What a call gives Python.
#[pyclass(frozen, module = "outwit._native")]
pub(crate) struct Reply {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    seed: Option<u64>,
    #[pyo3(get)]
    warnings: Vec<String>,
    picture: Option<Picture>,
}

#[pymethods]
impl Reply {
    /// The report as a whole page and as a part of one, if the result has a report.
    fn draw(&self, py: Python<'_>) -> Option<(String, String)> {
        py.detach(|| self.picture.as_ref().map(|draw| draw()).map(|report| (report.html(), report.embedded())))
    }
}
