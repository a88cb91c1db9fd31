//! Runs a probe on one function after another, each in a process of its own.

use std::fs;

use super::Finding;
use super::build::Built;
use super::interface::{Function, Part};
use crate::market::course::workshop::Workshop;
use crate::{Control, Result};

/// The lines of a team's own output that go with a crash.
const LINES_QUOTED: usize = 5;

pub(super) struct Probe<'a> {
    workshop: &'a Workshop,
    functions: &'a [Function],
    program: String,
    control: &'a Control,
    /// The functions that have passed their test, and have not been blamed since.
    sound: Vec<&'static str>,
    findings: Vec<Finding>,
}

impl<'a> Probe<'a> {
    pub(super) fn new(workshop: &'a Workshop, functions: &'a [Function], built: Built, control: &'a Control) -> Self {
        Self { workshop, functions, program: built.program, control, sound: Vec::new(), findings: built.findings }
    }

    pub(super) fn test_each(&mut self) -> Result<()> {
        for function in self.functions {
            // A test may bring out the fault of another function. It is then run again without that one.
            while !self.is_blamed(function.name) && function.needs.iter().all(|need| self.sound.contains(need)) {
                let Some(finding) = self.test(function)? else {
                    self.sound.push(function.name);
                    break;
                };
                self.sound.retain(|&name| Some(name) != finding.function);
                self.findings.push(finding);
            }
        }
        Ok(())
    }

    /// What a test that fails no part has to say.
    pub(super) fn remark(&self, test: &str, needs: &[&str]) -> Result<Option<String>> {
        if !needs.iter().all(|need| self.sound.contains(need)) {
            return Ok(None);
        }
        Ok(self.run(test, &[])?.map(|failure| failure.message))
    }

    /// Whether a test that searches for a fault has found one, which is then a finding. The search calls the team's
    /// functions on what may be no exchange, so a crash or a hang proves nothing.
    pub(super) fn convicts(&mut self, test: &str, needs: &[&str]) -> Result<bool> {
        if !needs.iter().all(|need| self.sound.contains(need)) {
            return Ok(false);
        }
        let finding = self.run(test, &[])?.filter(|failure| failure.code == "wrong").and_then(|failure| {
            let culprit = self.functions.iter().find(|function| function.name == failure.function)?;
            Some(Finding::about(culprit, failure.code, failure.message))
        });
        let is_found = finding.is_some();
        self.findings.extend(finding);
        Ok(is_found)
    }

    /// The faults and, for a part that has none of its own, why it could not be tested.
    pub(super) fn findings(mut self) -> Vec<Finding> {
        // A fault of `queue__push` shows alike in `queue__top` and in `queue__pop`.
        self.findings.dedup_by(|pop, top| pop.message.replacen("queue__pop", "queue__top", 1) == top.message);
        for function in self.functions.iter().filter(|function| !self.sound.contains(&function.name)) {
            let is_explained = self.findings.iter().any(|finding| finding.part == Some(function.part));
            if let Some(need) = function.needs.iter().find(|need| !is_explained && !self.sound.contains(need)) {
                let message = format!("{}() could not be tested: mend {need}() first", function.name);
                self.findings.push(Finding::about(function, "untested", message));
            }
        }
        self.findings
    }

    fn is_blamed(&self, name: &str) -> bool {
        self.findings.iter().any(|finding| finding.function == Some(name))
    }

    /// Ensures that a finding is about this function or a sound one.
    fn test(&self, function: &Function) -> Result<Option<Finding>> {
        let Some(failure) = self.run(function.name, &[])? else { return Ok(None) };
        if function.part == Part::Queue && self.run(function.name, &["numbered"])?.is_none() {
            return Ok(None);
        }
        let is_culprit = |other: &&Function| other.name == failure.function && self.sound.contains(&other.name);
        Ok(Some(Finding::about(
            self.functions.iter().find(is_culprit).unwrap_or(function),
            failure.code,
            failure.message,
        )))
    }

    fn run(&self, test: &str, flags: &[&str]) -> Result<Option<Failure>> {
        self.control.check()?;
        let [call_file, verdict_file] = ["call", "verdict"].map(|name| self.workshop.own(name));
        // Emptied, in case the probe stops before it can.
        let _ = (fs::remove_file(&call_file), fs::remove_file(&verdict_file));
        // The second `test` is the flag that lets the probe use the function under test.
        let words = [&[&*self.program, &call_file, &verdict_file, test, test], &self.sound[..], flags].concat();
        let ending = self.workshop.execute(&words)?;
        let read = |file: &str| String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned();
        let (calls, verdict) = (read(&call_file), read(&verdict_file));
        let call = calls.lines().next().unwrap_or("the program");
        let (code, message) = match ending {
            Ok(()) if verdict == "ok" => return Ok(None),
            Ok(()) if verdict.is_empty() => ("stopped", format!("{call} ends the program: it must return")),
            Ok(()) => ("wrong", format!("{call} {}", verdict.replace('\n', "\\n"))),
            Err(stop) => {
                let lines: Vec<_> = stop.said.lines().take(LINES_QUOTED).collect();
                ("stopped", format!("{call} {}{}\n{}", stop.how, stop.advice, lines.join("\n")).trim_end().to_owned())
            }
        };
        Ok(Some(Failure { function: call.split('(').next().unwrap_or(call).to_owned(), code, message }))
    }
}

struct Failure {
    /// The one that was called last.
    function: String,
    code: &'static str,
    message: String,
}
