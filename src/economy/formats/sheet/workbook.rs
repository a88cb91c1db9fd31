//! The sheets of a workbook, with the values that its formulas had when it was saved.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Reader, SheetType, Sheets, Xlsx};

use super::grid::{Budget, Origin, Sheet};
use crate::input::rows::{Cell, Row, trimmed};
use crate::{Error, Place, Result};

/// The most bytes that a workbook may unpack to.
const MOST_UNPACKED: u128 = 512 << 20;

pub(super) fn is_workbook_extension(extension: &str) -> bool {
    matches!(extension, "xlsx" | "xlsm" | "xlsb" | "xls" | "ods")
}

/// Every sheet, hidden ones too.
pub(super) fn sheets(name: &str, bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet<'static>>> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|zip| zip.decompressed_size());
    if unpacked.is_some_and(|size| size > MOST_UNPACKED) {
        return Err(Error::over_limit("the workbook unpacks to more than the limit of 512 MiB").in_file(name));
    }
    let mut book =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|why| damaged(why).in_file(name))?;
    let listed = book.sheets_metadata().to_vec();
    let mut sheets = Vec::new();
    for sheet in listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut grid = Grid { rows: BTreeMap::new(), budget };
        let filled = match &mut book {
            Sheets::Xlsx(book) => grid.fill_from_xlsx(book, &sheet.name),
            book => book.worksheet_range(&sheet.name).map_err(damaged).and_then(|range| grid.fill_from(&range)),
        };
        filled.map_err(|error| error.in_file(name))?;
        let origin = Origin::Workbook { sheet_name: sheet.name };
        sheets.push(Sheet { file: Place::in_file(name), origin, rows: grid.into_rows() });
    }
    Ok(sheets)
}

fn damaged(why: impl Display) -> Error {
    Error::input(format!("this workbook cannot be opened ({why})"))
        .with_hint("save it again as xlsx, ods or CSV, without a password")
}

/// The cells that hold something, by row from 0.
struct Grid<'b> {
    rows: BTreeMap<usize, Vec<Cell<'static>>>,
    budget: &'b mut Budget,
}

impl Grid<'_> {
    fn fill_from(&mut self, range: &calamine::Range<Data>) -> Result<()> {
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .try_for_each(|(row, column, data)| self.add(top as usize + row, left as usize + column, data))
    }

    /// Reads cell by cell, so that a stray cell far from the others costs nothing.
    fn fill_from_xlsx(&mut self, book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<()> {
        let merges = book.merge_cells_by_sheet_name(sheet).map_err(damaged)?;
        let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            let data = match (Data::from(cell.value), cell.formula) {
                // A formula that was never computed is not an empty cell.
                (Data::Empty, Some(formula)) => Data::String(format!("={formula}")),
                (data, _) => data,
            };
            self.add(cell.pos.0 as usize, cell.pos.1 as usize, &data)?;
        }
        for merge in merges {
            self.merge_down(merge.start.0 as usize, merge.end.0 as usize, merge.start.1 as usize)?;
        }
        Ok(())
    }

    fn add(&mut self, row: usize, column: usize, data: &Data) -> Result<()> {
        let text = match data {
            Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
                format!("{:.0} s", time.as_f64() * 86_400.0)
            }
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            data => trimmed(&data.to_string()).replace("\r\n", "\n"),
        };
        if text.is_empty() {
            return Ok(());
        }
        let cells = self.rows.entry(row).or_default();
        self.budget.spend(usize::from(cells.is_empty()), 1, text.len())?;
        let is_number = matches!(data, Data::Int(_) | Data::Float(_));
        cells.push(Cell { column, text: text.into(), is_number, is_merged: false });
        Ok(())
    }

    /// Copies a merged cell into the rows that it covers.
    fn merge_down(&mut self, top: usize, bottom: usize, column: usize) -> Result<()> {
        let first = self.rows.get(&top).and_then(|cells| cells.iter().find(|cell| cell.column == column));
        let Some(first) = first.filter(|_| bottom > top).cloned() else { return Ok(()) };
        for (_, cells) in self.rows.range_mut(top + 1..=bottom) {
            self.budget.spend(0, 1, first.text.len())?;
            cells.push(Cell { is_merged: true, ..first.clone() });
        }
        Ok(())
    }

    fn into_rows(self) -> Vec<Row<'static>> {
        let mut rows: Vec<Row<'static>> = Vec::new();
        for (index, mut cells) in self.rows {
            cells.sort_by_key(|cell| cell.column);
            cells.dedup_by_key(|cell| cell.column);
            let follows_gap = rows.last().is_some_and(|above| above.line < index);
            rows.push(Row {
                line: index + 1,
                length: cells.last().map_or(0, |cell| cell.column + 1),
                follows_gap,
                cells,
            });
        }
        rows
    }
}
