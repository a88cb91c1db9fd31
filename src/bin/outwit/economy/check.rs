//! `economy check`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use outwit::economy::{Answer, Baseline, CheckOptions, Sort};
use outwit::report::economy::{check_text, github, sarif, whole_page};
use outwit::{Error, Result, Source};

use super::flags::{EconomyFlags, Opened};
use crate::flags::Json;
use crate::output::{self, counted};
use crate::report::ReportFlag;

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
    /// How to print the answer
    #[arg(long, value_name = "FORMAT", default_value = "text", conflicts_with = "json")]
    output_format: OutputFormat,
    #[command(flatten)]
    report: ReportFlag,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    economy: EconomyFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    Text,
    Github,
    Sarif,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let opened = self.economy.open()?;
        let answer = self.answer(&opened)?;
        let tell = match self.output_format {
            OutputFormat::Text => check_text,
            OutputFormat::Github => github,
            OutputFormat::Sarif => sarif,
        };
        let draw = || whole_page(&opened.economy, &answer, &opened.control, output::warning);
        self.report.beside(draw, || self.json.show(&answer, tell))?;
        answer.all_clear()
    }

    fn answer(&self, Opened { economy, control, baseline }: &Opened) -> Result<Answer> {
        let mut options = CheckOptions::default();
        options.sort = self.sort;
        match (self.baseline.as_ref().or(baseline.as_ref()), self.update_baseline) {
            (Some(path), true) => {
                let update = economy.update_baseline(path, &mut options, control)?;
                update.dropped.iter().for_each(output::note);
                output::note(format!("{} now accepts {}", path.display(), counted(update.added, "more exploit")));
            }
            (Some(path), false) if path.exists() => options.baseline = Baseline::parse(&Source::read(path)?)?,
            (Some(path), false) => return Err(Baseline::missing(path)),
            (None, true) => return Err(Error::input("--update-baseline needs --baseline FILE")),
            (None, false) => {}
        }
        economy.check(&options, control)
    }
}
