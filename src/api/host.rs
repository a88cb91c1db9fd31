//! What a front gives the commands.

use std::path::PathBuf;

use crate::{Control, Error, Files, Result, market, rps};

/// The surroundings of a [`call`](super::call). The methods with a default refuse, as a front with no disk, no
/// players of its own and no processes must.
pub trait Host: Sync {
    /// The files, folders and archives of these names, in this order. The name `.` means all that the user gave.
    ///
    /// Commands also ask for single names that may not be there, such as `outwit.toml` or a built-in world's. Those
    /// are absent if the answer is an error, is empty, or is a path with no file.
    ///
    /// # Errors
    /// If a name is known to mean nothing.
    fn files(&self, names: &[String]) -> Result<Files>;

    /// Progress and cancellation. If it has a number of threads, a request cannot ask for more.
    fn control(&self) -> Control;

    /// A seed for a request that has none.
    fn fresh_seed(&self) -> u64;

    /// The place on disk for a log, a checkpoint, C files or whatever else is written.
    ///
    /// # Errors
    /// If the front has no disk.
    fn on_disk(&self, name: &str) -> Result<PathBuf> {
        Err(Error::input(format!("\"{name}\" needs a disk, and there is none here")))
    }

    /// The front's own market player of this index, under this name.
    ///
    /// # Errors
    /// If there is none.
    fn market_guest(&self, name: &str, index: usize) -> Result<market::Player> {
        Err(no_guest(name, index))
    }

    /// The front's own rock-paper-scissors player of this index, under this name.
    ///
    /// # Errors
    /// If there is none.
    fn rps_guest(&self, name: &str, index: usize) -> Result<rps::Entrant> {
        Err(no_guest(name, index))
    }

    /// Asked before an outside program is run: an `exec:` player, or a C compiler.
    ///
    /// # Errors
    /// If the front cannot run programs.
    fn allow_programs(&self) -> Result<()> {
        Err(Error::input("outside programs cannot be run here"))
    }
}

fn no_guest(name: &str, index: usize) -> Error {
    Error::input(format!("\"{name}\" is guest {index}, and no guest plays here"))
}
