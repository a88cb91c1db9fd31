//! `--report`, the same in every family.

use std::path::PathBuf;

use clap::Args;
use outwit::Result;
use outwit::report::Report;

use crate::output;

#[derive(Args)]
pub(crate) struct ReportFlag {
    /// Also draw the result, as one HTML page that works offline
    #[arg(long, value_name = "FILE.html", value_parser = page)]
    report: Option<PathBuf>,
}

/// Refuses, before any long work, a path that cannot be meant: `--report world.toml` would overwrite the world.
fn page(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm"))
    {
        return Err("the name of the page must end in .html");
    }
    Ok(path)
}

impl ReportFlag {
    pub(crate) fn is_wanted(&self) -> bool {
        self.report.is_some()
    }

    /// Writes the page if one was asked for, and has `show` print the answer. Neither is lost if the other fails.
    pub(crate) fn beside(&self, draw: impl FnOnce() -> Report, show: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(path) = &self.report else { return show() };
        let written = draw().made_by(&command_line()).write(path);
        show()?;
        written.inspect(|()| output::note(format!("the report is in {}", path.display())))
    }
}

/// This run's command, quoted so that it can be typed again.
fn command_line() -> String {
    let words = std::env::args_os().skip(1).map(|word| outwit::shell_word(&word.to_string_lossy()));
    format!("outwit {}", words.collect::<Vec<_>>().join(" "))
}
