//! Tables as designers keep them, in CSV, xlsx or ods: for an economy, and for a market world.
//!
//! Every column and every cell ends as understood, harmless, or a doubt. The steps, in order:
//!
//! 1. `grid` and `workbook` make grids of cells, and `find` finds the tables in them.
//! 2. `heading` reads each heading with the synonyms of `words`; `layout` and `pairing` give the columns roles.
//! 3. `lexicon` collects the names of goods, and `account` and `loose` doubt what has no role and could matter.
//! 4. `prices` and `recipes` make rows into [`Entry`]s, through `values`, where a cell that cannot be read is doubted.
//! 5. `money`, `groups`, `usage` and `likeness` settle the names: the currency, groups, plurals and slips.

mod account;
mod adjustments;
mod bare_prices;
mod cell;
mod entry;
mod files;
mod find;
mod findings;
mod grid;
mod groups;
mod heading;
mod layout;
mod lexicon;
mod likeness;
mod long;
mod loose;
mod money;
mod number;
mod outline;
mod pairing;
mod price;
mod prices;
mod recipes;
mod role;
mod table;
mod totals;
mod trades;
mod usage;
mod values;
mod words;
mod workbook;

pub(crate) use self::entry::{Amount, Entry};
pub(crate) use self::files::{is_table, is_workbook};
use self::findings::Findings;
use self::grid::{Budget, Sheet};
use self::groups::Tags;
use self::lexicon::Lexicon;
pub(crate) use self::number::Notation;
pub(crate) use self::outline::outlines;
pub(crate) use self::role::role_names;
use self::role::{Role, StatedRoles};
use self::table::Table;
pub(super) use self::trades::read;
pub(crate) use self::usage::Usage;
use self::usage::Usages;
use self::values::Values;
pub(crate) use self::words::{flag, is_blank, is_sign};
use crate::economy::{FileRead, goods};
use crate::input::names;
use crate::input::rows::Row;
use crate::{Control, Diagnostic, Error, Result, Source};

/// What the tables are read for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Economy,
    /// A market world matches names more strictly, applies no column whose role is a guess, keeps every row as a
    /// trade of its own where that is in doubt, and is refused for a cell that cannot be read.
    World,
}

impl Purpose {
    /// The form in which names are compared.
    fn key(self, name: &str) -> String {
        match self {
            Self::Economy => goods::key(name),
            Self::World => names::key(name),
        }
    }
}

/// A file that may hold tables.
pub(crate) struct Book {
    pub(crate) content: Content,
    /// Whether it is an error if it holds none.
    pub(crate) is_required: bool,
}

pub(crate) enum Content {
    Csv(Source),
    Workbook { name: String, bytes: Vec<u8> },
}

impl Book {
    pub(crate) fn name(&self) -> &str {
        match &self.content {
            Content::Csv(source) => source.name(),
            Content::Workbook { name, .. } => name,
        }
    }
}

/// What the tables do not say themselves.
pub(crate) struct Request<'a> {
    pub(crate) purpose: Purpose,
    /// The name of the currency, if that is settled.
    pub(crate) currency: Option<&'a str>,
    /// Each as `HEADING=ROLE`.
    pub(crate) columns: &'a [String],
    /// The goods that other files name.
    pub(crate) known: &'a [Usage],
    /// Whether other files have prices, which are in the currency.
    pub(crate) has_prices: bool,
    /// Past this many entries, reading stops with an error that names `most_trades`.
    pub(crate) most_entries: usize,
    pub(crate) most_trades: usize,
    pub(crate) control: &'a Control,
}

impl Request<'_> {
    fn too_many_trades(&self) -> Error {
        Error::over_limit(format!("too many trades: the limit is {}", self.most_trades))
    }
}

/// What the tables say.
pub(crate) struct Tables {
    /// In the order of the files and their rows, and then the trades of groups.
    pub(crate) entries: Vec<Entry>,
    /// The name of the currency, if it is given or the prices name one.
    pub(crate) currency: Option<String>,
    /// Each plural with the singular that it stands for.
    plurals: Vec<(String, String)>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    files: Vec<FileRead>,
}

/// The entries so far, within their limit.
struct Entries<'a> {
    list: Vec<Entry>,
    request: &'a Request<'a>,
}

impl Entries<'_> {
    fn add(&mut self, mut entry: Entry) -> Result<()> {
        let is_idle = entry.amounts().next().is_none() && entry.to.as_ref().is_none_or(String::is_empty);
        let is_known_place = self
            .list
            .last()
            .is_some_and(|last| last.exchange == entry.exchange && last.to.is_some() == entry.to.is_some());
        if is_idle && (self.request.purpose == Purpose::Economy || is_known_place) {
            return Ok(());
        }
        if self.list.len() >= self.request.most_entries {
            return Err(self.request.too_many_trades().in_place(entry.place));
        }
        self.request.control.check_at(self.list.len())?;
        entry.give.shrink_to_fit();
        entry.get.shrink_to_fit();
        self.list.push(entry);
        Ok(())
    }
}

/// The goods and whole amounts, up to `most`, of a text such as `50 Ore + 10 Coal`. The error is the cause.
pub(crate) fn whole_amounts<'t, 'n>(
    text: &'t str,
    known: impl Iterator<Item = &'n str>,
    most: u64,
) -> Result<Vec<(&'t str, u64)>, String> {
    let whole = |term: cell::Term<'t>| match term.chance {
        Some(_) => Err(format!("\"{}\" has a chance, where a whole amount is needed", term.name)),
        None => Ok((term.name, term.count.map_or(Ok(1), |count| Notation::default().whole(count, most))?)),
    };
    cell::terms(text, &Lexicon::of_names(known, Purpose::World))?.into_iter().map(whole).collect()
}

/// The sheets of one file, and what was found in them.
struct Found<'a> {
    book: &'a Book,
    /// The positions of its tables among all.
    tables: std::ops::Range<usize>,
    /// For each sheet: whether it has a table, and its rows that are in none.
    loose: Vec<(&'a Sheet<'a>, bool, Vec<&'a Row<'a>>)>,
}

/// Reads the tables of several files as one.
///
/// It is an error if a file is broken or past a limit, if one that is required has no table, or if a stated column
/// is in none.
pub(crate) fn read_tables(books: &[Book], request: &Request<'_>) -> Result<Tables> {
    let (stated, purpose) = (StatedRoles::parse(request.columns)?, request.purpose);
    let mut budget = Budget::new(request.control);
    let mut sheets = Vec::new();
    for book in books {
        sheets.push(match &book.content {
            Content::Csv(source) => vec![Sheet::of_csv(source, &stated, &mut budget)?],
            Content::Workbook { name, bytes } => workbook::sheets(name, bytes, &mut budget)?,
        });
    }
    let mut tables = Vec::new();
    let mut found = Vec::new();
    for (book, sheets) in books.iter().zip(&sheets) {
        request.control.check()?;
        found.push(find_tables(book, sheets, &stated, request, &mut tables)?);
    }
    stated.check_used(tables.iter().flat_map(|table| &table.columns).map(|column| &*column.heading.text))?;

    check_price_count(&tables, request)?;

    let mut findings = Findings::default();
    let lexicon = Lexicon::of(&mut tables, request)?;
    let mut tags = Tags::default();
    for table in &mut tables {
        request.control.check()?;
        account::columns(table, &lexicon, &mut findings)?;
        loose::section_rows(table, &lexicon, &mut findings);
        tags.add(table, &lexicon);
    }
    let mut entries = Entries { list: Vec::new(), request };
    let mut files = Vec::new();
    for found in &found {
        files.extend(read_file(found.book, &tables[found.tables.clone()], &lexicon, &mut entries, &mut findings)?);
    }

    let currency = money::settle(&mut entries.list, request, &lexicon, &mut findings)?;
    let mut usages = Usages::of(&entries.list, &[], request)?;
    let written = entries.list.len();
    groups::add(&mut entries, &tags, &usages, &lexicon, &mut findings)?;
    if entries.list.len() > written {
        usages = Usages::of(&entries.list, &[], request)?;
    }
    let plurals = if purpose == Purpose::Economy { usages.plurals() } else { Vec::new() };
    if !plurals.is_empty() {
        usages = Usages::of(&entries.list, &plurals, request)?;
    }
    likeness::doubt_names(&usages, request, &mut findings)?;
    request.control.check()?;
    account::lone_prices(&tables, &entries.list, request, &mut findings);
    for found in &found {
        loose::outside_tables(found, &lexicon, &usages, &mut findings);
    }
    Ok(Tables { entries: entries.list, currency, plurals, diagnostics: findings.into_diagnostics(), files })
}

fn find_tables<'a>(
    book: &'a Book,
    sheets: &'a [Sheet<'a>],
    stated: &StatedRoles,
    request: &Request<'_>,
    tables: &mut Vec<Table<'a>>,
) -> Result<Found<'a>> {
    let before = tables.len();
    let mut loose = Vec::new();
    for sheet in sheets {
        let (own, rows) = find::tables(sheet, stated, request)?;
        if !book.is_required && own.iter().any(Table::is_own_output) {
            continue;
        }
        loose.push((sheet, !own.is_empty(), rows));
        tables.extend(own);
    }
    let refusal = |cause: &str| Error::input(cause).in_file(book.name());
    if book.is_required && sheets.iter().all(|sheet| sheet.rows.is_empty()) {
        return Err(refusal("the file is empty"));
    }
    if book.is_required && tables.len() == before {
        let flag = if request.purpose == Purpose::Economy {
            ", or say what each holds, as in --column \"Resale=sell\""
        } else {
            ""
        };
        let hint = format!("head the columns Item, Buy, Sell (prices) or Input, Output (recipes){flag}");
        return Err(refusal("no header row found of prices, recipes or groups").with_hint(hint));
    }
    if book.is_required && tables[before..].iter().all(|table| table.rows.is_empty()) {
        return Err(refusal("there is no row under the header"));
    }
    Ok(Found { book, tables: before..tables.len(), loose })
}

/// Refuses a price list that is past the limit before its rows are read.
fn check_price_count(tables: &[Table<'_>], request: &Request<'_>) -> Result<()> {
    let mut prices = 0;
    for table in tables {
        let columns = table.with_role(Role::Buy).chain(table.with_role(Role::Sell));
        prices += columns.map(|column| column.content.numbers.saturating_sub(column.content.signed)).sum::<usize>();
        if prices > request.most_entries {
            return Err(request.too_many_trades().in_place(table.sheet.file.clone()));
        }
    }
    Ok(())
}

/// Adds the entries of one file's tables, and says how they were read if there are any.
fn read_file(
    book: &Book,
    tables: &[Table<'_>],
    lexicon: &Lexicon,
    entries: &mut Entries<'_>,
    findings: &mut Findings,
) -> Result<Option<FileRead>> {
    let Some(first) = tables.first() else { return Ok(None) };
    let mut notation = Notation::new(first.sheet.separator());
    for table in tables {
        values::observe_numbers(table, lexicon, &mut notation);
    }
    let before = entries.list.len();
    for table in tables {
        let start = entries.list.len();
        let mut values = Values { table, lexicon, notation, findings };
        values.read_prices(entries)?;
        values.read_recipes(entries)?;
        entries.list[start..].sort_by_key(|entry| entry.place.line());
        entries.request.control.check()?;
        if table.has_prices() && !table.has(Role::To) {
            account::repeated_rows(table, findings);
        }
    }
    let format = if matches!(book.content, Content::Csv(_)) { "CSV" } else { "workbook" };
    let mut read = FileRead::new(book.name(), format, entries.list.len() - before);
    read.tables = tables.iter().map(Table::as_read).collect();
    read.tables.dedup_by(|below, above| below.columns == above.columns && below.place.cell().is_none());
    Ok(Some(read))
}
