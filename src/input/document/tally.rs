//! A limit on the lists of a document, so that one too long is refused before its tree is in memory.

use std::collections::HashMap;

use crate::input::counts::grouped;
use crate::input::names;
use crate::{Error, Result, Source};

/// Counts the items of lists. Those under one key count together, as the `trades` of all exchanges do.
pub(super) struct Tally {
    most: Option<usize>,
    counts: HashMap<String, usize>,
}

impl Tally {
    pub(super) fn new(most: Option<usize>) -> Self {
        Self { most, counts: HashMap::new() }
    }

    /// Whether that many items could pass the limit.
    pub(super) fn could_refuse(&self, items: usize) -> bool {
        self.most.is_some_and(|most| items > most)
    }

    /// Counts the item that starts at this offset. The first one too many is an error.
    pub(super) fn count_item(&mut self, source: &Source, key: &str, offset: usize) -> Result<()> {
        let Some(most) = self.most else { return Ok(()) };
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
