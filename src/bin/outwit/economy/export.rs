//! `economy export`.

use std::path::PathBuf;

use clap::Args;
use outwit::{Result, write_file};

use super::flags::EconomyFlags;
use crate::output::{self, counted};

#[derive(Args)]
pub(crate) struct Export {
    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,
    #[command(flatten)]
    economy: EconomyFlags,
}

impl Export {
    pub(super) fn run(self) -> Result<()> {
        let economy = self.economy.open()?.economy;
        let reading = economy.reading();
        reading.doubts.iter().for_each(output::warning);
        let Some(path) = self.output.filter(|path| path.as_os_str() != "-") else {
            return output::document(&economy.export());
        };
        reading.refuse_to_overwrite(&path)?;
        write_file(&path, economy.export())?;
        output::note(format!("wrote {} to {}", counted(economy.trade_count(), "trade"), path.display()));
        Ok(())
    }
}
