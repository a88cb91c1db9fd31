//! Finds the best way to play a small game, and shows why it is best.
//!
//! - [`economy`]: every exploit of a game's prices and recipes, with its mend, or a proof that there is none.
//! - [`market`]: a refereed trading game, its tournaments, best strategies and positive loops.
//! - [`rps`]: rock-paper-scissors programs, evolved to beat people.
//! - [`wonders`]: the cheapest way to build a card in 7 Wonders.
//! - [`puzzles`] and [`search`]: greedy answers, each beside the exact one.
//! - [`api`]: all of those as requests and replies in JSON, for other languages.
//!
//! Everywhere, a [`Source`] or [`Files`] are read into a checked model, a function turns it into a plain result
//! that can be serialised, and whatever goes wrong is an [`Error`]. Long work takes a [`Control`]. The library
//! never prints or exits.

pub mod api;
pub mod economy;
pub mod market;
pub mod puzzles;
pub mod report;
pub mod rps;
pub mod search;
pub mod wonders;

mod arena;
mod input;
mod lp;

pub use arena::control::Control;
pub use arena::process::{BotLimits, Fault, FaultKind, end_bots};
pub use arena::rng::Rng;
pub use arena::stats::Estimate;
pub use input::amounts::Amounts;
// For the `outwit` binary, and no part of the promised interface.
#[doc(hidden)]
pub use input::counts::{counted, grouped};
pub use input::diagnostic::{Diagnostic, Place, Severity};
pub use input::error::{Error, ErrorKind, Result};
pub use input::exact::Exact;
pub use input::files::Files;
pub use input::names::printable;
#[doc(hidden)]
pub use input::names::shell_word;
pub use input::source::Source;
pub use input::whole::Whole;
pub use input::write::write_file;
