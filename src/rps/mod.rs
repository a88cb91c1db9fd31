//! Rock-paper-scissors: rule programs that evolve to beat people, and a referee for players of any kind.
//!
//! - A [`Program`] is a set of rules; its methods drop, cross, mutate and extract them.
//! - An [`Entrant`] is anything that can play: a program, a built-in, a bot, or your own [`Player`].
//! - [`play_match`] and [`Tournament`] set them against each other, [`evaluate`] against people's recorded games,
//!   and [`Session`] against a person.
//! - [`evolve`] breeds programs, and [`Grid`] compares its settings.
//!
//! ```
//! use outwit::rps::{Entrant, Rules, Scoring, Variant, play_match};
//!
//! let copy = Entrant::built_in("copy", Variant::Classic)?;
//! let cycle = Entrant::built_in("cycle", Variant::Classic)?;
//! let mut rules = Rules::default();
//! rules.scoring = Scoring::Exact;
//! let result = play_match([&cycle, &copy], &rules, &outwit::Control::default())?;
//! assert!((result.score - 8.0).abs() < 1e-9);
//! # Ok::<(), outwit::Error>(())
//! ```

mod duel;
mod entrant;
mod evolution;
mod game;
mod habits;
mod matches;
mod moves;
mod players;
mod program;
mod protocol;
mod recorder;
mod recording;
mod replay;
mod session;
mod tournament;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use entrant::Entrant;
pub(crate) use evolution::Run;
pub use evolution::{Cell, Evolution, Fitness, Generation, Grid, Settings, Start, Sweep, evolve, evolve_in};
pub use game::{Faults, GameResult, Player, Setup, play_game};
pub use habits::Habit;
pub(crate) use matches::play_match_telling;
pub use matches::{Match, Rules, Scoring, play_match};
pub use moves::{Move, Round, Variant};
#[doc(hidden)]
pub use players::reader::fit::{cross_validate_reader, fit_reader, test_reader};
pub use program::{Program, Rule};
pub use protocol::serve;
pub use recorder::Recorder;
pub(crate) use recorder::recording_of;
pub use recording::{Columns, RecordedGame, Recording};
pub use replay::{Evaluation, evaluate};
pub use session::{Session, Summary};
pub use tournament::{Standing, Standings, Tournament, TournamentPart, select};

use crate::{BotLimits, Error, Fault, Result};

/// The most rounds in a game.
const MOST_ROUNDS: u32 = 1_000_000;

/// An error that names the limits, unless the value is within them.
fn within<T: PartialOrd + Display + Copy>(what: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::input(format!("{what} is {value}: it must be from {} to {}", range.start(), range.end())))
}

/// A count or a total as a float. All of ours are below 2^53, so this is exact.
#[expect(clippy::cast_precision_loss)]
fn float(whole: impl TryInto<i64>) -> f64 {
    whole.try_into().unwrap_or(i64::MAX) as f64
}

/// Claims an open file or folder until it is closed; an error if another process has. Where the system has no
/// locks, the work goes on without.
#[cfg_attr(not(unix), expect(unused_variables, clippy::unnecessary_wraps))]
fn lock(file: &std::fs::File, path: &std::path::Path) -> Result<()> {
    #[cfg(unix)]
    if rustix::fs::flock(file, rustix::fs::FlockOperation::NonBlockingLockExclusive) == Err(rustix::io::Errno::AGAIN) {
        return Err(Error::input(format!("another run is writing to {}: wait for it to end", path.display())));
    }
    Ok(())
}
