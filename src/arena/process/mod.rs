//! Outside programs that speak JSON Lines: started, questioned against the clock, and ended with their children.

mod fault;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod running;

use std::time::Duration;

use serde::Serialize;

pub use fault::{Fault, FaultKind};
use running::Running;
pub use running::end_bots;

use crate::input::names::shortened;
use crate::{Error, Result};

const EXTRA_LINE: &str = "more than one line for one turn (anything else belongs on standard error)";

/// How long a bot may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct BotLimits {
    /// For each answer; 2 s by default.
    pub move_time: Duration,
    /// For the first answer of a process, where that is longer; 10 s by default.
    pub start_time: Duration,
}

impl Default for BotLimits {
    fn default() -> Self {
        Self { move_time: Duration::from_secs(2), start_time: Duration::from_secs(10) }
    }
}

/// A bot that plays one game after another. A fault ends its process, and the next question starts a new one.
pub(crate) struct Bot {
    words: Vec<String>,
    limits: BotLimits,
    process: Option<Running>,
    has_answered: bool,
    /// Lines that are told and not yet written.
    outbox: Vec<u8>,
}

impl Bot {
    /// Starts `command`, which is split as a shell splits words. It is an input error if that cannot be done.
    pub(crate) fn launch(command: &str, limits: BotLimits) -> Result<Self> {
        let words = shlex::split(command)
            .ok_or_else(|| Error::input(format!("a quote is never closed in the command \"{command}\"")))?;
        let Some(program) = words.first() else {
            return Err(Error::input("no command after exec: write it as \"exec:python3 bot.py\""));
        };
        let process = Running::start(&words).map_err(|why| {
            let mend = "give a program that is on the PATH, or the path of an executable file";
            Error::input(format!("cannot start the bot \"{program}\": {why}: {mend}"))
        })?;
        Ok(Self { words, limits, process: Some(process), has_answered: false, outbox: Vec::new() })
    }

    /// Queues a line that is not to be answered. It goes out with the next question.
    pub(crate) fn tell(&mut self, message: &impl Serialize) {
        serde_json::to_writer(&mut self.outbox, message).expect("a message has only text for keys");
        self.outbox.push(b'\n');
    }

    /// Sends the last line of a game, without waiting. A process that a fault has ended hears nothing.
    pub(crate) fn end_game(&mut self, message: &impl Serialize) {
        self.tell(message);
        match &mut self.process {
            Some(process) => process.offer(&mut self.outbox),
            None => self.outbox.clear(),
        }
    }

    /// Sends a line and waits for the one that answers it. `parse` reads that, or says why it is nonsense.
    pub(crate) fn ask<T>(
        &mut self,
        question: &impl Serialize,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Fault> {
        let before = self.outbox.len();
        self.tell(question);
        let answer = self.exchange(self.outbox.len() - before, parse);
        self.has_answered = answer.is_ok();
        if answer.is_err() {
            self.process = None;
            self.outbox.clear();
        }
        answer
    }

    fn exchange<T>(&mut self, asked: usize, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Fault> {
        let process = match &mut self.process {
            Some(process) => process,
            absent => absent.insert(
                Running::start(&self.words)
                    .map_err(|why| Fault::new(FaultKind::Exited, format!("it cannot be started again: {why}")))?,
            ),
        };
        if self.has_answered && process.has_spoken() {
            return Err(Fault::new(FaultKind::Nonsense, EXTRA_LINE));
        }
        let BotLimits { move_time, start_time } = self.limits;
        let allowed = if self.has_answered { move_time } else { move_time.max(start_time) };
        let received = process.exchange(&mut self.outbox, allowed)?;
        let received = String::from_utf8_lossy(&received);
        let (line, rest) = received.split_once('\n').unwrap_or((&received, ""));
        let answer = parse(line.trim_start_matches('\u{feff}'))
            .map_err(|why| Fault::new(FaultKind::Nonsense, format!("{why}, in `{}`", shortened(line.trim()))))?;
        if !self.outbox.is_empty() || process.unread() >= asked {
            return Err(Fault::new(FaultKind::NotReading, "it answered a turn that it had not read"));
        }
        if !rest.is_empty() {
            return Err(Fault::new(FaultKind::Nonsense, EXTRA_LINE));
        }
        Ok(answer)
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        // A bot that has played may have something to save.
        if let Some(process) = self.process.as_mut().filter(|_| self.has_answered) {
            process.dismiss(&mut self.outbox);
        }
    }
}

/// Reads a line as a JSON object, for a `parse` of [`Bot::ask`]. The error is the cause.
pub(crate) fn read_answer<T: serde::de::DeserializeOwned>(line: &str) -> Result<T, String> {
    // serde would also take a list for an object.
    if !line.trim_start().starts_with('{') {
        return Err("expected a JSON object".to_owned());
    }
    serde_json::from_str(line).map_err(|why| {
        let told = why.to_string();
        shortened(told.split(" at line ").next().unwrap_or(&told)).into_owned()
    })
}
