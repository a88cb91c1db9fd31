//! Files that are written whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::{Error, Result};

/// Writes a file through a temporary one beside it, so that a failure leaves what was there untouched.
///
/// A symbolic link is followed, and a device or a pipe is written to directly.
///
/// # Errors
/// If the folder is missing or cannot be written to, or the disk is full.
pub fn write_file(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, content).map_err(|why| Error::io("write", path, &why));
    }
    stage(path, content.as_ref())?.commit()
}

/// A file's new content, safe on the disk beside it. Dropping it leaves the file as it was.
pub(crate) struct Staged {
    content: NamedTempFile,
    target: PathBuf,
}

/// Does all of writing a file that a full disk can stop.
pub(crate) fn stage(path: &Path, content: &[u8]) -> Result<Staged> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let content = write_beside(&target, content).map_err(|why| Error::io("write", path, &why))?;
    Ok(Staged { content, target })
}

fn write_beside(target: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Asked first, so that the reason does not speak of the temporary file.
    folder.metadata()?;
    // `create_new` gives the usual permissions, where a plain temporary file is private.
    let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Ok(metadata) = target.metadata() {
        file.as_file().set_permissions(metadata.permissions())?;
        keep_owner(file.as_file(), &metadata);
    }
    file.as_file_mut().write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// A server must still own its files after root has mended them. Only root may give a file away, so others fail here.
#[cfg(unix)]
fn keep_owner(file: &std::fs::File, old: &std::fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(file, Some(old.uid()), Some(old.gid())).ok();
}

#[cfg(not(unix))]
fn keep_owner(_: &std::fs::File, _: &std::fs::Metadata) {}

impl Staged {
    /// Puts the new content in the file's place, in one step.
    pub(crate) fn commit(self) -> Result<()> {
        self.content.persist(&self.target).map(drop).map_err(|why| Error::io("write", &self.target, &why.error))
    }
}
