//! What Ctrl-C does.

pub(crate) fn install() {}
