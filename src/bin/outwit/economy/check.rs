//! `economy check`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use outwit::economy::{Answer, Baseline, CheckOptions, FixOptions, Sort};
use outwit::report::Report;
use outwit::report::economy::{check_text, github, page, sarif};
use outwit::{Error, Result, Source, write_file};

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
        self.report.beside(|| draw(&opened, &answer), || self.json.show(&answer, tell))?;
        answer.all_clear()
    }

    fn answer(&self, Opened { economy, control, baseline }: &Opened) -> Result<Answer> {
        let mut options = CheckOptions::default();
        options.sort = self.sort;
        match (self.baseline.as_ref().or(baseline.as_ref()), self.update_baseline) {
            (Some(path), true) => {
                options.baseline = if path.exists() { read_baseline(path)? } else { Baseline::default() };
                let today = economy.check(&options, control)?;
                options.baseline = options.baseline.updated(&today);
                write_file(path, options.baseline.to_toml())?;
                for gone in today.reading.notes.iter().filter(|note| note.code == "baseline-gone") {
                    output::note(format!("{}, and is dropped", gone.message));
                }
                output::note(format!(
                    "{} now accepts {}",
                    path.display(),
                    counted(today.exploits.len(), "more exploit")
                ));
            }
            (Some(path), false) => options.baseline = read_baseline(path)?,
            (None, true) => return Err(Error::input("--update-baseline needs --baseline FILE")),
            (None, false) => {}
        }
        economy.check(&options, control)
    }
}

/// The verdict stands without the proposed prices or the table of goods, so a failure of those is a warning.
fn draw(Opened { economy, control, .. }: &Opened, answer: &Answer) -> Report {
    let left_out = |part: &str, error: &Error| output::warning(format!("the report leaves out {part}: {error}"));
    let fix = (!answer.exploits.is_empty()).then(|| economy.fix(&FixOptions::default(), control));
    let fix = fix.and_then(|fix| fix.inspect_err(|error| left_out("the proposed prices", error)).ok());
    let items = answer.reading.currency.as_ref().map(|_| economy.items(control));
    let items = items.and_then(|items| items.inspect_err(|error| left_out("the table of goods", error)).ok());
    page(answer, fix.as_ref(), items.as_ref())
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    if !path.exists() {
        return Err(Error::input(format!("there is no baseline {}: write it with --update-baseline", path.display())));
    }
    Baseline::parse(&Source::read(path)?)
}
