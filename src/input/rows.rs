//! Rows of cells, and how CSV is split into them and written from them.

use std::borrow::Cow;

use csv_core::ReadFieldResult;

use super::error::{Error, Result};
use super::source::Source;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

/// The characters with which a spreadsheet takes a cell for a formula.
const LIVE: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A cell that is not empty.
#[derive(Debug, Clone)]
pub(crate) struct Cell<'a> {
    pub(crate) column: usize,
    /// Without the space around it. It is borrowed from the file's text wherever it stands there as it is.
    pub(crate) text: Cow<'a, str>,
    /// A workbook holds it as a number, so its point is a decimal point.
    pub(crate) is_number: bool,
    /// It is merged with the cell above, whose text this is.
    pub(crate) is_merged: bool,
}

/// A row that is not empty.
#[derive(Debug)]
pub(crate) struct Row<'a> {
    /// The line on which the row starts, from 1.
    pub(crate) line: usize,
    /// How many cells it was written with, empty ones included.
    pub(crate) length: usize,
    /// Whether an empty row comes right before it.
    pub(crate) follows_gap: bool,
    /// From the left.
    pub(crate) cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    pub(crate) fn get(&self, column: usize) -> Option<&Cell<'a>> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|at| &self.cells[at])
    }

    /// The text of a cell; empty where there is none.
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.get(column).map_or("", |cell| &cell.text)
    }

    /// One more than the last column that holds something.
    pub(crate) fn width(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.column + 1)
    }

    /// `# so far, so good` is a comment; `#3 Pencil,4,2` and `#,4,2` are rows of a table of three columns.
    pub(crate) fn is_comment(&self, columns: usize) -> bool {
        let first = self.cell(0);
        first.starts_with('#') && (self.width() == 1 || first.starts_with("# ") && self.length != columns)
    }

    /// An error if the row has cells past the header's, as it has where a separator in a cell was not quoted.
    pub(crate) fn check_width(&self, source: &Source, separator: u8, columns: usize) -> Result<()> {
        let (cells, separator) = (self.width(), char::from(separator));
        if cells <= columns {
            return Ok(());
        }
        Err(source
            .error_on_line(self.line, format!("this row has {cells} cells and the header {columns}"))
            .with_hint(format!("put quotes around a cell that holds {separator:?}, or name the extra column")))
    }
}

/// Whether a character shows as nothing, and comes along unseen when text is pasted.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// The rows of CSV text that are not empty. It ends after its first error.
pub(crate) struct CsvRows<'a> {
    source: &'a Source,
    reader: csv_core::Reader,
    rest: &'a str,
    line: usize,
    field: Vec<u8>,
    /// The cells of the row that is being read.
    cells: Vec<Cell<'a>>,
}

impl<'a> CsvRows<'a> {
    pub(crate) fn new(source: &'a Source, separator: u8) -> Self {
        let reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { source, reader, rest: source.text(), line: 1, field: vec![0; 256], cells: Vec::new() }
    }

    /// The next field, and whether it ends its row.
    fn read_field(&mut self) -> (Cow<'a, str>, bool) {
        // People type a space after a comma, before a quote too.
        let unpadded = self.rest.trim_start_matches(' ');
        let text = if unpadded.starts_with('"') { unpadded } else { self.rest };
        let (mut read, mut written) = (0, 0);
        let ends_row = loop {
            let (result, more_read, more_written) =
                self.reader.read_field(&text.as_bytes()[read..], &mut self.field[written..]);
            read += more_read;
            written += more_written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.field.resize(2 * self.field.len(), 0),
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => break true,
            }
        };
        let (raw, rest) = text.split_at(read);
        self.rest = rest;
        // Only ASCII marks are taken out of the text, so what is left is UTF-8.
        let field = unescaped(trimmed(str::from_utf8(&self.field[..written]).unwrap_or(raw)));
        let start = if raw.starts_with(field) { Some(0) } else { raw.find(field) };
        (start.map_or_else(|| field.to_owned().into(), |start| raw[start..start + field.len()].into()), ends_row)
    }

    fn read_row(&mut self) -> Result<Row<'a>> {
        let start = self.rest.trim_start_matches('\n');
        let empty_lines = self.rest.len() - start.len();
        self.rest = start;
        let mut row = Row { line: self.line + empty_lines, length: 0, follows_gap: empty_lines > 0, cells: Vec::new() };
        let mut has_ended = false;
        while !has_ended {
            let text;
            (text, has_ended) = self.read_field();
            if !text.is_empty() {
                if row.length >= MOST_COLUMNS {
                    let cause = "there are more columns than the limit of 16,384";
                    return Err(Error::over_limit(cause).at(self.source.name(), row.line));
                }
                self.cells.push(Cell { column: row.length, text, is_number: false, is_merged: false });
            }
            row.length += 1;
        }
        row.cells.reserve_exact(self.cells.len());
        row.cells.append(&mut self.cells);
        let raw = &start[..start.len() - self.rest.len()];
        self.line = row.line + raw.bytes().filter(|&byte| byte == b'\n').count();
        // An open quote takes in the rows below it, which would lose them silently.
        if raw.trim_end().contains('\n') && raw.matches('"').count() % 2 == 1 {
            return Err(self.source.error_on_line(row.line, "a quote is opened on this row and never closed"));
        }
        Ok(row)
    }
}

impl<'a> Iterator for CsvRows<'a> {
    type Item = Result<Row<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut follows_gap = false;
        while !self.rest.is_empty() {
            match self.read_row() {
                Ok(row) if row.cells.is_empty() => follows_gap = true,
                Ok(row) => return Some(Ok(Row { follows_gap: follows_gap || row.follows_gap, ..row })),
                Err(error) => {
                    self.rest = "";
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

fn is_live(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(LIVE)
}

fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_live(text)).unwrap_or(cell)
}

/// CSV that a spreadsheet opens as it is meant: no cell is run as a formula, and text that is not ASCII starts with
/// a byte order mark, without which Excel garbles accents. [`CsvRows`] reads the same cells back.
pub(crate) fn to_csv<Text: AsRef<str>>(rows: impl IntoIterator<Item = impl IntoIterator<Item = Text>>) -> String {
    let escaped = |text: Text| format!("{}{}", if is_live(text.as_ref()) { "'" } else { "" }, text.as_ref());
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.into_iter().map(escaped));
    }
    let text = String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned();
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<Vec<String>> {
        let source = Source::new("f", text);
        let texts = |row: Row<'_>| (0..row.length).map(|column| row.cell(column).to_owned()).collect();
        CsvRows::new(&source, b',').map(|row| texts(row.unwrap())).collect()
    }

    #[test]
    fn a_space_before_a_quote_is_no_part_of_the_cell() {
        assert_eq!(cells("A, \"Ore, raw\" , \"5\"\" nail\",\n\n"), [["A", "Ore, raw", "5\" nail", ""]]);
    }

    #[test]
    fn written_cells_are_inert_and_read_back() {
        let row = ["=1+1", "'@x", "Blé", "a,\"b\"\nc", &"long ".repeat(99)[..494]];
        let text = to_csv([row]);
        assert!(text.starts_with("\u{feff}'=1+1,''@x,"));
        assert_eq!(cells(&text), [row]);
    }
}
