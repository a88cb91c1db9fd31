//! Which of the user's files may hold tables.

use foldhash::HashSet;

use super::grid::separator;
use super::role::StatedRoles;
use super::workbook::is_workbook_extension;
use super::{Book, Content};
use crate::economy::draft::Draft;
use crate::economy::formats::Input;
use crate::input::files::File;
use crate::{Result, Source};

/// How much of a file that is not text is looked at for a header.
const TOP: usize = 1 << 16;

/// The CSV files and workbooks, and what the user named that no other reader has taken.
pub(super) fn books(input: &Input<'_>, draft: &Draft) -> Result<Vec<Book>> {
    let read: HashSet<&str> = draft.read.iter().map(|read| &*read.file).collect();
    // Spreadsheets and systems keep their own notes beside a file, as `~$prices.xlsx` and `._prices.csv`.
    let is_aside = |file: &File| file.name().rsplit('/').next().is_some_and(|name| name.starts_with(['~', '.']));
    let files = input.files().filter(|file| !read.contains(file.name()) && (file.is_named() || !is_aside(file)));
    files.filter_map(|file| book(file, input).transpose()).collect()
}

fn book(file: &File, input: &Input<'_>) -> Result<Option<Book>> {
    let (name, extension, is_required) = (file.name(), file.extension(), file.is_named());
    let is_csv = matches!(&*extension, "csv" | "tsv");
    let is_other = matches!(&*extension, "json" | "toml" | "yml" | "yaml");
    if !is_csv && !is_workbook_extension(&extension) && (is_other || !is_required) {
        return Ok(None);
    }
    let bytes = file.bytes()?;
    if is_workbook(&extension, &bytes) {
        return Ok(Some(Book { content: Content::Workbook { name: name.to_owned(), bytes }, is_required }));
    }
    let top = Source::new(name, String::from_utf8_lossy(&bytes[..bytes.len().min(TOP)]).replace('\0', ""));
    match Source::decode_owned(name, bytes, input.encoding) {
        Ok(source) => Ok((is_csv || is_table(&source)).then_some(Book { content: Content::Csv(source), is_required })),
        Err(error) if is_required || separator(&top, &StatedRoles::parse(&input.options.columns)?).is_some() => {
            Err(error)
        }
        Err(_) => Ok(Some(Book { content: Content::Csv(top), is_required })),
    }
}

/// Whether a file is a workbook, by its ending or, as on standard input, by being a zip.
pub(crate) fn is_workbook(extension: &str, bytes: &[u8]) -> bool {
    is_workbook_extension(extension) || bytes.starts_with(b"PK\x03\x04")
}

/// Whether a text is a table, rather than TOML or JSON: as the ending of its name says or, failing that, its start.
pub(crate) fn is_table(source: &Source) -> bool {
    match &*source.extension() {
        "csv" | "tsv" => true,
        "toml" | "json" => false,
        _ => {
            let mut lines = source.text().lines().map(str::trim).filter(|line| !line.starts_with('#'));
            let first = lines.find(|line| !line.is_empty()).unwrap_or("");
            !(first.starts_with(['{', '[']) || first.contains('=') && !first.starts_with("sep="))
        }
    }
}
