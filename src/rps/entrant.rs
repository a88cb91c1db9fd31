//! A named source of players.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::program::automaton::Automaton;
use super::protocol::BotPlayer;
use super::{BotLimits, Player, Program, Variant, players};
use crate::input::{names, source};
use crate::{Diagnostic, Error, Result, Source};

/// Someone who can be entered in a match: a name, and a way to make a [`Player`] for each thread that needs one.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    kind: Kind,
    warning: Option<Diagnostic>,
}

#[derive(Clone)]
enum Kind {
    Program(Arc<Program>),
    Other(Arc<dyn Fn() -> Result<Box<dyn Player>> + Send + Sync>),
}

impl Entrant {
    /// The names of the built-in players. `spock` and `lizard` play only in their variant.
    pub const BUILT_INS: &[&str] = &[
        "random",
        "rock",
        "paper",
        "scissors",
        "spock",
        "lizard",
        "cycle",
        "copy",
        "frequency",
        "markov",
        "evolved",
        "reader",
        "champion",
    ];

    /// A player of your own. An error from `make` ends the work that asked for the player.
    pub fn new(name: impl Into<String>, make: impl Fn() -> Result<Box<dyn Player>> + Send + Sync + 'static) -> Self {
        Self { name: name.into(), kind: Kind::Other(Arc::new(make)), warning: None }
    }

    /// A program, which can also be scored exactly.
    pub fn program(name: impl Into<String>, program: Program) -> Self {
        Self { name: name.into(), kind: Kind::Program(Arc::new(program)), warning: None }
    }

    /// One of the [`BUILT_INS`](Self::BUILT_INS), in any case, for games of this variant.
    ///
    /// # Errors
    /// If there is none of that name in the variant.
    pub fn built_in(name: &str, variant: Variant) -> Result<Self> {
        let key = names::key(name);
        if let Some(make) = players::learner(&key) {
            return Ok(Self::new(name, move || Ok(make())));
        }
        let unknown = || Error::input(names::unknown("player", name, Self::BUILT_INS.iter().copied()));
        Ok(Self::program(name, players::program(&key, variant)?.ok_or_else(unknown)?))
    }

    /// Those of the [`BUILT_INS`](Self::BUILT_INS) that play this variant.
    pub(crate) fn built_in_names(variant: Variant) -> Vec<&'static str> {
        Self::BUILT_INS.iter().copied().filter(|name| Self::built_in(name, variant).is_ok()).collect()
    }

    /// The player that a user means by `text`: `exec:COMMAND`, a built-in, or else a program's file.
    ///
    /// # Errors
    /// If it is none of those, or the file is no program of this variant. A command that cannot be started is an
    /// error of the work that starts it.
    pub fn open(text: &str, variant: Variant, limits: BotLimits) -> Result<Self> {
        Self::open_among(text, variant, limits, Path::new(text).exists(), || Source::read(text))
    }

    /// As [`open`](Self::open), where the caller knows whether such a file `exists`, and how to `read` it.
    pub(crate) fn open_among(
        text: &str,
        variant: Variant,
        limits: BotLimits,
        exists: bool,
        read: impl FnOnce() -> Result<Source>,
    ) -> Result<Self> {
        if let Some(command) = text.strip_prefix("exec:").map(str::to_owned) {
            return Ok(Self::new(text, move || Ok(Box::new(BotPlayer::launch(&command, limits)?))));
        }
        let is_built_in = Self::BUILT_INS.iter().any(|name| names::same(name, text));
        let is_file = text == "-" || text.contains(['.', '/', '\\']) || exists;
        if is_built_in || !is_file {
            return Self::built_in(text, variant);
        }
        let from_file = read().and_then(|source| {
            Ok(Self { warning: source.warning(), ..Self::program(text, Program::parse(&source, variant)?) })
        });
        from_file.map_err(|error| match command_for(text, exists) {
            Some(command) => Error::input(format!("{text} is not a program of rules"))
                .with_hint(format!("to run it as a bot, write \"exec:{command}\"")),
            None => error,
        })
    }

    /// The same player under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// What to tell the user if the encoding of its file had to be guessed.
    #[must_use]
    pub fn warning(&self) -> Option<&Diagnostic> {
        self.warning.as_ref()
    }

    /// The name that results use.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rules, if it is a program.
    #[must_use]
    pub fn as_program(&self) -> Option<&Program> {
        match &self.kind {
            Kind::Program(program) => Some(program),
            Kind::Other(_) => None,
        }
    }

    /// A player that has played no game yet.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn player(&self) -> Result<Box<dyn Player>> {
        match &self.kind {
            Kind::Program(program) => Ok(players::following(Arc::clone(program))),
            Kind::Other(make) => make(),
        }
    }

    /// Its automaton if it is a program; an error if that has a move that the variant lacks.
    pub(super) fn automaton(&self, variant: Variant) -> Result<Option<Automaton>> {
        let compile = |program: &Program| {
            program.check(variant).map_err(|error| error.in_file(&self.name))?;
            Ok(Automaton::new(program, variant))
        };
        self.as_program().map(compile).transpose()
    }
}

/// The command that a user may have meant by the name of a script or of an executable, or by a command without `exec:`.
fn command_for(text: &str, exists: bool) -> Option<String> {
    const RUNNERS: [(&str, &str); 7] = [
        ("py", "python3"),
        ("js", "node"),
        ("rb", "ruby"),
        ("pl", "perl"),
        ("sh", "sh"),
        ("ml", "ocaml"),
        ("jar", "java -jar"),
    ];
    let ending = source::extension(text);
    let runner = RUNNERS.iter().find(|(known, _)| *known == ending).map(|(_, runner)| runner);
    let quoted = shlex::try_quote(text).ok()?;
    match runner {
        Some(_) if !exists && text.contains(' ') => Some(text.to_owned()),
        Some(runner) => Some(format!("{runner} {quoted}")),
        None if exists && ending != "rps" && is_executable(text) => {
            Some(format!("{}{quoted}", if text.contains('/') { "" } else { "./" }))
        }
        None => None,
    }
}

#[cfg(unix)]
fn is_executable(path: &str) -> bool {
    use std::os::unix::fs::PermissionsExt;
    std::fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o100 != 0)
}

/// Bots need a Unix system.
#[cfg(not(unix))]
fn is_executable(_: &str) -> bool {
    false
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}
