//! `economy fix`.

use clap::Args;
use outwit::economy::{FixOptions, Side};
use outwit::report::economy::fix_text;
use outwit::{Exact, Result};

use super::flags::{EconomyFlags, Opened};
use crate::flags::Json;
use crate::output::{self, counted};

#[derive(Args)]
pub(crate) struct Fix {
    /// Lower selling prices, or raise buying prices
    #[arg(long, value_name = "sell|buy", default_value = "sell")]
    change: Side,
    /// Stay clean at this discount, as in 10%
    #[arg(long, value_name = "SHARE")]
    margin: Option<Exact>,
    /// Change those numbers in the files, and no other byte
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    economy: EconomyFlags,
}

impl Fix {
    pub(super) fn run(self) -> Result<()> {
        let Opened { economy, control, .. } = self.economy.open()?;
        let mut options = FixOptions::default();
        options.change = self.change;
        options.margin = self.margin;
        let fix = economy.fix(&options, &control)?;
        self.json.show(&fix, fix_text)?;
        if fix.needs_a_hand() {
            output::warning(
                "no file was written: not all of these prices are in text files on disk, so change them by hand",
            );
        } else if self.write {
            output::note(format!("wrote {}", counted(fix.write()?.len(), "file")));
        } else if !fix.changes.is_empty() {
            output::note("no file was written: --write makes these changes");
        }
        fix.all_clear()
    }
}
