//! The patterns of trades to leave out.

use globset::{GlobBuilder, GlobMatcher};

use super::trade::Trade;
use crate::input::names;
use crate::{Error, Result};

/// A glob that fits keys and files, in any letter case.
pub(super) struct Pattern<'a> {
    text: &'a str,
    /// `None` for text that is no glob, such as a key with a lone `[`; it can still be a whole key.
    glob: Option<GlobMatcher>,
}

impl<'a> Pattern<'a> {
    /// It is an error if it fits none of the trades: a slip would otherwise pass unseen.
    pub(super) fn new(text: &'a str, trades: &[Trade]) -> Result<Self> {
        let text = text.trim().trim_start_matches("./");
        let glob = GlobBuilder::new(text).case_insensitive(true).build().ok().map(|glob| glob.compile_matcher());
        let pattern = Self { text, glob };
        if trades.iter().any(|trade| pattern.fits(trade)) {
            return Ok(pattern);
        }
        let hint = match names::closest(text, trades.iter().map(|trade| &*trade.key)) {
            Some(key) => format!("did you mean \"{key}\"?"),
            None => "it must fit a whole key or file, with * for any text, as in \"sell Ores/*\"".to_owned(),
        };
        Err(Error::input(format!("the pattern \"{text}\" fits no trade to ignore")).with_hint(hint))
    }

    pub(super) fn fits(&self, trade: &Trade) -> bool {
        self.fits_text(&trade.key) || self.fits_file(trade.written.file())
    }

    /// A file fits by its whole path or by its last parts, so that a pattern outlasts a moved folder.
    pub(super) fn fits_file(&self, file: &str) -> bool {
        let endings = file.match_indices('/').map(|(at, _)| &file[at + 1..]);
        let archives = file.match_indices("!/").map(|(at, _)| &file[..at]);
        std::iter::once(file).chain(endings).any(|path| self.fits_text(path))
            || archives.into_iter().any(|archive| self.fits_file(archive))
    }

    fn fits_text(&self, text: &str) -> bool {
        names::same(self.text, text) || self.glob.as_ref().is_some_and(|glob| glob.is_match(text))
    }
}
