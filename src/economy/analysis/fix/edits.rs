//! New prices as edits of the user's files.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use dashu_ratio::RBig;
use similar::TextDiff;

use super::prices::Price;
use crate::economy::model::Economy;
use crate::input::files::{File, Root};
use crate::input::source::Encoding;
use crate::input::{edit, write};
use crate::{Control, Error, ErrorKind, Result};

/// The new text of a number, and the bytes of the file's text that it replaces.
type Replacement = (Range<usize>, String);

/// A text file before and after.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Edit {
    pub(super) name: String,
    /// `None` for a file in memory or in an archive.
    pub(super) path: Option<PathBuf>,
    before: Vec<u8>,
    pub(super) after: Vec<u8>,
    pub(super) diff: String,
}

/// Puts each value in the place of its price, in memory, in the text files that the economy's paths list. Those in an
/// archive in a folder are not listed.
pub(super) fn prepare(economy: &Economy, values: &[(&Price<'_>, &RBig)]) -> Result<Vec<Edit>> {
    let mut by_file = BTreeMap::<&str, Vec<Replacement>>::new();
    for &(price, value) in values {
        if let Some(span) = &price.written.span {
            by_file.entry(price.written.place.file()).or_default().push((span.clone(), price.spell(value)));
        }
    }
    let encoding = Encoding::named(economy.origin.options.encoding.as_deref())?;
    let find = |name: &str| economy.origin.roots.iter().flat_map(|root| &root.files).find(|file| file.name() == name);
    let found = by_file.iter().filter_map(|(name, replacements)| Some((find(name)?, replacements)));
    found.map(|(file, replacements)| Edit::new(file, replacements, encoding)).collect()
}

impl Edit {
    fn new(file: &File, replacements: &[Replacement], encoding: Encoding) -> Result<Self> {
        let (name, before) = (file.name(), file.bytes()?);
        let after = edit::replace(&before, encoding, replacements);
        let (old, new) = (file.holding(&before).source(encoding)?, file.holding(&after).source(encoding)?);
        let diff = TextDiff::from_lines(old.text(), new.text()).unified_diff().header(name, name).to_string();
        Ok(Self { name: name.to_owned(), path: file.path().map(Into::into), before, after, diff })
    }
}

/// Reads the economy's files again, as they were first read, but for the edits.
pub(super) fn read_back(economy: &Economy, edits: &[Edit], control: &Control) -> Result<Economy> {
    let edited = |file: &File| match edits.iter().find(|edit| edit.name == file.name()) {
        Some(edit) => file.holding(&edit.after),
        None => file.clone(),
    };
    let with_edits = |root: &Root| Root { name: root.name.clone(), files: root.files.iter().map(edited).collect() };
    let roots = economy.origin.roots.iter().map(with_edits).collect();
    Economy::from_roots(roots, &economy.origin.options, &control.quiet())
}

/// Whether the edited files hold the very trades that were proved clean.
pub(super) fn read_back_as(mended: &Economy, edits: &[Edit], control: &Control) -> Result<bool> {
    let read_back = match read_back(mended, edits, control) {
        Err(error) if error.kind() == ErrorKind::Input => return Ok(false),
        read_back => read_back?,
    };
    // A selling price of 0 takes the sale out of a shop, and may take its good with it, so goods go by name.
    let terms = |economy: &Economy| {
        let terms = economy.trades.iter().filter(|trade| !trade.get.is_empty()).map(|trade| [&trade.give, &trade.get]);
        let by_name = |bag| BTreeMap::from_iter(economy.named(bag).into_pairs());
        terms.map(|sides| sides.map(by_name)).collect::<Vec<_>>()
    };
    Ok(terms(&read_back) == terms(mended) && read_back.reading.doubts.len() <= mended.reading.doubts.len())
}

/// Writes every file or none. Each is whole at every moment, old or new.
pub(super) fn write(edits: &[Edit]) -> Result<()> {
    let on_disk = edits.iter().filter_map(|edit| Some((edit.path.as_deref()?, edit)));
    let staged = on_disk.clone().map(|(path, edit)| write::stage(path, &edit.after)).collect::<Result<Vec<_>>>()?;
    for (path, edit) in on_disk {
        let unwritable = |why| Error::io("write", path, &why);
        if path.metadata().map_err(unwritable)?.permissions().readonly() {
            return Err(Error::new(ErrorKind::Io, "the file is read-only, so none was written").in_file(&edit.name));
        }
        if std::fs::read(path).map_err(unwritable)? != edit.before {
            let cause = "the file has changed since it was read, so none was written";
            return Err(Error::input(cause).with_hint("ask for the fix again").in_file(&edit.name));
        }
    }
    staged.into_iter().try_for_each(write::Staged::commit)
}
