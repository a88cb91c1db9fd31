//! The ways in which a player can fail to play.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a player gave no move. It loses the game in which this happens, and no other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// Which fault it was.
    pub kind: FaultKind,
    /// What happened, for the player's author.
    pub detail: String,
}

/// The kinds of [`Fault`]. In JSON each is its [`name`](Self::name).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FaultKind {
    /// Its process ended, or closed its output.
    #[serde(rename = "exited")]
    Exited,
    /// It gave no answer in the time allowed.
    #[serde(rename = "answered late")]
    Late,
    /// It sent more than 1 MiB in a line.
    #[serde(rename = "line too long")]
    TooLong,
    /// Its answer was not one that the game knows.
    #[serde(rename = "nonsense")]
    Nonsense,
    /// It answered without reading its input.
    #[serde(rename = "not reading")]
    NotReading,
    /// A player inside this process reported an error of its own.
    #[serde(rename = "failed")]
    Failed,
}

impl FaultKind {
    /// The reason as reports and logs give it.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exited => "exited",
            Self::Late => "answered late",
            Self::TooLong => "line too long",
            Self::Nonsense => "nonsense",
            Self::NotReading => "not reading",
            Self::Failed => "failed",
        }
    }
}

impl Fault {
    /// A fault of this kind. `detail` starts in lower case and has no final stop.
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind.name(), crate::printable(&self.detail))
    }
}

impl std::error::Error for Fault {}
