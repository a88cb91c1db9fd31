//! A reader for each format. A reader turns files into trades and diagnostics, and knows no other reader.

mod document;
pub(crate) mod export;
mod factorio;
mod factoriolab;
mod joins;
mod json;
mod minecraft;
pub(crate) mod sheet;
pub(crate) mod world;

use std::collections::HashSet;
use std::path::Path;

use super::draft::Draft;
use super::options::Options;
use crate::input::files::{File, Root};
use crate::input::source::Encoding;
use crate::{Control, Error, Files, Result};

/// Picks the files of its format out of all that were given, and adds what they hold to the draft, with an entry in
/// [`Draft::read`] for each. It passes over what is not its own.
type Reader = fn(&Input<'_>, &mut Draft) -> Result<()>;

/// From the game's own data to the user's: the order decides how names are spelled, and which trade is blamed.
const READERS: &[Reader] = &[
    minecraft::packs::read,
    factorio::read,
    factoriolab::read,
    minecraft::shops::read,
    read_worlds_and_exports,
    sheet::read,
];

/// What every reader is given.
pub(crate) struct Input<'a> {
    /// One for each path that the user gave, in that order.
    pub(crate) roots: &'a [Root],
    pub(crate) options: &'a Options,
    pub(crate) encoding: Encoding,
    pub(crate) control: &'a Control,
}

impl Input<'_> {
    /// Every file, but for those that a Minecraft server, its plugins and its mods keep for themselves.
    pub(crate) fn files(&self) -> impl Iterator<Item = &File> {
        self.roots.iter().flat_map(minecraft::users_own_files)
    }
}

/// The files under each path, without the folders that can hold nothing of use.
pub(super) fn list(files: &Files) -> Result<Vec<Root>> {
    files.list(|folder| is_worth_walking(folder, Path::exists))
}

/// For each file in these folders, whether it would be listed were the folders on disk. So a front that must load
/// files itself can leave a server's bulk where it is.
pub(crate) fn would_list(names: &[String]) -> Vec<bool> {
    let paths: HashSet<&Path> = names.iter().flat_map(|name| Path::new(name).ancestors()).collect();
    let is_walked = |folder: &Path| {
        let is_given = folder.components().count() <= 1;
        is_given || is_worth_walking(folder, |path| paths.contains(path))
    };
    names.iter().map(|name| Path::new(name).ancestors().skip(1).all(is_walked)).collect()
}

/// Runs every reader. It is an error if one of the paths holds nothing that any can use.
pub(super) fn read(roots: &[Root], options: &Options, control: &Control) -> Result<Draft> {
    let input = Input { roots, options, encoding: Encoding::named(options.encoding.as_deref())?, control };
    let mut draft = Draft::new(options.currency.as_deref());
    for reader in READERS {
        control.check()?;
        reader(&input, &mut draft)?;
    }
    minecraft::shops::doubt_missing_recipes(&mut draft);
    control.check()?;
    joins::doubt_unjoined(&mut draft, control)?;
    let Some(root) = roots.iter().find(|root| !was_used(root, &draft)) else { return Ok(draft) };
    json::require_valid(root, input.encoding)?;
    Err(Error::input("there are no prices or recipes here that outwit can read")
        .with_hint("it reads sheets, Minecraft's shops and packs, Factorio's dump, FactorioLab's data and exports")
        .in_file(&root.name))
}

/// Both are JSON or TOML files of any name, which are decoded once for the two.
fn read_worlds_and_exports(input: &Input<'_>, draft: &mut Draft) -> Result<()> {
    let mut others = Vec::new();
    for source in document::unread(input, draft, |text| world::may_be(text) || export::may_be(text))? {
        if !world::read(input, &source, draft)? {
            others.push(source);
        }
    }
    others.iter().try_for_each(|source| export::read(input, source, draft))
}

/// Whether something that was read is one of a root's files, or holds one, or is inside one.
fn was_used(root: &Root, draft: &Draft) -> bool {
    let holds = |outer: &str, inner: &str| {
        outer == "." || inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '!']))
    };
    let read = draft.read.iter().map(|read| &*read.file);
    // An older copy of the game is passed over with a note.
    let older = draft.diagnostics.iter().filter(|note| note.code == "several-games");
    let used: Vec<&str> = read.chain(older.filter_map(|note| Some(note.place.as_ref()?.file()))).collect();
    let is_read = |file: &str| used.iter().any(|used| holds(used, file) || holds(file, used));
    root.files.iter().any(|file| is_read(file.name()))
}

fn is_worth_walking(folder: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    let is_hidden = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    !is_hidden && !minecraft::is_bulk(folder, exists)
}
