//! The web page's own commands, `page.*`: results in the parts that it shows.

mod economy;
mod market;
mod puzzles;
mod rps;
mod seat;

use super::call::Call;
use super::{Host, Reply};
use crate::Result;

/// Answers the page's commands, and all those of [`call`](super::call).
///
/// It keeps the last economy, game and evolution, so that the next question about them is quick. A reply still depends
/// on its request alone, so a desk can be thrown away at any time, and must be when the host's files change.
#[derive(Default)]
pub struct Desk {
    economy: economy::Kept,
    game: seat::Kept,
    evolution: rps::Kept,
}

impl Desk {
    /// Runs a command.
    ///
    /// # Errors
    /// As [`call`](super::call).
    pub fn call(&mut self, command: &str, arguments: &str, host: &dyn Host) -> Result<Reply> {
        let call = Call::new(arguments, host)?;
        match command {
            "page.economy.listed" => call.run(economy::listed),
            "page.economy.typed" => call.run(economy::typed),
            "page.economy.options" => call.run(economy::options),
            "page.economy.settings" => call.run(economy::settings),
            "page.economy.prices" => call.run(|call, request| self.economy.prices(call, request)),
            "page.economy.verdict" => call.run(|call, request| self.economy.verdict(call, request)),
            "page.economy.exploit" => call.run(|call, request| self.economy.exploit(call, request)),
            "page.economy.goods" => call.run(|call, request| self.economy.goods(call, request)),
            "page.economy.good" => call.run(|call, request| self.economy.good(call, request)),
            "page.economy.mend" => call.run(|call, request| self.economy.mend(call, request)),
            "page.economy.files" => call.run(|call, request| self.economy.files(call, request)),
            "page.economy.answer" => call.run(|call, request| self.economy.answer(call, request)),

            "page.market.choices" => call.run(market::choices),
            "page.market.open" => call.run(market::open),
            "page.market.watch" => call.run(market::watch),
            "page.market.log" => call.run(market::log),
            "page.market.policy" => call.run(market::policy),
            "page.market.loop" => call.run(market::best_loop),
            "page.market.sit" => call.run(|call, request| self.game.sit(call, request)),

            "page.rps.choices" => call.run(rps::choices),
            "page.rps.read" => call.run(rps::read),
            "page.rps.csv" => call.run(rps::csv),
            "page.rps.evolve" => call.run(|call, request| self.evolution.evolve(call, request)),

            "page.puzzles.example" => call.run(puzzles::example),
            "page.puzzles.search" => call.run(puzzles::search),
            "page.puzzles.lay" => call.run(puzzles::lay),
            "page.puzzles.wall" => call.run(puzzles::wall),
            "page.puzzles.gift" => call.run(puzzles::gift),

            _ => super::call(command, arguments, host),
        }
    }
}

/// The value that is kept for `key`, which is made first if another is kept, or none.
fn kept_for<K: PartialEq, V>(kept: &mut Option<(K, V)>, key: K, make: impl FnOnce(&K) -> Result<V>) -> Result<&mut V> {
    let entry = match kept.take().filter(|(old, _)| *old == key) {
        Some(entry) => entry,
        None => make(&key).map(|value| (key, value))?,
    };
    Ok(&mut kept.insert(entry).1)
}
