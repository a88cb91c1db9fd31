//! Files on disk, in memory or in archives, behind one type, so that a reader never touches the disk itself.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Entry};
use super::diagnostic::Place;
use super::error::{Error, Result};
use super::source::{self, Encoding, Source};

/// The most bytes of one file, and of all the entries that are unpacked from one archive.
pub(super) const MOST_BYTES: u64 = 512 << 20;

/// The files, folders and archives that a user gave. Nothing is opened until it is needed, and nothing is changed.
///
/// ```
/// let files = outwit::Files::default().with_bytes("prices.csv", "item,buy,sell\nIron,10,12");
/// ```
#[derive(Debug, Clone, Default)]
pub struct Files {
    given: Vec<Given>,
}

#[derive(Debug, Clone)]
enum Given {
    Path(PathBuf),
    Bytes { name: String, bytes: Arc<[u8]> },
}

/// What one path, or one folder of files in memory, holds.
#[derive(Debug)]
pub(crate) struct Root {
    pub(crate) name: String,
    /// In the order of their names.
    pub(crate) files: Vec<File>,
}

impl Files {
    /// Files, folders or archives (`.zip`, `.jar`) on disk; `-` is standard input.
    pub fn on_disk(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { given: paths.into_iter().map(|path| Given::Path(path.as_ref().to_owned())).collect() }
    }

    /// Adds a file, a folder or an archive that is on disk.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.given.push(Given::Path(path.into()));
        self
    }

    /// Adds a file or an archive that is in memory. Names with `/` in them make up folders.
    #[must_use]
    pub fn with_bytes(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.given.push(Given::Bytes { name: name.into(), bytes: bytes.into().into() });
        self
    }

    /// Whether this is one file that is there.
    pub(crate) fn is_one_file(&self) -> bool {
        match &self.given[..] {
            [Given::Path(path)] => path.exists() && !path.is_dir(),
            given => given.len() == 1,
        }
    }

    /// Opens the one file that was `asked` for, and gives the name that messages call it by.
    pub(crate) fn open_one(&self, asked: &str) -> Result<(String, Box<dyn Read>)> {
        match &self.given[..] {
            [Given::Path(path)] => source::open(path),
            [Given::Bytes { name, bytes }] => Ok((name.clone(), Box::new(std::io::Cursor::new(bytes.clone())))),
            [] => Err(Error::io("read", Path::new(asked), &std::io::ErrorKind::NotFound.into())),
            _ => Err(Error::io("read", Path::new(asked), &std::io::ErrorKind::IsADirectory.into())),
        }
    }

    /// The name and the bytes of the one file that was `asked` for, up to one more than a [`Source`] may have.
    pub(crate) fn read_one(&self, asked: &str) -> Result<(String, Vec<u8>)> {
        source::read_opened(self.open_one(asked)?)
    }

    /// Lists what was given. An archive that was given by name is listed as a folder is; one that is found in a
    /// folder stays a file, which a reader may [unpack](File::unpack). Folders that fail `enters` are not walked.
    pub(crate) fn list(&self, enters: impl Fn(&Path) -> bool) -> Result<Vec<Root>> {
        let mut roots: Vec<Root> = Vec::new();
        for given in &self.given {
            match given {
                Given::Path(path) if path.is_dir() => roots.push(walk(path, &enters)?),
                Given::Path(path) => roots.push(Root::of(File::named(path)?)?),
                Given::Bytes { name, bytes } => {
                    let folder = name.split_once('/').map(|(folder, _)| folder);
                    let file = File::new(name, folder.is_none(), Content::Memory(bytes.clone()));
                    match (folder, roots.iter_mut().find(|root| Some(&*root.name) == folder)) {
                        (None, _) => roots.push(Root::of(file)?),
                        (Some(_), Some(root)) => root.files.push(file),
                        (Some(folder), None) => roots.push(Root { name: folder.to_owned(), files: vec![file] }),
                    }
                }
            }
        }
        for root in &mut roots {
            root.files.sort_by(|a, b| a.name.cmp(&b.name));
        }
        Ok(roots)
    }
}

impl Root {
    /// The path of one of its files from the folder or the archive that was given; empty for a file that was named.
    pub(crate) fn path_of<'f>(&self, file: &'f File) -> &'f str {
        let own = name_of(Path::new(&self.name));
        let rest = file.name().strip_prefix(own.trim_end_matches('/')).unwrap_or(file.name());
        rest.trim_start_matches(['!', '/'])
    }

    fn of(file: File) -> Result<Self> {
        let name = file.name.to_string();
        Ok(Self { name, files: if file.is_archive() { file.unpack()? } else { vec![file] } })
    }
}

fn walk(folder: &Path, enters: impl Fn(&Path) -> bool) -> Result<Root> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    // Each folder is walked once, however many links lead to it, and no link leads up to a folder around this one.
    let top = folder.canonicalize().map_err(|why| Error::io("read", folder, &why))?;
    let mut seen: HashSet<PathBuf> = top.ancestors().map(Path::to_owned).collect();
    let mut is_new = |path: &Path| path.canonicalize().map_or(true, |real| seen.insert(real));
    let is_walked = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_type().is_dir() || (enters(entry.path()) && is_new(entry.path()))
    };
    let mut files = Vec::new();
    for entry in entries.filter_entry(is_walked) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.push(File::new(&name_of(entry.path()), false, Content::Disk(entry.into_path())));
            }
            Ok(_) => {}
            // A link back to a folder above leads to files that are listed already.
            Err(why) if why.loop_ancestor().is_some() => {}
            Err(why) => {
                let path = why.path().unwrap_or(folder).to_owned();
                if !path.is_symlink() {
                    return Err(Error::io("read", &path, &why.into()));
                }
                // A dangling link is an error only if a reader wants the file.
                files.push(File::new(&name_of(&path), false, Content::Disk(path)));
            }
        }
    }
    Ok(Root { name: folder.display().to_string(), files })
}

/// A path as messages spell it: with `/` on every system, and with no `./` in front.
fn name_of(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// One file, wherever it lies. It is cheap to clone, and can be read from any thread.
#[derive(Debug, Clone)]
pub(crate) struct File {
    name: Arc<str>,
    is_named: bool,
    pub(super) content: Content,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    Disk(PathBuf),
    Memory(Arc<[u8]>),
    Archived(Entry),
}

impl File {
    pub(super) fn new(name: &str, is_named: bool, content: Content) -> Self {
        Self { name: name.into(), is_named, content }
    }

    fn named(path: &Path) -> Result<Self> {
        if path.is_file() {
            return Ok(Self::new(&name_of(path), true, Content::Disk(path.to_owned())));
        }
        // Standard input and pipes can be read only once.
        let (name, reader) = source::open(path)?;
        Ok(Self::new(&name, true, Content::Memory(read_to_limit(&name, reader)?.into())))
    }

    /// The whole path, with `/` between its parts: `server/mods/create.jar!/data/create/recipes/a.json`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn place(&self) -> Place {
        Place::in_file(self.name.clone())
    }

    /// Where it lies, if it is a file of its own on the disk.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::Disk(path) => Some(path),
            _ => None,
        }
    }

    /// The same file, were these its bytes.
    pub(crate) fn holding(&self, bytes: &[u8]) -> Self {
        Self { content: Content::Memory(bytes.into()), ..self.clone() }
    }

    /// Whether the user named this very file, rather than a folder or an archive that holds it.
    pub(crate) fn is_named(&self) -> bool {
        self.is_named
    }

    /// The ending of the name in lower case, without its dot; empty if there is none.
    pub(crate) fn extension(&self) -> String {
        source::extension(&self.name)
    }

    pub(crate) fn is_archive(&self) -> bool {
        matches!(&*self.extension(), "zip" | "jar")
    }

    /// The files in this archive, none of which is unpacked before it is read.
    pub(crate) fn unpack(&self) -> Result<Vec<Self>> {
        archive::entries(self)
    }

    /// Whether it lies in an archive.
    pub(crate) fn is_archived(&self) -> bool {
        matches!(self.content, Content::Archived(_))
    }

    /// How many bytes it has, once unpacked. It is an error if there are over 512 MiB.
    pub(crate) fn size(&self) -> Result<u64> {
        let size = match &self.content {
            Content::Disk(path) => path.metadata().map_err(|why| Error::io("read", path, &why))?.len(),
            Content::Memory(bytes) => bytes.len() as u64,
            Content::Archived(entry) => entry.size(&self.name)?,
        };
        if size > MOST_BYTES { Err(too_large(&self.name)) } else { Ok(size) }
    }

    /// Counts a file that will be read against the limit of its archive, so that an archive past the limit can be
    /// refused before any of it is unpacked.
    pub(crate) fn reserve(&self) -> Result<()> {
        match &self.content {
            Content::Archived(entry) => entry.reserve(&self.name),
            Content::Disk(_) | Content::Memory(_) => Ok(()),
        }
    }

    /// Lends the bytes as a stream. The errors are those of [`File::bytes`], and those of `read`.
    pub(crate) fn stream<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        self.size()?;
        match &self.content {
            Content::Disk(path) => read(&mut std::fs::File::open(path).map_err(|why| Error::io("read", path, &why))?),
            Content::Memory(bytes) => read(&mut &bytes[..]),
            Content::Archived(entry) => entry.stream(&self.name, read),
        }
    }

    /// What to say when the stream of this file fails.
    pub(crate) fn unreadable(&self, why: &std::io::Error) -> Error {
        if self.is_archived() {
            archive::damaged(&self.name, why)
        } else {
            Error::io("read", Path::new(&*self.name), why)
        }
    }

    /// The bytes. It is an error if there are over 512 MiB, or if the archive that holds them is damaged.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let size = self.size()?;
        self.stream(|stream| {
            let mut bytes = Vec::with_capacity(usize::try_from(size).unwrap_or(0));
            stream.read_to_end(&mut bytes).map_err(|why| self.unreadable(&why))?;
            Ok(bytes)
        })
    }

    /// The text: in UTF-8, or as a byte order mark or `encoding` says.
    pub(crate) fn source(&self, encoding: Encoding) -> Result<Source> {
        Source::decode(&self.name, &self.bytes()?, encoding)
    }
}

fn read_to_limit(name: &str, reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|why| Error::io("read", Path::new(name), &why))?;
    if bytes.len() as u64 > MOST_BYTES { Err(too_large(name)) } else { Ok(bytes) }
}

fn too_large(name: &str) -> Error {
    Error::over_limit(format!("the file is over the limit of {} MiB", MOST_BYTES >> 20)).in_file(name)
}
