//! `economy check`.

use std::path::{Path, PathBuf};

use clap::Args;
use outwit::economy::{Answer, Baseline, CheckOptions, Sort};
use outwit::report::economy::check_text;
use outwit::{Error, Result, Source, write_file};

use super::flags::{EconomyFlags, Opened};
use crate::flags::Json;
use crate::output::{self, counted};

#[derive(Args)]
pub(crate) struct Check {
    /// What makes one profit worse than another
    #[arg(long, value_name = "multiple|gain|rate", default_value = "multiple")]
    sort: Sort,
    /// A file of accepted exploits, so that only new ones fail
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Accept today's exploits: write the baseline anew, keeping its reasons
    #[arg(long)]
    update_baseline: bool,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    economy: EconomyFlags,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let opened = self.economy.open()?;
        let answer = self.answer(&opened)?;
        self.json.show(&answer, check_text)?;
        answer.all_clear()
    }

    fn answer(&self, Opened { economy, control, baseline }: &Opened) -> Result<Answer> {
        let mut options = CheckOptions::default();
        options.sort = self.sort;
        match (self.baseline.as_ref().or(baseline.as_ref()), self.update_baseline) {
            (Some(path), true) => {
                let old = if path.exists() { read_baseline(path)? } else { Baseline::default() };
                let today = economy.check(&options, control)?;
                options.baseline = old.updated(&today);
                write_file(path, options.baseline.to_toml())?;
                output::note(format!("{} accepts {}", path.display(), counted(today.exploits.len(), "exploit")));
            }
            (Some(path), false) => options.baseline = read_baseline(path)?,
            (None, true) => return Err(Error::input("--update-baseline needs --baseline FILE")),
            (None, false) => {}
        }
        economy.check(&options, control)
    }
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    if !path.exists() {
        return Err(Error::input(format!("there is no baseline {}: write it with --update-baseline", path.display())));
    }
    Baseline::parse(&Source::read(path)?)
}
