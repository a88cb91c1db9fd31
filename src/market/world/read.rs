//! From a name or a file to a world, whatever its format.

use std::path::{Path, PathBuf};

use super::builder::MOST_TRADES;
use super::{World, document, sheet};
use crate::economy::formats::sheet::{Book, Content, is_table, is_workbook};
use crate::input::source::{self, Encoding};
use crate::input::{self, names};
use crate::{Control, Error, Files, Result, Source};

/// The first is the default.
const BUILT_IN: [(&str, &str); 3] = [
    ("sicily", include_str!("../../../worlds/sicily.toml")),
    ("catane", include_str!("../../../worlds/catane.toml")),
    ("fair", include_str!("../../../worlds/fair.toml")),
];

/// What a world's files do not say themselves.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// For CSV: a table of goods, with the columns name, value, supply and free.
    pub goods: Option<PathBuf>,
    /// For CSV: the good that prices are in; `Honey` if there is none.
    pub currency: Option<String>,
    /// Replaces the starting wallet; written as `50 Ore + 10 Coal`.
    pub wallet: Option<String>,
    /// For tables: what columns hold, each as `HEADING=ROLE`; the role `skip` leaves a column out.
    pub columns: Vec<String>,
    /// The encoding of text that has no byte order mark. By default it is UTF-8 or, with a warning, Windows-1252.
    pub encoding: Option<String>,
    /// Lets the caller cancel the reading of a large world.
    pub control: Control,
}

impl World {
    /// A world that comes with the library: `sicily`, `catane` or `fair`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self> {
        let source = built_in_source(name);
        Self::parse(&source.ok_or_else(|| Error::input(names::unknown("world", name, BUILT_IN.map(|(name, _)| name))))?)
    }

    pub(crate) fn built_in_names() -> Vec<&'static str> {
        BUILT_IN.map(|(name, _)| name).into()
    }

    /// Reads TOML, JSON or CSV, as the ending of the source's name says or, failing that, its text.
    ///
    /// # Errors
    /// If the text is not a valid world or is over a limit; the error gives the line and the likely mend.
    pub fn parse(source: &Source) -> Result<Self> {
        Self::from_books(&[text(source.clone())], None, &ReadOptions::default())
    }

    /// Opens a world as the command line does. Each of `files` is a path, `-` or the name of a built-in world;
    /// several must all be CSV files or workbooks, and none means `sicily`.
    ///
    /// # Errors
    /// If a file cannot be read or is not a valid world, or the options do not fit its format.
    pub fn open(files: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        Self::open_among(files, options, &on_disk)
    }

    /// As [`open`](Self::open), with the files that `fetch` finds for each name.
    pub(crate) fn open_among(files: &[impl AsRef<Path>], options: &ReadOptions, fetch: Fetch<'_>) -> Result<Self> {
        let mut books = files.iter().map(|file| find(file.as_ref(), options, fetch)).collect::<Result<Vec<_>>>()?;
        if books.is_empty() {
            books.extend(built_in_source(BUILT_IN[0].0).map(text));
        }
        Self::from_books(&books, goods_table(options, fetch)?.as_ref(), options)
    }

    /// Reads a world from files in memory, on disk or in an archive: one in TOML or JSON, or any number of tables.
    /// [`ReadOptions::goods`] may name one of them.
    ///
    /// ```
    /// use outwit::market::{ReadOptions, World};
    ///
    /// let files = outwit::Files::default()
    ///     .with_bytes("prices.csv", "item,buy,sell\nIron,10,\nSword,,40")
    ///     .with_bytes("recipes.csv", "give,get\n3 Iron,Sword");
    /// assert_eq!(World::read(&files, &ReadOptions::default())?.trades().count(), 3);
    /// # Ok::<(), outwit::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no file, if one cannot be read or is not a valid world, or if the options do not fit its format.
    pub fn read(files: &Files, options: &ReadOptions) -> Result<Self> {
        let (mut books, mut goods) = (Vec::new(), None);
        for file in files.list(|_| true)?.iter().flat_map(|root| &root.files) {
            if options.goods.as_deref() == Some(Path::new(file.name())) {
                goods = Some(decode(file.name(), &file.bytes()?, options)?);
            } else {
                books.push(book(file.name().to_owned(), file.bytes()?, options)?);
            }
        }
        if books.is_empty() {
            return Err(Error::input("there is no file to read a world from"));
        }
        let goods = if goods.is_some() { goods } else { goods_table(options, &on_disk)? };
        Self::from_books(&books, goods.as_ref(), options)
    }

    fn from_books(books: &[Book], goods: Option<&Source>, options: &ReadOptions) -> Result<Self> {
        let sources = || {
            books.iter().filter_map(|book| if let Content::Csv(source) = &book.content { Some(source) } else { None })
        };
        let mut world = match sources().find(|source| !is_table(source)) {
            None => sheet::read(books, goods, options)?,
            Some(source) if books.len() > 1 => {
                return Err(
                    source.error("only CSV files and workbooks can be joined into one world: give this one alone")
                );
            }
            Some(source) => Self::from_document(source, options)?,
        };
        for warning in sources().chain(goods).filter_map(Source::warning) {
            world.add_diagnostic(
                warning.with_hint("save the file as UTF-8, or confirm this with --encoding windows-1252"),
            );
        }
        match &options.wallet {
            Some(wallet) => world.with_wallet(wallet),
            None => Ok(world),
        }
    }

    fn from_document(source: &Source, options: &ReadOptions) -> Result<Self> {
        let root = input::document::parse_within(source, MOST_TRADES, &options.control)?;
        let world = document::from_node(source, &root, &options.control)?;
        let currency = &world.good(world.currency).name;
        if options.goods.is_some()
            || !options.columns.is_empty()
            || options.currency.as_ref().is_some_and(|asked| !names::same(asked, currency))
        {
            return Err(source.error("--column, --goods and --currency are for CSV worlds: this one states its own"));
        }
        Ok(world)
    }
}

fn built_in_source(name: &str) -> Option<Source> {
    let (name, text) = BUILT_IN.into_iter().find(|(known, _)| names::same(known, name))?;
    Some(Source::new(format!("{name}.toml"), text))
}

fn text(source: Source) -> Book {
    Book { content: Content::Csv(source), is_required: true }
}

type Fetch<'a> = &'a dyn Fn(&Path) -> Result<Files>;

#[expect(clippy::unnecessary_wraps, reason = "it is a Fetch")]
fn on_disk(path: &Path) -> Result<Files> {
    Ok(Files::on_disk([path]))
}

/// A file wins over a built-in world of its name.
fn find(path: &Path, options: &ReadOptions, fetch: Fetch<'_>) -> Result<Book> {
    let file = fetch(path);
    let is_there = file.as_ref().is_ok_and(Files::is_one_file);
    let name = path.to_string_lossy();
    if let Some(source) = built_in_source(&name).filter(|_| !is_there) {
        return Ok(text(source));
    }
    if name != "-" && !name.contains(['.', '/', '\\']) && !is_there {
        let cause = names::unknown("world", &name, BUILT_IN.map(|(name, _)| name));
        return Err(Error::input(format!("{cause} (and there is no such file)")));
    }
    let (name, bytes) = file?.read_one(&name)?;
    book(name, bytes, options)
}

fn book(name: String, bytes: Vec<u8>, options: &ReadOptions) -> Result<Book> {
    if !is_workbook(&source::extension(&name), &bytes) {
        return decode(&name, &bytes, options).map(text);
    }
    source::check_size(&name, &bytes)?;
    Ok(Book { content: Content::Workbook { name, bytes }, is_required: true })
}

fn decode(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Source> {
    let Some(label) = &options.encoding else { return Source::from_bytes(name, bytes) };
    source::check_size(name, bytes)?;
    Source::decode(name, bytes, Encoding::named(Some(label))?)
}

fn goods_table(options: &ReadOptions, fetch: Fetch<'_>) -> Result<Option<Source>> {
    let Some(path) = &options.goods else { return Ok(None) };
    let (name, bytes) = fetch(path)?.read_one(&path.to_string_lossy())?;
    decode(&name, &bytes, options).map(Some)
}
