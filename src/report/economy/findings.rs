//! An answer as diagnostics, for the tools that mark lines of files.

use super::exploits::{folded, title};
use super::steps::tell;
use crate::economy::{Exploit, ExploitKind};
use crate::input::names::listed;
use crate::{Diagnostic, Place, Severity};

/// An exploit as a finding at its culprit's line.
pub(super) fn finding(exploit: &Exploit) -> Diagnostic {
    let folded = folded(exploit);
    let steps = listed(folded.steps().map(|step| format!("{} → {}", tell(&step.give), tell(&step.get))));
    let message = format!("{}, and gains {}: {steps}", title(exploit), folded.total(&exploit.gain));
    let (code, hint) = match exploit.kind {
        ExploitKind::Profit => ("profit", "`outwit economy fix` gives the prices that end it"),
        ExploitKind::Duplication => ("duplication", "`outwit economy fix` gives the amounts that end it"),
    };
    Diagnostic::new(Severity::Finding, code, message)
        .with_hint(hint)
        .about(&exploit.culprit)
        .at(exploit.written.clone())
}

/// The file on the disk, and its line if it has lines: an archive and a workbook have none.
pub(super) fn on_disk(place: &Place) -> (&str, Option<usize>) {
    match place.file().split_once("!/") {
        Some((archive, _)) => (archive, None),
        None => (place.file(), place.line().filter(|_| place.cell().is_none())),
    }
}

/// The message and the hint, with the part of the place that [`on_disk`] cannot give.
pub(super) fn message(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.place.clone().filter(|place| on_disk(place) != (place.file(), place.line()));
    let hint = diagnostic.hint.as_ref().map(|hint| format!(". To do: {hint}")).unwrap_or_default();
    format!("{}{hint}.", Diagnostic { place, hint: None, ..diagnostic.clone() })
}
