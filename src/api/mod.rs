//! Typed requests and replies in JSON, with no path in them: what Python and the web page both call.
//!
//! A request is a command and a JSON object. Its keys are the command line's options in `snake_case`; one that is
//! absent or `null` has the command line's default, and an unknown one is refused. Every command also takes `seed`,
//! `threads` and `time_limit`. A file is referred to by its name, which the front's [`Host`] resolves.
//!
//! ```
//! use outwit::api::{self, Host};
//! use outwit::{Control, Files, Result};
//!
//! struct Memory;
//!
//! impl Host for Memory {
//!     fn files(&self, names: &[String]) -> Result<Files> {
//!         let files = Files::default();
//!         Ok(if names == ["shop.csv"] { files.with_bytes("shop.csv", "item,buy,sell\nIron,10,12") } else { files })
//!     }
//!
//!     fn control(&self) -> Control {
//!         Control::default()
//!     }
//!
//!     fn fresh_seed(&self) -> u64 {
//!         7
//!     }
//! }
//!
//! let reply = api::call("economy.check", r#"{"paths": ["shop.csv"], "discount": "10%"}"#, &Memory)?;
//! assert!(reply.json().contains(r#""verdict":"exploits""#));
//! # Ok::<(), outwit::Error>(())
//! ```

#![allow(clippy::needless_pass_by_value, reason = "every command takes its request in the same way")]

mod arguments;
mod call;
mod desk;
mod economy;
mod host;
mod market;
mod puzzles;
mod reply;
mod rps;
mod wonders;
mod wonders_steps;

use self::call::Call;
// For the web page, and no part of the promised interface.
#[doc(hidden)]
pub use self::desk::Desk;
pub use self::host::Host;
// For the Python package's environments, and no part of the promised interface.
#[doc(hidden)]
pub use self::market::games::{Seating, seating};
pub use self::reply::Reply;
#[doc(hidden)]
pub use self::rps::contests::opponent;
use crate::{Error, Result};

/// Runs a command, such as `market.simulate`, on a JSON object of arguments.
///
/// # Errors
/// If there is no such command, an argument is unknown or wrong, the host refuses what the request needs, or the
/// command fails as it does on the command line.
pub fn call(command: &str, arguments: &str, host: &dyn Host) -> Result<Reply> {
    let call = Call::new(arguments, host)?;
    match command {
        "economy.check" => call.run(economy::check),
        "economy.items" => call.run(economy::items),
        "economy.item" => call.run(economy::item),
        "economy.fix" => call.run(economy::fix),
        "economy.export" => call.run(economy::export),
        "economy.outlines" => call.run(economy::outlines),

        "market.play" => call.run(market::games::play),
        "market.simulate" => call.run(market::batches::simulate),
        "market.simulate.plan" => call.run(market::batches::plan),
        "market.simulate.part" => call.run(market::batches::part),
        "market.simulate.merge" => call.run(market::batches::merge),
        "market.players" => call.run(market::games::players),
        "market.replay" => call.run(market::games::replay),
        "market.solve" => call.run(market::analysis::solve),
        "market.loops" => call.run(market::analysis::loops),
        "market.verify" => call.run(market::analysis::verify),
        "market.check" => call.run(market::analysis::check),
        "market.convert" => call.run(market::worlds::convert),
        "market.generate" => call.run(market::worlds::generate),
        "market.import" => call.run(market::worlds::import),
        "market.assess" => call.run(market::worlds::assess),
        "market.mark" => call.run(market::worlds::mark),

        "rps.play" => call.run(rps::contests::play),
        "rps.match" => call.run(rps::contests::play_match),
        "rps.tournament" => call.run(rps::contests::tournament),
        "rps.tournament.plan" => call.run(rps::contests::plan),
        "rps.tournament.part" => call.run(rps::contests::part),
        "rps.tournament.merge" => call.run(rps::contests::merge),
        "rps.players" => call.run(rps::contests::players),
        "rps.rules" => call.run(rps::contests::rules),
        "rps.evaluate" => call.run(rps::contests::evaluate),
        "rps.evolve" => call.run(rps::evolution::evolve),
        "rps.sweep" => call.run(rps::evolution::sweep),
        "rps.sweep.plan" => call.run(rps::evolution::plan),
        "rps.sweep.part" => call.run(rps::evolution::part),
        "rps.sweep.merge" => call.run(rps::evolution::merge),
        "rps.program" => call.run(rps::programs::parse),
        "rps.move" => call.run(rps::programs::next_move),
        "rps.drop" => call.run(rps::programs::drop),
        "rps.cross" => call.run(rps::programs::cross),
        "rps.mutate" => call.run(rps::programs::mutate),
        "rps.extract" => call.run(rps::programs::extract),

        "wonders.cost" => call.run(wonders::cost),
        "wonders.costs" => call.run(wonders::costs),
        "wonders.options" => call.run(wonders::options),
        "wonders.cards" => call.run(wonders::cards),
        "wonders.steps.units" => call.run(wonders_steps::units),
        "wonders.steps.pools" => call.run(wonders_steps::pools),
        "wonders.steps.prices" => call.run(wonders_steps::prices),

        "puzzles.search" => call.run(puzzles::search),
        "puzzles.squares" => call.run(puzzles::squares),
        "puzzles.coins" => call.run(puzzles::coins),
        "puzzles.wall" => call.run(puzzles::wall),
        "puzzles.gift" => call.run(puzzles::gift),

        _ => Err(Error::input(format!("there is no command \"{command}\""))),
    }
}
