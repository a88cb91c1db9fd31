//! Words as plain text.

use unicode_width::UnicodeWidthStr;

use super::{Block, Column, Item, Table, Words};
use crate::input::counts::grouped;
use crate::printable;

pub(super) fn words(words: &Words) -> String {
    let mut text = Text::default();
    text.line(0, &format!("{}.", words.headline));
    for line in &words.summary {
        text.line(0, line);
    }
    text.blocks(&words.blocks);
    text.lines.join("\n")
}

/// A user's name cannot start a line of its own, or hold a control sequence.
fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

#[derive(Default)]
struct Text {
    lines: Vec<String>,
}

impl Text {
    fn line(&mut self, indent: usize, text: &str) {
        self.lines.push(format!("{:indent$}{}", "", one_line(text).trim_end()));
    }

    /// Leaves an empty line, unless the last one introduces what comes next.
    fn gap(&mut self) {
        if !self.lines.last().is_some_and(|line| line.is_empty() || line.ends_with(':')) {
            self.lines.push(String::new());
        }
    }

    fn paragraph(&mut self, text: &str) {
        self.gap();
        self.line(0, text);
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading(title) => self.paragraph(&format!("{title}:")),
                Block::Paragraph(text) | Block::Aside(text) => self.paragraph(text),
                Block::List(items) => self.items(items, 2, |_| "-".to_owned()),
                Block::Steps(items) => self.items(items, 6, |number| format!("{number:>2}.")),
                Block::Table(table) => self.table(table),
                Block::Verbatim(text) => {
                    self.gap();
                    self.lines.extend(text.lines().map(|line| printable(line).into_owned()));
                }
                Block::Section { title, blocks, .. } => {
                    self.paragraph(&format!("{title}:"));
                    self.blocks(blocks);
                }
                Block::Illustrated { blocks, .. } | Block::TextOnly(blocks) => self.blocks(blocks),
                Block::PageOnly(_) => {}
            }
        }
    }

    fn items(&mut self, items: &[Item], indent: usize, marker: impl Fn(usize) -> String) {
        if !items.is_empty() {
            self.gap();
        }
        for (number, item) in (1..).zip(items) {
            self.line(0, &format!("{} {}", marker(number), item.text));
            for note in &item.notes {
                self.line(indent, note);
            }
            if let Some(advice) = &item.advice {
                self.line(indent, &format!("To do: {advice}."));
            }
        }
    }

    fn table(&mut self, table: &Table) {
        let mut rows: Vec<Vec<String>> = vec![table.columns.iter().map(|column| one_line(column.heading())).collect()];
        for row in table.rows.iter().take(table.most_in_text) {
            rows.push(row.cells.iter().map(|cell| one_line(&cell.text)).collect());
        }
        let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
        let widths: Vec<usize> = (0..table.columns.len()).filter_map(widest).collect();
        self.gap();
        for row in &rows {
            let cells = row.iter().zip(&table.columns).zip(&widths);
            let cells: Vec<String> = cells.map(|((cell, column), &width)| padded(cell, column, width)).collect();
            self.line(0, &cells.join("  "));
        }
        let left_out = table.rows.len().saturating_sub(table.most_in_text);
        if left_out > 0 {
            self.line(0, &format!("… and {} more, which --json lists.", grouped(left_out)));
        }
    }
}

fn padded(cell: &str, column: &Column, width: usize) -> String {
    let padding = " ".repeat(width - cell.width());
    if column.is_number() { padding + cell } else { cell.to_owned() + &padding }
}
