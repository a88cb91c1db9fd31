//! A result put into words, once. [`Words::text`] shows it on a terminal, and [`Words::page`] as a page.
//!
//! Every string here is plain text, and may hold users' names: each renderer makes them harmless.

mod html;
mod parts;
mod plain;

use maud::Markup;

pub(crate) use self::parts::Part;
pub(super) use self::parts::{markup, parts};
use super::Report;
use crate::Diagnostic;

/// The answer, a few lines that qualify it, and then the evidence.
pub(super) struct Words {
    /// The answer in one sentence, without its final stop.
    pub(super) headline: String,
    /// Whole sentences, shown a line each right under the headline.
    pub(super) summary: Vec<String>,
    pub(super) blocks: Vec<Block>,
}

pub(super) enum Block {
    /// The title of what follows, without a final colon.
    Heading(String),
    /// Whole sentences. In text, one that ends in a colon has no empty line after it.
    Paragraph(String),
    /// A paragraph of less weight, such as how much was left out.
    Aside(String),
    List(Vec<Item>),
    /// A list numbered from 1.
    Steps(Vec<Item>),
    Table(Table),
    /// Lines to show as they are, such as a diff.
    Verbatim(String),
    /// Blocks under a title. A page folds them away unless they are `open`; text shows them all.
    Section {
        title: String,
        open: bool,
        blocks: Vec<Block>,
    },
    /// Blocks that a page sets beside a picture. Text shows the blocks alone.
    Illustrated {
        picture: Markup,
        blocks: Vec<Block>,
    },
    /// What a page has a better way to show, or what speaks of the terminal.
    TextOnly(Vec<Block>),
    /// What would be too long on a terminal.
    PageOnly(Vec<Block>),
}

/// An entry of a list, or a step.
pub(super) struct Item {
    text: String,
    notes: Vec<String>,
    advice: Option<String>,
}

pub(super) enum Column {
    /// A heading over names or phrases, set to the left.
    Text(String),
    /// A heading over numbers, set to the right.
    Number(String),
}

pub(super) struct Table {
    columns: Vec<Column>,
    rows: Vec<Row>,
    most_in_text: usize,
    is_searchable: bool,
}

/// A cell for each column.
pub(super) struct Row {
    name: String,
    cells: Vec<Cell>,
    details: Vec<Block>,
}

/// Made from a string, or by [`Cell::ranked`].
pub(super) struct Cell {
    text: String,
    rank: Option<f64>,
}

impl Words {
    pub(super) fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), summary: Vec::new(), blocks: Vec::new() }
    }

    /// Plain text with no control sequence, and no final line end.
    pub(super) fn text(&self) -> String {
        plain::words(self)
    }

    /// `subject` stands above the headline, and says what kind of result this is.
    pub(super) fn page(&self, subject: &'static str) -> Report {
        Report::new(subject, &self.headline, None, html::body(self))
    }
}

impl Item {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), notes: Vec::new(), advice: None }
    }

    /// Adds smaller lines under it, such as where it is written. An `Option` serves for one or none.
    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Adds a last line, "To do: `advice`.", in which a page sets what is between backticks as code.
    pub(super) fn with_advice(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }
}

impl From<&Diagnostic> for Item {
    fn from(diagnostic: &Diagnostic) -> Self {
        let place = diagnostic.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        Self { advice: diagnostic.hint.clone(), ..Self::new(format!("{place}{}", diagnostic.message)) }
    }
}

impl Column {
    /// Headings are given in lower case; a page gives them a capital.
    pub(super) fn text(heading: impl Into<String>) -> Self {
        Self::Text(heading.into())
    }

    pub(super) fn number(heading: impl Into<String>) -> Self {
        Self::Number(heading.into())
    }

    fn heading(&self) -> &str {
        let (Self::Text(heading) | Self::Number(heading)) = self;
        heading
    }

    fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}

impl Table {
    /// Text shows the first 40 rows and a page the first 5,000. Each says how many it left out.
    pub(super) fn new(columns: impl IntoIterator<Item = Column>, rows: impl IntoIterator<Item = Row>) -> Self {
        let (columns, rows) = (columns.into_iter().collect(), rows.into_iter().collect());
        Self { columns, rows, most_in_text: 40, is_searchable: false }
    }

    pub(super) fn most_in_text(self, most_in_text: usize) -> Self {
        Self { most_in_text, ..self }
    }

    /// On a page, its reader can search it and sort it by any column.
    pub(super) fn searchable(self) -> Self {
        Self { is_searchable: true, ..self }
    }
}

impl Row {
    pub(super) fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { name: String::new(), cells: cells.into_iter().map(Into::into).collect(), details: Vec::new() }
    }

    /// What it is about, by which a screen asks for more of it.
    pub(super) fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// What the row opens to on a page. Text leaves it out.
    pub(super) fn opening_to(self, details: Vec<Block>) -> Self {
        Self { details, ..self }
    }
}

impl Cell {
    /// A cell that is sorted by `rank`, and not by its text.
    pub(super) fn ranked(text: impl Into<String>, rank: f64) -> Self {
        Self { text: text.into(), rank: Some(rank) }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), rank: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Words {
        let rows = [["鉄<b>", "1,200"], ["two\nlines\u{1b}", "3"], ["cut", "4"]].map(Row::new);
        let mut words = Words::new("2 findings");
        words.summary.push("Read 3 files.".into());
        words.blocks = vec![
            Block::Paragraph("The prices:".into()),
            Block::Table(Table::new([Column::text("good"), Column::number("price")], rows).most_in_text(2)),
            Block::Heading("Steps".into()),
            Block::Steps(vec![Item::new("Buy.").with_notes(["a.csv, line 2".into()]).with_advice("pass `--free`")]),
            Block::PageOnly(vec![Block::Aside("Click a row.".into())]),
            Block::TextOnly(vec![Block::Aside("Try --report.".into())]),
        ];
        words
    }

    #[test]
    fn text_lines_up_wide_letters_and_says_what_it_left_out() {
        let expected = "\
2 findings.
Read 3 files.

The prices:
good        price
鉄<b>       1,200
two lines�      3
… and 1 more, which --json lists.

Steps:
 1. Buy.
      a.csv, line 2
      To do: pass `--free`.

Try --report.";
        assert_eq!(sample().text(), expected);
    }

    #[test]
    fn a_page_has_the_same_words_with_names_kept_as_text() {
        let page = sample().page("Sample").html();
        for part in ["<h1>2 findings</h1>", "鉄&lt;b&gt;", ">cut<", "<code>--free</code>", "Click a row."] {
            assert!(page.contains(part), "{part}");
        }
        assert!(!page.contains("Try --report."));
    }
}
