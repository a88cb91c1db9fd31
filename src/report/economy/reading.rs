//! What was read, assumed and doubted.

use crate::Diagnostic;
use crate::economy::{FileRead, Reading, Rounding, TableRead, allow_entry};
use crate::input::counts::{counted, grouped};
use crate::input::names::listed;
use crate::report::numbers::{number, percent};
use crate::report::words::{Block, Column, Item, Row, Table};
use crate::shell_word;

/// More files of one format than this share a row.
const MOST_FILES_OF_A_FORMAT: usize = 4;

/// Text shows this many of a long list.
const MOST_ENTRIES: usize = 12;

/// One sentence, if anything is assumed.
pub(super) fn assumed(reading: &Reading) -> Option<String> {
    let assumed = &reading.assumed;
    let names = |names: &[String]| (!names.is_empty()).then(|| listed(names.iter().cloned()));
    let rounded = |rounding| match rounding {
        Rounding::Down => "down",
        Rounding::Up => "up",
        Rounding::Nearest => "to the nearest unit",
    };
    let edited: Vec<String> = assumed.edited.iter().map(|edit| format!("{} at {}", edit.key, edit.to)).collect();
    let parts = [
        names(&edited).map(|prices| format!("edited prices, and not the files' own: {prices}")),
        assumed.discount.map(|share| format!("a discount of {}", percent(share))),
        assumed.sell_bonus.map(|share| format!("a bonus of {} on sales", percent(share))),
        assumed.productivity.map(|share| format!("a productivity of {}", percent(share))),
        assumed.round.map(|rounding| format!("money rounded {}", rounded(rounding))),
        assumed
            .max_rate
            .map(|rate| format!("a charge of {} a unit of time, which the steps and multiples include", number(rate))),
        names(&assumed.free).map(|goods| format!("no cost for {goods}")),
        names(&assumed.gain).map(|goods| format!("only a gain of {goods} counts")),
        names(&assumed.ignored).map(|keys| format!("left out: {keys}")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| format!("Assumed: {}.", parts.join("; ")))
}

/// The files, how the columns of each table were taken, and the spellings that were joined.
pub(super) fn files(reading: &Reading) -> Vec<Block> {
    let tables = reading.read.iter().flat_map(|read| &read.tables).map(columns_of);
    let mut blocks = vec![formats(reading)];
    blocks.extend(long_list(tables.collect(), "table"));
    blocks.extend(spellings(reading));
    blocks
}

/// A table of the files, by format.
pub(super) fn formats(reading: &Reading) -> Block {
    let mut formats: Vec<Vec<&FileRead>> = Vec::new();
    for read in &reading.read {
        match formats.iter_mut().find(|files| files[0].format == read.format) {
            Some(files) => files.push(read),
            None => formats.push(vec![read]),
        }
    }
    let rows = formats
        .iter()
        .flat_map(|files| files.chunks(if files.len() > MOST_FILES_OF_A_FORMAT { files.len() } else { 1 }));
    let columns = [Column::text("read"), Column::number("trades"), Column::text("from")];
    Block::Table(Table::new(columns, rows.map(files_row)))
}

fn files_row(files: &[&FileRead]) -> Row {
    let from = match files {
        [only] => only.file.clone(),
        _ => format!("{} in {}", counted(files.len(), "file"), common_folder(files)),
    };
    Row::new([files[0].format.to_owned(), grouped(files.iter().map(|read| read.trades).sum::<usize>()), from])
}

fn common_folder<'a>(files: &[&'a FileRead]) -> &'a str {
    let first = &files[0].file;
    let ends = first.rmatch_indices('/').map(|(at, _)| at);
    let shared = ends.into_iter().find(|&at| files.iter().all(|read| read.file.starts_with(&first[..=at])));
    shared.map_or("the paths given", |at| &first[..at.max(1)])
}

fn columns_of(table: &TableRead) -> Item {
    let columns: Vec<String> =
        table.columns.iter().map(|column| format!("{}={}", column.heading, column.role)).collect();
    Item::new(format!("Columns of {}: {}", table.place, columns.join(", ")))
}

pub(super) fn spellings(reading: &Reading) -> Vec<Block> {
    if reading.joined.is_empty() {
        return Vec::new();
    }
    let each = || reading.joined.iter().map(|joined| format!("{} = {}", joined.spellings.join(" = "), joined.good));
    let title = format!("{} spelled in several ways", counted(reading.joined.len(), "good"));
    let short = match reading.joined.len() {
        ..=4 => format!("Taken as one good: {}.", each().collect::<Vec<_>>().join("; ")),
        _ => format!("{title} were joined, such as {}; --json lists them.", each().next().unwrap_or_default()),
    };
    let all = Block::Section { title, open: false, blocks: vec![Block::List(each().map(Item::new).collect())] };
    vec![Block::TextOnly(vec![Block::Aside(short)]), Block::PageOnly(vec![all])]
}

pub(super) fn doubts(reading: &Reading) -> Vec<Block> {
    let doubt = |doubt: &Diagnostic| {
        Item::from(doubt).with_notes([format!("If it is harmless: --allow {}", shell_word(&allow_entry(doubt)))])
    };
    titled("Doubts, each of which could hide an exploit", reading.doubts.iter().map(doubt).collect(), "doubt")
}

pub(super) fn notes(reading: &Reading) -> Vec<Block> {
    titled("Notes", reading.notes.iter().map(Item::from).collect(), "note")
}

pub(super) fn titled(title: &str, items: Vec<Item>, noun: &str) -> Vec<Block> {
    let heading = (!items.is_empty()).then(|| Block::Heading(title.to_owned()));
    heading.into_iter().chain(long_list(items, noun)).collect()
}

/// A page shows all of it, and text says how many it left out.
fn long_list(mut items: Vec<Item>, noun: &str) -> Vec<Block> {
    if items.len() <= MOST_ENTRIES {
        return (!items.is_empty()).then_some(Block::List(items)).into_iter().collect();
    }
    let rest = items.split_off(MOST_ENTRIES);
    let more = Block::Aside(format!("… and {}, which --json lists.", counted(rest.len(), &format!("more {noun}"))));
    vec![Block::List(items), Block::TextOnly(vec![more]), Block::PageOnly(vec![Block::List(rest)])]
}
