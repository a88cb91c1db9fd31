//! Counts work, so that a search can stop at the same point on every machine.

use std::cell::Cell;
use std::time::Duration;

use crate::arena::control::Deadline;
use crate::{Control, Error, ErrorKind, Result};

/// The clock and the caller are consulted once in this much work.
const WORK_BETWEEN_CHECKS: u64 = 1 << 14;

/// A unit of work is about one operation on a number.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    deadline: Deadline<'a>,
    spent: Cell<u64>,
    limit: Cell<u64>,
}

impl<'a> Meter<'a> {
    /// Limited by the clock.
    pub(crate) fn of_time(deadline: Deadline<'a>) -> Self {
        Self { deadline, spent: Cell::new(0), limit: Cell::new(u64::MAX) }
    }

    /// Limited by work alone.
    pub(crate) fn of_work(control: &'a Control, limit: u64) -> Self {
        Self { deadline: control.deadline(Duration::MAX).endless(), spent: Cell::new(0), limit: Cell::new(limit) }
    }

    /// Counts some work; an error of kind `TimeLimit` once there may be no more.
    pub(crate) fn spend(&self, work: usize) -> Result<()> {
        let before = self.spent.replace(self.spent.get() + work as u64);
        if self.spent.get() > self.limit.get() {
            return Err(Error::new(ErrorKind::TimeLimit, "the search is over its budget"));
        }
        if before == 0 || before / WORK_BETWEEN_CHECKS != self.spent.get() / WORK_BETWEEN_CHECKS {
            self.deadline.check()?;
        }
        Ok(())
    }

    /// An error if the caller has cancelled, for a pass that counts no work.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_at(0)
    }

    /// The same, but only now and then, for a loop of short steps of which this many are done.
    pub(crate) fn check_at(&self, done: usize) -> Result<()> {
        self.deadline.control().check_at(done)
    }

    /// The work counted so far.
    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Runs a search that can be done without, and gives `None` if it needs more than this work or the time left.
    pub(crate) fn attempt<T>(&self, work: u64, search: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer = self.limit.replace(self.limit.get().min(self.spent.get().saturating_add(work)));
        let found = search();
        self.limit.set(outer);
        match found {
            Err(error) if error.kind() == ErrorKind::TimeLimit => Ok(None),
            found => found.map(Some),
        }
    }
}
