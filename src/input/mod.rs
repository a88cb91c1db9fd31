//! Users' files: decoding, documents, tables, name matching, and errors with a place. Knows no game.

pub(crate) mod document;
pub(crate) mod error;
pub(crate) mod names;
pub(crate) mod number;
pub(crate) mod source;
pub(crate) mod table;
pub(crate) mod write;
