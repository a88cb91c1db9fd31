//! Zip archives, whose entries are unpacked one at a time and within a budget.

use std::collections::HashSet;
use std::io::{BufReader, Cursor, Read, Seek};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zip::ZipArchive;

use super::error::{Error, Result};
use super::files::{Content, File, MOST_BYTES};

/// An archive in an archive is opened; one in that is not.
const MOST_DEPTH: usize = 2;

trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

struct Archive {
    zip: ZipArchive<Box<dyn Stream>>,
    /// How many more bytes may be unpacked.
    budget: u64,
    /// The entries that the budget has paid for.
    reserved: HashSet<usize>,
}

/// A file in an archive.
#[derive(Clone)]
pub(super) struct Entry {
    archive: Arc<Mutex<Archive>>,
    index: usize,
    /// How many archives are around it.
    depth: usize,
}

impl std::fmt::Debug for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Entry").field("index", &self.index).finish_non_exhaustive()
    }
}

/// Lists the files of an archive.
pub(super) fn entries(file: &File) -> Result<Vec<File>> {
    let (stream, depth): (Box<dyn Stream>, usize) = match &file.content {
        Content::Disk(path) => {
            (Box::new(BufReader::new(std::fs::File::open(path).map_err(|why| Error::io("read", path, &why))?)), 1)
        }
        Content::Memory(bytes) => (Box::new(Cursor::new(bytes.clone())), 1),
        Content::Archived(entry) if entry.depth >= MOST_DEPTH => {
            let cause = format!("archives are opened {MOST_DEPTH} deep, and this one is deeper");
            return Err(Error::over_limit(cause).with_hint("unpack the outer one").in_file(file.name()));
        }
        Content::Archived(entry) => (Box::new(Cursor::new(file.bytes()?)), entry.depth + 1),
    };
    let zip = ZipArchive::new(stream).map_err(|why| damaged(file.name(), &why))?;
    let names = zip.file_names().map(|name| name.map(|name| name.replace('\\', "/")));
    let names: Vec<String> = names.collect::<Result<_, _>>().map_err(|why| damaged(file.name(), &why))?;
    let archive = Arc::new(Mutex::new(Archive { zip, budget: MOST_BYTES, reserved: HashSet::new() }));
    let files = names.iter().enumerate().filter(|(_, name)| !name.ends_with('/')).map(|(index, name)| {
        let entry = Entry { archive: archive.clone(), index, depth };
        File::new(&format!("{}!/{name}", file.name()), false, Content::Archived(entry))
    });
    Ok(files.collect())
}

impl Entry {
    fn archive(&self) -> MutexGuard<'_, Archive> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The size that the archive states.
    pub(super) fn size(&self, name: &str) -> Result<u64> {
        Ok(self.archive().zip.by_index_data(self.index).map_err(|why| damaged(name, &why))?.size())
    }

    /// Takes its size from the archive's budget, once however often it is read.
    pub(super) fn reserve(&self, name: &str) -> Result<()> {
        let size = self.size(name)?;
        let mut archive = self.archive();
        if !archive.reserved.contains(&self.index) {
            archive.budget = archive.budget.checked_sub(size).ok_or_else(|| {
                Error::over_limit(format!("the archive unpacks to more than the limit of {} MiB", MOST_BYTES >> 20))
                    .in_file(name)
            })?;
            archive.reserved.insert(self.index);
        }
        Ok(())
    }

    /// `read` must not read another entry of the same archive.
    pub(super) fn stream<T>(&self, name: &str, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        self.reserve(name)?;
        let mut archive = self.archive();
        let entry = archive.zip.by_index(self.index).map_err(|why| damaged(name, &why))?;
        // One byte past the stated size reaches the checksum, and shows a size that lies.
        let most = entry.size() + 1;
        let mut entry = entry.take(most);
        let result = read(&mut entry);
        if entry.limit() == 0 { Err(damaged(name, &"an entry is longer than it says")) } else { result }
    }
}

pub(super) fn damaged(name: &str, why: &dyn std::fmt::Display) -> Error {
    Error::input(format!("the archive is damaged ({why})")).with_hint("copy or download it again").in_file(name)
}
