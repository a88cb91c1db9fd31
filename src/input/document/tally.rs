//! A watch on the lists of a document, so that one too long is refused before its tree is in memory, and a long one
//! can be cancelled.

use std::collections::HashMap;

use crate::input::counts::grouped;
use crate::input::names;
use crate::{Control, Error, Result, Source};

/// Counts the items of lists. Those under one key count together, as the `trades` of all exchanges do.
pub(super) struct Tally {
    most: Option<usize>,
    counts: HashMap<String, usize>,
    control: Control,
    in_all: usize,
}

impl Tally {
    pub(super) fn unlimited() -> Self {
        Self { most: None, counts: HashMap::new(), control: Control::default(), in_all: 0 }
    }

    pub(super) fn within(most: usize, control: &Control) -> Self {
        Self { most: Some(most), control: control.clone(), ..Self::unlimited() }
    }

    /// Whether that many items could pass the limit.
    pub(super) fn could_refuse(&self, items: usize) -> bool {
        self.most.is_some_and(|most| items > most)
    }

    /// Counts the item that starts at this offset. The first one too many is an error, and so is a cancel.
    pub(super) fn count_item(&mut self, source: &Source, key: &str, offset: usize) -> Result<()> {
        let Some(most) = self.most else { return Ok(()) };
        self.control.check_at(self.in_all)?;
        self.in_all += 1;
        let count = self.counts.entry(names::key(key)).or_default();
        *count += 1;
        if *count <= most {
            return Ok(());
        }
        let line = source.text()[..offset].matches('\n').count() + 1;
        let items = if key.is_empty() { "items".into() } else { names::shortened(key) };
        let cause = format!("there are more than {} {items}, which is over the limit", grouped(most));
        Err(Error::over_limit(cause).at(source.name(), line))
    }
}
