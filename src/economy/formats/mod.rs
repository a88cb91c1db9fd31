//! A reader for each format. A reader turns files into trades and diagnostics, and knows no other reader.

mod document;
pub(crate) mod export;
pub(crate) mod world;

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
    // Minecraft's packs
    // Factory games
    // Shops
    // Worlds and exports
    world::read,
    export::read,
    // Sheets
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
    pub(crate) fn files(&self) -> impl Iterator<Item = &File> {
        self.roots.iter().flat_map(|root| &root.files)
    }
}

/// The files under each path, without the folders that can hold nothing of use.
pub(super) fn list(files: &Files) -> Result<Vec<Root>> {
    files.list(is_worth_walking)
}

/// Runs every reader. It is an error if one of the paths holds nothing that any can use.
pub(super) fn read(roots: &[Root], options: &Options, control: &Control) -> Result<Draft> {
    let input = Input { roots, options, encoding: Encoding::named(options.encoding.as_deref())?, control };
    let mut draft = Draft::new(options.currency.as_deref());
    for reader in READERS {
        control.check()?;
        reader(&input, &mut draft)?;
    }
    match roots.iter().find(|root| !was_used(root, &draft)) {
        Some(root) => Err(Error::input("there are no prices or recipes here that outwit can read")
            .with_hint("it reads sheets, Minecraft's shops and packs, Factorio's dump, FactorioLab's data and exports")
            .in_file(&root.name)),
        None => Ok(draft),
    }
}

/// Whether something that was read is one of a root's files, or holds one, or is inside one.
fn was_used(root: &Root, draft: &Draft) -> bool {
    let holds = |outer: &str, inner: &str| {
        outer == "." || inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '!']))
    };
    let is_read = |file: &str| draft.read.iter().any(|read| holds(&read.file, file) || holds(file, &read.file));
    root.files.iter().any(|file| is_read(file.name()))
}

fn is_worth_walking(folder: &Path) -> bool {
    !folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}
