//! Files that are written whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use super::error::{Error, Result};

/// Writes a file through a temporary one beside it, so that a failure leaves what was there untouched.
///
/// A symbolic link is followed, and a device or a pipe is written to directly.
///
/// # Errors
/// If the folder is missing or cannot be written to, or the disk is full.
pub fn write_file(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    replace(path, content.as_ref()).map_err(|why| Error::io("write", path, &why))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, content);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Asked first, so that the reason does not speak of the temporary file.
    folder.metadata()?;
    // `create_new` gives the usual permissions, where a plain temporary file is private.
    let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file_mut().write_all(content)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
