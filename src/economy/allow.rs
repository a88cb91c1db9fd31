//! The option `allow`: doubts that the user accepts, as `CODE` or `CODE:NAME`.

use crate::input::names;
use crate::{Diagnostic, Severity};

/// The narrowest entry that accepts a doubt.
pub(crate) fn allow_entry(doubt: &Diagnostic) -> String {
    doubt.name.as_ref().map_or_else(|| doubt.code.clone(), |name| format!("{}:{name}", doubt.code))
}

pub(crate) fn is_allowed_by(entry: &str, doubt: &Diagnostic) -> bool {
    let (code, name) = entry.split_once(':').map_or((entry, None), |(code, name)| (code, Some(name)));
    let is_named = |name| doubt.name.as_ref().is_some_and(|own| names::same(own, name));
    doubt.severity == Severity::Doubt && names::same(code, &doubt.code) && name.is_none_or(is_named)
}

/// Turns the doubts that the user accepts into notes.
pub(super) fn allow(diagnostics: &mut Vec<Diagnostic>, allowed: &[String]) {
    let idle = allowed.iter().filter(|entry| !diagnostics.iter().any(|doubt| is_allowed_by(entry, doubt)));
    let idle: Vec<_> =
        idle.map(|entry| Diagnostic::note("idle-option", format!("--allow {entry} fits no doubt"))).collect();
    for doubt in diagnostics.iter_mut().filter(|doubt| allowed.iter().any(|entry| is_allowed_by(entry, doubt))) {
        doubt.severity = Severity::Note;
        doubt.message.insert_str(0, "allowed: ");
        doubt.hint = None;
    }
    diagnostics.extend(idle);
}
