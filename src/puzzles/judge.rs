//! The input of an online judge: whole numbers set apart by space, of which one counts those that follow.

use std::str::SplitWhitespace;

use crate::input::number;
use crate::{Error, Result, Source};

/// The most masses or budgets.
const MOST_NUMBERS: usize = 1_000_000;

pub(super) fn check_count(count: usize, what: &str) -> Result<()> {
    if count > MOST_NUMBERS {
        return Err(Error::input(format!("{count} {what} are too many: the limit is a million")));
    }
    Ok(())
}

pub(super) struct Numbers<'a> {
    source: &'a Source,
    words: SplitWhitespace<'a>,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, words: source.text().split_whitespace() }
    }

    pub(super) fn one(&mut self, what: &str) -> Result<u64> {
        let word = self.words.next().ok_or_else(|| self.source.error(format!("the input ends before {what}")))?;
        self.parse(word, what)
    }

    /// All the numbers that are left, of which there must be `count`.
    pub(super) fn rest(self, count: u64, what: &str) -> Result<Vec<u64>> {
        let given = self.words.clone().count();
        if given as u64 != count {
            return Err(self.source.error(format!("the count of {what} is {count}, but the input gives {given}")));
        }
        check_count(given, what)?;
        self.words.clone().map(|word| self.parse(word, what)).collect()
    }

    fn parse(&self, word: &str, what: &str) -> Result<u64> {
        number::whole(word, u64::MAX).map_err(|cause| {
            let start = word.as_ptr().addr() - self.source.text().as_ptr().addr();
            self.source.error_at(start..start + word.len(), format!("{what}: {cause}"))
        })
    }
}
