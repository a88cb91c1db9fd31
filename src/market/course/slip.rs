//! The ways in which a team's files stray from the brief.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Diagnostic, Severity};

/// A kind of slip. It is shown and serialised as its name in lower case with hyphens: `extra-header`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SlipCode {
    /// The four files include another header of the team's.
    ExtraHeader,
    /// They need something that another `.c` file defines.
    ExtraSource,
    /// A global is defined in more than one file, as happens when a header defines it.
    HeaderGlobal,
    /// A header lacks a guard or an `#include`, so the order of inclusion matters.
    IncludeOrder,
    /// The files define `UINT_MAX` themselves.
    OwnUintMax,
    /// `stockex__name` is spelled `stockex_name`.
    MisspeltName,
    /// There is no `transac__next_stockex`, or it returns `NULL`.
    NoNextStockex,
    /// There is no `good__total_amount`.
    NoTotalAmount,
    /// The first good is not `HONEY`, named Honey and worth 1.
    NoHoney,
    /// A name starts or ends with space or a newline.
    UntidyName,
    /// A good or an exchange has no name.
    Unnamed,
    /// Two goods or two exchanges have one name.
    RepeatedName,
    /// `stockex__transaction` returns `NULL` for a trade that is counted.
    NullTrade,
    /// The goods are right only once `starting_stockex` has been called.
    LateTables,
    /// A trade has one good on both sides.
    BothSides,
    /// No first trade is affordable, as happens when in and out are reversed.
    NoFirstTrade,
    /// There are over 20 goods, 100 exchanges, or 100 trades at an exchange.
    OverLimits,
}

impl fmt::Display for SlipCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, letter) in format!("{self:?}").char_indices() {
            let hyphen = if at > 0 && letter.is_uppercase() { "-" } else { "" };
            write!(f, "{hyphen}{}", letter.to_ascii_lowercase())?;
        }
        Ok(())
    }
}

impl Serialize for SlipCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The first case found of one kind of slip.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Slip {
    /// Its kind.
    pub code: SlipCode,
    /// What was found, and what was made of it.
    pub message: String,
}

impl Slip {
    /// The same as a finding, whose code is the slip's.
    #[must_use]
    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic::new(Severity::Finding, &self.code.to_string(), &self.message)
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.diagnostic(), self.code)
    }
}

#[derive(Default)]
pub(super) struct Slips(BTreeMap<SlipCode, Slip>);

impl Slips {
    pub(super) fn note(&mut self, code: SlipCode, message: impl Into<String>) {
        self.0.entry(code).or_insert_with(|| Slip { code, message: message.into() });
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Slip> {
        self.0.values()
    }

    pub(super) fn into_list(self) -> Vec<Slip> {
        self.0.into_values().collect()
    }
}
