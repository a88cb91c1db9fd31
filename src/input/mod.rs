//! Users' files: where they lie, their text, documents, tables, names, numbers, and diagnostics. Knows no game.

pub(crate) mod amounts;
mod archive;
pub(crate) mod counts;
pub(crate) mod diagnostic;
pub(crate) mod document;
pub(crate) mod edit;
pub(crate) mod error;
pub(crate) mod exact;
pub(crate) mod files;
pub(crate) mod format;
pub(crate) mod names;
pub(crate) mod number;
pub(crate) mod rows;
pub(crate) mod source;
pub(crate) mod table;
pub(crate) mod whole;
pub(crate) mod write;
pub(crate) mod yaml;
