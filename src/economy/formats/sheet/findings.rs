//! The doubts and notes of a reading.

use foldhash::HashMap;

use crate::Diagnostic;

pub(super) const UNREAD_COLUMN: &str = "unread-column";
pub(super) const ODD_NAME: &str = "odd-name";
pub(super) const ODD_NUMBER: &str = "odd-number";
pub(super) const ODD_ROW: &str = "odd-row";
pub(super) const UNKNOWN_GROUP: &str = "unknown-group";

/// Keeps the first diagnostic of each code about each name in each file, and counts the others.
#[derive(Default)]
pub(super) struct Findings {
    kept: Vec<(Diagnostic, usize)>,
    positions: HashMap<(String, Option<String>, Option<String>), usize>,
}

impl Findings {
    pub(super) fn add(&mut self, diagnostic: Diagnostic) {
        let file = diagnostic.place.as_ref().map(|place| place.file().to_owned());
        let key = (diagnostic.code.clone(), diagnostic.name.clone(), file);
        let position = *self.positions.entry(key).or_insert(self.kept.len());
        match self.kept.get_mut(position) {
            Some((_, more)) => *more += 1,
            None => self.kept.push((diagnostic, 0)),
        }
    }

    pub(super) fn into_diagnostics(self) -> Vec<Diagnostic> {
        let with_count = |(mut diagnostic, more): (Diagnostic, usize)| {
            if more > 0 {
                diagnostic.message = format!("{} (and {more} more like it)", diagnostic.message);
            }
            diagnostic
        };
        self.kept.into_iter().map(with_count).collect()
    }
}
