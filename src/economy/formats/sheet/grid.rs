//! A grid of cells, from a CSV file or from a workbook.

use std::cmp::Reverse;
use std::ops::Range;

use super::find;
use super::role::StatedRoles;
use crate::input::rows::{CsvRows, Row};
use crate::input::table::MOST_TITLE_ROWS;
use crate::{Control, Error, Place, Result, Source};

const MOST_ROWS: usize = 1 << 20;
const MOST_CELLS: usize = 8_000_000;
const MOST_TEXT: usize = 256 << 20;

pub(super) struct Sheet<'a> {
    pub(super) file: Place,
    pub(super) origin: Origin<'a>,
    pub(super) rows: Vec<Row<'a>>,
}

pub(super) enum Origin<'a> {
    Csv { source: &'a Source, separator: u8 },
    Workbook { sheet_name: String },
}

/// How much of the limits on rows, cells and text all sheets have used.
pub(super) struct Budget {
    control: Control,
    rows: usize,
    cells: usize,
    text: usize,
}

impl Budget {
    pub(super) fn new(control: &Control) -> Self {
        Self { control: control.clone(), rows: 0, cells: 0, text: 0 }
    }

    /// An error past a limit, or if the caller cancels.
    pub(super) fn spend(&mut self, rows: usize, cells: usize, text: usize) -> Result<()> {
        self.rows += rows;
        self.cells += cells;
        self.text += text;
        self.control.check_at(self.rows)?;
        if self.rows > MOST_ROWS {
            Err(Error::over_limit("there are more rows than the limit of 1,048,576"))
        } else if self.cells > MOST_CELLS {
            Err(Error::over_limit("there are more filled cells than the limit of 8,000,000"))
        } else if self.text > MOST_TEXT {
            Err(Error::over_limit("the cells hold more text than the limit of 256 MiB"))
        } else {
            Ok(())
        }
    }
}

/// The separator with which a header is found soonest, if any is.
pub(super) fn separator(source: &Source, stated: &StatedRoles) -> Option<u8> {
    let header = |separator| {
        let rows: Vec<Row<'_>> = CsvRows::new(source, separator).map_while(Result::ok).take(MOST_TITLE_ROWS).collect();
        find::first_header(&rows, stated).map(|row| (row.line, Reverse(row.length)))
    };
    let found = [b',', b';', b'\t', b'|'].into_iter().filter_map(|separator| Some((header(separator)?, separator)));
    found.min_by_key(|&(header, _)| header).map(|(_, separator)| separator)
}

impl<'a> Sheet<'a> {
    /// Splits CSV text. Of a file with no header, only the top is kept, to say what it holds.
    pub(super) fn of_csv(source: &'a Source, stated: &StatedRoles, budget: &mut Budget) -> Result<Self> {
        let mut rows = Vec::new();
        let separator = if let Some(separator) = separator(source, stated) {
            for row in CsvRows::new(source, separator) {
                let row = row?;
                let text = row.cells.iter().map(|cell| cell.text.len()).sum();
                budget.spend(1, row.cells.len(), text).map_err(|error| error.at(source.name(), row.line))?;
                rows.push(row);
            }
            separator
        } else {
            let top = || source.text().bytes().take(4096);
            let commonest = [b'\t', b';', b','].into_iter().max_by_key(|&mark| top().filter(|&it| it == mark).count());
            let separator = commonest.unwrap_or(b',');
            rows.extend(CsvRows::new(source, separator).map_while(Result::ok).take(MOST_TITLE_ROWS));
            separator
        };
        Ok(Self { file: Place::in_file(source.name()), origin: Origin::Csv { source, separator }, rows })
    }

    /// The name of a workbook's sheet, or else of the file without its folders.
    pub(super) fn name(&self) -> &str {
        match &self.origin {
            Origin::Csv { source, .. } => source.name().rsplit('/').next().unwrap_or(""),
            Origin::Workbook { sheet_name } => sheet_name,
        }
    }

    pub(super) fn separator(&self) -> Option<u8> {
        match self.origin {
            Origin::Csv { separator, .. } => Some(separator),
            Origin::Workbook { .. } => None,
        }
    }

    pub(super) fn place(&self, line: usize, column: usize) -> Place {
        match &self.origin {
            Origin::Csv { .. } => self.file.on_line(line),
            Origin::Workbook { sheet_name } => {
                self.file.on_line(line).in_cell(format!("{sheet_name}!{}{line}", letters(column)))
            }
        }
    }

    pub(super) fn error(&self, line: usize, column: usize, cause: impl Into<String>) -> Error {
        match &self.origin {
            Origin::Csv { source, .. } => source.error_on_line(line, cause),
            Origin::Workbook { .. } => Error::input(cause).in_place(self.place(line, column)),
        }
    }

    /// Where a part of a cell lies in the text of a CSV file, if it was borrowed from there.
    pub(super) fn span(&self, part: &str) -> Option<Range<usize>> {
        let Origin::Csv { source, .. } = self.origin else { return None };
        let start = part.as_ptr().addr().checked_sub(source.text().as_ptr().addr())?;
        (start + part.len() <= source.text().len()).then(|| start..start + part.len())
    }
}

/// A spreadsheet's name for a column: `A` for 0, and `AA` for 26.
pub(super) fn letters(column: usize) -> String {
    let last = char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[column % 26]);
    if column < 26 { last.to_string() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
