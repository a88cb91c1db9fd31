//! Zip archives, whose entries are unpacked one at a time and within a budget.

use std::io::{BufReader, Cursor, Read, Seek};
use std::sync::{Arc, Mutex, PoisonError};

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
    let archive = Arc::new(Mutex::new(Archive { zip, budget: MOST_BYTES }));
    let files = names.iter().enumerate().filter(|(_, name)| !name.ends_with('/')).map(|(index, name)| {
        let entry = Entry { archive: archive.clone(), index, depth };
        File::new(&format!("{}!/{name}", file.name()), false, Content::Archived(entry))
    });
    Ok(files.collect())
}

impl Entry {
    pub(super) fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let Archive { zip, budget } = &mut *archive;
        let entry = zip.by_index(self.index).map_err(|why| damaged(name, &why))?;
        let size = entry.size();
        *budget = budget.checked_sub(size).ok_or_else(|| {
            Error::over_limit(format!("the archive unpacks to more than the limit of {} MiB", MOST_BYTES >> 20))
                .in_file(name)
        })?;
        // One byte past the stated size reaches the checksum, and shows a size that lies.
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|why| damaged(name, &why))?;
        if bytes.len() as u64 > size {
            return Err(damaged(name, &"an entry is longer than it says"));
        }
        Ok(bytes)
    }
}

fn damaged(name: &str, why: &dyn std::fmt::Display) -> Error {
    Error::input(format!("the archive is damaged ({why})")).with_hint("copy or download it again").in_file(name)
}
