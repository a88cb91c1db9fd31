//! The one error type of the library.

use std::fmt;
use std::path::Path;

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
    cause: String,
    file: Option<String>,
    line: Option<usize>,
    excerpt: Option<String>,
}

impl Error {
    /// An error of this kind, with no place. `cause` starts in lower case and has no final stop.
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), file: None, line: None, excerpt: None }))
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    /// An error of kind [`ErrorKind::Io`]: "cannot `verb` `path`", and the system's reason.
    #[must_use]
    pub fn io(verb: &str, path: &Path, reason: &std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {reason}", path.display()))
    }

    /// What went wrong, in broad terms.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause and the likely mend, without the place.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The file at fault, if there is one.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1, if there is one.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the file and the line, in place of any named before.
    pub(crate) fn at(mut self, file: &str, line: usize) -> Self {
        (self.0.file, self.0.line, self.0.excerpt) = (Some(file.to_owned()), Some(line), None);
        self
    }

    pub(super) fn with_excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, file, line, excerpt, .. } = &*self.0;
        let place = match (file, line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        write!(f, "{}", printable(&format!("{place}{cause}")))?;
        excerpt.iter().try_for_each(|excerpt| write!(f, "\n{}", printable(excerpt)))
    }
}

impl std::error::Error for Error {}
