//! A CSV file that is one table with a header.

use super::diagnostic::{Diagnostic, Place};
use super::error::{Error, Result};
use super::names;
use super::rows::CsvRows;
pub(crate) use super::rows::Row;
use super::source::Source;

/// How far down a header is looked for, in rows that are not empty.
pub(crate) const MOST_TITLE_ROWS: usize = 100;

/// The rows under a header, without titles, comments, empty rows or repeats of the header.
#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub(crate) source: &'a Source,
    pub(crate) separator: u8,
    /// The names of the columns, as [`names::key`] gives them.
    pub(crate) header: Vec<String>,
    pub(crate) header_line: usize,
    pub(crate) rows: Vec<Row<'a>>,
}

/// The names in a row, as [`names::key`] gives them.
fn keys(row: &Row<'_>) -> Vec<String> {
    (0..row.length).map(|column| names::key(row.cell(column))).collect()
}

fn repeats(row: &Row<'_>, header: &[String]) -> bool {
    header.iter().enumerate().all(|(column, name)| names::same(row.cell(column), name))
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
                let mut rows = CsvRows::new(source, separator).map_while(Result::ok).take(MOST_TITLE_ROWS);
                rows.find(|row| is_header(&keys(row))).map(|row| (row.line, separator, keys(&row)))
            })
            .min_by_key(|(line, _, header)| (*line, std::cmp::Reverse(header.len())))
            .ok_or_else(|| source.error(format!("no header row found: expected {wanted}")))?;
        let mut table = Self { source, separator, header, header_line, rows: Vec::new() };
        for row in CsvRows::new(source, separator) {
            let row = row?;
            if row.line <= header_line || row.is_comment(table.header.len()) || repeats(&row, &table.header) {
                continue;
            }
            row.check_width(source, separator, table.header.len())?;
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

    /// Names the columns that hold something and are not among those `read`, if there are any.
    pub(crate) fn unread(&self, read: &[Option<usize>], hint: &str) -> Option<Diagnostic> {
        let holds_something = |column| self.rows.iter().any(|row| !row.cell(column).is_empty());
        let unread = (0..self.header.len()).filter(|&column| !read.contains(&Some(column)) && holds_something(column));
        let name = |column: usize| match &*self.header[column] {
            "" => format!("number {}", column + 1),
            heading => format!("\"{}\"", names::shortened(heading)),
        };
        let message = match &unread.map(name).collect::<Vec<_>>()[..] {
            [] => return None,
            [only] => format!("the column {only} is not read"),
            several => format!("the columns {} are not read", several.join(", ")),
        };
        Some(
            Diagnostic::doubt("unread-column", message, hint)
                .at(Place::in_file(self.source.name()).on_line(self.header_line)),
        )
    }

    /// An error that quotes a row.
    pub(crate) fn error(&self, row: &Row, cause: impl Into<String>) -> Error {
        self.source.error_on_line(row.line, cause)
    }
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
