//! An answer as the workflow commands with which GitHub marks lines of a pull request.

use super::check::headline;
use super::findings::{finding, message, on_disk};
use super::headroom::unsafe_ranks;
use crate::economy::Answer;
use crate::{Diagnostic, printable};

/// A line for each exploit (an error), each doubt (a warning) and each note on the baseline or the time limit (a
/// notice), then the verdict, and a warning of any ranks that pass the headroom.
/// Users' text cannot start a command.
#[must_use]
pub fn github(answer: &Answer) -> String {
    let is_about_this_run = |note: &&Diagnostic| note.code.starts_with("baseline-") || note.code == "time-limit";
    let exploits = answer.exploits.iter().map(|exploit| command("error", &finding(exploit)));
    let doubts = answer.reading.doubts.iter().map(|doubt| command("warning", doubt));
    let notes = answer.reading.notes.iter().filter(is_about_this_run).map(|note| command("notice", note));
    let ranks = unsafe_ranks(answer).map(|ranks| command("warning", &Diagnostic::note("ranks", ranks)));
    exploits.chain(doubts).chain(notes).chain([headline(answer) + "."]).chain(ranks).collect::<Vec<_>>().join("\n")
}

fn command(level: &str, diagnostic: &Diagnostic) -> String {
    let mut properties = Vec::new();
    if let Some((file, line)) = diagnostic.place.as_ref().map(on_disk) {
        properties.push(format!("file={}", escaped_property(file)));
        properties.extend(line.map(|line| format!("line={line}")));
    }
    properties.push(format!("title={}", escaped_property(&format!("outwit {}", diagnostic.code))));
    format!("::{level} {}::{}", properties.join(","), escaped(&message(diagnostic)))
}

fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

fn escaped_property(text: &str) -> String {
    escaped(text).replace(':', "%3A").replace(',', "%2C")
}
