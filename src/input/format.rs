//! The `format` number that each of outwit's stored files carries.

use super::document::Node;
use super::error::Result;

/// An error that names the format, unless it is the one that this release knows.
pub(crate) fn require(format: &Node<'_>, known: u64) -> Result<()> {
    match format.whole(u64::MAX)? {
        found if found == known => Ok(()),
        found => Err(format.error(format!("format {found} is not known to this release, which reads format {known}"))),
    }
}
