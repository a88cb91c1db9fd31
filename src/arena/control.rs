//! How long work is run, watched and stopped.

use std::collections::HashSet;
use std::fmt;
use std::num::NonZero;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex};
use std::time::Duration;

// The standard clock, but for in a browser, where that one panics.
use web_time::Instant;

use crate::{Error, ErrorKind, Result};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

type FaultHook = dyn Fn(&str, &str) + Send + Sync;

/// Threads, progress, cancellation and a time limit for long work. Only the last two can change its result.
///
/// ```
/// let control = outwit::Control::default().threads(1).on_progress(|done, total| eprintln!("{done}/{total}"));
/// ```
#[derive(Clone, Default)]
pub struct Control {
    threads: usize,
    time_limit: Option<Duration>,
    progress: Option<Arc<dyn Fn(u64, u64) + Send + Sync>>,
    fault: Option<Arc<FaultHook>>,
    cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Control {
    /// Uses at most this many threads; 0, the default, means one a core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Replaces the default time limit of the functions that say they have one.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Calls `hook(done, total)` now and then, from any thread.
    #[must_use]
    pub fn on_progress(mut self, hook: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(hook));
        self
    }

    /// Calls `hook(warning)`, from any thread, as soon as a player has lost a game of a batch to a fault. It is called
    /// once for each player, over all the work of this control and of its copies.
    #[must_use]
    pub fn on_first_fault(mut self, hook: impl Fn(&str) + Send + Sync + 'static) -> Self {
        let warned = Mutex::new(HashSet::new());
        self.fault = Some(Arc::new(move |player, fault| {
            if warned.lock().is_ok_and(|mut warned| warned.insert(player.to_owned())) {
                hook(&format!("{player} loses a game, and the others go on: {fault}"));
            }
        }));
        self
    }

    /// Asks `hook` often, from any thread; once it says true, the work ends with [`ErrorKind::Cancelled`].
    #[must_use]
    pub fn cancel_when(mut self, hook: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancel = Some(Arc::new(hook));
        self
    }

    /// Uses this many threads, unless fewer were set.
    pub(crate) fn at_most_threads(self, threads: usize) -> Self {
        let fewest = if self.threads == 0 { threads } else { self.threads.min(threads) };
        self.threads(fewest)
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads.min(MOST_THREADS),
        }
    }

    /// The same control without its progress hook, for a part of a job that reports its own progress.
    pub(crate) fn quiet(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        if let Some(hook) = &self.progress {
            hook(done, total);
        }
    }

    pub(crate) fn report_fault(&self, player: &str, fault: impl fmt::Display) {
        if let Some(hook) = &self.fault {
            hook(player, &fault.to_string());
        }
    }

    /// An error if the caller asked to stop.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancel.as_ref().is_some_and(|hook| hook()) {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        Ok(())
    }

    /// As [`Self::check`], for a loop of short steps of which this many are done: it asks only now and then.
    pub(crate) fn check_at(&self, done: usize) -> Result<()> {
        if done.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    /// Starts the clock on the caller's time limit, or on `default` if there is none.
    pub(crate) fn deadline(&self, default: Duration) -> Deadline<'_> {
        Deadline { control: self, start: Instant::now(), limit: self.time_limit.unwrap_or(default) }
    }
}

// Options that hold a control stay usable across a caught panic: it has no state of its own to leave half changed.
impl UnwindSafe for Control {}
impl RefUnwindSafe for Control {}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}

/// A running time limit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadline<'a> {
    control: &'a Control,
    start: Instant,
    limit: Duration,
}

impl Deadline<'_> {
    /// The same, but that time never runs out.
    pub(crate) fn endless(self) -> Self {
        Self { limit: Duration::MAX, ..self }
    }

    pub(crate) fn control(&self) -> &Control {
        self.control
    }

    pub(crate) fn left(&self) -> Duration {
        self.limit.saturating_sub(self.start.elapsed())
    }

    /// Whether the time is up, for work that then gives its best so far; an error if the caller asked to stop.
    pub(crate) fn passed(&self) -> Result<bool> {
        self.control.check()?;
        Ok(self.left().is_zero())
    }

    /// An error if the time is up or the caller asked to stop.
    pub(crate) fn check(&self) -> Result<()> {
        if self.passed()? { Err(self.error()) } else { Ok(()) }
    }

    /// The error that says that the time is up.
    pub(crate) fn error(&self) -> Error {
        let cause = format!("undecided after {} s", self.limit.as_secs_f64());
        Error::new(ErrorKind::TimeLimit, cause).with_hint("allow more with --time-limit")
    }
}
