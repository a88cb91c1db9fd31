//! `outwit rps bot`: a player for another referee.

use clap::Args;
use outwit::rps::{self, Entrant, Variant};
use outwit::{BotLimits, Result};

use crate::output;

#[derive(Args)]
pub(crate) struct Bot {
    /// A program's file, or a built-in
    player: String,
}

impl Bot {
    pub(super) fn run(self) -> Result<()> {
        let open = |variant| Entrant::open(&self.player, variant, BotLimits::default());
        // A wrong name is told at once, and not only when a game starts.
        open(Variant::Spock)?.warning().into_iter().for_each(output::warning);
        rps::serve(open, std::io::stdin().lock(), output::stream)
    }
}
