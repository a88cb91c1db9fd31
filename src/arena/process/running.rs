//! One live process on a Unix system. Its pipes never block, and it leads a process group of its own.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, kill_process_group, setrlimit};

use super::{Fault, FaultKind};

const LONGEST_LINE: usize = 1 << 20;
/// How long a bot has to exit by itself once its input ends.
const GRACE: Duration = Duration::from_millis(500);
/// How often a silent bot is checked for having exited: a child of its own may be holding its output open.
const GLANCE: Duration = Duration::from_millis(50);

/// The processes that are running. It is held while one is started or ended, so that none slips past `end_bots`.
static LIVE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<Pid>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every running bot with its children, then calls `then`, during which no bot can start or be found dead.
///
/// It is for a program that is about to exit without unwinding, on a signal say, and does so in `then`.
/// Otherwise bots end by themselves with the work that started them.
pub fn end_bots<T>(then: impl FnOnce() -> T) -> T {
    let live = live();
    live.iter().copied().for_each(kill_family);
    then()
}

fn kill_family(leader: Pid) {
    let family = descendants(leader);
    // The only failure is that they are gone already.
    let _ = kill_process_group(leader, Signal::KILL);
    kill_all(&family);
}

fn kill_all(processes: &[Pid]) {
    for &process in processes {
        let _ = kill_process(process, Signal::KILL);
    }
}

/// The processes below this one, even those that have left its group. Only Linux tells.
fn descendants(parent: Pid) -> Vec<Pid> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero())).into_iter().flatten().flatten();
    let listed: String = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("children"))).collect();
    let children = listed.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?));
    children.flat_map(|child| std::iter::once(child).chain(descendants(child))).collect()
}

/// A class of bots on each of many threads needs more pipes than a process is allowed at first.
fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn().or_else(|why| {
        let maximum = getrlimit(Resource::Nofile).maximum;
        let is_raised = Errno::from_io_error(&why) == Some(Errno::MFILE)
            && setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).is_ok();
        if is_raised { command.spawn() } else { Err(why) }
    })
}

/// Dropping it kills the process and its children.
pub(super) struct Running {
    child: Child,
    input: Option<ChildStdin>,
    output: ChildStdout,
}

impl Running {
    /// Requires at least one word.
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut child = {
            let mut live = live();
            spawn(&mut command).inspect(|child| live.push(Pid::from_child(child)))?
        };
        let (input, output) = (child.stdin.take(), child.stdout.take().expect("it was piped"));
        let running = Self { child, input, output };
        rustix::io::ioctl_fionbio(&running.output, true)?;
        running.input.iter().try_for_each(|input| rustix::io::ioctl_fionbio(input, true))?;
        Ok(running)
    }

    /// Writes as much of `outbox` as the pipe takes now, and removes that from it.
    pub(super) fn offer(&mut self, outbox: &mut Vec<u8>) {
        let Some(input) = self.input.as_mut().filter(|_| !outbox.is_empty()) else { return };
        match input.write(outbox) {
            Ok(written) => drop(outbox.drain(..written)),
            Err(why) if matches!(why.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(_) => self.input = None,
        }
    }

    /// Writes `outbox` while reading, until a whole line has come. Returns it with whatever came along after it.
    pub(super) fn exchange(&mut self, outbox: &mut Vec<u8>, allowed: Duration) -> Result<Vec<u8>, Fault> {
        let (start, mut received, mut piece) = (Instant::now(), Vec::new(), [0; 4096]);
        loop {
            self.offer(outbox);
            let left = allowed.saturating_sub(start.elapsed());
            let stirred = self.wait(!outbox.is_empty(), left.min(GLANCE));
            // Asked before reading, so that a last answer is not lost.
            let is_gone = !stirred && matches!(self.child.try_wait(), Ok(Some(_)));
            match self.output.read(&mut piece) {
                Ok(0) => return Err(self.exited()),
                Ok(count) => {
                    let end = piece[..count].iter().position(|&byte| byte == b'\n');
                    if received.len() + end.unwrap_or(count) > LONGEST_LINE {
                        return Err(Fault::new(FaultKind::TooLong, "it sent more than 1 MiB in a line"));
                    }
                    received.extend_from_slice(&piece[..count]);
                    if end.is_some() {
                        return Ok(received);
                    }
                }
                Err(_) if is_gone => return Err(self.exited()),
                Err(_) if left.is_zero() => return Err(self.late(allowed, !received.is_empty())),
                Err(_) => {}
            }
        }
    }

    /// Whether it has written something that has not been read.
    pub(super) fn has_spoken(&self) -> bool {
        rustix::io::ioctl_fionread(&self.output).is_ok_and(|count| count > 0)
    }

    /// How many bytes are written and not yet read; 0 where the system does not tell.
    pub(super) fn unread(&self) -> usize {
        let count = self.input.as_ref().and_then(|input| rustix::io::ioctl_fionread(input).ok());
        count.and_then(|count| count.try_into().ok()).unwrap_or(0)
    }

    /// Ends the input, and gives the process a moment to exit by itself.
    pub(super) fn dismiss(&mut self, outbox: &mut Vec<u8>) {
        // Once it has exited, its children can no longer be found through it.
        let family = descendants(Pid::from_child(&self.child));
        self.offer(outbox);
        self.input = None;
        self.await_exit();
        kill_all(&family);
    }

    /// Waits until there is something to read or room to write; false if the time ran out first.
    fn wait(&self, to_write: bool, time: Duration) -> bool {
        let mut pipes = vec![PollFd::new(&self.output, PollFlags::IN)];
        pipes.extend(self.input.as_ref().filter(|_| to_write).map(|input| PollFd::new(input, PollFlags::OUT)));
        poll(&mut pipes, Timespec::try_from(time).ok().as_ref()) != Ok(0)
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < GRACE => std::thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    fn exited(&mut self) -> Fault {
        let detail = self.await_exit().map(|status| format!("it ended before it answered ({status})"));
        Fault::new(FaultKind::Exited, detail.unwrap_or_else(|| "it closed its output".to_owned()))
    }

    fn late(&self, allowed: Duration, has_begun: bool) -> Fault {
        let hint = match (has_begun, self.unread()) {
            (true, _) => "its line has no end",
            (false, 0) => "is its output flushed after each line?",
            (false, _) => "it is not reading its input",
        };
        Fault::new(FaultKind::Late, format!("no answer within the time limit of {} s: {hint}", allowed.as_secs_f64()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let leader = Pid::from_child(&self.child);
        let mut live = live();
        kill_family(leader);
        // It may have left its own group.
        let _ = self.child.kill();
        live.retain(|&process| process != leader);
        drop(live);
        let _ = self.child.wait();
    }
}
