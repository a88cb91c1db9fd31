//! Standard output for answers, standard error for everything else.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use comfy_table::{CellAlignment, Table, presets};
use crossterm::style::Stylize;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outwit::{Control, Error, Result, printable};
pub(crate) use outwit::{counted, grouped};
use serde::Serialize;

/// Whether anybody still reads standard output.
#[derive(PartialEq)]
enum Reader {
    Present,
    Gone,
}

fn write(text: &str) -> Result<Reader> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(Reader::Present),
        Err(why) if why.kind() == io::ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(why) => Err(Error::io("write", Path::new("standard output"), &why)),
    }
}

/// Writes to standard output as it is. After a closed pipe the command goes on unheard, so that it still writes its
/// files and ends with the exit code that its answer has.
pub(crate) fn raw(text: &str) -> Result<()> {
    write(text).map(drop)
}

/// As [`raw`], for a command that may never end and has nothing to give but this output: a closed pipe ends it.
pub(crate) fn stream(text: &str) -> Result<()> {
    if write(text)? == Reader::Gone {
        crate::interrupt::exit(0);
    }
    Ok(())
}

/// Prints text and a line end, with any control sequence in it made harmless.
pub(crate) fn line(text: impl Display) -> Result<()> {
    raw(&printable(&format!("{text}\n")))
}

/// Prints one JSON document on one line.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string(value).map_err(|why| Error::input(format!("cannot write JSON: {why}")))?;
    document(&(text + "\n"))
}

/// Prints JSON or TOML. What would act on a terminal is written as an escape, which reads back the same (but for a TOML
/// string in single quotes, where it stays as written).
pub(crate) fn document(text: &str) -> Result<()> {
    if printable(text) == text {
        return raw(text);
    }
    let escaped = |c: char| {
        let own = c.to_string();
        if printable(&own) == own { own } else { format!("\\u{:04x}", u32::from(c)) }
    };
    raw(&text.chars().map(escaped).collect::<String>())
}

/// Whether a stream is a terminal whose user has not turned colour off.
pub(crate) fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn aside(label: &str, text: impl Display) {
    let label = if has_colour(&io::stderr()) { label.bold().to_string() } else { label.to_owned() };
    // Where standard error is closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", printable(&text.to_string()));
}

pub(crate) fn note(text: impl Display) {
    aside("note", text);
}

pub(crate) fn warning(text: impl Display) {
    aside("warning", text);
}

/// As a note or a warning, by its severity.
pub(crate) fn diagnostic(diagnostic: &outwit::Diagnostic) {
    if diagnostic.severity == outwit::Severity::Note { note(diagnostic) } else { warning(diagnostic) }
}

pub(crate) fn error(text: impl Display) {
    aside("error", text);
}

/// Lays rows out in columns, without a final line end. A heading that starts with `>` is set to the right, with
/// its column.
pub(crate) fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| printable(cell).into_owned()).collect::<Vec<_>>()));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// Adds to a control a warning at each player's first fault and, where standard error is a terminal, a progress bar.
pub(crate) fn with_progress(control: Control, unit: &'static str) -> Control {
    if !io::stderr().is_terminal() {
        return control.on_first_fault(|fault| warning(fault));
    }
    let style = ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear).with_message(unit);
    let hidden = bar.clone();
    let control = control.on_first_fault(move |fault| hidden.suspend(|| warning(fault)));
    control.on_progress(move |done, total| {
        if bar.length() != Some(total) {
            bar.set_length(total);
        }
        bar.set_position(done);
        if done >= total {
            bar.finish_and_clear();
        }
    })
}
