//! What the library has to say about a user's files, as data.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::names::printable;

/// How much a [`Diagnostic`] weighs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// There is no answer.
    Error,
    /// Something is wrong with the game that the files describe.
    Finding,
    /// Something that could change the answer was not understood.
    Doubt,
    /// Worth knowing, and leaves the answer alone.
    Note,
}

/// Where something is written. As text: `shops/ores.yml, line 41`, or `prices.xlsx, Ores!B7`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Place {
    #[serde(serialize_with = "str::serialize")]
    file: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Box<str>>,
}

impl Place {
    pub(crate) fn in_file(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), line: None, cell: None }
    }

    pub(crate) fn on_line(&self, line: usize) -> Self {
        Self { line: Some(line), ..self.clone() }
    }

    pub(crate) fn in_cell(&self, cell: impl Into<Box<str>>) -> Self {
        Self { cell: Some(cell.into()), ..self.clone() }
    }

    /// The file, by the path that it was given or found under. An entry of an archive is `pack.zip!/data/a.json`.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.file
    }

    pub(crate) fn shared_file(&self) -> Arc<str> {
        Arc::clone(&self.file)
    }

    /// The line of a text file, or the row of a workbook, from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cell of a workbook, with its sheet: `Ores!B7`.
    #[must_use]
    pub fn cell(&self) -> Option<&str> {
        self.cell.as_deref()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.cell, self.line) {
            (Some(cell), _) => write!(f, "{}, {cell}", self.file),
            (None, Some(line)) => write!(f, "{}, line {line}", self.file),
            (None, None) => f.write_str(&self.file),
        }
    }
}

/// An error, a finding, a doubt or a note. As text: `place: message: hint`, with no control sequence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of thing this is, such as `unread-column`. Codes are stable; messages are not.
    pub code: String,
    /// How much it weighs.
    pub severity: Severity,
    /// The column, good, type or tag that it is about: the NAME of `--allow CODE:NAME`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What was seen. It starts in lower case and has no final stop.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// Where it was seen.
    #[serde(flatten)]
    pub place: Option<Place>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), severity, name: None, message: message.into(), hint: None, place: None }
    }

    /// A doubt always says what to do about it.
    pub(crate) fn doubt(code: &str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Severity::Doubt, code, message).with_hint(hint)
    }

    /// A finding always says what to do about it.
    pub(crate) fn finding(code: &str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Severity::Finding, code, message).with_hint(hint)
    }

    pub(crate) fn note(code: &str, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn about(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        let hint = self.hint.as_ref().map(|hint| format!(": {hint}")).unwrap_or_default();
        f.write_str(&printable(&format!("{place}{}{hint}", self.message)))
    }
}

/// Each diagnostic as text, for the lists of `warnings` that results carry.
pub(crate) fn as_warnings(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(Diagnostic::to_string).collect()
}
