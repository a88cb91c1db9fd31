//! A range of independent jobs, shared among threads.

use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Control, Error, ErrorKind, Result};

/// Runs `work` once on each thread, and returns what each made of its share of `range`.
///
/// Each index goes to exactly one thread, but which one varies, so the totals must merge in any order. A thread
/// keeps its own state (players, bot processes) across its share. An error on one thread stops the others.
pub(crate) fn share<T: Send>(
    range: Range<u64>,
    control: &Control,
    work: impl Fn(Share<'_>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let total = range.end.saturating_sub(range.start);
    let threads = (control.thread_count() as u64).min(total).max(1);
    let pool = Pool {
        first: range.start,
        total,
        // Small enough to end together and to show progress, large enough to keep threads apart.
        chunk: (total / (threads * 256)).clamp(1, 64),
        taken: AtomicU64::new(0),
        done: AtomicU64::new(0),
        failed: AtomicBool::new(false),
        cancelled: AtomicBool::new(false),
        control,
    };
    let run = || work(Share { pool: &pool, held: 0..0, size: 0 }).inspect_err(|_| pool.failed.store(true, Relaxed));
    let results = std::thread::scope(|scope| {
        // The caller's thread only waits: what it allocates shares cache lines with what all threads read.
        // Where the system refuses a thread, the others take its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, run);
        let workers: Vec<_> = (0..threads).filter(|_| threads > 1).flat_map(spawn).collect();
        if workers.is_empty() {
            return run().map(|result| vec![result]);
        }
        workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    })?;
    if pool.cancelled.load(Relaxed) {
        return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
    }
    Ok(results)
}

/// `job(0)`, `job(1)`… up to `count`, in order, computed in parallel.
pub(crate) fn map<T: Send>(count: usize, control: &Control, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    map_with(count, control, || (), |(), index| job(index))
}

/// The same, for jobs that reuse a state, which `start` makes once on each thread.
pub(crate) fn map_with<S, T: Send>(
    count: usize,
    control: &Control,
    start: impl Fn() -> S + Sync,
    job: impl Fn(&mut S, usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let shares = share(0..count as u64, control, |share| {
        let mut state = start();
        let numbered = |index: u64| Ok((index, job(&mut state, usize::try_from(index).unwrap_or(usize::MAX))?));
        share.map(numbered).collect::<Result<Vec<_>>>()
    })?;
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

struct Pool<'a> {
    first: u64,
    total: u64,
    chunk: u64,
    taken: AtomicU64,
    done: AtomicU64,
    failed: AtomicBool,
    cancelled: AtomicBool,
    control: &'a Control,
}

/// One thread's indices, in rising order.
pub(crate) struct Share<'a> {
    pool: &'a Pool<'a>,
    held: Range<u64>,
    size: u64,
}

impl Iterator for Share<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let pool = self.pool;
        if pool.control.check().is_err() {
            pool.cancelled.store(true, Relaxed);
            return None;
        }
        if self.held.is_empty() {
            pool.control.report(pool.done.fetch_add(self.size, Relaxed) + self.size, pool.total);
            if pool.failed.load(Relaxed) {
                return None;
            }
            let start = pool.taken.fetch_add(pool.chunk, Relaxed).min(pool.total);
            self.size = pool.chunk.min(pool.total - start);
            self.held = pool.first + start..pool.first + start + self.size;
        }
        self.held.next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_index_is_handed_out_once() {
        for threads in [1, 2, 7] {
            let control = Control::default().threads(threads);
            let sums = share(5..3000, &control, |share| Ok(share.sum::<u64>())).unwrap();
            assert_eq!(sums.iter().sum::<u64>(), (5..3000).sum::<u64>());
            assert_eq!(map(4, &control, |index| Ok(index * 2)).unwrap(), [0, 2, 4, 6]);
        }
    }

    #[test]
    fn a_cancelled_batch_gives_no_partial_result() {
        let control = Control::default().cancel_when(|| true);
        assert_eq!(map(9, &control, Ok).unwrap_err().kind(), ErrorKind::Cancelled);
    }
}
