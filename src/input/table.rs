//! Tables as spreadsheets save them.

use super::error::{Error, Result};
use super::names;
use super::source::Source;

/// How far down a header is looked for, in rows that are not empty.
const MOST_TITLE_ROWS: usize = 100;

/// The rows under a header, without titles, comments, empty rows or repeats of the header.
#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub(crate) source: &'a Source,
    pub(crate) separator: u8,
    /// The names of the columns, as [`names::key`] gives them.
    pub(crate) header: Vec<String>,
    pub(crate) header_line: usize,
    pub(crate) rows: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// The line on which the row starts, from 1.
    pub(crate) line: usize,
    cells: csv::StringRecord,
}

impl Row {
    /// The trimmed text of a cell; empty where the row is short.
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    fn keys(&self) -> Vec<String> {
        self.cells.iter().map(names::key).collect()
    }

    fn repeats(&self, header: &[String]) -> bool {
        header.iter().enumerate().all(|(column, name)| names::same(self.cell(column), name))
    }

    /// `# so far, so good` is a comment; `#3 Pencil,4,2` and `#,4,2` are rows.
    fn is_comment(&self, columns: usize) -> bool {
        let first = self.cell(0);
        first.starts_with('#') && (self.width() == 1 || first.starts_with("# ") && self.cells.len() != columns)
    }
}

impl<'a> Table<'a> {
    /// Finds the separator and the header: the first row whose names `is_header` accepts.
    /// `wanted` describes a header, for the error where there is none: "the columns give and get".
    pub(crate) fn read(source: &'a Source, wanted: &str, is_header: impl Fn(&[String]) -> bool) -> Result<Self> {
        if source.text().trim().is_empty() {
            return Err(source.error("the file is empty"));
        }
        let (header_line, separator, header) = [b',', b';', b'\t']
            .into_iter()
            .filter_map(|separator| {
                let mut rows = rows(source, separator).map_while(Result::ok).take(MOST_TITLE_ROWS);
                rows.find(|row| is_header(&row.keys())).map(|row| (row.line, separator, row.keys()))
            })
            .min_by_key(|(line, _, header)| (*line, std::cmp::Reverse(header.len())))
            .ok_or_else(|| source.error(format!("no header row found: expected {wanted}")))?;
        let mut table = Self { source, separator, header, header_line, rows: Vec::new() };
        for row in rows(source, separator) {
            let row = row?;
            if row.line <= header_line || row.is_comment(table.header.len()) || row.repeats(&table.header) {
                continue;
            }
            if row.width() > table.header.len() {
                let (cells, columns, separator) = (row.width(), table.header.len(), char::from(separator));
                let mend = format!("put quotes around a cell that holds {separator:?}, or name the extra column");
                return Err(table.error(&row, format!("this row has {cells} cells and the header {columns}: {mend}")));
            }
            table.rows.push(row);
        }
        Ok(table)
    }

    /// The column that has one of these names, given in lower case. It is an error if several have.
    pub(crate) fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        let mut found = (0..self.header.len()).filter(|&column| names.contains(&self.header[column].as_str()));
        match (found.next(), found.next()) {
            (Some(a), Some(b)) => {
                let (a, b) = (&self.header[a], &self.header[b]);
                let cause = format!("the columns \"{a}\" and \"{b}\" mean the same: rename or remove one");
                Err(self.source.error_on_line(self.header_line, cause))
            }
            (column, _) => Ok(column),
        }
    }

    /// An error that quotes a row.
    pub(crate) fn error(&self, row: &Row, cause: impl Into<String>) -> Error {
        self.source.error_on_line(row.line, cause)
    }
}

/// The rows that are not empty.
fn rows(source: &Source, separator: u8) -> impl Iterator<Item = Result<Row>> {
    let text = source.text();
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut start, mut line) = (0, 1);
    let next = move || {
        let mut cells = csv::StringRecord::new();
        match reader.read_record(&mut cells) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(error) => return Some(Err(source.error_on_line(line, error.to_string()))),
        }
        let end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
        let raw = text[start..end].trim_start_matches('\n');
        let row = Row { line: line + (end - start - raw.len()), cells };
        (start, line) = (end, row.line + raw.matches('\n').count());
        // The reader lets an open quote swallow the rows below it, which would lose them silently.
        if raw.trim_end().contains('\n') && raw.matches('"').count() % 2 == 1 {
            return Some(Err(source.error_on_line(row.line, "a quote is opened on this row and never closed")));
        }
        Some(Ok(row))
    };
    std::iter::from_fn(next).filter(|row| !row.as_ref().is_ok_and(|row| row.width() == 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(usize, String)>> {
        let source = Source::new("f", text);
        let table = Table::read(&source, "a and b", |names| names.iter().any(|name| name == "b"))?;
        let column = table.column(&["b"])?.unwrap();
        Ok(table.rows.iter().map(|row| (row.line, row.cell(column).to_owned())).collect())
    }

    #[test]
    fn titles_comments_and_empty_rows_are_passed_over_and_lines_kept() {
        let rows = read("My shop, 2024\n\n A ; B \n\n1;\"x\ny\"\n;\n# note\na;b\n2; z").unwrap();
        assert_eq!(rows, [(5, "x\ny".to_owned()), (10, "z".to_owned())]);
    }

    #[test]
    fn rows_are_never_lost_silently() {
        assert_eq!(read("a,b\n1,\"x\n2,y\n").unwrap_err().line(), Some(2));
        assert_eq!(read("a,b\n1,2\n1,2,5\n").unwrap_err().line(), Some(3));
    }
}
