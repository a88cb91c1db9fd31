//! The one error type of the library.

use std::fmt;
use std::path::{Path, PathBuf};

use super::diagnostic::{Diagnostic, Place, Severity};
use super::names::printable;

/// The result of anything that can fail in this library.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in broad terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or the content of a file is wrong, ambiguous or over a limit.
    Input,
    /// A file could not be read or written.
    Io,
    /// A log or an answer was read, and fails the check that was asked for.
    Check,
    /// The time limit passed before there was an answer.
    TimeLimit,
    /// The caller asked to stop, through [`Control::cancel_when`](crate::Control::cancel_when).
    Cancelled,
}

/// A failure, with its cause, its place if it is in a file, and the likely mend.
///
/// Its `Display` form is the whole message for a person, and holds no terminal control sequence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    diagnostic: Diagnostic,
    /// The diagnostic's message and hint as one text, which [`Error::cause`] lends.
    cause: String,
    excerpt: Option<String>,
    path: Option<PathBuf>,
    os_code: Option<i32>,
}

/// The code of an input that is refused for its size alone.
const OVER_LIMIT: &str = "over-limit";

impl Error {
    /// An error of this kind, with no place. `cause` starts in lower case and has no final stop.
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let code = match kind {
            ErrorKind::Input => "input",
            ErrorKind::Io => "io",
            ErrorKind::Check => "check",
            ErrorKind::TimeLimit => "time-limit",
            ErrorKind::Cancelled => "cancelled",
        };
        Self::coded(kind, code, cause.into())
    }

    fn coded(kind: ErrorKind, code: &str, cause: String) -> Self {
        let diagnostic = Diagnostic::new(Severity::Error, code, &cause);
        Self(Box::new(Details { kind, diagnostic, cause, excerpt: None, path: None, os_code: None }))
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    /// An input that is past a stated limit.
    pub(crate) fn over_limit(cause: impl Into<String>) -> Self {
        Self::coded(ErrorKind::Input, OVER_LIMIT, cause.into())
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.0.diagnostic.code == OVER_LIMIT
    }

    /// An error of kind [`ErrorKind::Io`]: "cannot `verb` `path`", and the system's reason.
    #[must_use]
    pub fn io(verb: &str, path: &Path, reason: &std::io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, format!("cannot {verb} {}: {reason}", path.display()));
        error.0.path = Some(path.to_owned());
        error.0.os_code = reason.raw_os_error();
        error
    }

    /// The path that could not be read or written, for an error from [`Error::io`].
    #[must_use]
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The system's number for the reason, as [`std::io::Error::raw_os_error`] has it.
    #[must_use]
    pub fn os_code(&self) -> Option<i32> {
        self.0.os_code
    }

    /// What went wrong, in broad terms.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The same as data, with the severity [`Severity::Error`].
    #[must_use]
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.diagnostic
    }

    /// The cause and the likely mend, without the place.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The file at fault, if there is one.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.0.diagnostic.place.as_ref().map(Place::file)
    }

    /// The line at fault, from 1, if there is one.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.diagnostic.place.as_ref().and_then(Place::line)
    }

    /// Adds the likely mend.
    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        let hint = hint.into();
        self.0.cause = format!("{}: {hint}", self.0.diagnostic.message);
        self.0.diagnostic.hint = Some(hint);
        self
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.diagnostic.place.get_or_insert_with(|| Place::in_file(file));
        self
    }

    /// Names the file and the line, in place of any named before.
    pub(crate) fn at(self, file: &str, line: usize) -> Self {
        self.in_place(Place::in_file(file).on_line(line))
    }

    /// Names the place, in place of any named before.
    pub(crate) fn in_place(mut self, place: Place) -> Self {
        self.0.diagnostic.place = Some(place);
        self.0.excerpt = None;
        self
    }

    pub(super) fn with_excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.diagnostic.fmt(f)?;
        self.0.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{}", printable(excerpt)))
    }
}

impl std::error::Error for Error {}
