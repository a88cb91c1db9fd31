//! The answer of `items`, as text and as a sheet.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::steps::Folded;
use super::{money, optional, reading};
use crate::economy::{Item, Items, Route};
use crate::input::counts::counted;
use crate::input::rows::to_csv;
use crate::report::words::{Block, Cell, Column, Row, Table, Words};
use crate::{Error, Result};

const NAME_HEADING: &str = "good";

type Value = fn(&Item) -> Option<f64>;

/// The columns after the name. Each listed price stands beside the value that bounds it.
const VALUES: [(&str, Value); 4] = [
    ("cost", |item| item.cost),
    ("sell", |item| item.sell),
    ("worth", |item| Some(item.worth)),
    ("buy", |item| item.buy),
];

/// The table of goods, and any routes, in plain text with no control sequence.
#[must_use]
pub fn items_text(items: &Items) -> String {
    words(items).text()
}

/// The same as a page.
pub(crate) fn items_page(items: &Items) -> crate::report::Report {
    words(items).page("Economy")
}

fn words(items: &Items) -> Words {
    let mut words = Words::new(headline(items));
    words.summary.extend(reading::assumed(&items.reading));
    words.blocks.extend(reading::doubts(&items.reading));
    words.blocks.extend(blocks(items));
    words.blocks.extend(routes(items));
    words
}

/// The ways to get and to sell each good that has them.
pub(super) fn routes(items: &Items) -> Vec<Block> {
    let currency = items.reading.currency.as_deref().unwrap_or_default();
    let mut blocks = Vec::new();
    for item in &items.items {
        let got = item.cost.map(|cost| format!("To get one for {} {currency}", money(cost)));
        let sold = format!("To turn one into {} {currency}", money(item.worth));
        blocks.extend(got.zip(item.cost_route.as_ref()).map(route));
        blocks.extend(Some(sold).zip(item.worth_route.as_ref()).map(route));
    }
    blocks
}

pub(super) fn headline(items: &Items) -> String {
    let currency = items.reading.currency.as_deref().unwrap_or_default();
    format!("The cost and worth of {}, in {currency}", counted(shown(items).count(), "good"))
}

/// How to read the table, and the table.
pub(super) fn blocks(items: &Items) -> Vec<Block> {
    let mut guide = "The cost is the least that gets one: players may be paid (sell) anything under it. The worth is \
                     the most that one brings: they may be charged (buy) anything over it."
        .to_owned();
    let exploits = (!items.culprits.is_empty()).then(|| counted(items.culprits.len(), "exploit"));
    guide.extend(exploits.map(|exploits| format!(" The culprits of {exploits} are set aside.")));
    let columns = [Column::text(NAME_HEADING)].into_iter().chain(VALUES.map(|(heading, _)| Column::number(heading)));
    let row = |item: &Item| {
        Row::new([Cell::from(&item.good)].into_iter().chain(VALUES.map(|(_, value)| optional(value(item)))))
            .named(&item.good)
    };
    vec![
        Block::Paragraph(guide),
        Block::Table(Table::new(columns, shown(items).map(row)).most_in_text(usize::MAX).searchable()),
    ]
}

/// Groups and money are left out, unless one was asked for.
fn shown(items: &Items) -> impl Iterator<Item = &Item> {
    let is_a_good = |item: &Item| !item.is_group && Some(&item.good) != items.reading.currency.as_ref();
    items.items.iter().filter(move |item| is_a_good(item) || items.items.len() == 1)
}

fn route((title, route): (String, &Route)) -> Block {
    Block::Section { title, open: true, blocks: Folded::new(&route.steps, route.units.0.clone(), None).blocks() }
}

fn headings() -> impl Iterator<Item = &'static str> {
    [NAME_HEADING].into_iter().chain(VALUES.map(|(heading, _)| heading))
}

/// The table as CSV, in which no name is left to run as a formula.
#[must_use]
pub fn items_csv(items: &Items) -> String {
    let row = |item: &Item| {
        let values = VALUES.map(|(_, value)| value(item).map(|value| value.to_string()).unwrap_or_default());
        [item.good.clone()].into_iter().chain(values).collect::<Vec<_>>()
    };
    to_csv([headings().map(str::to_owned).collect()].into_iter().chain(shown(items).map(row)))
}

/// The table as an Excel workbook.
///
/// # Errors
/// If a name is longer than a cell can hold.
pub fn items_xlsx(items: &Items) -> Result<Vec<u8>> {
    workbook(items).map_err(|why| Error::input(format!("cannot write the workbook: {why}")))
}

fn workbook(items: &Items) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Items")?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, headings(), &Format::new().set_bold())?;
    for (row, item) in (1..).zip(shown(items)) {
        sheet.write_string(row, 0, &item.good)?;
        sheet.write_row(row, 1, VALUES.map(|(_, value)| value(item)))?;
    }
    sheet.autofit();
    workbook.save_to_buffer()
}
